"""Reading any backend's tensors as NumPy arrays, which Keras itself depends on."""

from __future__ import annotations

import importlib
import math
import zlib
from typing import Any

keras: Any = importlib.import_module("keras")
np: Any = importlib.import_module("numpy")
BACKEND: str = keras.backend.backend()
SAMPLE_SIZE = 2048
Array = Any
_UNREADABLE = ("Ragged", "KerasTensor", "SymbolicTensor", "Tracer")
"""A layer is given placeholders while it is built or compiled."""


def tensors_in(value: object) -> list[Any]:
    return [leaf for leaf in keras.tree.flatten(value) if hasattr(leaf, "dtype") and hasattr(leaf, "shape")]


def dtype_name(tensor: Any) -> str:
    return str(getattr(tensor.dtype, "name", tensor.dtype)).rpartition(".")[2]


def shape_of(tensor: Any) -> list[int]:
    return list(tensor.shape)


def copied(tensor: Any) -> Array:
    """A view would keep JAX from reusing the buffer, and would change under torch."""
    return np.array(keras.ops.convert_to_numpy(tensor))


def numbers(tensor: Any) -> Array | None:
    """The values as floats; None for text, handles, placeholders, and ragged or empty tensors."""
    if type(tensor).__name__ in ("IndexedSlices", "SparseTensor"):
        tensor = tensor.values
    if not hasattr(tensor, "dtype") or any(kind in type(tensor).__name__ for kind in _UNREADABLE):
        return None
    if "float" not in (name := dtype_name(tensor)) and "int" not in name:
        return None
    values = copied(tensor)
    return values.astype("f8" if values.itemsize > 4 else "f4", copy=False) if values.size else None


def is_bad(tensor: Any) -> bool:
    values = numbers(tensor) if hasattr(tensor, "dtype") and "float" in dtype_name(tensor) else None
    return values is not None and not np.isfinite(values).all()


def peak(values: Array) -> float:
    return float(np.abs(values).max())


def rms(values: Array) -> float:
    largest = peak(values)
    return largest * math.sqrt(np.square(values / largest).mean()) if 0 < largest < math.inf else largest


def sample(values: Array) -> Array:
    """The same evenly spread elements on every call."""
    return values.reshape(-1)[:: values.size // SAMPLE_SIZE | 1].copy()


def fingerprint(tensor: Any) -> int | None:
    values = numbers(tensor)
    return None if values is None else zlib.crc32(sample(values).tobytes())
