"""A cell's error as a plain traceback: of bounded size, and without IPython's own frames."""

import os
import re
import sys
from traceback import FrameSummary, StackSummary, TracebackException
from typing import TypeVar

from .cells import with_cell_names
from .engine.reading.lines import is_progress

Item = TypeVar("Item")
AT_EACH_END = 100
"""The frames of a stack, and the lines of a message, that are kept of its start and of its end."""
MAX_LINE_LENGTH = 20_000


def traceback_text(error: BaseException, cell: str) -> str:
    whole = TracebackException.from_exception(error, lookup_lines=False, compact=True)
    ipython = os.path.dirname(sys.modules["IPython"].__file__ or "") + os.sep
    link: TracebackException | None = whole
    while link:
        frames = [frame for frame in _ends(link.stack) if not frame.filename.startswith(ipython)]
        link.stack = StackSummary.from_list(_untimed(frames, cell))
        link = link.__cause__ or link.__context__
    return with_cell_names("".join(map(_shortened, whole.format())))


def _ends(items: list[Item]) -> list[Item]:
    return items[:AT_EACH_END] + items[AT_EACH_END:][-AT_EACH_END:]


def _untimed(frames: list[FrameSummary], cell: str) -> list[FrameSummary]:
    """`%%time` runs the cell's body under a name of its own, and counts its lines from the first of code."""
    magic = re.match(r"\s*%%time\b.*\n(?:[ \t]*\n)*", cell)
    if not (magic and frames[1:] and frames[1].filename.startswith("<timed ") and frames[1].lineno):
        return frames
    line = magic[0].count("\n") + frames[1].lineno
    source = "".join(cell.split("\n")[line - 1 : line])
    return [FrameSummary(frames[0].filename, line, frames[0].name, line=source), *frames[2:]]


def _shortened(part: str) -> str:
    """Training lines that a message quotes would read as a run that went on after the error."""
    first, *rest = (line[:MAX_LINE_LENGTH] for line in _ends(part.split("\n")))
    return "\n".join([first, *(line for line in rest if part.startswith(" ") or not is_progress(line))])
