"""Host memory over the run, and the user's lists that collect large arrays."""

from __future__ import annotations

import math
from collections import deque
from typing import Any

from ..holders import Holders
from ..memory import resident_bytes
from ..record import Json, Series
from .arrays import shape_of

VALUES_WORTH_BLAME = 2**14
"""In one item. TensorFlow's own caches grow too, and a list of losses is not the reason."""
MAX_PARTS = 64


class Memory:
    def __init__(self) -> None:
        self._host = Series(128)
        self.holders = Holders(_collected)

    def sample(self, step: int) -> None:
        if resident := resident_bytes():
            self._host.add(step, resident)

    def sections(self) -> Json:
        return {"memory": {"host": self._host.points(), "device": [], "holders": self.holders.section()}}


def _collected(value: Any) -> tuple[int, bool]:
    is_large = type(value) in (list, deque) and len(value) > 1 and _values_in(value[-1]) >= VALUES_WORTH_BLAME
    return len(value) if is_large else 0, False


def _values_in(item: Any, depth: int = 2) -> int:
    if depth and type(item) in (list, tuple, dict):
        parts: Any = item.values() if hasattr(item, "values") else item
        return sum(_values_in(part, depth - 1) for _, part in zip(range(MAX_PARTS), parts))
    is_array = type(item).__name__ in ("ndarray", "EagerTensor", "ArrayImpl", "Tensor")
    return math.prod(shape_of(item)) if is_array else 0
