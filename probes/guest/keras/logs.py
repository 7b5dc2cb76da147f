"""Each step's loss, from the logs that a training function returns."""

from __future__ import annotations

import math
from typing import Any

from .training import Training


class Logs:
    """They are read late and several at a time, which lets the device run ahead."""

    def __init__(self, training: Training, place: str, own_step: bool) -> None:
        self._training, self._place, self._own_step = training, place, own_step
        self.unread: list[tuple[int, int, int, Any]] = []
        self._mean, self._averaged = 0.0, 0

    def restart_mean(self) -> None:
        self._averaged = 0

    def add(self, count: int, logs: Any) -> None:
        self.unread.append((self._training.step, self._averaged, count, logs))
        self._averaged += count

    def read(self) -> list[int]:
        """Gives the steps whose loss was not finite."""
        unread, self.unread = self.unread, []
        if self._own_step:
            return [step for step, _, _, logs in unread if not self._read_named(step, logs)]
        if len(unread) > 1 and self._read_at_once(unread):
            return []
        return [each[0] for each in unread if not self._read_mean(*each)]

    def _read_at_once(self, unread: list[tuple[int, int, int, Any]]) -> bool:
        """Within an epoch, a running mean that is still finite speaks for all the steps before it."""
        (first, earlier, _, _), (last, latest, count, logs) = unread[0], unread[-1]
        if latest - earlier != last - first or not math.isfinite(mean := float(logs["loss"])):
            return False
        value = self._advance(mean, earlier, latest + count - earlier)
        for step, *_ in unread if math.isfinite(value) else ():
            self._training.add_loss(self._place, step, value)
        return True

    def _advance(self, mean: float, earlier: int, count: int) -> float:
        """The latest steps' own loss. Keras logs the epoch's running mean, which hides a spike."""
        before, self._mean = self._mean, mean
        return (mean * (earlier + count) - before * earlier) / count if earlier else mean

    def _read_mean(self, step: int, earlier: int, count: int, logs: Any) -> bool:
        mean, was_finite = float(logs["loss"]), math.isfinite(self._mean)
        if math.isfinite(value := self._advance(mean, earlier, count)):
            self._training.add_loss(self._place, step, value)
        return math.isfinite(mean) or bool(earlier and not was_finite)

    def _read_named(self, step: int, logs: Any) -> bool:
        scalars = {name: value for name, value in dict(logs or {}).items() if not getattr(value, "shape", ())}
        values = {name: float(value) for name, value in scalars.items() if "loss" in name}
        for name, value in values.items():
            if math.isfinite(value):
                self._training.add_loss(name, step, value)
        return all(map(math.isfinite, values.values()))
