"""Styled text. Nothing here reads markup, so brackets in a log stay brackets."""

import re

from textual.content import Content
from textual.style import Style

from ...kb.markup import printable

MUTED = "$foreground 68%"
KEY = "bold $text-primary"
GOOD, UNSURE, BAD = "$text-success", "$text-warning", "$text-error"
_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"}
_ESCAPES = r"\x1b(?:\[[0-9;?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))"


def without_escapes(text: str) -> str:
    return re.sub(_ESCAPES, "", text)


def literal(text: str, style: str = "") -> Content:
    """The text as it is, with a picture such as ␛ for each character that a terminal would obey."""
    shown = printable(re.sub(r"\r\n?", "\n", text).translate(_PICTURES)).expandtabs(4)
    return Content.styled(shown.encode(errors="replace").decode(), style)


def heading(text: str) -> Content:
    return literal(text, "bold $text-secondary")


def clickable(content: Content, action: str) -> Content:
    """The action is always our own text, never the user's."""
    return content.stylize(Style.from_meta({"@click": action}))


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def plotted(row: str) -> Content:
    """A row of a chart, whose curve stands out from its axes."""
    return (
        literal(row, MUTED).highlight_regex("[⠁-⣿]+", style="$text-primary").highlight_regex("×+", style=BAD)
    )


def bar(share: float, width: int, style: str) -> Content:
    filled = round(min(max(share, 0), 1) * width)
    return Content.assemble(("━" * filled, style), ("┄" * (width - filled), "$foreground 25%"))
