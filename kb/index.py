"""Queries against the built-in cases and the team's together, through plain sqlite3."""

import copy
import json
import math
import sqlite3
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from .analyzer import letter_runs
from .case import Case
from .case_store import CaseStore, Hit
from .fact import Fact
from .shelf import Shelf
from .signature import Haystack

__all__ = ["Hit", "Index"]

# The weight of a word that no built-in case uses: about the IDF of a rare one.
UNSEEN_WORD_IDF = 5.0

Scope = Literal["trusted", "untrusted", "all"]


class Index:
    """Matching sees the built-in cases and the trusted folders. Looking a case up by its id sees them all."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._built_in = CaseStore(connection)
        self._facts: dict[str, Fact] = {}
        self._idf: dict[str, float] = {}
        self._scope: Scope = "trusted"
        self.shelves: list[Shelf] = []
        self.skipped: list[str] = []
        """What opening the index found broken. A page is here only when it is new or has changed."""

    def with_shelves(self, shelves: list[Shelf], skipped: Iterable[str] = ()) -> "Index":
        index = copy.copy(self)
        index.shelves = sorted(shelves, key=lambda shelf: not shelf.folder.trusted)
        index.skipped = list(skipped)
        return index

    def within(self, scope: Scope) -> "Index":
        index = copy.copy(self)
        index._scope = scope
        return index

    def _shelves_in_scope(self) -> list[Shelf]:
        wanted = self._scope == "trusted"
        return [shelf for shelf in self.shelves if self._scope == "all" or shelf.folder.trusted == wanted]

    def _stores(self) -> list[CaseStore]:
        return [*([] if self._scope == "untrusted" else [self._built_in]), *self._shelves_in_scope()]

    def _with_id(self, case_id: str) -> list[Case]:
        return [case for store in (self._built_in, *self.shelves) for case in store.with_id(case_id)]

    def _distinct(self, case: Case) -> Case:
        """A team's case whose id is taken, perhaps by a later release, stays usable under a longer one."""
        if not case.origin or self._with_id(case.id)[0] is case:
            return case
        return case._replace(id=f"{case.id}@{zlib.crc32(ascii((case.origin, case.title)).encode()):08x}")

    def _served(self, case: Case) -> Case:
        """A replaced case still decides when it comes up, but gives the team's advice."""
        attached = self.attached_to(case.id) if self._scope != "untrusted" else []
        ours = next((other for other in attached if other.trusted and other.replaces), None)
        return case.advising(ours) if ours and ours.origin != case.origin else self._distinct(case)

    def attached_to(self, case_id: str) -> list[Case]:
        """The team's notes on that case, and the cases that would replace it."""
        return [self._distinct(case) for shelf in self.shelves for case in shelf.attached_to(case_id)]

    def case(self, case_id: str) -> Case | None:
        holders = map(self._distinct, self._with_id(case_id.partition("@")[0]))
        return next((case for case in holders if case.id == case_id), None)

    def cases(self) -> list[Case]:
        """Every case in scope, as it is written."""
        return [self._distinct(case) for store in self._stores() for case in store.cases()]

    def ids(self) -> list[str]:
        stores = (self._built_in, *self.shelves)
        return sorted({case_id for store in stores for case_id in store.column("SELECT id FROM cases")})

    def fact(self, name: str) -> Fact:
        if name not in self._facts:
            [(body,)] = self._built_in.rows("SELECT body FROM facts WHERE id", [name])
            self._facts[name] = Fact(*json.loads(body))
        return self._facts[name]

    def fact_names(self) -> set[str]:
        return set(self._built_in.column("SELECT id FROM facts"))

    def facts_asked_by(self, question: str) -> list[Fact]:
        rows = self._built_in.rows("SELECT rowid, id FROM facts WHERE question", [question])
        return [self.fact(name) for _, name in sorted(rows)]

    def listed(self, name: str) -> list[str]:
        """One of the lists: the scanner's `literals`, known `spellings`, or the build's `mistakes`."""
        items: list[str] = json.loads(self._built_in.rows("SELECT items FROM lists WHERE name", [name])[0][0])
        for shelf in self._shelves_in_scope() if name == "literals" else []:
            items += shelf.column("SELECT DISTINCT literal FROM literals ORDER BY 1")
        return items

    def hits(self, text: str) -> list[Hit]:
        """Every signature that occurs in the text."""
        haystack, words = Haystack(text), set(letter_runs(text))
        found = [hit for store in self._stores() for hit in store.hits(haystack, words)]
        return [hit._replace(case=self._served(hit.case)) for hit in found]

    def vector(self, terms: list[str]) -> dict[str, float]:
        """The terms' TF-IDF weights, of unit length. A pair of words that no built-in case has is dropped."""
        weights = self._weights(terms)
        length = math.hypot(*weights.values())
        return {term: weight / length for term, weight in weights.items()}

    def rarity(self, terms: list[str]) -> float:
        """How far the terms narrow the cases down: the length of their vector before it is scaled."""
        return math.hypot(*self._weights(terms).values())

    def _weights(self, terms: list[str]) -> dict[str, float]:
        counts = Counter(terms)
        new = [term for term in counts if term not in self._idf]
        known = dict(self._built_in.rows("SELECT term, idf FROM terms WHERE term", new))
        self._idf |= {term: known.get(term, 0 if " " in term else UNSEEN_WORD_IDF) for term in new}
        return {t: (1 + math.log(count)) * self._idf[t] for t, count in counts.items() if self._idf[t]}

    def similar(self, terms: list[str], limit: int) -> list[tuple[Case, float]]:
        """The cases nearest to these terms by the cosine of TF-IDF vectors, `limit` from each source."""
        query = self.vector(terms)
        found = [] if self._scope == "untrusted" else self._similar_built_in(query, limit)
        found += [pair for shelf in self._shelves_in_scope() for pair in shelf.similar(query, limit)]
        return sorted(((self._served(case), score) for case, score in found), key=lambda pair: -pair[1])

    def _similar_built_in(self, query: dict[str, float], limit: int) -> list[tuple[Case, float]]:
        scores: dict[int, float] = defaultdict(float)
        for term, _, numbers, weights in self._built_in.rows("SELECT * FROM terms WHERE term", query):
            for number, weight in zip(array("I", numbers), array("f", weights), strict=True):
                scores[number] += query[term] * weight
        best = sorted(scores, key=lambda number: (-scores[number], number))[:limit]
        return [(self._built_in.numbered(number), scores[number]) for number in best]

    def known_terms(self, terms: Iterable[str]) -> set[str]:
        asked = set(terms)
        known = {term for (term,) in self._built_in.rows("SELECT term FROM terms WHERE term", asked)}
        return known.union(*(shelf.known_words(asked - known) for shelf in self._shelves_in_scope()))

    def presenting(self, facts: Iterable[str]) -> list[Case]:
        names = list(facts)
        return [self._served(case) for store in self._stores() for case in store.presenting(names)]

    def unsigned(self) -> list[Case]:
        return [self._served(case) for store in self._stores() for case in store.unsigned()]

    def phrases_near(self, tokens: Iterable[str]) -> list[tuple[str, str, bool]]:
        """The phrases that might occur among these tokens, each with its fact and the value it gives."""
        query = "SELECT DISTINCT fact, phrase, value FROM phrases WHERE token"
        rows = sorted(self._built_in.rows(query, set(tokens)))
        return [(fact, phrase, bool(value)) for fact, phrase, value in rows]
