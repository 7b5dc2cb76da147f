"""Talking to the terminal in Textual's place, on Linux and macOS.

Textual 8 reads a paste character by character and replays its escape sequences as key presses, so a coloured
log would arrive in pieces and its line ends would press Enter. It quits at a byte that is not UTF-8, and can
block for ever once the terminal is gone. It has no public hook for these, so pyproject.toml bounds its
version.
"""

import codecs
import contextlib
import os
import select
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO, cast

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message
from textual.messages import ExitApp

START, END = "\x1b[200~", "\x1b[201~"
SECONDS_BETWEEN_TICKS = 0.1


class WholePasteParser(XTermParser):
    """Textual's parser is shown only the brackets, and the empty paste that it reports is filled in."""

    def __init__(self) -> None:
        super().__init__()
        self._pasted: list[str] | None = None
        self._tail = ""
        """The end of the last read, since a bracket may be split between two."""

    def feed(self, data: str) -> Iterable[Message]:
        while data:
            bracket = START if self._pasted is None else END
            found = (self._tail + data).find(bracket)
            cut = len(data) if found < 0 else found + len(bracket) - len(self._tail)
            piece, data = data[:cut], data[cut:]
            self._tail = (self._tail + piece)[1 - len(bracket) :] if found < 0 else ""
            if self._pasted is None:
                yield from super().feed(piece)
                self._pasted = None if found < 0 else []
            else:
                self._pasted.append(piece)
                if found >= 0:
                    yield from self._close("".join(self._pasted).removesuffix(END))

    def _close(self, text: str) -> Iterator[Message]:
        self._pasted = None
        yield from (event for event in super().feed(END) if not isinstance(event, events.Paste))
        yield events.Paste(text)


class _Output:
    """A failed write would end Textual's writing thread, and the app would wait for room in its queue."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal

    def write(self, text: str) -> None:
        with contextlib.suppress(OSError):
            self._terminal.write(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError):
            self._terminal.flush()


class TerminalDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        self._file = cast(TextIO, _Output(cast(TextIO, sys.__stderr__)))
        super().start_application_mode()

    def run_input_thread(self) -> None:
        parser, decoder = WholePasteParser(), codecs.getincrementaldecoder("utf-8")("replace")
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], SECONDS_BETWEEN_TICKS)[0]:
                if not (chunk := os.read(self.fileno, 1 << 16)):
                    self.send_message(ExitApp())  # The terminal is gone.
                    return
                for message in parser.feed(decoder.decode(chunk)):
                    self.process_message(message)
            for message in parser.tick():  # A lone Escape is known only by the silence after it.
                self.process_message(message)
