"""Answers that rest on an environment: alone for `doctor`, and beside a log for `explain --env`."""

import math
import re

from ...kb.case import Case
from ...kb.index import Index
from ..answer import Answer, Diagnosis
from ..explain import WORTH_LISTING, answer_from
from ..facts import Facts, gather
from ..observations.check import Finding
from ..observations.observed import Outcome
from ..observations.ranking import CAUSE_OF_THE_CRASH, MEASURED, RULED_OUT
from ..rank import Ranked, rank, with_confidences
from . import files
from .examination import NEED_IMPORTS, PREFIX, Confirmation, Examination, examine
from .snapshot import Snapshot
from .versions import corrected_drift, judge_release

RELEASE_FITS = 1.0
MAX_EVIDENCE = 8


def diagnose(snapshot: Snapshot, index: Index) -> Answer:
    examination = examine(snapshot, index)
    facts = gather([], index)
    found = [
        answer_from(facts, [result], index).diagnoses[0]._replace(measured=True, confirm=None)
        for result in _found(examination, index)
    ]
    diagnoses = _merged([*examination.diagnoses, *found])
    verdict = "diagnosed" if diagnoses else "nothing_found"
    return Answer(verdict, None, diagnoses, [], environment=examination.report)


def needs_imports(facts: Facts, index: Index) -> bool:
    """Metadata settles a version in a second. Imports take many, and only some cases depend on them."""
    candidates = {result.case.id for result in _candidates(rank(facts, index))}
    return _failed_in_an_import(facts) or any(
        candidates.intersection([case.id, *case.leads_to]) for case in index.presenting(NEED_IMPORTS)
    )


def _failed_in_an_import(facts: Facts) -> bool:
    return re.search(r"-packages/\S+/__init__\.py in <module>", str(facts.values.get("frames"))) is not None


def _breaks_the_failing_module(finding: Finding, facts: Facts) -> bool:
    """A hidden or gutted module can fail with any message, so its name is the link."""
    told = f"{facts.values.get('frames')} {facts.values.get('message')}"
    passed_through = _failed_in_an_import(facts) and re.search(rf"/{finding.subject}(/|\.py)", told)
    complained_of = finding.subject == facts.values.get("api_package") or f"named '{finding.subject}'" in told
    return finding.fact in files.FACTS and bool(passed_through or complained_of)


def explain_against(facts: Facts, snapshot: Snapshot, index: Index) -> Answer:
    """A fault of the environment is the answer only if the input points to it. The rest are remarks."""
    examination = examine(snapshot, index)
    facts = facts._replace(values=facts.values | corrected_drift(facts.values, snapshot))
    before = rank(facts, index)
    candidates = _candidates(before)
    results = {result.case.id: result for result in before}
    confirmations: dict[str, Confirmation] = {}
    for result in candidates:
        if judged := _judged(result, examination, snapshot):
            confirmations[result.case.id] = Confirmation(result.case.id, result.case.title, *judged)
            results[result.case.id] = _moved(result, judged[0], examination)
    others = [each for each in examination.diagnoses if each.id not in confirmations]
    remarks = [f"Also found: {each.evidence[0]} (`{each.id}`)." for each in others]
    scores = {result.case.id: results[result.case.id].score for result in candidates}
    for cause in (each for each in _found(examination, index) if each.case.id not in scores):
        case, reason = cause.case, "; ".join(cause.evidence)
        direct = any(_breaks_the_failing_module(each, facts) for each in examination.findings_for(case))
        consequences = [score for name, score in scores.items() if direct or name in case.leads_to]
        if direct or consequences:
            results[case.id] = cause._replace(score=max([MEASURED, *consequences]) + CAUSE_OF_THE_CRASH)
            confirmations[case.id] = Confirmation(case.id, case.title, "confirmed", reason)
        else:
            remarks.append(f"Also found: {reason} (`{case.id}`).")
    outcomes = {name: confirmation.outcome for name, confirmation in confirmations.items()}
    if candidates and outcomes.get(candidates[0].case.id) == "ruled out":
        # The log may be from another environment, so the runners-up have not earned its place.
        results = {
            name: result if outcomes.get(name) == "confirmed" else result._replace(tentative=True)
            for name, result in results.items()
            if outcomes.get(name) != "ruled out"
        }
    changed = set(outcomes.values()) - {"not observed"}
    ranked = with_confidences(list(results.values())) if changed else list(results.values())
    answer = answer_from(facts, ranked, index)
    shown = {each.id for each in answer.diagnoses[:1]} | {result.case.id for result in candidates[:1]}
    report = examination.report._replace(
        remarks=[*remarks, *examination.report.remarks],
        confirmations=tuple(each for name, each in confirmations.items() if name in shown),
    )
    return answer._replace(environment=report)


