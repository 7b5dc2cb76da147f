"""How far training has come, and what feeds it, for the pulse's thread."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from threading import get_ident
from types import FrameType

from .. import stacks
from ..memory import resident_bytes
from ..record import Json
from ..stalls import Stalls

SECONDS_WORTH_A_NOTE = 0.5
_EVALUATING = ("evaluate", "predict", "test_on_batch", "predict_on_batch")


class Progress:
    def __init__(self, counts: Callable[[], Json], otherwise: Callable[[], Json]) -> None:
        """`counts` gives nothing until Keras is at work. `otherwise` speaks for PyTorch."""
        self._counts, self._otherwise = counts, otherwise
        self._thread = get_ident()
        self._seen: set[int] = set()
        self._stalls: dict[int, Stalls] = {}
        self._feeders: list[Json] = []

    def __call__(self) -> Json:
        frames = stacks.frames_of(self._thread)
        if _is_in(frames, ("get_index",), "py_dataset_adapter.py"):
            return {
                "worker": sys.modules["multiprocessing"].current_process().name
            }  # A PyDataset's, at work.
        counts = self._counts()
        if not counts:
            return self._otherwise()
        loading = stacks.activity(frames) == "loader"
        if loading:
            self._see_feeders()
        evaluating = counts["evaluating"] or _is_in(frames, _EVALUATING, "trainer.py")
        # Having built the model on its first batches, Keras waits for those that workers began meanwhile.
        delivered = counts["steps"] or int(_is_in(frames, ("stop",), "py_dataset_adapter.py"))
        counts.update(loading=loading, evaluating=evaluating, delivered=delivered)
        return {**counts, "feeders": self._feeders}

    def _see_feeders(self) -> None:
        """The user's loader runs in the training thread, in a pool's, or in one of TensorFlow's own."""
        threads = {thread: stacks.frames_of(thread) for thread in stacks.current_frames()}
        feeding = {thread: frames for thread, frames in threads.items() if stacks.runs_a_dataset(frames)}
        # Such threads come and go, and only one that has lasted is sure to have a clock to read.
        lasting, self._seen = self._seen.intersection(feeding), set(feeding)
        watched, self._stalls = self._stalls, {}
        found: list[Json] = []
        for thread in lasting:
            with contextlib.suppress(OSError):
                stalls = self._stalls[thread] = watched.get(thread) or Stalls(thread, SECONDS_WORTH_A_NOTE)
                if stalls.see(feeding[thread], None, resident_bytes() or 0) and stalls.latest:
                    found.append(stalls.latest)
        self._feeders = found or self._feeders


def _is_in(frames: list[FrameType], functions: tuple[str, ...], file: str) -> bool:
    return any(f.f_code.co_name in functions and f.f_code.co_filename.endswith(file) for f in frames)
