"""What the extension adds to a cell, in a real kernel beside one without it: python -m bench.notebook"""

import statistics
import time
from collections.abc import Generator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from jupyter_client import manager

from .timing import BARE_PYTHON, EXAMPLE, TRAINHELP, measure

FAIL = "raise RuntimeError('mat1 and mat2 shapes cannot be multiplied (16x288 and 128x10)')"
STEPS = "''.join(f'step {n} loss 0.5\\n' for n in range(500_000))"
# Python folds the frames of a function that calls itself, but not those of two that call each other.
DEEP = f"""import sys; sys.setrecursionlimit(10_000)
def down(n):
    if not n: {FAIL}
    again(n - 1)
def again(n): down(n - 1)
down(3000)"""


class Cell(NamedTuple):
    name: str
    code: str
    rounds: int
    sign: str = "in_features=288"


CELLS = [
    Cell("a cell that succeeds", "x = 1", 200, ""),
    Cell("a cell that fails", FAIL, 15),
    Cell("10 MB of output, then a failure", f"print({STEPS})\n{FAIL}", 5),
    Cell("a message of 10 MB", f"{FAIL[:-1]} + '\\n' + {STEPS})", 3),
    Cell("a traceback of 3,000 frames", DEEP, 3),
]


@contextmanager
def _kernel() -> Generator[Any]:
    kernel, client = cast(Any, manager).start_new_kernel(extra_arguments=["--log-level=ERROR"])
    try:
        _seconds(client, "pass")
        yield client
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)


def _seconds(client: Any, code: str, sign: str = "") -> float:
    """Until all of the cell's output has arrived."""
    messages: list[Any] = []
    start = time.perf_counter()
    client.execute_interactive(code, output_hook=messages.append, stop_on_error=False)
    seconds = time.perf_counter() - start
    if sign not in "".join(message["content"].get("text", "") for message in messages):
        raise SystemExit(f"the output lacks '{sign}':\n{code}")
    return seconds


def _report(name: str, ours: float, theirs: float, against: str = "without it") -> None:
    print(f"{name:34}{1000 * ours:8.1f} ms{ours / theirs:7.2f}× {against}", flush=True)


def main() -> None:
    measure([TRAINHELP, "explain", str(EXAMPLE)])  # Builds the index.
    with _kernel() as plain, _kernel() as extended:
        loading = _seconds(extended, "%load_ext trainhelp")
        _report("%load_ext trainhelp", loading, measure(BARE_PYTHON).seconds, "bare Python")
        _report("the kernel's first failure", _seconds(extended, FAIL), _seconds(plain, FAIL))
        for cell in CELLS:
            pairs = [
                (_seconds(extended, cell.code, cell.sign), _seconds(plain, cell.code))
                for _ in range(cell.rounds)
            ]
            ours, theirs = (statistics.median(pair[side] for pair in pairs) for side in (0, 1))
            _report(cell.name, ours, theirs)


if __name__ == "__main__":
    main()
