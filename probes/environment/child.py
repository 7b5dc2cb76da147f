"""Running one script in the inspected interpreter, which may crash, hang or print without end."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from typing import IO, Any, NamedTuple, cast

SCRIPTS = os.path.join(os.path.dirname(__file__), "inside")
_SETTINGS = {"HF_HUB_OFFLINE": "1", "PYTHONIOENCODING": "utf-8"}
_CHUNK_BYTES = 65536
_KEPT_CHUNKS = 1024
_KEPT_CHARACTERS = 50_000
_POLL_SECONDS = 0.02
_DRAIN_SECONDS = 1


class Ended(NamedTuple):
    result: dict[str, Any] | None
    output: str
    """The end of its standard error."""
    code: int | None
    """None when it had to be killed."""


class _Tail(threading.Thread):
    """Reads a pipe, since the disk may be the thing that is full."""

    def __init__(self, pipe: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert pipe
        self._pipe = pipe
        self._chunks: deque[bytes] = deque(maxlen=_KEPT_CHUNKS)
        self.start()

    def run(self) -> None:
        with self._pipe:
            while chunk := self._pipe.read(_CHUNK_BYTES):
                self._chunks.append(chunk)

    def text(self) -> str:
        self.join(_DRAIN_SECONDS)  # A daemon that the child started may keep the pipe open.
        return b"".join(self._chunks.copy()).decode(errors="replace")


def run_script(python: str, script: str, *arguments: str, seconds: float, stop: threading.Event) -> Ended:
    process = subprocess.Popen(
        [python, os.path.join(SCRIPTS, f"{script}.py"), *arguments],
        bufsize=0,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | _SETTINGS,
        start_new_session=True,
    )
    printed, complained = _Tail(process.stdout), _Tail(process.stderr)
    deadline = time.monotonic() + seconds
    try:
        while (code := process.poll()) is None and time.monotonic() < deadline:
            if stop.wait(_POLL_SECONDS):
                break
    finally:
        _kill_with_descendants(process)
    return Ended(_last_object(printed.text()), complained.text()[-_KEPT_CHARACTERS:], code)


def _kill_with_descendants(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    with contextlib.suppress(subprocess.TimeoutExpired):  # A process stuck in a driver cannot be killed.
        process.wait(_DRAIN_SECONDS)


def _last_object(text: str) -> dict[str, Any] | None:
    """A wrapper script or a sitecustomize may print before and after the result."""
    for line in reversed(text.splitlines()):
        if line.startswith('{"'):
            with contextlib.suppress(ValueError):
                return cast("dict[str, Any]", json.loads(line))
    return None
