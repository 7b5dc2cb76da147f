"""A PyTorch model, its data, loss and optimizer, as the experiments see them."""

import contextlib
import functools
import itertools
from collections.abc import Callable, Generator
from typing import Any, cast

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from ...guest.pytorch.models import unwrapped
from ...guest.pytorch.tensors import is_sharded, readable
from .. import batches
from ..subject import DEFAULT_RATE, SMALL_BATCH, Array, Footprint, Given, Learner, ProbeError, kind_of
from .calling import split
from .feeding import Feed
from .stand_in import StandIn, TorchLearner, as_array


class TorchSubject:
    def __init__(self, given: Given, max_steps: int) -> None:
        # Accelerate wraps the optimizer in one that steps the original.
        optimizer = getattr(given.optimizer, "optimizer", given.optimizer)
        self._given = given._replace(model=unwrapped(given.model), optimizer=optimizer)
        self._model: nn.Module = self._given.model
        _check(self._given)
        weights = list(self._model.parameters())
        like = next((weight for weight in weights if weight.is_floating_point()), weights[0])
        self._feed, self._device = Feed(given.data, given.batch_size, max_steps, like), like.device
        self.device = like.device.type
        self.brings_optimizer, self.brings_loader = optimizer is not None, self._feed.is_loader

    @contextlib.contextmanager
    def preserved(self) -> Generator[None]:
        devices = {w.device for w in self._model.parameters() if w.device.type == self.device != "cpu"}
        forked = cast(Any, torch.random).fork_rng(devices, device_type=self.device if devices else "cuda")
        with forked, torch.inference_mode(False), torch.enable_grad():
            yield

    def device_memory(self) -> tuple[int, int] | None:
        if self.device != "cuda":
            return None
        free, total = torch.cuda.mem_get_info(self._device)
        cached = torch.cuda.memory_reserved(self._device) - torch.cuda.memory_allocated(self._device)
        return free + cached, total

    def footprint(self) -> Footprint:
        return _sizes(self._model, self._given.optimizer)

    def with_activations(self, footprint: Footprint) -> Footprint:
        """From what autograd keeps for two rows and for four, so that the whole batch need not fit."""
        stand_in, rows = self._stand_in(), batches.rows_of(self._first_batch)
        if rows and rows > 4:
            two, four = (self._kept(stand_in, batches.spread(self._first_batch, n)) for n in (2, 4))
            kept = four + (four - two) * (rows - 4) // 2
        else:
            kept = self._kept(stand_in, self._first_batch)
        return _sizes(stand_in.model, self._given.optimizer)._replace(activations=kept, rows=rows)

    def _kept(self, stand_in: StandIn, batch: Any) -> int:
        sizes: dict[int, int] = {}

        def note(tensor: Tensor) -> Tensor:
            if tensor.layout == torch.strided:
                sizes[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage().nbytes()
            return tensor.detach()

        with torch.autograd.graph.saved_tensors_hooks(note, lambda tensor: tensor):
            stand_in.forward(self._feed.placed(batch))
        weights = {
            w.untyped_storage().data_ptr()
            for w in map(readable, stand_in.model.parameters())
            if w is not None
        }
        return sum(size for address, size in sizes.items() if address not in weights)

    def train(self, go_on: Callable[[int], bool], *, small: bool) -> None:
        stand_in = self._stand_in()
        own = stand_in.own_optimizer()
        optimizer, self.brings_optimizer = own or stand_in.adam(DEFAULT_RATE), own is not None
        stand_in.announce_loaded_layers()
        loader, steps = self._feed.loader(), 0
        while True:
            before = steps
            for batch in loader:
                stand_in.update(
                    optimizer, self._feed.placed(batches.spread(batch, SMALL_BATCH) if small else batch)
                )
                if not go_on(steps := steps + 1):
                    return
            if steps == before:
                if not steps and not self.brings_loader:
                    raise ProbeError("`data` gave no batch")
                return

    def _stand_in(self) -> StandIn:
        return StandIn(self._given, untyped=self._feed.untyped)

    @functools.cached_property
    def _first_batch(self) -> Any:
        for batch in itertools.islice(self._feed.loader(), 1):
            return batch
        raise ProbeError("`data` gave no batch")

    def _small_batch(self) -> Any:
        return self._feed.placed(batches.spread(self._first_batch, SMALL_BATCH))

    def small_inputs(self) -> list[Array]:
        arrays = map(as_array, batches.arrays_in(split(self._small_batch())[0]))
        return [array for array in arrays if array is not None]

    def learner(self, rate: float) -> Learner:
        return TorchLearner(self._stand_in(), rate, self._small_batch)

    def cross_talk(self) -> None:
        return None


def _check(given: Given) -> None:
    weights = list(given.model.parameters())
    if not weights:
        raise ProbeError("the model has no parameters; if its layers are in a plain list, use nn.ModuleList")
    if any(is_sharded(weight) or weight.is_meta for weight in weights) or "FullySharded" in kind_of(
        given.model
    ):
        raise ProbeError(
            "the model's weights are sharded, offloaded or on the meta device: use `trainhelp run`"
        )
    if any(isinstance(m, torch.jit.ScriptModule) and list(m.parameters()) for m in given.model.modules()):
        raise ProbeError("a copy of a TorchScript module cannot be trained: pass the model before scripting")
    if given.loss is not None and (isinstance(given.loss, type) or not callable(given.loss)):
        raise ProbeError(f"`loss` must be like nn.MSELoss() or F.mse_loss, not {kind_of(given.loss)}")
    if given.loss is not None and given.step:
        raise ProbeError("pass `loss` or `step`, not both: a step computes its own loss")
    if given.optimizer is not None and not isinstance(given.optimizer, Optimizer):
        raise ProbeError(
            f"`optimizer` must be one built on the model's parameters, not {kind_of(given.optimizer)}"
        )


def _sizes(model: nn.Module, optimizer: Optimizer | None) -> Footprint:
    def total(tensors: Any) -> int:
        return sum(values.nbytes for values in map(readable, tensors) if values is not None)

    gradients = total(weight for weight in model.parameters() if weight.requires_grad)
    if optimizer and optimizer.state:
        state = total(v for kept in optimizer.state.values() for v in kept.values() if isinstance(v, Tensor))
    elif isinstance(optimizer, torch.optim.SGD):
        state = gradients * bool(optimizer.defaults["momentum"])
    else:
        # Only Adam's is known before a step. Counting none for the others keeps the sum a lower bound.
        state = 2 * gradients * (not optimizer or isinstance(optimizer, torch.optim.Adam | torch.optim.AdamW))
    return Footprint(total([*model.parameters(), *model.buffers()]), gradients, state)
