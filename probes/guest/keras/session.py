"""Connecting the probes to Keras, and taking them out again."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

from .. import crash
from ..patches import Patches
from ..record import Json, Record
from ..stopping import OverwriteGuard
from ..visit import Options
from . import backends
from .arrays import BACKEND, keras
from .context import Context
from .datasets import Datasets
from .fit import Fits
from .shadow import Shadow
from .tapes import Tapes
from .trace import Tracer
from .weights import storage


class Session:
    def __init__(self, record: Record, options: Options, dismiss_pytorch: Callable[[], None]) -> None:
        if int(keras.__version__.partition(".")[0]) < 3:
            raise RuntimeError(f"it needs Keras 3, and this is {keras.__version__}")
        self._patches = patches = Patches()
        self._tapes: Tapes | None = None
        self._guard: OverwriteGuard | None = None
        try:
            backend, tracer = backends.current(), Tracer(patches)
            # On torch, the PyTorch probes would see the same training, less well.
            on_start = dismiss_pytorch if BACKEND == "torch" else lambda: None
            self._context = context = Context(record, options, Shadow(tracer, backend), on_start)
            self._fits = Fits(context, patches)
            if isinstance(backend, backends.TensorFlow):
                self._tapes = Tapes(context, backend, patches)
                Datasets(context, backend.tf, patches)
            patches.after(keras.optimizers.Optimizer, "__init__", self._optimizer_built)
            self._follow_loading()
            if options.steps:
                self._guard = OverwriteGuard(record, lambda: context.steps > 0)
                for name in ("save", "save_weights"):
                    patches.around(keras.Model, name, self._guard.saving)
        except Exception:
            patches.undo()
            raise

    def _optimizer_built(self, optimizer: Any) -> None:
        tracer = self._context.shadow.tracer
        tracer.note_built(optimizer)
        self._context.optimizer_place = tracer.place_of(optimizer)

    def _follow_loading(self) -> None:
        def mark(layer: Any) -> None:
            for weight in layer.weights:
                self._context.loaded[storage(weight)] = True

        def loaded(layer: Any) -> None:
            self._context.guarded(mark, layer)

        def load_model(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
            model = original(*args, **kwargs)
            loaded(model)
            return model

        self._patches.after(keras.Model, "load_weights", loaded)
        self._patches.after(keras.layers.Layer, "set_weights", loaded)
        for module in (keras.models, keras.saving, importlib.import_module("keras.src.saving.saving_api")):
            self._patches.around(module, "load_model", load_model)

    @property
    def trained(self) -> bool:
        return bool(self._context.trainings)

    def live_values(self, error: BaseException) -> Json:
        if self._tapes:
            self._tapes.note_crash()
        owners = (entry.tb_frame.f_locals.get("self") for entry in crash.entries(error))
        layers: list[Any] = [owner for owner in owners if isinstance(owner, keras.layers.Layer)]
        found: Json = {"step": self._context.steps + 1, "layer": "", "tensors": self._context.live}
        if layers and not isinstance(layers[-1], keras.Model):
            found.update(layer=layers[-1].name, layer_kind=type(layers[-1]).__name__)
        return found

    def settle(self) -> None:
        """Read what was put off, before the record's last writing."""
        self._fits.settle()
        if self._tapes:
            self._tapes.close()

    def close(self) -> None:
        self._context.off = True
        self._fits.close()
        if self._tapes:
            self._tapes.close()
        if self._guard:
            self._guard.disarm()
        self._patches.undo()
