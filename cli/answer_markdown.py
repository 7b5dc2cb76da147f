"""An answer as Markdown, for an issue or a chat."""

from ..engine.answer import Answer, Diagnosis
from ..kb.markup import fenced, numbered, plain, printable, prose
from ..present import chart, wording


def as_markdown(answer: Answer) -> str:
    blocks: list[str] = []
    if answer.failure:
        what, details = wording.failure_summary(answer, answer.failure)
        blocks.append(" · ".join([f"**{plain(what)}**", *map(plain, details)]))
        blocks.append(fenced(wording.quoted_lines(answer.failure)))
        blocks += [f"Live: {plain(row)}" for row in answer.probes.live] if answer.probes else []
        blocks += [wording.OUTLIVED] if answer.outlived else []
    if answer.curve:
        blocks.append(fenced([answer.curve.remark, *chart.draw(answer.curve, 80)]))
    if answer.diagnoses:
        first, *others = answer.diagnoses
        for diagnosis in (first, *(other for other in others if other.measured)):
            blocks += _diagnosis(answer, diagnosis)
        if others := [other for other in others if not other.measured]:
            blocks += ["#### Other candidates", "\n".join(f"- {prose(wording.candidate(d))}" for d in others)]
    else:
        blocks.append(wording.no_diagnosis(answer))
    if answer.question:
        blocks.append(f"To narrow it down: {answer.question.text} ({wording.options_text(answer.question)})")
    if answer.search_query:
        blocks.append(f"Search for: {plain(answer.search_query)}")
    if warnings := wording.warning_lines(answer):
        blocks += ["#### Also in the log", "\n".join(f"- {plain(warning)}" for warning in warnings)]
    if harmless := wording.harmless_line(answer):
        blocks.append(plain(harmless))
    if report := wording.report(answer):
        blocks.append("\n".join(f"- **{lead}:** {prose(text)}" for lead, text in report))
    return printable("\n\n".join(blocks))


def _diagnosis(answer: Answer, diagnosis: Diagnosis) -> list[str]:
    blocks = [f"### {wording.label(answer, diagnosis)}: {prose(diagnosis.title)}"]
    blocks += [f"Where: {plain(diagnosis.where)}"] if diagnosis.measured and diagnosis.where else []
    blocks += [f"Evidence: {plain(line)}" for line in wording.further_evidence(answer, diagnosis)]
    blocks.append(prose(diagnosis.cause))
    blocks += [numbered(list(map(prose, diagnosis.fixes)))] if diagnosis.fixes else []
    blocks += [f"{plain(wording.note_source(n.origin))} {prose(n.text)}" for n in diagnosis.team_notes]
    blocks += [f"Confirm: `{diagnosis.confirm}`"] if diagnosis.confirm else []
    source = plain(wording.source(diagnosis.origin, diagnosis.reproduced_on))
    blocks.append(f"More: `trainhelp show {diagnosis.id}` · {source}")
    return blocks
