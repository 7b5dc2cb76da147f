"""Copies of the user's model, loss and optimizer that refer to each other and never to the originals."""

import copy
import functools
import types
from collections.abc import Iterator
from typing import Any, cast

from torch import Tensor, nn
from torch.optim import Optimizer

from ...guest import places
from ...guest.pytorch.tensors import tensors_in
from ..subject import ProbeError

_NOT_CARRIED_OVER = ("step", "state", "param_groups")
"""A scheduler sets `step` on the instance, bound to the original."""
_HOOKS = ("_forward_hooks", "_forward_pre_hooks", "_backward_hooks", "_backward_pre_hooks")


class Copier:
    def __init__(self) -> None:
        self._memo: dict[int, Any] = {}

    def module(self, module: nn.Module) -> nn.Module:
        for layer in module.modules():
            # `weight_norm`, or an output kept for later, leaves tensors that refuse to be copied.
            for tensor in tensors_in(list(vars(layer).values())):
                if not tensor.is_leaf:
                    self._memo.setdefault(id(tensor), tensor.detach().clone())
                elif isinstance(tensor, nn.UninitializedBuffer):  # So does a lazy normalization.
                    blank = cast(Any, nn.UninitializedBuffer)(device=tensor.device, dtype=tensor.dtype)
                    self._memo.setdefault(id(tensor), blank)
        twin: nn.Module = self._deep(module, "the model")
        # A layer may bind functions to itself as it is copied, as torchmetrics does.
        self._memo |= {id(made): made for made in (*twin.modules(), *twin.parameters())}
        # `deepcopy` shares functions, and a lambda or a hook may close over the original layers.
        for layer in twin.modules():
            attributes = vars(layer)
            for held in (attributes, *(attributes.get(name, {}) for name in _HOOKS)):
                for key, value in list(held.items()):
                    if isinstance(value, types.FunctionType):
                        held[key] = self.callable(value)
        return twin

    def callable(self, given: Any) -> Any:
        """A function is rebuilt, so that the models which it names are the copies."""
        if id(given) in self._memo:
            return self._memo[id(given)]
        if isinstance(given, nn.Module):
            return self.module(given)
        if isinstance(given, functools.partial):
            keywords = {name: self._named(value) for name, value in given.keywords.items()}
            return functools.partial(
                self.callable(cast(Any, given).func), *map(self._named, given.args), **keywords
            )
        if isinstance(given, types.MethodType):
            return types.MethodType(given.__func__, self.callable(given.__self__))
        if isinstance(given, types.FunctionType):
            may_name_a_model = given.__closure__ or places.is_users(given.__code__.co_filename)
            return self._function(given) if may_name_a_model else given
        return self._deep(given, "the loss")

    def _function(self, function: types.FunctionType) -> types.FunctionType:
        is_users = places.is_users(function.__code__.co_filename)
        names = dict(function.__globals__) if is_users else function.__globals__
        old_cells = function.__closure__ or ()
        cells = tuple(types.CellType() for _ in old_cells)
        twin = self._memo[id(function)] = types.FunctionType(function.__code__, names, closure=cells)
        twin.__defaults__ = function.__defaults__ and tuple(map(self._named, function.__defaults__))
        twin.__kwdefaults__ = function.__kwdefaults__
        vars(twin).update(vars(function))
        for name in names.keys() & set(_names_in(function.__code__) if is_users else ()):
            names[name] = self._named(names[name])
        for cell, old in zip(cells, old_cells, strict=True):
            try:
                held = old.cell_contents
            except ValueError:
                continue  # The variable has no value yet.
            cell.cell_contents = self._named(held)
        return twin

    def _named(self, value: Any) -> Any:
        if isinstance(value, Tensor) and value.requires_grad and value.is_leaf:
            return self._deep(value, "the loss")
        if isinstance(value, nn.Module | types.FunctionType) or (
            isinstance(value, types.MethodType) and isinstance(value.__self__, nn.Module)
        ):
            return self.callable(value)
        return self._memo.get(id(value), value)

    def optimizer(self, optimizer: Optimizer) -> Optimizer:
        """`deepcopy` would drop a subclass's own attributes, and the probes would not see it built."""
        kind = type(optimizer)
        twin = self._memo[id(optimizer)] = kind.__new__(kind)
        groups = self._deep(optimizer.param_groups, "the optimizer")
        Optimizer.__init__(twin, groups, dict(optimizer.defaults))
        twin.state = self._deep(optimizer.state, "the optimizer")
        for name, value in vars(optimizer).items():
            if name not in _NOT_CARRIED_OVER and not name.endswith("_hooks"):
                vars(twin)[name] = self._deep(value, "the optimizer")
        return twin

    def tensors(self) -> set[int]:
        """The ids of the tensors made so far."""
        return {id(made) for made in self._memo.values() if isinstance(made, Tensor)}

    def _deep(self, value: Any, what: str) -> Any:
        try:
            return copy.deepcopy(value, self._memo)
        except Exception as error:
            raise ProbeError(
                f"{what} cannot be copied ({error}), and probing must not change it: "
                "put your own loop inside `with trainhelp.watch():` instead"
            ) from error


def _names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)
