"""Timing whole processes side by side."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TRAINHELP = str(Path(sys.executable).with_name("trainhelp"))
EXAMPLE = Path(__file__).parent.parent / "examples" / "traceback.txt"
BARE_PYTHON = [sys.executable, "-c", "import argparse, dataclasses, json, re, sqlite3"]

# The commands keep a history, as a user's do, but not in the user's own.
_DATA = tempfile.TemporaryDirectory()
os.environ["TRAINHELP_DATA"] = _DATA.name


class Measurement(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def measure(command: list[str], piped: Path | None = None) -> Measurement:
    """Run the command once, with that file coming through a pipe if one is named."""
    start = time.perf_counter()
    feeder = piped and subprocess.Popen(["cat", piped], stdout=subprocess.PIPE)
    process = subprocess.Popen(command, stdin=feeder and feeder.stdout, stdout=subprocess.PIPE, text=True)
    output = process.stdout.read() if process.stdout else ""
    usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    if feeder:
        feeder.communicate()
    return Measurement(seconds, usage.ru_maxrss / 1000, output, usage.ru_utime + usage.ru_stime)


def side_by_side(commands: list[list[str]], rounds: int, piped: Path | None = None) -> list[Measurement]:
    """Each command's median time and peak memory. They take turns, after one round to warm the caches."""
    runs = [[measure(command, piped) for command in commands] for _ in range(rounds + 1)][1:]
    return [
        Measurement(
            statistics.median(m.seconds for m in own),
            max(m.megabytes for m in own),
            own[0].output,
            statistics.median(m.cpu_seconds for m in own),
        )
        for own in zip(*runs, strict=True)
    ]


def written(kind: str, size: int, folder: str) -> Path:
    """One of the inputs of `scale_inputs`, made in a process of its own."""
    path = Path(folder, f"{kind}-{size}")
    subprocess.run([sys.executable, "-m", "bench.scale_inputs", kind, str(size), path], check=True)
    return path
