"""The time from a key to the bytes that draw its result: python -m bench.tui [MEGABYTES]"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from trainhelp.engine.catalogue import Catalogue
from trainhelp.kb.cache import open_index

from .terminal import Terminal
from .timing import EXAMPLE, TRAINHELP, measure, written

ROUNDS, LARGE_ROUNDS = 15, 3
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("first frame")

Empty().run()
"""
ENTER, NEW, LIBRARY, HISTORY, ERASE_LINE = "\r", "\x0c", "\x1bOQ", "\x1bOR", "\x15"
CRASH, NAN = "in_features", "NaN"
QUERIES = ["cuda out of memory", "nccl timeout", "loss is nan", "size mismatch"]
WELCOME = "Press Enter to try an example"


def _report(name: str, seconds: list[float]) -> None:
    ordered = sorted(1000 * each for each in seconds)
    figures = {
        "median": statistics.median(ordered),
        "p95": ordered[int(0.95 * len(ordered))],
        "worst": ordered[-1],
    }
    print(f"{name:36}", *(f"{label} {ms:4.0f} ms  " for label, ms in figures.items()), f"n={len(ordered)}")


def _first_frame(command: list[str], text: str) -> float:
    with Terminal(command) as terminal:
        return terminal.wait_for(text)


def first_frames() -> None:
    pairs = [
        (_first_frame([sys.executable, "-c", EMPTY_APP], "first frame"), _first_frame([TRAINHELP], WELCOME))
        for _ in range(ROUNDS + 1)
    ][1:]
    empty, ours = ([pair[side] for pair in pairs] for side in (0, 1))
    _report("first frame, an empty Textual app", empty)
    _report("first frame, trainhelp", ours)
    print(f"{'':36} {statistics.median(ours) / statistics.median(empty):.2f}× the empty app")


def answers(terminal: Terminal) -> None:
    inputs = {
        "answer, a traceback": (EXAMPLE.read_text(), "in_features"),
        "answer, a symptom": ("my loss is stuck at 0.69 and the accuracy does not move", "Possibly"),
    }
    for name, (text, sign) in inputs.items():
        seconds: list[float] = []
        for _ in range(ROUNDS):
            terminal.paste(text)
            terminal.idle(0.3)
            terminal.type(ENTER)
            seconds.append(terminal.wait_for(sign))
            terminal.idle(0.3)
            terminal.type(NEW)
            terminal.wait_for(WELCOME)
        _report(name, seconds)


def searches(terminal: Terminal) -> None:
    """Only a key that changes the first result has something to wait for."""
    catalogue, seconds = Catalogue(open_index()), list[float]()
    terminal.type(LIBRARY)
    terminal.idle(2)
    for query in QUERIES * 3:
        shown = catalogue.find("")[0].title
        for length, key in enumerate(query, 1):
            first = next((case.title for case in catalogue.find(query[:length])), "")
            terminal.type(key)
            if first and first != shown:
                seconds.append(terminal.wait_for(first.replace("`", "")[:40]))
            shown = first
            terminal.idle(0.15)
        terminal.type(ERASE_LINE)
        terminal.idle(0.3)
    _report("search results", seconds)


def _echoes_until(terminal: Terminal, sign: str) -> tuple[float, list[float]]:
    """Press Enter, and type on until the answer is drawn. The time to it, and to each word's echo."""
    terminal.type(ENTER)
    started, echoes = terminal.last_key_at, list[float]()
    while not terminal.idle(0.05, until=sign):
        word = f"@{len(echoes)}@"
        terminal.paste(word)
        echoes.append(terminal.wait_for(word))
    seconds = time.perf_counter() - started
    terminal.type(ERASE_LINE + NEW)
    terminal.wait_for(WELCOME)
    return seconds, echoes


def _large(terminal: Terminal, name: str, path: Path, sign: str, *, pasted: bool = False) -> None:
    ours, theirs, echoes = list[float](), list[float](), list[float]()
    for _ in range(LARGE_ROUNDS):
        theirs.append(measure([TRAINHELP, "explain", str(path)]).seconds)
        terminal.paste(path.read_text() if pasted else str(path))
        taken = terminal.wait_for("Enter sends")
        seconds, typed = _echoes_until(terminal, sign)
        ours.append(taken + seconds)
        echoes += typed
    ratio = statistics.median(ours) / statistics.median(theirs)
    echo = f"  worst echo meanwhile {1000 * max(echoes):4.0f} ms" if echoes else ""
    print(f"{name:36} {statistics.median(ours):5.2f} s  {ratio:.2f}× explain{echo}", flush=True)


def large_inputs(terminal: Terminal, megabytes: int, folder: str) -> None:
    with (log := Path(folder, "long.log")).open("w") as file:
        block = "".join(f"step {n} loss {0.3 + 20 / (10 + n):.4f} lr 3e-4\n" for n in range(30_000))
        file.writelines([block] * (megabytes * 10**6 // len(block)) + [EXAMPLE.read_text()])
    _large(terminal, f"a log of {megabytes:,} MB", log, CRASH)
    _large(terminal, "a paste of 5 MB", written("log", 5000, folder), CRASH, pasted=True)
    _large(terminal, "1,024 rank logs", written("ranks", 1024, folder), CRASH)
    _large(terminal, "a million points, CSV", written("csv", 10**6, folder), NAN)
    _large(terminal, "a million points, TensorBoard", written("events", 10**6, folder), NAN)
    _large(terminal, "a notebook of 100 MB", written("notebook", 100, folder), CRASH)


def _history(sessions: int, folder: str) -> dict[str, float]:
    opened, found = list[float](), list[float]()
    environment = {"TRAINHELP_DATA": str(written("history", sessions, folder))}
    for _ in range(LARGE_ROUNDS):
        with Terminal([TRAINHELP], environment=environment) as terminal:
            terminal.wait_for(WELCOME)
            terminal.idle(2)
            terminal.type(HISTORY)
            opened.append(terminal.wait_for("mat1"))
            terminal.idle(0.3)
            terminal.type("changed setting 0 zzz")
            found.append(terminal.wait_for(" 0 sessions"))
    return {"opening": statistics.median(opened), "filtering": statistics.median(found)}


def histories(folder: str) -> None:
    """The filter matches nothing, so every session is looked at."""
    small, large = _history(1000, folder), _history(100_000, folder)
    for step, seconds in large.items():
        print(f"{f'{step} 100,000 sessions':36} {seconds:5.2f} s  {seconds / small[step]:.2f}× that of 1,000")


def main() -> None:
    measure([TRAINHELP, "explain", str(EXAMPLE)])  # Builds the index.
    first_frames()
    with tempfile.TemporaryDirectory() as folder:
        with Terminal([TRAINHELP]) as terminal:
            terminal.wait_for(WELCOME)
            terminal.idle(2)
            answers(terminal)
            large_inputs(terminal, int(sys.argv[1]) if sys.argv[1:] else 1000, folder)
            searches(terminal)
        histories(folder)


if __name__ == "__main__":
    main()
