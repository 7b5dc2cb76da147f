"""What measurements do to the ranking."""

import math

from ..rank import Ranked, with_confidences
from .check import Finding
from .observed import Observed
from .records import short

# Scores are log-odds against "none of the cases".
MEASURED = 3.0
BESIDE_A_CRASH = 0.5
"""The crash is the question then, and a finding answers it only if its case `leads_to` the crash's."""
CAUSE_OF_THE_CRASH = 1.0
LATER_FINDING = -0.02
RULED_OUT = -3.0


def with_measurements(ranked: list[Ranked], observed: Observed) -> list[Ranked]:
    """Findings do not compete for one share of belief, as guesses do: a script can have two faults."""
    crash_scores = {result.case.id: result.score for result in ranked if result.exact}
    found: list[Ranked] = []
    guesses: list[Ranked] = []
    for result in (result for result in ranked if result.case.id not in observed.muted):
        if finding := observed.finding_for(result.case):
            found.append(_measured(result, finding, observed, crash_scores))
        elif not result.exact and observed.outcome_for(result.case) == "ruled out":
            doubts = [*result.doubts, "the probes looked for it and did not see it"]
            guesses.append(result._replace(score=min(result.score, 0) + RULED_OUT, doubts=doubts))
        elif result.exact or observed.logs or not observed.findings:
            guesses.append(result)
    return sorted([*found, *with_confidences(guesses)], key=lambda result: -result.score)


def _measured(result: Ranked, finding: Finding, observed: Observed, crash_scores: dict[str, float]) -> Ranked:
    start = BESIDE_A_CRASH if observed.logs and not finding.raised else MEASURED
    score = start + LATER_FINDING * observed.findings.index(finding)
    consequences = (
        crash_scores[name] + CAUSE_OF_THE_CRASH for name in result.case.leads_to if name in crash_scores
    )
    # Of the cases that share the crash's message, the measured one is the cause.
    is_the_cause = finding.raised or result.case.id in crash_scores
    rivals = [rival + CAUSE_OF_THE_CRASH for rival in crash_scores.values() if is_the_cause]
    score = max([score, *rivals, *consequences])
    seen = {"probe_layer": finding.layer, "probe_op": finding.op, "probe_place": short(finding.place)}
    return result._replace(
        score=score,
        confidence=1 / (1 + math.exp(-score)),
        evidence=[finding.evidence],
        tentative=result.case.general,
        values={**result.values, **seen},
    )
