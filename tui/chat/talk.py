"""One conversation as the chat holds it: the engine's, with what the history keeps of it. No widgets."""

import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from ...engine.answer import Answer
from ...engine.conversation import Explanation
from ...engine.failures.log import Log
from ...engine.history import browse, record, telling
from ...engine.history.browse import Session
from ...engine.observations.observed import Observed
from ...kb.cache import open_index
from .checked import CheckedConversation

if TYPE_CHECKING:
    from ...engine.environment.snapshot import Snapshot

_INTENTS: dict["Intent", str] = {
    "why": r"why(?: is that| so| this)?[?.!]*",
    "undo": r"(?:undo|back)[.!]*",
    "fixed": r"(?:thanks,? )?(?:i |it'?s |that |this )?(?:fixed|solved|worked)(?: it)?"
    r"(?:[.!]*|(?:\s*[:,]|\s+-|\s+by)\s+(?P<how>(?!.*\b(?:but|now|still)\b).+))",
}
Intent = Literal["why", "undo", "fixed"]


def intent_of(text: str) -> tuple[Intent | None, str]:
    """Whether the words are a command to the chat, and for "fixed it: …" what follows."""
    for intent, pattern in _INTENTS.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            return intent, found.groupdict().get("how") or ""
    return None, ""


class Reply(NamedTuple):
    answer: Answer
    reasons: dict[str, Explanation]
    """By case."""
    seen: str
    messages: list[str]
    problem: int
    """Counts the different failures so far. Each has its own row in the history."""


class Talk:
    """Its methods run on the engine's thread."""

    def __init__(self, past: Session | None = None) -> None:
        self.index = open_index()
        self._conversation = CheckedConversation(self.index)
        self._messages: list[str] = list(past.messages) if past else []
        """One for each turn, in a form that can be said again. That of a run or an inspection is empty."""
        for message in self._messages:
            self._conversation.say(message)
        self._failure = self._conversation.answer.failure
        self._problem = 0
        self._seen = "" if past else None

    @property
    def logs(self) -> list[Log]:
        return self._conversation.logs

    def say(self, text: str, files: list[Log]) -> Reply:
        self._reindex()
        if files:
            answer = self._conversation.add_logs(files)
            self._messages.append(record.excerpt(files, answer))
        if text:
            answer = self._conversation.say(text)
            is_long = text.count("\n") > record.MAX_LINES
            self._messages.append(record.excerpt(self.logs[:1], answer) if is_long else text)
        return self.reply()

    def observe(self, observed: Observed) -> Reply:
        self._conversation.add_observed(observed)
        self._messages.append("\n".join(line.text for log in observed.logs[:1] for line in log.lines))
        return self.reply()

    def needs_imports(self) -> bool:
        return self._conversation.needs_imports()

    def inspect(self, snapshot: "Snapshot") -> Reply:
        self._conversation.add_environment(snapshot)
        self._messages.append("")
        return self.reply()

    def undo(self) -> Reply:
        self._conversation.undo()
        del self._messages[-1:]
        return self.reply()

    def as_it_stood(self, past: Session) -> Reply:
        """A run cannot be said again, so what it measured comes from the stored answer."""
        reply = self.reply()._replace(seen=f"What fixed it: {past.fix}" if past.fix else "")
        if not (found := browse.measured_in(past)):
            return reply
        answer = reply.answer._replace(verdict="diagnosed", diagnoses=[found], question=None)
        return reply._replace(answer=answer, reasons={found.id: Explanation(found.evidence, [], [])})

    def reconsider(self) -> Reply:
        self._reindex()
        self._conversation.reconsider()
        return self.reply()

    def _reindex(self) -> None:
        self.index = self._conversation.index = open_index()

    @property
    def is_empty(self) -> bool:
        return not self._messages

    def reply(self) -> Reply:
        answer, messages = self._conversation.answer, list(filter(None, self._messages))
        if self._failure and answer.failure and answer.failure.text != self._failure.text:
            self._problem, self._seen = self._problem + 1, None
        self._failure = answer.failure
        if self._seen is None and answer.verdict != "nothing_found":
            seen = record.seen_before(answer, messages)
            self._seen = telling.seen_text(seen) if seen else ""
        reasons = {diagnosis.id: self._conversation.why(diagnosis.id) for diagnosis in answer.diagnoses}
        return Reply(answer, reasons, self._seen or "", messages, self._problem)


class Keeper:
    """Keeps a conversation in the history. Its methods run on the history's thread."""

    def __init__(self, past: Session | None = None) -> None:
        self._rows: dict[int, int | None] = {0: past.id} if past else {}

    def remember(self, reply: Reply) -> int | None:
        row = self._rows.get(reply.problem)
        self._rows[reply.problem] = record.remember(reply.answer, reply.messages, row) or row
        return self._rows[reply.problem]

    def mark_fixed(self, reply: Reply, fix: str) -> bool:
        """False if no history is kept."""
        if row := self.remember(reply):
            record.mark_fixed(row, fix)
        return bool(row)
