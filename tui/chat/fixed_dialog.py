"""Asking what fixed it."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Input, OptionList

from ..widgets.choices import Choices
from ..widgets.dialog import Dialog
from ..widgets.line import Entry
from ..widgets.text import literal


class FixedDialog(Dialog[str]):
    BINDINGS: ClassVar[list[BindingType]] = Choices.KEYS
    HEADING = "What fixed it?"

    def __init__(self, fixes: list[str]) -> None:
        super().__init__()
        self._fixes = fixes

    def contents(self) -> ComposeResult:
        yield Entry("Say it in your own words" + ", or choose below" * bool(self._fixes))
        yield Choices()

    def on_mount(self) -> None:
        self.query_one(Choices).offer(
            literal(f"{n}. {fix}".replace("`", "")) for n, fix in enumerate(self._fixes, 1)
        )

    @on(Input.Submitted)
    def _take_words(self, event: Input.Submitted) -> None:
        if words := event.value.strip():
            self.dismiss(words)
        else:
            self._take_choice()

    @on(OptionList.OptionSelected)
    def _take_choice(self) -> None:
        if (place := self.query_one(Choices).highlighted) is not None:
            self.dismiss(self._fixes[place])

    def action_move(self, rows: int) -> None:
        self.query_one(Choices).move(rows)
