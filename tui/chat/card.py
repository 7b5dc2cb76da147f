"""The answer as a card."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content

from ...engine.answer import Answer, Diagnosis
from ...engine.conversation import Explanation
from ...present import chart, wording
from ..widgets import advice
from ..widgets.prose import GAP, Block, Prose
from ..widgets.text import (
    BAD,
    GOOD,
    KEY,
    MUTED,
    UNSURE,
    clickable,
    counted,
    dotted,
    heading,
    literal,
    plotted,
)
from .talk import Reply

CHART_COLUMNS = 68
WHY = "Why the confidence is"
OUTCOMES = {"confirmed": ("✓", GOOD), "ruled out": ("✗", BAD), "not observed": ("○", UNSURE)}
_VALUE = r"(?<![\w.:])(?:\d[\d.x]*(?:e[-+]?\d+)?%?|nan\b|inf\b)|'[^' ]{1,60}'"


class Verdict(NamedTuple):
    """What a run or an inspection said of one case."""

    case_id: str
    title: str
    outcome: str

    def block(self) -> Block:
        mark, colour = OUTCOMES[self.outcome]
        return Block(
            advice.inline(self.title), literal(f"{mark} {self.outcome.capitalize()}: ", f"bold {colour}")
        )


class View(NamedTuple):
    """A reply, and which part of it the user is looking at."""

    reply: Reply
    position: int = 0
    with_reasons: bool = False
    verdict: Verdict | None = None
    fix: str | None = None

    @property
    def diagnosis(self) -> Diagnosis | None:
        return next(iter(self.reply.answer.diagnoses[self.position :]), None)

    @property
    def snippets(self) -> list[str]:
        """What the copy key goes through."""
        diagnosis, query = self.diagnosis, self.reply.answer.search_query
        texts = (diagnosis.fixes or [diagnosis.cause]) if diagnosis else []
        code = dict.fromkeys(snippet for text in texts for snippet in advice.snippets(text))
        return list(code) or ([query] if query else texts)

    @property
    def standing(self) -> tuple[str, str]:
        """A word for how far to believe it, and the class that colours its frame."""
        answer, diagnosis = self.reply.answer, self.diagnosis
        if self.fix:
            return "✓ Fixed", "-good"
        if not diagnosis:
            return "No case fits" if answer.verdict == "unknown" else "No failure found", "-plain"
        if self.verdict and self.verdict.case_id == diagnosis.id:
            outcome = self.verdict.outcome
            return (
                f"{OUTCOMES[outcome][0]} {outcome.capitalize()}",
                "-good" if outcome == "confirmed" else "-unsure",
            )
        if self.position and not diagnosis.measured:
            return f"Candidate {self.position + 1} of {len(answer.diagnoses)}", "-unsure"
        return wording.label(answer, diagnosis), "-good" if answer.verdict == "diagnosed" else "-unsure"

    def summary(self) -> Block:
        """What stays in the transcript once a later answer has taken its place."""
        title = advice.inline(wording.sentence(self.diagnosis.title), MUTED) if self.diagnosis else Content()
        return Block(title, literal(f"  {self.standing[0]}{': ' * bool(title)}", MUTED), one_line=True)


class Card(Prose):
    def present(self, view: View) -> None:
        label, tone = view.standing
        diagnosis = view.diagnosis
        self.set_classes(tone)
        self.border_title = literal(label, "bold")
        self.border_subtitle = ""
        if diagnosis and not diagnosis.origin:
            self.border_subtitle = literal(
                dotted(diagnosis.id, wording.source(None, diagnosis.reproduced_on))
            )
        sections = [list(section) for section in _sections(view)]
        self.show([block for section in sections if section for block in (GAP, *section)][1:])


def _evidence(text: str) -> Content:
    return literal(text).highlight_regex(_VALUE, style=f"bold {UNSURE}")


def _sections(view: View) -> Iterator[Iterator[Block] | list[Block]]:
    answer, diagnosis = view.reply.answer, view.diagnosis
    if view.verdict and not (diagnosis and diagnosis.id == view.verdict.case_id):
        yield [view.verdict.block()]
    if view.fix:
        yield [Block(advice.inline(view.fix), literal("What fixed it: ", f"bold {GOOD}"))]
    yield _failure(answer)
    if diagnosis:
        yield _cause(answer, diagnosis)
        if view.with_reasons:
            yield _reasons(diagnosis, view.reply.reasons[diagnosis.id])
        yield [*advice.numbered_fixes(diagnosis.fixes), *advice.team_notes(diagnosis.team_notes)]
    else:
        yield [Block(literal(wording.no_diagnosis(answer), "bold" if answer.verdict == "unknown" else ""))]
    yield _curve(answer)
    yield [Block(literal(view.reply.seen, "$text-accent"))] if view.reply.seen else []
    yield _unknown(answer)
    yield _notes(answer)
    yield _report(answer)
    yield _foot(answer, diagnosis) if diagnosis else []


def _failure(answer: Answer) -> Iterator[Block]:
    if not (failure := answer.failure):
        return
    what, details = wording.failure_summary(answer, failure)
    yield Block(literal(what, f"bold {BAD}") + literal("".join(f" · {detail}" for detail in details)))
    has_source = bool(failure.own_frame and failure.own_frame.source)
    for number, row in enumerate(wording.quoted_lines(failure)):
        text = advice.code(row) if has_source and not number else _evidence(row)
        yield Block(text, advice.QUOTE, repeat_lead=True)
    for row in answer.probes.live if answer.probes else []:
        yield Block(_evidence(row), literal("Live: ", MUTED))
    if answer.outlived:
        yield Block(literal(wording.OUTLIVED, MUTED))


def _cause(answer: Answer, diagnosis: Diagnosis) -> Iterator[Block]:
    yield Block(advice.inline(wording.sentence(diagnosis.title), "bold"))
    yield from advice.paragraphs(diagnosis.cause)
    if diagnosis.measured and diagnosis.where:
        yield Block(literal(diagnosis.where), literal("Where: ", MUTED))
    for line in wording.further_evidence(answer, diagnosis):
        yield Block(
            _evidence(line.replace("`", "") if diagnosis.measured else line), literal("Evidence: ", MUTED)
        )


def _reasons(diagnosis: Diagnosis, why: Explanation) -> Iterator[Block]:
    yield Block(heading(f"{WHY} {diagnosis.confidence:.0%}"))
    for reason in why.reasons_for or ["its description is close to your words"]:
        yield Block(_evidence(reason), literal("+ For      ", GOOD))
    for reason in why.reasons_against:
        yield Block(_evidence(reason), literal("− Against  ", BAD))
    for probe in why.probes:
        yield Block(advice.inline(probe), literal("? To check ", UNSURE))
    if diagnosis.when_wrong:
        yield from advice.paragraphs(diagnosis.when_wrong, literal("! Unless   ", UNSURE))


def _curve(answer: Answer) -> Iterator[Block]:
    if answer.curve:
        yield Block(_evidence(answer.curve.remark))
        for row in chart.draw(answer.curve, CHART_COLUMNS):
            yield Block(plotted(row), one_line=True)


def _unknown(answer: Answer) -> Iterator[Block]:
    if answer.search_query:
        yield Block(literal(answer.search_query), literal("Search for: ", MUTED))
    if answer.verdict == "unknown":
        offer = literal("Ctrl+K", KEY) + " drafts a case for your team, once you know the cause."
        yield Block(clickable(offer, "screen.draft"))


def _notes(answer: Answer) -> Iterator[Block]:
    if warnings := wording.warning_lines(answer):
        yield Block(heading("Also in the log"))
        yield from (Block(literal(warning), literal("- ")) for warning in warnings)
    if harmless := wording.harmless_line(answer):
        yield Block(literal(harmless, MUTED))


def _report(answer: Answer) -> Iterator[Block]:
    if report := wording.report(answer):
        yield Block(heading("The environment" if answer.environment else "The run"))
    for lead, text in report:
        yield Block(literal(f"{lead}: ") + advice.inline(text, MUTED))


def _foot(answer: Answer, diagnosis: Diagnosis) -> Iterator[Block]:
    others = len(answer.diagnoses) - 1
    if diagnosis.origin:  # A path may not fit in the frame, where a built-in case's source is.
        yield Block(literal(dotted(diagnosis.id, wording.source(diagnosis.origin, None)), MUTED))
    if others:
        offer = literal("Ctrl+T", KEY) + literal(f" turns to {counted(others, 'other candidate')}", MUTED)
        yield Block(clickable(offer, "screen.others"))
