"""One copy of the user's model and loss, to be trained and thrown away."""

from collections.abc import Callable
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from ...guest.pytorch import graph
from ..subject import Array, Given, Reading
from . import calling, lightning
from .copies import Copier

_DROPOUTS = (nn.Dropout, nn.Dropout1d, nn.Dropout2d, nn.Dropout3d, nn.AlphaDropout)


class StandIn:
    def __init__(self, given: Given, *, untyped: bool) -> None:
        self._given, self._untyped = given, untyped
        self._copier = copier = Copier()
        self.model = copier.module(given.model)
        if not self.model.training:  # Otherwise layers that the user holds in eval mode stay so.
            self.model.train()
        self._loss = None if given.loss is None else copier.callable(given.loss)
        self._step = given.step and copier.callable(given.step)

    def announce_loaded_layers(self) -> None:
        """Pretrained layers may be kept fixed on purpose, and the probes came too late to see them loaded."""
        for layer, original in zip(self.model.modules(), self._given.model.modules(), strict=True):
            # Initializing a weight writes it once.
            rewritten = any(weight._version > 1 for weight in original.parameters(recurse=False))
            if rewritten or getattr(original, "name_or_path", ""):
                nn.Module.load_state_dict(layer, {}, strict=False)

    def own_optimizer(self) -> Optimizer | None:
        """A copy of the one that was given, or the one that the model builds for itself."""
        given = self._given.optimizer
        optimizer = self._copier.optimizer(given) if given else lightning.optimizer_of(self.model)
        if optimizer and not optimizer.state:
            for group in optimizer.param_groups:  # A warm-up that has not begun holds the rate near zero.
                group.update({"lr": group["initial_lr"]} if "initial_lr" in group else {})
        return optimizer

    def adam(self, rate: float) -> Optimizer:
        """Half-precision weights need a larger epsilon, or the first update is NaN."""
        weights = list(self.model.parameters())
        weights += list(self._loss.parameters()) if isinstance(self._loss, nn.Module) else []
        half = any(weight.dtype == torch.float16 for weight in weights)
        sparse = any(getattr(layer, "sparse", False) is True for layer in self.model.modules())
        if sparse:  # Adam refuses sparse gradients, and this is the nearest that takes both kinds.
            return torch.optim.Adagrad(dict.fromkeys(weights), 10 * rate)
        return torch.optim.Adam(dict.fromkeys(weights), rate, eps=1e-4 if half else 1e-8)

    def forward(self, batch: Any) -> calling.Pass:
        return calling.forward(self.model, batch, self._loss, self._step, untyped=self._untyped)

    def update(self, optimizer: Optimizer, batch: Any) -> None:
        def closure() -> Any:
            optimizer.zero_grad()
            self.model.zero_grad()
            loss = self.forward(batch).loss
            self._backward(loss)
            return loss

        if isinstance(optimizer, torch.optim.LBFGS):
            cast(Any, optimizer).step(closure)
        else:
            closure()
            optimizer.step()

    def _backward(self, loss: Tensor) -> None:
        """`forward` may reach a weight outside the model, which was not copied and must keep its gradient."""
        ours = self._copier.tensors()
        kept = [(leaf, leaf.grad) for leaf in graph.leaves(loss.grad_fn) if id(leaf) not in ours]
        try:
            for leaf, _ in kept:
                leaf.grad = None
            cast(Any, loss).backward()
        finally:
            for leaf, gradient in kept:
                leaf.grad = gradient


class TorchLearner:
    def __init__(self, stand_in: StandIn, rate: float, fresh_batch: Callable[[], Any]) -> None:
        self._stand_in, self._batch, self._optimizer = stand_in, fresh_batch, stand_in.adam(rate)
        for layer in stand_in.model.modules():
            if isinstance(layer, _DROPOUTS):
                layer.eval()

    def read(self) -> Reading:
        loss, output, target = self._stand_in.forward(self._batch())
        return Reading(loss.item(), as_array(calling.scores_in(output)), as_array(target))

    def update(self) -> None:
        self._stand_in.update(self._optimizer, self._batch())


def as_array(tensor: object) -> Array | None:
    if not isinstance(tensor, Tensor) or not tensor.dim() or tensor.layout != torch.strided:
        return None
    return (tensor.float() if tensor.is_floating_point() else tensor).numpy(force=True)
