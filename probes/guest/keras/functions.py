"""Following steps in a `tf.function`. Its graph shows nothing, so its Python is run again at each look."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from ..identities import ByIdentity
from ..patches import Patches
from .arrays import np
from .backends import State, TensorFlow
from .context import Context
from .evaluations import Evaluations
from .graphs import StepFunction
from .origins import is_spoiled
from .replay import Replay
from .rounds import Rounds
from .trace import Backward, Pass
from .training import Training
from .weights import storage

STEPS_FOR_A_CURVE = 24
"""A compiled step that does not return its loss is shadowed this long, to see whether it learns."""
Arguments = tuple[tuple[Any, ...], dict[str, Any]]


class Functions:
    def __init__(
        self,
        context: Context,
        rounds: Rounds,
        evaluations: Evaluations,
        backend: TensorFlow,
        patches: Patches,
    ) -> None:
        self._context, self._rounds, self._evaluations = context, rounds, evaluations
        self._backend, self._tf = backend, backend.tf
        self._known: ByIdentity[Any, StepFunction] = ByIdentity()
        self._calling: Any = None
        module = importlib.import_module("tensorflow.python.eager.polymorphic_function.polymorphic_function")
        patches.around(module.Function, "__call__", self._call)

    def see_traced(self, backward: Backward) -> None:
        """A gradient is being traced into the graph of the function that was called."""
        if self._calling is None:
            return
        known = self._known.get(self._calling)
        if known is None:
            known = self._known[self._calling] = StepFunction(backward.place, Replay(self._rounds.started()))
        known.graph = self._tf.compat.v1.get_default_graph()
        known.trained.update({id(storage(each)): storage(each) for each in backward.variables})
        known.losses.append(backward.loss)
        if not known.calls:
            with self._tf.init_scope():
                known.replay.copy(list(known.trained.values()))

    def _call(self, original: Callable[..., Any], function: Any, /, *args: Any, **kwargs: Any) -> Any:
        context = self._context
        if context.shadow.runs_here() and self._tf.executing_eagerly():
            # Its graph would update the weights, and a new one would keep our stand-ins for them.
            return self._eagerly(function, (args, kwargs))
        if (
            self._calling is not None
            or context.open_tapes
            or context.aside()
            or not self._tf.executing_eagerly()
        ):
            return original(function, *args, **kwargs)
        if known := self._known.get(function):
            context.guarded(self._before_call, function, known, (args, kwargs))
        self._calling = function
        try:
            result = original(function, *args, **kwargs)
        except Exception:
            context.guarded(self._raised, function, (args, kwargs))
            raise
        finally:
            self._calling = None
        if known or (known := self._known.get(function)):
            context.guarded(self._after_call, function, known, (args, kwargs), result)
        else:
            self._rounds.other_work_ran()
            context.guarded(self._evaluations.see_function, function, args)
        return result

    def _eagerly(self, function: Any, arguments: Arguments) -> Any:
        """A `tf.function` turns NumPy arguments into tensors, of the types in its signature."""
        tf, (args, kwargs) = self._tf, arguments

        def converted(value: Any, spec: Any = None) -> Any:
            if isinstance(spec, tf.TensorSpec):
                return tf.convert_to_tensor(value, spec.dtype)
            return tf.constant(value) if isinstance(value, (np.ndarray, np.generic)) else value

        specs = function.input_signature or ()
        args = (*map(converted, args, specs), *args[len(specs) :])
        args, kwargs = tf.nest.map_structure(converted, (args, kwargs))
        return function.python_function(*args, **kwargs)

    def _shadow(self, function: Any, known: StepFunction, arguments: Arguments, earlier: State) -> Pass:
        step = partial(self._eagerly, function, arguments)
        traced = self._context.shadow.of_function(step, known.variables, earlier, bool(function._jit_compile))
        with contextlib.suppress(TypeError):
            signature = inspect.signature(function.python_function)
            traced.data = dict(signature.bind(*arguments[0], **arguments[1]).arguments)
        return traced

    def _before_call(self, function: Any, known: StepFunction, arguments: Arguments) -> None:
        self._rounds.begin_work()
        training = self._rounds.turn(id(function))
        if not known.can_repeat:
            return
        known.replay.keep(training.step, arguments)
        if known.replay.wants_a_copy(training.step):
            known.replay.copy(list(known.trained.values()))
        if self._context.is_due(training.step):
            self._look(training, known, self._shadow(function, known, arguments, []))
        elif known.returns_loss is None and training.step <= STEPS_FOR_A_CURVE:
            self._add_losses(training, self._shadow(function, known, arguments, []))
            training.clock.skip()

    def _look(self, training: Training, known: StepFunction, traced: Pass) -> None:
        known.failure = traced.error
        if traced.error:
            training.see_losses(traced)
            return
        training.see(traced)
        if training.step == self._context.options.trace_step and is_spoiled(traced):
            training.add_nan(training.step, known.place, traced, 0.0)
        if known.returns_loss is None:
            self._add_losses(training, traced)

    def _add_losses(self, training: Training, traced: Pass) -> None:
        for backward in traced.backwards:
            if math.isfinite(value := self._backend.mean(backward.loss)):
                training.add_loss(backward.place, training.step, value)

    def _after_call(self, function: Any, known: StepFunction, arguments: Arguments, result: Any) -> None:
        if not known.calls:
            self._evaluations.forget_trace()
            self._rounds.other_work_ran()
            self._rounds.begin_work()
            step = self._rounds.turn(id(function)).step
            known.study(self._tf)
            if known.can_repeat:
                known.replay.keep(step, arguments)
        elif known.failure:  # The real step succeeded, so its code cannot be run eagerly.
            self._context.record.turn_off("look", known.failure)
            known.can_repeat, known.failure = False, None
        known.calls += 1
        step = self._rounds.started().step
        known.unread.append((step, known.loss_in(result, self._tf)))
        if len(known.unread) >= known.replay.steps_between_readings(step):
            self._read(function, known)
        self._rounds.end_work()

    def _read(self, function: Any, known: StepFunction) -> None:
        training, bad = self._rounds.started(), list[int]()
        unread, known.unread = known.unread, []
        for step, loss in unread:
            if loss is not None and math.isfinite(value := self._backend.mean(loss)):
                training.add_loss(known.place, step, value)
            elif loss is not None:
                bad.append(step)
        if unread and not bad and known.sentinel is not None:
            bad = [] if self._backend.is_finite(known.sentinel) else [unread[-1][0]]
        training.nan["bad_losses"] += len(bad)
        if bad and not training.nan["events"]:
            known.replay.explain(bad[0], known.place, partial(self._shadow, function, known))
            self._context.write()

    def settle(self) -> None:
        for function in self._known.living():
            self._read(function, self._known[function])

    def _raised(self, function: Any, arguments: Arguments) -> None:
        if known := self._known.get(function):
            known.study(self._tf)
            if known.can_repeat:
                self._rounds.started().see(self._shadow(function, known, arguments, []))
