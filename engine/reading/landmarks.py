"""What the scanner seeks in a large log, and the hyperscan databases that find it."""

import contextlib
import os
import platform
import zlib
from typing import Any, NamedTuple, cast

import hyperscan

from ...kb import places
from ...kb.sealed import read_sealed, write_sealed
from ..failures.notices import ENDINGS, ERROR_LINES, EXITS
from ..patterns import EXCEPTION_ENDINGS

_hyperscan = cast(Any, hyperscan)
_FIRST_ONLY: int = _hyperscan.HS_FLAG_SINGLEMATCH
_MULTILINE: int = _hyperscan.HS_FLAG_MULTILINE
_CASELESS: int = _hyperscan.HS_FLAG_CASELESS

# Every occurrence of these is looked at.
FAILURES = (
    rf"[A-Za-z](?:{EXCEPTION_ENDINGS})(?:\x1b\[[0-9;]{{1,8}}m){{0,2}}(?::|\(['\"]|\r|\n|\"|\\n)",
    r"  raise [A-Za-z]|Fatal Python error|fatal exception|definitely lost in|== Invalid ",
    *ENDINGS,
)
# Of these, and of the signatures' literals, the first in each block is enough to show its kind.
ERRORS = (r"Traceback \(most recent", *ERROR_LINES, *EXITS)
# Of these the scanner keeps where each spell begins: after "loss" or "cost", "norm", any other name, and
# in a table. Naming only a word's last letter makes hyperscan seek the rare "nan" and not the common word.
_NAN = r"-?(?:nan|NaN|NAN|Nan|inf|Inf)[^a-z]"
NOT_FINITE = (
    rf"[sSt]['\":= ]{{1,5}}(?:tensor\()?{_NAN}",
    rf"m['\":= ]{{1,5}}{_NAN}",
    rf"[^sStm]['\"]?[:=] ?{_NAN}",
    r"[,;\t ]\"?-?(?:nan|NaN|inf|#NUM!)\"?(?:[,;\t\r\n]| +[0-9n])",
)
# Validation is logged too seldom for evenly spaced samples to meet it.
VALIDATION = r"(?:[Vv]al|eval|[Tt]est)[a-z]{0,7}[ _/][Ll]oss"


class Scanner(NamedTuple):
    database: Any

    def scan(self, block: bytes, start: int, end: int) -> list[tuple[int, int]]:
        """The number of each pattern that matches in that part, and where its match ends."""
        hits: list[tuple[int, int]] = []

        def note(number: int, _from: int, to: int, _flags: int, _context: object) -> None:
            hits.append((number, start + to))

        self.database.scan(memoryview(block)[start:end], match_event_handler=note)
        return hits


def _compile(name: str, patterns: list[str], flags: list[int], *, literal: bool = False) -> Scanner:
    """Compiling takes as long as scanning 400 MB, so the database is cached.

    It belongs to one type of processor, and a cluster's nodes share a home folder. hyperscan refuses one
    that this processor cannot run, and then it is compiled afresh.
    """
    path = os.path.join(places.cache_folder(), f"{name}-{platform.machine()}.hyperscan")
    stamp = b"%08x" % zlib.crc32(ascii((patterns, flags)).encode())
    with contextlib.suppress(_hyperscan.error):
        if (stored := read_sealed(path)) and stored.startswith(stamp):
            database = _hyperscan.loadb(stored[len(stamp) :], _hyperscan.HS_MODE_BLOCK)
            database.scratch = _hyperscan.Scratch(database)
            return Scanner(database)
    from pathlib import Path

    database = _hyperscan.Database()
    expressions = [pattern.encode() for pattern in patterns]
    database.compile(expressions=expressions, ids=list(range(len(patterns))), flags=flags, literal=literal)
    write_sealed(path, lambda draft: Path(draft).write_bytes(stamp + _hyperscan.dumpb(database)))
    return Scanner(database)


class Scanners:
    """Loaded once for all of a folder's logs. Two threads may not read with the same ones."""

    def __init__(self, literals: list[str]) -> None:
        self.landmarks = _landmark_scanner()
        self.signatures = _compile(
            "signatures", literals, [_CASELESS | _FIRST_ONLY] * len(literals), literal=True
        )
        self.validation = _compile("validation", [VALIDATION], [_FIRST_ONLY])


def _landmark_scanner() -> Scanner:
    """Patterns are numbered in the order of FAILURES, ERRORS and NOT_FINITE."""
    # A word boundary costs the scan dearly, and the parser checks each hit anyway.
    patterns = [
        pattern.replace(r"\b", "").replace("$", r"[\r\n\"\\]")
        for pattern in (*FAILURES, *ERRORS, *NOT_FINITE)
    ]
    return _compile(
        "landmarks",
        patterns,
        [_MULTILINE] * len(FAILURES) + [_MULTILINE | _FIRST_ONLY] * len(ERRORS + NOT_FINITE),
    )
