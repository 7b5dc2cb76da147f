"""The parsers as fuzzing targets. Each may refuse its input in one line, and must never crash.

test_fuzz.py gives them seeded mutations. For a long, coverage-guided run, install atheris and:

    python tests/fuzzing.py log CORPUS_FOLDER -max_total_time=600 -timeout=5
"""

import contextlib
import gzip
import io
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from unittest import mock

from samples import CRASH, VICTIM, on_rank, steps, torchrun_summary
from transports import TRANSPORTS

ROOT = Path(__file__).parent.parent
DIALECTS = [
    '  + Exception Group Traceback (most recent call last):\n  |   File "a.py", line 1, in f\n'
    "  | ExceptionGroup: two (2 sub-exceptions)\n  +-+------ 1 ------\n    | KeyError: 'a'\n    +------\n",
    "╭─ Traceback (most recent call last) ─╮\n│ /p/job.py:2 in load │\n"
    "│ ❱ 2 │ int(row) │\n╰──╯\nValueError: x\n",
    "ValueError   Traceback (most recent call last)\nCell In[2], line 1\n----> 1 load(row)\n"
    "File /p/job.py:2, in load(row)\n----> 2 int(row)\n\nValueError: bad row\n",
    "____ test_load ____\n>       load('cat')\nE       ValueError: bad row\n\njob.py:2: ValueError\n",
    'Exception in thread "main" java.lang.IllegalStateException: no\n\tat a.b.C.run(C.java:12)\n'
    "Caused by: java.io.IOException: gone\n\tat a.b.D.read(D.java:3)\n",
    "==12== Invalid read of size 4\n==12==    at 0x40: main (a.c:3)\n"
    "==12==    by 0x41: f (in /l.so)\n==12== \n",
    "Fatal Python error: Segmentation fault\n\nCurrent thread 0x7f (most recent call first):\n"
    '  File "a.py", line 3 in f\n',
    "slurmstepd: error: *** JOB 4 ON n1 CANCELLED AT 2026-03-01T12:00:00 DUE TO TIME LIMIT ***\n"
    "[Rank 3] NCCL WARN Cuda failure\n(Worker pid=7, rank=2) exit code: -9\n",
    "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has a total capacity of "
    "15.77 GiB of which 1.2 GiB is free.\n",
    "ImportError: cannot import name 'AdamW' from 'transformers' (/v/transformers/__init__.py)\n",
    "TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'evaluation_strategy'\n",
    '{"event": "failed", "rank": 1, "exception": [{"exc_type": "KeyError", "exc_value": "a", '
    '"frames": [{"filename": "d.py", "lineno": 9, "name": "load"}]}]}\n',
    " 12%|█▏  | 12/100 [00:03<00:22,  3.9it/s, loss=0.5]\n{'loss': 0.4, 'grad_norm': nan, 'epoch': 0.1}\n",
    "my loss is stuck at 0.69 and the acuracy doesn't move, why?\n",
]


def _cli(*arguments):
    from trainhelp.cli.main import main

    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        assert main(list(arguments)) in (0, 2)


def _explain(path):
    _cli("explain", path)
    _cli("explain", "--json", path)


def _scan(path):
    from trainhelp.engine.reading import logs

    with mock.patch.object(logs, "WHOLE_LOG_BYTES", 0):
        _cli("explain", path)


def _read_case(path):
    from trainhelp.engine.explain import explain
    from trainhelp.engine.reading.logs import read_text
    from trainhelp.kb.cache import open_index
    from trainhelp.kb.folders import Folder

    index = open_index(folders=[Folder(path, trusted=True)])
    index.listed("literals")
    for case in index.shelves[0].cases()[:2]:
        explain([read_text("".join(case.examples[:1]) or case.text, index)], index).to_dict()


def _logs():
    moved = [TRANSPORTS[name](CRASH) for name in ("colour", "journal", "docker json", "wrapped at 80", "ray")]
    ranks = on_rank(0, VICTIM) + on_rank(1, CRASH) + torchrun_summary((1, -9, "Signal 9 (SIGKILL) received"))
    return [text.encode() for text in (steps(12) + CRASH, ranks, *moved, *DIALECTS)]


