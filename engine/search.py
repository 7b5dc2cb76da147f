"""Finding cases by words."""

from ..kb.analyzer import terms_of
from ..kb.case import Case
from ..kb.index import Index
from .spelling import corrected_tokens

MIN_SIMILARITY = 0.04
QUOTES_ITS_MESSAGE = 0.3


def search(query: str, index: Index, limit: int = 10, among: int = 50) -> list[tuple[Case, float]]:
    """The nearest cases by TF-IDF, best first. Quoting a case's message counts for more."""
    index = index.within("all")
    found = {
        case.id: (case, score)
        for case, score in index.similar(terms_of(corrected_tokens(query, index)), among)
    }
    for case in {hit.case.id: hit.case for hit in index.hits(query)}.values():
        found[case.id] = case, found.get(case.id, (case, 0))[1] + QUOTES_ITS_MESSAGE
    ordered = sorted(found.values(), key=lambda result: -result[1] * (1 + result[0].prior / 10))
    return [(case, score) for case, score in ordered if score >= MIN_SIMILARITY][:limit]
