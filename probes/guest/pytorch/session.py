"""Connecting the probes to PyTorch, and taking them out again."""

from __future__ import annotations

import contextlib
import importlib
import sys
from collections.abc import Callable
from threading import get_ident
from typing import Any, cast

import torch
from torch import nn
from torch.optim import Optimizer

from ..history import LAST_EARLY_STEP
from ..imports import ImportWatch
from ..patches import Patches
from ..record import Json, Record
from ..stopping import OverwriteGuard
from ..visit import Options
from . import loaders, workers
from .clock import Clock
from .curves import Curves
from .cuts import Cuts
from .events import Event, Events
from .forward import Forward
from .gaps import Gaps
from .layers import Layers
from .live_values import live_values
from .loaders import Loaders
from .losses import Losses
from .memory import Memory
from .mixing import Mixing
from .modes import Modes
from .nan_watch import NanWatch
from .optimizers import Optimizers
from .parameters import Parameters
from .probe import SAMPLED, Probe, Run
from .progress import progress, rank_and_world
from .seeds import Seeds
from .steps import Steps
from .trace import is_compiling

LOADER_EVENTS_IN_STEADY_STEPS = 16
"""The first epochs of a long run show how its loaders behave, and later ones add nothing."""
PROBES = (
    *(Gaps, Curves, NanWatch, Parameters, Optimizers, Cuts, Losses),
    *(Layers, Mixing, Modes, Seeds, Memory, Loaders, Clock),
)


class Session:
    def __init__(self, record: Record, options: Options) -> None:
        self._run = run = Run()
        self._events = events = Events([kind(run) for kind in PROBES], run, record)
        self._forward = Forward(run, events, record)
        self._steps = Steps(run, events, self._forward, record, options)
        self._patches, self._early_patches = Patches(), Patches()
        self._loader_events = 0
        self._undo: list[Callable[[], object]] = []
        first_fetch = Patches()
        self._undo.append(first_fetch.undo)
        record.sources += [events.sections, self._sections]
        record.progress = lambda: progress(run)
        try:
            self._follow_steps()
            self._follow_the_model()
            loaders.install(self._patches, run, self._loader_event)
            workers.install(first_fetch, options.folder, record)
            if options.steps:
                self._guard_files(OverwriteGuard(record, lambda: run.backwards > 0))
        except Exception:
            self.close()
            raise

    def _follow_steps(self) -> None:
        steps = self._steps
        hooks = cast(Any, importlib.import_module("torch.optim.optimizer"))
        self._undo.append(hooks.register_optimizer_step_pre_hook(steps.before_step).remove)
        self._undo.append(hooks.register_optimizer_step_post_hook(steps.after_step).remove)
        self._patches.around(torch.autograd, "backward", steps.backward)
        self._patches.after(Optimizer, "__init__", self._optimizer_built)
        scaler = getattr(torch.amp, "GradScaler", None) or cast(Any, torch.cuda.amp).GradScaler
        self._patches.after(scaler, "scale", steps.scaled_by)
        self._once_imported(  # It scales without calling the class above.
            "torch.distributed.fsdp.sharded_grad_scaler",
            lambda module: self._patches.after(module.ShardedGradScaler, "scale", steps.scaled_by),
        )
        self._early_patches.after(Optimizer, "zero_grad", self._zeroed)
        self._early_patches.after(nn.Module, "zero_grad", self._zeroed)
        self._report(torch, "manual_seed", Probe.on_seed)

    def _follow_the_model(self) -> None:
        forward = self._forward
        self._report(nn.Module, "load_state_dict", Probe.on_weights_loaded)
        self._report(nn.parallel.DistributedDataParallel, "__init__", Probe.on_replicated)
        self._patches.around(torch, "compile", forward.compiling)
        if hasattr(torch.utils, "swap_tensors"):
            self._patches.around(torch.utils, "swap_tensors", self._swapping)
        # Dynamo remembers `nn.Module.__call__` as it is imported, to tell later whether anyone changed it.
        watch = ImportWatch("torch._dynamo", forward.adjust_taps, lambda: forward.taps.tap_everything(False))
        self._undo.append(watch.cancel)
        forward.adjust_taps()

    def _swapping(self, original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """`Module.to` swaps DTensors and other subclasses, and refuses any with a weak reference to it."""
        with contextlib.ExitStack() as stack:
            for weights in self._run.weight_maps:
                for tensor in (*args, *kwargs.values()):
                    stack.enter_context(weights.letting_go(tensor))
            return original(*args, **kwargs)

    def _guard_files(self, guard: OverwriteGuard) -> None:
        self._patches.around(torch, "save", guard.saving)
        self._once_imported(
            "safetensors.torch", lambda module: self._patches.around(module, "save_file", guard.saving)
        )
        self._undo.append(guard.disarm)

    def _once_imported(self, name: str, patch: Callable[[Any], None]) -> None:
        self._undo.append(ImportWatch(name, lambda: patch(sys.modules[name])).cancel)

    def _report(self, owner: object, name: str, event: Event) -> None:
        self._patches.after(owner, name, lambda subject: self._unusual(event, subject))

    def _unusual(self, event: Event, *args: Any) -> None:
        if not is_compiling() and not self._events.aside():
            self._run.level = self._run.level or SAMPLED
            self._forward.send(event, *args)

    def _zeroed(self, owner: object) -> None:
        if is_compiling():
            return
        if self._run.looking:
            self._unusual(Probe.on_zero_grad, owner)
        elif self._run.step > LAST_EARLY_STEP:
            self._early_patches.undo()

    def _optimizer_built(self, optimizer: Optimizer) -> None:
        run = self._run
        if not run.backwards:
            self._events.thread = get_ident()
        if not self._events.aside():
            self._steps.scaled_by(None)
            run.has_optimizer, run.step = True, run.updates + 1
            self._unusual(Probe.on_optimizer, optimizer)

    def _loader_event(self, event: Event, *args: Any) -> None:
        self._loader_events += not self._run.level
        if (
            self._run.level or self._loader_events <= LOADER_EVENTS_IN_STEADY_STEPS
        ) and not self._events.aside():
            if not self._forward.modules:
                self._forward.end_trace()  # A forward pass with no backward: validation with gradients on.
            self._unusual(event, *args)

    @property
    def trained(self) -> bool:
        return bool(self._run.backwards or self._run.has_optimizer or self._run.loader >= 0)

    def live_values(self, error: BaseException) -> Json:
        self._forward.end_trace()
        return live_values(error, self._run)

    def settle(self) -> None:
        """Every step is read as it happens, so nothing is outstanding."""

    def close(self) -> None:
        self._events.closed = True
        self._forward.end_trace()
        self._forward.taps.remove()
        self._patches.undo()
        self._early_patches.undo()
        for weights in self._run.weight_maps:
            weights.clear()
        for undo in self._undo:
            undo()

    def _sections(self) -> Json:
        run = self._run
        return {
            "framework": f"torch {torch.__version__}",
            "steps": run.step - 1,
            "updates": run.updates,
            "backwards": run.backwards,
            "compiled": run.compiled,
            "scaled": run.scaled,
            **rank_and_world(),
        }
