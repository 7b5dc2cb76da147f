"""What the loss functions are given: the layer before them, the shapes, and the labels."""

from __future__ import annotations

import math
from typing import Any

from ..pairing import Pairing
from ..record import Json
from . import flow
from .arrays import BACKEND, Array, np, numbers, shape_of, tensors_in
from .layers import activation_of
from .trace import BINARY, CATEGORICAL, SPARSE, LossCall, Pass, Tracer

MAX_SITES = 16
KEPT_BATCHES = 24
ENOUGH_ROWS_MET_AGAIN = 128
_ACTIVATIONS = ("softmax", "sigmoid", "relu", "tanh")


def outside(call: LossCall) -> Array | None:
    """For a sparse loss, which of its labels name no output."""
    labels = numbers(call.target) if call.kind == SPARSE else None
    if labels is None:
        return None
    wrong = (labels < 0) | (labels >= shape_of(call.output)[-1])
    return wrong if wrong.any() else None


def producer(call: LossCall, traced: Pass, tracer: Tracer) -> Json:
    """The first layer that gave these very values. Those after it only passed them on."""
    outputs: Array = numbers(call.output)
    for each in traced.calls[: call.calls]:
        for tensor in tensors_in(each.outputs):
            if math.prod(shape_of(tensor)) == outputs.size and _same(numbers(tensor), outputs):
                name = activation_of(each.layer)
                op = name if name in _ACTIVATIONS else "softmax" * _sums_to_one(outputs)
                return {"op": op, "layer": each.layer.name, "place": tracer.place_of(each.layer)}
    return {"op": "softmax" * _sums_to_one(outputs), "layer": "", "place": ""}


