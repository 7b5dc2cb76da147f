"""Noticing that a thread has stayed in one spot. Whether that is a hang is judged elsewhere."""

from __future__ import annotations

import time
from types import FrameType

from . import source, stacks
from .record import Json


class Stalls:
    def __init__(self, thread: int, patience: float) -> None:
        self._patience = patience
        # Linux counts a thread's CPU time in nanoseconds, so any waking shows.
        clock = getattr(time, "pthread_getcpuclockid", None)
        self._clock: int | None = clock(thread) if clock else None
        self._progress: object = None
        self._spot: object = None
        self._since = self._woke = self._moved = self._process_cpu = self._thread_cpu = 0.0
        self._instruction: object = None
        self._sample: FrameType | None = None
        self._sample_since, self._resident_before_sample = 0.0, 0
        self.latest: Json | None = None
        """Kept until there is progress again, since Ctrl-C or a peer's death moves the stack."""

    def see(self, frames: list[FrameType], progress: object, resident: int) -> bool:
        """Whether the thread is stalled now: on the same lines, or anywhere in the making of one sample."""
        now = time.monotonic()
        if progress != self._progress:
            self._progress, self._spot, self._sample, self.latest = progress, None, None, None
            return False
        lines = [(frame.f_code, frame.f_lineno) for frame in frames]
        # Holding a frame keeps its variables alive, which is harmless for one sample but not for a step.
        sample = stacks.sample_frame(frames)
        on_the_same_sample = sample is not None and sample is self._sample
        if lines != self._spot and not on_the_same_sample:
            self._since, self._woke, self._process_cpu = now, now, time.process_time()
        if not on_the_same_sample:
            self._sample, self._sample_since, self._resident_before_sample = sample, now, resident
        if lines != self._spot or frames[0].f_lasti != self._instruction:
            self._spot, self._instruction, self._moved = lines, frames[0].f_lasti, now
        thread_cpu = now if self._clock is None else time.clock_gettime(self._clock)
        if thread_cpu != self._thread_cpu:
            self._thread_cpu, self._woke = thread_cpu, now
        seconds = now - self._since
        if seconds < self._patience:
            return False
        wait, launched = source.device_wait(frames[0]) if now - self._moved >= self._patience else ("", "")
        self.latest = {
            **stacks.describe(frames),
            "until": time.time(),
            "seconds": seconds,
            "asleep": now - self._woke,
            "on_one_sample": now - self._sample_since,
            "gained": resident - self._resident_before_sample,
            "cpu_share": (time.process_time() - self._process_cpu) / seconds,
            "device_wait": wait,
            "launched": launched,
        }
        return True
