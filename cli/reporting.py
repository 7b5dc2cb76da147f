"""What is said of a running job. It goes to standard error, because standard output is the job's."""

import sys

from ..engine.answer import Answer
from ..kb.markup import printable
from ..present.hang_alerts import Hang
from .answer_text import write_answer
from .terminal import Page, complain, say


def print_report(answer: Answer) -> None:
    page = Page(sys.stderr)
    page.line()
    write_answer(answer, page)
    say(page.text())


def print_alert(hang: Hang | None) -> None:
    if hang:
        say(printable(f"trainhelp: the job seems to hang. {hang.case.title}.\n  {hang.evidence}"))
        complain(f"it is left running; interrupt it for a report. Fixes: trainhelp show {hang.case.id}")
    else:
        complain("the job is moving again.")
