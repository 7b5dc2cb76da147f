"""Reading the logs that a command was given."""

import os
import re
import sys

from ..engine.failures.log import Log
from ..engine.reading.limits import InputError
from ..engine.reading.logs import read_paths
from ..engine.reading.sources import STANDARD_INPUT
from ..kb.index import Index
from .terminal import CommandError, ReadingProgress, ready_index


def _is_input(path: str) -> bool:
    return path == STANDARD_INPUT or os.path.exists(path)


def read_input(paths: list[str]) -> tuple[list[Log], Index]:
    paths = paths or [STANDARD_INPUT]
    if re.fullmatch(r"[^./\\]+ [^./\\]+", words := " ".join(paths)) and not any(map(_is_input, paths)):
        raise CommandError(
            f"there is no such file. To describe a problem: echo {words!r} | trainhelp explain"
        )
    if STANDARD_INPUT in paths:
        if not sys.stdin:
            raise CommandError("standard input is closed: name a file or a folder")
        if sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            print(
                f"Paste the error or describe the problem, then press {end} on an empty line.",
                file=sys.stderr,
            )
    index = ready_index()
    progress = ReadingProgress(sum(map(os.path.getsize, paths)) if all(map(os.path.isfile, paths)) else 0)
    try:
        return read_paths(paths, index, progress.advance), index
    except InputError as error:
        raise CommandError(str(error)) from None
    finally:
        progress.clear()
