"""Operations inside a model that deal one sample's values out among the others of its batch."""

from __future__ import annotations

from ..record import Json
from . import flow
from .arrays import fingerprint, np, numbers, shape_of, tensors_in
from .trace import Op, Pass

MIN_ROWS = 3
_END_A_SOFTMAX = ("softmax", "div", "transpose", "reshape")


def describe(traced: Pass, step: int) -> Json | None:
    """None unless the model's input and output are plainly rows of one batch."""
    whole = next((call for call in reversed(traced.calls) if call.layer is call.outermost), None)
    given, made = (tensors_in(whole.inputs), tensors_in(whole.outputs)) if whole else ([], [])
    if not traced.ops or not given or not made or len(shape := shape_of(given[0])) < 2:
        return None
    rows = shape[0]
    if (rows or 0) < MIN_ROWS or any(shape_of(each)[:1] != [rows] for each in (*given, *made)):
        return None
    needed = flow.upstream(traced)
    ops = [op for op in traced.ops if op.layer is not None and not needed.isdisjoint(map(id, op.outputs))]
    mixers = [{**flow.label(op), "op": kind} for op in ops if (kind := _mixes(op, rows))]
    return {"step": step, "input": fingerprint(given[0]), "shape": shape, "mixer": next(iter(mixers), None)}


def _mixes(op: Op, rows: int) -> str:
    name, sources = flow.name_of(op), tensors_in(list(op.inputs))
    if name not in _END_A_SOFTMAX or not sources:
        return ""
    old, new = shape_of(sources[0]), shape_of(op.outputs[0])
    swapped = len(old) > 1 and old[0] == rows != old[1] > 1 and new == [old[1], old[0], *old[2:]]
    if name == "reshape" and swapped:
        return "reshape"
    may_be_time_first = len(new) > 2 and new[1] == rows
    values = numbers(op.outputs[0]) if len(new) > 1 and new[0] == rows and not may_be_time_first else None
    if values is None or values.min() < 0 or not np.ptp(values, axis=0).any():
        return ""
    return "softmax" if np.allclose(values.sum(0), 1, atol=1e-3) else ""
