"""`trainhelp show`"""

from argparse import Namespace

from ..engine.team import notes_on, origin_of
from ..kb import template
from ..present import wording
from .answer_text import write_fixes, write_team_notes
from .terminal import Page, case_named, ready_index


def run(options: Namespace) -> int:
    index = ready_index()
    case = case_named(options.id, index)
    page = Page()

    def heading(text: str) -> None:
        page.line()
        page.line(page.styled(text, "bold"))

    page.paragraph(case.title, style="bold")
    about = (case.id, case.kind, *case.frameworks, wording.source(origin_of(case), case.reproduced_on))
    page.line(page.styled(" · ".join(about), "dim"))
    if case.kind == "page":
        page.line("\n" + page.styled(case.text, ""))
    else:
        heading("Cause")
        page.paragraph(template.fill(case.cause, {}) or "", "  ")
        heading("Fixes")
        write_fixes([text for fix in case.fixes if (text := template.fill(fix, {}))], page)
    write_team_notes(notes_on(case, index), page)
    for name, text in (
        ("When this is wrong", template.fill(case.when_wrong, {})),
        ("Versions", case.versions),
    ):
        if text:
            heading(name)
            page.paragraph(text, "  ")
    for name, rows in (("Messages", case.signatures), ("Links", case.links)):
        if rows:
            heading(name)
            for row in rows:
                page.line("  " + page.styled(row, ""))
    page.print()
    return 0
