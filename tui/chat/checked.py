"""A conversation that can also be held against an environment, as `explain --env` holds a log."""

from typing import TYPE_CHECKING

from ...engine.answer import Answer
from ...engine.conversation import Conversation, Explanation
from ...engine.facts import Facts
from ...engine.rank import Ranked
from ...kb.index import Index

if TYPE_CHECKING:
    from ...engine.environment.snapshot import Snapshot


class CheckedConversation(Conversation):
    def __init__(self, index: Index) -> None:
        self._snapshots: dict[int, Snapshot] = {}
        """By the turn that took each."""
        super().__init__(index)

    def needs_imports(self) -> bool:
        from ...engine.environment.answering import needs_imports

        return needs_imports(self._facts, self.index)

    def add_environment(self, snapshot: "Snapshot") -> Answer:
        self._snapshots[len(self._turns)] = snapshot
        return self.add_logs([])

    def undo(self) -> Answer:
        self._snapshots.pop(len(self._turns) - 1, None)
        return super().undo()

    def why(self, case_id: str | None = None) -> Explanation:
        """A cause that only the environment brought up has no place in the log's ranking."""
        report = self.answer.environment
        said = next((each for each in (report and report.confirmations) or () if each.id == case_id), None)
        is_ranked = not report or any(result.case.id == case_id for result in self._ranked)
        why = super().why(case_id) if is_ranked else Explanation([], [], [])
        if said and said.outcome == "confirmed":
            return why._replace(reasons_for=[said.reason, *why.reasons_for])
        return why

    def _think(self) -> tuple[Facts, list[Ranked], Answer]:
        facts, ranked, answer = super()._think()
        if snapshot := self._latest_snapshot():
            from ...engine.environment.answering import explain_against

            answer = explain_against(facts, snapshot, self.index)
        return facts, ranked, answer

    def _latest_snapshot(self) -> "Snapshot | None":
        """Before a later run or failure, the user may have installed something else."""
        for place, turn in reversed(list(enumerate(self._turns))):
            if place in self._snapshots or turn.observed or any(log.failures for log in turn.logs):
                return self._snapshots.get(place)
        return None
