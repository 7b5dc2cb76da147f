"""The steps of a script's tape loops, which no trainer announces, and the time between them."""

from __future__ import annotations

from time import perf_counter

from ..history import LAST_EARLY_STEP, SAMPLED_EVERY
from .context import Context
from .training import Training


class Rounds:
    """Losses that take turns share a step, which ends when one of them comes round again."""

    def __init__(self, context: Context) -> None:
        self._context, self._tracer = context, context.shadow.tracer
        self.training: Training | None = None
        self._turns: set[object] = set()
        self._began = self._ended = self._wait = self._compute = 0.0
        self._layer_calls = 0

    def started(self) -> Training:
        self.training = self.training or self._context.new_training()
        return self.training

    def begin_work(self) -> None:
        self._began = perf_counter()
        if self.training and self._ended:
            self.training.clock.waiting = False
            # A model that ran in the gap was validating or acting.
            if self._layer_calls == self._tracer.layer_calls:
                self._wait += self._began - self._ended

    def end_work(self) -> None:
        self._ended, self._layer_calls = perf_counter(), self._tracer.layer_calls
        self._compute += self._ended - self._began
        self._began = self._ended
        if self.training:
            self.training.clock.waiting = True

    def other_work_ran(self) -> None:
        """So the present gap is no wait for data."""
        self._layer_calls = -1

    def turn(self, key: object) -> Training:
        training = self.training or self.started()
        if self._context.latest is not training:
            self._context.turn_to(training)
        if key in self._turns:
            self._end_step(training)
        self._turns.add(key)
        return training

    def _end_step(self, training: Training) -> None:
        self._turns.clear()
        training.clock.add(training.step, self._wait, self._compute)
        self._wait = self._compute = 0.0
        if training.weights.awaits_update:
            training.after_update()
        if training.step <= LAST_EARLY_STEP or not training.step % SAMPLED_EVERY:
            training.sample()
        self._context.end_steps(training)

    def close(self) -> None:
        if self.training and self._turns:
            self._turns.clear()
            self.training.step += 1
            self._context.steps += 1
