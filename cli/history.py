"""`trainhelp history`"""

import json
import time
from argparse import Namespace

from ..engine.history import browse, database
from ..engine.history.browse import Entry, Session
from ..engine.history.record import mark_fixed
from ..engine.history.telling import session_markdown, when
from .terminal import CommandError, Page, ready_index


def run(options: Namespace) -> int:
    try:
        _ACTIONS[options.action](options)
    except database.HistoryError as error:
        raise CommandError(str(error)) from None
    return 0


def _list(options: Namespace) -> None:
    if options.json:
        whole = [past._asdict() for past in browse.sessions(options.limit)]
        print(json.dumps({"schema": 1, "sessions": whole}, indent=2))
        return
    sessions, page = browse.entries(options.limit), Page()
    for past in sessions:
        _write(past, time.strftime("%Y-%m-%d %H:%M", time.localtime(past.time)), page)
    if not sessions:
        page.line("The history is empty.")
    if not database.is_on():
        page.line("The history is off, so nothing is added to it.")
    page.print()


def _write(past: Entry | Session, detail: str, page: Page) -> None:
    outcome = " ".join(filter(None, [past.verdict, past.case_id]))
    page.line(f"{past.id:>5}  {page.styled(past.summary[: page.width - 7], 'bold')}")
    page.line(" " * 7 + page.styled(f"{detail} · {outcome}", "dim"))
    if past.fix:
        page.paragraph(past.fix, " " * 7 + "Fixed: ")


def _unknown(_: Namespace) -> None:
    page = Page()
    recurring = browse.worth_writing(ready_index())
    for past, days, times in recurring:
        count = f"{times} times on {days} day{'s' * (days > 1)}" if times > 1 else "once"
        _write(past, f"{count}, last {when(past.time)}", page)
    hint = "\nWrite one up: trainhelp history show ID | trainhelp kb new"
    page.line(page.styled(hint if recurring else "No error in the history lacks an answer.", "dim"))
    page.print()


def _chosen(options: Namespace) -> Session:
    if options.id is not None:
        return browse.session(options.id)
    if not (latest := browse.sessions(1)):
        raise CommandError("the history is empty")
    return latest[0]


def _show(options: Namespace) -> None:
    print(session_markdown(_chosen(options)))


def _fixed(options: Namespace) -> None:
    past = _chosen(options)
    if not (fix := " ".join(options.words).strip()):
        raise CommandError("say what fixed it")
    mark_fixed(past.id, fix)
    print(f"Noted for session {past.id}.")


def _clear(_: Namespace) -> None:
    database.clear()
    print("The history is cleared.")


def _switch(options: Namespace) -> None:
    database.switch(options.action == "on")
    overruled = options.action == "on" and not database.is_on()
    print(
        "TRAINHELP_HISTORY still keeps the history off." if overruled else f"The history is {options.action}."
    )


_ACTIONS = {
    None: _list,
    "unknown": _unknown,
    "show": _show,
    "fixed": _fixed,
    "clear": _clear,
    "on": _switch,
    "off": _switch,
}
