"""What the experiments need of a model in hand, whichever framework it belongs to."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
SMALL_BATCH = 8
"""Rows for the experiments."""
DEFAULT_RATE = 3e-4
"""Of the Adam that stands in for a missing optimizer: it suits new models and spares pretrained ones."""


class ProbeError(ValueError):
    """What was given to `probe` cannot be used. A fault in the training is an answer, never this."""


class Given(NamedTuple):
    model: Any
    data: Any
    loss: Any
    optimizer: Any
    step: Callable[[Any, Any], Any] | None
    batch_size: int | None


class Reading(NamedTuple):
    """One forward pass."""

    loss: float
    outputs: Array | None
    targets: Array | None


class Footprint(NamedTuple):
    """Bytes that one training step holds at once."""

    weights: int
    gradients: int
    optimizer: int
    activations: int | None = None
    rows: int | None = None


class Learner(Protocol):
    """A stand-in with the user's weights and an Adam of its own, on one small batch."""

    def read(self) -> Reading: ...
    def update(self) -> None: ...


class Subject(Protocol):
    @property
    def device(self) -> str: ...
    @property
    def brings_optimizer(self) -> bool:
        """Known after `train`, since a model may build its own."""
        ...

    @property
    def brings_loader(self) -> bool:
        """Whether the order and the speed of the batches are the user's."""
        ...

    def preserved(self) -> AbstractContextManager[None]:
        """Everything else is called inside this, which puts back whatever cannot be copied."""
        ...

    def device_memory(self) -> tuple[int, int] | None:
        """Free and total bytes of an accelerator; None if they are not known."""
        ...

    def footprint(self) -> Footprint:
        """Without activations, and so without running or copying anything."""
        ...

    def with_activations(self, footprint: Footprint) -> Footprint: ...
    def train(self, go_on: Callable[[int], bool], *, small: bool) -> None:
        """Train as the user would, for as long as `go_on(steps made)`."""
        ...

    def small_inputs(self) -> list[Array]: ...
    def learner(self, rate: float) -> Learner: ...
    def cross_talk(self) -> dict[str, float] | None:
        """How far one row's output moves when the others change. None where the probes trace that."""
        ...


def kind_of(value: object) -> str:
    return f"the class {value.__name__}" if isinstance(value, type) else f"a {type(value).__name__}"


def rows_differ(values: Array) -> bool:
    return len(values) > 1 and not np.allclose(values, values[:1], rtol=1e-5, atol=0, equal_nan=True)
