"""`trainhelp run`"""

import contextlib
import json
import os
import signal
import tempfile
import threading
from argparse import Namespace
from collections.abc import Generator

from ..engine.answer import Answer
from ..engine.explain import explain
from ..engine.failures.log import Log
from ..engine.history.record import excerpt, remember
from ..engine.observations.observed import (
    Observed,
    can_be_confirmed,
    logs_beside,
    noting_absence,
    observe,
    outcome_of,
    steps_needed,
)
from ..engine.reading.limits import InputError
from ..engine.reading.sources import find_records
from ..kb.case import Case
from ..present.hang_alerts import alerting
from ..probes.guest.visit import Options
from ..probes.launch import Launch, holds_an_earlier_run
from .reporting import print_alert, print_report
from .terminal import CommandError, case_named, complain, ready_index

FINDINGS_EXIT_CODE = 3
_FAILING_VERDICTS = {"diagnosed": ("diagnosed",), "possible": ("diagnosed", "possible")}


def run(options: Namespace) -> int:
    command: list[str] = options.command[options.command[:1] == ["--"] :]
    if not command:
        raise CommandError("name the command to run: trainhelp run -- python train.py")
    if any(step is not None and step < 1 for step in (options.steps, options.trace_step)):
        raise CommandError("steps are counted from 1")
    index = ready_index()
    for name in options.mute:
        case_named(name, index)
    suspect = case_named(options.confirm, index) if options.confirm else None
    if suspect and not can_be_confirmed(suspect):
        raise CommandError(f"no probe measures {suspect.id}; run without --confirm to check everything else")
    steps = options.steps or (suspect and steps_needed(suspect)) or 0
    if options.tui:
        from .tui import run_live

        return run_live(command, steps, options)
    _check_writable(options.report)
    with _records_folder(options.records) as folder:
        try:
            launch = Launch(command, Options(folder, steps, options.trace_step or 0))
        except OSError as error:
            complain(f"cannot run {command[0]}: {error.strerror}")
            return 127 if isinstance(error, FileNotFoundError) else 126
        with launch.forwarding_signals(), alerting(folder, options.mute, print_alert):
            code = launch.wait()
        try:
            observed = observe(find_records([folder]), options.mute)
        except InputError as error:
            complain(str(error))
            return _passed_on(code)
    answer = explain([], index, observed)
    answer = _with_outcome(answer, suspect, observed) if suspect else answer
    _show(answer, options.report)
    remember(answer, [excerpt(observed.logs, answer) if observed.logs else _evidence(answer)])
    fails = answer.verdict in _FAILING_VERDICTS.get(options.fail_on, ())
    return _passed_on(code) or (FINDINGS_EXIT_CODE if fails else 0)


def explain_records(records: list[str], paths: list[str]) -> tuple[Answer, list[Log]]:
    """For `explain`: the answer from a run's records and any logs beside them, and those logs."""
    index = ready_index()
    try:
        observed, logs = observe(records), logs_beside(records, paths, index)
    except InputError as error:
        raise CommandError(str(error)) from None
    return explain(logs, index, observed), [*observed.logs, *logs]


def _check_writable(path: str | None) -> None:
    """Before the run, not after hours of it."""
    if path and (os.path.isdir(path) or not os.access(os.path.dirname(path) or ".", os.W_OK)):
        raise CommandError(f"cannot write the report to {path}")


@contextlib.contextmanager
def _records_folder(path: str | None) -> Generator[str]:
    if path is None:
        with tempfile.TemporaryDirectory(prefix="trainhelp-", ignore_cleanup_errors=True) as folder:
            yield folder
        return
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make {path}: {error.strerror}") from None
    if not os.access(path, os.W_OK):
        raise CommandError(f"cannot write records to {path}")
    if holds_an_earlier_run(path):
        raise CommandError(f"{path} holds the records of an earlier run: name a new folder")
    yield path


def _with_outcome(answer: Answer, suspect: Case, observed: Observed) -> Answer:
    outcome = outcome_of(suspect, answer, observed)
    report = noting_absence(suspect, observed).report
    return answer._replace(probes=report._replace(confirmation={"id": suspect.id, "outcome": outcome}))


def _evidence(answer: Answer) -> str:
    """What the history keeps of a run that did not crash. The command line may hold secrets."""
    return "\n".join(line for diagnosis in answer.diagnoses for line in diagnosis.evidence)


def _show(answer: Answer, report: str | None) -> None:
    if report:
        try:
            with open(report, "w", encoding="utf-8") as file:
                json.dump(answer.to_dict(), file, indent=2)
        except OSError as error:
            complain(f"cannot write {report}: {error.strerror}")
    print_report(answer)


def _passed_on(code: int) -> int:
    """A command that a signal ended ends us with the same one, so that a shell's loop stops on Ctrl-C."""
    if (
        code < 0
        and -code in (signal.SIGINT, signal.SIGTERM)
        and threading.current_thread() is threading.main_thread()
    ):
        signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    return 128 - code if code < 0 else code
