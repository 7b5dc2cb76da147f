"""The user's models, and the names of their layers and parameters."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple, cast

from torch import Tensor, nn

from .. import places
from ..identities import ByIdentity
from .tensors import is_sharded

MAX_MODELS = 32
_WRAPPERS = {"DistributedDataParallel": "module", "DataParallel": "module", "OptimizedModule": "_orig_mod"}


class Name(NamedTuple):
    model: str
    path: str
    held_in: str = ""
    """For a layer that its model does not register: the kind of container that holds it, or `nothing`."""

    def __str__(self) -> str:
        return self.path or self.model


def unwrapped(module: nn.Module) -> nn.Module:
    while inner := _WRAPPERS.get(type(module).__name__):
        module = getattr(module, inner)
    return module


def is_split_across_ranks(module: nn.Module) -> bool:
    """FSDP holds plain, whole weights for a time, so they do not always tell."""
    kinds = {kind.__name__ for layer in {type(each) for each in module.modules()} for kind in layer.__mro__}
    return bool(kinds & {"FSDPModule", "FullyShardedDataParallel"}) or any(
        map(is_sharded, module.parameters())
    )


class Models:
    def __init__(self, weight_maps: list[ByIdentity[Any, Any]]) -> None:
        self._names: ByIdentity[object, Name] = ByIdentity()
        weight_maps.append(self._names)
        self._tops: list[weakref.ref[nn.Module]] = []

    def __iter__(self) -> Iterator[nn.Module]:
        return (top for reference in self._tops if (top := reference()) is not None)

    def name(self, item: nn.Module | Tensor) -> Name | None:
        return self._names.get(item)

    def add(self, module: nn.Module) -> None:
        """Name a module that was called from outside any other, and everything in it."""
        module = unwrapped(module)
        if module in self._names:
            return
        top = _owner_on_the_stack(module)
        # One in eval mode is hidden in a list on purpose, as a teacher or a perceptual loss is.
        if top is module and module.training and (holder := _holder_on_the_stack(module)) is not None:
            self.add(holder)
            self.add_inner(module, holder)
            return
        has_weights = next(top.parameters(), None) is not None
        model = (has_weights and _variable_holding(top)) or type(top).__name__
        # Only a second model needs its own name in front of its layers'.
        self._name_tree(top, Name(model, model if has_weights and any(True for _ in self) else ""))
        if has_weights:
            self._tops = [*(weakref.ref(other) for other in self if other is not top), weakref.ref(top)]
            del self._tops[:-MAX_MODELS]

    def add_inner(self, module: nn.Module, parent: nn.Module) -> None:
        """Name a module that was called by another, which may have failed to register it."""
        if module in self._names or type(parent).__name__ in _WRAPPERS:
            self.add(module)
            return
        above = self._names.get(parent) or Name(type(parent).__name__, "")
        self._name_tree(parent, above)
        if module not in self._names:
            path, held_in = _attribute_holding(parent, module)
            self._name_tree(module, Name(above.model, _joined(above.path, path), held_in))

    def refresh(self) -> None:
        """Pick up layers and parameters that were replaced since their model was first seen."""
        for top in self:
            self._name_tree(top, self._names[top])

    def _name_tree(self, top: nn.Module, name: Name) -> None:
        for path, item in itertools.chain(cast(Any, top).named_modules(), top.named_parameters()):
            if item not in self._names:
                self._names[item] = Name(name.model, _joined(name.path, path), name.held_in)


def _joined(prefix: str, path: str) -> str:
    return ".".join(filter(None, (prefix, path.replace("_orig_mod.", ""))))


def _module_running(frame: FrameType) -> nn.Module | None:
    found = frame.f_locals.get("self") if "self" in frame.f_code.co_varnames else None
    return found if isinstance(found, nn.Module) else None


def _owner_on_the_stack(module: nn.Module) -> nn.Module:
    """A LightningModule, or a model whose `forward` is called directly, shows only as some frame's `self`."""
    for frame in places.user_frames():
        owner = _module_running(frame)
        if owner is not None and any(part is module for part in owner.modules()):
            module = unwrapped(owner)
    for frame in itertools.islice(places.user_frames(), 3):
        for owner in list(frame.f_locals.values()):
            if issubclass(type(owner), nn.Module) and any(part is module for part in owner.modules()):
                module = unwrapped(owner)
    return module


def _holder_on_the_stack(module: nn.Module) -> nn.Module | None:
    """A LightningModule that keeps the layer in a plain list, and calls it from its `training_step`."""
    for frame in itertools.islice(places.user_frames(), 3):
        holder = _module_running(frame)
        if holder is not None and holder is not module and _attribute_holding(holder, module)[1] != "nothing":
            return holder
    return None


def _variable_holding(module: nn.Module) -> str:
    for frame in places.user_frames():
        for name, value in list({**frame.f_globals, **frame.f_locals}.items()):
            if name != "self" and issubclass(type(value), nn.Module) and unwrapped(value) is module:
                return name
    return ""


def _attribute_holding(parent: nn.Module, module: nn.Module) -> tuple[str, str]:
    for attribute, value in vars(parent).items():
        if isinstance(value, (list, tuple, dict)) and not attribute.startswith("_modules"):
            held = cast(Any, value)
            for key, item in held.items() if isinstance(value, dict) else enumerate(held):
                parts = cast(Any, item) if isinstance(item, (list, tuple)) else [item]
                if any(part is module for part in parts):
                    return f"{attribute}[{key!r}]", type(held).__name__
    return type(module).__name__, "nothing"
