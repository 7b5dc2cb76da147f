"""`%load_ext trainhelp`: explain a failing cell beneath its traceback."""

import bdb
import sys
from typing import Any

from .cell_traceback import traceback_text
from .cells import take_answer
from .cli.explain import print_answer
from .cli.terminal import Page, complain, ready_index
from .engine.explain import explain
from .engine.history.record import excerpt, remember, seen_before
from .engine.history.telling import seen_text
from .engine.reading.logs import read_text

NO_CASE_FITS = "trainhelp: no case fits this error."
_EVENT = "post_run_cell"
_SEEN = "_trainhelp_seen"
"""A mark on the error itself: holding the error would keep its frames' tensors alive."""


def load_ipython_extension(shell: Any) -> None:
    ready_index()  # The first use builds the index, which is better waited for now than after an error.
    _newly_shown()
    shell.events.register(_EVENT, _after_cell)


def unload_ipython_extension(shell: Any) -> None:
    shell.events.unregister(_EVENT, _after_cell)


def _newly_shown() -> BaseException | None:
    """The error whose traceback IPython has shown since the last call."""
    error: BaseException | None = getattr(sys, "last_value", None)
    if error is None or _SEEN in vars(error):
        return None
    vars(error)[_SEEN] = True
    return error


def _is_a_failure(error: BaseException) -> bool:
    """Not an interrupt, an exit, leaving the debugger, IPython's own complaint, or a silent stop."""
    render = getattr(error, "_render_traceback_", None)
    if render and not render():
        return False
    usage_error = sys.modules["IPython.core.error"].UsageError
    return isinstance(error, Exception) and not isinstance(error, (bdb.BdbQuit, usage_error))


def _after_cell(result: Any) -> None:
    shown = _newly_shown()
    if not result or result.error_before_exec:
        return
    # `%run train.py` shows its traceback, and then counts as a success.
    error = shown if result.error_in_exec is None else result.error_in_exec
    try:
        if error is not None and _is_a_failure(error):
            _explain(error, result.info.raw_cell)
    except KeyboardInterrupt:
        pass
    except Exception as trouble:  # IPython would print our traceback under the user's, and bury it.
        complain(f"could not explain this error: {trouble!r}")


def _explain(error: BaseException, cell: str) -> None:
    if left := take_answer(error):
        answer, kept = left
        remember(answer, [kept])
        return
    index = ready_index()
    logs = [read_text(traceback_text(error, cell), index)]
    answer = explain(logs, index)
    messages = [excerpt(logs, answer)]
    sys.stderr.flush()  # IPython prints an exception group there, and the kernel would send it after ours.
    if answer.diagnoses:
        print_answer(answer, messages)
    else:  # Most are slips of the hand, for which the traceback above says all.
        seen, page = seen_before(answer, messages), Page()
        page.paragraph(f"{NO_CASE_FITS} {seen_text(seen) if seen and seen.fix else ''}", style="dim")
        page.print()
    sys.stdout.flush()  # The answer does not wait for the history's lock, or for its disk.
    remember(answer, messages)
