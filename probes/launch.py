"""Starting a command with the probes in it, and seeing it to its end."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Generator
from pathlib import Path
from typing import IO

from .guest import visit
from .guest.record import SUFFIX, host
from .guest.visit import Options
from .monitor import Monitor
from .process_tree import kill_tree

BOOT_FOLDER = Path(__file__).with_name("boot")
SECONDS_BETWEEN_POLLS = 0.1
SECONDS_FOR_OTHER_RANKS = 10
SECONDS_UNTIL_A_RECORD_IS_STALE = 60
_FORWARDED = ("SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")
_FROM_THE_KEYBOARD = ("SIGINT", "SIGQUIT")


def full_command(command: list[str]) -> list[str]:
    """A bare script gets the interpreter that the user's shell would give it, which may not be ours."""
    if command[0].endswith(".py") and os.path.isfile(command[0]):
        return [shutil.which("python") or shutil.which("python3") or sys.executable, *command]
    if command[0].endswith(".sh") and os.path.isfile(command[0]):
        path = os.path.abspath(command[0])
        return [path, *command[1:]] if os.access(path, os.X_OK) else [shutil.which("bash") or "sh", *command]
    return command


def environment(options: Options) -> dict[str, str]:
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, (str(BOOT_FOLDER), os.environ.get("PYTHONPATH")))),
        visit.RECORDS: os.path.abspath(options.folder),
        visit.STEPS: str(options.steps),
        visit.TRACE_STEP: str(options.trace_step),
    }


def holds_an_earlier_run(folder: str) -> bool:
    """Other nodes of the same job write to the folder too, but their records are fresh and unfinished."""
    for path in Path(folder).glob(f"launcher-*{SUFFIX}"):
        with contextlib.suppress(OSError, ValueError, KeyError):
            record = json.loads(path.read_bytes())
            if record["ending"] or time.time() - record["written"] > SECONDS_UNTIL_A_RECORD_IS_STALE:
                return True
    return False


class Launch:
    """A running command. Its records appear in `options.folder` and are renewed while it runs."""

    def __init__(self, command: list[str], options: Options, output: IO[bytes] | int | None = None) -> None:
        """With no `output`, the command has our standard streams and terminal."""
        self._folder = Path(options.folder)
        self._limited = bool(options.steps)
        self._first_stop: float | None = None
        self._stopped = False
        self._detached = output is not None and sys.platform != "win32"
        self._process = subprocess.Popen(
            full_command(command),
            env=environment(options) | ({} if output is None else {"PYTHONUNBUFFERED": "1"}),
            stdin=None if output is None else subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            close_fds=output is not None,
            start_new_session=self._detached,
        )
        self._monitor = Monitor(options.folder, command, self._process.pid)

    def wait(self) -> int:
        """The command's exit code, negative for a signal; 0 if it was stopped on purpose."""
        while self._process.poll() is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(SECONDS_BETWEEN_POLLS if self._limited else None)
            if self._limited and self._has_reached_its_limit():
                self.cancel()
        code = 0 if self._stopped else self._process.returncode
        self._monitor.finish("stopped" if self._stopped else "finished", code)
        return code

    def cancel(self) -> None:
        """End the command and all its children, giving none a chance to save. Any thread may call this."""
        if self._process.poll() is None:
            self._stopped = True
            kill_tree(self._process.pid)
        if self._detached:  # Its group also holds the processes whose parents are gone.
            self._detached = False
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _has_reached_its_limit(self) -> bool:
        stops = list(self._folder.glob(f"process-*{SUFFIX}.stop"))
        if not any(f"-{host()}-" in path.name for path in stops):
            return False
        self._first_stop = self._first_stop or time.monotonic()
        try:
            ranks = json.loads(stops[0].with_suffix("").read_bytes()).get("world", 1)
        except (OSError, ValueError):
            ranks = 1
        return len(stops) >= ranks or time.monotonic() - self._first_stop > SECONDS_FOR_OTHER_RANKS

    @contextlib.contextmanager
    def forwarding_signals(self) -> Generator[None]:
        def forward(number: int, _: object) -> None:
            # The terminal has already sent these to the command, and a second Ctrl-C means more than one.
            if signal.Signals(number).name not in _FROM_THE_KEYBOARD or not _in_the_foreground():
                self._process.send_signal(number)

        numbers = [
            getattr(signal, name) for name in (*_FORWARDED, *_FROM_THE_KEYBOARD) if hasattr(signal, name)
        ]
        previous = {number: signal.signal(number, forward) for number in numbers}
        try:
            yield
        finally:
            for number, handler in previous.items():
                signal.signal(number, handler)


def _in_the_foreground() -> bool:
    if sys.platform == "win32":
        return True
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
