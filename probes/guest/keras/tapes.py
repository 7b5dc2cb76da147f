"""Following GradientTape and `optimizer.apply`: in an eager loop, in a look, or as a graph is traced."""

from __future__ import annotations

import importlib
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import places
from ..patches import Patches
from . import autograph
from .arrays import is_bad, keras, numbers, peak
from .backends import TensorFlow, value_of
from .context import Context
from .evaluations import Evaluations
from .functions import Functions
from .replay import sentinel_among
from .rounds import Rounds
from .trace import BINARY, CATEGORICAL, SPARSE, Backward, Pass
from .training import Training

_TENSORFLOW_LOSSES = {
    "sparse_softmax_cross_entropy_with_logits": SPARSE,
    "softmax_cross_entropy_with_logits": CATEGORICAL,
    "sigmoid_cross_entropy_with_logits": BINARY,
}


class Tapes:
    """An eager pass cannot be run again, so each is written down, and few are read."""

    def __init__(self, context: Context, backend: TensorFlow, patches: Patches) -> None:
        self._context, self._backend, self._tracer = context, backend, context.shadow.tracer
        self._tf = tf = backend.tf
        self._rounds = Rounds(context)
        self._evaluations = Evaluations(context, self._rounds)
        self._functions = Functions(context, self._rounds, self._evaluations, backend, patches)
        self._stop_recording: Callable[[], None] | None = None
        self._pass: Pass | None = None
        self._unspent: set[int] = set()
        """The pass's tapes that can still give a gradient."""
        self._variables = keras.Variable, tf.Variable
        self._tracer.on_free_call = self._evaluations.see_call
        patches.after(tf.GradientTape, "__enter__", self._entered)
        patches.after(tf.GradientTape, "__exit__", self._left)
        patches.around(tf.GradientTape, "gradient", self._gradient)
        for owner in (keras.optimizers.Optimizer, keras.optimizers.LossScaleOptimizer):
            patches.around(owner, "apply", self._apply)
        tensors: Any = importlib.import_module("tensorflow.python.framework.ops")
        patches.after(tensors._EagerTensorBase, "numpy", self._left_for_numpy)
        for name, kind in _TENSORFLOW_LOSSES.items():
            patches.around(tf.nn, name, partial(self._tracer.cross_entropy, kind, True))

    def _left_for_numpy(self, tensor: Any) -> None:
        if traced := self._tracer.current:
            traced.add_op("numpy", (tensor,), ())

    def _entered(self, tape: Any) -> None:
        context = self._context
        if not context.aside():
            context.open_tapes += 1
            if context.open_tapes == 1 and self._tf.executing_eagerly():
                context.guarded(self._begin_pass)
            if self._stop_recording:
                self._unspent.add(id(tape))

    def _begin_pass(self) -> None:
        self._rounds.begin_work()
        self._pass, self._unspent = Pass(), set()
        self._tracer.open(self._pass)
        self._stop_recording = self._backend.record_ops(self._pass)

    def _left(self, tape: Any) -> None:
        context = self._context
        if context.open_tapes and (context.off or not context.aside()):
            context.open_tapes -= 1
            if not context.open_tapes:
                self._end_recording()

    def _end_recording(self) -> None:
        stop, self._stop_recording = self._stop_recording, None
        if stop:
            self._tracer.open(None)
            stop()

    def _gradient(self, original: Callable[..., Any], tape: Any, /, *args: Any, **kwargs: Any) -> Any:
        shadow = self._context.shadow.current
        count = len(shadow.ops) if shadow else 0
        result = original(tape, *args, **kwargs)
        if shadow or not self._context.aside():
            self._context.guarded(self._differentiated, args, kwargs, result, shadow, count)
            if not tape._persistent and id(tape) in self._unspent:
                self._unspent.remove(id(tape))
                self._pass = self._pass if self._unspent else None  # It holds every activation.
        return result

    def _differentiated(self, args: Any, kwargs: Any, result: Any, shadow: Pass | None, count: int) -> None:
        loss, sources = (*args, *(kwargs[name] for name in ("target", "sources") if name in kwargs))[:2]
        flatten = self._tf.nest.flatten
        variables = flatten(sources)
        if variables and not isinstance(variables[0], self._variables):
            return  # A gradient with respect to the inputs is part of a loss, or an explanation.
        pairs = [pair for pair in zip(variables, flatten(result)) if isinstance(pair[0], self._variables)]
        variables, gradients = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        backward = Backward(flatten(loss)[0], autograph.here(), variables, gradients)
        if shadow:
            del shadow.ops[count:]
            shadow.backwards.append(backward)
        elif not self._tf.executing_eagerly():
            self._functions.see_traced(backward)
        elif self._pass:
            self._pass.backwards = [backward]
            self._eager_backward(self._pass, backward)

    def _eager_backward(self, traced: Pass, backward: Backward) -> None:
        training = self._rounds.turn(backward.place)
        value, sentinel = self._backend.mean(backward.loss), sentinel_among(backward.gradients)
        finite = math.isfinite(value)
        if finite:
            training.add_loss(backward.place, training.step, value)
        spoiled = not finite or (sentinel is not None and not math.isfinite(self._backend.mean(sentinel)))
        is_news = spoiled and not training.nan["events"]
        if is_news or self._context.is_due(training.step):
            training.see(traced)
        training.nan["bad_losses"] += not finite
        training.nan["failing"] = not finite or (spoiled and not training.fields["scaled"])
        if is_news and (not training.fields["scaled"] or is_bad(backward.loss)):
            self._add_nan(training, traced, backward)
        self._rounds.end_work()

    def _add_nan(self, training: Training, traced: Pass, backward: Backward) -> None:
        weights = (numbers(value_of(variable)) for variable in backward.variables)
        largest = max((peak(each) for each in weights if each is not None), default=0.0)
        training.add_nan(training.step, backward.place, traced, largest)
        self._context.write()

    def _apply(self, original: Callable[..., Any], optimizer: Any, /, *args: Any, **kwargs: Any) -> Any:
        context, training = self._context, self._rounds.training
        shadow = context.shadow.current
        if shadow is None and (context.aside() or not training or not self._tf.executing_eagerly()):
            return original(optimizer, *args, **kwargs)
        given = args[1] if len(args) > 1 else kwargs.pop("trainable_variables", None)
        given = None if given is None else list(given)  # It may be a generator.
        variables = optimizer._trainable_variables if given is None else given
        if shadow:
            shadow.applied.append((optimizer, variables, places.here()))
            return None
        if training and (training.weights.awaits_update or optimizer not in training.optimizers):
            context.guarded(training.add_optimizer, optimizer, variables, places.here())
        result = original(optimizer, *args[:1], trainable_variables=given, **kwargs)
        self._rounds.end_work()
        return result

    def close(self) -> None:
        self._end_recording()
        self._context.guarded(self._functions.settle)
        self._rounds.close()

    def note_crash(self) -> None:
        """An eager pass that raised never came to its gradient."""
        if self._pass and not self._pass.backwards and any(call.result is None for call in self._pass.losses):
            self._rounds.started().see_losses(self._pass)
