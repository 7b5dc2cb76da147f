"""The batch around a NaN, row by row, so that the engine can tell what the bad rows share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, cast

import torch
from torch import Tensor

from .. import places
from ..births import MAX_LISTED
from ..record import Json
from .lookout import Kept
from .tensors import listed, readable, tensors_in

MAX_TENSORS = 8


def batch_tensors(calls: list[Kept], batches: Iterable[object]) -> Iterator[tuple[str, Tensor]]:
    """The step's data under its best names: the user's variables, arguments, or the loader's batch."""
    given = [tensor for call in calls[:1] for tensor in tensors_in([call.args, call.kwargs])]
    for frame in list(places.user_frames())[:1]:
        yield from _named("", dict(frame.f_locals))
    for call in calls[:1]:
        yield from _named("", call.kwargs)
        yield from _named("input", call.args)
    for batch in batches:
        if any(_same(ours, theirs) for ours in given[:1] for theirs in tensors_in(batch)):
            yield from _named("batch", batch)


def _same(first: Tensor, second: Tensor) -> bool:
    ours, theirs = readable(first), readable(second)
    if ours is None or theirs is None or ours.numel() != theirs.numel():
        return False
    return torch.equal(*(each.reshape(-1).cpu().float().nan_to_num() for each in (ours, theirs)))


def _named(prefix: str, value: object) -> Iterator[tuple[str, Tensor]]:
    if isinstance(value, (Mapping, list, tuple)):
        held = cast(Any, value)
        for key, item in held.items() if isinstance(value, Mapping) else enumerate(held):
            if type(item) is Tensor and not item.requires_grad:
                yield f"{prefix}[{key!r}]" if prefix else str(key), item


def describe_rows(named: Iterator[tuple[str, Tensor]], rows: int) -> list[Json]:
    found: list[Json] = []
    seen: list[Tensor] = []
    for name, tensor in named:
        values = readable(tensor)
        if values is None or values.shape[:1] != (rows,) or values.is_complex() or rows > MAX_LISTED:
            continue
        if len(found) < MAX_TENSORS and not any(_same(values, other) for other in seen):
            seen.append(values)
            flat = values.reshape(rows, -1).float()
            entry = {
                "name": name,
                "width": flat.shape[1],
                "low": listed(flat.amin(1)),
                "high": listed(flat.amax(1)),
            }
            found.append(entry)
    return found
