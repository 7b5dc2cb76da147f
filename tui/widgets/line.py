"""Lines to type in. Textual's own keeps only a paste's first line, and sends its escapes to the terminal."""

import re

from textual import events
from textual.widgets import Input

from ...kb.markup import printable
from .owner import app_of
from .text import without_escapes

MAX_PASTE = 10_000


class Entry(Input):
    def __init__(self, placeholder: str = "", value: str = "") -> None:
        super().__init__(value, placeholder, compact=True, select_on_focus=False)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default().stop()
        text = without_escapes(event.text[-MAX_PASTE:]).replace("\t", " ")
        self.replace(printable(self._one_line(text.strip("\r\n"))), *self.selection)

    def _one_line(self, text: str) -> str:
        return re.sub(r"\\?[\r\n]\s*", " ", text)


class Line(Entry):
    """A page's own, from which `?` still opens the help."""

    def _one_line(self, text: str) -> str:
        """The last, which in a traceback is the error."""
        return "".join(text.strip().splitlines()[-1:])

    async def on_key(self, event: events.Key) -> None:
        if event.character == "?" and not self.value:
            await app_of(self).run_action("help")
            event.prevent_default().stop()
