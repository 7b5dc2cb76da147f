"""What each of the chat's keys and messages does: ask the engine, then stage its reply."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import SuspendNotSupported

from ...engine.answer import Diagnosis
from ...engine.history.browse import Session, unsaved
from ...engine.history.database import HistoryError
from ...engine.history.telling import session_markdown, when
from ...engine.reading.limits import InputError
from ...kb.places import shortened
from ..request import RunRequest
from ..threads import Result, in_background, in_engine, in_history
from ..widgets import advice
from ..widgets.owner import app_of
from ..widgets.page import tell
from ..widgets.prose import Block
from ..widgets.text import KEY, dotted, literal
from .attachment import Attachment, File, Pasted, file_at
from .card import Card, Verdict, View
from .composer import attachment_block
from .jobs import Inspection, Job, Reading
from .stage import Stage
from .talk import Keeper, Reply, Talk, intent_of
from .transcript import Transcript
from .welcome import EXAMPLE

if TYPE_CHECKING:
    from .screen import ChatScreen

MAX_SHOWN = 5


def _said(text: str) -> list[Block]:
    return [Block(literal(text[:500], "bold"), literal("› ", KEY), one_line=True)]


class Flow:
    REFUSALS = (InputError, HistoryError)
    """Errors whose message is one line for the user."""

    def __init__(self, page: "ChatScreen", stage: Stage) -> None:
        self._page, self.stage = page, stage
        self._talk: Talk | None = None
        self._keeper: Keeper | None = Keeper()
        self._job: tuple[Job[Any], asyncio.Future[Any]] | None = None
        self._python: str | None = None
        self._command = ""

    @staticmethod
    def warm_up() -> None:
        """Compile the engine's and the highlighter's patterns while the user is still finding their log."""
        from ...engine.conversation import Conversation

        for text in (EXAMPLE, "the loss is nan"):
            Conversation().say(text)
        advice.code("x = 1")

    @classmethod
    async def opened(cls, page: "ChatScreen") -> "Flow":
        card = Card()
        card.display = False
        await page.query_one(Transcript).mount(card)
        return cls(page, Stage(page, card))

    def allows(self, action: str) -> bool:
        view = self.stage.view
        answer = view and view.reply.answer
        needs = {
            "cancel": self._job,
            "copy": view and view.snippets,
            "why": view and view.diagnosis,
            "didnt_help": view and view.diagnosis and not view.fix,
            "others": answer and answer.diagnoses[1:],
            "choose": answer and answer.question,
            "fixed": answer and answer.verdict != "nothing_found",
            "undo": view and not view.fix,
            **dict.fromkeys(("export", "draft", "new"), view),
        }
        return bool(needs.get(action, True))

    async def _current(self) -> Talk:
        if self._talk:
            return self._talk
        talk = await in_engine(Talk)
        self._talk = talk
        if skipped := talk.index.skipped:
            tell(self._page, "Skipped " + "\n".join(skipped[:MAX_SHOWN]), "warning")
        return talk

    async def _turn(self, said: list[Block], step: Callable[[Talk], Reply]) -> None:
        self._stage(said, await in_engine(partial(step, await self._current())))

    def _stage(self, said: list[Block], reply: Reply, verdict: Verdict | None = None) -> None:
        if verdict and self.stage.view:  # The line that stays of the last card says how its cause fared.
            self.stage.view = self.stage.view._replace(verdict=verdict)
        self.stage.add(said, View(reply, verdict=verdict))
        if self._keeper:
            in_history(partial(self._keeper.remember, reply))

    async def send(self, text: str, attachments: list[Attachment]) -> None:
        view = self.stage.view
        intent, fix = intent_of(text) if view and not attachments else (None, "")
        if intent == "why":
            self.stage.toggle_reasons(True)
        elif intent == "undo":
            await self.undo()
        elif intent == "fixed":
            await self.fixed(fix)
        else:
            if view and (view.fix or (attachments and not self._keeper)):
                await self.restart()  # That problem is over, or was only the example.
            await self._say(text, attachments)

    async def _say(self, text: str, attachments: list[Attachment]) -> None:
        files = [each for each in attachments if isinstance(each, File)]
        logs = await self._done(Reading(files, (await self._current()).index)) if files else []
        pastes = [each.text for each in attachments if isinstance(each, Pasted)]
        words = "\n".join(filter(None, (text, *pastes)))
        said = [*(_said(text) if text else []), *map(attachment_block, attachments[:MAX_SHOWN])]
        await self._turn(said, lambda talk: talk.say(words, logs))

    async def try_example(self, example: Pasted) -> None:
        if not self.stage.view:
            self._keeper = None  # It is not the user's problem, so it stays out of their history.
            await self._say("", [example])

    async def _done(self, job: Job[Result]) -> Result:
        result = in_background(job.run)
        self._job = job, result
        self._page.refresh_bindings()
        try:
            while not (await asyncio.wait([result], timeout=0.1))[0]:
                self._page.set_status(dotted(job.progress, "Esc cancels"))
            if result.cancelled():
                raise InputError("Cancelled.")
            return result.result()
        finally:
            self.cancel()
            if self._page.is_running:
                self._page.set_status("")

    def cancel(self) -> None:
        if self._job:
            (job, result), self._job = self._job, None
            job.abandoned.set()
            result.cancel()

    async def open_file(self) -> None:
        from .open_dialog import OpenDialog

        if path := await app_of(self._page).push_screen_wait(OpenDialog()):
            await self.send("", [file_at(path)])

    async def choose(self, digit: int) -> None:
        if self.stage.view and (question := self.stage.view.reply.answer.question):
            label = question.options[digit - 1].label if digit else "don't know"
            await self._turn(_said(f"{question.text}  {label}"), lambda talk: talk.say(label, []))

    async def didnt_help(self) -> None:
        if self.stage.view and (diagnosis := self.stage.view.diagnosis):
            await self._turn(_said("didn't help"), lambda talk: talk.say(f"didn't help: {diagnosis.id}", []))

    async def undo(self) -> None:
        await self._turn(_said("undo"), Talk.undo)
        if (await self._current()).is_empty:
            await self.restart()

    async def restart(self, past: Session | None = None) -> None:
        self._talk, self._keeper = None, Keeper(past)
        self.stage.clear()
        if past:
            talk = await in_engine(partial(Talk, past))
            self._talk = talk
            reply = await in_engine(partial(talk.as_it_stood, past))
            self.stage.add(_said(f"Reopened from {when(past.time)}: {past.summary}"), View(reply))

    async def fixed(self, fix: str) -> None:
        from .fixed_dialog import FixedDialog

        if not (view := self.stage.view):
            return
        dialog = FixedDialog(view.diagnosis.fixes if view.diagnosis else [])
        if fix := fix or await app_of(self._page).push_screen_wait(dialog) or "":
            self.stage.change(view._replace(fix=fix))
            noting = self._keeper and in_history(partial(self._keeper.mark_fixed, view.reply, fix))
            kept = noting and await asyncio.shield(noting)  # Quitting now must not lose it.
            tell(
                self._page, "Remembered for the next time." if kept else "This session is not in the history."
            )

    def export(self) -> None:
        from ..export import ExportDialog

        if view := self.stage.view:
            session = unsaved(view.reply.answer, view.reply.messages, view.fix)
            app_of(self._page).push_screen(ExportDialog(session_markdown(session)))

    async def draft(self) -> None:
        from ...engine import drafting
        from ...present import drafts

        talk = await self._current()
        try:
            draft = await in_engine(lambda: drafting.draft_case(talk.logs, talk.index))
            path = await in_engine(lambda: drafting.save_draft(draft, drafting.default_folder(), talk.index))
        except drafting.DraftError as error:
            tell(self._page, str(error), "error")
            return
        try:
            with app_of(self._page).suspend():
                trouble = drafts.edit(path)
        except SuspendNotSupported:
            trouble = None
        review = await in_engine(lambda: drafting.review_case(path, talk.logs))
        remarks = [
            Block(literal(f"  {line}"), one_line=True) for line in (trouble, *drafts.remarks(review)) if line
        ]
        await self._turn([*_said(f"Drafted {shortened(str(path))}"), *remarks], Talk.reconsider)

    async def confirm(self) -> None:
        from ..live.ask import AskDialog
        from ..live.plan import blames_environment, plan_for
        from .environment_dialog import RUN_INSTEAD, EnvironmentDialog

        talk, diagnosis = await self._current(), self.stage.view and self.stage.view.diagnosis
        if diagnosis and await in_engine(lambda: blames_environment(diagnosis.id, talk.index)):
            dialog = EnvironmentDialog(diagnosis.title.replace("`", ""), self._python)
            if python := await app_of(self._page).push_screen_wait(dialog):
                await self._inspect(python, diagnosis)
            if python != RUN_INSTEAD:
                return
        plan = await in_engine(lambda: plan_for(diagnosis.id if diagnosis else None, talk.index))
        if command := await app_of(self._page).push_screen_wait(AskDialog(plan, self._command)):
            self._command = command.typed
            await self.run(RunRequest(command.words, plan.suspect and plan.suspect.id, plan.steps))

    async def _inspect(self, python: str, suspect: Diagnosis) -> None:
        self._python, talk = python, await self._current()
        snapshot = await self._done(Inspection(python, imports=await in_engine(talk.needs_imports)))
        reply = await in_engine(partial(talk.inspect, snapshot))
        said = (reply.answer.environment and reply.answer.environment.confirmations) or ()
        outcome = next((each.outcome for each in said if each.id == suspect.id), "not observed")
        self._stage(
            _said(f"Inspected {shortened(python)}"), reply, Verdict(suspect.id, suspect.title, outcome)
        )

    async def run(self, request: RunRequest) -> None:
        from ..live.screen import LiveScreen

        talk = await self._current()
        live = LiveScreen(request, talk.index)
        await app_of(self._page).push_screen_wait(live)
        if result := live.result:
            self._keeper = self._keeper or Keeper()
            reply = await in_engine(partial(talk.observe, result.observed))
            self._stage(_said(f"Ran {live.command}"), reply, result.verdict)
