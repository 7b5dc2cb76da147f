"""Data loaders: what they were built from, what they gave and how long it took."""

from __future__ import annotations

import functools
from collections.abc import Callable
from time import perf_counter
from typing import Any, cast

from torch.utils.data import DataLoader, DistributedSampler, dataloader

from .. import places
from ..identities import ByIdentity
from ..patches import Patches
from ..record import Json
from .probe import Backward, Epoch, Probe, Run, when_sampled
from .tensors import fingerprint, readable, tensors_in

MAX_LOADERS = 16
FINGERPRINTED = 4


def install(patches: Patches, run: Run, send: Callable[..., None]) -> None:
    epochs: ByIdentity[object, Epoch] = ByIdentity()

    def iterate(original: Callable[..., Any], loader: Any) -> Any:
        send(Probe.on_epoch, loader)
        iterator = original(loader)
        if isinstance(iterator, base):
            epochs[iterator] = Epoch(loader, run.backwards)
        return iterator

    def fetch(iterator: Any) -> Any:
        started = perf_counter()
        epoch = run.fetching = epochs.get(iterator)
        try:
            batch = next_batch(iterator)
        except StopIteration:
            if epoch:
                epoch.exhausted = True
                report(Probe.on_exhausted, epoch)
            raise
        run.batches.append(batch)
        run.fetched += 1
        if epoch:
            epoch.batches += 1
            if not epoch.number and run.backwards != epoch.opened_at:
                last, run.epoch = run.epoch, epoch
                epoch.number, epoch.previous = (last.number + 1, last.batches) if last else (1, 0)
            if run.level:
                report(Probe.on_batch, epoch, batch, perf_counter() - started)
        return batch

    def report(event: Callable[..., None], epoch: Epoch, *args: Any) -> None:
        if (loader := epoch.loader()) is not None:
            send(event, loader, *args)

    base: Any = cast(Any, dataloader)._BaseDataLoaderIter
    next_batch = base.__next__
    patches.after(DataLoader, "__init__", lambda loader: send(Probe.on_loader, loader))
    patches.around(DataLoader, "__iter__", iterate)
    patches.set(base, "__next__", functools.wraps(next_batch)(fetch))


def innermost(dataset: Any) -> Any:
    """The dataset inside any `Subset`."""
    while type(dataset).__name__ == "Subset":
        dataset = dataset.dataset
    return dataset


def dataset_key(dataset: Any) -> str:
    """The same for a dataset and its copies in worker processes."""
    try:
        return f"{type(innermost(dataset)).__name__}/{len(dataset)}"
    except (TypeError, NotImplementedError):
        return f"{type(dataset).__name__}/"


def batch_fingerprint(batch: object) -> list[int]:
    return [fingerprint(values) for values in map(readable, tensors_in(batch)) if values is not None][:4]


class Loaders(Probe):
    name = "data"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._entries: ByIdentity[object, Json] = ByIdentity()
        self._all: list[Json] = []
        self._latest: Json | None = None

    def _entry(self, loader: Any) -> Json:
        entry = self._entries.get(loader)
        if entry is None:
            entry = self._entries[loader] = _describe(loader)
            # A loader that is built anew each epoch stays one entry.
            same = ("place", "dataset", "batch_size", "sampler")
            twin = next((old for old in self._all if all(old[key] == entry[key] for key in same)), None)
            if twin:
                entry = self._entries[loader] = twin
            else:
                entry["number"] = len(self._all)
                self._all += [entry] if len(self._all) < MAX_LOADERS else []
        return entry

    @when_sampled
    def on_loader(self, loader: Any) -> None:
        self._entry(loader)

    @when_sampled
    def on_epoch(self, loader: Any) -> None:
        entry = self._entry(loader)
        entry["epochs"] += 1
        entry["in_epoch"] = 0
        self.run.loader = entry["number"]
        sampler = getattr(loader.batch_sampler, "sampler", loader.sampler)
        if isinstance(sampler, DistributedSampler) and sampler.shuffle:
            entry["shuffle_seeds"] = [*entry["shuffle_seeds"][-7:], sampler.seed + sampler.epoch]

    @when_sampled
    def on_batch(self, loader: Any, batch: object, seconds: float) -> None:
        entry = self._latest = self._entry(loader)
        entry["batches"] += 1
        entry["in_epoch"] += 1
        if entry["batches"] <= FINGERPRINTED:
            entry["first_batches"].append(batch_fingerprint(batch))
        if entry["in_epoch"] == 1 and len(entry["epoch_openers"]) < FINGERPRINTED:
            entry["epoch_openers"].append(batch_fingerprint(batch))
        self.run.loader = entry["number"]

    @when_sampled
    def on_exhausted(self, loader: Any) -> None:
        entry = self._entry(loader)
        entry["exhausted"] += 1

    @when_sampled
    def after_backward(self, backward: Backward) -> None:
        if self._latest:
            self._latest["trained_on"] += 1
            self._latest = None

    def sections(self) -> Json:
        return {"loaders": self._all}


def _describe(loader: Any) -> Json:
    source: object = innermost(loader.dataset).__class__
    batches = loader.batch_sampler
    return {
        "place": places.here(),
        "dataset": dataset_key(loader.dataset),
        "fetch_place": places.definition(getattr(source, "__getitem__", None))
        or places.definition(getattr(source, "__iter__", None))
        or places.definition(loader.collate_fn),
        "batch_size": getattr(batches, "batch_size", None),
        "drop_last": bool(getattr(batches, "drop_last", False)),
        "workers": loader.num_workers,
        "sampler": type(getattr(batches, "sampler", loader.sampler)).__name__,
        "first_batches": [],
        "epoch_openers": [],
        "shuffle_seeds": [],
        **dict.fromkeys(("epochs", "batches", "in_epoch", "exhausted", "trained_on"), 0),
    }
