"""Starting the app in this process's terminal."""

import gc
import os
import sys

from .request import RunRequest

FRAMES_A_SECOND = "240"
"""Only a change draws one. At the usual 60, a search waits a frame for the key and one for its results."""


def _set_pipe_aside() -> str:
    """Give standard input back to the keyboard, and return a path that reads what was piped."""
    piped, keyboard = os.dup(0), os.open("/dev/tty", os.O_RDWR)
    os.dup2(keyboard, 0)
    os.close(keyboard)
    return f"/dev/fd/{piped}"


def start(request: RunRequest | None = None) -> int:
    piped = None if sys.stdin.isatty() else _set_pipe_aside()
    os.environ.setdefault("TEXTUAL_FPS", FRAMES_A_SECOND)  # Textual reads it as it is imported.
    gc.disable()  # Until the app is ready: starting makes no garbage worth looking for.
    from .app import Trainhelp

    app = Trainhelp(None if request else piped, request)
    if sys.platform != "win32":
        from .driver import TerminalDriver

        app.driver_class = TerminalDriver
    app.run()
    return app.return_code or 0
