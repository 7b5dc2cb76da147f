"""The user's variables that collect tensors, and their lengths over the run."""

from __future__ import annotations

import linecache
import re
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any, cast

from . import places
from .record import Json

MAX_HOLDERS = 16


class Holders:
    def __init__(self, measure: Callable[[Any], tuple[int, bool]]) -> None:
        """`measure` gives how many tensors a value collects, and whether they keep autograd graphs."""
        self._measure = measure
        self._found: dict[str, Json] = {}

    def count(self, step: int) -> None:
        for name, value, frame in _variables():
            size, graph = self._measure(value)
            if size > 1 and (name in self._found or len(self._found) < MAX_HOLDERS):
                if name not in self._found:
                    self._found[name] = {"name": name, "place": _line_adding_to(name, frame), "sizes": []}
                holder = self._found[name]
                holder["sizes"] = [*holder["sizes"][-15:], (step, size)]
                holder.update(graph=graph, bounded=getattr(value, "maxlen", None) is not None)

    def section(self) -> list[Json]:
        return list(self._found.values())


def _variables() -> Iterator[tuple[str, object, FrameType]]:
    """What the user's frames can reach in one hop."""
    for frame in places.user_frames():
        found: dict[str, object] = {**frame.f_globals, **frame.f_locals}
        for name, value in list(found.items()):
            if name == "self":
                found.update({f"self.{key}": item for key, item in getattr(value, "__dict__", {}).items()})
            elif type(value) is dict and len(entries := cast("dict[object, object]", value)) < 32:
                found.update({f"{name}[{key!r}]": item for key, item in entries.items() if type(key) is str})
        yield from ((name, value, frame) for name, value in found.items())


def _line_adding_to(name: str, frame: FrameType) -> str:
    variable = re.escape(name).replace("'", "['\"]")
    pattern = rf"(?<!\w){variable}(?:\.append\(|\.extend\(| *\+=| *= *{variable} *\+)"
    file = frame.f_code.co_filename
    numbers = [n for n, line in enumerate(linecache.getlines(file), 1) if re.search(pattern, line)]
    return f"{file}:{min(numbers, key=lambda n: abs(n - frame.f_lineno))}" if numbers else ""
