"""The parts of a large log that are worth parsing, kept within a fixed amount of memory."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from .lines import CUT, GAP

MAX_GROUPS = 64
KINDS_AT_EACH_END = 4
LINE_REACH = 20_000
"""A wide table's row, or a traceback in one JSON record, is misread if it is cut."""


class Piece(NamedTuple):
    offset: int
    content: bytes
    starts_a_line: bool


class Block(NamedTuple):
    """A stretch of the log. Only `start` to `end` is new; the rest is there to be quoted."""

    content: bytes
    offset: int
    start: int
    end: int

    def piece(self, start: int, end: int) -> Piece:
        """That part, widened to whole lines unless they are endless."""
        start, end = max(start, 0), min(end, len(self.content))
        reach = max(0, start - LINE_REACH)
        line_start = max(self.content.rfind(mark, reach, start) for mark in (b"\n", b"\r")) + 1
        line_ends = [self.content.find(mark, end, end + LINE_REACH) for mark in (b"\n", b"\r")]
        start = line_start or max(0, start - 200)
        end = min((at + 1 for at in line_ends if at >= 0), default=end + 200)
        return Piece(self.offset + start, self.content[start:end], line_start > 0)


class Kinds:
    """The first and the latest occurrence of each kind of hit.

    A log can hold endless kinds, so each group of them keeps its earliest and its latest few. A flood
    in one group then cannot push out the only failure of another.
    """

    def __init__(self) -> None:
        self._groups: dict[Hashable, dict[Hashable, list[Piece]]] = defaultdict(dict)

    def _group(self, name: Hashable) -> dict[Hashable, list[Piece]]:
        return self._groups[name if name in self._groups or len(self._groups) < MAX_GROUPS else None]

    def is_new(self, group: Hashable, kind: Hashable) -> bool:
        return kind not in self._group(group)

    def keep(self, group: Hashable, kind: Hashable, piece: Piece) -> None:
        kinds = self._group(group)
        kinds[kind] = [*kinds.get(kind, [])[:1], piece]
        if len(kinds) > 2 * KINDS_AT_EACH_END:
            del kinds[list(kinds)[KINDS_AT_EACH_END]]

    def pieces(self) -> list[Piece]:
        return [piece for kinds in self._groups.values() for kept in kinds.values() for piece in kept]


def joined(pieces: Iterable[Piece]) -> bytes:
    parts: list[bytes] = []
    reached = 0
    for offset, content, starts_a_line in sorted(pieces):
        if offset > reached:
            parts.append(f"\n{GAP}\n{'' if starts_a_line else CUT}".encode())
        parts.append(content[max(0, reached - offset) :])
        reached = max(reached, offset + len(content))
    return b"".join(parts)
