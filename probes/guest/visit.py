"""The probes' stay in one process, from its start (or `watch()`) to its end."""

from __future__ import annotations

import atexit
import os
import sys
from collections.abc import Callable
from types import TracebackType
from typing import NamedTuple, Protocol

from . import crash, forks
from .imports import ImportWatch
from .patches import Patches
from .pulse import Pulse
from .record import Json, Record

RECORDS, STEPS, TRACE_STEP = "TRAINHELP_RECORDS", "TRAINHELP_STEPS", "TRAINHELP_TRACE_STEP"


class Options(NamedTuple):
    folder: str
    steps: int = 0
    """Stop after this many; 0 for no limit."""
    trace_step: int = 0


class Framework(Protocol):
    """What a framework's probes give to the visit."""

    @property
    def trained(self) -> bool: ...
    def live_values(self, error: BaseException) -> Json: ...
    def settle(self) -> None: ...
    def close(self) -> None: ...


class Visit:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._frameworks: list[Framework] = []
        self._record = Record(options.folder, "process")
        self._pulse = Pulse(options.folder, self._record)
        self._open = True
        self._imports = self._watch_imports()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._forking, after_in_child=self._forked)

    def _watch_imports(self) -> list[ImportWatch]:
        return [ImportWatch("torch", self._start_pytorch), ImportWatch("keras", self._start_keras)]

    def _start_keras(self) -> None:
        try:
            from .keras.session import Session

            self._frameworks.append(Session(self._record, self._options, self._dismiss_pytorch))
        except Exception as error:
            self._record.turn_off("Keras", error)

    def _dismiss_pytorch(self) -> None:
        """Keras on torch: the PyTorch probes came first, since Keras imports torch."""
        while len(self._frameworks) > 1:
            self._frameworks.pop(0).close()

    def _start_pytorch(self) -> None:
        try:
            from .pytorch.session import Session

            self._frameworks.append(Session(self._record, self._options))
        except Exception as error:
            self._record.turn_off("PyTorch", error)
            self._record.write()

    def _forking(self) -> None:
        if self._open and sys.version_info >= (3, 12):
            forks.excuse_our_threads()

    def _forked(self) -> None:
        """A child starts afresh: it may be a loader's worker, or a rank of its own."""
        if self._open:
            self._leave()
            self._open = True
            self._record = Record(self._options.folder, "process")
            self._pulse = Pulse(self._options.folder, self._record)
            self._imports = self._watch_imports()

    def follow_the_process(self) -> None:
        def excepthook(
            original: Callable[..., None], kind: type, error: BaseException, _: TracebackType | None
        ) -> None:
            self._note(error)
            original(kind, error, error.__traceback__)

        Patches().around(sys, "excepthook", excepthook)
        # `last_value` is set even when another library has taken over the hook.
        atexit.register(lambda: self.end(getattr(sys, "last_value", None)))

    def _note(self, error: BaseException) -> None:
        if self._record.fields["ending"]:
            return
        try:
            frameworks = sorted(self._frameworks, key=lambda framework: not framework.trained)
            live = [framework.live_values(error) for framework in frameworks]
        except Exception as failure:
            self._record.turn_off("crash", failure)
            live = []
        text = crash.as_text(error)
        if isinstance(error, Exception):
            self._record.fields.update(ending="crashed", crash={"text": text, **(live[0] if live else {})})
        else:
            self._record.fields["ending"] = "interrupted"
        if isinstance(error, Exception) or self._trained():
            self._record.write()

    def _trained(self) -> bool:
        return any(framework.trained for framework in self._frameworks)

    def end(self, error: BaseException | None = None) -> None:
        if not self._open:
            return
        for framework in self._frameworks:
            framework.settle()
        if error and not isinstance(error, SystemExit):
            self._note(error)
        self._record.fields["ending"] = self._record.fields["ending"] or "finished"
        if self._trained():
            self._record.write()
        self._pulse.end()
        self._leave()

    def _leave(self) -> None:
        self._open = False
        forks.withdraw()
        for watch in self._imports:
            watch.cancel()
        while self._frameworks:
            self._frameworks.pop().close()


def start_from_environment() -> None:
    if folder := os.environ.get(RECORDS):
        steps, trace_step = (int(os.environ.get(name) or 0) for name in (STEPS, TRACE_STEP))
        Visit(Options(folder, steps, trace_step)).follow_the_process()
