"""The history's tables. To change them, add a migration and raise FORMAT; never edit a released one."""

import json
import sqlite3
import zlib
from typing import Any

import sqlite_utils

MIGRATIONS: Any = sqlite_utils.Migrations("history")


@MIGRATIONS()
def create_sessions(database: Any) -> None:
    required = {
        "time": float,
        "fingerprint": str,
        "summary": str,
        "verdict": str,
        "messages": str,
        "answer": str,
    }
    columns = {"id": int, **required, "case_id": str, "fix": str}
    sessions = database["sessions"].create(columns, pk="id", not_null=set(required))
    sessions.create_index(["fingerprint"])
    # Trimming goes through this index, and so never reads the rows themselves.
    sessions.create_index(["fix"])


_SAME_DAY = "SELECT 1 FROM sessions WHERE problem = {row}.problem AND unanswered_on = {row}.unanswered_on"
_TALLY = f"""UPDATE problems SET
    times = times {{sign}} 1,
    unanswered_times = unanswered_times {{sign}} ({{row}}.unanswered_on IS NOT NULL),
    unanswered_days = unanswered_days {{sign}} ({{row}}.unanswered_on NOT NULL AND NOT EXISTS ({_SAME_DAY}))
WHERE id = {{row}}.problem"""


@MIGRATIONS()
def tally_problems_and_pack_details(database: Any) -> None:
    """No look-up reads more as the history grows, and a search need not pass over the logs' text."""
    earlier = list(database.query("SELECT *, date(time, 'unixepoch', 'localtime') AS day FROM sessions"))
    database["sessions"].drop()

    counts = dict.fromkeys(("times", "unanswered_times", "unanswered_days"), 0)
    columns = {"id": int, "fingerprint": str, **dict.fromkeys(counts, int)}
    problems = database["problems"].create(columns, pk="id", not_null=set(counts), defaults=counts)
    problems.create_index(["fingerprint"], unique=True)
    problems.create_index(["unanswered_days", "unanswered_times"])
    required = {"time": float, "problem": int, "summary": str, "verdict": str}
    columns = {"id": int, **required, "case_id": str, "fix": str, "unanswered_on": str}
    sessions = database["sessions"].create(columns, pk="id", not_null=set(required))
    sessions.create_index(["problem", "time"])
    sessions.create_index(["fix"])
    database["details"].create({"id": int, "packed": bytes}, pk="id", not_null={"packed"})
    for definition in (
        "INDEX fixes ON sessions (problem) WHERE fix IS NOT NULL",
        "INDEX unanswered ON sessions (problem, unanswered_on) WHERE unanswered_on IS NOT NULL",
        f"TRIGGER added BEFORE INSERT ON sessions BEGIN {_TALLY.format(row='NEW', sign='+')}; END",
        f"TRIGGER dropped AFTER DELETE ON sessions BEGIN {_TALLY.format(row='OLD', sign='-')}; "
        "DELETE FROM problems WHERE id = OLD.problem AND times = 0; "
        "DELETE FROM details WHERE id = OLD.id; END",
    ):
        database.execute(f"CREATE {definition}")

    for row in earlier:
        failed = row["verdict"] == "possible" and json.loads(row["answer"])["failure"] is not None
        database.execute("INSERT OR IGNORE INTO problems (fingerprint) VALUES (:fingerprint)", row)
        database.execute(
            "INSERT INTO sessions SELECT :id, :time, id, :summary, :verdict, :case_id, :fix, :day "
            "FROM problems WHERE fingerprint = :fingerprint",
            row if failed or row["verdict"] == "unknown" else row | {"day": None},
        )
        packed = zlib.compress(f"[{row['messages']}, {row['answer']}]".encode())
        database.execute("INSERT INTO details VALUES (?, ?)", [row["id"], packed])


def migrate(connection: sqlite3.Connection, migrations: Any = MIGRATIONS) -> None:
    """All or nothing, under the write lock: many ranks may find the same old file at once."""
    database: Any = sqlite_utils.Database(connection, execute_plugins=False)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        migrations.apply(database)
        connection.execute(f"PRAGMA user_version = {len(migrations.applied(database))}")
