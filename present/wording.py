"""The sentences that the text and the Markdown forms of an answer share."""

import re

from ..engine.answer import Answer, Diagnosis, Note, Origin
from ..engine.failures.failure import Failure
from ..engine.questions import Question

MAX_MESSAGE_LINES = 6
MAX_LINE_LENGTH = 400
NOTHING_FOUND = (
    "No failure found in this input. That does not prove the run healthy: if it stopped early, the reason "
    "may be in its standard error, another rank's log or the scheduler's records."
)
NEXT_STEP = "If it ran but learned badly, describe the symptom, or measure it with trainhelp run."
NOTHING_MEASURED = (
    "The probes saw no error, and nothing that they could measure. If the command failed, give its output to "
    "trainhelp explain."
)
NO_CASE_FITS = "No case in the knowledge base fits this."
OUTLIVED = "Training lines follow this error, so a later run or another process wrote to the log too."


def _ranks(ranks: tuple[int, ...]) -> str:
    return f"{len(ranks)} other rank{'s' if len(ranks) > 1 else ''}"


def failure_summary(answer: Answer, failure: Failure) -> tuple[str, list[str]]:
    """What failed, and the details that go beside it."""
    own = failure.own_frame
    what = failure.short_name or "Failure"
    details = [
        own and own.place + (f" in {own.function}" if own.function.strip("_") else ""),
        failure.library and answer.verdict != "diagnosed" and f"raised by {failure.library}",
        answer.ranks_alike and f"also on {_ranks(answer.ranks_alike)}",
        answer.ranks_in_fallout
        and f"{_ranks(answer.ranks_in_fallout)} failed{'' if failure.rank is None else ' as a result'}",
        answer.log_name,
    ]
    return what if failure.rank is None else f"{what} on rank {failure.rank}", [
        d for d in details if isinstance(d, str) and d
    ]


def quoted_lines(failure: Failure) -> list[str]:
    """The user's line of code, then as much of the message as is worth a glance."""
    rows = [row.strip() for row in failure.message.split("\n") if row.strip(" \t=-")]
    if len(rows) > MAX_MESSAGE_LINES:
        rows = [*rows[: MAX_MESSAGE_LINES - 1], f"… {len(rows) - MAX_MESSAGE_LINES + 1} more lines"]
    source = failure.own_frame and failure.own_frame.source
    return [row[:MAX_LINE_LENGTH] + "…" * (len(row) > MAX_LINE_LENGTH) for row in (source, *rows) if row]


def report(answer: Answer) -> list[tuple[str, str]]:
    """What was measured and checked, as leads and texts. A plain answer pays for neither import."""
    if answer.environment:
        from .environment_report import environment_lines

        return environment_lines(answer.environment)
    if answer.probes:
        from .probe_report import report_lines

        return report_lines(answer.probes)
    return []


def no_diagnosis(answer: Answer) -> str:
    if answer.environment:
        from .environment_report import without_diagnosis

        if text := without_diagnosis(answer.environment):
            return text
    if answer.verdict == "unknown":
        return NO_CASE_FITS
    if not answer.probes:
        return f"{NOTHING_FOUND} {NEXT_STEP}"
    if not answer.probes.fine:
        return NOTHING_MEASURED
    return "The probes found no clear fault." if answer.probes.remarks else "The probes found nothing wrong."


def label(answer: Answer, diagnosis: Diagnosis) -> str:
    if diagnosis.measured:
        return "Found"
    if answer.verdict != "diagnosed":
        return "Possibly"
    return {"harmless": "Harmless", "guide": "Answer"}.get(diagnosis.kind, "Likely")


def sentence(title: str) -> str:
    """A headline is written to follow "Likely: ". Names from code keep their case."""
    return re.sub(r"^(?:a|an|the|this|your|no|one)(?= )", lambda word: word[0].capitalize(), title)


def proof(reproduced_on: str | None) -> str:
    return f"reproduced on {reproduced_on}" if reproduced_on else "not reproduced"


def source(origin: Origin | None, reproduced_on: str | None) -> str:
    if not origin:
        return f"built in, {proof(reproduced_on)}"
    return f"from {origin.path}{'' if origin.trusted else ' (not trusted)'}"


def note_source(origin: Origin) -> str:
    return f"Team note {source(origin, None)}:"


def candidate(diagnosis: Diagnosis) -> str:
    where = f", {source(diagnosis.origin, None)}" if diagnosis.origin else ""
    return f"{diagnosis.title} (`{diagnosis.id}`{where})"


def is_untrusted(diagnosis: Diagnosis) -> bool:
    return diagnosis.origin is not None and not diagnosis.origin.trusted


def further_evidence(answer: Answer, diagnosis: Diagnosis) -> list[str]:
    """The evidence that the quoted failure does not already show."""
    shown = quoted_lines(answer.failure) if answer.failure else []
    return [line for line in diagnosis.evidence if not any(row[:60] in line for row in shown)]


def options_text(question: Question) -> str:
    return " / ".join(option.label for option in question.options)


def warning_lines(answer: Answer) -> list[str]:
    """The notes that deserve a look."""
    return [_note_text(note) for note in answer.notes if not note.harmless]


def _note_text(note: Note) -> str:
    if note.id is None:
        return note.title or f"The run went on after {note.line}"
    return f"Warning: {note.title} ({note.id})"


def harmless_line(answer: Answer) -> str:
    """The other notes, which some libraries cause in every run."""
    ids = [note.id for note in answer.notes if note.harmless and note.id]
    return f"Harmless in this log: {', '.join(ids)}." if ids else ""
