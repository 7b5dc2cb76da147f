"""What the user says: finding their words among a program's lines, and reading facts from them."""

from typing import NamedTuple

from ..kb import phrase
from ..kb.analyzer import tokens
from ..kb.index import Index
from .failures.log import Log
from .failures.root import Outcome
from .patterns import regex
from .reading.lines import Line, is_log_record
from .spelling import MAX_CHARACTERS, corrected_tokens
from .voice import Voice, reports_status, voice_of

LINES_OF_A_LOG = 60
LINES_OF_A_LONE_WARNING = 15
READINGS_OF_A_RUN = 3
_TOLD_IN_WORDS = ("symptom", "guide")
_TYPED = r"[^\W\d]{2} +[^\W\d]{2}|^(?=.*[^\W\d]{3})(?!.*,\S.*,\S).{3,40}$"


class Words(NamedTuple):
    tokens: list[str]
    facts: dict[str, bool]
    is_run: bool
    """The input is a run's output and nobody is asking about it, so its warnings are not questions."""


def read_words(logs: list[Log], outcome: Outcome, index: Index, *, readings: int) -> Words:
    raised = bool(outcome.root and outcome.root.exception)
    messages = {
        seen.failure.message for seen in outcome.sightings if seen.hit.case.kind not in _TOLD_IN_WORDS
    }
    lines = [line for log in logs[:20] for line in _own_lines(log, readings)]
    lines = [line for line in lines if line.text.strip() not in messages or _is_personal(line)]
    prose = "\n".join(line.text for line in lines)[:MAX_CHARACTERS]
    # Beside an exception the words only break ties, which is not worth loading a spelling corrector for.
    said = tokens(prose) if raised or not prose else corrected_tokens(prose, index)
    facts = _stated_facts(said, index) if said else {}
    complains = bool(index.presenting(name for name, value in facts.items() if value))
    is_run = bool(logs) and _is_output(logs, lines, outcome, readings)
    if is_run and not (complains or _is_asked_about(logs[0], lines, outcome)):
        return Words([], {}, True)
    return Words(said, facts, False)


def _own_lines(log: Log, readings: int) -> list[Line]:
    """The more the input looks like a run's output, the more a line must sound like a person."""
    lines = [line for _, line in log.others]
    if len(lines) == 1 and readings < 2 and not log.failures and not is_log_record(lines[0].text):
        return lines if regex(_TYPED).search(lines[0].text, 0, 1000) else []
    if len(log.lines) > LINES_OF_A_LOG:
        return list(filter(_is_personal, lines[:3] + lines[-3:]))
    sentences = [line for line in lines if voice_of(line) >= Voice.STATUS]
    if len(log.progress) < 2 and readings < READINGS_OF_A_RUN:
        return sentences
    framing = [*lines[:1], *(line for line in lines[-1:] if line.text[:1].islower())]
    return [line for line in sentences if line in framing or _is_personal(line)]


def _is_personal(line: Line) -> bool:
    return voice_of(line) == Voice.PERSONAL


def _is_output(logs: list[Log], own: list[Line], outcome: Outcome, readings: int) -> bool:
    known = outcome.root or outcome.sightings or outcome.survived
    only_status = bool(own) and not known and all(reports_status(line.text) for line in own)
    return readings >= READINGS_OF_A_RUN or only_status or all(map(_shows_a_run, logs))


def _shows_a_run(log: Log) -> bool:
    training = any(voice_of(log.lines[position]) < Voice.PLAIN for position in log.progress[:5])
    return training or len(log.others) > LINES_OF_A_LONE_WARNING or len(log.lines) > LINES_OF_A_LOG


def _is_asked_about(log: Log, own: list[Line], outcome: Outcome) -> bool:
    """Someone speaks in the paste, introduces it, or cuts it short at a warning."""
    opening = log.others[:1] if len(log.lines) <= LINES_OF_A_LOG else []
    warned = (seen.failure.position for seen in outcome.sightings if seen.hit.case.kind == "warning")
    return (
        any(map(_is_personal, own))
        or any(voice_of(line) >= Voice.CASUAL for _, line in opening)
        or (len(log.lines) <= LINES_OF_A_LONE_WARNING and any(not log.progress_after(at) for at in warned))
    )


def _stated_facts(said: list[str], index: Index) -> dict[str, bool]:
    """The facts that the tokens affirm or deny. A phrase written as a denial has the last word."""
    negated: dict[str, bool] = {}
    stated: dict[str, bool] = {}
    for fact, source, value in index.phrases_near(said):
        match phrase.affirmed(source, said):
            case True:
                stated[fact] = value and stated.get(fact, True)
            case False if value:
                negated[fact] = False
            case _:
                pass
    return negated | stated
