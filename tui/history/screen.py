"""The history page: past sessions, to reopen or export."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList

from ...engine.history import browse, database
from ...engine.history.browse import Entry, Session
from ...engine.history.telling import session_markdown, when
from ...present import wording
from ..export import ExportDialog
from ..threads import in_history
from ..widgets import advice
from ..widgets.choices import Choices
from ..widgets.line import Line
from ..widgets.owner import app_of
from ..widgets.page import Page, Reopen, tell
from ..widgets.prose import GAP, Block, Prose
from ..widgets.text import GOOD, MUTED, counted, dotted, heading, literal

MAX_LISTED = 100
NOTHING_YET = "Nothing yet. Each problem that you bring to the chat is kept here."
IS_OFF = "The history is off, so nothing is added to it. To resume: trainhelp history on"
MAX_QUOTED_LINES = 12


def _label(past: Entry) -> Content:
    about = literal(dotted(when(past.time), past.case_id or "no case fitted"), MUTED)
    fixed = literal(" · ✓ fixed" if past.fix else "", GOOD)
    return Content.assemble(literal(past.summary), "\n  ", about, fixed)


def _preview(past: Session) -> Iterator[Block]:
    for message in past.messages:
        rows = [row[:300] for row in message.strip().split("\n")[-MAX_QUOTED_LINES:]]
        yield from (Block(literal("\n".join(rows), MUTED), advice.QUOTE, repeat_lead=True), GAP)
    for diagnosis in past.answer["diagnoses"]:
        yield Block(advice.inline(wording.sentence(diagnosis["title"]), "bold"))
        yield from (
            *advice.paragraphs(diagnosis["cause"]),
            GAP,
            *advice.numbered_fixes(diagnosis["fixes"]),
            GAP,
        )
    if past.fix:
        yield from (Block(heading("What fixed it")), *advice.paragraphs(past.fix))


class HistoryScreen(Page):
    TAB = "history"
    AUTO_FOCUS = "Line"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "reopen", "Reopen", key_display="Enter", tooltip="Go on with the session in the chat"
        ),
        Binding("ctrl+s", "export", "Export", tooltip="Export the session as Markdown"),
        Binding("escape", "to_chat", "Back", key_display="Esc", tooltip="Go back to the chat"),
        *Choices.KEYS,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.listed: list[Entry] = []

    def contents(self) -> ComposeResult:
        with Horizontal(id="search"):
            yield Line("Filter by error, case or fix")
        yield Prose(id="notice")
        with Horizontal(classes="split"):
            yield Choices()
            with VerticalScroll(classes="detail"):
                yield Prose(id="preview")

    def on_screen_resume(self) -> None:
        self._list()

    @on(Input.Changed)
    @work(group="list", exclusive=True)
    async def _list(self) -> None:
        words = self.query_one(Line).value.split()
        try:
            found = await in_history(partial(browse.entries, MAX_LISTED + 1, words))
            notice = "" if found or words else NOTHING_YET
        except database.HistoryError as error:
            found, notice = [], str(error)
        notice = notice if database.is_on() else IS_OFF
        self.query_one("#notice", Prose).show([Block(literal(notice, MUTED))] if notice else [])
        latest = "the latest " if found[MAX_LISTED:] else ""
        self.query_one("#search").border_subtitle = latest + counted(len(found[:MAX_LISTED]), "session")
        if found[:MAX_LISTED] != self.listed:  # Closing a dialog resumes the screen, and keeps the choice.
            self.listed = found[:MAX_LISTED]
            self.query_one(Choices).offer(map(_label, self.listed))
            self._show_chosen()
            self.refresh_bindings()

    async def _chosen(self) -> Session | None:
        if (place := self.query_one(Choices).highlighted) is None:
            return None
        try:
            return await in_history(partial(browse.session, self.listed[place].id))
        except database.HistoryError as error:
            tell(self, str(error), "error")
            return None

    @on(OptionList.OptionHighlighted)
    @work(group="preview", exclusive=True)
    async def _show_chosen(self) -> None:
        past = await self._chosen()
        self.query_one("#preview", Prose).show(_preview(past) if past else [])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("reopen", "export") or bool(self.listed)

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    async def action_reopen(self) -> None:
        if past := await self._chosen():
            self.post_message(Reopen(past))

    async def action_export(self) -> None:
        if past := await self._chosen():
            app_of(self).push_screen(ExportDialog(session_markdown(past)))

    def action_move(self, rows: int) -> None:
        self.query_one(Choices).move(rows)
