"""The chat page: its layout and keys. What they do is in flow.py, which loads after the first frame."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from ..request import RunRequest
from ..threads import in_engine
from ..widgets.page import Page, tell
from ..widgets.prose import Prose
from ..widgets.text import literal
from .attachment import File, Pasted
from .composer import Composer, Prompt
from .transcript import Transcript
from .welcome import EXAMPLE

if TYPE_CHECKING:
    from ...engine.history.browse import Session
    from .flow import Flow

SECONDS_BEFORE_LOADING = 0.03
"""Importing the engine holds the interpreter, which the first frame still needs to reach the terminal."""
_WITHOUT_AN_ANSWER = ("open", "confirm", "example", "scroll")


def _key(key: str, action: str, label: str, tooltip: str) -> Binding:
    return Binding(key, action, label, priority=True, tooltip=tooltip)


def _loaded() -> "type[Flow]":
    from .flow import Flow

    Flow.warm_up()
    return Flow


class ChatScreen(Page):
    TAB = "chat"
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "Cancel", key_display="Esc"),
        _key("ctrl+y", "copy", "Copy", "Copy the first code in the fixes; again for the next"),
        _key("ctrl+r", "confirm", "Confirm", "Confirm the cause, on your training or what is installed"),
        _key("ctrl+g", "why", "Why", 'Show or hide the reasoning, as "why?" does'),
        _key("ctrl+t", "others", "Others", "Turn to the next candidate"),
        _key("ctrl+n", "didnt_help", "Didn't help", 'Move on from this cause, as "didn\'t help" does'),
        _key("ctrl+f", "fixed", "Fixed", 'Remember what fixed it, as "fixed it" does'),
        _key("ctrl+o", "open", "Open", "Open a log, a notebook or a folder"),
        _key("ctrl+s", "export", "Export", "Export this session as Markdown"),
        _key("ctrl+k", "draft", "Draft a case", "Draft a team case from this problem, and edit it"),
        _key("ctrl+z", "undo", "Undo", "Take back the last message or answer"),
        _key("ctrl+l", "new", "New", "Start a new conversation"),
        Binding("0", "choose(0)", "Answer", False, "0 to 9", tooltip="Answer the question; 0 is don't know"),
        Binding("up", "scroll(-1)", "Scroll", False, "↑ ↓", tooltip="Scroll, as do Page Up and Page Down"),
        Binding("down", "scroll(1)", show=False),
        Binding("pageup", "scroll(-10)", show=False),
        Binding("pagedown", "scroll(10)", show=False),
    ]

    def __init__(self, piped: str | None, request: RunRequest | None) -> None:
        super().__init__()
        self._piped, self._request = piped, request
        self._turn = asyncio.Lock()
        self.flow: Flow | None = None

    def contents(self) -> ComposeResult:
        with Horizontal():
            with Vertical():
                yield Transcript()
                yield Prose(id="brief-ranking")
                yield Prose(id="question")
                yield Composer()
            yield Prose(id="ranking")

    def on_mount(self) -> None:
        self.query_one("#ranking").border_title = "Candidates"
        self.call_after_refresh(self.set_timer, SECONDS_BEFORE_LOADING, self._begin)

    def _begin(self) -> None:
        self.run_worker(self._load())
        if piped := self._piped:
            self._do(lambda flow: flow.send("", [File(piped, "Standard input")]))
        if request := self._request:
            self._do(lambda flow: flow.run(request))

    async def _load(self) -> "Flow":
        async with self._turn:
            if not self.flow:
                slow = self.set_timer(0.7, lambda: self.set_status("Indexing the knowledge base, once…"))
                self.flow = await (await in_engine(_loaded)).opened(self)
                slow.stop()
                self.set_status("")
            return self.flow

    def _do(self, step: Callable[["Flow"], Awaitable[None] | None]) -> None:
        """Steps take turns, in the order in which the user asked for them."""

        async def take_turn() -> None:
            flow = self.flow or await self._load()
            async with self._turn:
                try:
                    await (step(flow) or asyncio.sleep(0))
                except flow.REFUSALS as error:
                    tell(self, str(error), "error")
            self.refresh_bindings()

        self.run_worker(take_turn())

    def set_status(self, text: str) -> None:
        self.query_one(Composer).border_title = literal(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.flow.allows(action) if self.flow else action in _WITHOUT_AN_ANSWER

    def on_resize(self) -> None:
        if self.flow:
            self.call_after_refresh(self.flow.stage.redraw)

    def on_paste(self, event: events.Paste) -> None:
        self.query_one(Prompt).focus().on_paste(event)

    def on_prompt_sent(self, message: Prompt.Sent) -> None:
        if message.text or message.attachments:
            self._do(lambda flow: flow.send(message.text, message.attachments))
        elif self.query_one("#welcome").display:
            self.action_example()

    def on_prompt_chose(self, message: Prompt.Chose) -> None:
        self.action_choose(message.digit)

    def reopen(self, past: "Session") -> None:
        self._do(lambda flow: flow.restart(past))

    def action_choose(self, digit: int) -> None:
        if not self._turn.locked():  # A second press would answer a question that is not yet on screen.
            self._do(lambda flow: flow.choose(digit))

    def action_example(self) -> None:
        self._do(lambda flow: flow.try_example(Pasted(EXAMPLE)))

    def action_scroll(self, rows: int) -> None:
        self.query_one(Transcript).scroll_relative(y=rows, animate=False)

    def action_cancel(self) -> None:
        if self.flow:
            self.flow.cancel()

    def action_copy(self) -> None:
        self._do(lambda flow: flow.stage.copy_next())

    def action_why(self) -> None:
        self._do(lambda flow: flow.stage.toggle_reasons())

    def action_others(self) -> None:
        self._do(lambda flow: flow.stage.turn_to(None))

    def action_candidate(self, place: int) -> None:
        self._do(lambda flow: flow.stage.turn_to(place))

    def action_confirm(self) -> None:
        self._do(lambda flow: flow.confirm())

    def action_didnt_help(self) -> None:
        self._do(lambda flow: flow.didnt_help())

    def action_fixed(self) -> None:
        self._do(lambda flow: flow.fixed(""))

    def action_open(self) -> None:
        self._do(lambda flow: flow.open_file())

    def action_export(self) -> None:
        self._do(lambda flow: flow.export())

    def action_draft(self) -> None:
        self._do(lambda flow: flow.draft())

    def action_undo(self) -> None:
        self._do(lambda flow: flow.undo())

    def action_new(self) -> None:
        self._do(lambda flow: flow.restart())
