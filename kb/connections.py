"""SQLite connections to the cache's files, which are replaced whole and never changed in place."""

import contextlib
import os
import sqlite3

from .sealed import write_sealed


def _connect(address: str) -> sqlite3.Connection:
    # From Python 3.12, threads that share a connection also share its cached statements, and mix their rows.
    return sqlite3.connect(address, uri=True, check_same_thread=False, cached_statements=0)


def _address(path: str, options: str) -> str:
    """Every byte is escaped, since a folder's name may hold `?`, `#` or `%`."""
    return f"file:%{os.fsencode(path).hex('%')}?{options}"


def in_memory() -> sqlite3.Connection:
    return _connect(":memory:")


def read_only(path: str) -> sqlite3.Connection:
    """It takes no locks, which a cluster's file system may refuse, or ask a server for."""
    return _connect(_address(path, "mode=ro&immutable=1"))


def save(connection: sqlite3.Connection, path: str) -> None:
    def fill(draft: str) -> None:
        # Python has no `Connection.serialize` with an SQLite before 3.36, as on RHEL 8 and 9.
        with contextlib.closing(_connect(_address(draft, "nolock=1"))) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            connection.backup(copy)

    with contextlib.suppress(sqlite3.OperationalError):  # This is how SQLite reports a full disk.
        write_sealed(path, fill)
