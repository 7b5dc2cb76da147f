"""Each feature's processor time against a baseline, at two sizes: python -m bench.scale

The baseline for a large input is a Python program that only reads it.
"""

import json
import os
import sys
import tempfile
from typing import NamedTuple

from .timing import BARE_PYTHON, EXAMPLE, TRAINHELP, Measurement, measure, side_by_side, written

ROUNDS = 5
CRASH, NAN = "linear-in-features-mismatch", "is not finite"
LIBRARY = "import sys, trainhelp; print(trainhelp.explain(open(sys.argv[1]).read()).to_dict())"
_WALK_RECORDS = """file = open(path, "rb")
while head := file.read(12): file.read(int.from_bytes(head[:8], "little") + 4)"""


class Input(NamedTuple):
    kind: str
    unit: str
    sizes: tuple[int, ...]
    finding: str
    reading: str = ""


INPUTS = [
    Input("log", "kB", (38, 200, 380, 3800), CRASH),
    Input("ranks", "logs", (102, 1024), CRASH, "for entry in os.scandir(path): list(open(entry))"),
    Input("csv", "points", (10**5, 10**6), NAN, "for row in csv.reader(open(path)): pass"),
    Input("events", "points", (10**5, 10**6), NAN, _WALK_RECORDS),
    Input("tensors", "points", (10**5, 10**6), NAN, _WALK_RECORDS),
    Input("notebook", "MB", (10, 100), CRASH, "json.load(open(path))"),
]
HISTORY_COMMANDS = {"": "mat1", "--json": "mat1", "unknown": "flux", "show 1": "setting", "fixed it": "Noted"}


def _compare(name: str, command: list[str], expected: str, baseline: list[str] = BARE_PYTHON) -> None:
    theirs, ours = side_by_side([baseline, command], ROUNDS)
    if expected not in ours.output:
        raise SystemExit(f"{name}: the answer lacks '{expected}'")
    _report(name, ours, theirs, "bare Python" if baseline is BARE_PYTHON else "reading it")


def _report(name: str, ours: Measurement, theirs: Measurement, against: str) -> None:
    ratio = ours.cpu_seconds / theirs.cpu_seconds
    print(f"{name:32}{ours.cpu_seconds:6.2f} s{ours.megabytes:5.0f} MB{ratio:7.1f}× {against}", flush=True)


def _large(each: Input, size: int, folder: str) -> None:
    path, name = str(written(each.kind, size, folder)), f"{each.kind}, {size:,} {each.unit}"
    reading = [sys.executable, "-c", f"{BARE_PYTHON[-1]}, csv, os\npath = {json.dumps(path)}\n{each.reading}"]
    baseline = reading if each.reading else BARE_PYTHON
    _compare(name, [TRAINHELP, "explain", "--json", path], each.finding, baseline)
    if each.kind in ("log", "csv"):
        _compare("  through the library", [sys.executable, "-c", LIBRARY, path], each.finding, baseline)


def _history(size: int, folder: str) -> None:
    os.environ["TRAINHELP_DATA"] = data = str(written("history", size, folder))
    megabytes = os.path.getsize(os.path.join(data, "history.sqlite")) / 1e6
    print(f"history, {size:,} sessions in {megabytes:.0f} MB")
    _compare("  explain", [TRAINHELP, "explain", str(EXAMPLE)], "What fixed it")
    for arguments, expected in HISTORY_COMMANDS.items():
        _compare(f"  history {arguments}", [TRAINHELP, "history", *arguments.split()], expected)


def _export(pages: int, folder: str) -> None:
    """The built-in cases, or that many team pages alone. Each is run once, against indexing the same."""
    setting = f"TRAINHELP_KB={written('wiki', pages, folder)}" if pages else f"TRAINHELP_CACHE={folder}/new"
    command, only = ["env", setting, TRAINHELP], ["--team-only"] if pages else []
    indexing = measure([*command, "search", "nan"])
    ours = measure([*command, "kb", "export", os.path.join(folder, f"site-{pages}"), *only])
    if "pages written" not in ours.output:
        raise SystemExit("the export failed")
    _report(f"export, {ours.output.split()[0]} pages", ours, indexing, "indexing them")


def main() -> None:
    explain = [TRAINHELP, "explain", str(EXAMPLE)]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRAINHELP_CACHE"] = os.path.join(folder, "cache")
        _report("first run, with no index", measure(explain), measure(BARE_PYTHON), "bare Python")
        _compare("traceback", explain, "in_features")
        _compare("  through the library", [sys.executable, "-c", LIBRARY, str(EXAMPLE)], CRASH)
        _compare("search", [TRAINHELP, "search", "cuda", "out", "of", "memory"], "memory")
        _compare("show", [TRAINHELP, "show", CRASH], "in_features")
        for each in INPUTS:
            for size in each.sizes:
                _large(each, size, folder)
        for size in (1000, 100_000):
            _history(size, folder)
        for pages in (0, 1000, 10_000):
            _export(pages, folder)


if __name__ == "__main__":
    main()
