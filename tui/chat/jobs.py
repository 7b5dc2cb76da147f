"""The chat's slow work, which says how far it has come and can be cancelled."""

import threading
from typing import TYPE_CHECKING, Generic

from ...engine.failures.log import Log
from ...engine.reading.limits import InputError
from ...engine.reading.logs import read_paths
from ...kb.index import Index
from ...kb.values import format_size
from ..threads import Result
from .attachment import File

if TYPE_CHECKING:
    from ...engine.environment.snapshot import Snapshot


class Job(Generic[Result]):
    progress = ""

    def __init__(self) -> None:
        self.abandoned = threading.Event()

    def run(self) -> Result:
        """On a thread of its own."""
        raise NotImplementedError

    def _report(self, progress: str) -> None:
        if self.abandoned.is_set():
            raise InputError("it was cancelled")
        self.progress = progress


class Reading(Job[list[Log]]):
    progress = "Reading"

    def __init__(self, files: list[File], index: Index) -> None:
        super().__init__()
        self._files, self._index = files, index
        self._bytes, self._total = 0, sum(file.size for file in files)

    def run(self) -> list[Log]:
        return read_paths([file.path for file in self._files], self._index, self._advance)

    def _advance(self, count: int) -> None:
        self._bytes += count
        of_total = f" of {format_size(self._total)}" if self._total >= self._bytes else ""
        self._report(f"Reading: {format_size(self._bytes)}{of_total}")


class Inspection(Job["Snapshot"]):
    progress = "Listing the packages"

    def __init__(self, python: str, *, imports: bool) -> None:
        super().__init__()
        self._python, self._imports = python, imports

    def run(self) -> "Snapshot":
        from ...engine.environment.targets import import_plan
        from ...probes.environment.survey import IMPORT_SECONDS, survey

        plan = import_plan if self._imports else None
        return survey(self._python, plan, IMPORT_SECONDS, self._report, self.abandoned)
