"""One eager pass, written down: its layers, losses, operations and gradients. Nothing is read yet."""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
from collections.abc import Callable, Generator
from threading import get_ident
from typing import Any, NamedTuple

from .. import places
from ..identities import ByIdentity
from ..patches import Patches
from . import autograph
from .arrays import keras, tensors_in

MAX_OPS = 50_000
SPARSE, CATEGORICAL, BINARY = (
    f"{kind}_crossentropy" for kind in ("sparse_categorical", "categorical", "binary")
)
_REGRESSION = ("mean_squared_error", "mean_absolute_error", "huber", "log_cosh")
_RUN_THE_USERS_CODE = ("Lambda", "Functional", "Sequential")
_signature = functools.lru_cache(maxsize=16)(inspect.signature)


class Call(NamedTuple):
    layer: Any
    inputs: tuple[Any, ...]
    outputs: object
    outermost: Any
    """The model that the layer ran in."""
    called_at: str
    """Where that model was called, if neither it nor any layer on the way was told `training`."""


class Op(NamedTuple):
    name: str
    """As the backend has it."""
    inputs: Any
    outputs: Any
    place: str
    layer: Any


class LossCall:
    def __init__(self, kind: str, target: Any, output: Any, from_logits: bool, calls: int) -> None:
        self.kind, self.target, self.output, self.from_logits = kind, target, output, from_logits
        self.calls = calls
        """How many layer calls came before it."""
        self.place = places.here()
        self.by_keras = True
        self.result: Any = None
        """For each sample; None if it raised."""
        self.weights: Any = None
        """What Keras multiplies the result by; None if the user's code is free to mask it."""


class Backward(NamedTuple):
    loss: Any
    place: str
    variables: list[Any]
    gradients: list[Any]
    """None where the loss does not depend on the variable."""


class Pass:
    def __init__(self) -> None:
        self.calls: list[Call] = []
        """In the order in which they returned."""
        self.ops: list[Op] = []
        self.losses: list[LossCall] = []
        self.backwards: list[Backward] = []
        self.applied: list[tuple[Any, list[Any], str]] = []
        """Optimizers, each with the variables that it was given, and where."""
        self.data: dict[str, Any] = {}
        self.error: Exception | None = None
        self.layers: list[Any] = []
        """Those running now, outermost first."""
        self.untold_at = ""
        self.place = ""
        """Of all that a built-in layer or loss does while it runs. The user's own code is placed by line."""
        self.is_compiled = False
        """The real step runs as a graph."""
        self.weights: Any = None
        self.rescue: Callable[..., Any] | None = None
        """Repeats a loss that raised, in the way that the real step runs it."""

    def add_op(self, name: str, inputs: Any, outputs: Any) -> None:
        if len(self.ops) < MAX_OPS:
            layer = self.layers[-1] if self.layers else None
            self.ops.append(Op(name, inputs, outputs, self.place or places.here(), layer))


class Tracer:
    """Its patches pass everything through unless a pass is open in the calling thread."""

    def __init__(self, patches: Patches) -> None:
        self._open: Pass | None = None
        self._thread = 0
        self.layer_calls = 0
        self.on_free_call: Callable[[Any, Any, Any], None] | None = None
        """Is given each model that is called outside any pass, its arguments and its `training`."""
        self.built_at: ByIdentity[Any, str] = ByIdentity()
        # Not `__init__`, whose arguments Keras inspects without following a wrapper.
        patches.after(keras.layers.Layer, "_initialize_tracker", self.note_built)
        patches.around(keras.layers.Layer, "__call__", self._layer)
        patches.around(keras.losses.Loss, "__call__", self._loss_object)
        for module in (keras.ops, importlib.import_module("keras.src.ops")):
            for kind in (SPARSE, CATEGORICAL, BINARY):
                patches.around(module, kind, functools.partial(self.cross_entropy, kind, False))

    def note_built(self, thing: Any) -> None:
        self.built_at[thing] = autograph.here()

    def place_of(self, thing: Any) -> str:
        return (thing is not None and self.built_at.get(thing)) or ""

    def open(self, traced: Pass | None) -> None:
        self._open, self._thread = traced, get_ident()

    @contextlib.contextmanager
    def writing(self, traced: Pass) -> Generator[None]:
        self.open(traced)
        try:
            yield
        finally:
            self.open(None)

    @property
    def current(self) -> Pass | None:
        return self._open if self._open and self._thread == get_ident() else None

    def _layer(self, original: Callable[..., Any], layer: Any, /, *args: Any, **kwargs: Any) -> Any:
        self.layer_calls += 1
        traced = self._open and self.current
        if traced is None:
            if self.on_free_call and isinstance(layer, keras.Model):
                self.on_free_call(layer, args, kwargs.get("training"))
            return original(layer, *args, **kwargs)
        before = traced.untold_at, traced.place
        told = kwargs.get("training") is not None
        traced.untold_at = untold_at = "" if told else traced.untold_at if traced.layers else places.here()
        kind = layer.__class__
        built_in = kind.__module__.startswith("keras.") and kind.__name__ not in _RUN_THE_USERS_CODE
        traced.place = self.place_of(layer) if built_in else ""
        traced.layers.append(layer)
        outermost = traced.layers[0]
        try:
            outputs = original(layer, *args, **kwargs)
        finally:
            traced.layers.pop()
            traced.untold_at, traced.place = before
        traced.calls.append(Call(layer, args, outputs, outermost, untold_at))
        return outputs

    def _loss_object(self, original: Callable[..., Any], loss: Any, /, *args: Any, **kwargs: Any) -> Any:
        traced, function = self._open and self.current, getattr(loss, "fn", None)
        if traced is None or len(args) < 2 or not getattr(function, "__module__", "").startswith("keras."):
            return original(loss, *args, **kwargs)
        weights = args[2] if len(args) > 2 else kwargs.get("sample_weight")
        if loss.reduction not in (None, "none") and getattr(args[1], "_keras_mask", None) is None:
            traced.weights = 1 if weights is None else weights
        if (name := getattr(function, "__name__", "")) in _REGRESSION and len(tensors_in(args[:2])) == 2:
            traced.losses.append(LossCall(name, args[0], args[1], False, len(traced.calls)))
        outer, traced.place = traced.place, places.here()
        try:
            return original(loss, *args, **kwargs)
        finally:
            traced.weights, traced.place = None, outer

    def cross_entropy(
        self, kind: str, always_logits: bool, original: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> Any:
        traced = self._open and self.current
        if traced is None or (traced.losses and traced.losses[-1].result is _RUNNING):
            return original(*args, **kwargs)
        given = _signature(original).bind(*args, **kwargs).arguments
        target, output, *_ = *given.values(), None, None
        shape: Any = getattr(output, "shape", None)
        if shape is None or given.get("axis", -1) not in (-1, len(shape) - 1):
            return original(*args, **kwargs)
        call = LossCall(
            kind, target, output, always_logits or given.get("from_logits", False), len(traced.calls)
        )
        call.weights, call.result, call.by_keras = traced.weights, _RUNNING, not always_logits
        traced.losses.append(call)
        result = None
        try:
            result = original(*args, **kwargs)
        except Exception:
            if traced.rescue is None:
                raise
            result = traced.rescue(lambda: original(*args, **kwargs))
        finally:
            call.result = result
        return result


_RUNNING = object()
"""Keras's cross-entropy calls TensorFlow's, which is the same loss."""
