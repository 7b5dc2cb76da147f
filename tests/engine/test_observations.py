import copy
import json
import subprocess
import sys

import pytest
import torch
from torch import nn
from torch.nn import functional
from training import blobs, fit, loader, mlp

import trainhelp
from trainhelp.engine.explain import explain
from trainhelp.engine.observations.check import Finding
from trainhelp.engine.observations.checks import CHECKS
from trainhelp.engine.observations.observed import judge
from trainhelp.engine.observations.records import Job, read_job
from trainhelp.engine.reading.logs import read_text
from trainhelp.engine.reading.sources import find_records
from trainhelp.present.probe_report import report_lines

FACTS = [fact for check in CHECKS for fact in check.facts]


@pytest.fixture(scope="module")
def recorded(index, tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    with trainhelp.watch(records=folder, quiet=True):
        fit(mlp())
    return read_job(find_records([str(folder)]))


@pytest.fixture
def job(recorded):
    """A healthy run on the CPU."""
    return copy.deepcopy(recorded)


def on_a_gpu(job, percent, device="cuda", **seconds):
    """Rewrites the run as if beside two GPUs, of which the second is ours."""
    process = job.processes[0]
    phases = {"data": 0.0, "forward": 0.0, "backward": 0.0, "optimizer": 0.0} | seconds
    process["timing"] |= {"steps": 100, "span": [0, 100], "wall": 10.0, **phases}
    process["gpu"] = {"built": True, "hidden": False, "uuid": "GPU-ours" if device == "cuda" else None}
    for parameter in process["parameters"]:
        parameter["device"] = device
    job.launchers[0]["gpus"] = [
        {
            "uuid": uuid,
            "name": "A100",
            "memory_total": 2**33,
            "memory": [(1, 2**30)],
            "utilization": [] if busy is None else [(second, busy) for second in range(20)],
        }
        for uuid, busy in (("GPU-other", 99), ("GPU-ours", percent))
    ]
    return judge(job)


@pytest.mark.parametrize("fact", FACTS)
def test_each_fact_brings_up_exactly_one_case(fact, index):
    [case] = index.presenting([fact])
    finding = Finding(fact, "the evidence", "/home/a/train.py:3", "head", "op")
    observed = judge(Job([], [], []))._replace(findings=[finding], named={fact: True})
    answer = explain([], index, observed)
    assert [(d.id, d.where, d.evidence) for d in answer.diagnoses] == [
        (case.id, "train.py:3 (head)", ["the evidence"])
    ]
    assert answer.verdict == ("possible" if case.general else "diagnosed")


@pytest.mark.parametrize(
    ("percent", "options", "facts"),
    [
        (95, {"forward": 9.0}, []),
        (10, {"data": 4.0, "forward": 5.0}, ["seen_waiting_without_workers"]),
        (10, {"forward": 9.0}, ["seen_gpu_underused"]),
        (10, {"forward": 1.0}, ["seen_gpu_starved_by_python"]),
        (0, {"forward": 9.0, "device": "cpu"}, ["seen_model_on_cpu"]),
        (None, {"forward": 9.0}, []),
    ],
)
def test_an_idle_gpu_comes_with_its_reason(job, percent, options, facts):
    assert [finding.fact for finding in on_a_gpu(job, percent, **options).findings] == facts


def test_missing_gpu_figures_read_unavailable(job):
    assert ("GPU", "utilization unavailable, memory unavailable.") in report_lines(judge(job).report)
    partly = dict(report_lines(on_a_gpu(job, None).report))
    assert partly["GPU"] == "A100, utilization unavailable, memory 1.00 GiB of 8.00 GiB."


def test_device_memory_must_grow_steadily(job):
    for size, facts in (
        (lambda s: s * 2**23, ["seen_device_memory_growing"]),
        (lambda s: (s > 40) * 2**30, []),
    ):
        job.processes[0]["memory"]["device"] = [(step, size(step)) for step in range(64)]
        assert [finding.fact for finding in judge(job).findings] == facts


def facts_of(job):
    return [finding.fact for finding in judge(job).findings]


def as_fine_tune(job, losses, rate, update, shape=(1000, 1000)):
    """Rewrites the run as one of a large pretrained model, whose first layer gets little gradient."""
    process = job.processes[0]
    process["steps"] = len(losses)
    process["curves"] |= {"losses": {"train.py:1": list(enumerate(losses))}, "lr": [(1, rate)]}
    for number, weight in enumerate(each for each in process["parameters"] if len(each["shape"]) > 1):
        gradients = [(step, 1e-2 if number else 1e-6) for step in (1, 2)]
        weight |= {"loaded": True, "shape": shape, "updates": [(1, update)], "gradients": gradients}
    return job


@pytest.mark.parametrize(
    ("losses", "rate", "update", "wrecked"),
    [
        ([1.4, 1.5, 3.1, 2.0], 1e-3, 0.02, True),
        ([1.4] * 24, 1e-3, 0.02, True),
        ([1.4] * 8, 1e-3, 0.02, False),
        ([1.4, 3.1, 1.0, 0.6], 1e-3, 0.02, False),
        ([1.4, 1.5, 3.1, 2.0], 1e-3, 0.002, False),
        ([1.4] * 24, 5e-7, 5e-6, False),
    ],
)
def test_a_fine_tune_is_judged_in_a_few_steps(job, losses, rate, update, wrecked):
    assert facts_of(as_fine_tune(job, losses, rate, update)) == ["seen_rate_high_for_pretrained"] * wrecked


def test_convolutions_bear_a_rate_that_a_transformer_does_not(job):
    assert not facts_of(as_fine_tune(job, [1.4, 1.5, 3.1, 2.0], 1e-3, 0.02, shape=(512, 512, 3, 3)))


def large_inputs_that_do_no_harm():
    x, y = blobs()
    fit(mlp(), loader(x * 30, y), epochs=8)


def schedule_spent_after_converging():
    optimizer = torch.optim.Adam((model := mlp()).parameters(), 3e-2)
    fit(model, optimizer=optimizer, after_step=torch.optim.lr_scheduler.StepLR(optimizer, 20, 1e-4).step)


def targets_that_grow_as_in_q_learning():
    batches = [(torch.randn(32, 16), torch.randn(32, 1) * (1 + step / 2)) for step in range(64)]
    fit(mlp(outputs=1), batches, functional.mse_loss, epochs=1)


def masks_that_begin_with_one_class():
    masks = torch.randint(2, (64, 1, 1)).repeat(1, 48, 48)
    images = masks[:, None] + torch.randn(64, 1, 48, 48)
    fit(nn.Conv2d(1, 2, 1), loader(images, masks, batch_size=2), epochs=1)


def attack_during_each_evaluation():
    model, (x, y) = mlp(nn.Dropout(0.1)), blobs(32)

    def attack():
        functional.cross_entropy(model.eval()(x.requires_grad_()), y).backward()
        with torch.no_grad():
            model(x + x.grad.sign() / 10)
        model.train()

    fit(model, after_epoch=attack)


def actions_weighted_by_rewards():
    states = torch.randn(32, 16)
    batches = [(states, torch.randint(4, (32,))) for _ in range(64)]
    fit(mlp(), batches, lambda scores, actions: functional.cross_entropy(scores, actions) / 5, epochs=1)


def sigmoid_before_large_targets():
    x, y = blobs()
    fit(mlp(outputs=1).append(nn.Sigmoid()), loader(x, y[:, None] * 10.0), functional.mse_loss)


def adapter_added_after_the_optimizer():
    optimizer = torch.optim.Adam((model := mlp()).parameters())
    model.requires_grad_(False).append(nn.Linear(4, 4)).load_state_dict(model.state_dict())
    fit(model, optimizer=optimizer)


@pytest.mark.parametrize(
    ("training", "ids"),
    [
        (large_inputs_that_do_no_harm, []),
        (schedule_spent_after_converging, []),
        (targets_that_grow_as_in_q_learning, []),
        (masks_that_begin_with_one_class, []),
        (attack_during_each_evaluation, []),
        (actions_weighted_by_rewards, []),
        (sigmoid_before_large_targets, ["activation-limits-output"]),
        (adapter_added_after_the_optimizer, ["optimizer-holds-other-parameters"]),
    ],
)
@pytest.mark.usefixtures("index")
def test_harm_decides(training, ids):
    torch.manual_seed(0)
    with trainhelp.watch(quiet=True) as watch:
        training()
    assert watch.answer.ids[:1] == ids


def test_outcomes(job, index):
    observed = judge(job)
    assert observed.outcome_for(index.case("gradients-never-cleared")) == "ruled out"
    assert observed.outcome_for(index.case("log-of-zero-in-loss")) == "not observed"
    assert observed.outcome_for(index.case("model-left-on-cpu")) == "not observed"


def test_what_is_ruled_out_sinks(job, index):
    words = [read_text(index.case("softmax-before-cross-entropy").title, index)]
    guess = explain(words, index).diagnoses[0]
    assert guess.confirm == "trainhelp run --confirm softmax-before-cross-entropy -- python train.py"
    after = {diagnosis.id: diagnosis.confidence for diagnosis in explain(words, index, judge(job)).diagnoses}
    assert after.get(guess.id, 0) < 0.2


@pytest.mark.parametrize(
    ("text", "said"), [("{", "damaged probe record"), (json.dumps({"format": 99}), "another release")]
)
def test_a_bad_record_gets_one_line(trainhelp_command, tmp_path, text, said):
    (tmp_path / "process-a-1.trainhelp.json").write_text(text)
    code, _, err = trainhelp_command("explain", ".")
    assert code == 2
    assert said in err


@pytest.mark.usefixtures("index")
def test_explaining_text_loads_nothing_of_the_probes():
    program = "import sys; from trainhelp.cli.main import main; main(['explain']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], input="loss is nan", capture_output=True, text=True
    )
    modules = done.stdout.splitlines()[-1].split()
    assert "trainhelp.engine.rank" in modules
    assert not [name for name in modules if name == "torch" or "observations" in name or "probe" in name]
