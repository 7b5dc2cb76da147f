"""Where a frame stands in its source: the loops and conditions around it, and the call that it is in."""

from __future__ import annotations

import ast
import dis
import functools
import itertools
import linecache
import re
from collections.abc import Iterator
from types import FrameType
from typing import NamedTuple

_WAITS = re.compile(r"(?!os\.).*\.(item|tolist|cpu|cuda|to|wait|\w*synchronize)|(float|int|bool)")
_LAUNCHES = re.compile(
    r"(?:.*\.)?(all_(?:reduce|gather|to_all)\w*)|\w*(?:dist|accel)\w*\.(reduce|gather|scatter|broadcast)\w*"
)
_TESTS_TRUTH = re.compile("TO_BOOL|POP_JUMP_(FORWARD_)?IF_(TRUE|FALSE)")
_LEAVES = (ast.Return, ast.Continue, ast.Break)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MAX_CHARACTERS = 100


class Surroundings(NamedTuple):
    """Innermost first."""

    loops: list[str]
    """Their places."""
    conditions: list[str]
    guards: list[str]
    """Conditions that hold because an earlier `if` would have left the block."""
    in_while: bool


@functools.lru_cache(maxsize=16)
def _tree(file: str) -> ast.Module:
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return ast.parse("")


def _path(file: str, line: int | None) -> Iterator[tuple[list[ast.stmt], ast.stmt]]:
    """The statements that hold a line, outermost first, each after those before it in its block."""
    node: ast.AST | None = _tree(file)
    while node and line:
        blocks: list[list[ast.stmt]] = [
            getattr(node, name, []) for name in ("body", "handlers", "orelse", "finalbody")
        ]
        node = None
        for block in blocks:
            for number, each in enumerate(block):
                if node is None and each.lineno <= line <= (each.end_lineno or 0):
                    node = each
                    yield block[:number], each


def _text(test: ast.expr, *, holds: bool) -> str:
    text = ast.unparse(test)[:MAX_CHARACTERS]
    return text if holds else f"not ({text})"


def surroundings(frame: FrameType) -> Surroundings:
    file, line = frame.f_code.co_filename, frame.f_lineno or 0
    found = Surroundings([], [], [], in_while=False)
    for earlier, node in _path(file, line):
        exits = [each for each in earlier if isinstance(each, ast.If) and isinstance(each.body[-1], _LEAVES)]
        found.guards[:0] = [_text(each.test, holds=False) for each in exits]
        if isinstance(node, _FUNCTIONS):  # What surrounds a definition need not surround its call.
            found = Surroundings([], [], [], in_while=False)
        elif isinstance(node, (ast.For, ast.While)):
            found.loops.insert(0, f"{file}:{node.lineno}")
            found = found._replace(in_while=found.in_while or isinstance(node, ast.While))
        elif isinstance(node, ast.If) and line >= node.body[0].lineno:
            text = _text(node.test, holds=line <= (node.body[-1].end_lineno or 0))
            found.conditions[:0] = [] if "__name__" in text else [text]
    return found


def device_wait(frame: FrameType) -> tuple[str, str]:
    """The call that the frame is in, if it is one that waits for a device; and any collective just before it.

    NCCL's collectives return at once, so a rank blocks wherever it next reads a result.
    """
    code = frame.f_code
    if code.co_filename.endswith("torch/_tensor_str.py"):
        return "print", ""
    for earlier, node in list(_path(code.co_filename, frame.f_lineno))[-1:]:
        if isinstance(node, ast.If) and _TESTS_TRUTH.fullmatch(dis.opname[code.co_code[frame.f_lasti]]):
            waits = ["if"]
        else:
            waits = _named(_WAITS, [call for call in _calls([node]) if _is_running(call, frame)])
        if waits:
            simple = [each for each in (*earlier, node) if not hasattr(each, "body")]
            return waits[0], ["", *_named(_LAUNCHES, _calls(simple))][-1]
    return "", ""


def _calls(statements: list[ast.stmt]) -> list[ast.Call]:
    return [node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Call)]


def _named(pattern: re.Pattern[str], calls: list[ast.Call]) -> list[str]:
    matches = (pattern.fullmatch(ast.unparse(call.func)) for call in calls)
    return [match[1] or match[2] for match in matches if match]


def _is_running(call: ast.Call, frame: FrameType) -> bool:
    """Before Python 3.11 only the line is known."""
    if hasattr(frame.f_code, "co_positions"):
        _, end_line, _, end = next(itertools.islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
        return (call.end_lineno, call.end_col_offset) == (end_line, end)
    return call.lineno <= (frame.f_lineno or 0) <= (call.end_lineno or 0)
