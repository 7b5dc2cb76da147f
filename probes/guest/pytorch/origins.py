"""Following non-finite values back to the operation in which they were born."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ..births import MAX_OPERANDS, describe_birth, only_minus_infinity
from ..identities import ByIdentity
from ..record import Json
from . import graph
from .graph import Label, Node
from .tensors import dtype_name, floats, peak
from .trace import Op

_WRITE_CONSTANTS = (
    "masked_fill",
    "full",
    "fill",
    "where",
    "tensor",
    "setitem",
    "new_full",
    "pad",
    "as_tensor",
)


def is_bad(tensor: Tensor | None) -> bool:
    values = floats(tensor)
    return values is not None and not math.isfinite(peak(values))


def birth(phase: str, label: Label, bad: Tensor, operands: Sequence[Tensor] = ()) -> Json:
    """Describes the first non-finite tensor, and what it was made from."""
    found = describe_birth(bad.detach(), map(floats, operands[:MAX_OPERANDS]))
    return {"phase": phase, **label.fields(), "dtype": dtype_name(bad), **found}


class ForwardOrigins:
    """A non-finite tensor inherits its inputs' origin, so one that never reaches the loss gets no blame."""

    def __init__(self) -> None:
        self._origins: ByIdentity[Tensor, Json] = ByIdentity()

    def of(self, tensor: Tensor) -> Json | None:
        origin = self._origins.get(tensor)
        return origin if origin and origin["phase"] != "mask" else None

    def see(self, op: Op) -> None:
        if "empty" in op.name:
            return
        for output in op.outputs:
            if is_bad(output):
                self._origins[output] = self._origin(op, output)
            else:
                self._origins.discard(output)

    def _origin(self, op: Op, output: Tensor) -> Json:
        masked = False
        for source in op.inputs:
            known = self._origins.get(source)
            if known and known["phase"] != "mask":
                return known
            if known or (source is not output and only_minus_infinity(floats(source))):
                masked = True
            elif source is not output and is_bad(source):
                return birth("weights" if isinstance(source, nn.Parameter) else "input", op.label, source)
        # Minus infinity in an attention mask is meant. Only what turns it into NaN is at fault.
        if (masked or op.name.startswith(_WRITE_CONSTANTS)) and not output.isnan().any():
            return {"phase": "mask"}
        found = birth("forward", op.label, output, [each for each in op.inputs if each is not output])
        if op.name in ("cross_entropy", "nll_loss") and len(op.inputs) > 1:
            found["all_ignored"] = bool((op.inputs[1] == op.kwargs.get("ignore_index", -100)).all())
        return {**found, "masked": masked}


class BackwardOrigins:
    """Notes the first node that is given finite gradients and returns others."""

    def __init__(self, root: Node) -> None:
        self.origin: Json | None = None
        self._handles = [self._watch(node) for node in graph.walk(root) if graph.label_of(node)]

    def _watch(self, node: Node) -> Any:
        label = graph.label_of(node)
        needed = [child is not None for child, _ in node.next_functions]

        def hook(results: tuple[Tensor | None, ...], given: tuple[Tensor | None, ...]) -> None:
            if self.origin is None and label:
                self.origin = backward_birth(label, [r for r, used in zip(results, needed) if used], given)

        return node.register_hook(hook)

    def remove(self) -> None:
        for handle in self._handles:
            handle.remove()


def backward_birth(
    label: Label, results: Sequence[Tensor | None], given: Sequence[Tensor | None]
) -> Json | None:
    bad = next(filter(is_bad, results), None)
    if bad is None or bad.layout != torch.strided or any(map(is_bad, given)):
        return None
    incoming = max((peak(each) for each in map(floats, given) if each is not None), default=0.0)
    return {**birth("backward", label, bad), "incoming": incoming}
