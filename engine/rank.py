"""The one ranker: facts in, cases with confidences out.

Each case's score is its log-odds against "none of the cases": the strength of its best lead, plus its
prior, clues and expected facts. The confidences are the softmax of the scores and that alternative.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..kb import template
from ..kb.case import Case
from ..kb.conditions import applicable_values
from ..kb.expression import evaluate
from ..kb.fact import Fact
from ..kb.index import Index
from ..kb.signature import Haystack
from ..kb.values import Values
from . import leads
from .facts import Facts
from .leads import Lead
from .precedence import affordable, team_first

MEETS_ITS_REQUIREMENT = 2.5
GENERAL_MEETS_ITS_REQUIREMENT = 0.4
PRIOR = 0.7
OTHER_FRAMEWORK = -2.0
SAME_FRAMEWORK = 0.4
OUTSIDE_ML = -4.0
CAUSE_OVER_CONSEQUENCE = 2.0
SIMILARITY_BESIDE_A_MESSAGE = 2.0
SIMILARITY_TO_A_FAILURE = 14.0
SIMILARITY_ALONE = 36.0
USUAL_SIMILARITY = 0.08
NO_SIGN_OF_ML = -2.5
TRUST_IN_PHRASES = 0.6
OVERVIEW_AFTER_AN_ANSWER = -1.0
OVERVIEW_WITHOUT_WORDS = 1.0
ERROR_WITHOUT_A_FAILURE = -3.5
ANSWERS_THAT_HALVE_THE_WORDS = 0.5
CHANCE_OF_EXPECTED_ANSWER = 0.93

Reason = tuple[float, str]
"""What it adds to the log-odds, and what to tell the user about it."""


class Ranked(NamedTuple):
    case: Case
    score: float
    values: Values
    evidence: list[str]
    doubts: list[str]
    exact: bool
    tentative: bool
    """However high its score, it is only a candidate."""
    confidence: float = 0.0


def rank(facts: Facts, index: Index) -> list[Ranked]:
    similar = leads.similarities(facts, index)
    nearness = {name: similarity for name, (_, similarity) in similar.items()}
    haystack = Haystack(str(facts.values["text"]))

    def scored(found: list[Lead]) -> list[Ranked]:
        by_case: dict[str, list[Lead]] = defaultdict(list)
        for lead in sorted(found, key=lambda lead: -lead.strength):
            if lead.case.id not in facts.tried:
                by_case[lead.case.id].append(lead)
        results = (
            _score(own, nearness.get(own[0].case.id, 0), facts, index, haystack)
            for own in affordable(by_case.values())
        )
        return [result for result in results if result]

    found = [*leads.signature_leads(facts, index), *leads.symptom_leads(facts, index)]
    root = facts.outcome.root
    ranked = scored(found) if root else []
    if not any(r.exact and not r.case.general and r.score > leads.ELSEWHERE for r in ranked):
        near = [case for case, _ in similar.values()]
        found += [*leads.drifted_leads(root, near), *leads.circumstantial_leads(index)] if root else []
        found += leads.name_leads(facts, near, index, partly=not found)
        found += leads.word_leads(facts, similar.values())
        ranked = scored(found)
    ranked = team_first(_causes_first(_doubting_the_tied(ranked)), facts)
    if facts.observed:
        from .observations.ranking import with_measurements

        return with_measurements(ranked, facts.observed)
    return with_confidences(ranked)


def with_confidences(ranked: list[Ranked]) -> list[Ranked]:
    total = 1 + sum(math.exp(min(result.score, 50)) for result in ranked)
    ordered = sorted(ranked, key=lambda result: (-result.score, result.case.id))
    return [result._replace(confidence=math.exp(min(result.score, 50)) / total) for result in ordered]


def chance_of_yes(fact: Fact, case: Case) -> float:
    """How likely the fact is to be true when this case is the cause."""
    if fact.id in case.expects:
        return (
            CHANCE_OF_EXPECTED_ANSWER
            if case.expects[fact.id]
            else min(1 - CHANCE_OF_EXPECTED_ANSWER, fact.rate / 3)
        )
    return fact.rate


def _score(
    own: list[Lead], similarity: float, facts: Facts, index: Index, haystack: Haystack
) -> Ranked | None:
    best = own[0]
    case = best.case
    holes = {name: value for lead in reversed(own) for name, value in lead.values.items()}
    values = applicable_values(case, facts.values | facts.named | holes, haystack)
    if values is None:
        return None
    reasons = [
        (best.strength, best.evidence),
        *_clues(case, values),
        *_expectations(case, facts, index),
        *_circumstances(best, similarity, facts),
    ]
    evidence = [best.evidence, *(text for weight, text in reasons if weight > 0)]
    doubts = [text for weight, text in reasons[1:] if weight < 0 and text]
    score = sum(weight for weight, _ in reasons)
    evidence = list(dict.fromkeys(filter(None, evidence)))
    # Many causes share a symptom, so having it and sounding alike is not enough.
    only_alike = len(evidence) < 1 + (best.way == "fact") or (best.way == "words" and case.kind != "guide")
    only_alike |= best.way in ("drifted", "name")
    tentative = case.general or only_alike or _may_be_other_software(case, facts)
    return Ranked(case, score, values, evidence, doubts, best.exact, tentative)


def _may_be_other_software(case: Case, facts: Facts) -> bool:
    """Any program can give this message, and the input shows one that nothing ties to training."""
    root, setting = facts.outcome.root, facts.setting
    shows_a_program = setting.outside_ml or bool(root and root.library)
    return shows_a_program and not (case.frameworks or case.origin or setting.signs["ml"])


def _clues(case: Case, values: Values) -> Iterator[Reason]:
    for clue in case.clues:
        if evaluate(clue.when, values):
            yield clue.weight, template.fill(clue.say, values) or ""


def _expectations(case: Case, facts: Facts, index: Index) -> Iterator[Reason]:
    for fact in (index.fact(name) for name in case.expects if name in facts.named):
        chance = chance_of_yes(fact, case)
        # The same words already count through their similarity, and phrases can be misread.
        trust = TRUST_IN_PHRASES if fact.id in facts.heard else 1
        if facts.named[fact.id]:
            yield trust * math.log(chance / fact.rate), fact.means
        else:
            missed = f"usually {fact.means}" if case.expects[fact.id] else ""
            yield trust * math.log((1 - chance) / (1 - fact.rate)), missed


def _circumstances(lead: Lead, similarity: float, facts: Facts) -> Iterator[Reason]:
    case, seen = lead.case, facts.setting.frameworks
    yield PRIOR * case.prior, ""
    if case.requires and lead.exact:
        yield GENERAL_MEETS_ITS_REQUIREMENT if case.general else MEETS_ITS_REQUIREMENT, ""
    if seen.intersection(case.frameworks):
        yield SAME_FRAMEWORK, ""
    elif seen and case.frameworks:
        yield OTHER_FRAMEWORK * (0.4 if lead.exact else 1), f"it is a case for {', '.join(case.frameworks)}"
    by_words = lead.way in ("words", "name", "fact")
    if not by_words:
        yield SIMILARITY_BESIDE_A_MESSAGE * similarity, ""
    else:
        weight = SIMILARITY_TO_A_FAILURE if facts.outcome.root else SIMILARITY_ALONE
        # The opening words stand in for facts, so they matter less as answers supply those.
        fading = 1 + facts.replies / ANSWERS_THAT_HALVE_THE_WORDS
        yield weight * (USUAL_SIMILARITY + (similarity - USUAL_SIMILARITY) / fading), ""
    if lead.way not in ("signature", "name") and not facts.setting.signs["ml"]:
        yield NO_SIGN_OF_ML, ""
    if (
        lead.way == "words"
        and case.signatures
        and case.kind not in ("guide", "page")
        and not facts.outcome.root
    ):
        yield ERROR_WITHOUT_A_FAILURE, ""
    if case.general and case.kind == "symptom":
        yield (
            OVERVIEW_AFTER_AN_ANSWER * facts.answered + OVERVIEW_WITHOUT_WORDS * (not facts.words.tokens),
            "",
        )
    if facts.setting.outside_ml and not case.origin:
        yield OUTSIDE_ML, "nothing in the input is about machine learning"


def _doubting_the_tied(ranked: list[Ranked]) -> list[Ranked]:
    """A cause is only a candidate while all the evidence for it speaks for another one as well."""
    rivals = [(r.case, set(r.evidence)) for r in ranked if r.score > 0 and not (r.case.general or r.doubts)]

    def is_tied(result: Ranked) -> bool:
        return any(case is not result.case and shared.issuperset(result.evidence) for case, shared in rivals)

    return [r if r.exact or r.tentative else r._replace(tentative=is_tied(r)) for r in ranked]


def _causes_first(ranked: list[Ranked]) -> list[Ranked]:
    scores = {result.case.id: result.score for result in ranked}

    def lifted(result: Ranked) -> Ranked:
        consequences = [scores[name] for name in result.case.leads_to if name in scores]
        if not consequences or not (result.exact or result.score > 1):
            return result
        return result._replace(score=max(result.score, max(consequences) + CAUSE_OVER_CONSEQUENCE))

    return list(map(lifted, ranked))
