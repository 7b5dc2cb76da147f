"""An answer as text, for a terminal or a pipe."""

from collections.abc import Iterable

from ..engine.answer import Answer, Diagnosis, TeamNote
from ..present import chart, wording
from .terminal import Page

MAX_ALTERNATIVES = 3
MAX_NOTES = 5


def write_answer(answer: Answer, page: Page) -> None:
    if answer.failure:
        what, details = wording.failure_summary(answer, answer.failure)
        page.line(" · ".join([page.styled(what, "red"), *(page.styled(detail, "") for detail in details)]))
        for row in wording.quoted_lines(answer.failure):
            page.line("    " + page.styled(row, ""))
        for row in answer.probes.live if answer.probes else []:
            page.paragraph(row, "    Live: ", lead_style="dim")
        if answer.outlived:
            page.paragraph(wording.OUTLIVED, "    ", "dim")
        page.line()
    if answer.curve:
        page.paragraph(answer.curve.remark, style="red")
        for row in chart.draw(answer.curve, page.width - 2):
            page.line(f"  {row}")
        page.line()
    if answer.diagnoses:
        _write_diagnosis(answer, answer.diagnoses[0], page)
    else:
        page.paragraph(wording.no_diagnosis(answer))
    for beside in (other for other in answer.diagnoses[1:] if other.measured or wording.is_untrusted(other)):
        page.line()
        _write_diagnosis(answer, beside, page, "This project also has" * wording.is_untrusted(beside))
    if others := [
        other for other in answer.diagnoses[1:] if not (other.measured or wording.is_untrusted(other))
    ]:
        page.line()
        page.line(page.styled("Other candidates", "bold"))
        for other in others[:MAX_ALTERNATIVES]:
            page.paragraph(wording.candidate(other), "  - ")
    if answer.question:
        page.line()
        page.paragraph(answer.question.text, "To narrow it down: ", lead_style="bold")
        page.paragraph(wording.options_text(answer.question), "  ")
    if answer.search_query:
        page.line()
        page.line(f"{page.styled('Search for:', 'bold')} {page.styled(answer.search_query, '')}")
    if warnings := wording.warning_lines(answer):
        page.line()
        page.line(page.styled("Also in the log", "bold"))
        for warning in warnings[:MAX_NOTES]:
            page.paragraph(warning, "  - ")
    if harmless := wording.harmless_line(answer):
        page.line()
        page.paragraph(harmless, style="dim")
    if report := wording.report(answer):
        page.line()
        for lead, text in report:
            page.paragraph(text, f"{lead}: ", lead_style="bold")


def _write_diagnosis(answer: Answer, diagnosis: Diagnosis, page: Page, label: str = "") -> None:
    colour = "green" if answer.verdict == "diagnosed" and not label else "yellow"
    page.paragraph(diagnosis.title, f"{label or wording.label(answer, diagnosis)}: ", "bold", colour)
    if diagnosis.measured and diagnosis.where:
        page.paragraph(diagnosis.where, "  Where: ", lead_style="dim")
    for line in wording.further_evidence(answer, diagnosis):
        page.paragraph(line, "  Evidence: ", lead_style="dim")
    page.paragraph(diagnosis.cause, "  ")
    if diagnosis.fixes:
        page.line()
        write_fixes(diagnosis.fixes, page)
    write_team_notes(diagnosis.team_notes, page)
    page.line()
    if diagnosis.confirm:
        page.line(f"  Confirm: {page.styled(diagnosis.confirm, 'code')}")
    source = wording.source(diagnosis.origin, diagnosis.reproduced_on)
    page.line(page.styled(f"  More: trainhelp show {diagnosis.id} · {source}", "dim"))


def write_team_notes(notes: Iterable[TeamNote], page: Page) -> None:
    for note in notes:
        page.line()
        page.line("  " + page.styled(wording.note_source(note.origin), "bold"))
        page.paragraph(note.text, "    ")


def write_fixes(fixes: list[str], page: Page) -> None:
    for number, fix in enumerate(fixes, 1):
        page.paragraph(fix, f"  {number}. ")
