"""Describing the first non-finite values. They come as a NumPy array or a torch tensor of floats."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from .record import Json

MAX_LISTED = 512
MAX_OPERANDS = 3


def describe_birth(values: Any, operands: Iterable[Any]) -> Json:
    """Which values are not finite, and the ranges of what they were made from. None is left out."""
    nans = values != values
    wrong = nans if nans.any() else abs(values) == math.inf
    found: Json = {
        "value": "NaN" if nans.any() else "inf",
        "shape": list(values.shape),
        "operands": [
            {"low": float(each.min()), "high": float(each.max())} for each in operands if each is not None
        ],
    }
    if values.ndim:
        found["rows"] = _positions(wrong.reshape(len(values), -1).any(1))
    if values.ndim == 2:
        found["columns"] = _positions(wrong.any(0))
    return found


def _positions(flags: Any) -> list[int]:
    return [position for position, flag in enumerate(flags.tolist()) if flag][:MAX_LISTED]


def only_minus_infinity(values: Any) -> bool:
    """As in an attention mask, where it is meant."""
    return values is not None and float(values.min()) == -math.inf and float(values.max()) <= 0
