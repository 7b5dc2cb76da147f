"""What the followers of `fit` and of tapes share: the trainings, the record and the step limit."""

from __future__ import annotations

from collections.abc import Callable
from threading import get_ident
from time import perf_counter
from typing import Any

from ..history import is_due, next_write
from ..identities import ByIdentity
from ..record import Json, Record
from ..stopping import stop
from ..visit import Options
from .arrays import BACKEND, keras
from .progress import Progress
from .shadow import Shadow
from .training import Training

MAX_TRAININGS = 8


class Context:
    def __init__(
        self, record: Record, options: Options, shadow: Shadow, on_start: Callable[[], None]
    ) -> None:
        self.record, self.options, self.shadow, self._on_start = record, options, shadow, on_start
        self.loaded: ByIdentity[Any, bool] = ByIdentity()
        """Weights that were loaded, or trained before."""
        self.trainings: list[Training] = []
        self.latest: Training | None = None
        self.steps = 0
        self.evaluated_at = -1
        """After how many steps a tape loop's model last ran without a tape."""
        self.in_fit = False
        self.open_tapes = 0
        self.fetched_in = 0.0
        """On torch, the batch is fetched before the training function is called."""
        self.empty_datasets: list[str] = []
        self.off = False
        self.optimizer_place = ""
        """Where the latest was built."""
        self.live: list[str] = []
        self._next_write = 0.0
        self._thread, self._begun = get_ident(), False
        self._progress = record.progress = Progress(self._counts, record.progress)

    def begin(self) -> None:
        """The PyTorch probes take the record's progress over if torch is imported after Keras."""
        self._begun, self.record.progress = True, self._progress

    def _counts(self) -> Json:
        counts = dict.fromkeys(("steps", "backwards"), self.steps)
        return {**counts, "evaluating": self.evaluated_at == self.steps} if self._begun else {}

    def aside(self) -> bool:
        """What runs now is not the user's tape loop."""
        return self.in_fit or self.off or self.shadow.runs_here() or get_ident() != self._thread

    def new_training(self) -> Training:
        self.begin()
        if not self.trainings:
            self._on_start()
            self.record.sources.append(self._sections)
        if self.latest:
            self.latest.weights.mark_as_pretrained()
        training = Training(self.shadow.tracer, self.shadow.backend, self.loaded)
        self.trainings.append(training)
        del self.trainings[1 : 1 - MAX_TRAININGS]
        return training

    def turn_to(self, training: Training) -> None:
        if self.latest and training.step > 1:
            training.fields["in_turns"] = self.latest.fields["in_turns"] = True
        self.latest = training

    def is_due(self, first: int, count: int = 1) -> bool:
        if count == 1:
            return is_due(first) or first == self.options.trace_step
        return any(map(self.is_due, range(first, first + count)))

    def end_steps(self, training: Training, count: int = 1) -> None:
        training.step += count
        self.steps += count
        if 0 < self.options.steps <= self.steps:
            stop(self.record, f"it reached step {self.options.steps}")
        if perf_counter() >= self._next_write:
            self.write()
            training.clock.skip()

    def write(self) -> None:
        started = perf_counter()
        self.record.write()
        self._next_write = next_write(started)

    def guarded(self, action: Callable[..., object], *args: Any) -> None:
        """No failure of ours reaches the user's code."""
        if not self.off:
            try:
                action(*args)
            except Exception as error:
                self.off = True
                self.record.turn_off("Keras", error)

    def _sections(self) -> Json:
        return {
            "framework": f"keras {keras.__version__} on {BACKEND}",
            "steps": self.steps,
            "optimizer_place": self.optimizer_place,
            "trainings": [training.sections(self.empty_datasets) for training in self.trainings],
        }
