"""The queries that the built-in cases' database and each team folder's have in common."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .case import Case
from .signature import Haystack, Match, Signature, compiled


class Hit(NamedTuple):
    case: Case
    signature: Signature
    match: Match


class CaseStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        self._cases: dict[int, Case] = {}

    def rows(self, query: str, among: Iterable[object]) -> list[Any]:
        """The rows of a query that ends in a column's name, where that column holds any of these."""
        query += " IN (SELECT value FROM json_each(?))"
        return self.connection.execute(query, [json.dumps(list(among))]).fetchall()

    def column(self, query: str) -> list[Any]:
        return [value for (value,) in self.connection.execute(query)]

    def numbered(self, number: int) -> Case:
        if number not in self._cases:
            [(body,)] = self.rows("SELECT body FROM cases WHERE number", [number])
            self._cases.setdefault(number, self._loaded(body))  # Another thread may have been first.
        return self._cases[number]

    def _loaded(self, body: str) -> Case:
        return Case.from_json(body)

    def _selected(self, query: str, among: Iterable[object]) -> list[Case]:
        return [self.numbered(number) for (number,) in sorted(self.rows(query, among))]

    def with_id(self, case_id: str) -> list[Case]:
        return self._selected("SELECT number FROM cases WHERE id", [case_id])

    def cases(self) -> list[Case]:
        return list(map(self.numbered, self.column("SELECT number FROM cases ORDER BY id, number")))

    def presenting(self, facts: Iterable[str]) -> list[Case]:
        return self._selected("SELECT DISTINCT number FROM presents WHERE fact", facts)

    def unsigned(self) -> list[Case]:
        return list(map(self.numbered, self.column("SELECT number FROM unsigned")))

    def hits(self, haystack: Haystack, words: set[str]) -> Iterator[Hit]:
        for number, source in self._worth_trying(haystack, words):
            if match := compiled(source).find(haystack):
                yield Hit(self.numbered(number), compiled(source), match)

    def _worth_trying(self, haystack: Haystack, words: set[str]) -> Iterable[tuple[int, str]]:
        rows = self.rows("SELECT DISTINCT number, source, anchor FROM signatures WHERE word", {"", *words})
        return [(number, source) for number, source, anchor in sorted(rows) if anchor in haystack.squeezed]
