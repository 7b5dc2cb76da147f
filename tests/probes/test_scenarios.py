import inspect
import random
import time

import numpy as np
import pytest
import torch
from faulty import FAULTY
from healthy import HEALTHY

import trainhelp
from trainhelp.engine.observations.observed import INCOMPLETE
from trainhelp.probes.guest import history
from trainhelp.probes.guest.pytorch import clock, forward, gaps, loaders, steps

pytestmark = [pytest.mark.filterwarnings("ignore"), pytest.mark.usefixtures("index")]


@pytest.fixture(autouse=True)
def unloaded_clock(monkeypatch):
    """The probes' clock counts this thread's work and its sleeps, and not its waits for a busy machine."""
    slept, sleep, threads = [0.0], time.sleep, torch.get_num_threads()

    def counted_sleep(seconds):
        slept[0] += seconds
        sleep(seconds)

    counted_sleep.__code__ = counted_sleep.__code__.replace(co_filename="<string>")  # Not the user's line.
    monkeypatch.setattr(time, "sleep", counted_sleep)
    for module in (clock, forward, gaps, history, loaders, steps):
        monkeypatch.setattr(module, "perf_counter", lambda: time.thread_time() + slept[0])
    torch.set_num_threads(1)  # A thread that waits for its team spins.
    yield
    torch.set_num_threads(threads)


def seeded(scenario):
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    model = scenario()
    weights = {name: value.clone() for name, value in model.state_dict().items()} if model else {}
    return weights | {
        "random": torch.get_rng_state(),
        "others": torch.tensor([random.random(), np.random.rand()]),
    }


def watched(scenario, capsys):
    with trainhelp.watch(quiet=True) as watch:
        state = seeded(scenario)
    assert "trainhelp:" not in capsys.readouterr().err, "a probe failed"
    assert not any(INCOMPLETE in reason for reason in watch.answer.probes.not_checked.values())
    return watch.answer, state


def assert_identical(first, second):
    torch.testing.assert_close(first, second, rtol=0, atol=0, equal_nan=True)


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_found_and_located(name, capsys):
    scenario, case, said = FAULTY[name]
    answer, _ = watched(scenario, capsys)
    assert [diagnosis.id for diagnosis in answer.diagnoses[:1]] == [case], answer.probes
    assert answer.verdict == "diagnosed"
    first = answer.diagnoses[0]
    for words in said:
        assert words in f"{first.where} {first.evidence[0]}"
    lines, start = inspect.getsourcelines(scenario)
    for number, line in enumerate(lines, start):
        if line.endswith("# here\n"):
            assert first.where.split()[0] == f"faulty.py:{number}"


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_run_raises_no_alarm_and_is_left_as_it_was(name, capsys):
    answer, state = watched(HEALTHY[name], capsys)
    assert [(diagnosis.id, diagnosis.evidence) for diagnosis in answer.diagnoses] == []
    assert_identical(state, seeded(HEALTHY[name]))
