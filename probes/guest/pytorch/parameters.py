"""Each parameter: whether it gets a gradient, which optimizer holds it, and how far it moves."""

from __future__ import annotations

import math
import weakref

from torch import Tensor, nn
from torch.optim import Optimizer

from .. import places
from ..history import LAST_EARLY_STEP, is_due, keep_first_and_latest, rounded
from ..identities import ByIdentity
from ..record import Json
from . import graph
from .optimizers import identity, weights_of
from .probe import Backward, Call, Probe, Run, when_sampled
from .tensors import dtype_name, fingerprint, floats, is_sharded, peak, rms, sample
from .trace import Op

MAX_FOLLOWED = 100_000
MAX_RECORDED = 4000
_STATE = ("model", "held_in", "trainable", "loaded", "in_optimizer", "in_graph", "stepped", "moved")


class Parameters(Probe):
    name = "gradients"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._entries: ByIdentity[Tensor, Json] = ByIdentity()
        self._all: list[Json] = []
        self._loaded: ByIdentity[Tensor, bool] = ByIdentity()
        run.weight_maps += [self._entries, self._loaded]
        self._optimizers: weakref.WeakSet[Optimizer] = weakref.WeakSet()
        self._steps: dict[int, int] = {}
        self._before: list[tuple[Tensor, Tensor]] = []
        self._replicas: Json = {"place": "", "called": False, "weights": []}
        self._looks = 0
        self._forward: list[tuple[str, str]] = []

    def _entry(self, weight: Tensor) -> Json:
        entry = self._entries.get(weight)
        if entry is None:
            entry = self._entries[weight] = {
                "name": "",
                "gradients": [],
                "updates": [],
                **dict.fromkeys(("in_optimizer", "stepped", "moved", "used", "in_graph"), False),
            }
            self._all += [entry] if len(self._all) < MAX_FOLLOWED else []
        elif entry["name"] and entry["described_at"] == self.run.backwards:
            return entry
        if not entry["name"] and (name := self.run.models.name(weight)):
            entry.update(name=name.path, model=name.model, held_in=name.held_in)
        if not nn.parameter.is_lazy(weight):
            entry.update(shape=list(weight.shape), dtype=dtype_name(weight), device=weight.device.type)
        entry.update(
            trainable=weight.requires_grad,
            sharded=is_sharded(weight),
            loaded=weight in self._loaded,
            described_at=self.run.backwards,
        )
        return entry

    def on_call(self, call: Call) -> None:
        if self.run.looking and call.with_grad:
            self._replicas["called"] |= isinstance(call.module, nn.parallel.DistributedDataParallel)
            self._forward = self._forward or places.stack_with_source()

    @when_sampled
    def on_optimizer(self, optimizer: Optimizer) -> None:
        self._optimizers.add(optimizer)

    @when_sampled
    def on_weights_loaded(self, module: nn.Module) -> None:
        for weight in module.parameters():
            self._loaded[weight] = True
            if entry := self._entries.get(weight):
                entry["loaded"] = True

    @when_sampled
    def on_replicated(self, module: nn.Module) -> None:
        self._replicas["place"] = places.here() or "DistributedDataParallel"

    def on_op(self, op: Op) -> None:
        for weight in op.inputs:
            if isinstance(weight, nn.Parameter) and op.outputs and self.run.models.name(weight):
                entry = self._entry(weight)
                entry.update(used=True, place=op.label.place, order=op.label.order)

    def before_backward(self, backward: Backward) -> None:
        if self.run.looking:
            self.run.models.refresh()
            for leaf in graph.leaves(backward.loss.grad_fn):
                if leaf in self._entries or self.run.models.name(leaf):
                    self._entry(leaf)["in_graph"] = True

    def after_backward(self, backward: Backward) -> None:
        if not self.run.looking:
            return
        self._looks += 1
        for optimizer in list(self._optimizers):
            for weight in weights_of(optimizer):
                self._entry(weight)["in_optimizer"] = True
        for model in self.run.models:
            pretrained = [part for part in model.modules() if getattr(part, "name_or_path", "")]
            for part in pretrained[:1]:
                self.on_weights_loaded(part)
            for layer in model.modules():
                for weight in layer.parameters(recurse=False):
                    self._entry(weight)["training"] = layer.training
        for weight in self._entries.living():
            self._measure(weight, self._entry(weight))

    def _measure(self, weight: Tensor, entry: Json) -> None:
        if (values := floats(weight)) is not None:
            mark = fingerprint(values)
            entry["moved"] |= entry.setdefault("mark", mark) != mark
        if weight.is_leaf and weight.grad is not None:
            gradient = floats(weight.grad)
            size = 0.0 if gradient is None else rms(gradient) / self.run.loss_scale
            entry["in_graph"] = True
            if math.isfinite(size):
                keep_first_and_latest(entry["gradients"], (self.run.step, rounded(size)))

    def before_step(self, optimizer: Optimizer) -> None:
        if getattr(optimizer, "found_inf", False):
            return  # A loss scaler calls a fused optimizer even for an update that is to be skipped.
        key = identity(optimizer)
        count = self._steps.get(key, 0) + 1
        if key in self._steps or len(self._steps) < 64:
            self._steps[key] = count
            if is_due(count) or self.run.step > LAST_EARLY_STEP:
                self._optimizers.add(optimizer)
                readings = ((weight, floats(weight)) for weight in weights_of(optimizer))
                self._before = [(w, sample(values).clone()) for w, values in readings if values is not None]

    def after_step(self, optimizer: Optimizer) -> None:
        if not self._before:
            return
        marks: list[int] = []
        for weight, before in self._before:
            entry, values = self._entry(weight), floats(weight)
            entry["in_optimizer"] = entry["stepped"] = True
            entry["in_graph"] |= weight.grad is not None
            if values is None:
                continue
            marks.append(fingerprint(values))
            change, size = rms(sample(values).float() - before.float()), rms(before)
            entry["moved"] |= change != 0
            entry.setdefault("started_at_zero", size == 0)
            gradient = floats(weight.grad)
            if gradient is not None and peak(gradient) > 0 and size > 0 and math.isfinite(change):
                keep_first_and_latest(entry["updates"], (self.run.step, rounded(change / size)))
        self._replicas.setdefault("start", [fingerprint(before) for _, before in self._before[:8]])
        self._before = []
        if identity(optimizer) == next(iter(self._steps)):
            keep_first_and_latest(self._replicas["weights"], (self.run.step, hash(tuple(marks))))

    def sections(self) -> Json:
        return {
            "parameters": _representatives(self._all),
            "looks": self._looks,
            "replicas": self._replicas,
            "forward": self._forward,
        }


def _representatives(entries: list[Json]) -> list[Json]:
    """Of a huge model, an even spread of the parameters in each state, so that the odd ones all stay."""
    if len(entries) <= MAX_RECORDED:
        return entries
    alike: dict[object, list[int]] = {}
    for number, entry in enumerate(entries):
        state = *map(entry.get, _STATE), len(entry.get("shape", ())), bool(entry["updates"])
        alike.setdefault(state, []).append(number)
    share = MAX_RECORDED // len(alike) or 1
    kept = {n for numbers in alike.values() for n in (*numbers[:: len(numbers) // share + 1], numbers[-1])}
    return [entries[number] for number in sorted(kept)]
