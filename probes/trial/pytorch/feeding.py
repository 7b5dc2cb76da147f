"""Whatever the user has as data, as a loader of tensors."""

import copy
from collections import UserDict
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

from .. import batches
from ..sources import detached, detached_loader
from ..subject import ProbeError, kind_of
from .calling import split


class Feed:
    def __init__(self, data: Any, batch_size: int | None, limit: int, like: Tensor) -> None:
        batches.refuse_one_shot(data)
        self._like, self._batch_size = like, batch_size or batches.DEFAULT_BATCH
        self.is_loader = isinstance(data, DataLoader)
        self._source: Any = data
        self._of_samples = self.untyped = False
        if hasattr(data, "element_spec"):
            raise ProbeError("`data` is a tf.data pipeline, and the model is PyTorch's: pass a DataLoader")
        if self.is_loader:
            if batch_size:
                raise ProbeError(
                    "`batch_size` cannot change a DataLoader's: leave it out, or pass the data set"
                )
        elif batches.is_list_of_records(data):
            self._of_samples = not batches.is_batch(data[0])
        elif isinstance(data, Mapping | tuple | list | str) or batches.is_array(data):
            self._source = batches.cut_up(data, batch_size, limit)
            self._source = [_dressed_like(data, batch) for batch in self._source]
            self.untyped = isinstance(split(self._source[0])[1], np.ndarray)
        elif isinstance(data, IterableDataset) or (hasattr(data, "__getitem__") and hasattr(data, "__len__")):
            self._of_samples = True
            if not isinstance(data, IterableDataset) and not len(data):
                raise ProbeError("`data` has no rows")
        elif not isinstance(data, Iterable):
            raise ProbeError(f"`data` must be a loader, a data set, a batch or arrays, not {kind_of(data)}")

    def loader(self) -> Iterable[Any]:
        """A new one each time, which shares no place, generator or worker with the user's."""
        source = self._source
        if self.is_loader:
            return detached_loader(source)
        if self._of_samples:
            shuffle = not isinstance(source, IterableDataset)
            whole = shuffle and len(source) > self._batch_size  # BatchNorm cannot take a last batch of one.
            return DataLoader[Any](
                detached(source), self._batch_size, shuffle, collate_fn=self._collated, drop_last=whole
            )
        if isinstance(source, list):
            return DataLoader[Any](cast(Any, source), batch_size=None, collate_fn=self.placed)
        return detached(source)

    def _collated(self, samples: list[Any]) -> Any:
        try:
            return cast(Any, torch.utils.data).default_collate(
                [batches.mapped(self._tensor, batches.with_arrays(s)) for s in samples]
            )
        except (RuntimeError, TypeError) as error:
            raise ProbeError(
                f"the samples cannot be stacked ({error}): pass a DataLoader with your `collate_fn`"
            ) from error

    def placed(self, batch: Any) -> Any:
        """A copy on the model's device, since a model may change its input in place."""
        moved = batches.mapped(lambda array: self._tensor(array).to(self._like.device, copy=True), batch)
        return _dressed_like(batch, moved)

    def _tensor(self, array: Any) -> Tensor:
        """NumPy's types are converted as any loop would. A tensor's is the user's choice, right or not."""
        if isinstance(array, Tensor):
            return array.detach()
        values = np.array(array)
        if not issubclass(values.dtype.type, Number | np.bool_):
            raise ProbeError(f"`data` holds an array of {values.dtype}: encode it as numbers first")
        dtype = {"f": self._like.dtype, "i": torch.int64}.get(values.dtype.kind)
        return torch.as_tensor(values, dtype=dtype)


def _dressed_like(original: Any, plain: Any) -> Any:
    """A step may use the attributes and methods of a tokenizer's output, which a plain dict lacks."""
    if not isinstance(original, UserDict | dict):
        return plain
    twin = copy.copy(cast(Any, original))
    for key, item in plain.items():
        twin[key] = item
    return twin
