"""Host and device memory over the run, and the user's variables that keep autograd graphs alive."""

from __future__ import annotations

from collections import deque
from time import perf_counter
from typing import Any, cast

from torch import Tensor

from ..holders import Holders
from ..memory import resident_bytes
from ..record import Json, Series
from .devices import allocated_bytes
from .probe import Backward, Call, Probe, Run, when_sampled
from .tensors import tensors_in

EVERY_PASS_UNTIL = 150
SECONDS_BETWEEN_SAMPLES = 0.5


class Memory(Probe):
    name = "memory"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._host, self._device = Series(128), Series(128)
        self._next_sample = 0.0
        self._holders = Holders(_collected)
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
            self._holders.count(self.run.step)

    def sections(self) -> Json:
        curves = {"host": self._host.points(), "device": self._device.points()}
        return {"memory": {**curves, "holders": self._holders.section()}}


def _collected(value: object) -> tuple[int, bool]:
    if type(value) is Tensor:
        return _length_of_running_sum(value), value.grad_fn is not None
    items = cast("list[object]", value) if type(value) in (list, deque) else []
    newest = list(tensors_in(items[-1])) if items else []
    return len(items) if newest else 0, any(tensor.grad_fn is not None for tensor in newest)


def _length_of_running_sum(tensor: Tensor) -> int:
    node: Any = tensor.grad_fn if tensor.dim() == 0 else None
    length = 0
    while type(node).__name__ == "AddBackward0" and length < 10_000:
        node, length = node.next_functions[0][0], length + 1
    return length
