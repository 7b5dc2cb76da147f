"""Building the index of the built-in cases. Only this module needs scikit-learn."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from statistics import fmean
from typing import Any, cast

import sqlite_utils
from sklearn.feature_extraction.text import TfidfVectorizer  # pyright: ignore[reportMissingTypeStubs]

from . import connections, phrase
from .analyzer import terms, words
from .case import Case
from .filing import scanned_literals, searchable, signature_rows, signature_words
from .library import Library

PIVOT = 0.7
ROWS_A_STATEMENT = 200


def build(library: Library) -> sqlite3.Connection:
    """The index, in memory."""
    cases = [file.case for file in library.files.values()]
    connection = connections.in_memory()
    database: Any = sqlite_utils.Database(connection, execute_plugins=False)

    def write(name: str, columns: dict[str, type], rows: Any, *indexed: str) -> None:
        table = database[name].create(columns)
        table.insert_all(chain([list(columns)], rows), batch_size=ROWS_A_STATEMENT)
        for column in indexed:
            table.create_index([column])

    numbered = list(enumerate(cases))
    stored = ((number, case.id, case.to_json()) for number, case in numbered)
    write("cases", {"number": int, "id": str, "body": str}, stored, "number", "id")
    columns = {"word": str, "number": int, "source": str, "anchor": str}
    write("signatures", columns, _signature_rows(cases), "word")
    write("terms", {"term": str, "idf": float, "numbers": bytes, "weights": bytes}, _term_rows(cases), "term")
    presenting = ((fact, number) for number, case in numbered for fact in case.presents)
    write("presents", {"fact": str, "number": int}, presenting)
    facts = ((fact.id, fact.question, json.dumps(fact)) for fact in library.facts.values())
    write("facts", {"id": str, "question": str, "body": str}, facts, "id", "question")
    columns = {"token": str, "fact": str, "phrase": str, "value": int}
    write("phrases", columns, _phrase_rows(library), "token")
    lists = {"literals": _literals(cases), "spellings": _spellings(library), "mistakes": library.mistakes}
    write("unsigned", {"number": int}, ([number] for number, case in numbered if case.goes_by_circumstances))
    write(
        "lists", {"name": str, "items": str}, ((k, json.dumps(list(map(str, v)))) for k, v in lists.items())
    )
    return connection


def _signature_rows(cases: list[Case]) -> Iterator[tuple[str, int, str, str]]:
    sources = [(number, source) for number, case in enumerate(cases) for source in case.signatures]
    uses = Counter(word for _, source in sources for word in set(signature_words(source)))
    for number, source in sources:
        yield from signature_rows(number, source, uses)


def _literals(cases: list[Case]) -> list[str]:
    return sorted({literal for case in cases for literal in scanned_literals(case)})


def _pivoted(lengths: list[float], cases: list[Case]) -> list[float]:
    """Lengths drawn towards their kind's mean, so that more phrasings do not make a case harder to find."""
    by_kind: dict[str, list[float]] = defaultdict(list)
    for length, case in zip(lengths, cases, strict=True):
        by_kind[case.kind].append(length)
    usual = {kind: fmean(own) for kind, own in by_kind.items()}
    return [PIVOT * usual[c.kind] + (1 - PIVOT) * length for length, c in zip(lengths, cases, strict=True)]


def _term_rows(cases: list[Case]) -> Iterator[tuple[str, float, bytes, bytes]]:
    vectorizer = cast(Any, TfidfVectorizer)(analyzer=terms, sublinear_tf=True, norm=None)
    matrix = vectorizer.fit_transform(map(searchable, cases))
    lengths: list[float] = [square**0.5 for [square] in matrix.power(2).sum(axis=1).tolist()]
    matrix = matrix.multiply([[1 / length] for length in _pivoted(lengths, cases)]).tocsc()
    numbers, weights = matrix.indices.astype("uint32").tobytes(), matrix.data.astype("float32").tobytes()
    starts, idf = (matrix.indptr * 4).tolist(), vectorizer.idf_.tolist()  # Each item takes four bytes.
    for term, column in vectorizer.vocabulary_.items():
        part = slice(starts[column], starts[column + 1])
        yield term, idf[column], numbers[part], weights[part]


def _phrase_rows(library: Library) -> Iterator[tuple[str, str, str, bool]]:
    for fact in library.facts.values():
        for value, phrases in ((True, fact.said), (False, fact.denied)):
            for source in phrases:
                fewest = min((choices for _, choices in phrase.parse(source)), key=len)
                yield from ((token, fact.id, source, value) for token in fewest)


def _spellings(library: Library) -> list[str]:
    """The words that a mistyped one may be corrected to, commonest first."""
    texts = [text for file in library.files.values() for text in (file.case.title, *file.case.symptoms)]
    texts += [source for fact in library.facts.values() for source in fact.said]
    uses = Counter(word for text in texts for word in words(text) if len(word) > 3 and word.isalpha())
    return [word for word, count in uses.most_common() if count > 1]
