"""Following values through a pass's operations, under names that the judging knows from PyTorch."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .trace import Op, Pass

_NAMES = {
    **dict.fromkeys(("realdiv", "divide", "truedivide", "truediv", "rtruediv", "rdiv"), "div"),
    **dict.fromkeys(("subtract", "squareddifference", "rsub"), "sub"),
    **dict.fromkeys(("stopgradient", "detach"), "stop_gradient"),
    **dict.fromkeys(("selectv2", "selectn", "select"), "where"),
    "convertelementtype": "cast",
    "to": "cast",
}
_ONLY_THE_SHAPE = ("shape", "shapen", "size", "rank", "zeroslike", "oneslike")


def name_of(op: Op) -> str:
    name = op.name.lower().replace("_", "")
    return _NAMES.get(name, name)


def label(op: Op) -> dict[str, str]:
    return {"op": name_of(op), "place": op.place, "layer": op.layer.name if op.layer is not None else ""}


def downstream(
    traced: Pass, sources: Iterable[Any], ends: Callable[[Op], bool] = lambda _: False
) -> tuple[list[Op], set[int]]:
    """The operations that these tensors' values reach, and the identities of all that they make."""
    reached = set(map(id, sources))
    ops: list[Op] = []
    for op in traced.ops:
        if not reached.isdisjoint(map(id, op.inputs)) and name_of(op) not in _ONLY_THE_SHAPE:
            ops.append(op)
            reached.update(() if ends(op) else map(id, op.outputs))
    return ops, reached


def upstream(traced: Pass) -> set[int]:
    """The identities of the tensors whose values reach a loss that was differentiated."""
    needed = {id(backward.loss) for backward in traced.backwards}
    for op in reversed(traced.ops):
        if not needed.isdisjoint(map(id, op.outputs)) and name_of(op) not in _ONLY_THE_SHAPE:
            needed.update(map(id, op.inputs))
    return needed
