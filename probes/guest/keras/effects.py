"""Running the user's Python once more, without advancing its random streams, counters or variables.

A stream cannot be rewound afterwards, since a loading thread may have drawn on it meanwhile and would repeat
itself. So our thread alone is given a copy.
"""

from __future__ import annotations

import contextlib
import copy
import random
from collections.abc import Callable, Generator, Iterable
from threading import get_ident
from typing import Any

from .. import places
from .arrays import np
from .reach import Slot, slots_named_by

_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)
_HAPPEN_ONCE = ("_maybe_build", "initialize_all_variables", "global_seed_generator")
"""Keras will not do these again in the real step, so their draws count."""


class _Copies:
    def __init__(self) -> None:
        self.thread: int | None = get_ident()
        self._made: dict[int, Any] = {}

    def choose(self, generator: Any) -> Any:
        if get_ident() != self.thread or any(f.f_code.co_name in _HAPPEN_ONCE for f in places.frames()):
            return generator
        if id(generator) not in self._made:
            self._made[id(generator)] = copy.deepcopy(generator)
        return self._made[id(generator)]

    def method(self, generator: Any, name: str) -> Callable[..., Any]:
        return lambda *args, **kwargs: getattr(self.choose(generator), name)(*args, **kwargs)  # pyright: ignore


class _StandIn:
    def __init__(self, generator: Any, copies: _Copies) -> None:
        self._generator, self._copies = generator, copies

    def __getattr__(self, name: str) -> Any:
        return getattr(self._copies.choose(self._generator), name)

    @property
    def __class__(self) -> type:  # pyright: ignore[reportIncompatibleMethodOverride]
        return self._generator.__class__


def _has_a_stream(value: Any) -> bool:
    return isinstance(value, _GENERATORS) and not isinstance(value, random.SystemRandom)


@contextlib.contextmanager
def without_effects(roots: Iterable[Any], keep: Callable[[Any], Any], building: bool) -> Generator[None]:
    """`keep` gives a context that puts a value's own state back. Building may rightly set numbers."""
    copies = _Copies()
    with contextlib.ExitStack() as stack:
        stack.callback(setattr, copies, "thread", None)

        def replace(slot: Slot, stand_in: Any) -> None:
            stack.callback(_put_back, slot, getattr(*slot), lambda value: value is stand_in)
            setattr(*slot, stand_in)

        for slot in slots_named_by(roots):
            value = getattr(*slot)
            if type(value) in (int, float):
                if not building:
                    stack.callback(_put_back, slot, value, lambda now, was=value: now is not was)
            elif _has_a_stream(value):
                replace(slot, _StandIn(value, copies))
            elif type(value).__name__.endswith("method") and _has_a_stream(getattr(value, "__self__", None)):
                replace(slot, copies.method(value.__self__, value.__name__))
            else:
                stack.enter_context(keep(value))
        for module, generator in ((random, random._inst), (np.random, np.random.mtrand._rand)):  # pyright: ignore
            for name in module.__all__:
                if hasattr(generator, name):
                    replace(Slot(module, name), copies.method(generator, name))
        yield


def _put_back(slot: Slot, value: Any, is_ours: Callable[[Any], bool]) -> None:
    if is_ours(getattr(slot.owner, slot.name, value)):
        setattr(*slot, value)
