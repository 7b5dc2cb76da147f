"""What the library does differently inside a notebook."""

import re
import sys
from collections.abc import Callable
from typing import Any, cast

from .engine.answer import Answer

_ANSWER = "_trainhelp_answer"


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def leave_answer(error: BaseException, answer: Answer, excerpt: str) -> None:
    """For the extension, which sees the error next and need not explain it again."""
    if _shell():
        vars(error)[_ANSWER] = answer, excerpt


def take_answer(error: BaseException) -> tuple[Answer, str] | None:
    return vars(error).pop(_ANSWER, None)


def with_cell_names(value: Any) -> Any:
    """The text, or every text within the lists and dicts, with `In[2]` for a cell's temporary file."""
    shell = _shell()
    return _renamed(value, shell.compile.format_code_name) if shell else value


def _renamed(value: Any, name_of: Callable[[str], tuple[str, str] | None]) -> Any:
    def name(file: re.Match[str]) -> str:
        cell = name_of(file[0])
        return cell[1] if cell else file[0]

    if isinstance(value, dict):
        return {_renamed(key, name_of): _renamed(item, name_of) for key, item in cast(Any, value).items()}
    if isinstance(value, list):
        return [_renamed(item, name_of) for item in cast(Any, value)]
    # A traceback's `File "…"`, or a probe's `file:line`.
    return re.sub(r'(?<=File ")[^"\n]+|^.+(?=:\d+$)', name, value) if isinstance(value, str) else value
