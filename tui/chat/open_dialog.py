"""Choosing a file or a folder of logs."""

import os
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input, OptionList

from ..widgets.choices import Choices
from ..widgets.dialog import Dialog
from ..widgets.line import Entry
from ..widgets.page import tell
from ..widgets.text import literal
from .attachment import files_named

MAX_ENTRIES = 200
THIS_FOLDER = "Read every log in this folder"


def _completions(typed: str) -> list[str]:
    """Folders end in a separator, and come after files, of which the newest is first."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as listing:
            entries = [e for e in listing if e.name.startswith(start) and (start or e.name[0] != ".")]
        files = sorted(
            (e for e in entries if e.is_file()), key=lambda e: (e.name != start, -e.stat().st_mtime)
        )
        names = [e.name for e in files] + sorted(e.name + os.sep for e in entries if e.is_dir())
    except (OSError, ValueError):
        return []
    return [os.path.join(folder, name) for name in names[:MAX_ENTRIES]]


class OpenDialog(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = Choices.KEYS
    HEADING = "Open a log"

    def __init__(self) -> None:
        super().__init__()
        self._paths: list[str] = []

    def contents(self) -> ComposeResult:
        yield Entry("Type a path, or choose below")
        yield Choices()

    def on_mount(self) -> None:
        self._list()

    @on(Input.Changed)
    def _list(self) -> None:
        typed = self.query_one(Input).value
        whole = [typed] if typed.endswith(os.sep) and os.path.isdir(os.path.expanduser(typed)) else []
        self._paths = whole + _completions(typed)
        labels = [THIS_FOLDER] * len(whole) + self._paths[len(whole) :]
        self.query_one(Choices).offer(map(literal, labels))

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _take(self) -> None:
        line, place = self.query_one(Input), self.query_one(Choices).highlighted
        if place is None and (dropped := files_named(line.value)):
            self.dismiss(dropped[0].path)
        elif place is None:
            tell(self, f"There is no file {line.value}", "error")
        elif (path := self._paths[place]).endswith(os.sep) and path != line.value:
            line.value, line.cursor_position = path, len(path)
        else:
            self.dismiss(os.path.expanduser(path))

    def action_move(self, rows: int) -> None:
        self.query_one(Choices).move(rows)
