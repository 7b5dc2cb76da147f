"""The time between an update and the next forward pass: where a loop with no DataLoader makes its batches."""

from __future__ import annotations

import threading
from time import perf_counter

from torch.optim import Optimizer

from .. import places, stacks
from ..record import Json
from ..sampling import Sampler
from .probe import Call, Probe, Run

WORTH_SAMPLING_SECONDS = 0.005
MAX_GAPS = 500
SAMPLED_STEPS = (3, 5, 6, 35)


class Gaps(Probe):
    name = "gaps"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._opened = self._last = 0.0
        self._lengths: list[float] = []
        self._sampler = Sampler()
        self._closing: threading.Event | None = None

    def after_step(self, optimizer: Optimizer) -> None:
        if self._last > WORTH_SAMPLING_SECONDS and self.run.step in SAMPLED_STEPS and not self._closing:
            thread = threading.get_ident()
            self._closing = self._sampler.start(
                lambda: [places.user_stack(stacks.current_frames().get(thread))]
            )
        self._opened = perf_counter()

    def on_call(self, call: Call) -> None:
        if self._opened:
            # A model that runs in the gap is validating or acting, which is not waiting.
            self._last = perf_counter() - self._opened if call.with_grad else 0.0
            self._opened = 0.0
            if len(self._lengths) < MAX_GAPS:
                self._lengths.append(round(self._last, 5))
            if self._closing:
                self._closing.set()
                self._closing = None

    def sections(self) -> Json:
        return {"gaps": {"seconds": sorted(self._lengths)[::10], "stack": self._sampler.busiest()}}