class Losses:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._sites: dict[tuple[str, str, str], Json] = {}
        self._pairing = Pairing()

    def pair_up(self, x: Any, y: Any) -> None:
        if self._pairing.counts["met_again"] >= ENOUGH_ROWS_MET_AGAIN:
            return
        inputs, targets = tensors_in(x), tensors_in(y)
        if len(inputs) == len(targets) == 1 and len(inputs[0].shape) > 1 and len(targets[0].shape) in (1, 2):
            rows, labels = numbers(inputs[0]), numbers(targets[0])
            if rows is not None and labels is not None:
                flat, labels = rows.reshape(len(rows), -1)[:64], labels.reshape(len(labels), -1)
                classes = labels.argmax(1) if labels.shape[1] > 1 else labels[:, 0]
                self._pairing.add(flat[:, :: flat.shape[1] // 16 | 1].tolist(), classes.tolist())

    def see(self, traced: Pass, step: int) -> None:
        needed = flow.upstream(traced)
        for call in traced.losses:
            # A metric, or a loss that is only logged, does no harm.
            logged = (
                traced.ops and traced.backwards and call.result is not None and id(call.result) not in needed
            )
            targets, outputs = numbers(call.target), numbers(call.output)
            if targets is not None and outputs is not None and (not logged or call.weights is not None):
                site = self._see_call(call, producer(call, traced, self._tracer), targets, outputs, step)
                site["recovers_logits"] = site.get("recovers_logits") or _recovers_logits(call, traced)
                site["squashed_before"] = _squashed_before(call, outputs, traced, self._tracer)
        for op in traced.ops:
            if flow.name_of(op) in ("sub", "mul") and not needed.isdisjoint(map(id, op.outputs)):
                self._see_broadcast(op, traced)

    def _site(self, fields: Json) -> Json:
        key = fields["place"], fields["op"], fields["producer"]["layer"]
        if key not in self._sites and len(self._sites) >= MAX_SITES:
            return {"batches": []}
        site = self._sites.setdefault(key, {"batches": []})
        site.update(fields)
        return site

    def _see_broadcast(self, op: Any, traced: Pass) -> None:
        shapes = [shape_of(each) for each in tensors_in(list(op.inputs))]
        if len(shapes) != 2 or math.prod(shape_of(op.outputs[0])) <= max(map(math.prod, shapes)):
            return
        _, made = flow.downstream(
            traced, tensors_in([call.outputs for call in traced.calls] or _reads(traced))
        )
        from_model = [id(each) in made for each in op.inputs]
        if from_model.count(True) == 1 and op.layer is None:
            # JAX pads the shorter shape with a leading 1 before it subtracts.
            shapes = [shape[1:] if len(shape) == 2 and shape[0] == 1 else shape for shape in shapes]
            output, target = shapes if from_model[0] else shapes[::-1]
            fields = {"output_shape": output, "target_shape": target}
            self._site({**flow.label(op), **fields, "producer": {"op": "", "layer": "", "place": ""}})

    def _see_call(self, call: LossCall, producer: Json, targets: Array, outputs: Array, step: int) -> Json:
        by_class = call.kind in (SPARSE, CATEGORICAL)
        classes = outputs.shape[-1] if outputs.ndim else 1
        shape = [outputs.size // classes, classes]
        op = "cross_entropy" if by_class else call.kind
        if call.kind == BINARY:
            op = "binary_cross_entropy_with_logits" if call.from_logits else "binary_cross_entropy"
        site = self._site(
            {
                "op": op,
                "name": call.kind,
                "place": call.place,
                "layer": "",
                "producer": producer,
                "output_shape": shape,
                "target_shape": shape,  # Keras's own losses align the two, or raise.
                "from_logits": call.from_logits,
            }
        )
        labels = targets.argmax(-1) if call.kind == CATEGORICAL and targets.ndim > 1 else targets
        batch: Json = {"step": step, "count": labels.size, "kept": labels.size}
        batch.update(low=float(labels.min()), high=float(labels.max()))
        batch.update(output_low=float(outputs.min()), output_high=float(outputs.max()))
        if by_class or (call.kind == BINARY and classes == 1):
            flat = labels.reshape(-1)[:4096]
            kinds, counts = np.unique(flat, return_counts=True)
            batch.update(
                commonest=float(kinds[counts.argmax()]), changes=int(np.count_nonzero(np.diff(flat)))
            )
        if call.kind == CATEGORICAL and targets.ndim == 2 and _all_rows_count(call):
            batch.update(blank=int((~targets.any(1)).sum()), uses_class_zero=bool(targets[:, 0].any()))
        site["batches"].append(batch)
        del site["batches"][1:-KEPT_BATCHES]
        if "outside" not in site and (wrong := outside(call)) is not None:
            site["outside"] = {
                "step": step,
                **_describe_outside(call, targets.reshape(-1), wrong.reshape(-1)),
            }
        return site

    def sections(self) -> Json:
        return {"losses": list(self._sites.values()), "label_pairs": self._pairing.counts}


def _recovers_logits(call: LossCall, traced: Pass) -> bool:
    """On TensorFlow, Keras finds the logits behind its own softmax or sigmoid, and in a graph behind any."""
    if BACKEND != "tensorflow" or not call.by_keras:
        return False
    ending = "Sigmoid" if call.kind == BINARY else "Softmax"
    made = (id(op.outputs[0]) for op in traced.ops if op.name == ending)
    return hasattr(call.output, "_keras_logits") or (traced.is_compiled and id(call.output) in made)


def _squashed_before(call: LossCall, outputs: Array, traced: Pass, tracer: Tracer) -> Json | None:
    """The layer whose softmax or sigmoid was put through another to make these probabilities."""
    for each in traced.calls[: call.calls] if call.kind in (SPARSE, CATEGORICAL, BINARY) else ():
        name = activation_of(each.layer)
        values = numbers(each.outputs) if name in ("softmax", "sigmoid") else None
        if values is not None and values.shape == outputs.shape and not _same(values, outputs):
            raised = np.exp(values)
            again = raised / (1 + raised if call.kind == BINARY else raised.sum(-1, keepdims=True))
            if np.allclose(again, outputs, rtol=0, atol=1e-3 * np.ptp(outputs)):
                return {"op": name, "layer": each.layer.name, "place": tracer.place_of(each.layer)}
    return None


def _all_rows_count(call: LossCall) -> bool:
    weights = 1 if isinstance(call.weights, int) else numbers(call.weights)
    return weights is not None and bool(np.all(weights))


def _describe_outside(call: LossCall, labels: Array, wrong: Array) -> Json:
    results, weights = numbers(call.result), numbers(call.weights)
    counted = _all_rows_count(call) or (
        weights is not None and weights.size == wrong.size and weights.reshape(-1)[wrong].any()
    )
    return {
        "labels": [int(label) for label in np.unique(labels[wrong])[:8]],
        "rows": int(wrong.sum()),
        "of": wrong.size,
        "loss": None if results is None else float(results.reshape(-1)[wrong].max()),
        "counted": bool(counted),
    }


def _reads(traced: Pass) -> list[Any]:
    """A model with no Keras layer begins where its variables are read."""
    return [op.outputs for op in traced.ops if op.name == "ReadVariableOp"]


def _same(first: Array | None, second: Array) -> bool:
    return first is not None and bool(np.array_equal(first.reshape(-1), second.reshape(-1)))


def _sums_to_one(outputs: Array) -> bool:
    wide = outputs.ndim > 1 and outputs.shape[-1] > 1
    return bool(wide and outputs.min() >= 0 and np.allclose(outputs.sum(-1), 1, atol=1e-3))
