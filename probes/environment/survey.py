"""Taking a snapshot of an environment, each part in a process of its own."""

import os
import shutil
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import cast

from ...engine.environment.snapshot import Driver, Import, Machine, Package, Snapshot, canonical
from ...engine.reading.limits import InputError
from .child import Ended, run_script

IMPORT_SECONDS = 120.0
_SCRIPT_SECONDS = 30.0
_GRACE_SECONDS = 5.0
"""For an import that hangs to print its stack and leave, before it is killed."""
_MAX_WORKERS = 4
_IN_A_FOLDER = ("bin/python", "Scripts/python.exe", "python.exe")


def find_python(named: str | None) -> str:
    """By default the one that `python train.py` would start: trainhelp may be installed somewhere else."""
    if named is None:
        return shutil.which("python") or shutil.which("python3") or sys.executable
    named = os.path.expanduser(named)
    candidates = (named, *(os.path.join(named, name) for name in _IN_A_FOLDER))
    if found := next(filter(None, map(shutil.which, candidates)), None):
        return found
    raise InputError(f"{named} is neither a Python interpreter nor an environment's folder")


def survey(
    python: str | None,
    plan: Callable[[Snapshot], dict[str, list[str]]] | None,
    seconds: float,
    progress: Callable[[str], None],
    stop: threading.Event | None = None,
) -> Snapshot:
    """`plan` chooses the modules to import, each with those to import before it. Each may take `seconds`.

    Setting `stop` kills the processes that are under way.
    """
    surveyor = _Surveyor(find_python(python), seconds, progress, stop or threading.Event())
    pool = ThreadPoolExecutor(min(_MAX_WORKERS, os.cpu_count() or 1))
    try:
        machine, driver = pool.submit(surveyor.run, "machine"), pool.submit(surveyor.run, "driver")
        snapshot = surveyor.installed()
        if plan:
            snapshot = snapshot._replace(imports=surveyor.imports(plan(snapshot), pool))
        return snapshot._replace(
            machine=cast("Machine | None", machine.result().result),
            driver=cast("Driver | None", driver.result().result),
        )
    finally:
        surveyor.stop.set()
        pool.shutdown(cancel_futures=True)


class _Surveyor:
    def __init__(
        self, python: str, seconds: float, progress: Callable[[str], None], stop: threading.Event
    ) -> None:
        self._python = python
        self._seconds = seconds
        self._progress = progress
        self.stop = stop

    def run(self, script: str, *arguments: str, seconds: float = _SCRIPT_SECONDS) -> Ended:
        try:
            return run_script(self._python, script, *arguments, seconds=seconds, stop=self.stop)
        except OSError as error:
            raise InputError(f"cannot run {self._python}: {error.strerror}") from None

    def installed(self) -> Snapshot:
        seen, output, code = self.run("installed", seconds=max(self._seconds, _SCRIPT_SECONDS))
        if not seen or "packages" not in seen:
            said = output.strip().rpartition("\n")[2][:200] or "it printed no answer"
            reason = "it did not answer in time" if code is None else said
            raise InputError(f"cannot inspect {self._python}, which must be Python 3.9 or later: {reason}")
        packages: dict[str, Package] = {}
        for package in (Package(**fields) for fields in seen["packages"]):
            # The first on the path gets imported. Of two in one folder, the later overwrote the other.
            first = packages.setdefault(name := canonical(package.name), package)
            if package.site == first.site and package.written > first.written:
                packages[name] = package
        python = os.path.normpath(seen["python"])
        return Snapshot(python, seen["markers"], packages, seen["unreadable"], hidden=seen["hidden"])

    def imports(self, plan: dict[str, list[str]], pool: ThreadPoolExecutor) -> dict[str, Import]:
        """Foundations go first, so that one that hangs is not waited for again in all that is built on it."""
        done: dict[str, Import] = {}
        while ready := [name for name in plan if name not in done and done.keys() >= set(plan[name])]:
            started = {
                name: pool.submit(self._import, *plan[name], name)
                for name in ready
                if all(done[need].ending == "imported" for need in plan[name])
            }
            done |= {name: started[name].result() if name in started else Import("skipped") for name in ready}
        return done

    def _import(self, *names: str) -> Import:
        self._progress(f"Importing {names[-1]}…")
        limit = self._seconds
        seen, output, code = self.run("importing", str(limit), *names, seconds=limit + _GRACE_SECONDS)
        if seen is not None:
            ending = "raised" if "error" in seen else "imported"
            return Import(ending, output, seen.get("error", ""), seen.get("build"), seen.get("loaded", ()))
        if code is None or "Timeout (" in output:
            return Import("hung", output, seconds=limit)
        return Import("crashed", output, code=code)
