"""`with trainhelp.watch():`"""

import contextlib
import os
import shutil
import sys
import tempfile
from typing import Self

from .answering import Answer
from .cells import leave_answer, with_cell_names
from .cli.reporting import print_alert, print_report
from .engine.explain import explain
from .engine.history.record import excerpt
from .engine.observations.observed import Observed, judge
from .engine.observations.records import read_job
from .engine.reading.sources import find_records
from .kb.cache import open_index
from .present.hang_alerts import alerting
from .probes.guest.visit import RECORDS, Options, Visit
from .probes.launch import holds_an_earlier_run
from .probes.monitor import Monitor


class Watch:
    def __init__(self, records: str | None, mute: tuple[str, ...], quiet: bool) -> None:
        self._records = records
        self._mute = frozenset([mute] if isinstance(mute, str) else mute)
        self._speaks = not quiet and RECORDS not in os.environ  # Under `trainhelp run`, that does.
        self._answer: Answer | None = None

    @property
    def answer(self) -> Answer:
        if self._answer is None:
            raise RuntimeError("the answer is ready once the `with` block has ended")
        return self._answer

    def __enter__(self) -> Self:
        self._folder = os.path.abspath(self._records or tempfile.mkdtemp(prefix="trainhelp-"))
        os.makedirs(self._folder, exist_ok=True)
        if holds_an_earlier_run(self._folder):
            raise ValueError(f"{self._records} holds the records of an earlier run: name a new folder")
        self._monitor = Monitor(self._folder, sys.argv)
        self._visit = Visit(Options(self._folder))
        self._alerts = contextlib.ExitStack()
        if self._speaks:
            self._alerts.enter_context(alerting(self._folder, self._mute, print_alert))
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._alerts.close()
        self._visit.end(error)
        self._monitor.finish("finished", int(isinstance(error, Exception)))
        observed = self._observed()
        self._answer = Answer(*explain([], open_index(), observed))
        if self._speaks:
            print_report(self._answer)
            if error and observed.logs:
                leave_answer(error, self._answer, excerpt(observed.logs, self._answer))

    def _observed(self) -> Observed:
        job = read_job(find_records([self._folder]))
        if not self._records:
            shutil.rmtree(self._folder, ignore_errors=True)
        named = job._replace(processes=with_cell_names(job.processes), pulses=with_cell_names(job.pulses))
        return judge(named)._replace(muted=self._mute)
