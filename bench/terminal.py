"""A real program on a pseudo-terminal. The TUI's benchmark and its end-to-end tests drive it."""

import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO

_ESCAPES = re.compile(rb"\x1b(?:\[[0-9;?<>=]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))")
PATIENCE_SECONDS = 120


class Terminal:
    def __init__(
        self,
        command: list[str],
        folder: Path | None = None,
        stdin: IO[bytes] | int | None = None,
        environment: Mapping[str, str] = {},
        size: tuple[int, int] = (80, 24),
    ) -> None:
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.drawn = b""
        """What the program has written since the last key."""
        self.last_key_at = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave if stdin is None else stdin,
            stdout=slave,
            stderr=slave,
            cwd=folder,
            env={**inherited, "TERM": "xterm-256color", **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(1, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            self.wait_for_exit()
        finally:
            self.process.kill()
            self.hang_up()

    def hang_up(self) -> None:
        """Close the terminal, as a dropped SSH link does."""
        if self._master >= 0:
            os.close(self._master)
            self._master = -1

    @property
    def text(self) -> str:
        return _ESCAPES.sub(b"", self.drawn).decode(errors="replace")

    def type(self, keys: str) -> None:
        self.drawn, self.last_key_at = b"", time.perf_counter()
        unsent = memoryview(keys.encode(errors="surrogateescape"))
        while unsent:
            unsent = unsent[os.write(self._master, unsent[:4096]) :]

    def paste(self, text: str) -> None:
        """As a terminal sends it: in brackets, with carriage returns."""
        self.type("\x1b[200~" + text.replace("\n", "\r") + "\x1b[201~")

    def _read(self, seconds: float) -> bool:
        """False once the program has closed the terminal."""
        try:
            if self._master < 0:
                return False
            if select.select([self._master], [], [], max(0, seconds))[0]:
                chunk = os.read(self._master, 1 << 16)
                self.drawn += chunk
                return bool(chunk)
        except OSError:
            return False
        return True

    def wait_for(self, text: str) -> float:
        """The seconds from the last key, or from the start, until this text was drawn."""
        while text not in self.text:
            left = self.last_key_at + PATIENCE_SECONDS - time.perf_counter()
            if left < 0 or not self._read(left):
                print(self.text[-3000:], file=sys.stderr)
                raise TimeoutError(f"{text!r} was never drawn")
        return time.perf_counter() - self.last_key_at

    def idle(self, seconds: float, until: str | None = None) -> bool:
        """True as soon as that text has been drawn."""
        end = time.perf_counter() + seconds
        while not (until and until in self.text):
            if (left := end - time.perf_counter()) <= 0 or not self._read(left):
                return False
        return True

    def wait_for_exit(self) -> int:
        end = time.perf_counter() + PATIENCE_SECONDS
        while self.process.poll() is None and time.perf_counter() < end and self._read(0.05):
            pass
        return self.process.wait(PATIENCE_SECONDS)
