"""Where a step's time goes. A compiled step cannot be split further than data, compute and the rest."""

from __future__ import annotations

import os
import threading
from collections import Counter
from time import perf_counter, time

from .. import places, stacks
from ..record import Json

WORTH_SAMPLING_SECONDS = 0.005
SECONDS_BETWEEN_SAMPLES = 0.002
MAX_SAMPLES = 250
MAX_GAPS = 500
FIRST_TIMED_STEP = 3


class Clock:
    def __init__(self) -> None:
        self._totals = {"data": 0.0, "compute": 0.0, "wall": 0.0}
        self._steps = 0
        self._span = [0.0, 0.0]
        self._ended = 0.0
        self._waits: list[float] = []
        self._stacks: Counter[tuple[tuple[str, str], ...]] = Counter()
        self._sampler: threading.Thread | None = None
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
        if self._sampler is None and len(self._waits) > 1 and min(self._waits[-2:]) > WORTH_SAMPLING_SECONDS:
            self._sampler = threading.Thread(
                target=self._sample, args=(threading.get_ident(),), name="trainhelp-gaps", daemon=True
            )
            self._sampler.start()

    def _sample(self, trainer: int) -> None:
        """tf.data runs the user's Python in threads of its own, so those come first."""
        pause = threading.Event()
        for _ in range(MAX_SAMPLES):
            pause.wait(SECONDS_BETWEEN_SAMPLES)
            if self.waiting:
                frames = stacks.current_frames()
                own = {thread.ident for thread in threading.enumerate() if thread.ident != trainer}
                order = sorted(frames, key=lambda thread: 2 if thread in own else thread == trainer)
                self._stacks.update([s for thread in order if (s := places.user_stack(frames[thread]))][:1])

    def sections(self) -> Json:
        busiest = Counter(dict(self._stacks)).most_common(1)
        hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
        return {
            "timing": {"steps": self._steps, "span": [self._span[0], time()], **self._totals},
            "gaps": {"seconds": sorted(self._waits)[::10], "stack": busiest[0][0] if busiest else []},
            "gpu": {"built": True, "uuid": None, "hidden": hidden},
        }
