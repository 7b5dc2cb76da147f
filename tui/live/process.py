"""The user's command under the probes, with its output and its records. No widgets."""

import codecs
import contextlib
import os
import tempfile
import threading
from collections import deque

from ...engine.observations.live import Snapshot, snapshot
from ...engine.observations.observed import Observed, observe
from ...engine.observations.records import read_job
from ...engine.reading.limits import InputError
from ...engine.reading.sources import find_records
from ...present.hang_alerts import Hang, alerting
from ...probes.guest.visit import Options
from ...probes.launch import Launch
from ..request import RunRequest
from ..widgets.text import without_escapes

SECONDS_FOR_THE_LAST_RECORD = 6
MAX_LINES = 500
MAX_LINE_LENGTH = 1000


class Output:
    """The last lines, as a terminal would have left them: a progress bar takes one."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=MAX_LINES)
        self._open = ""
        self._lock = threading.Lock()

    def add(self, text: str) -> None:
        with self._lock:
            *closed, unfinished = (self._open + text).split("\n")
            self._lines += map(_last_state, closed[-MAX_LINES:])
            self._open = unfinished[-4 * MAX_LINE_LENGTH :]

    def lines(self) -> list[str]:
        with self._lock:
            return [*self._lines, *filter(None, [_last_state(self._open)])]


def _last_state(line: str) -> str:
    latest = line.rstrip("\r").rpartition("\r")[2]
    return without_escapes(latest[: 2 * MAX_LINE_LENGTH])[:MAX_LINE_LENGTH]


class Process:
    def __init__(self, request: RunRequest) -> None:
        """Starts it. Raises OSError if that cannot be done."""
        self._request = request
        self._folder = tempfile.TemporaryDirectory(prefix="trainhelp-", ignore_cleanup_errors=True)
        self.output = Output()
        self.hang: Hang | None = None
        self._snapshot = Snapshot()
        self._ended = threading.Event()
        self._was_stopped = False
        reading, writing = os.pipe()
        self._drain = threading.Thread(target=self._read, args=[reading], daemon=True)
        self._drain.start()
        try:
            options = Options(self._folder.name, request.steps, request.trace_step)
            self._launch = Launch(request.command, options, writing)
        except OSError:
            self._folder.cleanup()
            raise
        finally:
            os.close(writing)

    def _read(self, descriptor: int) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with open(descriptor, "rb", buffering=0) as pipe:
            while chunk := pipe.read(1 << 16):
                self.output.add(decoder.decode(chunk))

    def wait(self) -> Observed:
        with alerting(self._folder.name, self._request.muted, self._note_hang):
            self._launch.wait()
        self._ended.set()
        self._launch.cancel()  # Whatever it left running would have no one to end it.
        self._drain.join(timeout=1)
        observed = observe(find_records([self._folder.name]), self._request.muted)
        if self._was_stopped and observed.report.ending == "finished":
            return observed._replace(report=observed.report._replace(ending="stopped by you"))
        return observed

    def _note_hang(self, hang: Hang | None) -> None:
        self.hang = hang

    def snapshot(self) -> Snapshot:
        with contextlib.suppress(InputError):  # A process that ends takes its record away.
            self._snapshot = snapshot(read_job(find_records([self._folder.name])))
        return self._snapshot

    def stop(self) -> None:
        self._was_stopped = not self._ended.is_set()
        self._launch.cancel()

    def close(self) -> None:
        self.stop()
        self._ended.wait(SECONDS_FOR_THE_LAST_RECORD)
        self._folder.cleanup()
