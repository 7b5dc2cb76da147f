"""A look on JAX as one compiled program. Run eagerly, each of its operations would be compiled apart."""

from __future__ import annotations

import copy
import importlib
from collections.abc import Callable
from typing import Any

from .arrays import keras, np, tensors_in
from .trace import Pass, Tracer

Function = Callable[[list[Any], Any], Any]
"""The loss, from the trainable values and a batch."""
_LOSS_FIELDS = ("target", "output", "result", "weights")


class Program:
    """Gives the loss, the gradients, and what each layer and loss function took and gave."""

    def __init__(self, function: Function, values: list[Any], batch: Any, tracer: Tracer) -> None:
        self._jax: Any = importlib.import_module("jax")
        self._outline = Pass()
        self._symbols: list[Any] = []

        def whole(seed: Any, values: list[Any], batch: Any) -> Any:
            with tracer.writing(self._outline):
                function(values, batch)
            # A value from inside a loop or a nested `jit` cannot be brought out.
            self._symbols = [t for t in self._tensors() if getattr(t, "_trace", None) is seed._trace]
            loss, backward = self._jax.vjp(lambda given: function(given, batch), values)  # pyright: ignore
            return backward(seed.astype(loss.dtype))[0], loss, self._symbols

        program = self._jax.make_jaxpr(whole)(np.float32(1), values, batch)
        self._reached = _reached_by_the_seed(program.jaxpr)[: len(values)]
        self._run = self._jax.jit(importlib.import_module("jax.extend.core").jaxpr_as_fun(program))

    def _tensors(self) -> list[Any]:
        calls = [(call.inputs, call.outputs) for call in self._outline.calls]
        losses = [getattr(call, name) for call in self._outline.losses for name in _LOSS_FIELDS]
        return list({id(tensor): tensor for tensor in tensors_in([calls, losses])}.values())

    def run(self, values: list[Any], batch: Any, traced: Pass) -> tuple[Any, list[Any]]:
        results = self._run(np.float32(1), *self._jax.tree.leaves((values, batch)))
        gradients, (loss, *others) = results[: len(values)], results[len(values) :]
        known = dict(zip(map(id, self._symbols), others))

        def filled(structure: Any) -> Any:
            return keras.tree.map_structure(lambda leaf: known.get(id(leaf), leaf), structure)  # pyright: ignore

        for call in self._outline.calls:
            traced.calls.append(call._replace(inputs=filled(call.inputs), outputs=filled(call.outputs)))
        for outline in self._outline.losses:
            traced.losses.append(given := copy.copy(outline))
            vars(given).update({name: filled(getattr(outline, name)) for name in _LOSS_FIELDS})
        return loss, [each if used else None for each, used in zip(gradients, self._reached)]


def _reached_by_the_seed(program: Any) -> list[bool]:
    """JAX gives zeros both for a gradient that is absent and for one that is zero."""
    reached = {id(program.invars[0])}
    for equation in program.eqns:
        if not reached.isdisjoint(map(id, equation.invars)):
            reached.update(map(id, equation.outvars))
    return [id(result) in reached for result in program.outvars]
