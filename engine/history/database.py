"""Opening the history's file, and switching the history off."""

import contextlib
import os
import sqlite3
import zlib
from collections.abc import Generator

from ...kb import places

FORMAT = 2
"""The number of migrations in schema.py, kept in the file as its user_version."""
WAIT_SECONDS = 20.0


class HistoryError(Exception):
    """The history cannot be read or changed. The message is one line for the user."""


def path() -> str:
    return os.path.join(places.data_folder(), "history.sqlite")


def _off_marker() -> str:
    return os.path.join(places.data_folder(), "history-off")


def is_on() -> bool:
    setting = os.environ.get("TRAINHELP_HISTORY", "").lower()
    return setting not in ("off", "0", "no", "false") and not os.path.exists(_off_marker())


@contextlib.contextmanager
def explained() -> Generator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, zlib.error) as error:
        raise HistoryError(f"cannot use the history in {places.shortened(path())}: {error}") from None


def _touch(file: str) -> None:
    if not os.path.exists(file):
        os.makedirs(places.data_folder(), places.PRIVATE_FOLDER, exist_ok=True)
        os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))


def _remove(file: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.remove(file)


def switch(on: bool) -> None:
    with explained():
        (_remove if on else _touch)(_off_marker())


def clear() -> None:
    """Removing the file leaves no rows behind in free pages, and works on a damaged one too."""
    with explained():
        _remove(path())
        _remove(path() + "-journal")


@contextlib.contextmanager
def opened(wait_seconds: float = WAIT_SECONDS) -> Generator[sqlite3.Connection]:
    """The history in the present format. Leaving the block commits."""
    with explained():
        _touch(path())
        with contextlib.closing(
            sqlite3.connect(path(), timeout=wait_seconds, isolation_level="IMMEDIATE")
        ) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            [(version,)] = connection.execute("PRAGMA user_version")
            if version > FORMAT:
                raise HistoryError("the history was written by a later release: upgrade trainhelp")
            if version < FORMAT:
                from .schema import migrate

                migrate(connection)
            with connection:
                yield connection
