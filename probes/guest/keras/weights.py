"""Each weight: whether it gets a gradient, where its path to the loss is cut, and how far it moves."""

from __future__ import annotations

import math
from typing import Any

from ..history import keep_first_and_latest, rounded
from ..identities import ByIdentity
from ..record import Json
from . import flow
from .arrays import Array, dtype_name, keras, numbers, rms, sample, shape_of, tensors_in
from .backends import Backend, value_of
from .shadow import layers_in
from .trace import Call, Op, Pass, Tracer

MAX_WEIGHTS = 4000
_NO_GRADIENT = ("stop_gradient", "argmax", "argmin", "round", "rint", "floor", "ceil", "sign", "numpy")
_COMPARISONS = ("greater", "greaterequal", "less", "lessequal", "gt", "ge", "lt", "le")


def storage(variable: Any) -> Any:
    """A Keras variable and the TensorFlow variable inside it are one weight."""
    inner = getattr(variable, "_value", None)
    return inner if hasattr(inner, "read_value") else variable


class Weights:
    def __init__(self, tracer: Tracer, backend: Backend, loaded: ByIdentity[Any, bool]) -> None:
        self._tracer, self._backend, self._loaded = tracer, backend, loaded
        self._entries: ByIdentity[Any, Json] = ByIdentity()
        self._all: list[Json] = []
        self._cuts: dict[tuple[str, str], Json] = {}
        self._before: list[tuple[Any, Array, bool]] = []

    def _entry(self, variable: Any) -> Json:
        key = storage(variable)
        entry = self._entries.get(key)
        if entry is None:
            entry = self._entries[key] = {
                "name": "",
                "model": "",
                "held_in": "",
                "shape": shape_of(variable),
                "dtype": dtype_name(variable),
                "device": self._backend.device(value_of(variable)),
                "loaded": key in self._loaded,
                "gradients": [],
                "updates": [],
                **dict.fromkeys(
                    ("trainable", "in_optimizer", "stepped", "moved", "in_graph", "sharded"), False
                ),
            }
            self._all += [entry] if len(self._all) < MAX_WEIGHTS else []
        return entry

    def see(self, traced: Pass, step: int) -> float:
        """Gives the norm of the gradients."""
        self._name(traced)
        norms: list[float] = []
        given: dict[int, bool] = {}
        for backward in traced.backwards:
            for variable, gradient in zip(backward.variables, backward.gradients):
                entry, values = self._entry(variable), numbers(gradient)
                entry.update(trainable=True, name=entry["name"] or variable.name.partition(":")[0])
                entry["in_graph"] |= gradient is not None
                size = 0.0 if values is None else rms(values)
                given[id(storage(variable))] = size > 0
                if values is not None and math.isfinite(size):
                    keep_first_and_latest(entry["gradients"], (step, rounded(size)))
                    norms.append(size * math.sqrt(values.size))
        if traced.ops:
            self._follow_values(traced)
        used = [weight for call in traced.calls for weight in call.layer._trainable_variables]
        asked = [variable for backward in traced.backwards for variable in backward.variables]
        waiting = {id(storage(variable)) for variable, _, _ in self._before}
        for key, variable in {id(storage(variable)): variable for variable in (*used, *asked)}.items():
            if key not in waiting and (values := numbers(value_of(variable))) is not None:
                self._before.append((variable, sample(values), given.get(key, False)))
        return math.hypot(*norms)

    def _name(self, traced: Pass) -> None:
        for order, call in enumerate(traced.calls):
            # A recurrent layer runs its cell without a call that we could see.
            for layer in layers_in(call.layer) if isinstance(call.layer, keras.layers.RNN) else [call.layer]:
                for weight in layer._trainable_variables:
                    entry = self._entry(weight)
                    entry["trainable"] |= weight.trainable
                    if "order" not in entry:
                        place = self._tracer.place_of(call.layer)
                        entry.update(name=f"{call.layer.name}.{weight.name}", order=order, place=place)
                        entry["model"] = call.outermost.name
                frozen: list[Any] = [] if layer.trainable else layer._non_trainable_variables
                for weight in frozen:
                    self._entry(weight).update(name=f"{call.layer.name}.{weight.name}")

    def _follow_values(self, traced: Pass) -> None:
        needed = flow.upstream(traced)
        asked = {
            id(storage(each)): slope
            for b in traced.backwards
            for each, slope in zip(b.variables, b.gradients)
        }
        starved: list[Call] = []
        for call in traced.calls:
            own = [weight for weight in call.layer._trainable_variables if weight.trainable]
            if own and all(asked.get(id(storage(weight)), True) is None for weight in own):
                starved.append(call)
            elif not needed.isdisjoint(map(id, tensors_in(call.outputs))):
                for weight in own:
                    self._entry(weight)["in_graph"] |= id(storage(weight)) not in asked
        if not starved:
            return
        ops, _ = flow.downstream(traced, tensors_in([call.outputs for call in starved]), _cuts)
        # An unused head also has no gradient, but nothing that it makes is needed.
        cuts = [
            op
            for op in ops
            if _cuts(op) and (not needed.isdisjoint(map(id, op.outputs)) or _is_detour(op, traced))
        ]
        for op in cuts[-1:]:
            fields = flow.label(op)
            cut = self._cuts.setdefault((fields["op"], fields["place"]), {**fields, "times": 0})
            cut["times"] += 1
            cut["behind"] = [
                self._entry(w)["name"] for call in starved for w in call.layer._trainable_variables
            ]

    def held_by_an_optimizer(self, variables: list[Any]) -> None:
        for variable in variables:
            entry = self._entry(variable)
            entry.update(in_optimizer=True, stepped=True, trainable=entry["trainable"] or variable.trainable)

    @property
    def awaits_update(self) -> bool:
        return bool(self._before)

    def after_update(self, step: int, applied: bool) -> None:
        """`applied` is false while gradients are only accumulated."""
        waiting, self._before = self._before, []
        for variable, before, had_gradient in waiting:
            entry, after = self._entry(variable), sample(numbers(value_of(variable)))
            change, size = rms(after - before), rms(before)
            mark = float(before.sum())
            entry["moved"] |= change != 0 or entry.setdefault("mark", mark) != mark
            entry.setdefault("started_at_zero", size == 0)
            counts = had_gradient and entry["in_optimizer"] and (applied or change != 0)
            if counts and size > 0 and math.isfinite(change):
                keep_first_and_latest(entry["updates"], (step, rounded(change / size)))

    def mark_as_pretrained(self) -> None:
        """For whatever training uses them next."""
        for key in self._entries.living():
            if self._entry(key)["moved"]:
                self._loaded[key] = True

    def sections(self) -> Json:
        return {"parameters": self._all, "cuts": list(self._cuts.values())}


def _cuts(op: Op) -> bool:
    name = flow.name_of(op)
    return name in (*_NO_GRADIENT, *_COMPARISONS) or (
        name == "cast" and "float" not in dtype_name(op.outputs[0])
    )


def _is_detour(op: Op, traced: Pass) -> bool:
    """Values left for NumPy before the model was done, or before a loss that has no gradient at all."""
    if flow.name_of(op) != "numpy":
        return False
    later = next((each for each in traced.ops[_position(op, traced) :] if each.layer is not None), None)
    return later is not None or not any(g is not None for b in traced.backwards for g in b.gradients)


def _position(op: Op, traced: Pass) -> int:
    return next(index for index, each in enumerate(traced.ops) if each is op)
