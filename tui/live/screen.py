"""The live view of a run."""

import asyncio
import shlex
import time
from functools import partial
from typing import ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid

from ...engine.explain import explain
from ...engine.observations.observed import Observed, noting_absence, outcome_of
from ...engine.reading.limits import InputError
from ...kb.index import Index
from ...present.hang_alerts import Hang
from ..chat.card import Verdict
from ..request import RunRequest
from ..threads import in_background, in_engine
from ..widgets.advice import inline
from ..widgets.page import Page
from ..widgets.prose import GAP, Block, Prose
from ..widgets.text import BAD, KEY, MUTED, counted, dotted, literal
from . import gauges
from .gauges import Gauge
from .process import Process
from .tail import Tail

SECONDS_BETWEEN_FRAMES = 0.3


class Result(NamedTuple):
    observed: Observed
    verdict: Verdict | None
    findings: int

    def block(self) -> Block:
        report = self.observed.report
        summary = dotted(counted(report.steps, "step"), report.ending, counted(self.findings, "finding"))
        return self.verdict.block() if self.verdict else Block(literal(summary), literal("■ Ended  ", KEY))


def _judged(observed: Observed, suspect_id: str | None, index: Index) -> Result:
    answer, suspect = explain([], index, observed), index.case(suspect_id) if suspect_id else None
    verdict = suspect and Verdict(suspect.id, suspect.title, outcome_of(suspect, answer, observed))
    observed = noting_absence(suspect, observed) if suspect else observed
    return Result(observed, verdict, sum(diagnosis.measured for diagnosis in answer.diagnoses))


def _alert(hang: Hang) -> list[Block]:
    advice = literal("It is left running. Esc ends it, and the answer then has the fixes.", MUTED)
    return [Block(inline(hang.case.title, "bold")), Block(inline(hang.evidence)), GAP, Block(advice)]


class LiveScreen(Page):
    can_be_left = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "stop", "Stop", key_display="Esc", tooltip="End the run and all its processes"),
        Binding("enter", "leave", "See the answer", key_display="Enter", tooltip="Go to the answer"),
        Binding("ctrl+c", "stop", show=False),
        Binding("escape", "leave", show=False),
        Binding(
            "o", "output", "Output", tooltip="Give the script's output the whole screen, or take it back"
        ),
    ]

    def __init__(self, request: RunRequest, index: Index) -> None:
        super().__init__()
        self._request, self._index = request, index
        self._process: Process | None = None
        self._hang: Hang | None = None
        self.command = shlex.join(request.command)
        self.result: Result | None = None
        self.has_ended = False

    def contents(self) -> ComposeResult:
        yield Prose(id="status")
        yield Prose(id="hang")
        with Grid(id="gauges"):
            yield Gauge("Loss", gauges.loss, "loss")
            yield Gauge("Gradient norm", gauges.gradient_norm, "norm")
            yield Gauge("Gradient by layer", gauges.layers, "layers")
            yield Gauge("Time of a step", gauges.step_time, "time")
        yield Gauge("", gauges.gpu, "gpu")
        yield Tail()

    def on_mount(self) -> None:
        try:
            self._process = Process(self._request)
        except OSError as error:
            self._end(
                Block(literal(f"Cannot run {self._request.command[0]}: {error.strerror}", f"bold {BAD}"))
            )
        else:
            self._watch(self._process, in_background(self._process.wait))

    def on_unmount(self) -> None:
        if self._process:
            self._process.close()

    @work
    async def _watch(self, process: Process, ending: asyncio.Future[Observed]) -> None:
        started = time.monotonic()
        try:
            while not ending.done():
                steps = await self._draw(process)
                limit = f" of {self._request.steps}" if self._request.steps else ""
                progress = dotted(f"step {steps}{limit}", f"{time.monotonic() - started:.0f} s")
                state = (
                    literal("● Seems to hang  ", f"bold {BAD}")
                    if process.hang
                    else literal("● Running  ", KEY)
                )
                self._set_status(Block(literal(progress), state))
                self._show_hang(process.hang)
                await asyncio.wait([ending], timeout=SECONDS_BETWEEN_FRAMES)
            await self._draw(process)
            result = await in_engine(partial(_judged, ending.result(), self._request.suspect, self._index))
            self.result = result
            self._end(result.block())
        except InputError as error:
            process.stop()
            self._end(Block(literal(str(error), BAD)))
        finally:
            ending.cancel()

    async def _draw(self, process: Process) -> int:
        snapshot = await in_background(process.snapshot)
        for gauge in self.query(Gauge):
            gauge.show(snapshot)
        self.query_one(Tail).show(process.output.lines())
        return snapshot.steps

    def _set_status(self, state: Block) -> None:
        command = Block(literal(self.command), literal("$ ", MUTED), one_line=True)
        self.query_one("#status", Prose).show([command, state._replace(one_line=True)])

    def _show_hang(self, hang: Hang | None) -> None:
        """In place of the gauges, which stand still meanwhile."""
        if hang != self._hang:
            self._hang = hang
            self.set_class(hang is not None, "-hung")
            self.query_one("#hang", Prose).show(_alert(hang) if hang else [])

    def _end(self, state: Block) -> None:
        self._show_hang(None)
        self.has_ended = True
        self._set_status(state)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"stop": not self.has_ended, "leave": self.has_ended}.get(action, True)

    def action_stop(self) -> None:
        if self._process:
            self._process.stop()

    def action_leave(self) -> None:
        self.dismiss()

    def action_output(self) -> None:
        self.toggle_class("-output")
