"""Following a compiled model's steps, by standing between the trainer and its training function."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from .. import places
from ..history import LAST_EARLY_STEP, SAMPLED_EVERY
from .arrays import BACKEND, dtype_name, is_bad, keras, numbers, shape_of, tensors_in
from .backends import State, reading, value_of
from .context import Context
from .logs import Logs
from .origins import is_spoiled
from .replay import Replay, sentinel_among
from .shadow import has_own_loss, has_own_step, named_tensors
from .trace import SPARSE, Pass

LOOKS_WITH_OPS = 3
MAX_LOOKS_FOR_LABELS = 8


class Follower:
    """Stands in for one model's training function."""

    def __init__(self, context: Context, model: Any) -> None:
        self._context, self._model = context, model
        self._function, self._optimizer = model.train_function, model.optimizer
        self._training = training = context.new_training()
        self._replay = Replay(training)
        self._place = places.here()
        self._own_step = has_own_step(model)
        self._logs = Logs(training, self._place, self._own_step)
        self._can_look = context.shadow.can_follow(model)
        self._fetches_in_graph = hasattr(self._function, "get_concrete_function")  # In early releases.
        self._programs: dict[Any, Any] = {}
        self._failure: Exception | None = None
        self._classes = self._label_looks = 0
        self._sentinel: Any = None

    def note_source(self, source: object) -> None:
        code = getattr(source, "gi_code", None)
        fetch = f"{code.co_filename}:{code.co_firstlineno}" if code else ""
        self._training.loader = {
            "place": places.here(),
            "fetch_place": fetch or places.definition(getattr(type(source), "__getitem__", None)),
            "dataset": type(source).__name__.lstrip("_"),
            "given_to": "fit",
        }

    def begin_epoch(self) -> None:
        self._logs.restart_mean()
        self._training.clock.skip()

    def step_aside(self) -> None:
        if self._model.train_function is self:
            self._model.train_function = self._function

    def __call__(self, *args: Any) -> Any:
        context, training, model = self._context, self._training, self._model
        if context.off:
            return self._function(*args)
        if context.latest is not training:
            context.turn_to(training)
        step, count, clock = training.step, model.steps_per_execution, training.clock
        due = context.is_due(step, count)
        started, batch, source = perf_counter(), None, args[-1]
        if not self._fetches_in_graph:
            clock.waiting = True
            batch, source = context.shadow.backend.first_batch(model, source, due)
        clock.waiting, fetched = False, perf_counter()
        if batch is not None:
            context.guarded(self._replay.keep, step, batch)
        sampled = step <= LAST_EARLY_STEP or step % SAMPLED_EVERY < count
        if due or sampled or training.weights.awaits_update:
            context.guarded(self._before, args, batch, due)
        context.in_fit, computing = True, perf_counter()
        try:
            result = self._function(*args[:-1], source)
        except StopIteration:
            raise
        except Exception:
            context.guarded(self._raised, batch)
            raise
        finally:
            context.in_fit = False
        context.guarded(self._after, result, count)
        clock.add(step, fetched - started + context.fetched_in, perf_counter() - computing)
        clock.waiting = BACKEND == "torch"
        context.end_steps(training, count)
        return result

    def _before(self, args: tuple[Any, ...], batch: Any, due: bool) -> None:
        training, shadow, model = self._training, self._context.shadow, self._model
        looks = batch is not None and self._can_look and (due or self._has_a_new_label(batch))
        if looks and training.step == 1 and BACKEND == "tensorflow":
            shadow.build(model, batch)
        if batch is not None and training.step <= LAST_EARLY_STEP and not self._own_step:
            training.losses.pair_up(*keras.utils.unpack_x_y_sample_weight(batch)[:2])
        state = shadow.backend.state(model, args[0])
        with reading(state):
            if training.weights.awaits_update:
                training.after_update()
            if self._optimizer is not None and not self._own_step and (due or training.step == 2):
                built = self._optimizer.built
                training.add_optimizer(self._optimizer, self._optimizer._trainable_variables if built else [])
            training.sample()
            if self._can_look and self._replay.wants_a_copy(training.step):
                self._replay.copy(model.weights)
            spoiled = self._has_bad_weights()
        if spoiled and training.step > 1:
            self.settle(state)
        if looks:
            self._look(batch, state)

    def _pass(self, batch: Any, state: State, with_ops: bool = True) -> Pass:
        return self._context.shadow.of_model(self._model, batch, state, with_ops, self._programs)

    def _look(self, batch: Any, state: State) -> None:
        training = self._training
        with_ops = training.fields["looks"] < LOOKS_WITH_OPS
        traced = self._pass(batch, state, with_ops and BACKEND != "jax")
        # JAX compiles each operation that it runs eagerly, which is worth it only with something to find.
        if with_ops and BACKEND == "jax" and (_lacks_a_gradient(traced) or has_own_loss(self._model)):
            traced = self._pass(batch, state)
        self._failure = traced.error
        if traced.error:
            training.see_losses(traced)
            return
        with reading(state):
            training.see(traced)
            if training.step == 1 and not self._own_step and self._optimizer is not None:
                training.weights.held_by_an_optimizer(self._model.trainable_weights)
        sparse = [call for call in traced.losses if call.kind == SPARSE]
        self._classes = shape_of(sparse[0].output)[-1] if len(sparse) == 1 and BACKEND == "jax" else 0
        if training.step == self._context.options.trace_step and is_spoiled(traced):
            training.add_nan(training.step, self._place, self._pass(batch, state), 0.0)

    def _has_a_new_label(self, batch: Any) -> bool:
        """JAX neither raises nor gives NaN for a label that is out of range, so it must be sought."""
        if not self._classes or self._label_looks >= MAX_LOOKS_FOR_LABELS:
            return False
        targets = tensors_in(keras.utils.unpack_x_y_sample_weight(batch)[1])
        labels = numbers(targets[0]) if len(targets) == 1 else None
        found = labels is not None and bool(labels.min() < 0 or labels.max() >= self._classes)
        self._label_looks += found
        return found

    def _after(self, result: Any, count: int) -> None:
        if self._failure:  # The real step succeeded, so the model cannot be run in the way that we tried.
            self._context.record.turn_off("look", self._failure)
            self._can_look, self._failure = False, None
        step, (logs, held) = self._training.step, result if BACKEND == "jax" else (result, None)
        if len(self._logs.unread) >= self._replay.steps_between_readings(step):
            bad = self._logs.read()
            # Only TensorFlow's ReLU turns a NaN into zero, and so hides it from the loss.
            if not bad and BACKEND == "tensorflow" and step > LAST_EARLY_STEP and self._has_bad_weights():
                bad = [step]
            for each in bad:
                self._not_finite(each, self._context.shadow.backend.state(self._model, held))
        self._logs.add(count, logs)

    def settle(self, state: State) -> None:
        if not self._logs.unread:
            return
        last = self._logs.unread[-1][0]
        for step in self._logs.read():
            self._not_finite(step, state)
        with reading(state):
            spoiled = self._has_bad_weights()
        if spoiled:
            self._not_finite(last, state)

    def _has_bad_weights(self) -> bool:
        if self._sentinel is None:
            self._sentinel = sentinel_among(self._model.trainable_weights)
        is_news = self._sentinel is not None and not self._training.nan["events"]
        return is_news and not self._context.shadow.backend.is_finite(self._sentinel)

    def _not_finite(self, step: int, state: State) -> None:
        nan, model = self._training.nan, self._model
        nan["bad_losses"] += 1
        if nan["bad_losses"] <= LOOKS_WITH_OPS:
            with reading(state):
                nan["failing"] = any(is_bad(value_of(weight)) for weight in model.trainable_weights)
        if not nan["events"]:
            self._replay.explain(step, self._place, lambda batch, copy: self._pass(batch, [*state, *copy]))
            self._context.write()

    def _raised(self, batch: Any) -> None:
        model, training = self._model, self._training
        if batch is None:
            return
        x, y, _ = keras.utils.unpack_x_y_sample_weight(batch)
        self._context.live = [_described(*named) for named in named_tensors({"x": x, "y": y})[:6]]
        keys = sorted(map(str, x)) if isinstance(x, dict) else []  # pyright: ignore
        if not self._can_look or BACKEND == "jax":  # JAX's step has taken the weights with it.
            return
        traced = self._pass(batch, [])
        training.see(traced)
        if traced.losses and traced.losses[-1].result is None and is_bad(traced.losses[-1].output):
            self.settle([])  # torch's binary cross-entropy refuses a NaN.
            if not training.nan["events"]:
                training.add_nan(training.step, self._place, traced, 0.0)
            training.nan["failing"] = True
        reached = any(each is not None for backward in traced.backwards for each in backward.gradients)
        needs_labels = model.loss is not None if traced.error and not traced.backwards else not reached
        if y is None and needs_labels and traced.calls and traced.calls[-1].layer is model:
            training.fields["no_labels"] = {"place": places.here(), "keys": keys}


def _lacks_a_gradient(traced: Pass) -> bool:
    return any(gradient is None for backward in traced.backwards for gradient in backward.gradients)


def _described(name: str, tensor: Any) -> str:
    values = numbers(tensor) if "int" in dtype_name(tensor) else None
    span = "" if values is None else f", from {values.min():.0f} to {values.max():.0f}"
    return f"{name} is {tuple(shape_of(tensor))} {dtype_name(tensor)}{span}"
