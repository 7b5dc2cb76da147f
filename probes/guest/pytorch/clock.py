"""Where a step's time goes, from a sample of the steps. Looks are left out, since looking is slow."""

from __future__ import annotations

import os
import re
from time import perf_counter, time
from typing import Any, cast

import torch

from ..record import Json
from .probe import PHASES, Backward, Probe, Run, when_sampled
from .tensors import MAY_USE_CUDA


class Clock(Probe):
    name = "timing"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._totals: dict[str, float] = dict.fromkeys((*PHASES, "wall"), 0.0)
        self._steps = 0
        self._step_started = perf_counter()
        self._span = [0.0, 0.0]
        self._last_wait = 0.0
        self._opens_epoch = False

    @when_sampled
    def on_epoch(self, loader: Any) -> None:
        self._opens_epoch = True

    @when_sampled
    def on_batch(self, loader: Any, batch: object, seconds: float) -> None:
        # Only a batch that leads to a backward pass counts, and an epoch's first also waits for workers.
        self._last_wait, self._opens_epoch = 0.0 if self._opens_epoch else seconds, False

    @when_sampled
    def after_backward(self, backward: Backward) -> None:
        self.run.spent["data"] += self._last_wait
        self._last_wait = 0.0

    @when_sampled
    def on_step_start(self) -> None:
        self.run.spent, self._last_wait = dict.fromkeys(PHASES, 0.0), 0.0
        self._step_started = perf_counter()

    @when_sampled
    def on_step_end(self) -> None:
        if self.run.timed:
            self._steps += 1
            self._span = [self._span[0] or time(), time()]
            for phase, seconds in (*self.run.spent.items(), ("wall", perf_counter() - self._step_started)):
                self._totals[phase] += seconds

    def sections(self) -> Json:
        timing = {"steps": self._steps, "span": self._span, **self._totals}
        return {"timing": timing, "gpu": _gpu(self.run.lookout.devices)}


def _gpu(devices: list[torch.device]) -> Json:
    """Nothing here may start CUDA for a user who has not."""
    # CUDA stops at the first entry that names no device, such as -1 or Slurm's NoDevFiles.
    hidden = not re.match(r"\s*(\d|GPU-|MIG-)", os.environ.get("CUDA_VISIBLE_DEVICES", "0"))
    device = next((device for device in devices if device.type == "cuda"), None)
    uuid = device and getattr(cast(Any, torch.cuda).get_device_properties(device), "uuid", None)
    return {"built": MAY_USE_CUDA, "hidden": hidden, "uuid": uuid and f"GPU-{uuid}"}
