"""`trainhelp.probe` on PyTorch models."""

import copy
import json
import random
import threading

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, Dataset, IterableDataset, TensorDataset

import trainhelp

EXPERIMENTS = {"room in memory", "the first loss", "overfitting one batch"}


@pytest.fixture(autouse=True)
def seeded(index):
    torch.manual_seed(0)
    torch.set_num_threads(1)


def probe(*args, **kwargs):
    """With time enough that the steps are counted and never timed."""
    return trainhelp.probe(*args, seconds=600, **kwargs)


def rows(count=32):
    x = torch.randn(count, 10)
    return x, x[:, :3].argmax(1)


def mlp(*between):
    return nn.Sequential(nn.Linear(10, 32), nn.ReLU(), *between, nn.Linear(32, 3))


class Net(nn.Module):
    def __init__(self, change=lambda hidden: hidden):
        super().__init__()
        self.body, self.head, self.change = nn.Linear(10, 32), nn.Linear(32, 3), change

    def forward(self, x):
        return self.head(self.change(self.body(x)))


class Enclosing(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm = nn.BatchNorm1d(3)
        self.block = lambda x: self.norm(x)

    def forward(self, x):
        return self.block(x)


class Noisy(Dataset):
    """It draws on every kind of generator, and counts."""

    def __init__(self):
        self.x, self.y = rows(64)
        self.own, self.read = np.random.default_rng(0), 0

    def __len__(self):
        return 64

    def __getitem__(self, at):
        self.read += 1
        noise = self.own.random() + random.random() + np.random.rand() + torch.rand(())
        return self.x[at] + noise / 100, self.y[at]


class Stream(IterableDataset):
    def __init__(self, samples):
        self.samples = samples

    def __iter__(self):
        yield from self.samples


FORMS = {
    "tuple": lambda x, y: (x[:32], y[:32]),
    "list": lambda x, y: [x[:32], y[:32]],
    "dict": lambda x, y: {"features": x[:32], "label": y[:32], "name": ["a"] * 32},
    "dict with an id": lambda x, y: {"image": x[:32], "index": torch.arange(32), "label": y[:32]},
    "image and mask": lambda x, y: {"image": x[:32], "mask": y[:32]},
    "labels as floats": lambda x, y: (x.numpy(), y.double().numpy()),
    "numpy": lambda x, y: (x.double().numpy(), y.int().numpy()),
    "nested lists": lambda x, y: (x.tolist(), y.tolist()),
    "data set": TensorDataset,
    "stream": lambda x, y: Stream(list(zip(x, y, strict=True))),
    "samples": lambda x, y: list(zip(x, y.tolist(), strict=True)),
    "records": lambda x, y: [{"x": a, "y": b} for a, b in zip(x.tolist(), y.tolist(), strict=True)],
    "batches": lambda x, y: list(zip(x.split(32), y.split(32), strict=True)),
    "loader": lambda x, y: DataLoader(TensorDataset(x, y), 32, shuffle=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_healthy_model_with_data_in_any_form(form):
    answer = probe(Net(torch.relu), FORMS[form](*rows(320)), F.cross_entropy)
    answer.assert_ok()
    assert {*EXPERIMENTS, "gradient presence", "NaN and infinity", "mixing of samples"} <= set(
        answer.probes.fine
    )
    assert ("data order" in answer.probes.fine) == (form == "loader")
    assert "zero_grad and step" in answer.probes.not_checked
    assert json.loads(json.dumps(answer.to_dict()))["probes"]["experiments"]["memory"]["rows"] == 32


def with_optimizer(model, data, loss, kind, **settings):
    return model, data, loss, kind(model.parameters(), **settings)


def warming_up():
    given = with_optimizer(mlp(), rows(), F.cross_entropy, torch.optim.AdamW)
    torch.optim.lr_scheduler.LambdaLR(given[-1], lambda step: step / 100)
    return given


def lstm():
    model = Net()
    model.body, model.change = nn.LSTM(10, 32, batch_first=True), lambda result: result[0][:, -1]
    return model, (torch.randn(16, 5, 10), rows(16)[1]), F.cross_entropy


def pretrained_body(change):
    model = Net(change)
    model.body.load_state_dict(Net().body.state_dict())
    return model


HEALTHY = {
    "detached backbone": lambda: (pretrained_body(torch.detach), rows(), F.cross_entropy),
    "only the head is optimized": lambda: (
        model := pretrained_body(torch.relu),
        rows(),
        F.cross_entropy,
        torch.optim.Adam(model.head.parameters()),
    ),
    "summed loss": lambda: (mlp(), rows(), nn.CrossEntropyLoss(reduction="sum")),
    "unreduced loss": lambda: (mlp(), rows(), nn.CrossEntropyLoss(reduction="none")),
    "smoothed labels": lambda: (mlp(), rows(), nn.CrossEntropyLoss(label_smoothing=0.3)),
    "norm and dropout": lambda: (mlp(nn.BatchNorm1d(32), nn.Dropout(0.5)).eval(), rows(), F.cross_entropy),
    "a line through noise": lambda: (nn.Linear(1, 1), (torch.randn(32, 1), torch.randn(32, 1)), F.mse_loss),
    "soft targets": lambda: (mlp(), (rows()[0], torch.rand(32, 3)), F.binary_cross_entropy_with_logits),
    "lazy": lambda: (nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.LazyLinear(3)), rows(), F.cross_entropy),
    "lazy norm": lambda: (mlp(nn.LazyBatchNorm1d()), rows(), F.cross_entropy),
    "several labels as integers": lambda: (
        mlp(),
        ((x := rows()[0].numpy()), (x[:, :3] > 0).astype(int)),
        F.binary_cross_entropy_with_logits,
    ),
    "embeddings under a loss with a floor": lambda: (
        mlp(),
        rows(),
        lambda z, y: 5 + F.mse_loss(z, -F.one_hot(y, 3).float()),
    ),
    "old weight norm": lambda: (mlp(nn.utils.weight_norm(nn.Linear(32, 32))), rows(), F.cross_entropy),
    "plain SGD": lambda: with_optimizer(mlp(), rows(), F.cross_entropy, torch.optim.SGD, lr=0.01),
    "LBFGS": lambda: with_optimizer(mlp(), rows(), F.cross_entropy, torch.optim.LBFGS, lr=0.1, max_iter=2),
    "warm-up from zero": warming_up,
    "recurrent": lstm,
    "segmentation": lambda: (
        nn.Conv2d(3, 4, 3, padding=1),
        (torch.randn(6, 3, 8, 8), torch.randint(4, (6, 8, 8))),
        F.cross_entropy,
    ),
    "sparse embedding": lambda: (
        nn.Sequential(nn.EmbeddingBag(50, 8, sparse=True), nn.Linear(8, 3)),
        (torch.randint(50, (32, 5)), rows()[1]),
        F.cross_entropy,
    ),
}


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("name", HEALTHY)
def test_no_false_alarm(name):
    answer = probe(*HEALTHY[name]())
    answer.assert_ok()
    assert not answer.probes.experiments["failed"]


def initialized(deviation):
    model = mlp()
    for weight in model.parameters():
        nn.init.normal_(weight, std=deviation)
    return model, rows(), F.cross_entropy


def nan_for_one_label():
    x, y = rows()
    x[y == 2, 4] = float("nan")
    return mlp(), (x, y), F.cross_entropy


def sorted_loader():
    x, y = rows(960)
    return mlp(), DataLoader(TensorDataset(x[y.argsort()], y.sort().values), 32), F.cross_entropy


FAULTS = {
    "loss-cut-off-from-weights": lambda: (Net(lambda h: h.detach()), rows(), F.cross_entropy),
    "softmax-before-cross-entropy": lambda: (mlp().append(nn.Softmax(1)), rows(), F.cross_entropy),
    "reshape-mixes-samples": lambda: (Net(lambda h: h.view(32, -1).t()), rows(24), F.cross_entropy),
    "optimizer-holds-other-parameters": lambda: (
        mlp(),
        rows(),
        F.cross_entropy,
        torch.optim.Adam(mlp().parameters()),
    ),
    "learning-rate-too-low": lambda: with_optimizer(mlp(), rows(), F.cross_entropy, torch.optim.SGD, lr=1e-7),
    "model-starts-confidently-wrong": lambda: initialized(1.5),
    "model-cannot-fit-a-few-rows": lambda: (
        nn.Sequential(nn.Linear(10, 1), nn.LayerNorm(1), nn.Linear(1, 3)),
        rows(),
        F.cross_entropy,
    ),
    "inputs-wiped-by-preprocessing": lambda: (mlp(), (torch.ones(32, 10), rows()[1]), F.cross_entropy),
    "training-data-not-shuffled": sorted_loader,
    "epoch-has-no-batches": lambda: (
        mlp(),
        DataLoader(TensorDataset(*rows()), 64, drop_last=True),
        F.cross_entropy,
    ),
    "linear-in-features-mismatch": lambda: (mlp(), (torch.randn(32, 12), rows()[1]), F.cross_entropy),
}


@pytest.mark.parametrize("case", FAULTS)
def test_a_fault_comes_first(case):
    answer = probe(*FAULTS[case]())
    assert answer.ids[:1] == [case], str(answer)
    assert "trial" not in (answer.diagnoses[0].where or "")
    with pytest.raises(AssertionError, match=f"trainhelp show {case}"):
        answer.assert_ok()


def test_a_nan_is_traced_to_its_rows_and_can_be_muted():
    found = probe(*nan_for_one_label()).diagnoses[0]
    assert "exactly those where `batch[1]` is 2" in found.evidence[0]
    assert found.where.startswith("test_in_hand.py:")
    assert found.id not in probe(*nan_for_one_label(), mute=[found.id]).ids


def test_memory_is_sized_without_running_the_whole_batch(monkeypatch):
    given = mlp(), rows(4096), F.cross_entropy
    answer = probe(*given, batch_size=4096, memory="500kB")
    assert answer.ids == ["step-needs-more-memory-than-there-is"]
    # A row keeps its input, the ReLU's output, the log-probabilities and its label.
    assert answer.probes.experiments["memory"]["activations"] == pytest.approx(4096 * (45 * 4 + 8), abs=16)

    seen = []
    given[0].register_forward_pre_hook(lambda _, inputs: seen.append(len(inputs[0])))
    monkeypatch.setattr("trainhelp.probes.trial.conduct.host_memory", lambda: (100_000, 200_000))
    assert probe(*given, batch_size=4096).ids == answer.ids
    assert max(seen) == 8

    seen.clear()
    monkeypatch.setattr("trainhelp.probes.trial.conduct.host_memory", lambda: (1000, 2000))
    assert probe(*given).ids == answer.ids
    assert not seen


def test_a_batch_that_would_take_too_long_is_cut_down(monkeypatch):
    monkeypatch.setattr("trainhelp.probes.trial.conduct.CPU_ACTIVATIONS_A_SECOND", 1)
    model, seen = mlp(), []
    model.register_forward_pre_hook(lambda _, inputs: seen.append(len(inputs[0])))
    answer = probe(*with_optimizer(model, rows(), F.cross_entropy, torch.optim.SGD, lr=0.1))
    assert max(seen) == 8
    assert "a few rows" in answer.probes.not_checked["update size"]


def test_a_lightning_module_brings_its_step_metrics_and_optimizer():
    from lightning import LightningModule
    from torchmetrics import Accuracy

    class Module(LightningModule):
        def __init__(self, rate, also=lambda module: None):
            super().__init__()
            self.net, self.accuracy, self.rate, self.also = (
                mlp(),
                Accuracy("multiclass", num_classes=3),
                rate,
                also,
            )

        def training_step(self, batch):
            self.also(self)
            self.log("accuracy", self.accuracy(scores := self.net(batch[0]), batch[1]))
            return F.cross_entropy(scores, batch[1])

        def configure_optimizers(self):
            return {"optimizer": torch.optim.SGD(self.parameters(), self.rate)}

    probe(module := Module(0.1), rows()).assert_ok()
    assert not module.accuracy.update_called
    assert probe(Module(1e-7), rows()).ids == ["learning-rate-too-low"]
    with pytest.raises(ValueError, match="needs a Trainer"):
        probe(Module(0.1, lambda module: module.trainer), rows())


def test_the_first_use_of_the_index_leaves_the_random_state(monkeypatch, index):
    monkeypatch.setattr("trainhelp.probing.open_index", lambda: (random.random(), index)[1])
    before = random.getstate()
    probe(mlp(), rows(), F.cross_entropy)
    assert random.getstate() == before


def test_models_that_return_their_own_loss():
    from transformers import BertConfig, BertForSequenceClassification, GPT2Config, GPT2LMHeadModel

    ids = torch.randint(1, 50, (12, 6))
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "vocab_size": 50}
    bert = BertForSequenceClassification(BertConfig(intermediate_size=16, num_labels=3, **sizes)).eval()
    batch = {"input_ids": ids, "attention_mask": torch.ones_like(ids), "label": rows(12)[1]}
    for answer, classes in (
        (probe(bert, batch), 3),
        (probe(bert, batch, F.cross_entropy), 3),
        (probe(GPT2LMHeadModel(GPT2Config(**sizes)), {"input_ids": ids, "labels": ids}), 50),
    ):
        answer.assert_ok()
        assert set(answer.probes.fine) >= EXPERIMENTS, str(answer)
        assert answer.probes.experiments["first_loss"]["classes"] == classes
    with pytest.raises(ValueError, match="put the labels in the batch"):
        probe(bert, {"input_ids": ids})


def test_batches_and_loaders_of_other_libraries():
    from accelerate.data_loader import DataLoaderShard
    from pandas import DataFrame
    from transformers import BatchEncoding

    x, y = rows()
    encoded = BatchEncoding({"x": x, "y": y})
    probe(mlp(), encoded, step=lambda model, batch: F.cross_entropy(model(batch.x), batch.y)).assert_ok()
    assert encoded.x is x
    probe(mlp(), DataLoaderShard(TensorDataset(x, y), batch_size=16), F.cross_entropy).assert_ok()
    table = DataFrame(x[:, :9].numpy()).assign(flag=x[:, 9].numpy() > 0)
    probe(mlp(), (table, y.numpy()), F.cross_entropy).assert_ok()


def test_a_step_of_ones_own():
    model = nn.Sequential(nn.Linear(10, 32), nn.Tanh(), nn.Linear(32, 10))
    answer = probe(model, rows()[0], step=lambda model, x: F.mse_loss(model(x), x))
    assert answer.ok
    assert "overfitting one batch" in answer.probes.fine


def train(interruption, workers):
    """Everything that a training holds, after one that was interrupted between backward and step."""
    for seed in (torch.manual_seed, random.seed, np.random.seed):
        seed(1)
    outside = nn.Parameter(torch.ones(()))
    elsewhere = {"scale": outside}
    model = mlp(nn.BatchNorm1d(32), nn.Dropout(0.2)).append(Enclosing())
    model.register_forward_hook(lambda _model, _inputs, output: output * elsewhere["scale"])
    model[3].eval()
    critic = nn.BatchNorm1d(3)
    optimizer = torch.optim.Adam(model.parameters())
    schedule = torch.optim.lr_scheduler.StepLR(optimizer, 2)
    order = torch.Generator().manual_seed(2)
    loader = DataLoader(
        Noisy(), 16, True, generator=order, num_workers=workers, persistent_workers=workers > 0
    )

    def loss(output, target):
        return F.cross_entropy(output, target) + critic(output).mean() + model[0].weight.norm() / 100

    for epoch in range(2):
        for number, (x, y) in enumerate(loader):
            value = loss(model(x), y)
            value.backward(retain_graph=True)
            if (epoch, number) == (0, 1):
                interruption(model, loader, loss, optimizer)
            value.backward()
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    held = [model.state_dict(), critic.state_dict(), optimizer.state_dict(), outside.grad, critic.weight.grad]
    streams = [torch.get_rng_state(), order.get_state(), random.random(), np.random.rand()]
    return [
        held,
        streams,
        [m.training for m in model.modules()],
        loader.dataset.read,
        loader.dataset.own.random(),
    ]


@pytest.mark.parametrize("workers", [0, 1])
def test_a_training_goes_on_bit_for_bit(workers):
    answers = []
    probed = train(lambda *given: answers.append(probe(*given)), workers)
    assert answers[0].probes.steps == 60
    torch.testing.assert_close(probed[1:], (plain := train(lambda *given: None, workers))[1:], rtol=0, atol=0)
    for state in (probed[0][2], plain[0][2]):
        state["param_groups"] = [group["lr"] for group in state["param_groups"]]
    torch.testing.assert_close(probed[0], plain[0], rtol=0, atol=0)


@pytest.mark.parametrize("error", [RuntimeError, KeyboardInterrupt])
def test_nothing_is_left_behind_by_a_failure(error):
    calls = []

    def change(hidden):
        calls.append(torch.rand(()))
        if len(calls) > 5:
            raise error("stop")
        return hidden

    model, (x, y) = nn.Sequential(nn.ReLU(inplace=True), Net(change)).eval(), rows()
    before = copy.deepcopy([model.state_dict(), x, torch.get_rng_state()])
    patched = torch.autograd.backward, nn.Module.__call__, DataLoader.__iter__
    if error is KeyboardInterrupt:
        with pytest.raises(error):
            probe(model, (x, y), F.cross_entropy)
    else:
        with torch.no_grad():
            assert probe(model, (x, y), F.cross_entropy).failure.message == "stop"
    torch.testing.assert_close([model.state_dict(), x, torch.get_rng_state()], before, rtol=0, atol=0)
    assert (torch.autograd.backward, nn.Module.__call__, DataLoader.__iter__) == patched
    assert not model.training
    assert all(weight.grad is None for weight in model.parameters())


def locked():
    model = mlp()
    model.lock = threading.Lock()
    return model


UNUSABLE = {
    "must be a torch.nn.Module": lambda: {"model": Net},
    "has no parameters": lambda: {"model": nn.ReLU()},
    "before scripting": lambda: {"model": torch.jit.script(mlp())},
    "meta device": lambda: {"model": mlp().to("meta")},
    "cannot be copied": lambda: {"model": locked()},
    "would use up: pass what": lambda: {"data": iter([rows()])},
    "reads from a generator": lambda: {"data": Stream(sample for sample in zip(*rows(), strict=True))},
    "holds no arrays": lambda: {"data": "train.csv"},
    "not a NoneType": lambda: {"data": None},
    "has no rows": lambda: {"data": rows(0)},
    "encode it as numbers": lambda: {"data": (rows()[0], np.array(["cat"] * 32))},
    "cannot be stacked": lambda: {"data": [(torch.ones(size), 0) for size in (3, 4)]},
    "has no targets": lambda: {"data": rows()[0]},
    "cannot take the batch's 2 inputs": lambda: {"data": (*rows(), rows()[1])},
    "returned no loss": lambda: {"loss": None},
    "not the class MSELoss": lambda: {"loss": nn.MSELoss},
    "as a tensor, not a float": lambda: {"loss": lambda output, target: 1.0},
    "not the class Adam": lambda: {"optimizer": torch.optim.Adam},
    "such as '16GB'": lambda: {"memory": "plenty"},
    "no case 'nope'": lambda: {"mute": ["nope"]},
}


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("message", UNUSABLE)
def test_what_cannot_be_used_is_said(message):
    with pytest.raises(ValueError, match=message):
        probe(**{"model": mlp(), "data": rows(), "loss": F.cross_entropy} | UNUSABLE[message]())
