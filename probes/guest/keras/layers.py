"""What flows through the layers: the scale of the first layer's input, and units that never fire."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from typing import Any

from ..record import Json
from .arrays import keras, numbers, rms, tensors_in
from .trace import Call, Pass, Tracer

MAX_ACTIVATIONS = 200


def activation_of(layer: Any) -> str:
    if isinstance(layer, keras.layers.ReLU):
        return "" if layer.negative_slope else "relu"
    if isinstance(layer, keras.layers.Softmax):
        return "softmax"
    return getattr(getattr(layer, "activation", None), "__name__", "")


def _kernel(layer: Any) -> Any:
    owner = getattr(layer, "cell", layer)
    return next((weight for weight in owner._trainable_variables if len(weight.shape) > 1), None)


def _normalises(call: Call) -> bool:
    return "Normalization" in type(call.layer).__name__


def _has_two_modes(call: Call) -> bool:
    drops = isinstance(call.layer, keras.layers.Dropout) and call.layer.rate > 0
    return call.layer.trainable and (drops or isinstance(call.layer, keras.layers.BatchNormalization))


def _trains_by_default(model: Any) -> bool:
    return getattr(inspect.signature(model.call).parameters.get("training"), "default", None) is True


class Layers:
    def __init__(self, tracer: Tracer, is_loaded: Callable[[Any], bool]) -> None:
        self._tracer, self._is_loaded = tracer, is_loaded
        self._input: Json = {}
        self._activations: dict[str, Json] = {}
        self._modes: dict[str, Json] = {}

    def see(self, traced: Pass, step: int) -> None:
        self._see_input(traced.calls)
        self._see_modes(traced.calls)
        feeder, seen = None, set[int]()
        for call in traced.calls:
            feeder = call.layer if _kernel(call.layer) is not None else feeder
            trains = feeder is not None and feeder.trainable
            if activation_of(call.layer) in ("relu", "relu6") and trains and id(call.layer) not in seen:
                seen.add(id(call.layer))
                self._see_activation(call, feeder, step)

    def _label(self, layer: Any) -> Json:
        return {"layer": layer.name, "place": self._tracer.place_of(layer)}

    def _see_modes(self, calls: list[Call]) -> None:
        for call in filter(_has_two_modes, calls):
            entry = self._modes.setdefault(call.outermost.name, {"layers": [], "place": "", "told": False})
            entry["told"] |= not call.called_at or _trains_by_default(call.outermost)
            entry["place"] = call.called_at
            entry["layers"] = list(dict.fromkeys([*entry["layers"], call.layer.name]))[:MAX_ACTIVATIONS]

    def _see_input(self, calls: list[Call]) -> None:
        index = next((index for index, call in enumerate(calls) if _kernel(call.layer) is not None), None)
        if index is None or "Embedding" in type(calls[index].layer).__name__:
            return
        layer, given = calls[index].layer, tensors_in(calls[index].inputs)
        values = numbers(given[0]) if given else None
        if values is not None and math.isfinite(size := rms(values)):
            self._input = {
                **self._label(layer),
                "rms": [*self._input.get("rms", []), size][-12:],
                "low": float(values.min()),
                "high": float(values.max()),
                "loaded": self._is_loaded(_kernel(layer)),
            }
            for norm in filter(_normalises, calls[index + 1 : index + 2]):
                normalised = numbers(norm.outputs)
                self._input["normalised_to"] = 0.0 if normalised is None else rms(normalised)

    def _see_activation(self, call: Call, feeder: Any, step: int) -> None:
        values, name = numbers(call.outputs), call.layer.name
        if values is None or values.ndim < 2:
            return
        if name in self._activations or len(self._activations) < MAX_ACTIVATIONS:
            if getattr(feeder, "data_format", "") == "channels_first":
                values = values.swapaxes(1, -1)
            peaks = values.reshape(-1, values.shape[-1]).max(0)
            entry = self._activations.setdefault(
                name, {**self._label(feeder), "after": feeder.name, "silent": []}
            )
            entry.update(units=len(peaks), rows=values.size // len(peaks))
            entry["silent"] = [*entry["silent"][-11:], (step, float((peaks == 0).mean()))]

    def sections(self) -> Json:
        return {
            "input": self._input or None,
            "activations": list(self._activations.values()),
            "training_flags": self._modes,
        }
