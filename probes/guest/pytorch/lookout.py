"""All that is done in an ordinary step: keeping what a replay would need, and reading a few gradients.

The user's step leaves the processor's caches cold, so each call from here costs microseconds. Hence this is
no probe, and gets no events.
"""

from __future__ import annotations

import math
from collections import deque
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from . import devices
from .tensors import floats, native

KEPT_CALLS = 8
KEPT_LOSSES = 24
MAX_VECTORS = 4


class Kept(NamedTuple):
    """A call of a model, with gradients on, since the last backward pass."""

    module: nn.Module
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    host_random: Tensor | None
    device_random: list[tuple[torch.device, Tensor]]
    autocasts: devices.Autocasts


class Lookout:
    def __init__(self) -> None:
        self.calls: deque[tuple[Any, ...]] = deque(maxlen=KEPT_CALLS)
        """The fields of `Kept`, which is too dear to make on every step."""
        self.losses: deque[float] = deque(maxlen=KEPT_LOSSES)
        self.devices: list[torch.device] = []
        """The accelerators that held weights at the last look."""
        self.draws = False
        """The model draws on the CPU's random stream, whose state is 5 kB."""
        self.wary = False
        """The probes must hear of every pass: one has failed, or the loss code has a steep operation."""
        self._joined: list[Tensor] = []
        self._single: list[Tensor] = []

    def keep(self, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any], looking: bool) -> None:
        for value in (*args, *kwargs.values()) if kwargs else args:
            if isinstance(value, Tensor) and value.grad_fn is not None:
                args = tuple(map(_without_history, args))
                kwargs = {name: _without_history(each) for name, each in kwargs.items()}
                break
        host = torch.default_generator.get_state() if self.draws or looking else None
        others = self.devices and [(device, devices.random_state(device)) for device in self.devices]
        # Torch's quick test leaves out MPS.
        casts = devices.autocasts(self.devices) if others or native._is_any_autocast_enabled() else ()
        self.calls.append((module, args, kwargs, host, others, casts))

    def kept(self) -> list[Kept]:
        return list(map(Kept._make, self.calls))

    def post_sentinels(self, weights: list[Tensor]) -> None:
        """Choose the gradients to read, since reading all costs several percent of a small step.

        A NaN in the backward pass flows to every layer before it. So it shows in the biases and norm scales,
        which are small, or else in the first weight. One that slips past them is in the weights a step later,
        where it is found with less detail.
        """
        trained = [weight for weight in weights if weight.requires_grad and weight.is_floating_point()]
        plain = [weight for weight in trained if type(weight) in (Tensor, nn.Parameter) and weight.dim() == 1]
        vectors = [weight for weight in plain if weight.device == plain[0].device]
        spread = vectors[:: len(vectors) // MAX_VECTORS + 1]
        has_early_vector = any(weight is vector for weight in trained[:2] for vector in vectors[:1])
        first = [] if has_early_vector or len(vectors) > MAX_VECTORS else trained[:1]
        spread, first = ([each for each in chosen if floats(each) is not None] for chosen in (spread, first))
        # Joining them saves waits for a device. On the CPU it costs more than reading each.
        joined = bool(vectors) and not vectors[0].is_cpu
        self._joined, self._single = (spread, first) if joined else ([], spread + first)

    def suspects_a_gradient(self) -> bool:
        """A sum can overflow by itself, so it only raises the suspicion, as does a failure to read."""
        total = 0.0
        try:
            if self._joined and (gradients := [each.grad for each in self._joined if each.grad is not None]):
                total = torch.cat(gradients).sum(dtype=torch.float32).item()
            for weight in self._single:
                gradient = weight.grad
                if type(gradient) is not Tensor or gradient.is_sparse:
                    gradient = floats(gradient)
                if gradient is not None:
                    total += gradient.sum().item()
        except Exception:
            return True
        return not math.isfinite(total)


def _without_history(value: Any) -> Any:
    if isinstance(value, Tensor) and value.grad_fn is not None:
        return value.detach().requires_grad_()
    return value
