"""The ways in which a case comes up: by its signature, a drifted one, its symptoms, or similar words."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..kb.analyzer import letter_runs, terms, terms_of, tokens
from ..kb.case import Case
from ..kb.index import Hit, Index
from ..kb.signature import compiled, squeeze
from ..kb.values import Value
from .facts import Facts
from .failures.failure import Failure

# Strengths are log-odds against "none of the cases".
ON_THE_ROOT = 3.0
IN_THE_CHAIN = 2.6
ELSEWHERE = 1.7
BESIDE_A_KNOWN_ROOT = -2.0
AS_FALLOUT = -1.0
DRIFTED = 1.8
GENERAL = 0.6
BY_CIRCUMSTANCES = 0.1
PRESENTS = -2.2
PRESENTS_IN_WORDS = -4.0
NAMED = 0.0
PARTLY_NAMED = -5.0
"""The prior is added to it: so few words tell little more than that a common case is meant."""
NO_LEAD = -5.6
WORDS_OF_A_NAME = 4
RARITY_OF_A_NAME = 4.5
"""That of one word which about 3% of the cases have. "cuda" or "training" alone names nothing."""
NEAR_ENOUGH_TO_AN_EXCEPTION = 0.4
MIN_DRIFT_RATIO = 86
MIN_DRIFT_LENGTH = 24
MAX_MESSAGE_CHARACTERS = 100_000
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


class Lead(NamedTuple):
    case: Case
    strength: float
    evidence: str
    values: dict[str, Value]
    way: Literal["signature", "drifted", "circumstances", "fact", "name", "words"]

    @property
    def exact(self) -> bool:
        return self.way == "signature"


def signature_leads(facts: Facts, index: Index) -> Iterator[Lead]:
    outcome = facts.outcome
    failures: list[tuple[Failure, float]] = []
    elsewhere = ELSEWHERE
    if root := outcome.root:
        hits = index.hits(root.text[:MAX_MESSAGE_CHARACTERS])
        yield from (_lead(hit, ON_THE_ROOT, _line_of(hit, root.text), True) for hit in hits)
        if root.exception and any(map(_explains_it, hits)):
            elsewhere = BESIDE_A_KNOWN_ROOT
        failures = [(part, IN_THE_CHAIN) for part in root.related[:10]]
        failures += [(other, elsewhere) for other in outcome.others[:10]]
    elif not facts.words.is_run:
        failures = [(survived, ON_THE_ROOT) for survived in outcome.survived[:10]]
    for failure, strength in failures:
        for hit in index.hits(failure.text[:MAX_MESSAGE_CHARACTERS]):
            if not (root and hit.case.kind == "harmless"):
                yield _lead(hit, strength, _line_of(hit, failure.text), not root)
    for hit, seen, outlived, _ in outcome.sightings:
        line = seen.message.partition("\n")[0]
        fatal = hit.case.kind in ("error", "fallout")
        if not outcome.root:
            # A symptom's line occurs in healthy runs too, unless a condition on its numbers tells them apart.
            if not facts.words.is_run or (hit.case.kind == "symptom" and hit.case.requires):
                yield _lead(hit, ON_THE_ROOT, line, True)
        elif fatal and not outlived:
            yield _lead(hit, elsewhere, line, False)
        elif hit.case.kind != "harmless" and hit.case.leads_to:
            yield _lead(hit, NO_LEAD, line, False)


def _explains_it(hit: Hit) -> bool:
    """Then another message in the log comes first only if its case leads to the root's."""
    return hit.case.kind == "error" and not (hit.case.general or hit.case.requires) and hit.match.end <= 2000


def _line_of(hit: Hit, text: str) -> str:
    start = text.rfind("\n", 0, hit.match.start) + 1
    return text[max(start, hit.match.start - 200) :].partition("\n")[0].strip()


def _lead(hit: Hit, strength: float, line: str, on_root: bool) -> Lead:
    length_bonus = 0.6 * math.log(min(hit.signature.length, 150) / 25)
    if hit.case.kind == "fallout" and not on_root:
        strength = AS_FALLOUT
    elif hit.case.general:
        strength, length_bonus = strength - ON_THE_ROOT + GENERAL, length_bonus / 3
    return Lead(hit.case, strength + length_bonus, line, hit.match.values, "signature")


