"""How far training has come, for the pulse's thread."""

from __future__ import annotations

from typing import Any, cast

import torch
from torch.utils.data import get_worker_info

from ..record import Json
from .probe import Run
from .tensors import MAY_USE_CUDA


def rank_and_world() -> Json:
    distributed = cast(Any, torch.distributed)
    # The group is read once, because the main thread may be destroying it.
    group = distributed.group.WORLD if distributed.is_available() else None
    return {} if group is None else {"rank": group.rank(), "world": group.size()}


def progress(run: Run) -> Json:
    if worker := get_worker_info():
        return {"worker": worker.id}
    found: Json = {"steps": run.step - 1, "backwards": run.backwards, "fetched": run.fetched}
    found.update(loading=run.loader >= 0, evaluating=run.evaluated_at == run.backwards)
    found.update(rank_and_world(), cuda=MAY_USE_CUDA and torch.cuda.is_initialized())
    if fetching := run.fetching:
        found["delivered"] = fetching.batches
    if epoch := run.epoch:
        found["epoch"] = {
            name: getattr(epoch, name) for name in ("number", "batches", "previous", "exhausted")
        }
    return found
