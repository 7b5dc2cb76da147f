"""Seeds that are set again during training, which replays the same random numbers."""

from __future__ import annotations

import zlib

from torch.optim import Optimizer

from .. import places
from ..record import Json
from .devices import CPU, random_state
from .probe import Call, Probe, Run, when_sampled
from .tensors import listed

KEPT = 8


class Seeds(Probe):
    name = "seeds"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._place = ""
        self._last: int | None = None
        self._restarts: list[Json] = []

    @when_sampled
    def on_optimizer(self, optimizer: Optimizer) -> None:
        self._restarts = []  # Each fold or trial may rightly start from the same seed.

    @when_sampled
    def on_seed(self, seed: object) -> None:
        if len(self._restarts) < KEPT:
            self._place, self._last = places.here(), self._state()

    @when_sampled
    def on_call(self, call: Call) -> None:
        if self._place and not call.with_grad:
            self._last = None  # What is drawn from here to the next training step is the evaluation's.
        elif self._place:
            state = self._state()
            self._restarts.append(
                {"place": self._place, "state": state, "drew": self._last not in (None, state)}
            )
            self._place, self._last = "", state

    @when_sampled
    def after_step(self, optimizer: Optimizer) -> None:
        if self._last is not None and self._restarts and not self._place:
            self._restarts[-1]["drew"] |= self._state() != self._last
            self._last = None

    def _state(self) -> int:
        states = map(random_state, (CPU, *self.run.lookout.devices))
        return zlib.crc32(b"".join(bytes(listed(state)) for state in states))

    def sections(self) -> Json:
        return {"reseeds": self._restarts}
