"""What differs between Keras's backends: gradients, operations, random state and the batch's path."""

from __future__ import annotations

import contextlib
import importlib
import itertools
import math
import random
import threading
from collections.abc import Callable, Generator, Iterator
from typing import Any, cast

from ..patches import Patches
from .arrays import BACKEND, is_bad, keras, tensors_in
from .programs import Function
from .trace import Pass

State = list[tuple[Any, Any]]
"""Values that stand in for variables."""
Evaluate = Callable[[Callable[[], Any]], Any]


class Backend:
    def differentiate(
        self, function: Function, values: list[Any], batch: Any, forward: Evaluate
    ) -> tuple[Any, list[Any]]:
        """The loss and its gradients. `forward` must run the pass that is to be traced."""
        raise NotImplementedError

    def recording_ops(self, traced: Pass) -> contextlib.AbstractContextManager[object]:
        raise NotImplementedError

    def keeping(self, value: Any) -> contextlib.AbstractContextManager[object]:
        """Puts back the backend's own variable or generator, which no stateless scope protects."""
        return contextlib.nullcontext()

    def keeping_random_state(self) -> contextlib.AbstractContextManager[object]:
        """Keras's own generators are variables, which a stateless scope protects."""
        return contextlib.nullcontext()

    def first_batch(self, model: Any, source: Any, wanted: bool) -> tuple[Any, Any]:
        """The next batch or None, and a source for the training function that still holds it."""
        raise NotImplementedError

    def state(self, model: Any, held: Any) -> State:
        """The values that JAX's training function takes and returns in place of the variables."""
        return []

    def is_finite(self, variable: Any) -> bool:
        return not is_bad(value_of(variable))

    def device(self, tensor: Any) -> str:
        return "cuda" if any(kind in str(tensor.device).lower() for kind in ("gpu", "cuda")) else "cpu"


class TensorFlow(Backend):
    def __init__(self) -> None:
        self.tf: Any = importlib.import_module("tensorflow")
        self._callbacks: Any = importlib.import_module("tensorflow.python.framework.op_callbacks")
        self._context: Any = importlib.import_module("tensorflow.python.eager.context")
        self._generators: Any = importlib.import_module("tensorflow.python.ops.stateful_random_ops")
        self._own_seeds = random.Random("trainhelp")

    def differentiate(
        self, function: Function, values: list[Any], batch: Any, forward: Evaluate
    ) -> tuple[Any, list[Any]]:
        with self.tf.GradientTape(watch_accessed_variables=False) as tape:
            tape.watch(values)
            loss = forward(lambda: function(values, batch))
        return loss, tape.gradient(loss, values) if values else []

    def record_ops(self, traced: Pass) -> Callable[[], None]:
        """Gives the function that ends the recording."""

        def callback(
            name: Any, inputs: Any, attrs: Any, outputs: Any, op_name: Any = None, graph: Any = None
        ) -> None:
            if graph is None:
                traced.add_op(name.decode() if isinstance(name, bytes) else name, inputs, outputs or ())

        self._callbacks.add_op_callback(callback)
        return lambda: self._callbacks.remove_op_callback(callback)

    @contextlib.contextmanager
    def recording_ops(self, traced: Pass) -> Generator[None]:
        stop = self.record_ops(traced)
        try:
            yield
        finally:
            stop()

    @contextlib.contextmanager
    def keeping(self, value: Any) -> Generator[None]:
        variable = value.state if isinstance(value, self.tf.random.Generator) else value
        before = variable.read_value() if isinstance(variable, self.tf.Variable) else None
        try:
            yield
        finally:
            if before is not None:
                variable.assign(before)

    @contextlib.contextmanager
    def keeping_random_state(self) -> Generator[None]:
        """Eager kernels are cached by seed and keep a count, so ours must not share the user's seeds."""
        context = self._context.context()
        seeds = getattr(context, "_rng", None)
        if seeds:
            context._rng = self._own_seeds
        try:
            with self.keeping(self._generators.global_generator):
                yield
        finally:
            if seeds:
                context._rng = seeds

    def under_xla(self, compute: Callable[[], Any]) -> Any:
        return self.tf.function(compute, jit_compile=True, autograph=False).get_concrete_function()()

    def is_finite(self, variable: Any) -> bool:
        return math.isfinite(variable.numpy().sum(dtype="f8"))

    @staticmethod
    def mean(tensor: Any) -> float:
        values = tensor._numpy()  # The public method copies, and is patched.
        return float(values.sum(dtype="f8")) / max(values.size, 1) if values.ndim else float(values)

    def first_batch(self, model: Any, source: Any, wanted: bool) -> tuple[Any, Any]:
        if isinstance(source, self.tf.data.Iterator):
            if model.steps_per_execution > 1 and not wanted:
                return None, source  # Fetching in Python would undo what that setting gains.
            source = self._batches(source)
        elif not isinstance(source, Generator):
            return None, source  # It is split among replicas.
        batches = cast("Iterator[Any]", source)
        batch = next(batches)
        return batch, itertools.chain((batch,), batches)

    @staticmethod
    def _batches(iterator: Any) -> Iterator[Any]:
        while (following := iterator.get_next_as_optional()).has_value():
            yield following.get_value()


