"""Reading the history back."""

import os
import time
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from ...kb.index import Index
from ..answer import Answer, Diagnosis, Origin
from ..conversation import Conversation
from . import database
from .database import HistoryError
from .record import encodable, summary_of
from .storing import unpacked

CANDIDATES_A_PLACE = 20
"""How many recurring errors are tried against today's cases for each place in the list."""


class Entry(NamedTuple):
    """What a list shows of a session."""

    id: int
    time: float
    summary: str
    verdict: str
    case_id: str | None
    fix: str | None


class Session(NamedTuple):
    id: int
    time: float
    summary: str
    verdict: str
    case_id: str | None
    fix: str | None
    messages: list[str]
    answer: dict[str, Any]
    """As `Answer.to_dict` gave it at the time, with its first diagnosis only."""


class Recurring(NamedTuple):
    latest: Session
    days: int
    times: int


_COLUMNS = ", ".join(f"sessions.{name}" for name in Entry._fields)


def _rows(query: str, *parameters: object) -> list[Any]:
    """Through plain sqlite3, since importing sqlite-utils would take five times the command."""
    if not os.path.exists(database.path()):
        return []
    with database.opened() as connection:
        return connection.execute(query, parameters).fetchall()


def _sessions(which: str, *parameters: object) -> list[Session]:
    rows = _rows(f"SELECT {_COLUMNS}, packed FROM sessions JOIN details USING (id) {which}", *parameters)
    with database.explained():
        return [Session._make((*entry, *unpacked(details))) for *entry, details in rows]


def entries(limit: int = 20, words: Sequence[str] = ()) -> list[Entry]:
    """The latest that have each word in their error, case or fix, newest first. A-Z match in either case."""
    holds = " AND instr(lower(summary || ' ' || ifnull(case_id, '') || ' ' || ifnull(fix, '')), lower(?))"
    query = f"SELECT {_COLUMNS} FROM sessions WHERE 1{holds * len(words)} ORDER BY id DESC LIMIT ?"
    return list(map(Entry._make, _rows(query, *map(encodable, words), limit)))


def sessions(limit: int = 20) -> list[Session]:
    """The latest, newest first."""
    return _sessions("ORDER BY id DESC LIMIT ?", limit)


def session(session_id: int) -> Session:
    if not (found := _sessions("WHERE id = ?", session_id)):
        raise HistoryError(f"there is no session {session_id}")
    return found[0]


def unsaved(answer: Answer, messages: list[str], fix: str | None) -> Session:
    """A session as it stands, whether or not a history is kept."""
    first = answer._replace(diagnoses=answer.diagnoses[:1])
    case_id = first.diagnoses[0].id if first.diagnoses else None
    return Session(
        0, time.time(), summary_of(answer, messages), answer.verdict, case_id, fix, messages, first.to_dict()
    )


def reopen(past: Session, index: Index) -> Conversation:
    """The conversation as it stood, answered from today's cases."""
    conversation = Conversation(index)
    for message in past.messages:
        conversation.say(message)
    return conversation


def measured_in(past: Session) -> Diagnosis | None:
    """Its diagnosis, if a probe saw it."""
    stored = next((each for each in past.answer["diagnoses"] if each.get("measured")), None)
    if not stored:
        return None
    fields: dict[str, Any] = {name: stored[name] for name in Diagnosis._fields if name in stored}
    return Diagnosis(**fields)._replace(origin=stored["origin"] and Origin(**stored["origin"]), team_notes=())


def worth_writing(index: Index, limit: int = 10) -> list[Recurring]:
    """The errors that recur most and still have no answer. Days count first: one crash may log many times."""
    latest = (
        "SELECT id FROM sessions WHERE problem = problems.id AND unanswered_on IS NOT NULL "
        "ORDER BY unanswered_on DESC, id DESC LIMIT 1"
    )
    rows = _rows(
        f"SELECT ({latest}), unanswered_days, unanswered_times FROM problems WHERE unanswered_days > 0 "
        "ORDER BY unanswered_days DESC, unanswered_times DESC, id DESC LIMIT ?",
        limit * CANDIDATES_A_PLACE,
    )
    found = (Recurring(session(session_id), days, times) for session_id, days, times in rows)
    unanswered = (each for each in found if reopen(each.latest, index).answer.verdict != "diagnosed")
    return list(islice(unanswered, limit))
