"""The search for a NaN's origin, when a look or the lookout meets one."""

from __future__ import annotations

import math
import weakref

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from .. import places
from ..record import Json
from . import devices, replay
from .graph import Label
from .lookout import Kept
from .loss_code import LossCode
from .optimizers import weights_of
from .origins import BackwardOrigins, ForwardOrigins, birth, is_bad
from .probe import Backward, Call, Probe, Run, when_suspect
from .rows import batch_tensors, describe_rows
from .tensors import dtype_name, floats, peak, tensors_in
from .trace import Op

MAX_SEARCHES = 4
MAX_LOSS_SITES = 8


class NanWatch(Probe):
    name = "NaN"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._lookout = run.lookout
        self._forward = ForwardOrigins()
        self._backward: BackwardOrigins | None = None
        self._loss_code: dict[str, LossCode] = {}
        self._catching: LossCode | None = None
        self._optimizers: weakref.WeakSet[Optimizer] = weakref.WeakSet()
        self._step_place = self._call_place = ""
        self._failing = self._steep = False
        self._outputs: list[int] = []
        self._fields: Json = {"bad_losses": 0, "bad_gradients": 0, "failing": False, "events": []}

    def on_call(self, call: Call) -> None:
        if call.with_grad:
            self._call_place = call.place or self._call_place

    def on_op(self, op: Op) -> None:
        if not self._failing:
            self._forward.see(op)

    def on_traced_return(self, call: Call, output: object) -> None:
        if (first := next((t for t in tensors_in(output) if t.dim() == 2), None)) is not None:
            self._outputs = list(first.shape)

    @when_suspect
    def before_backward(self, backward: Backward) -> None:
        root = backward.loss.grad_fn
        if (
            self.run.looking
            and (calls := self._lookout.kept())
            and (state := calls[0].host_random) is not None
        ):
            self._lookout.draws |= not torch.equal(state, torch.get_rng_state())
        if backward.traced and (backward.place in self._loss_code or len(self._loss_code) < MAX_LOSS_SITES):
            self._loss_code[backward.place] = LossCode(root)
            self._steep = any(code.steep for code in self._loss_code.values())
        if backward.value is not None and not math.isfinite(backward.value):
            self._fields["bad_losses"] += 1
            self._report("loss", backward)
        elif backward.traced:
            self._backward = BackwardOrigins(root)
        elif (code := self._loss_code.get(backward.place)) and code.steep:
            self._catching = code
            code.catch_gradients(root)

    @when_suspect
    def after_backward(self, backward: Backward) -> None:
        run = self.run
        if run.looking:
            self._post_lookout()
        if backward.value is None or math.isfinite(backward.value):
            suspect = run.looking or self._lookout.suspects_a_gradient()
            if not (suspect and any(is_bad(weight.grad) for weight in self._weights())):
                self._failing = False
            elif run.loss_scale <= 1:  # A scaler overflows on purpose, to find its scale.
                self._fields["bad_gradients"] += 1
                self._report("gradient", backward)
        self._lookout.wary = self._failing or self._steep
        if self._backward:
            self._backward.remove()
            self._backward = None
        if self._catching:
            self._catching.release()
            self._catching = None

    def before_step(self, optimizer: Optimizer) -> None:
        if self.run.updates < 2:
            self._step_place = places.here()
            if optimizer not in self._optimizers:
                self._optimizers.add(optimizer)
                self._post_lookout()

    def _weights(self) -> list[Tensor]:
        """Found anew each time, since a list of them would keep a discarded model in memory."""
        weights = [weight for model in self.run.models for weight in model.parameters()]
        weights = weights or [weight for optimizer in self._optimizers for weight in weights_of(optimizer)]
        return list({id(weight): weight for weight in weights if not nn.parameter.is_lazy(weight)}.values())

    def _post_lookout(self) -> None:
        weights = self._weights()
        self._lookout.devices = devices.accelerators(weights)
        self._lookout.post_sentinels(weights)

    def _report(self, noticed_in: str, backward: Backward) -> None:
        was_failing, self._failing = self._failing, True
        events: list[Json] = self._fields["events"]
        if was_failing or len(events) >= MAX_SEARCHES:
            return
        event: Json = {
            "step": self.run.step,
            "noticed_in": noticed_in,
            "place": backward.place,
            "origin": None,
        }
        weights = [values for values in map(floats, self._weights()) if values is not None]
        event.update(
            recent_losses=list(self._lookout.losses), largest_weight=max(map(peak, weights), default=0.0)
        )
        events.append(event)
        self.run.urgent = True
        origin = (
            self._forward_origin(backward, event)
            if noticed_in == "loss"
            else self._gradient_origin(backward, event)
        )
        if origin:
            named = batch_tensors(self._lookout.kept(), self.run.batches)
            batch = describe_rows(named, origin["shape"][0]) if origin.get("rows") else []
            event.update(origin=origin, batch=batch, output_shape=self._outputs)

    def _forward_origin(self, backward: Backward, event: Json) -> Json | None:
        for weight in self._weights():
            if is_bad(weight) and (values := floats(weight)) is not None:
                name = str(self.run.models.name(weight) or "")
                phase = "update" if self.run.backwards else "weights"
                return {**birth(phase, Label("step", name, self._step_place), values), "rows": []}
        if backward.traced and (origin := self._forward.of(backward.loss)):
            return origin
        code = self._loss_code.get(backward.place)
        if replayed := self._replayed(self._lookout.kept(), event, backward=False):
            return replayed
        return (code and code.forward_origin(backward.loss.grad_fn)) or self._in_the_batch(backward)

    def _in_the_batch(self, backward: Backward) -> Json | None:
        for _, tensor in batch_tensors(self._lookout.kept(), self.run.batches):
            if tensor.dim() and is_bad(tensor):
                return birth("input", Label("", "", backward.place), tensor)
        return None

    def _gradient_origin(self, backward: Backward, event: Json) -> Json | None:
        bad = [weight for weight in self._weights() if is_bad(weight.grad)]
        event["gradients"] = [str(self.run.models.name(weight) or dtype_name(weight)) for weight in bad[-3:]]
        if self._backward and self._backward.origin:
            return self._backward.origin
        code = self._loss_code.get(backward.place)
        return (code and code.backward_origin()) or self._replayed(
            self._lookout.kept()[::-1], event, backward=True
        )

    def _replayed(self, calls: list[Kept], event: Json, *, backward: bool) -> Json | None:
        for kept in calls:
            given = list(tensors_in([kept.args, kept.kwargs]))
            if any(tensor.requires_grad and is_bad(tensor) for tensor in given):
                continue  # It was handed the NaN by code before it.
            try:
                origin = replay.find_origin(kept, self.run.models, backward=backward)
            except replay.Unsafe as reason:
                event["not_replayed"] = str(reason)
                continue
            if origin:
                return {
                    **origin,
                    "place": origin["place"] if origin["place"] != places.here() else self._call_place,
                }
        return None

    def sections(self) -> Json:
        return {"nan": {**self._fields, "failing": self._failing}}
