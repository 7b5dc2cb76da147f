"""tf.data pipelines that are iterated although they hold nothing."""

from __future__ import annotations

from typing import Any

from .. import places
from ..identities import ByIdentity
from ..patches import Patches
from .context import Context

MAX_EMPTY = 8


class Datasets:
    def __init__(self, context: Context, tf: Any, patches: Patches) -> None:
        self._context, self._tf = context, tf
        self._unchecked: ByIdentity[Any, str] = ByIdentity()
        patches.after(tf.data.Dataset, "__init__", self._built)
        patches.after(tf.data.Dataset, "__iter__", self._iterated)

    def _built(self, dataset: Any) -> None:
        self._unchecked[dataset] = places.here()

    def _iterated(self, dataset: Any) -> None:
        if dataset in self._unchecked and self._tf.executing_eagerly():
            self._context.guarded(self._check, dataset)

    def _check(self, dataset: Any) -> None:
        place, empty = self._unchecked[dataset], self._context.empty_datasets
        self._unchecked.discard(dataset)
        if place and place not in empty and len(empty) < MAX_EMPTY and dataset.cardinality() == 0:
            empty.append(place)
