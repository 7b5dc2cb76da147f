"""Writes one input of a given size for bench.scale: python -m bench.scale_inputs KIND SIZE PATH

It is a process of its own, because a child's peak memory starts from its parent's.
"""

import base64
import json
import os
import random
import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path

import trainhelp
from trainhelp.engine.history import database
from trainhelp.engine.history.storing import Row, store, store_fix
from trainhelp.kb.cache import open_index
from trainhelp.kb.generalise import signature_of
from trainhelp.kb.template import fill

from .timing import EXAMPLE


def _loss(step: int, steps: int) -> float:
    return 0.4 + 2 / (1 + 20 * step / steps) + random.random() / 20


def _steps(count: int) -> str:
    return "".join(
        f"2026-05-01 10:{n // 60 % 60:02}:{n % 60:02},{n % 997:03} INFO step {n} loss {_loss(n, count):.4f} "
        f"lr 1e-4 grad_norm {random.random():.2f}\n"
        for n in range(count)
    )


def _ending_in_nan(step: int, steps: int) -> float:
    return _loss(step, steps) if step < 0.9 * steps else float("nan")


def log(path: Path, kilobytes: int) -> None:
    path.write_text(_steps(kilobytes * 1000 // 76) + EXAMPLE.read_text())


def ranks(path: Path, count: int) -> None:
    """Each has 500 steps. One crashes, and the others die of that."""
    crash = EXAMPLE.read_text()
    fallout = crash.rpartition("RuntimeError")[0] + "RuntimeError: Connection closed by peer [10.0.0.7]\n"
    path.mkdir()
    for rank in range(count):
        (path / f"rank{rank}.log").write_text(_steps(500) + (crash if rank == count * 2 // 3 else fallout))


def csv(path: Path, points: int) -> None:
    rows = (f"{n},{_ending_in_nan(n, points):.5f},0.0001\n" for n in range(points))
    path.write_text("step,loss,lr\n" + "".join(rows))


def event_record(step: int, tag: str, value: float, *, as_tensor: bool = False) -> bytes:
    """As torch's SummaryWriter writes a scalar, or as TensorFlow does, but for the checksums."""
    packed = struct.pack("<f", value)
    tensor = b"\x42\x0a\x08\x01\x12\x00\x22\x04%s\x4a\x0b\x0a\x09\x0a\x07scalars" % packed
    entry = b"\x0a%c%s" % (len(tag), tag.encode()) + (tensor if as_tensor else b"\x15" + packed)
    digits = [step >> shift & 0x7F for shift in range(0, step.bit_length() or 1, 7)]
    number = bytes([*(digit | 0x80 for digit in digits[:-1]), digits[-1]])
    return _framed(b"\x10%s\x2a%c\x0a%c%s" % (number, len(entry) + 2, len(entry), entry))


def _framed(fields: bytes) -> bytes:
    event = b"\x09" + struct.pack("<d", 1.78e9) + fields
    return struct.pack("<QI", len(event), 0) + event + bytes(4)


EVENTS_HEADER = _framed(b"\x1a\x0dbrain.Event:2")


def events(path: Path, points: int) -> None:
    records = (event_record(n, "train/loss", _ending_in_nan(n, points)) for n in range(points))
    path.write_bytes(EVENTS_HEADER + b"".join(records))


def tensors(path: Path, points: int) -> None:
    """An event file from TensorFlow, with four tags."""
    tags, steps = ("loss", "learning rate", "accuracy", "norms/gradient"), points // 4
    records = (
        event_record(n, tag, _ending_in_nan(n, steps) if tag == "loss" else random.random(), as_tensor=True)
        for n in range(steps)
        for tag in tags
    )
    path.write_bytes(EVENTS_HEADER + b"".join(records))


def notebook(path: Path, megabytes: int) -> None:
    """Nine tenths of it is pictures."""
    picture = {"image/png": base64.b64encode(random.randbytes(675_000)).decode()}
    outputs = [
        {"output_type": "stream", "text": _steps(1200).splitlines(keepends=True)},
        {"output_type": "display_data", "data": picture},
    ]
    crash = [{"output_type": "error", "traceback": EXAMPLE.read_text().splitlines()}]
    cells = [
        {"execution_count": n, "outputs": each} for n, each in enumerate([outputs] * megabytes + [crash], 1)
    ]
    path.write_text(json.dumps({"cells": cells, "nbformat": 4}, indent=1))


def history(path: Path, sessions: int) -> None:
    """A data folder of three years. Half is the example's crash, and one session in fifty has a fix."""
    os.environ["TRAINHELP_DATA"] = str(path)
    crash = EXAMPLE.read_text()
    unknown = crash.rpartition("RuntimeError")[0] + "ZorbError: the NAME flux is not aligned\n"
    answers = {text: trainhelp.explain(text).to_dict() for text in (crash, unknown)}
    with database.opened() as connection:
        for n in range(sessions):
            text, name = random.choice([crash, unknown]), "".join(random.choices("abcdefgh", k=n % 7))
            answer, summary = answers[text], text.splitlines()[-1].replace("NAME", name)
            row = Row(
                time=time.time() - 1e8 * (1 - n / sessions),
                fingerprint=signature_of(summary) or summary,
                summary=summary,
                verdict=answer["verdict"],
                case_id=next((diagnosis["id"] for diagnosis in answer["diagnoses"]), None),
                messages=[_steps(n % 80) + text.replace("NAME", name)],
                answer=answer,
            )
            stored = store(connection, row)
            if n % 50 == 0:
                store_fix(connection, stored, f"changed setting {n}")


def quoted_error(page: int, job: int) -> str:
    service = "".join(random.Random(page).choices("bcdfghklmnprstvaeiou", k=9))
    return f"RuntimeError: the {service} service refused job {job} at /scratch/run{job}/out after 3 tries"


def wiki(folder: Path, pages: int) -> None:
    """The built-in cases' text, shuffled. Each page quotes an error of its own."""
    cases, chance = open_index(folders=[]).cases(), random.Random(0)
    for number in range(pages):
        about, *others = chance.sample(cases, 3)
        text = "\n\n".join(fill(part, {}) or "" for case in others for part in (case.cause, *case.fixes))
        path = folder / f"area-{number % 100}" / f"page-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# {about.title}\n\n```\n{quoted_error(number, 17)}\n```\n\n{text}\n", "utf-8")


WRITERS: list[Callable[[Path, int], None]] = [log, ranks, csv, events, tensors, notebook, history, wiki]

if __name__ == "__main__":
    random.seed(0)
    {writer.__name__: writer for writer in WRITERS}[sys.argv[1]](Path(sys.argv[3]), int(sys.argv[2]))