class Jax(Backend):
    """Its gradients come from a `Program`."""

    def __init__(self) -> None:
        self._jax: Any = importlib.import_module("jax")
        self._core: Any = importlib.import_module("jax.extend.core")
        adapters = importlib.import_module("keras.src.trainers.data_adapters.data_adapter_utils")
        self._partial_list: Any = getattr(adapters, "PartialBatchList", None)

    @contextlib.contextmanager
    def recording_ops(self, traced: Pass) -> Generator[None]:
        thread, patches, tracer = threading.get_ident(), Patches(), self._jax.core.Tracer

        def bind(original: Callable[..., Any], primitive: Any, /, *args: Any, **kwargs: Any) -> Any:
            result = original(primitive, *args, **kwargs)
            if threading.get_ident() == thread:
                outputs = tensors_in(result)
                if not any(isinstance(each, tracer) for each in (*args, *outputs)):
                    traced.add_op(primitive.name, args, outputs)
            return result

        patches.around(self._core.Primitive, "bind", bind)
        try:
            with self._jax.disable_jit():
                yield
        finally:
            patches.undo()

    def first_batch(self, model: Any, source: Any, wanted: bool) -> tuple[Any, Any]:
        batch = taken = next(source)
        if model.steps_per_execution > 1 and self._partial_list:
            if not wanted:
                batch = None
            elif isinstance(taken, self._partial_list):
                batch = taken[0]
            else:
                batch = self._jax.tree.map(lambda stacked: stacked[0], taken)  # pyright: ignore
        return batch, itertools.chain((taken,), source)

    def state(self, model: Any, held: Any) -> State:
        slots: list[Any] = model.optimizer.variables if model.optimizer else []
        owners = model.trainable_variables, model.non_trainable_variables, slots, model.metrics_variables
        return [pair for variables, values in zip(owners, held) for pair in zip(variables, values)]


class Torch(Backend):
    def __init__(self) -> None:
        self._torch: Any = importlib.import_module("torch")

    def differentiate(
        self, function: Function, values: list[Any], batch: Any, forward: Evaluate
    ) -> tuple[Any, list[Any]]:
        leaves = [value.detach().requires_grad_() for value in values]
        with self._torch.enable_grad():
            loss = forward(lambda: function(leaves, batch))
        if not loss.requires_grad or not leaves:
            return loss, [None] * len(leaves)
        return loss, list(self._torch.autograd.grad(loss, leaves, allow_unused=True))

    def recording_ops(self, traced: Pass) -> contextlib.AbstractContextManager[object]:
        def run(_mode: Any, function: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
            result = function(*args, **(kwargs or {}))
            if outputs := tensors_in(result):
                traced.add_op(getattr(function, "__name__", ""), tensors_in(args), outputs)
            return result

        return type("Recorder", (self._torch.overrides.TorchFunctionMode,), {"__torch_function__": run})()

    def keeping_random_state(self) -> contextlib.AbstractContextManager[object]:
        cuda = self._torch.cuda
        return self._torch.random.fork_rng([cuda.current_device()] if cuda.is_initialized() else [])

    def first_batch(self, model: Any, source: Any, wanted: bool) -> tuple[Any, Any]:
        batches = list(source)
        return batches[0], batches


def current() -> Backend:
    return {"tensorflow": TensorFlow, "jax": Jax, "torch": Torch}[BACKEND]()


def reading(state: State) -> Any:
    """A stateless scope of values that are already the backend's, so without Keras's slow conversion."""
    scope = keras.StatelessScope()
    for pair in state:
        scope.add_update(pair)
    return scope


def value_of(variable: Any) -> Any:
    """Of a Keras variable, whatever a stateless scope holds for it; or of a plain TensorFlow one."""
    return keras.ops.convert_to_tensor(variable.value if isinstance(variable, keras.Variable) else variable)
