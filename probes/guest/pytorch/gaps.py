"""The time between an update and the next forward pass: where a loop with no DataLoader makes its batches."""

from __future__ import annotations

import sys
import threading
from collections import Counter
from time import perf_counter

from torch.optim import Optimizer

from .. import places
from ..record import Json
from .probe import Call, Probe, Run

WORTH_SAMPLING_SECONDS = 0.005
SECONDS_BETWEEN_SAMPLES = 0.001
MAX_SAMPLES = 500
SAMPLED_STEPS = (3, 5, 6, 35)


class Gaps(Probe):
    name = "gaps"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._opened = self._last = 0.0
        self._lengths: list[float] = []
        self._stacks: Counter[tuple[tuple[str, str], ...]] = Counter()
        self._closing: threading.Event | None = None

    def after_step(self, optimizer: Optimizer) -> None:
        if self._last > WORTH_SAMPLING_SECONDS and self.run.step in SAMPLED_STEPS and not self._closing:
            self._closing = threading.Event()
            arguments = threading.get_ident(), self._closing
            threading.Thread(target=self._sample, args=arguments, name="trainhelp-gaps", daemon=True).start()
        self._opened = perf_counter()

    def on_call(self, call: Call) -> None:
        if self._opened:
            # A model that runs in the gap is validating or acting, which is not waiting.
            self._last = perf_counter() - self._opened if call.with_grad else 0.0
            self._opened = 0.0
            if len(self._lengths) < MAX_SAMPLES:
                self._lengths.append(round(self._last, 5))
            if self._closing:
                self._closing.set()
                self._closing = None

    def _sample(self, thread: int, closing: threading.Event) -> None:
        for _ in range(MAX_SAMPLES):
            if closing.wait(SECONDS_BETWEEN_SAMPLES):
                return
            self._stacks[places.user_stack(sys._current_frames().get(thread))] += 1  # pyright: ignore[reportPrivateUsage]

    def sections(self) -> Json:
        busiest = Counter(dict(self._stacks)).most_common(1)
        return {"gaps": {"seconds": sorted(self._lengths)[::10], "stack": busiest[0][0] if busiest else []}}
