"""The index as a cache: opened when fresh, brought up to date and replaced atomically when not."""

import contextlib
import marshal
import os
import sqlite3
import zlib
from collections.abc import Callable
from functools import lru_cache

from .. import __version__
from . import connections, places
from .folders import Folder, FolderError, Stamp, page_stamps, team_folders
from .index import Index
from .sealed import is_intact, read_sealed
from .shelf import Shelf


def _checksum(value: object) -> int:
    # Later versions of marshal write equal values differently, according to which objects are shared.
    return zlib.crc32(marshal.dumps(value, 2)) >> 1  # pyright: ignore[reportArgumentType]


def _state() -> int:
    """A checksum that changes with the built-in cases, worked out without reading any of them.

    They go by release. Installing or checking out other files touches their folders, which covers two
    builds that share a version number.
    """
    package = os.path.dirname(places.BUILT_IN)
    paths = [entry.path for folder in (package, places.BUILT_IN) for entry in os.scandir(folder)]
    stamps: list[object] = [__version__]
    for path in sorted(path for path in paths if not path.endswith("__pycache__")):
        with contextlib.suppress(OSError):
            status = os.stat(path)
            stamps.append((path, status.st_size, status.st_mtime_ns))
    return _checksum(stamps)


def _path(team_folder: str = "") -> str:
    """One file for each installation and team folder, so that they do not evict each other."""
    name = f"{'team' if team_folder else 'index'}-{_checksum([places.BUILT_IN, team_folder]):08x}.sqlite"
    return os.path.join(places.cache_folder(), name)


def open_index(
    before_building: Callable[[], None] = lambda: None, folders: list[Folder] | None = None
) -> Index:
    """The built-in cases with these folders, or with the team's, as they are at this moment."""
    path, state = _path(), _state()
    skipped: list[str] = []
    try:
        built_in = _opened(path, state)
    except (OSError, sqlite3.DatabaseError):
        before_building()
        built_in = _rebuilt(path, state)
        skipped += built_in.listed("mistakes")
    shelves: list[Shelf] = []
    for folder in team_folders() if folders is None else folders:
        try:
            stamps = page_stamps(folder.path)
        except FolderError as error:
            skipped.append(str(error))
            continue
        try:
            connection = _connect(_path(folder.path), _checksum([state, stamps]))
        except (OSError, sqlite3.DatabaseError):
            before_building()
            connection, mistakes = _updated(folder.path, stamps, built_in, state)
            skipped += mistakes
        shelves.append(Shelf(connection, folder))
    return built_in.with_shelves(shelves, skipped)


def _connect(path: str, state: int) -> sqlite3.Connection:
    if not is_intact(path):
        raise sqlite3.DatabaseError("the index is missing or damaged")
    connection = connections.read_only(path)
    if connection.execute("PRAGMA user_version").fetchone() != (state,):
        connection.close()
        raise sqlite3.DatabaseError("the index is stale")
    return connection


@lru_cache(maxsize=1)
def _opened(path: str, state: int) -> Index:
    return Index(_connect(path, state))


@lru_cache(maxsize=1)
def _rebuilt(path: str, state: int) -> Index:
    from .build import build
    from .library import read_library

    connection = build(read_library())
    _store(connection, path, state)
    return Index(connection)


def _updated(
    folder: str, stamps: list[Stamp], model: Index, basis: int
) -> tuple[sqlite3.Connection, list[str]]:
    """The work is done on a copy in memory, so readers need no lock, and a kill leaves the old file whole."""
    from .shelving import update

    connection = _copy_of(_path(folder), basis)
    mistakes = update(connection, folder, stamps, model)
    connection.execute(f"PRAGMA application_id = {basis}")
    _store(connection, _path(folder), _checksum([basis, stamps]))
    first_of_each = {mistake.path: str(mistake) for mistake in reversed(mistakes)}
    return connection, sorted(first_of_each.values())


def _copy_of(path: str, basis: int) -> sqlite3.Connection:
    """A team folder's last database, or an empty one if that is damaged or was made by another release."""
    connection = connections.in_memory()
    if read_sealed(path):
        with (
            contextlib.suppress(sqlite3.DatabaseError),
            contextlib.closing(connections.read_only(path)) as stored,
        ):
            if stored.execute("PRAGMA application_id").fetchone() == (basis,):
                stored.backup(connection)
    return connection


def store(connection: sqlite3.Connection) -> None:
    """Make a freshly built index of the built-in cases the cached one."""
    _store(connection, _path(), _state())
    _opened.cache_clear()


def _store(connection: sqlite3.Connection, path: str, state: int) -> None:
    connection.execute(f"PRAGMA user_version = {state}")
    connections.save(connection, path)


def discard_damaged() -> bool:
    """Remove any index that a disk has spoilt without a write, and say whether there was one."""
    removed = False
    for path in (_path(), *(_path(folder.path) for folder in team_folders())):
        if not read_sealed(path):
            with contextlib.suppress(OSError):
                os.remove(path)
                removed = True
    return removed
