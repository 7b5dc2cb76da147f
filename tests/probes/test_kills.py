"""Real processes that are killed. The limit is a small one on the script alone, enforced as schedulers do."""

import json
import os
import sys
import threading

import pytest
from scripts_in_text import PREAMBLE

from trainhelp.engine.observations.observed import judge
from trainhelp.engine.observations.records import Job
from trainhelp.probes.guest.visit import Options
from trainhelp.probes.launch import Launch
from trainhelp.probes.ram import RamSampler

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="/proc")
LIMITED = """\
import os, resource, time
def resident():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
def limit(more):
    resource.setrlimit(resource.RLIMIT_RSS, (resident() + more * 2**20,) * 2)
def enforce():
    if resident() > resource.getrlimit(resource.RLIMIT_RSS)[0]:
        time.sleep(1.5)
        os.kill(os.getpid(), 9)
def block():
    time.sleep(0.04)
    return b"x" * 2**22
"""


def test_data_preparation_that_fills_ram_is_named_although_nothing_trained(probed):
    run = probed(
        "limit(160)\nrows = []\nwhile True:\n    rows.append(block())\n    enforce()\n", preamble=LIMITED
    )
    assert (run.code, run.ids) == (137, ["whole-dataset-loaded-at-once"])
    assert (
        "in data preparation, before the first step, most at train.py:"
        in run.answer["diagnoses"][0]["evidence"][0]
    )


@pytest.mark.parametrize(
    ("body", "case", "phase"),
    [
        (
            "train(model, loader)\nlimit(200)\nmodel.eval()\n"
            "with torch.no_grad():\n    while True: kept.append((model(data[:4][0]), block())); enforce()\n",
            "evaluation-keeps-outputs",
            "in evaluation",
        ),
        (
            "train(model, loader)\nlimit(200)\n"
            "train(model, loader, 99, lambda *_: (kept.append(block()), enforce()))\n",
            "host-oom-killer",
            "in the training steps",
        ),
    ],
    ids=["evaluation", "training"],
)
def test_the_phase_that_ate_the_ram_is_named(probed, body, case, phase):
    run = probed("kept = []\n" + body, preamble=PREAMBLE + LIMITED)
    assert run.ids == [case]
    assert phase in run.answer["diagnoses"][0]["evidence"][0]


def test_a_kill_with_ram_to_spare_is_not_blamed_on_memory(probed):
    body = "limit(400)\nrows = [block() for _ in range(10)]\ntime.sleep(1.5)\nos.kill(os.getpid(), 9)\n"
    run = probed(body, preamble=LIMITED)
    assert (run.code, run.ids) == (137, ["killed-with-ram-to-spare"])


def test_a_kill_in_the_first_seconds_leaves_a_record(probed):
    body = """
import glob
from time import monotonic
limit(400)
deadline = monotonic() + 4
while not glob.glob(os.environ["TRAINHELP_RECORDS"] + "/pulse-*.json") and monotonic() < deadline:
    time.sleep(0.1)
time.sleep(0.7)
os.kill(os.getpid(), 9)
"""
    assert probed(body, preamble=LIMITED).ids == ["killed-with-ram-to-spare"]


def test_a_command_launched_from_a_thread_has_its_ram_sampled(tmp_path):
    def launch():
        Launch([sys.executable, "-c", "import time; time.sleep(1)"], Options(str(tmp_path))).wait()

    thread = threading.Thread(target=launch)
    thread.start()
    thread.join()
    [record] = tmp_path.glob("launcher-*")
    assert {each["pid"] for each in json.loads(record.read_text())["ram"]["processes"]} - {os.getpid()}


@pytest.mark.parametrize(
    ("row", "folder", "limit", "events", "stat"),
    [
        ("0::/job/step", "job", "memory.max", "memory.events", "anon"),
        ("4:memory:/job/step", "memory/job", "memory.limit_in_bytes", "memory.oom_control", "total_rss"),
    ],
)
@pytest.mark.parametrize(("used", "count", "facts"), [(500, 8, ["seen_ram_gone"]), (950, 7, [])])
def test_the_kernels_count_decides_for_a_control_group(
    tmp_path, row, folder, limit, events, stat, used, count, facts
):
    group = f"sys/fs/cgroup/{folder}"
    files = {
        "proc/self/cgroup": row,
        f"proc/{os.getpid()}/status": "VmRSS:\t 1 kB",
        f"{group}/{limit}": "1000",
        f"{group}/memory.stat": f"file 999\n{stat} {used}",
        f"{group}/step/{events}": "oom_kill_disable 0\noom_kill 7",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text + "\n")
    sampler = RamSampler(tmp_path)
    (tmp_path / group / "step" / events).write_text(f"oom_kill {count}\n")
    sampler.sample()
    launcher = {"host": "a", "ending": "finished", "exit_code": -9, **sampler.sections()}
    memory = {"resident": 1024, "phase": "forward", "place": "", "phases": {"forward": 900}, "places": {}}
    pulse = {"host": "a", "pid": os.getpid(), "ending": None, "stall": None, "memory": memory}
    found = judge(Job([], [], [launcher], [pulse])).findings
    assert [finding.fact for finding in found] == facts
    assert all("50% of the job's or container's limit" in finding.evidence for finding in found)
