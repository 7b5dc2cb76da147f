"""Reading tensors without disturbing them: no graph, no collectives and no random numbers."""

from __future__ import annotations

import marshal
import math
import zlib
from collections.abc import Iterator, Mapping
from typing import Any, cast

import torch
from torch import Tensor

native: Any = torch._C  # pyright: ignore[reportPrivateUsage]
MAY_USE_CUDA: bool = torch.backends.cuda.is_built()
SAMPLE_SIZE = 2048
_SAFE_NORM = 1e-12
"""Under it, the squares may have underflowed."""
_DEVICES = ("cpu", "cuda", "mps", "xpu")
_FLOATS = (torch.float32, torch.float16, torch.bfloat16, torch.float64)


def tensors_in(value: object, depth: int = 3) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif depth and isinstance(value, (list, tuple, Mapping)):
        items = cast(Any, value)
        for item in list(items.values() if isinstance(value, Mapping) else items)[:64]:
            yield from tensors_in(item, depth - 1)


def is_sharded(tensor: Tensor) -> bool:
    return hasattr(tensor, "to_local")


def readable(tensor: Tensor | None) -> Tensor | None:
    """The values that this process holds, detached; None for those that cannot be read safely."""
    if tensor is None or native._functorch.is_functorch_wrapped_tensor(tensor):
        return None
    if torch.nn.parameter.is_lazy(tensor) or tensor.is_nested:
        return None
    if is_sharded(tensor):
        tensor = cast(Tensor, cast(Any, tensor.detach()).to_local())
    if type(tensor) not in (Tensor, torch.nn.Parameter) or not (
        tensor.is_cpu or tensor.device.type in _DEVICES
    ):
        return None
    tensor = tensor.detach()
    if tensor.is_sparse:
        tensor = cast(Tensor, cast(Any, tensor)._values())
    if tensor.layout != torch.strided or tensor.is_quantized or not tensor.numel():
        return None
    # FSDP frees a parameter by shrinking its storage.
    return tensor if tensor.untyped_storage().size() else None


def floats(tensor: Tensor | None) -> Tensor | None:
    values = readable(tensor)
    return values if values is not None and values.dtype in _FLOATS else None


def peak(values: Tensor) -> float:
    """The largest magnitude: NaN if any value is, and unlike a norm it cannot overflow."""
    low, high = torch.aminmax(values)
    return max(-low.item(), high.item())


def rms(values: Tensor) -> float:
    norm: float = cast(Any, torch.linalg).vector_norm(values).item()
    if _SAFE_NORM < norm < math.inf:
        return norm / math.sqrt(values.numel())
    largest = peak(values)
    if not 0 < largest < math.inf:
        return largest
    return largest * float((sample(values, 1 << 20).float() / largest).square().mean().sqrt())


def sample(values: Tensor, size: int = SAMPLE_SIZE) -> Tensor:
    """The same evenly spread elements on every call."""
    flat, stride = values.reshape(-1), values.numel() // size | 1
    return flat[::stride] if stride > 1 else flat


def fingerprint(values: Tensor) -> int:
    return zlib.crc32(marshal.dumps(listed(sample(values, 256)), 2))  # Later versions vary with identity.


def listed(values: Tensor) -> list[Any]:
    return cast("list[Any]", cast(Any, values).tolist())


def dtype_name(tensor: Tensor) -> str:
    return str(tensor.dtype).rpartition(".")[2]


def described(tensor: Tensor) -> str:
    shape = "nested" if tensor.is_nested else str(tuple(tensor.shape))
    return f"{shape} {dtype_name(tensor)} on {tensor.device}"
