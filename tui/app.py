"""The app: its pages, its palette and what every screen shares."""

import asyncio
import contextlib
import gc
import signal
import traceback
from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen, Screen
from textual.worker import WorkerFailed

from ..kb.markup import printable
from . import themes
from .chat.screen import ChatScreen
from .request import RunRequest
from .widgets.page import Page, Reopen

WIDE_COLUMNS = 116
_NOT_COMMANDS = ("command_palette", "choose", "follow", "move", "scroll")


def _library() -> Screen[None]:
    from .library.screen import LibraryScreen

    return LibraryScreen()


def _history() -> Screen[None]:
    from .history.screen import HistoryScreen

    return HistoryScreen()


class Trainhelp(App[None]):
    """Nothing that the first frame can do without is imported before it: not the engine, nor other pages."""

    TITLE = "trainhelp"
    CSS_PATH = "trainhelp.tcss"
    SCREENS = {"library": _library, "history": _history}  # noqa: RUF012
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE_COLUMNS, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "page('chat')", "Chat", show=False, tooltip="Diagnose an error or a symptom"),
        Binding("f2", "page('library')", "Library", show=False, tooltip="Search and read the cases"),
        Binding("f3", "page('history')", "History", show=False, tooltip="Reopen or export a past session"),
        Binding("f4", "switch_theme", "Theme", show=False, tooltip="Switch between light and dark"),
        Binding("question_mark", "help", "Help", show=False, tooltip="List the keys"),
        Binding("ctrl+p", "command_palette", "Commands", show=False, tooltip="Find any command by name"),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True, tooltip="Leave, and end any run"),
    ]

    def __init__(self, piped: str | None = None, request: RunRequest | None = None) -> None:
        super().__init__()
        self.animation_level = "none"  # Every frame of an animation crosses the SSH link.
        self.chat = ChatScreen(piped, request)
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        # Assigning the theme would parse and apply the stylesheet a second time before the first frame.
        self.set_reactive(App.theme, themes.chosen().name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(self.current_theme.dark, "-dark-mode", update=False)
        self.set_class(not self.current_theme.dark, "-light-mode", update=False)

    def get_default_screen(self) -> Screen[None]:
        return self.chat

    def on_mount(self) -> None:
        # Leaving in good order ends a run's processes, and gives the terminal back.
        for name in ("SIGTERM", "SIGHUP"):
            with contextlib.suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # A full collection of every imported object would be felt as a pause.
            gc.enable()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        pages = (screen for screen in self.screen_stack if isinstance(screen, Page))
        return action != "page" or all(page.can_be_left for page in pages)

    async def action_page(self, name: str) -> None:
        if self.screen is not self.chat:
            await self.pop_screen()
        if name != "chat":
            await self.push_screen(name)

    async def on_reopen(self, message: Reopen) -> None:
        await self.action_page("chat")
        self.chat.reopen(message.session)

    def action_switch_theme(self) -> None:
        theme = themes.LIGHT if self.current_theme.dark else themes.DARK
        self.theme = theme.name
        themes.choose(theme)

    def action_help(self) -> None:
        from .help import HelpDialog

        if not isinstance(self.screen, ModalScreen):
            self.push_screen(HelpDialog(self.screen.BINDINGS, self.BINDINGS))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette lists the keys that work now, so there is no second list of commands to keep."""
        for node in (screen, self):
            for binding in Binding.make_bindings(node.BINDINGS):
                action = binding.action.partition("(")[0]
                if binding.tooltip and action not in _NOT_COMMANDS and node.check_action(action, ()):
                    hint = f"{binding.tooltip} ({self.get_key_display(binding)})"
                    yield SystemCommand(binding.description, hint, partial(node.run_action, binding.action))

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints every local variable, and with them whatever was pasted.

        It has no public hook for a crash, so pyproject.toml bounds its version.
        """
        if self.return_code:
            return  # What fails while the app shuts down is a consequence of the first error.
        super()._handle_exception(error)
        cause = error.error if isinstance(error, WorkerFailed) else error
        self._exit_renderables[:] = [Text(printable("".join(traceback.format_exception(cause))))]
