"""Host and device memory over the run, and the user's variables that keep autograd graphs alive."""

from __future__ import annotations

import linecache
import re
from collections import deque
from collections.abc import Iterator
from time import perf_counter
from types import FrameType
from typing import Any, cast

from torch import Tensor

from .. import places
from ..memory import resident_bytes
from ..record import Json, Series
from .devices import allocated_bytes
from .probe import Backward, Call, Probe, Run, when_sampled
from .tensors import tensors_in

EVERY_PASS_UNTIL = 150
SECONDS_BETWEEN_SAMPLES = 0.5
MAX_HOLDERS = 16


class Memory(Probe):
    name = "memory"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._host, self._device = Series(128), Series(128)
        self._next_sample = 0.0
        self._holders: dict[str, Json] = {}
        self._counted_at = -1

    @when_sampled
    def after_backward(self, backward: Backward) -> None:
        now = perf_counter()
        if self.run.backwards < EVERY_PASS_UNTIL or now >= self._next_sample:
            self._next_sample = now + SECONDS_BETWEEN_SAMPLES
            if resident := resident_bytes():
                self._host.add(self.run.step, resident)
            if devices := self.run.lookout.devices:
                self._device.add(self.run.step, sum(map(allocated_bytes, devices)))

    def on_call(self, call: Call) -> None:
        if self.run.looking and call.with_grad and self._counted_at != self.run.step:
            self._counted_at = self.run.step
            for name, value, frame in _variables():
                self._count(name, value, frame)

    def _count(self, name: str, value: object, frame: FrameType) -> None:
        if isinstance(value, Tensor):
            size, newest = _length_of_running_sum(value), [value]
        else:
            items = cast("list[object]", value)
            size, newest = len(items), list(tensors_in(items[-1])) if items else []
        if size > 1 and newest and (name in self._holders or len(self._holders) < MAX_HOLDERS):
            holder = self._holders.get(name) or {
                "name": name,
                "place": _line_adding_to(name, frame),
                "sizes": [],
            }
            holder["sizes"] = [*holder["sizes"][-15:], (self.run.step, size)]
            holder["graph"] = any(tensor.grad_fn is not None for tensor in newest)
            holder["bounded"] = getattr(value, "maxlen", None) is not None
            self._holders[name] = holder

    def sections(self) -> Json:
        curves = {"host": self._host.points(), "device": self._device.points()}
        return {"memory": {**curves, "holders": list(self._holders.values())}}


def _variables() -> Iterator[tuple[str, object, FrameType]]:
    """The lists and tensors that the user's frames can reach in one hop."""
    for frame in places.user_frames():
        found: dict[str, object] = {**frame.f_globals, **frame.f_locals}
        for name, value in list(found.items()):
            if name == "self":
                found.update({f"self.{key}": item for key, item in getattr(value, "__dict__", {}).items()})
            elif type(value) is dict and len(entries := cast("dict[object, object]", value)) < 32:
                found.update({f"{name}[{key!r}]": item for key, item in entries.items() if type(key) is str})
        for name, value in found.items():
            if type(value) in (list, deque, Tensor):
                yield name, value, frame


def _length_of_running_sum(tensor: Tensor) -> int:
    node: Any = tensor.grad_fn if tensor.dim() == 0 else None
    length = 0
    while type(node).__name__ == "AddBackward0" and length < 10_000:
        node, length = node.next_functions[0][0], length + 1
    return length


def _line_adding_to(name: str, frame: FrameType) -> str:
    variable = re.escape(name).replace("'", "['\"]")
    pattern = rf"(?<!\w){variable}(?:\.append\(|\.extend\(| *\+=| *= *{variable} *\+)"
    file = frame.f_code.co_filename
    numbers = [n for n, line in enumerate(linecache.getlines(file), 1) if re.search(pattern, line)]
    return f"{file}:{min(numbers, key=lambda n: abs(n - frame.f_lineno))}" if numbers else ""
