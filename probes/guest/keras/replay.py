"""Tracing a compiled step after its NaN. The update has spoiled the weights, so a recent copy stands in."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any

from ..history import LAST_EARLY_STEP
from .arrays import copied, dtype_name, is_bad, np, peak, shape_of, tensors_in
from .backends import State, value_of
from .origins import is_spoiled
from .trace import Pass
from .training import Training

MAX_COPIED_VALUES = 2**28
SHARE_OF_TIME_FOR_COPIES = 0.003
CHEAP_COPY_SECONDS = 0.003
ALWAYS_COPY_UNTIL = 32
FEWEST_BATCHES = 3
"""The loss is read a step late, and a bad gradient shows in the loss a step later still."""
VALUES_IN_KEPT_BATCHES = 2**22
MOST_STEPS_BETWEEN_READINGS = 8
MAX_SENTINEL_VALUES = 2**16


def sentinel_among(tensors: list[Any]) -> Any:
    """The earliest small weight or gradient. A ReLU can hide a NaN from the loss, but not from it."""
    small = (
        each
        for each in tensors
        if hasattr(each, "numpy") and math.prod(shape_of(each)) <= MAX_SENTINEL_VALUES
    )
    return next(small, None)


class Replay:
    def __init__(self, training: Training) -> None:
        self._training = training
        self._batches: deque[tuple[int, Any]] = deque(maxlen=0)
        self._room = 1
        self._copy: State = []
        self._copied_at, self._cost, self._next = 0, 0.0, 0.0

    def keep(self, step: int, batch: Any) -> None:
        """Small batches are kept from one reading of the weights to the next."""
        if not self._batches.maxlen:
            size = sum(math.prod(side or 1 for side in shape_of(tensor)) for tensor in tensors_in(batch))
            self._room = min(VALUES_IN_KEPT_BATCHES // max(size, 1), MOST_STEPS_BETWEEN_READINGS)
            self._batches = deque(maxlen=FEWEST_BATCHES + self._room)
        self._batches.append((step, batch))

    def steps_between_readings(self, step: int) -> int:
        """The loss and the sentinel can wait for as long as the batches are kept."""
        return 1 if step <= LAST_EARLY_STEP else self._room

    def wants_a_copy(self, step: int) -> bool:
        return perf_counter() >= self._next or (step <= ALWAYS_COPY_UNTIL and self._cost < CHEAP_COPY_SECONDS)

    def copy(self, variables: list[Any]) -> None:
        started = perf_counter()
        if sum(math.prod(shape_of(variable)) for variable in variables) > MAX_COPIED_VALUES:
            self._cost = self._next = math.inf
            return
        values = [
            (variable, copied(value_of(variable)))
            for variable in variables
            if "float" in dtype_name(variable)
        ]
        if not self._copied_at or all(np.isfinite(value).all() for _, value in values):
            self._copy, self._copied_at = values, self._training.step
        self._cost = perf_counter() - started
        self._next = started + self._cost / SHARE_OF_TIME_FOR_COPIES

    def explain(self, step: int, place: str, run: Callable[[Any, State], Pass]) -> None:
        """Adds the event for a loss or a weight that was not finite at this step."""
        largest = max((peak(value) for _, value in self._copy if value.size), default=0.0)
        dirty = [kept for kept in self._batches if any(map(is_bad, tensors_in(kept[1])))]
        suspects = dirty[:1] + [kept for kept in self._batches if step - 1 <= kept[0] <= step]
        if step > LAST_EARLY_STEP:  # The sentinel may have been spoiled at any step since it was last read.
            suspects += [kept for kept in self._batches if kept[0] < step - 1]
        for number, batch in suspects if self._copied_at else []:
            traced = run(batch, self._copy)
            if is_spoiled(traced):
                self._training.see_losses(traced)
                self._training.add_nan(number, place, traced, largest)
                return
        why = "its batch or weights could not be kept"
        if suspects and self._copied_at:
            why = f"it does not recur at the weights kept from step {self._copied_at}"
        self._training.add_nan(step, place, None, largest, why)
