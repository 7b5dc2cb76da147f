"""What a probe is: an observer of a run's events, which share one `Run`."""

from __future__ import annotations

import weakref
from collections import deque
from typing import Any, NamedTuple, TypeVar

from torch import Tensor, nn
from torch.optim import Optimizer

from .. import places
from ..identities import ByIdentity
from ..record import Json
from .lookout import Lookout
from .models import Models
from .trace import Op

PHASES = ("data", "forward", "backward", "optimizer")
STEADY, SAMPLED, ATTENTIVE = range(3)
"""How closely a step is followed. It is attentive early in the run and at a look, and sampled at intervals
and when something unusual happens: an early epoch starts, a seed is set, a model runs without gradients."""
_LEVELS: dict[object, int] = {}
Listener = TypeVar("Listener")


def when_suspect(listener: Listener) -> Listener:
    """Marks a listener that hears of any pass which the lookout finds suspect."""
    _LEVELS[listener] = STEADY
    return listener


def when_sampled(listener: Listener) -> Listener:
    """Marks a cheap listener. Those with no mark hear only attentive steps."""
    _LEVELS[listener] = SAMPLED
    return listener


def level_of(method: Any) -> int:
    return _LEVELS.get(method.__func__, ATTENTIVE)


class Call(NamedTuple):
    """A call of a module from outside any other."""

    module: nn.Module
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    with_grad: bool
    place: str


class Backward:
    """A backward pass that is under way."""

    __slots__ = ("_place", "loss", "traced", "value")

    def __init__(self, loss: Tensor, value: float | None, traced: bool) -> None:
        self.loss, self.traced = loss, traced
        self.value = value
        """Without any loss scale; None if it is not one readable number."""
        self._place: str | None = None

    @property
    def place(self) -> str:
        """Found when first asked for, since walking the stack is too dear for every step."""
        if self._place is None:
            self._place = places.here()
        return self._place


class Epoch:
    """One pass through a loader."""

    def __init__(self, loader: object, backwards: int) -> None:
        self.loader = weakref.ref(loader)
        self.opened_at = backwards
        self.batches = 0
        self.exhausted = False
        self.number = 0
        """Among the epochs that were trained on, from 1."""
        self.previous = 0
        """The batches in the one before it."""


class Run:
    def __init__(self) -> None:
        self.weight_maps: list[ByIdentity[Any, Any]] = []
        """All that refer weakly to parameters, which torch sometimes forbids."""
        self.models = Models(self.weight_maps)
        self.lookout = Lookout()
        self.step = 1
        """The one in progress: an update, or a backward pass if there is no optimizer."""
        self.updates = 0
        self.backwards = 0
        self.has_optimizer = False
        self.looking = True
        """The pass in progress is one to look at closely."""
        self.level = ATTENTIVE
        self.timed = False
        """The step has been at least sampled from its start, and holds no look."""
        self.spent = dict.fromkeys(PHASES, 0.0)
        """Seconds in this step."""
        self.loss_scale = 1.0
        self.scaled = False
        self.compiled = False
        self.batches: deque[object] = deque(maxlen=2)
        """The last two from any loader, since trainers fetch one ahead."""
        self.loader = -1
        """The number of the loader that gave the last batch."""
        self.fetched = 0
        """Batches from all loaders."""
        self.epoch: Epoch | None = None
        """The latest that was trained on."""
        self.fetching: Epoch | None = None
        """The latest that was asked for a batch."""
        self.evaluated_at = -1
        """The count of backward passes when a model was last called without gradients."""
        self.urgent = False
        """Something was seen that must reach the disk before the run goes on."""


class Probe:
    """Each event is sent only to the probes that override it. One that raises is turned off."""

    name = ""

    def __init__(self, run: Run) -> None:
        self.run = run

    def on_call(self, call: Call) -> None: ...
    def on_trace_start(self) -> None: ...
    def on_op(self, op: Op) -> None: ...
    def on_evaluation_op(self, op: Op) -> None: ...
    def on_seed(self, seed: object) -> None: ...
    def on_traced_return(self, call: Call, output: object) -> None: ...
    def before_backward(self, backward: Backward) -> None: ...
    def after_backward(self, backward: Backward) -> None: ...
    def on_optimizer(self, optimizer: Optimizer) -> None: ...
    def on_zero_grad(self, owner: object) -> None: ...
    def before_step(self, optimizer: Optimizer) -> None: ...
    def after_step(self, optimizer: Optimizer) -> None: ...
    def on_step_start(self) -> None: ...
    def on_step_end(self) -> None: ...
    def on_weights_loaded(self, module: nn.Module) -> None: ...
    def on_replicated(self, module: nn.Module) -> None: ...
    def on_loader(self, loader: Any) -> None: ...
    def on_epoch(self, loader: Any) -> None: ...
    def on_batch(self, loader: Any, batch: object, seconds: float) -> None: ...
    def on_exhausted(self, loader: Any) -> None: ...

    def sections(self) -> Json:
        """What the probe has seen so far, for the record."""
        return {}
