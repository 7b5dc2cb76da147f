"""A thread that keeps a small record fresh while the main one is blocked, or has not begun to train."""

from __future__ import annotations

import contextlib
import math
import os
import sys
import threading
import time

from . import stacks
from .growth import Growth
from .memory import resident_bytes
from .record import Json, Record
from .stalls import Stalls

PATIENCE = "TRAINHELP_HANG_SECONDS"
DEFAULT_PATIENCE = 30.0
SECONDS_BETWEEN_BEATS = 0.25
SECONDS_BETWEEN_WRITES = 5.0
SECONDS_BETWEEN_STALLED_WRITES = 1.0
GROWTH_WORTH_A_WRITE = 16 * 2**20


def _patience() -> float:
    with contextlib.suppress(ValueError):
        if (seconds := float(os.environ.get(PATIENCE, ""))) > 0:
            return seconds
    return DEFAULT_PATIENCE


def _parent() -> int | None:
    """The process that started this one through `multiprocessing`, if any did."""
    find = getattr(sys.modules.get("multiprocessing.process"), "parent_process", None)
    parent = find() if find else None
    return parent.pid if parent else None


class Pulse:
    """Watches the thread that makes it. It reads no tensors and takes none of that thread's locks."""

    def __init__(self, folder: str, main: Record) -> None:
        self._main, self._record = main, Record(folder, "pulse")
        self._watched = threading.get_ident()
        patience = self._record.fields["patience"] = _patience()
        self._stalls, self._growth = Stalls(self._watched, patience), Growth()
        self._written_at, self._written_resident = -math.inf, self._growth.resident
        self._stalled = False
        self._first_pass: tuple[float, int] | None = None
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._run, name="trainhelp-pulse", daemon=True)
        try:
            self._thread.start()
        except RuntimeError as error:
            main.turn_off("hangs", error)

    def _run(self) -> None:
        try:
            while not self._done.wait(SECONDS_BETWEEN_BEATS) and self._beat():
                pass
        except Exception as error:
            self._main.turn_off("hangs", error)

    def _beat(self) -> bool:
        """False once the watched thread is gone."""
        resident, progress, now = resident_bytes() or 0, self._progress(), time.monotonic()
        frames = stacks.frames_of(self._watched)
        if not frames:
            return False
        self._growth.see(frames, progress, resident)
        self._time_passes(progress.get("backwards", 0), now)
        was_stalled, in_worker = self._stalled, progress.get("worker") is not None
        counts = progress.get("backwards"), progress.get("fetched")
        self._stalled = self._stalls.see(frames, counts, resident)
        if _parent() and not (progress.get("backwards") or progress.get("world")):
            # Workers come and go by the thousand, so only one that stalls at its work leaves a record.
            idle = [frame.f_code.co_name for frame in frames[-3:]] == ["get", "_worker_loop", "run"]
            if idle or not (in_worker and self._stalled):
                return True
        del frames  # They keep their tensors alive, and the watched thread runs on during a write.
        grew = abs(self._growth.resident - self._written_resident) >= GROWTH_WORTH_A_WRITE
        interval = SECONDS_BETWEEN_STALLED_WRITES if self._stalled else SECONDS_BETWEEN_WRITES
        if grew or self._stalled != was_stalled or now - self._written_at >= interval:
            self._written_at, self._written_resident = now, self._growth.resident
            self._write(progress)
        return True

    def _progress(self) -> Json:
        """A framework that does not report its progress is followed through its record."""
        fields = self._main.fields
        return self._main.progress() or {name: fields.get(name, 0) for name in ("steps", "backwards")}

    def _time_passes(self, backwards: int, now: float) -> None:
        if backwards and not self._first_pass:
            self._first_pass = now, backwards
        elif self._first_pass and backwards > self._record.fields.get("timed_until", self._first_pass[1]):
            started, first = self._first_pass
            self._record.fields.update(
                timed_until=backwards, pass_seconds=(now - started) / (backwards - first)
            )

    def _write(self, progress: Json) -> None:
        fields = self._record.fields
        fields.update(progress, parent=_parent(), stall=self._stalls.latest, memory=self._growth.section())
        self._record.write()

    def end(self) -> None:
        """The record stays if it can explain a hang: this process's, or that of the ranks that it leaves."""
        self._done.set()
        if self._thread.is_alive():
            self._thread.join(timeout=5)
        try:
            progress, fields = self._progress(), self._record.fields
            if self._stalls.latest or progress.get("world") or fields.get("world"):
                fields["ending"] = self._main.fields["ending"]
                self._write(progress)
            elif "written" in fields:
                os.remove(self._record.path)
        except Exception as error:
            self._main.turn_off("hangs", error)
