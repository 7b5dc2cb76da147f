"""Saying that a job hangs while it still does."""

import contextlib
import threading
from collections.abc import Callable, Collection, Generator
from pathlib import Path
from typing import NamedTuple

from ..engine.observations import hangs
from ..engine.observations.records import read_job
from ..engine.reading.limits import InputError
from ..kb.cache import open_index
from ..kb.case import Case
from ..probes.guest.record import SUFFIX

SECONDS_BETWEEN_LOOKS = 1.0
SECONDS_MORE_FOR_EACH_RECORD = 0.05
"""Every node reads every rank's record, so a large job is looked at less often."""


class Hang(NamedTuple):
    case: Case
    evidence: str


@contextlib.contextmanager
def alerting(folder: str, muted: Collection[str], tell: Callable[[Hang | None], None]) -> Generator[None]:
    """From a thread of its own, `tell` gets each hang once, and None when the job moves again."""
    done = threading.Event()

    def look() -> None:
        told, paths = "", list[str]()
        while not done.wait(SECONDS_BETWEEN_LOOKS + SECONDS_MORE_FOR_EACH_RECORD * len(paths)):
            try:
                paths = sorted(map(str, Path(folder).glob(f"pulse-*{SUFFIX}")))
                job = read_job(paths)
                found = hangs.find(job)
            except (OSError, InputError, LookupError):
                continue  # A process that ends takes its record away.
            if found and found.fact != told and (case := _case_for(found.fact, muted)):
                told = found.fact
                tell(Hang(case, found.evidence))
            elif told and not any(pulse["stall"] for pulse in job.pulses if pulse.get("worker") is None):
                told = ""
                tell(None)

    thread = threading.Thread(target=look, name="trainhelp-hangs", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(timeout=5)


def _case_for(fact: str, muted: Collection[str]) -> Case | None:
    return next((case for case in open_index().presenting([fact]) if case.id not in muted), None)
