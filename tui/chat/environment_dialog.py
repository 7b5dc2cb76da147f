"""Asking which interpreter to inspect. As with a command, it never comes from a log."""

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Input

from ...engine.reading.limits import InputError
from ...probes.environment.survey import find_python
from ..widgets.dialog import Dialog
from ..widgets.line import Entry
from ..widgets.page import tell
from ..widgets.prose import GAP, Block, Prose
from ..widgets.text import MUTED, literal

WHAT_IT_DOES = "As trainhelp doctor does, it lists that Python's packages, and may import some."
RUN_INSTEAD = ""


class EnvironmentDialog(Dialog[str]):
    """Closes with the interpreter's path, or with RUN_INSTEAD."""

    HEADING = "Confirm against what is installed"

    def __init__(self, suspect: str, last_python: str | None) -> None:
        super().__init__()
        self._suspect, self._python = suspect, last_python or find_python(None)

    def contents(self) -> ComposeResult:
        yield Prose([Block(literal(self._suspect, "bold"), literal("Checks  ", MUTED)), GAP])
        yield Entry("The interpreter that you train with, or its environment's folder", self._python)
        yield Prose([GAP, Block(literal(WHAT_IT_DOES, MUTED))])
        with Horizontal(classes="buttons"):
            yield Button("Inspect it", id="inspect", compact=True)
            yield Button("Run my training instead", id="instead", compact=True)

    @on(Input.Submitted)
    @on(Button.Pressed, "#inspect")
    def _inspect(self) -> None:
        try:
            self.dismiss(find_python(self.query_one(Entry).value.strip() or None))
        except InputError as error:
            tell(self, str(error), "error")

    @on(Button.Pressed, "#instead")
    def _run_instead(self) -> None:
        self.dismiss(RUN_INSTEAD)
