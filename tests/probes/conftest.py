import json
import sys
from typing import NamedTuple

import pytest
from hung_job import Hung
from scripts_in_text import PREAMBLE


class Probed(NamedTuple):
    code: int
    out: str
    err: str
    answer: dict

    @property
    def ids(self):
        return [diagnosis["id"] for diagnosis in self.answer["diagnoses"]]


@pytest.fixture
def probed(trainhelp_command, tmp_path):
    """Writes train.py, and runs it under the real program."""

    def run(body, *options, launcher=(), preamble=PREAMBLE, **environment):
        (tmp_path / "train.py").write_text(preamble + body)
        command = ["run", "--report", "report.json", *options, "--", sys.executable, *launcher, "train.py"]
        code, out, err = trainhelp_command(*command, **environment)
        return Probed(code, out, err, json.loads((tmp_path / "report.json").read_text()))

    return run


@pytest.fixture
def start_job(tmp_path):
    started = []

    def start(script, launcher=()):
        started.append(Hung(tmp_path, script, launcher))
        return started[0]

    yield start
    for job in started:
        job.deadline.cancel()
        job.kill()
        job.process.stderr.close()
