"""Following a pass's non-finite values back to where they were born."""

from __future__ import annotations

from typing import Any

from ..births import MAX_LISTED, MAX_OPERANDS, describe_birth, only_minus_infinity
from ..record import Json
from . import flow, losses
from .arrays import dtype_name, is_bad, np, numbers, shape_of, tensors_in
from .shadow import named_tensors
from .trace import Op, Pass, Tracer

MAX_TENSORS = 8
_STEEP_AT_ZERO = ("sqrt", "rsqrt", "pow", "norm", "vectornorm", "linalgvectornorm", "std")
_MASK: Json = {"phase": "mask"}


def is_spoiled(traced: Pass) -> bool:
    return any(is_bad(each) for b in traced.backwards for each in (b.loss, *b.gradients))


def birth(phase: str, label: dict[str, str], bad: Any, operands: Any = ()) -> Json:
    found = describe_birth(numbers(bad), map(numbers, tensors_in(list(operands))[:MAX_OPERANDS]))
    return {"phase": phase, **label, "dtype": dtype_name(bad), **found}


def describe(traced: Pass, tracer: Tracer) -> Json:
    """The fields of a NaN event that a spoiled pass can fill."""
    origin = _from_labels(traced, tracer) or _in_forward(traced) or _in_backward(traced)
    data = {"labels": traced.losses[0].target} if traced.losses else {}
    data.update({name: value for name, value in traced.data.items() if name != "y" or not data})
    heads = [call.output for call in traced.losses] or tensors_in(
        [call.outputs for call in traced.calls[-1:]]
    )
    rows = origin["shape"][0] if origin and origin["shape"] else 0
    return {
        "origin": origin,
        "batch": _by_row(data, rows),
        "output_shape": shape_of(heads[0]) if heads else [],
    }


def _by_row(data: dict[str, Any], rows: int) -> list[Json]:
    found: list[Json] = []
    for name, tensor in named_tensors(data)[:MAX_TENSORS]:
        values = numbers(tensor)
        if values is not None and values.shape[:1] == (rows,) and rows <= MAX_LISTED:
            flat = values.reshape(rows, -1)
            found.append(
                {
                    "name": name,
                    "width": flat.shape[1],
                    "low": flat.min(1).tolist(),
                    "high": flat.max(1).tolist(),
                }
            )
    return found


def _from_labels(traced: Pass, tracer: Tracer) -> Json | None:
    for call in traced.losses:
        if is_bad(call.result) and not is_bad(call.output) and losses.outside(call) is not None:
            label = {"op": call.kind, "place": call.place, "layer": ""}
            return {**birth("forward", label, call.result), "head": losses.producer(call, traced, tracer)}
    return None


def _in_forward(traced: Pass) -> Json | None:
    """A non-finite tensor inherits its inputs' origin, so one that never reaches the loss gets no blame."""
    origins: dict[int, Json] = {}
    for op in traced.ops:
        if flow.name_of(op) == "cast" and is_bad(op.inputs[0]) and id(op.inputs[0]) not in origins:
            continue  # Bad data is placed at the first layer that computes with it.
        for output in filter(is_bad, op.outputs):
            origins[id(output)] = _origin(op, output, origins)
    born = [origin for origin in origins.values() if origin is not _MASK]
    refused = [call.output for call in traced.losses if call.result is None]
    for end in filter(is_bad, [*(backward.loss for backward in traced.backwards), *refused]):
        origin = origins.get(id(end), _MASK)
        return next(iter(born), None) if origin is _MASK else origin
    # A ReLU can turn a NaN into zero, and then only the gradient shows it.
    return next((origin for origin in born if origin["phase"] in ("input", "weights")), None)


def _origin(op: Op, output: Any, origins: dict[int, Json]) -> Json:
    masked, label = False, flow.label(op)
    if op.name == "ReadVariableOp":
        return birth("weights", label, output)
    for source in op.inputs:
        known = origins.get(id(source))
        if known and known is not _MASK:
            return known
        if known or only_minus_infinity(np.float32(source) if isinstance(source, float) else numbers(source)):
            masked = True
        elif is_bad(source):
            return birth("input", label, source)
    if masked and not np.isnan(numbers(output)).any():
        return _MASK
    return {**birth("forward", label, output, op.inputs), "masked": masked}


def _in_backward(traced: Pass) -> Json | None:
    """The loss is finite. Blame the last operation that it needs whose slope is not."""
    bad = next((each for b in traced.backwards for each in reversed(b.gradients) if is_bad(each)), None)
    if bad is None:
        return None
    needed, label = flow.upstream(traced), {"op": "", "place": traced.backwards[0].place, "layer": ""}
    for op in traced.ops:
        if needed.isdisjoint(map(id, op.outputs)):
            continue
        values = numbers(op.outputs[0]) if flow.name_of(op) in _STEEP_AT_ZERO else None
        hidden = any(map(is_bad, op.outputs)) and not any(map(is_bad, op.inputs))
        if hidden or (values is not None and not values.all()):
            label = flow.label(op)
    return {**birth("backward", label, bad), "rows": [], "columns": []}
