"""A session as Markdown, to copy or to save."""

import os

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Input

from .widgets.dialog import Dialog
from .widgets.line import Entry
from .widgets.page import copy, tell
from .widgets.prose import Block, Prose
from .widgets.text import MUTED, literal

NOTE = "Known secrets and home folders are removed. Read it before sharing."


class ExportDialog(Dialog[None]):
    HEADING = "Export as Markdown"
    AUTO_FOCUS = "#copy"

    def __init__(self, markdown: str) -> None:
        super().__init__()
        self._markdown = markdown

    def contents(self) -> ComposeResult:
        with VerticalScroll(classes="inset"):
            yield Prose([Block(literal(self._markdown))])
        yield Prose([Block(literal(NOTE, MUTED))])
        with Horizontal(classes="buttons"):
            yield Button("Copy", id="copy", compact=True)
            yield Button("Save as", id="save", compact=True)
            yield Entry(value="trainhelp-session.md")

    @on(Button.Pressed, "#copy")
    def _copy(self) -> None:
        copy(self, self._markdown, "Copied the session. If your terminal ignores that, save it.")
        self.dismiss()

    @on(Button.Pressed, "#save")
    @on(Input.Submitted)
    def _save(self) -> None:
        name = self.query_one(Input).value.strip()
        try:
            with open(os.path.expanduser(name), "x", encoding="utf-8", errors="replace") as file:
                file.write(self._markdown + "\n")
        except OSError as error:
            tell(self, f"Cannot write {name}: {error.strerror}", "error")
        else:
            tell(self, f"Saved {name}")
            self.dismiss()