def _candidates(ranked: list[Ranked]) -> list[Ranked]:
    """Beside a case that has the very message, one that only has similar words is none."""
    listed = [result for result in ranked if result.confidence >= WORTH_LISTING or result.score > 1]
    return [result for result in listed if result.exact or not listed[0].exact]


def _environment_facts(case: Case) -> list[str]:
    return [fact for fact in case.presents if fact.startswith(PREFIX)]


def _found(examination: Examination, index: Index) -> list[Ranked]:
    """The cases that the findings bring up. They do not compete: an environment can have two faults."""
    facts = gather([], index)
    results: dict[str, Ranked] = {}
    for finding in examination.findings:
        given = facts._replace(named={finding.fact: True}, values=facts.values | _values(finding))
        for result in rank(given, index):
            if finding.fact in result.case.presents and result.case.id not in results:
                evidence = [each.evidence for each in examination.findings_for(result.case)]
                results[result.case.id] = result._replace(
                    score=MEASURED,
                    confidence=1 / (1 + math.exp(-MEASURED)),
                    evidence=_capped(evidence),
                    tentative=False,
                )
    return list(results.values())


def _values(finding: Finding) -> dict[str, str | None]:
    return {"env_subject": finding.subject or None}


def _capped(evidence: list[str]) -> list[str]:
    left = len(evidence) - MAX_EVIDENCE
    return [*evidence[:MAX_EVIDENCE], f"and {left} more"] if left > 0 else evidence


def _merged(diagnoses: list[Diagnosis]) -> list[Diagnosis]:
    merged: dict[str, Diagnosis] = {}
    for diagnosis in diagnoses:
        first = merged.setdefault(diagnosis.id, diagnosis._replace(evidence=[]))
        first.evidence.extend(diagnosis.evidence)
    return list(merged.values())


def _judged(result: Ranked, examination: Examination, snapshot: Snapshot) -> tuple[Outcome, str] | None:
    case = result.case
    if findings := examination.findings_for(case):
        return "confirmed", "; ".join(_capped([finding.evidence for finding in findings]))
    if same := next((each for each in examination.diagnoses if each.id == case.id), None):
        return "confirmed", same.evidence[0]
    own = _environment_facts(case)
    if own and all(examination.named.get(fact) is False for fact in own):
        return "ruled out", "The check for it passes with the versions below"
    if judged := judge_release(case.id, result.values, snapshot):
        # Most environments have a release that would fit, so that alone does not confirm a guess.
        return ("not observed", judged[1]) if judged[0] == "confirmed" and not result.exact else judged
    return ("not observed", "Nothing here shows it, which does not rule it out") if own else None


def _moved(result: Ranked, outcome: Outcome, examination: Examination) -> Ranked:
    if outcome == "ruled out":
        return result._replace(score=min(result.score, 0) + RULED_OUT)
    if examination.findings_for(result.case):
        return result._replace(score=max(result.score, 0) + MEASURED, tentative=False)
    return result._replace(score=result.score + RELEASE_FITS * (outcome == "confirmed"))
