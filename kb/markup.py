"""Keeping other people's text as text, in a terminal and in Markdown."""

import re

_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return text if text.isprintable() else re.sub(_CONTROLS, "", text)


def plain(text: str) -> str:
    """Text that a Markdown reader shows as it is."""
    return re.sub(r"([\\`*_\[\]<>#|@&~])", r"\\\1", " ".join(text.split()))


def prose(markdown: str) -> str:
    """A case's own Markdown, in which values from the log can add no HTML, image or link."""
    parts = re.split(r"(?s)(```.*?```|`[^`\n]*`)", markdown)
    parts[::2] = [re.sub(r"([\\`<\[\]@])", r"\\\1", part) for part in parts[::2]]
    return "".join(parts)


def fenced(rows: list[str]) -> str:
    text = "\n".join(rows)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def numbered(items: list[str]) -> str:
    indented = (item.replace("\n", "\n   ") for item in items)
    return "\n".join(f"{number}. {item}" for number, item in enumerate(indented, 1))


def slug(text: str) -> str:
    """Lower-case words joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))
