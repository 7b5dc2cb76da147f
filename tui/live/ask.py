"""Asking for the command, and showing exactly what will run. It is only ever what the user types here."""

import os
import re
import shlex
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Input

from ...kb.places import shortened
from ...probes.launch import full_command
from ..widgets.dialog import Dialog
from ..widgets.line import Entry
from ..widgets.prose import GAP, Block, Prose
from ..widgets.text import BAD, MUTED, counted, literal
from .plan import Plan


class Command(NamedTuple):
    typed: str
    words: list[str]


def parse_command(typed: str) -> Command:
    """Raises ValueError with the reason. No shell reads it, so `NAME=value` goes through `env`."""
    words = [os.path.expanduser(word) for word in shlex.split(typed, posix=os.name != "nt")]
    if not typed.isprintable():
        raise ValueError("It holds a control character")
    if operator := next((word for word in words if re.fullmatch(r"[|&;<]+|\d?>.*", word)), None):
        raise ValueError(f"No shell reads this, so {operator} would not work: put it in a script")
    if words and re.match(r"[A-Za-z_]\w*=", words[0]):
        words.insert(0, "env")
    return Command(typed, full_command(words) if words else [])


class AskDialog(Dialog[Command]):
    HEADING = "Confirm on your own model"

    def __init__(self, plan: Plan, last_command: str) -> None:
        super().__init__()
        self._plan, self._last_command = plan, last_command
        self._command: Command | None = None

    def contents(self) -> ComposeResult:
        suspect = self._plan.suspect
        purpose = suspect.title if suspect else "Everything that the probes can measure"
        yield Prose([Block(literal(purpose, "bold"), literal("Checks  ", MUTED)), GAP])
        yield Entry("Your training command, such as: python train.py", self._last_command)
        yield Prose(id="exact")
        with Horizontal(classes="buttons"):
            yield Button("Run it", id="run", compact=True)
            yield Button("Cancel", action="screen.dismiss", compact=True)
            yield Prose(id="hint")

    def on_mount(self) -> None:
        self._describe()

    @on(Input.Changed)
    def _describe(self) -> None:
        try:
            command = parse_command(self.query_one(Input).value)
            exact = literal(shlex.join(command.words) or "nothing yet", "bold" if command.words else MUTED)
        except ValueError as error:
            command, exact = None, literal(str(error), BAD)
        self._command = command if command and command.words else None
        steps = self._plan.steps
        length = (
            f"after {counted(steps, 'optimizer step')}, with no chance to save"
            if steps
            else "when it ends or you stop it. It writes its files as usual"
        )
        rows = {"Runs": exact, "In": literal(shortened(os.getcwd())), "Stops": literal(length)}
        blocks = [Block(text, literal(f"{lead:<8}", MUTED)) for lead, text in rows.items()]
        self.query_one("#exact", Prose).show([GAP, *blocks])
        self.query_one("#run").disabled = not self._command

    @on(Input.Submitted)
    def _offer(self) -> None:
        """Running takes a second Enter, once the exact command is on screen."""
        self._describe()
        if self._command:
            self.query_one("#run").focus()

    def on_descendant_focus(self) -> None:
        is_offered = self.query_one("#run").has_focus
        self.query_one("#hint", Prose).show([Block(literal("Enter runs it" * is_offered, MUTED))])

    @on(Button.Pressed, "#run")
    def _run(self) -> None:
        self.dismiss(self._command)
