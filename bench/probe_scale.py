"""What the probes cost on models of many parameter tensors, as ratios to the unprobed run.

    python -m bench.probe_scale [--tensors 1000 10000] [--steps 170]

The layers are tiny, so that a step is all bookkeeping: the worst case for the probes. Times are CPU time.
"""

import argparse
import importlib
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import trainhelp
from trainhelp.probes.guest.history import LAST_EARLY_STEP, is_due

from .timing import TRAINHELP, measure

COLUMNS = ("whole run", "a look", "early step", "later step", "memory", "record", "report")
_QUIETLY = ("sh", "-c", 'exec "$@" 2>/dev/null', "sh")


def _subject(tensors: int) -> tuple[Any, Any, Any]:
    """A deep residual model, a batch and an optimizer."""
    torch: Any = importlib.import_module("torch")
    importlib.import_module("torch._dynamo")  # The first optimizer would, inside the timed part.
    torch.set_num_threads(1)
    torch.manual_seed(0)

    def forward(model: Any, x: Any) -> Any:
        for layer in model.layers:
            x = torch.add(x, layer(x), alpha=1 / tensors)
        return x

    model = type("Residual", (torch.nn.Module,), {"forward": forward})()
    model.layers = torch.nn.ModuleList(torch.nn.Linear(8, 8) for _ in range(tensors // 2))
    batch = torch.randn(16, 8), torch.randint(0, 8, (16,))
    return model, batch, torch.optim.Adam(model.parameters(), lr=1e-2)


def _train(tensors: int, steps: int) -> list[float]:
    model, (x, y), optimizer = _subject(tensors)
    loss = importlib.import_module("torch.nn.functional").cross_entropy
    seconds: list[float] = []
    for _ in range(steps):
        started = time.process_time()
        optimizer.zero_grad()
        loss(model(x), y).backward()
        optimizer.step()
        seconds.append(time.process_time() - started)
    return seconds


def _serve(way: str, tensors: int, steps: int, folder: str) -> list[float]:
    """In a child: each step's time, or that of `probe` and the steps that it made."""
    if way == "probe":
        model, batch, optimizer = _subject(tensors)
        loss = importlib.import_module("torch.nn.functional").cross_entropy
        started = time.process_time()
        answer = trainhelp.probe(model, batch, loss, optimizer)
        return [time.process_time() - started, answer.probes.steps if answer.probes else 0]
    if way == "watch":
        with trainhelp.watch(records=folder, quiet=True):
            return _train(tensors, steps)
    return _train(tensors, steps)


def _kinds_of_step(seconds: list[float]) -> list[float]:
    """The median look, other early step and later step."""
    kinds: list[list[float]] = [[], [], []]
    for step, taken in enumerate(seconds, 1):
        kinds[0 if is_due(step) else 1 if step <= LAST_EARLY_STEP else 2].append(taken)
    return [statistics.median(kind or [float("nan")]) for kind in kinds]


def _compare(tensors: int, steps: int) -> None:
    def child(way: str, folder: str = "") -> list[str]:
        return [sys.executable, "-m", "bench.probe_scale", "--serve", way, str(tensors), str(steps), folder]

    plain = measure(child("plain"))
    step = statistics.median(json.loads(plain.output))
    print(f"\n{tensors:,} tensors, unprobed: {step * 1000:.0f} ms a step, {plain.megabytes:.0f} MB")
    print(" " * 7 + "".join(f"{column:>12}" for column in COLUMNS))
    for way in ("run", "watch"):
        with tempfile.TemporaryDirectory() as folder:
            launcher = [*_QUIETLY, TRAINHELP, "run", "--records", folder, "--"] * (way == "run")
            probed = measure([*launcher, *child(way, folder)])
            report = measure([TRAINHELP, "explain", folder]).cpu_seconds
            size = sum(path.stat().st_size for path in Path(folder).iterdir())
        ratios = [
            probed.cpu_seconds / plain.cpu_seconds,
            *(seconds / step for seconds in _kinds_of_step(json.loads(probed.output))),
            probed.megabytes / plain.megabytes,
        ]
        cells = [*(f"{ratio:.2f}x" for ratio in ratios), f"{size / 1e6:.1f} MB", f"{report:.2f} s"]
        print(f"{way:<7}" + "".join(f"{cell:>12}" for cell in cells), flush=True)
    trial = measure(child("probe"))
    seconds, made = json.loads(trial.output)
    print(
        f"probe  {seconds:.1f} s, as long as {seconds / step:.0f} steps; it trained for {made}, "
        f"in {trial.megabytes / plain.megabytes:.2f}x the memory",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tensors", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--steps", type=int, default=170)
    parser.add_argument("--serve", nargs=4, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        way, tensors, steps, folder = options.serve
        print(json.dumps(_serve(way, int(tensors), int(steps), folder)))
    else:
        for tensors in options.tensors:
            _compare(tensors, options.steps)


if __name__ == "__main__":
    main()
