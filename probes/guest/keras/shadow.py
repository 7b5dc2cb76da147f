"""Passes of our own beside the real ones, which are compiled and show nothing. They leave no mark."""

from __future__ import annotations

import contextlib
import warnings
from collections.abc import Callable, Generator, Iterable
from functools import partial
from threading import get_ident
from typing import Any

from .. import places
from .arrays import keras, np, tensors_in
from .backends import Backend, Jax, State, TensorFlow, value_of
from .effects import without_effects
from .programs import Function, Program
from .trace import Backward, Pass, Tracer

MAX_PROGRAMS = 4
MAX_BUILDING_PASSES = 4


def has_own_loss(model: Any) -> bool:
    parts = [getattr(loss, "fn", loss) for loss in keras.tree.flatten(model.loss) if callable(loss)]
    return not all(
        getattr(part, "__module__", "").startswith("keras.") for part in (*parts, model.compute_loss)
    )


def has_own_step(model: Any) -> bool:
    return getattr(model.train_step, "__func__", None) is not keras.Model.train_step


def layers_in(model: Any) -> list[Any]:
    return model._flatten_layers()


class Shadow:
    def __init__(self, tracer: Tracer, backend: Backend) -> None:
        self.tracer, self.backend = tracer, backend
        self._thread: int | None = None

    def runs_here(self) -> bool:
        return self._thread is not None and self._thread == get_ident()

    @property
    def current(self) -> Pass | None:
        return None if self._thread is None else self.tracer.current

    def can_follow(self, model: Any) -> bool:
        """A wrapped torch module keeps its state where a stateless scope cannot protect it."""
        wraps_torch = any(type(layer).__name__ == "TorchModuleWrapper" for layer in layers_in(model))
        return not wraps_torch and (isinstance(self.backend, TensorFlow) or not has_own_step(model))

    def of_model(
        self, model: Any, batch: Any, state: State, with_ops: bool, programs: dict[Any, Any]
    ) -> Pass:
        """A compiled model's training step on this batch, without the update."""
        x, y, weights = keras.utils.unpack_x_y_sample_weight(batch)
        traced = self._new_pass(not model.run_eagerly, bool(model.jit_compile))
        traced.data = {"x": x, "y": y}
        if has_own_step(model):
            swaps = [(variable._value, value) for variable, value in state]
            return self._of_code(traced, partial(model.train_step, batch), [], swaps)
        variables = model.trainable_weights
        fixed = [*model.non_trainable_variables, *model.metrics_variables]

        def loss_from(values: list[Any], given: Any) -> Any:
            (x, y, weights), others = given
            with keras.StatelessScope([*zip(fixed, others), *zip(variables, values)], collect_losses=True):
                outputs = model(x, training=True) if model._call_has_training_arg else model(x)
                return model._compute_loss(x=x, y=y, y_pred=outputs, sample_weight=weights, training=True)

        def forward(compute: Callable[[], Any]) -> Any:
            with self._tracing(traced, with_ops):
                return compute()

        with self._leaving_no_mark(traced, model):
            with keras.StatelessScope(state):
                values, others = list(map(value_of, variables)), list(map(value_of, fixed))
            given = (x, y, weights), others
            if isinstance(self.backend, Jax):
                program = self._program(loss_from, values, given, programs)
                loss, gradients = program.run(values, given, Pass() if with_ops else traced)
                loss = forward(lambda: loss_from(values, given)) if with_ops else loss
            else:
                loss, gradients = self.backend.differentiate(loss_from, values, given, forward)
            traced.backwards.append(Backward(loss, places.here(), variables, gradients))
        return traced

    def _program(
        self, function: Function, values: list[Any], given: Any, programs: dict[Any, Any]
    ) -> Program:
        key = len(values), *((tensor.shape, tensor.dtype) for tensor in tensors_in([values, given]))
        if key not in programs:
            if len(programs) == MAX_PROGRAMS:
                del programs[next(reversed(programs))]
            programs[key] = Program(function, values, given, self.tracer)
        return programs[key]

    def build(self, model: Any, batch: Any) -> None:
        """TensorFlow would build it in the first step, which is too late to see the first weights."""
        own_step = has_own_step(model)
        inputs = keras.utils.unpack_x_y_sample_weight(batch)[0] if not own_step else None
        # A step of the user's own stops at its first gradient for a weight that has no value yet.
        for _ in range(MAX_BUILDING_PASSES if own_step else 1):
            if all(layer.built for layer in layers_in(model)):
                return
            traced, count = Pass(), len(model.variables)
            scope = keras.StatelessScope(collect_losses=True)
            with self._leaving_no_mark(traced, model, building=True), scope, self.tracer.writing(traced):
                model.train_step(batch) if own_step else model(inputs)
            if len(model.variables) == count:
                return

    def of_function(self, step: Callable[[], Any], variables: list[Any], earlier: State, xla: bool) -> Pass:
        """The Python behind a `tf.function`, perhaps at earlier values of its variables."""
        return self._of_code(self._new_pass(True, xla), step, variables, earlier)

    def _new_pass(self, is_compiled: bool, xla: bool) -> Pass:
        traced = Pass()
        traced.is_compiled = is_compiled
        if xla and isinstance(self.backend, TensorFlow):
            traced.rescue = self.backend.under_xla
        return traced

    def _of_code(self, traced: Pass, step: Callable[[], Any], variables: list[Any], earlier: State) -> Pass:
        with self._leaving_no_mark(traced, step, [*variables, *(variable for variable, _ in earlier)]):
            for variable, value in earlier:  # A tape knows variables only, so these cannot stand in for them.
                variable.assign(value)
            with keras.StatelessScope(collect_losses=True), self._tracing(traced, with_ops=True):
                step()
        return traced

    @contextlib.contextmanager
    def _tracing(self, traced: Pass, with_ops: bool) -> Generator[None]:
        ops = self.backend.recording_ops(traced) if with_ops else contextlib.nullcontext()
        with self.tracer.writing(traced), ops:
            yield

    @contextlib.contextmanager
    def _leaving_no_mark(
        self, traced: Pass, code: Any, variables: Iterable[Any] = (), building: bool = False
    ) -> Generator[None]:
        """An exception is kept on the pass: the real step is about to raise it too, or else it is ours."""
        with contextlib.ExitStack() as stack:
            for variable in variables:
                stack.enter_context(self.backend.keeping(variable))
            stack.enter_context(self.backend.keeping_random_state())
            stack.enter_context(without_effects([code], self.backend.keeping, building))
            stack.enter_context(np.errstate(all="ignore"))
            stack.enter_context(warnings.catch_warnings())
            warnings.simplefilter("ignore")
            self._thread = get_ident()
            try:
                yield
            except Exception as error:
                traced.error = error.with_traceback(None)
            finally:
                self._thread = None


def named_tensors(data: dict[str, Any]) -> list[tuple[str, Any]]:
    found: list[tuple[str, Any]] = []
    for name, value in data.items():
        parts: Any = value
        if isinstance(value, dict):
            found += named_tensors({f"{name}[{key!r}]": part for key, part in parts.items()})
        elif isinstance(value, (list, tuple)):
            found += named_tensors({f"{name}[{key}]": part for key, part in enumerate(parts)})
        else:
            found += [(name, tensor) for tensor in tensors_in(value)]
    return found
