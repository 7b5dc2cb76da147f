"""The variables and attributes that a model's own Python names, followed from function to function."""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple, cast

from .. import places
from .arrays import keras

MAX_ITEMS = 32
"""A longer list holds data, and no code."""
_CALLED_BY_KERAS = (
    *("__call__", "call", "train_step", "compute_loss", "compute_metrics"),
    *("loss", "fn", "function", "activation"),
)


class Slot(NamedTuple):
    """For `getattr` and `setattr`."""

    owner: Any
    name: str


class _Namespace:
    """A dictionary's entries as attributes, which are set without Keras's tracking."""

    def __init__(self, entries: dict[str, Any]) -> None:
        self.__dict__ = entries


def slots_named_by(roots: Iterable[Any]) -> list[Slot]:
    names: set[str] = set(_CALLED_BY_KERAS)
    seen: dict[int, Any] = {}
    owners: dict[int, Any] = {}
    slots: dict[tuple[int, str], Slot] = {}
    pending = list(roots)
    while pending:
        while pending:
            if id(item := pending.pop()) in seen:
                continue
            seen[id(item)] = item
            pending += _parts(item)
            if type(item) is FunctionType and places.definition(item):
                names.update(_names_in(item.__code__))
                owners[id(item.__globals__)] = _Namespace(item.__globals__)
                for cell in filter(_is_filled, item.__closure__ or ()):
                    slots[id(cell), ""] = Slot(cell, "cell_contents")
                    pending.append(cell.cell_contents)
            elif isinstance(item, type):
                owners.update({id(kind): kind for kind in item.__mro__ if _is_users(kind.__module__)})
            elif _is_open(item):
                owners[id(vars(item))] = _Namespace(vars(item))
                pending.append(type(item))
        for key, owner in owners.items():
            for name in names.intersection(cast("dict[str, Any]", vars(owner))):
                if (key, name) not in slots:
                    slots[key, name] = Slot(owner, name)
                    pending.append(vars(owner)[name])
    return list(slots.values())


def _parts(item: Any) -> list[Any]:
    """What it holds in no variable of its own."""
    kind = cast("type[object]", type(item))
    if issubclass(kind, (list, tuple, dict)):
        return list(item.values() if issubclass(kind, dict) else item) if len(item) <= MAX_ITEMS else []
    if kind in (MethodType, staticmethod, classmethod):
        return [item.__func__, getattr(item, "__self__", None)]
    if kind is functools.partial:
        return [item.func, item.args, item.keywords]
    if kind is FunctionType:
        return [getattr(item, "__wrapped__", None)]
    if hasattr(kind, "python_function"):  # A `tf.function`.
        return [item.python_function]
    is_layer = isinstance(item, keras.layers.Layer)
    return item._flatten_layers(include_self=False, recursive=False) if is_layer else []


def _is_open(item: Any) -> bool:
    if type(item) is ModuleType:
        return _is_users(item.__name__)
    from_keras = isinstance(item, (keras.layers.Layer, keras.losses.Loss))
    return (from_keras or _is_users(type(item).__module__)) and hasattr(item, "__dict__")


@functools.lru_cache(maxsize=1024)
def _is_users(module: str) -> bool:
    path = getattr(sys.modules.get(module), "__file__", None)
    return places.is_users(path) if path else module == "__main__"


def _is_filled(cell: Any) -> bool:
    try:
        return cell.cell_contents is not None
    except ValueError:
        return False


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
