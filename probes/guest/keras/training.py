"""All that is known of one training: a compiled model with its optimizer, or the script's tape loops."""

from __future__ import annotations

import math
from collections import deque
from typing import Any

from ..identities import ByIdentity
from ..record import Json, Series
from . import mixing, origins
from .arrays import keras, np
from .backends import Backend
from .clock import Clock
from .layers import Layers
from .losses import Losses
from .memory import Memory
from .trace import Pass, Tracer
from .weights import Weights, storage

MAX_LOSSES = 4
MAX_OPTIMIZERS = 8
LOOKS_FOR_MIXING = 3
UNOBSERVED = ("optimizers", "modes", "workers", "seeds")
"""The probes that only PyTorch has."""


def _inner(optimizer: Any) -> Any:
    return getattr(optimizer, "inner_optimizer", optimizer)


def _rate_of(optimizer: Any) -> float:
    return float(keras.ops.convert_to_numpy(_inner(optimizer).learning_rate))


class Training:
    """Its methods that read variables must run in a stateless scope when JAX holds their values."""

    def __init__(self, tracer: Tracer, backend: Backend, loaded: ByIdentity[Any, bool]) -> None:
        self._tracer = tracer
        self.step = 1
        """The one in progress."""
        self.clock, self.weights = Clock(), Weights(tracer, backend, loaded)
        self._layers = Layers(tracer, lambda weight: storage(weight) in loaded)
        self.losses, self._memory = Losses(tracer), Memory()
        self._curves: dict[str, Series] = {}
        self._rate, self._norm = Series(), Series()
        self._recent: deque[float] = deque(maxlen=8)
        self.optimizers: ByIdentity[Any, Json] = ByIdentity()
        self._described: list[Json] = []
        self._looked_at = self._iterations = 0
        self.nan: Json = {"events": [], "bad_losses": 0, "bad_gradients": 0, "failing": False}
        self.fields: Json = {"looks": 0, "forward": [], "scaled": False, "in_turns": False}
        self.fields.update(mixing=[], between_steps={})
        self.loader: Json = {}
        """What `fit` reads."""

    def add_loss(self, place: str, step: int, value: float) -> None:
        if place in self._curves or len(self._curves) < MAX_LOSSES:
            series = self._curves.get(place) or self._curves.setdefault(place, Series())
            series.add(step, value)
            self._recent.append(value)

    def add_optimizer(self, optimizer: Any, variables: list[Any], given_at: str = "") -> None:
        self.weights.held_by_an_optimizer(variables)
        self.fields["scaled"] |= _inner(optimizer) is not optimizer
        if optimizer not in self.optimizers and len(self._described) < MAX_OPTIMIZERS:
            inner = _inner(optimizer)
            entry: Json = {
                "kind": type(inner).__name__,
                "place": self._tracer.place_of(inner),
                "given_at": given_at,
                "steps": 1,
                "built": 1,
            }
            self.optimizers[optimizer] = entry
            self._described.append(entry)
            entry["lr"] = _rate_of(optimizer)

    def sample(self) -> None:
        self._memory.sample(self.step)
        for optimizer in self.optimizers.living()[:1]:
            self._rate.add(self.step, _rate_of(optimizer))

    def _count_iterations(self) -> int:
        return sum(
            int(keras.ops.convert_to_numpy(_inner(each).iterations)) for each in self.optimizers.living()
        )

    def see(self, traced: Pass) -> None:
        """A pass at the present weights, before their update."""
        with np.errstate(all="ignore"):
            norm = self.weights.see(traced, self.step)
            self._layers.see(traced, self.step)
            self.losses.see(traced, self.step)
            if self.fields["looks"] < LOOKS_FOR_MIXING and (test := mixing.describe(traced, self.step)):
                self.fields["mixing"].append(test)
        if self._looked_at != self.step:
            self._memory.holders.count(self.step)
        for applied in traced.applied:
            self.add_optimizer(*applied)
        if traced.backwards and math.isfinite(norm):
            self._norm.add(self.step, norm)
        self.fields["looks"] += bool(traced.backwards)
        self.fields["forward"] = self.fields["forward"] or [(b.place, "") for b in traced.backwards[:1]]
        self._looked_at, self._iterations = self.step, self._count_iterations()
        self.clock.skip()

    def see_losses(self, traced: Pass) -> None:
        """A pass that raised, or that ran at other weights."""
        with np.errstate(all="ignore"):
            self.losses.see(traced, self.step)

    def after_update(self) -> None:
        with np.errstate(all="ignore"):
            self.weights.after_update(self._looked_at, self._count_iterations() != self._iterations)
        self.clock.skip()

    def add_nan(self, step: int, place: str, traced: Pass | None, largest: float, why_not: str = "") -> None:
        event: Json = {"step": step, "place": place, "noticed_in": "loss", "origin": None, "batch": []}
        event.update(recent_losses=list(self._recent), largest_weight=largest, output_shape=[])
        if traced is None:
            event["not_replayed"] = why_not
        else:
            with np.errstate(all="ignore"):
                event.update(origins.describe(traced, self._tracer))
            if step > 1 and event["origin"] and event["origin"]["phase"] == "weights":
                event["origin"].update(phase="update", rows=[])
        self.nan["events"].append(event)

    def sections(self, empty_datasets: list[str]) -> Json:
        losses = {place: series.points() for place, series in self._curves.items()}
        done = self.step - 1
        blank: Json = {"dataset": "", "batch_size": None, "drop_last": False, "exhausted": True}
        loaders = [{**blank, "place": place, "batches": 0, "trained_on": 0} for place in empty_datasets]
        if self.loader:
            loaders.append({**blank, **self.loader, "batches": max(done, 1), "trained_on": 1})
        return {
            **self.fields,
            **self.weights.sections(),
            **self._layers.sections(),
            **self.losses.sections(),
            **self.clock.sections(),
            **self._memory.sections(),
            "loaders": loaders,
            "steps": done,
            "updates": done,
            "backwards": max(done, 1),
            "compiled": False,
            "world": 1,
            "unobserved": UNOBSERVED,
            "nan": self.nan,
            "optimizers": self._described,
            "curves": {"losses": losses, "lr": self._rate.points(), "grad_norm": self._norm.points()},
        }
