"""What is left out of large or untidy files must not change the answer."""

import json
import struct
from itertools import filterfalse

import pytest
from samples import CRASH, MISMATCH, VICTIM, steps, traceback_of
from transports import TRANSPORTS

from trainhelp.bench.scale_inputs import EVENTS_HEADER, event_record
from trainhelp.engine.explain import explain
from trainhelp.engine.reading.documents import document_text
from trainhelp.engine.reading.landmarks import Scanners
from trainhelp.engine.reading.logs import RANKS_IN_FULL, read_paths
from trainhelp.engine.reading.metric_files import event_lines

NOTEBOOK = {"cells": [{"outputs": [{"output_type": "error", "traceback": CRASH.splitlines()}]}]}
LAST = RANKS_IN_FULL + 3


@pytest.fixture
def answer(index, tmp_path):
    def of(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return explain(read_paths([str(tmp_path)], index), index)

    return of


def job(usual, last):
    return {f"rank{rank}.log": last if rank == LAST else usual for rank in range(LAST + 1)}


@pytest.mark.parametrize("ending", [CRASH, "Killed\n", traceback_of("Diverged: at step 9")])
def test_a_skimmed_rank_can_be_the_root(answer, ending):
    found = answer(job(steps(900) + VICTIM, steps(900) + ending + "shutting down\n" * 900))
    assert (found.failure.rank, found.ranks_in_fallout) == (LAST, tuple(range(LAST)))


def test_a_skimmed_ranks_nan_is_found(answer):
    lost = "".join(f"step {n} loss nan\n" for n in range(900, 2000))
    assert answer(job(steps(2000), steps(900) + lost)).curve.remark == "loss is not finite from step 900"


def test_skimmed_ranks_that_got_over_an_error_are_healthy(answer):
    log = steps(900) + "WARNING retrying\n" + traceback_of("OSError: busy") + steps(900, start=900)
    assert answer(job(log, log)).verdict == "nothing_found"


@pytest.mark.parametrize("size", [1, 7, 23, 50, 64, 10_000])
def test_pictures_are_dropped_wherever_the_chunks_part(size):
    shown = {"data": {"image/png": "iVBORw0K" * 40, "image/gif": "", "text/plain": ['"image/png": "a']}}
    text = json.dumps({"cells": [{"outputs": [shown, shown]}]})
    chunks = (text[at : at + size].encode() for at in range(0, len(text), size))
    assert b"".join(document_text(text, chunks, "run.ipynb")) == b'"image/png": "a\n' * 2


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"nbformat_minor": 5} | NOTEBOOK, indent=1),
        f"```json\n{json.dumps(NOTEBOOK, indent=1)}\n```\n",
        f"// exported\n{json.dumps(NOTEBOOK, indent=1)}",
    ],
    ids=["key order", "fence", "comment"],
)
def test_a_notebook_saved_otherwise(answer, text):
    failure = answer({"run.ipynb": text}).failure
    assert (failure.message, failure.own_frame.line) == (MISMATCH, 14)


def test_a_spreadsheets_total_is_not_a_reading(answer):
    rows = "".join(f"a,{n},{2.3 * 0.85**n},{0.8 + 0.012 * (n - 8) ** 2}\n" for n in range(25))
    found = answer({"metrics.csv": f"run,epoch,loss,val_loss\n{rows}Total,300,15.07,40.4\n"})
    assert found.curve.remark == "val_loss has worsened since its best at epoch 8"


@pytest.mark.parametrize("moved", [str, TRANSPORTS["docker json"]], ids=["plain", "in JSON"])
def test_the_scan_stops_at_every_example_however_it_is_quoted(index, moved):
    scanners = Scanners(index.listed("literals"))

    def is_found(example):
        text = moved(f"{example}\n").encode()
        return any(each.scan(text, 0, len(text)) for each in (scanners.signatures, scanners.landmarks))

    examples = [example for case in index.cases() if case.signatures for example in case.examples]
    assert list(filterfalse(is_found, examples)) == []


@pytest.mark.parametrize("as_tensor", [False, True])
def test_an_event_files_scalars_are_read_exactly(as_tensor):
    # These floats' bytes are those that mark where a float begins.
    values = [0.5, *(struct.unpack("<f", bytes([mark] * 4))[0] for mark in (0x15, 0x04, 0x4A))]
    points = [(step, value) for step in (0, 127, 128, 2**21, 2**28 - 1, 2**28, 2**40) for value in values]
    records = (event_record(step, "top 5%", value, as_tensor=as_tensor) for step, value in points)
    content = EVENTS_HEADER + b"".join(records)
    lines = b"".join(event_lines(content[at : at + 50] for at in range(0, len(content), 50)))
    assert lines.decode().splitlines() == [f"step {step} | top_5%={value:.7g}" for step, value in points]


@pytest.mark.parametrize("columns", [600, 5000])
def test_part_of_a_wide_row_is_not_taken_for_a_row(answer, columns):
    others = ",0.1234" * columns
    rows = "".join(f"{n},{2 - n / 300 if n < 200 else 'nan'}{others}\n" for n in range(300))
    found = answer({"metrics.csv": f"step,loss{',other' * columns}\n{rows}"})
    assert found.curve.remark == "loss is not finite from step 200"


def test_the_validation_loss_may_come_first(answer):
    rows = ({"val_loss": 0.8 + 0.012 * (n - 8) ** 2, "loss": 2.3 * 0.85**n, "epoch": n} for n in range(25))
    found = answer({"metrics.jsonl": "\n".join(map(json.dumps, rows))})
    assert found.curve.remark == "val_loss has worsened since its best at epoch 8"