def drifted_leads(root: Failure, candidates: Iterable[Case]) -> Iterator[Lead]:
    """Signatures that a release has reworded, or that the user cut short or retyped."""
    text = root.text[:1500]
    whole, message, present = _shape_of(text), _shape_of(root.message[:1500]), set(letter_runs(text))
    in_message = set(letter_runs(root.message))
    for case in (case for case in candidates if not case.general):
        for signature in map(compiled, case.signatures):
            literals = list(map(_shape_of, signature.literals))
            total = sum(map(len, literals))
            is_cut_short = len(message) < total
            if min(total, len(message)) < MIN_DRIFT_LENGTH:
                continue
            # In a short message the words that differ are the ones that matter, such as a function's name.
            own = set(letter_runs(" ".join(signature.literals)))
            if not (own >= in_message or len(own - present) <= len(own) // 8):
                continue
            ratio = _likeness(literals, message if is_cut_short else whole)
            if ratio >= MIN_DRIFT_RATIO:
                evidence = f"the message is close to: {' … '.join(signature.literals)}"
                yield Lead(case, DRIFTED - (100 - ratio) / 10, evidence, {}, "drifted")


def _likeness(literals: list[str], text: str) -> float:
    from rapidfuzz.fuzz import partial_ratio

    return sum(partial_ratio(literal, text) * len(literal) for literal in literals) / sum(map(len, literals))


def _shape_of(text: str) -> str:
    return squeeze(text).translate(_WITHOUT_DIGITS)


def circumstantial_leads(index: Index) -> list[Lead]:
    return [Lead(case, BY_CIRCUMSTANCES, "", {}, "circumstances") for case in index.unsigned()]


def similarities(facts: Facts, index: Index) -> dict[str, tuple[Case, float]]:
    """How near each case is to the failure's message and the user's words."""
    root = facts.outcome.root
    query = terms_of(facts.words.tokens) + (terms(root.text[:600]) if root else [])
    return {case.id: (case, similarity) for case, similarity in index.similar(query, 25)}


def word_leads(facts: Facts, similar: Iterable[tuple[Case, float]]) -> Iterator[Lead]:
    """Messages that merely share words with a case's nearly always have another cause."""
    root = facts.outcome.root
    for case, similarity in similar:
        if not (root and root.exception) or similarity >= NEAR_ENOUGH_TO_AN_EXCEPTION:
            yield Lead(case, NO_LEAD, "", {}, "words")


def name_leads(facts: Facts, candidates: Iterable[Case], index: Index, *, partly: bool) -> Iterator[Lead]:
    """A few words alone, such as "CUDA OOM", that are a symptom of the case or `partly` one of its names."""
    said = _key_words(facts.words.tokens)
    is_alone = not (facts.outcome.root or facts.outcome.sightings or facts.curves.points > 1)
    if not (is_alone and 0 < len(said) <= WORDS_OF_A_NAME):
        return
    partly = partly and index.rarity([word for word in said if not word.isdigit()]) >= RARITY_OF_A_NAME
    for case in candidates:
        names = (case.title, case.id.replace("-", " "), *case.signatures, *case.symptoms)
        if any(said == _key_words(tokens(symptom)) for symptom in case.symptoms if len(symptom) < 40):
            yield Lead(case, NAMED, "", {}, "name")
        elif partly and any(said.issubset(tokens(name)) for name in names):
            yield Lead(case, PARTLY_NAMED + case.prior, "", {}, "name")


def _key_words(said: list[str]) -> set[str]:
    return {term for term in terms_of(said) if " " not in term} | set(filter(str.isdigit, said))


def symptom_leads(facts: Facts, index: Index) -> Iterator[Lead]:
    for case in index.presenting(name for name, value in facts.named.items() if value):
        shown = next(name for name in case.presents if facts.named.get(name))
        strength = PRESENTS_IN_WORDS if shown in facts.heard and not facts.replies else PRESENTS
        strength = NO_LEAD if facts.outcome.root and facts.outcome.root.exception else strength
        yield Lead(case, strength, index.fact(shown).means, {}, "fact")
