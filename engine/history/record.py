"""Adding to the history, through plain sqlite3. Trouble here never costs the user an answer."""

import contextlib
import os
import time
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from ...kb.generalise import MAX_LINE, signature_of
from ...kb.redaction import without_secrets
from ..answer import Answer
from ..failures.log import Log
from . import database
from .database import HistoryError
from .storing import Row, store, store_fix

MAX_MESSAGES = 50
MAX_CHARACTERS = 20_000
MAX_LINES = 100
GLANCE_SECONDS = 0.05
_REDACTION_REACH = 5000


class Seen(NamedTuple):
    times: int
    last: float
    fix: str | None


def excerpt(logs: list[Log], answer: Answer) -> str:
    """The part of the input that is worth keeping: what led up to the root failure, or else its end."""
    log = next((log for log in logs if log.name == answer.log_name), logs[0])
    root = answer.failure
    lines = log.lines[: root.position + 1] if root and len(log.lines) > MAX_LINES else log.lines
    if root and root.position < len(log.lines) and (stream := log.lines[root.position].stream):
        lines = [line for line in lines if line.stream in (stream, "")]
    return "\n".join(line.text for line in lines[-MAX_LINES:])


def summary_of(answer: Answer, messages: Sequence[str]) -> str:
    said = (
        answer.failure.text
        if answer.failure
        else answer.curve.remark
        if answer.curve
        else "".join(messages[:1]) or "".join(diagnosis.title for diagnosis in answer.diagnoses[:1])
    )
    return without_secrets(said.strip().partition("\n")[0][:_REDACTION_REACH])[:MAX_LINE]


def _fingerprint(answer: Answer, summary: str) -> str:
    """What two sightings of one problem have in common."""
    if answer.diagnoses and not answer.failure:
        return answer.diagnoses[0].id
    return encodable(signature_of(summary) or summary)


def seen_before(answer: Answer, messages: Sequence[str]) -> Seen | None:
    """When this problem last came up, and what last fixed it. Ask before remembering it."""
    if answer.verdict == "nothing_found" or not database.is_on() or not os.path.exists(database.path()):
        return None
    own = "FROM sessions WHERE problem = problems.id"
    query = (
        f"SELECT times, (SELECT max(time) {own}), "
        f"(SELECT fix {own} AND fix IS NOT NULL ORDER BY id DESC LIMIT 1) FROM problems WHERE fingerprint = ?"
    )
    with contextlib.suppress(HistoryError), database.opened(GLANCE_SECONDS) as connection:
        row = connection.execute(query, [_fingerprint(answer, summary_of(answer, messages))]).fetchone()
        return row and Seen(*row)
    return None


def remember(answer: Answer, messages: Sequence[str], session_id: int | None = None) -> int | None:
    """Store a session, or bring that one up to date. Returns its id, or None if nothing was stored.

    The messages are what the user said, in a form that `Conversation.say` takes.
    """
    if answer.verdict == "nothing_found" or not database.is_on():
        return None
    summary = summary_of(answer, messages)
    shown = answer._replace(diagnoses=answer.diagnoses[:1], notes=[], curve=None).to_dict()
    row = Row(
        time=time.time(),
        fingerprint=_fingerprint(answer, summary),
        summary=encodable(summary),
        verdict=answer.verdict,
        case_id=answer.diagnoses[0].id if answer.diagnoses else None,
        messages=_cleaned(list(messages[:MAX_MESSAGES])),
        answer=_cleaned(shown),
    )
    with contextlib.suppress(HistoryError), database.opened() as connection:
        connection.execute("BEGIN IMMEDIATE")
        return store(connection, row, session_id)
    return None


def mark_fixed(session_id: int, fix: str) -> None:
    """Record what fixed it, in the user's words or as the fix that they followed."""
    with database.opened() as connection:
        if not store_fix(connection, session_id, encodable(_cleaned(fix))):
            raise HistoryError(f"there is no session {session_id}")


def encodable(text: str) -> str:
    """SQLite refuses the lone surrogates that stand for stray bytes in arguments and file names."""
    return text.encode(errors="replace").decode()


def _cleaned(value: Any) -> Any:
    """Every text within the value, without secrets and bounded. A long one keeps its end, as a log should."""
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in cast(dict[str, Any], value).items()}
    if isinstance(value, list):
        return list(map(_cleaned, cast(list[Any], value)))
    if isinstance(value, str):
        # Cutting first could part a secret from the word that gives it away.
        return without_secrets(value[-MAX_CHARACTERS - _REDACTION_REACH :])[-MAX_CHARACTERS:]
    return value
