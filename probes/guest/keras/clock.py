"""Where a step's time goes. A compiled step cannot be split further than data, compute and the rest."""

from __future__ import annotations

import os
import threading
from functools import partial
from time import perf_counter, time

from .. import places, stacks
from ..record import Json
from ..sampling import Sampler, Stack

WORTH_SAMPLING_SECONDS = 0.005
MAX_GAPS = 500
FIRST_TIMED_STEP = 3


class Clock:
    def __init__(self) -> None:
        self._totals = {"data": 0.0, "compute": 0.0, "wall": 0.0}
        self._steps = 0
        self._span = [0.0, 0.0]
        self._ended = 0.0
        self._waits: list[float] = []
        self._sampler, self._sampled = Sampler(), False
        self.waiting = False
        """The training thread is between steps, or fetching."""

    def skip(self) -> None:
        """The next step follows a look, a validation or an epoch's end, so it tells nothing."""
        self._ended = 0.0

    def add(self, step: int, wait: float, compute: float) -> None:
        now, totals = perf_counter(), self._totals
        if self._ended and step >= FIRST_TIMED_STEP:
            self._steps += 1
            totals["data"] += wait
            totals["compute"] += compute
            totals["wall"] += now - self._ended
            if len(self._waits) < MAX_GAPS:
                self._note_wait(wait)
        self._ended = now

    def _note_wait(self, wait: float) -> None:
        self._waits.append(round(wait, 5))
        self._span[0] = self._span[0] or time()
        if not self._sampled and len(self._waits) > 1 and min(self._waits[-2:]) > WORTH_SAMPLING_SECONDS:
            self._sampled = True
            self._sampler.start(partial(self._sample, threading.get_ident()))

    def _sample(self, trainer: int) -> list[Stack]:
        """tf.data runs the user's Python in threads of its own, so those come first."""
        frames = stacks.current_frames() if self.waiting else {}
        own = {thread.ident for thread in threading.enumerate() if thread.ident != trainer}
        order = sorted(frames, key=lambda thread: 2 if thread in own else thread == trainer)
        return [stack for thread in order if (stack := places.user_stack(frames[thread]))][:1]

    def sections(self) -> Json:
        hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
        return {
            "timing": {"steps": self._steps, "span": [self._span[0], time()], **self._totals},
            "gaps": {"seconds": sorted(self._waits)[::10], "stack": self._sampler.busiest()},
            "gpu": {"built": True, "uuid": None, "hidden": hidden},
        }