def _metrics():
    from trainhelp.bench.scale_inputs import EVENTS_HEADER, event_record

    losses = [2.3, 1.5, 1.0, 0.8, 0.7, 0.9, 2.0, 5.0, 9.0, 20.0, 0.0, float("nan")]
    rows = [
        {"epoch": n, "step": n * 100, "loss": v, "val_loss": v, "val_acc": 0.5} for n, v in enumerate(losses)
    ]
    table = "\n".join(",".join(map(str, row)) for row in (rows[0], *(row.values() for row in rows)))
    texts = [
        table,
        table.replace(",", ";").replace(".", ","),
        "".join(f'{n},"loss","{value}"\n' for n, value in enumerate(losses)).join(
            ("step,metric,value\n", "")
        ),
        "".join(
            f"step {n} loss {v} lr 1e-3 grad_norm {v} mem {n} loss_scale 8\n"
            for n, v in enumerate(losses[:10])
        ),
        json.dumps({"log_history": rows}),
    ]
    events = EVENTS_HEADER + b"".join(event_record(n, "loss", value) for n, value in enumerate(losses))
    return [*map(str.encode, texts), events, gzip.compress(table.encode(), mtime=0)]


def _notebooks():
    outputs = [
        {"output_type": "stream", "text": steps(3).splitlines(keepends=True)},
        {"output_type": "execute_result", "data": {"text/plain": ["3"], "image/png": "AAAA"}},
        {"output_type": "error", "ename": "ValueError", "evalue": "", "traceback": DIALECTS[2].splitlines()},
    ]
    return [json.dumps({"cells": [{"execution_count": 1, "outputs": outputs}, {}], "nbformat": 4}).encode()]


def _cases():
    page = "---\ntitle: Quota\n---\n# Quota\n\n## Fix\n\n```\nQuotaError: lease 4 was revoked\n```\n"
    return [page.encode(), *map(Path.read_bytes, sorted(ROOT.glob("kb/cases/torch-shapes/linear-*.md")))]


# The file's name, what reads it, and its seeds.
TARGETS = {
    "log": ("train.log", _explain, _logs),
    "scan": ("train.log", _scan, _logs),
    "metrics": ("metrics.csv", _explain, _metrics),
    "notebook": ("run.ipynb", _explain, _notebooks),
    "record": ("a.trainhelp.json", _explain, lambda: [(ROOT / "tests/seeds/record.json").read_bytes()]),
    "case": ("case.md", _read_case, _cases),
}
TOKEN = rb'"[^"\n]*"|-?[\d.]+(?:e-?\d+)?|\w+|[\s\S]'
EXTREMES = [
    b"0",
    b"-1",
    b"1e308",
    b"1e999",
    b"5e-324",
    b"NaN",
    b"9" * 5000,
    b"null",
    b"true",
    b"[]",
    b"{}",
    b'""',
]
EXTREMES += [b'"\\ud800"', "²".encode(), b"\0", b"\n", b"\r", b'"', b"[[1]]", b" "]


def mutated(content, chance):
    """With one to three tokens dropped, repeated, copied from elsewhere or made extreme."""
    tokens = re.findall(TOKEN, content) or [b""]
    for _ in range(chance.randint(1, 3)):
        values = [at for at, token in enumerate(tokens) if token[-1:].isdigit() or token[1:].endswith(b'"')]
        at = chance.choice(values) if values and chance.random() < 0.5 else chance.randrange(len(tokens))
        choices = [b"", tokens[at] * 30, chance.choice(tokens), *chance.sample(EXTREMES, 4)]
        tokens[at] = chance.choice(choices)
    return b"".join(tokens)


def feed(target, content, folder):
    name, read, _ = TARGETS[target]
    Path(folder, name).write_bytes(content)
    read(os.path.join(folder, name))


def main():
    import random

    import atheris

    target, corpus = sys.argv[1:3]
    os.environ["TRAINHELP_HISTORY"] = "off"
    os.makedirs(corpus, exist_ok=True)

    def mutate(content, size, seed):
        return mutated(content, random.Random(seed))[:size] if seed % 2 else atheris.Mutate(content, size)

    with tempfile.TemporaryDirectory() as folder:
        with atheris.instrument_imports(include=["trainhelp"]):
            for number, seed in enumerate(TARGETS[target][2]()):
                Path(corpus, f"seed-{number}").write_bytes(seed)
                feed(target, seed, folder)
        arguments = [sys.argv[0], "-max_len=20000", *sys.argv[2:]]
        atheris.Setup(arguments, lambda content: feed(target, content, folder), custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
