"""Writing a session's rows, and keeping the history within its bounds."""

import json
import sqlite3
import time
import zlib
from typing import Any, NamedTuple

MAX_SESSIONS = 100_000
"""A session goes when this many have followed it, or if it has a fix, when this many more have one."""
MAX_BYTES = 500_000_000
"""A session takes 1 to 2 kB, so only very long ones reach this. It never costs one that has a fix."""
ALWAYS_KEPT = 1000


class Row(NamedTuple):
    time: float
    fingerprint: str
    summary: str
    verdict: str
    case_id: str | None
    messages: list[str]
    answer: dict[str, Any]


def store(connection: sqlite3.Connection, row: Row, session_id: int | None = None) -> int:
    """Add a session, or replace all but the fix of that one. The caller holds the write lock."""
    [fix] = connection.execute("SELECT fix FROM sessions WHERE id = ?", [session_id]).fetchone() or [None]
    connection.execute("DELETE FROM sessions WHERE id = ?", [session_id])
    connection.execute("INSERT OR IGNORE INTO problems (fingerprint) VALUES (?)", [row.fingerprint])
    unanswered = row.verdict == "unknown" or (row.verdict == "possible" and row.answer["failure"])
    day = time.strftime("%Y-%m-%d", time.localtime(row.time)) if unanswered else None
    inserted = connection.execute(
        "INSERT INTO sessions (id, time, problem, summary, verdict, case_id, fix, unanswered_on) "
        "SELECT ?, ?, id, ?, ?, ?, ?, ? FROM problems WHERE fingerprint = ?",
        [session_id, row.time, row.summary, row.verdict, row.case_id, fix, day, row.fingerprint],
    )
    stored = inserted.lastrowid or 0
    packed = zlib.compress(json.dumps([row.messages, row.answer]).encode())
    connection.execute("INSERT INTO details VALUES (?, ?)", [stored, packed])
    if session_id is None:
        _drop_the_oldest(connection, stored)
    return stored


def unpacked(details: bytes) -> tuple[list[str], dict[str, Any]]:
    """A session's messages and answer."""
    messages, answer = json.loads(zlib.decompress(details))
    return messages, answer


def store_fix(connection: sqlite3.Connection, session_id: int, fix: str) -> bool:
    """False if there is no such session."""
    if not connection.execute("UPDATE sessions SET fix = ? WHERE id = ?", [fix, session_id]).rowcount:
        return False
    others = "SELECT id FROM sessions WHERE fix IS NOT NULL AND id != ? ORDER BY id DESC LIMIT -1 OFFSET ?"
    connection.execute(f"DELETE FROM sessions WHERE id IN ({others})", [session_id, MAX_SESSIONS - 1])
    return True


def _drop_the_oldest(connection: sqlite3.Connection, latest: int) -> None:
    """Ids count the sessions, so nothing has to be counted here."""
    without_a_fix = "FROM sessions WHERE fix IS NULL AND id <= ?"
    connection.execute(f"DELETE {without_a_fix}", [latest - MAX_SESSIONS])
    oldest = f"DELETE FROM sessions WHERE id = (SELECT id {without_a_fix} ORDER BY id LIMIT 1)"
    while _bytes_in_use(connection) > MAX_BYTES:
        if not connection.execute(oldest, [latest - ALWAYS_KEPT]).rowcount:
            return


def _bytes_in_use(connection: sqlite3.Connection) -> int:
    names = ("page_count", "freelist_count", "page_size")
    pages, free, size = (connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
    return (pages - free) * size
