"""Bringing a team folder's database up to date, by reading only the pages that have changed.

Terms are weighted by the built-in cases' TF-IDF model, so no page's rows depend on another page.
"""

import json
import os
import sqlite3
from collections import Counter

from .analyzer import terms
from .case import Case
from .document import Mistake
from .filing import scanned_literals, searchable, signature_rows
from .folders import Stamp
from .index import Index
from .team_file import read_team_file

_SCHEMA = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, size, modified) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS cases (number INTEGER PRIMARY KEY, id, path, body);
CREATE TABLE IF NOT EXISTS vectors (number INTEGER PRIMARY KEY, vector);
CREATE TABLE IF NOT EXISTS signatures (word, number, source, anchor);
CREATE TABLE IF NOT EXISTS literals (number, literal, PRIMARY KEY (number, literal)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS presents (fact, number);
CREATE TABLE IF NOT EXISTS unsigned (number);
CREATE TABLE IF NOT EXISTS attachments (target, number);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(text);
CREATE VIRTUAL TABLE IF NOT EXISTS vocabulary USING fts5vocab(words, row);
CREATE INDEX IF NOT EXISTS cases_by_id ON cases (id);
CREATE INDEX IF NOT EXISTS cases_by_path ON cases (path);
CREATE INDEX IF NOT EXISTS signatures_by_word ON signatures (word);
CREATE INDEX IF NOT EXISTS signatures_by_number ON signatures (number);
CREATE INDEX IF NOT EXISTS attachments_by_target ON attachments (target);
"""
_NUMBERED_TABLES = ("vectors", "signatures", "literals", "presents", "unsigned", "attachments", "cases")


def update(connection: sqlite3.Connection, folder: str, stamps: list[Stamp], model: Index) -> list[Mistake]:
    """Returns the mistakes in the pages that it read."""
    connection.executescript(_SCHEMA)
    stored = set(connection.execute("SELECT * FROM files"))
    present = {(os.fsencode(path), size, modified) for path, size, modified in stamps}
    mistakes: list[Mistake] = []
    facts = model.fact_names()
    with connection:
        for path, _, _ in stored - present:
            _remove(connection, path)
        if stored - present:  # Until then, FTS5 keeps a deleted page's words, and a secret may be one.
            connection.execute("INSERT INTO words (words) VALUES ('optimize')")
        uses = Counter(dict(connection.execute("SELECT word, count(*) FROM signatures GROUP BY word")))
        for stamp in sorted(present - stored):
            file = read_team_file(os.fsdecode(stamp[0]), folder, facts)
            mistakes += file.mistakes
            # Joining a group that may read a page leaves its stamp as it was, so it must be tried again.
            if os.access(stamp[0], os.R_OK):
                connection.execute("INSERT INTO files VALUES (?, ?, ?)", stamp)
            for case in file.cases:
                _add(connection, case, uses, model)
    return mistakes


def _remove(connection: sqlite3.Connection, path: bytes) -> None:
    numbers = connection.execute("SELECT number FROM cases WHERE path = ?", [path]).fetchall()
    for table in _NUMBERED_TABLES:
        connection.executemany(f"DELETE FROM {table} WHERE number = ?", numbers)
    connection.executemany("DELETE FROM words WHERE rowid = ?", numbers)
    connection.execute("DELETE FROM files WHERE path = ?", [path])


def _add(connection: sqlite3.Connection, case: Case, uses: Counter[str], model: Index) -> None:
    row = case.id, os.fsencode(case.origin), case.to_json()
    number = connection.execute("INSERT INTO cases VALUES (NULL, ?, ?, ?)", row).lastrowid or 0
    for target in (*case.replaces, *case.note_on):
        connection.execute("INSERT INTO attachments VALUES (?, ?)", [target, number])
    for source in case.signatures:
        for filed in signature_rows(number, source, uses):
            uses[filed[0]] += 1
            connection.execute("INSERT INTO signatures VALUES (?, ?, ?, ?)", filed)
    connection.executemany(
        "INSERT INTO literals VALUES (?, ?)", [(number, each) for each in scanned_literals(case)]
    )
    connection.executemany("INSERT INTO presents VALUES (?, ?)", [(fact, number) for fact in case.presents])
    if case.goes_by_circumstances:
        connection.execute("INSERT INTO unsigned VALUES (?)", [number])
    found = terms(searchable(case))
    vector = {term: round(weight, 4) for term, weight in model.vector(found).items()}
    connection.execute("INSERT INTO vectors VALUES (?, ?)", [number, json.dumps(vector)])
    words = " ".join(term for term in found if " " not in term)
    connection.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", [number, words])
