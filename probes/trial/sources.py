"""Copying a loader or a data set far enough that reading the copy leaves the original's place and order."""

import copy
import random
from collections.abc import Iterator
from io import IOBase
from types import FunctionType, MethodType, ModuleType
from typing import Any, cast

import numpy as np

from .batches import is_array
from .subject import ProbeError

MAX_DEPTH = 6
MAX_ITEMS = 64
"""A longer container holds samples, not helpers with a state of their own."""
SMALL_ARRAY = 1 << 22
"""Elements. An index that is shuffled in place is copied; the data itself is shared."""
_GENERATORS = (random.Random, np.random.Generator, np.random.RandomState)


def detached(source: Any) -> Any:
    return _copied(source, {}, MAX_DEPTH)


def detached_loader(loader: Any) -> Any:
    """A PyTorch loader with persistent workers has one iterator, which a new pass would reset."""
    kind = cast(Any, type(loader))  # Accelerate's gives a false `__class__`.
    twin: Any = object.__new__(kind)
    twin.__dict__.update(detached(vars(loader) | {"_iterator": None, "persistent_workers": False}))
    return twin


def _copied(value: Any, memo: dict[int, Any], depth: int) -> Any:
    if id(value) not in memo:
        memo[id(value)] = value  # For a cycle.
        memo[id(value)] = _new(value, memo, depth - 1) if depth else value
    return memo[id(value)]


def _new(value: Any, memo: dict[int, Any], depth: int) -> Any:
    kind = cast(Any, type(value))
    if isinstance(value, type | FunctionType | ModuleType | IOBase | random.SystemRandom):
        return cast(Any, value)
    if isinstance(value, MethodType):
        return MethodType(value.__func__, _copied(value.__self__, memo, depth))
    if isinstance(value, _GENERATORS) or (kind.__name__, kind.__module__) == ("Generator", "torch._C"):
        return copy.deepcopy(value)
    if is_array(value):
        small = np.prod(tuple(value.shape)) <= SMALL_ARRAY and not getattr(value, "requires_grad", False)
        return copy.deepcopy(value) if small and kind.__name__ in ("ndarray", "Tensor") else value
    if kind in (list, tuple, set):
        return value.__class__(
            value if len(value) > MAX_ITEMS else [_copied(item, memo, depth) for item in value]
        )
    if kind is dict:
        few = len(value) <= MAX_ITEMS
        return {key: _copied(item, memo, depth) if few else item for key, item in value.items()}
    if isinstance(value, Iterator) and not hasattr(cast(Any, value), "__dict__"):
        return _iterator(value)
    return _instance(value, memo, depth)


def _iterator(iterator: Any) -> Any:
    try:
        return copy.copy(iterator)
    except TypeError:
        raise ProbeError(
            "`data` reads from a generator, which probing would use up: pass one batch"
        ) from None


def _instance(value: Any, memo: dict[int, Any], depth: int) -> Any:
    # A copy would close the original's files or workers when it is collected.
    if not hasattr(value, "__dict__") or hasattr(value, "__del__"):
        return value
    try:
        twin = memo[id(value)] = object.__new__(cast(Any, type(value)))
    except TypeError:
        return value  # Its state is in native code.
    twin.__dict__.update({name: _copied(item, memo, depth) for name, item in value.__dict__.items()})
    return twin
