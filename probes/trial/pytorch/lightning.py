"""A LightningModule, which brings its own step and optimizer, away from its Trainer."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any, cast

from torch import nn
from torch.optim import Optimizer

from ..subject import ProbeError

_NEEDS_ITS_TRAINER = (
    "`training_step` needs a Trainer: pass `step=`, or put `trainer.fit` inside `with trainhelp.watch():`"
)


def training_step(model: Any, batch: Any) -> Any:
    if not getattr(model, "automatic_optimization", True):
        raise ProbeError(_NEEDS_ITS_TRAINER)
    # `batch_idx` is optional in Lightning 2.
    index = (0,) if len(inspect.signature(model.training_step).parameters) > 1 else ()
    try:
        return model.training_step(batch, *index)
    except RuntimeError as error:
        if "not attached to a `Trainer`" in str(error):
            raise ProbeError(_NEEDS_ITS_TRAINER) from error
        raise


def optimizer_of(model: nn.Module) -> Optimizer | None:
    """None unless it builds exactly one."""
    try:
        built = list(_optimizers_in(cast(Any, model).configure_optimizers()))
    except Exception:
        return None  # There is no such method, or it asks the Trainer for the length of its schedule.
    return built[0] if len(built) == 1 else None


def _optimizers_in(configured: Any) -> Iterator[Optimizer]:
    if isinstance(configured, Optimizer):
        yield configured
    elif isinstance(configured, Mapping):
        yield from _optimizers_in(cast(Any, configured).get("optimizer"))
    elif isinstance(configured, list | tuple):
        for part in cast(Any, configured):
            yield from _optimizers_in(part)
