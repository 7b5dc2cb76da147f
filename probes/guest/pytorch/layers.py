"""What flows through the layers: the scale of the first layer's input, and units that never fire."""

from __future__ import annotations

import math
from collections import Counter

from torch import Tensor

from ..record import Json
from . import graph
from .probe import Probe, Run
from .tensors import floats, rms
from .trace import Op

MAX_ACTIVATIONS = 200
_WEIGHTED = ("linear", "conv1d", "conv2d", "conv3d", "lstm", "gru", "rnn_tanh", "rnn_relu")
_NORMS = ("batch_norm", "layer_norm", "group_norm", "instance_norm", "rms_norm")


class Layers(Probe):
    name = "layers"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._input: Json = {}
        self._stage = "done"
        self._activations: dict[str, Json] = {}
        self._uses: Counter[str] = Counter()

    def on_trace_start(self) -> None:
        self._stage = "seeking"
        self._uses.clear()

    def on_op(self, op: Op) -> None:
        if not op.outputs or not op.inputs:
            return
        if self._stage == "following":
            self._stage = "done"
            if op.name in _NORMS:
                normalised = floats(op.outputs[0])
                self._input["normalised_to"] = 0.0 if normalised is None else rms(normalised)
        elif self._stage == "seeking" and op.name in (*_WEIGHTED, "embedding"):
            self._stage = "done"
            if op.name != "embedding" and not op.inputs[0].requires_grad:
                self._note_input(op)
        if op.name in ("relu", "relu_", "relu6") and op.outputs[0].requires_grad:
            self._note_activation(op)

    def _note_input(self, op: Op) -> None:
        values = floats(op.inputs[0])
        if values is not None and math.isfinite(size := rms(values)):
            sizes = [*self._input.get("rms", []), size][-12:]
            low, high = float(values.min()), float(values.max())
            self._input = {**op.label.fields(), "rms": sizes, "low": low, "high": high}
            self._stage = "following"

    def _note_activation(self, op: Op) -> None:
        values = floats(op.outputs[0])
        if values is None or values.dim() < 2:
            return
        feeder = graph.label_of(next(iter(graph.children(op.outputs[0].grad_fn)), None)) or op.label
        key = f"{feeder.layer} {op.label.place}"
        self._uses[key] += 1
        if self._uses[key] > 1 or (
            key not in self._activations and len(self._activations) >= MAX_ACTIVATIONS
        ):
            return
        peaks = _by_unit(values, channels_first=feeder.op.startswith(("conv", "batch_norm")))
        entry = self._activations.setdefault(key, {**op.label.fields(), "after": feeder.layer, "silent": []})
        entry.update(units=len(peaks), rows=values.numel() // len(peaks))
        entry["silent"] = [*entry["silent"][-11:], (self.run.step, float((peaks == 0).float().mean()))]

    def sections(self) -> Json:
        return {"input": self._input or None, "activations": list(self._activations.values())}


def _by_unit(values: Tensor, *, channels_first: bool) -> Tensor:
    unit = 1 if channels_first or values.dim() > 3 else values.dim() - 1
    return values.amax([axis for axis in range(values.dim()) if axis != unit])
