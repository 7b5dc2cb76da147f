"""Writing to a terminal or a pipe. Rich is not used here: importing it would double `explain`'s time."""

import contextlib
import os
import re
import sys
import time
from typing import TextIO

from ..kb.cache import open_index
from ..kb.case import Case
from ..kb.index import Index
from ..kb.markup import printable

STYLES = {"bold": "1", "dim": "2", "red": "1;31", "green": "1;32", "yellow": "1;33", "code": "36"}
MAX_WIDTH = 100
MAX_SKIPPED = 10


class CommandError(Exception):
    """The command cannot go on. The message is one line for the user."""


def say(text: str) -> None:
    """On standard error. A closed pipe or a full disk there must not change the exit code."""
    with contextlib.suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def complain(reason: str) -> None:
    say(f"trainhelp: {' '.join(printable(reason).splitlines())}")


def status(text: str) -> None:
    """Show, replace or (with no text) clear a line that only a person at a terminal sees."""
    if sys.stderr.isatty():
        print(f"\r{text:<60}\r", end="", file=sys.stderr, flush=True)


def ready_index() -> Index:
    building: list[bool] = []

    def announce() -> None:
        building.append(True)
        status("Indexing the knowledge base, once…")

    index = open_index(announce)
    if building:
        status("")
    for mistake in index.skipped[:MAX_SKIPPED]:
        complain(f"skipped {mistake}")
    if len(index.skipped) > MAX_SKIPPED:
        complain(f"skipped {len(index.skipped) - MAX_SKIPPED} more: trainhelp kb check lists them")
    return index


def case_named(name: str, index: Index) -> Case:
    if case := index.case(name):
        return case
    from difflib import get_close_matches

    ids = index.ids()
    near = get_close_matches(name, ids, 1, 0.75) or [each for each in ids if f"-{name}-" in f"-{each}-"]
    hint = f"did you mean {' or '.join(near[:3])}?" if near else "try trainhelp search"
    raise CommandError(f"there is no case '{name}': {hint}")


class ReadingProgress:
    """Says how much has been read, once reading has taken long enough to notice."""

    def __init__(self, total_bytes: int) -> None:
        self._total = f" of {total_bytes / 1e6:,.0f}" if total_bytes else ""
        self._read = 0
        self._next_at = time.monotonic() + 0.3
        self._shown = False

    def advance(self, count: int) -> None:
        self._read += count
        if time.monotonic() >= self._next_at and self._read >= 1e6:
            self._next_at, self._shown = time.monotonic() + 0.1, True
            status(f"Read {self._read / 1e6:,.0f}{self._total} MB")

    def clear(self) -> None:
        if self._shown:
            status("")


class Page:
    """Lines for a stream: wrapped, and coloured only on a terminal that allows it."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        on_terminal = self._stream.isatty()
        self.coloured = on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.width = MAX_WIDTH
        with contextlib.suppress(OSError, AttributeError):  # A logger's stand-in may have no descriptor.
            columns = on_terminal and os.get_terminal_size(self._stream.fileno()).columns
            self.width = min(columns or MAX_WIDTH, MAX_WIDTH)
        self._lines: list[str] = []

    def styled(self, text: str, style: str) -> str:
        text = printable(text)
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self.coloured and style and text else text

    def line(self, styled_text: str = "") -> None:
        self._lines.append(styled_text)

    def paragraph(self, text: str, lead: str = "", style: str = "", lead_style: str = "") -> None:
        """Wrap Markdown prose after a lead such as `  1. `. Code is never broken, so it can be copied."""
        start, indent = self.styled(lead, lead_style), " " * len(lead)
        for number, block in enumerate(re.split(r"(?m)^ *```.*\n?", text.strip("\n"))):
            for row in block.strip("\n").split("\n") if block.strip() else []:
                rows = (
                    ["  " + self.styled(row, "code")] if number % 2 else self._wrapped(row, len(lead), style)
                )
                for wrapped in rows:
                    self.line((start + wrapped).rstrip())
                    start = indent

    def _wrapped(self, row: str, indent: int, style: str) -> list[str]:
        rows: list[list[str]] = [[]]
        used = indent
        for word in re.findall(r"(?:`[^`]*`|\S)+", row):
            length = len(word) - (word.count("`") if self.coloured else 0)
            if rows[-1] and used + length > self.width:
                rows.append([])
                used = indent
            parts = re.split(r"`([^`]*)`", word) if self.coloured else [word]
            rows[-1].append(
                "".join(self.styled(part, "code" if at % 2 else style) for at, part in enumerate(parts))
            )
            used += length + 1
        return [" ".join(words) for words in rows]

    def text(self) -> str:
        return "\n".join(self._lines)

    def print(self) -> None:
        print(self.text(), file=self._stream)
