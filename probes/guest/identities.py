"""A weak mapping for keys such as tensors, whose `==` is not identity."""

from __future__ import annotations

import contextlib
import weakref
from collections.abc import Generator
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class ByIdentity(Generic[K, V]):
    """Looking up makes no weak reference, which keeps it cheap enough for every step."""

    def __init__(self) -> None:
        self._values: dict[int, V] = {}
        self._keys: dict[int, weakref.ref[K]] = {}

    def __contains__(self, key: K) -> bool:
        return id(key) in self._values

    def __getitem__(self, key: K) -> V:
        return self._values[id(key)]

    def __setitem__(self, key: K, value: V) -> None:
        number = id(key)
        self._keys[number] = weakref.ref(key, lambda _: self._forget(number))
        self._values[number] = value

    def get(self, key: K) -> V | None:
        return self._values.get(id(key))

    def discard(self, key: K) -> None:
        self._forget(id(key))

    def living(self) -> list[K]:
        return [key for reference in list(self._keys.values()) if (key := reference()) is not None]

    def clear(self) -> None:
        self._values.clear()
        self._keys.clear()

    @contextlib.contextmanager
    def letting_go(self, key: K) -> Generator[None, None, None]:
        """Without the weak reference to this key, for a while."""
        held = self._keys.pop(id(key), None) is not None
        try:
            yield
        finally:
            if held:
                self[key] = self[key]

    def _forget(self, number: int) -> None:
        self._values.pop(number, None)
        self._keys.pop(number, None)
