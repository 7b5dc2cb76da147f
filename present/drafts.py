"""Editing the draft of a case, and saying how it turned out."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from ..engine.drafting import Review


def edit(path: Path) -> str | None:
    """Open the user's editor on the terminal. Returns what went wrong, if anything did."""
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    usual = next(filter(shutil.which, ("editor", "nano", "vi", "notepad")), None)
    if not (editor := named or (sys.stdout.isatty() and usual)):
        return None
    with contextlib.ExitStack() as stack:
        keyboard = None
        # The log came through standard input, so the editor's keys must come from the terminal itself.
        with contextlib.suppress(OSError):
            keyboard = stack.enter_context(open("/dev/tty", "rb"))
        # Ctrl-C reaches us too, but is the editor's own key. Ignoring it outright would be inherited.
        handler = signal.signal(signal.SIGINT, lambda _number, _frame: None)
        stack.callback(signal.signal, signal.SIGINT, handler)
        try:
            command = shlex.split(editor, posix=os.name != "nt")
            subprocess.run([*command, path.absolute()], stdin=keyboard, check=True)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            return f"the editor '{editor}' failed, and the draft is kept: {error}"
    return None


def remarks(review: Review) -> list[str]:
    if review.mistakes:
        return [*map(str, review.mistakes), "The file is kept. Mend it, then run: trainhelp kb check"]
    lines = [f"Near-duplicate: {case.title} (trainhelp show {case.id})" for case in review.near_duplicates]
    if review.unwritten:
        lines.append("Its cause or fix is still to be written.")
    lines.append(
        "The log now finds it." if review.finds_it else "The log does not find it: check its signature."
    )
    if not review.folder:
        lines.append("Queries do not look in that folder: add it to TRAINHELP_KB.")
    elif not review.folder.trusted:
        lines.append("It is shown beside built-in advice. To let it come first: trainhelp kb trust")
    return lines
