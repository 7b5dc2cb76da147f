"""Choosing the question whose answer is expected to tell the most."""

import math
from typing import NamedTuple

from ..kb.fact import Fact
from ..kb.index import Index
from .facts import Facts
from .rank import Ranked, chance_of_yes

MAX_CANDIDATES = 40
MIN_BITS = 0.05
OTHER_CAUSE_AT_MOST = 0.25
NONE_OF_THESE = "none of these"


class Option(NamedTuple):
    label: str
    facts: dict[str, bool]


class Question(NamedTuple):
    text: str
    options: list[Option]

    @property
    def facts(self) -> set[str]:
        return set(self.options[-1].facts)


def best_question(ranked: list[Ranked], known: Facts, index: Index) -> Question | None:
    # An overview stands for the causes below it, and it is those that a question must tell apart.
    candidates = [result for result in ranked if not result.case.general][:MAX_CANDIDATES]
    texts = {index.fact(name).question for result in candidates for name in result.case.expects}
    best, most = None, MIN_BITS
    for text in sorted(texts - {""}):
        facts = index.facts_asked_by(text)
        open_facts = [fact for fact in facts if fact.id not in known.named and fact.id not in known.skipped]
        if not open_facts or any(known.named.get(fact.id) for fact in facts):
            continue
        if not all(map(known.named.get, _taken_for_granted(facts))):
            continue
        if (bits := _expected_bits(open_facts, candidates)) > most:
            best, most = _question(open_facts), bits
    return best


def _taken_for_granted(options: list[Fact]) -> list[str]:
    """What every option implies, as those of "When does the NaN appear?" imply a NaN."""
    implied = options[0].implies if len(options) > 1 else ()
    return [name for name in implied if all(option.implies.get(name) for option in options)]


def _question(facts: list[Fact]) -> Question:
    def choosing(chosen: Fact | None) -> dict[str, bool]:
        return {fact.id: fact is chosen for fact in facts}

    options = [Option(fact.option or "yes", choosing(fact)) for fact in facts]
    return Question(
        facts[0].question, [*options, Option(NONE_OF_THESE if facts[0].option else "no", choosing(None))]
    )


def _entropy(chances: list[float]) -> float:
    return -sum(chance * math.log2(chance) for chance in chances if chance > 0)


def _expected_bits(facts: list[Fact], candidates: list[Ranked]) -> float:
    """The mutual information between the cause and the answer, of which at most one option is true."""
    listed = sum(result.confidence for result in candidates)
    # Some other cause is a candidate too, so that a lone favourite still gets a question that tests it.
    other = min(1 - listed, OTHER_CAUSE_AT_MOST * listed)
    causes = [
        (result.confidence, [chance_of_yes(fact, result.case) for fact in facts]) for result in candidates
    ]
    overall = [0.0] * (len(facts) + 1)
    noise = 0.0
    for confidence, chances in (*causes, (other, [fact.rate for fact in facts])):
        odds = [chance / (1 - chance) for chance in chances] + [1.0]
        answers = [each / sum(odds) for each in odds]
        weight = confidence / (listed + other)
        overall = [so_far + weight * chance for so_far, chance in zip(overall, answers, strict=True)]
        noise += weight * _entropy(answers)
    return _entropy(overall) - noise
