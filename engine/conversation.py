"""A conversation: the facts so far, and the next question. It holds no terminal code."""

import re
from typing import TYPE_CHECKING, NamedTuple

from ..kb.cache import open_index
from ..kb.index import Index
from .answer import Answer
from .explain import answer_from
from .facts import Facts, gather, with_answers
from .failures.log import Log
from .failures.root import find_root
from .rank import Ranked, rank
from .reading.logs import read_text
from .untrusted import rank_untrusted

if TYPE_CHECKING:
    from .observations.observed import Observed

_CLAUSE_END = r"[,.;:!]\s"
_YES = r"y|yes|yeah|yep|yup|true|correct|right|it (?:is|does)|i (?:do|did|am)"
_NO = r"n|no|nope|nah|false|none|neither|none of (?:these|them|those)|not really"
_DONT_KNOW = r"\?|(?:i )?(?:do ?n[o']?t know|dunno)|idk|(?:i'?m )?not sure|no idea|unsure|skip|pass"
_NOT = r"(?:did ?n[o']?t|does ?n[o']?t|not|no)"
# "That doesn't change anything" is about the fix, and "the loss doesn't change" is a symptom.
_DIDNT_HELP = (
    rf"\b{_NOT} (?:help|luck)|(?:already|i) tried (?:that|it|this)\b"
    rf"|(?:^|[,.;] |\b(?:that|this|it|still|fix) ){_NOT} (?:work|fix|change)\w*"
    r"(?: (?:it|anything|either|at all|for me))*(?:$|[,.;:])"
)


class _Turn(NamedTuple):
    """What one message added."""

    logs: tuple[Log, ...] = ()
    answers: dict[str, bool] | None = None
    skipped: frozenset[str] = frozenset()
    tried: str | None = None
    observed: "Observed | None" = None
    is_new_error: bool = False


class Explanation(NamedTuple):
    """Why a diagnosis is believed."""

    reasons_for: list[str]
    reasons_against: list[str]
    probes: list[str]
    """The measurements that would settle what is still open."""


class Conversation:
    """Each method adds to the facts, ranks again, and returns the new answer."""

    def __init__(self, index: Index | None = None) -> None:
        self.index = index or open_index()
        self._turns: list[_Turn] = []
        self._gathered: tuple[list[Log], Facts] | None = None
        self._facts, self._ranked, self.answer = self._think()

    def say(self, text: str) -> Answer:
        """Take whatever the user typed: a reply, `undo`, "that didn't help", words or a paste."""
        reply = text.strip().lower().replace("’", "'").rstrip(".!")
        question = self.answer.question
        if reply in ("undo", "back"):
            return self.undo()
        if question and re.fullmatch(_DONT_KNOW, reply):
            return self.dont_know()
        if question and (choice := self._choice(reply)):
            # "no, I use bf16" answers the question and says something more.
            more = re.split(_CLAUSE_END, text.strip(), maxsplit=1)[1:]
            return self._add(_Turn(tuple(read_text(part, self.index) for part in more), choice))
        named = next((d.id for d in self.answer.diagnoses if reply.endswith(f": {d.id}")), "")
        if self.answer.diagnoses and len(reply) - len(named) < 60 and re.search(_DIDNT_HELP, reply):
            return self.didnt_help(named)
        return self.add_logs([read_text(text, self.index)])

    def add_logs(self, logs: list[Log]) -> Answer:
        return self._add(_Turn(tuple(logs), is_new_error=self._is_new_error(logs)))

    def add_observed(self, observed: "Observed") -> Answer:
        """Take what the probes saw in a run, in place of any earlier run."""
        return self._add(_Turn(observed=observed))

    def reconsider(self) -> Answer:
        """Answer again, after `index` was given newer cases."""
        self._gathered = None
        return self._add()

    @property
    def logs(self) -> list[Log]:
        """The latest first, without the errors that a new one has taken over from."""
        logs: list[Log] = []
        for turn in self._turns:
            logs = [*turn.logs, *(log for log in logs if not (turn.is_new_error and log.failures))]
        return logs

    def choose(self, option: int) -> Answer:
        """Answer the current question with one of its options, counted from 0."""
        if not self.answer.question:
            raise ValueError("no question is waiting for an answer")
        return self._add(_Turn(answers=self.answer.question.options[option].facts))

    def dont_know(self) -> Answer:
        question = self.answer.question
        return self._add(_Turn(skipped=frozenset(question.facts))) if question else self.answer

    def didnt_help(self, case_id: str | None = None) -> Answer:
        """The fixes of this case, or of the first diagnosis, were tried in vain."""
        tried = case_id or next((diagnosis.id for diagnosis in self.answer.diagnoses), None)
        return self._add(_Turn(tried=tried)) if tried else self.answer

    def undo(self) -> Answer:
        del self._turns[-1:]
        return self._add()

    def why(self, case_id: str | None = None) -> Explanation:
        """For this one of the diagnoses, or for the first."""
        if not self.answer.diagnoses:
            return Explanation([], [], [])
        ranked = self._ranked + rank_untrusted(self._facts, self.index)
        wanted = case_id or self.answer.diagnoses[0].id
        if not (first := next((result for result in ranked if result.case.id == wanted), None)):
            raise ValueError(f"{wanted} is not among the diagnoses")
        expected = (name for result in self._ranked[:3] for name in result.case.expects)
        open_facts = [self.index.fact(name) for name in expected if name not in self._facts.named]
        probes = list(dict.fromkeys(fact.probe for fact in open_facts if fact.probe))
        return Explanation(first.evidence, first.doubts, probes)

    def _is_new_error(self, logs: list[Log]) -> bool:
        """A bare message would otherwise lose to the whole traceback of the error that was just fixed."""
        old = self.answer.failure
        new = old and find_root(logs, self.index).root
        if not (old and new and new.exception) or new.text == old.text:
            return False
        return not any(hit.case.kind == "fallout" for hit in self.index.hits(new.text))

    def _choice(self, reply: str) -> dict[str, bool] | None:
        options = self.answer.question.options if self.answer.question else []
        opening = re.split(_CLAUSE_END, reply, maxsplit=1)[0]
        for number, option in enumerate(options, 1):
            if reply in (str(number), option.label.lower()):
                return option.facts
        if re.fullmatch(_NO, opening):
            return options[-1].facts
        return options[0].facts if len(options) == 2 and re.fullmatch(_YES, opening) else None

    def _add(self, *turns: _Turn) -> Answer:
        self._turns += turns
        self._facts, self._ranked, self.answer = self._think()
        return self.answer

    def _latest_run(self) -> "Observed | None":
        """A failure that is pasted after a run comes from another one."""
        for turn in reversed(self._turns):
            if turn.observed or any(log.failures for log in turn.logs):
                return turn.observed
        return None

    def _think(self) -> tuple[Facts, list[Ranked], Answer]:
        logs, observed = self.logs, self._latest_run()
        if not self._gathered or self._gathered[0] != logs or self._gathered[1].observed is not observed:
            self._gathered = logs, gather(logs, self.index, observed)
        answers = [turn.answers for turn in self._turns if turn.answers]
        facts = with_answers(self._gathered[1], answers, self.index)._replace(
            tried=frozenset(turn.tried for turn in self._turns if turn.tried),
            skipped=frozenset(name for turn in self._turns for name in turn.skipped),
        )
        ranked = rank(facts, self.index)
        return facts, ranked, answer_from(facts, ranked, self.index)
