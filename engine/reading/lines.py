"""A log's lines once the transport is undone."""

from collections.abc import Iterable
from typing import NamedTuple

from ..patterns import LOG_RECORD, PROGRESS, regex

GAP = "⋮ (not parsed) ⋮"
"""Stands where an excerpt leaves out part of a large log."""
CUT = "⋯ "
"""Stands for the start of a line that was too long to keep whole."""


class Line(NamedTuple):
    text: str
    stream: str = ""
    """Lines of one process share this, however they were interleaved with others."""
    rank: int | None = None
    stamped: bool = False
    """Whether a timestamp was taken off the front."""

    def saying(self, text: str) -> "Line":
        return Line(text, self.stream, self.rank, self.stamped)


def rows_holding(marks: Iterable[str], text: str) -> list[str]:
    """The rows that hold any of the marks, in order. Few do, so the whole text is searched at once."""
    rows: dict[int, str] = {}
    for mark in marks:
        end = 0
        while (at := text.find(mark, end)) >= 0:
            start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at) % (len(text) + 1)
            rows[start] = text[start:end]
    return [rows[start] for start in sorted(rows)]


def is_progress(text: str) -> bool:
    return bool(regex(PROGRESS).search(text, 0, 400))


def is_log_record(text: str) -> bool:
    return bool(regex(LOG_RECORD).match(text, 0, 200))
