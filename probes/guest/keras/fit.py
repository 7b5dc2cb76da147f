"""Finding the models that `fit` and `train_on_batch` train, and giving each a follower."""

from __future__ import annotations

import importlib
import weakref
from collections.abc import Callable
from time import perf_counter
from typing import Any

from ..patches import Patches
from .arrays import BACKEND, keras
from .context import Context
from .follower import Follower


class Fits:
    def __init__(self, context: Context, patches: Patches) -> None:
        self._context = context
        # Only its model holds a follower, whose training function would otherwise keep that model alive.
        self._followers: weakref.WeakSet[Follower] = weakref.WeakSet()
        self._source: object = None
        patches.around(keras.Model, "fit", self._fit)
        patches.after(keras.Model, "make_train_function", lambda model: context.guarded(self._follow, model))
        patches.after(keras.Model, "reset_metrics", self._reset)
        if BACKEND == "torch":
            trainer: Any = importlib.import_module("keras.src.backend.torch.trainer")
            patches.around(trainer.TorchEpochIterator, "__next__", self._fetch)

    def _fit(self, original: Callable[..., Any], model: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._source = args[0] if args else kwargs.get("x")
        self._context.begin()
        try:
            return original(model, *args, **kwargs)
        finally:
            self._source = None
            if follower := _follower_of(model):
                self._context.guarded(follower.settle, [])

    def _fetch(self, original: Callable[..., Any], iterator: Any) -> Any:
        started = perf_counter()
        try:
            return original(iterator)
        finally:
            self._context.fetched_in = perf_counter() - started

    def _follow(self, model: Any) -> None:
        follower = _follower_of(model)
        if follower is None:
            follower = model.train_function = Follower(self._context, model)
            self._followers.add(follower)
        if self._source is not None:
            follower.note_source(self._source)

    def _reset(self, model: Any) -> None:
        if follower := _follower_of(model):
            follower.begin_epoch()

    def settle(self) -> None:
        for follower in list(self._followers):
            self._context.guarded(follower.settle, [])

    def close(self) -> None:
        for follower in list(self._followers):
            follower.step_aside()


def _follower_of(model: Any) -> Follower | None:
    function = getattr(model, "train_function", None)
    return function if isinstance(function, Follower) else None
