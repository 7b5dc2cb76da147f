"""Batches as people have them: arrays or tensors, nested in tuples, lists and dicts."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from numbers import Number
from typing import Any, cast

import numpy as np

from .subject import ProbeError, kind_of

LARGEST_BATCH = 256
"""Arrays with more rows are taken for a whole data set."""
DEFAULT_BATCH = 32


def is_array(value: object) -> bool:
    return hasattr(value, "shape") and hasattr(value, "__array__")


def mapped(change: Callable[[Any], Any], batch: Any) -> Any:
    """The same structure, with each array changed."""
    if is_array(batch):
        return change(batch)
    if isinstance(batch, Mapping):
        return {key: mapped(change, item) for key, item in cast(Mapping[Any, Any], batch).items()}
    if isinstance(batch, list | tuple):
        held = cast(Any, batch)
        items = [mapped(change, item) for item in held]
        return held._make(items) if hasattr(held, "_make") else held.__class__(items)
    return batch


def arrays_in(batch: Any) -> list[Any]:
    found: list[Any] = []
    mapped(found.append, batch)
    return found


def rows_of(batch: Any) -> int | None:
    """The length that all its arrays share. A graph's nodes and edges share none."""
    lengths = {array.shape[0] if len(array.shape) else None for array in arrays_in(batch)}
    return lengths.pop() if len(lengths) == 1 else None


def spread(batch: Any, count: int) -> Any:
    """At most that many rows, from all over the batch in case it is sorted."""
    rows = rows_of(batch)
    return mapped(lambda array: array[:: rows // count][:count], batch) if rows and rows > count else batch


def with_arrays(batch: Any) -> Any:
    """Tables and lists of numbers as arrays."""
    if isinstance(batch, Mapping):
        return {key: with_arrays(item) for key, item in cast(Mapping[Any, Any], batch).items()}
    if hasattr(batch, "to_numpy"):
        values = batch.to_numpy()
        with contextlib.suppress(TypeError, ValueError):  # Columns of numbers and of booleans give objects.
            return values.astype(float) if values.dtype == object else values
        return values
    if _is_numbers(batch):
        try:
            return np.asarray(batch)
        except ValueError:
            raise ProbeError(
                "the rows of `data` differ in length: pad them, or pass a loader that does"
            ) from None
    return tuple(map(with_arrays, batch)) if type(batch) in (list, tuple) else batch


def _is_numbers(value: Any) -> bool:
    return (
        type(value) is list
        and bool(cast(Any, value))
        and (isinstance(value[0], Number) or _is_numbers(value[0]))
    )


def refuse_one_shot(data: object) -> None:
    if isinstance(data, Iterator):
        raise ProbeError(
            f"`data` is {kind_of(cast(object, data))}, which probing would use up: "
            "pass what it iterates over, or one batch of it"
        )


def is_list_of_records(data: Any) -> bool:
    """Of samples or batches, as against the list `[inputs, targets]` that a loader gives."""
    if type(data) is not list or _is_numbers(data):
        return False
    items = cast(list[Any], data)
    return bool(items) and all(isinstance(item, Mapping | tuple | list) for item in items[:2])


def is_batch(record: Any) -> bool:
    """A sample has a part that is one number or of another length, or is all flat, as tokens are."""
    parts = cast(Any, record.values() if isinstance(record, Mapping) else record)
    has_a_table = any(len(array.shape) > 1 for array in arrays_in(record))
    return has_a_table and rows_of(record) is not None and not any(isinstance(p, Number) for p in parts)


def cut_up(data: Any, batch_size: int | None, limit: int) -> list[Any]:
    """Arrays as up to `limit` shuffled batches, or as the one batch that they are."""
    data = with_arrays(data)
    if not arrays_in(data):
        raise ProbeError(
            f"`data` holds no arrays ({kind_of(data)}): pass a loader, one data set or `(inputs, targets)`"
        )
    rows = rows_of(data)
    if rows == 0:
        raise ProbeError("`data` has no rows")
    size = batch_size or (DEFAULT_BATCH if rows and rows > LARGEST_BATCH else rows)
    if not rows or not size or size >= rows:
        return [data]
    order = np.random.default_rng(0).permutation(rows)[: min(rows // size, limit) * size]
    return [mapped(lambda array, part=part: array[part], data) for part in order.reshape(-1, size)]
