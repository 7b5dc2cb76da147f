"""What differs between kinds of device. Each is named outright: the model need not be on the current one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, cast

import torch
from torch import Tensor

from .tensors import readable

CPU = torch.device("cpu")
_AUTOCAST_TAKES_A_DEVICE = hasattr(torch, "get_autocast_dtype")
Autocasts = list[tuple[str, torch.dtype]]


def accelerators(weights: Iterable[Tensor]) -> list[torch.device]:
    """Those that really hold these weights. Asking about any other would start it."""
    examples = {weight.device: weight for weight in weights}
    return [device for device, weight in examples.items() if device != CPU and readable(weight) is not None]


def _interface(device: torch.device) -> tuple[Any, tuple[torch.device, ...]]:
    """Torch's module for the device, and the arguments that name it there."""
    return (torch if device == CPU else getattr(torch, device.type)), (device,) * (
        device.type in ("cuda", "xpu")
    )


def random_state(device: torch.device) -> Tensor:
    module, which = _interface(device)
    return module.get_rng_state(*which)


def set_random_state(device: torch.device, state: Tensor) -> None:
    module, which = _interface(device)
    module.set_rng_state(state, *which)


def allocated_bytes(device: torch.device) -> int:
    module, which = _interface(device)
    return module.memory_allocated(*which) if which else module.current_allocated_memory()


def autocasts(devices: Iterable[torch.device]) -> Autocasts:
    if _AUTOCAST_TAKES_A_DEVICE:
        kinds = {"cpu", *(device.type for device in devices)}
        return [(kind, torch.get_autocast_dtype(kind)) for kind in kinds if torch.is_autocast_enabled(kind)]
    old = cast(Any, torch)
    on_cuda = [("cuda", old.get_autocast_gpu_dtype())] * old.is_autocast_enabled()
    return on_cuda + [("cpu", old.get_autocast_cpu_dtype())] * old.is_autocast_cpu_enabled()
