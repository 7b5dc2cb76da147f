"""Training with one fault each. A line marked `# here` is the one that the diagnosis must point at."""

import copy
import random
import time

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, Dataset, IterableDataset
from training import (
    Net,
    adam,
    blobs,
    evaluate,
    fit,
    lightning_fit,
    loader,
    mlp,
    on_a_frozen_norm,
    tiny_bert,
    trainer_fit,
)

FAULTY = {}


def finds(case, *said):
    """The case that must come first, and words that its place or evidence must hold."""

    def register(function):
        FAULTY[function.__name__] = function, case, said
        return function

    return register


def spoiled_at(step, spoil):
    """Healthy batches, but for one at a step that is not looked at closely."""
    x, y = blobs()
    for number in range(1, step + 3):
        rows = torch.randint(0, len(x), (32,))
        yield spoil(x[rows], y[rows]) if number == step else (x[rows], y[rows])


def blank_label_2(x, y):
    return x * (y != 2)[:, None], y


# Gradient presence


@finds("loss-cut-off-from-weights", "detach", "body")
def detached_features():
    fit(Net(lambda h: h.detach()))  # here


@finds("loss-cut-off-from-weights", "body")
def through_numpy():
    fit(Net(lambda h: torch.from_numpy(np.tanh(h.data.numpy()))))  # here


@finds("loss-cut-off-from-weights", "round")
def rounded_features():
    fit(Net(lambda h: torch.round(h)))  # here


@finds("loss-cut-off-from-weights", "no_grad")
def encoder_under_no_grad():
    encoder, head = nn.Linear(16, 32), nn.Linear(32, 4)

    def model(x):
        with torch.no_grad():
            features = encoder(x)  # here
        return head(features)

    fit(model, optimizer=adam(nn.ModuleList([encoder, head])))


@finds("loss-cut-off-from-weights")
def loss_rebuilt_as_a_leaf():
    fit(mlp(), loss=lambda out, y: torch.tensor(F.cross_entropy(out, y).item(), requires_grad=True))  # here


@finds("layers-in-plain-list", "hidden[0]")
def plain_list():
    class Listed(Net):
        def __init__(self):
            super().__init__()
            self.hidden = [nn.Linear(32, 32)]

        def forward(self, x):
            return self.head(self.hidden[0](self.body(x)))

    fit(Listed())


@finds("layers-in-plain-list", "hidden[0]")
def plain_list_in_a_training_step():
    import lightning

    class Listed(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.hidden, self.head = [nn.Linear(16, 32)], nn.Linear(32, 4)

        def training_step(self, batch):
            return F.cross_entropy(self.head(self.hidden[0](batch[0])), batch[1])

        def configure_optimizers(self):
            return adam(self)

    lightning_fit(Listed())


@finds("optimizer-holds-other-parameters", "head")
def head_replaced_after_the_optimizer():
    model = Net()
    optimizer = adam(model)
    model.head = nn.Linear(32, 4)
    fit(model, optimizer=optimizer)


@finds("optimizer-holds-other-parameters")
def optimizer_on_a_copy():
    model = mlp()
    optimizer = torch.optim.SGD(copy.deepcopy(model).parameters(), lr=0.1)  # here
    fit(model, optimizer=optimizer)


@finds("optimizer-holds-other-parameters", "Linear")
def layer_built_in_forward():
    fit(Net(lambda h: nn.Linear(32, 32)(h)))  # here


@finds("layers-left-out-of-optimizer", "head")
def head_left_out():
    model = Net()
    fit(model, optimizer=adam(model.body))


@finds("layers-left-out-of-optimizer", "decoder")
def second_model_left_out():
    encoder, decoder = nn.Linear(16, 8), nn.Linear(8, 16)
    fit(lambda x: F.mse_loss(decoder(encoder(x)), x), loss=lambda out, _: out, optimizer=adam(encoder))


@finds("weights-left-frozen")
def frozen_with_a_forced_gradient():
    fit(mlp().requires_grad_(False), loss=lambda out, y: F.cross_entropy(out, y).requires_grad_())


@finds("optimizer-step-missing", "never stepped")
def step_without_parentheses():
    model = mlp()
    optimizer = adam(model)
    for x, y in loader():
        optimizer.zero_grad()
        F.cross_entropy(model(x), y).backward()  # here


@finds("optimizer-step-missing", "cleared")
def cleared_before_the_step():
    model = mlp()
    optimizer = adam(model)
    for x, y in loader():
        F.cross_entropy(model(x), y).backward()
        model.zero_grad(set_to_none=False)  # here
        optimizer.step()


@finds("optimizer-step-missing", "never stepped")
def second_optimizer_never_steps():
    model = Net()
    first, second = adam(model.body), adam(model.head)
    fit(model, optimizer=first, after_step=second.zero_grad)


@finds("gradients-never-cleared")
def cleared_once_an_epoch():
    model = mlp()
    optimizer = adam(model)
    for _ in range(4):
        optimizer.zero_grad()
        for x, y in loader(*blobs(640)):
            F.cross_entropy(model(x), y).backward()  # here
            optimizer.step()


@finds("accumulated-gradients-cleared")
def accumulation_cleared():
    model = mlp()
    optimizer = adam(model)
    for number, (x, y) in enumerate(loader(*blobs(2048))):
        optimizer.zero_grad()  # here
        F.cross_entropy(model(x), y).backward()
        if number % 4 == 3:
            optimizer.step()


@finds("optimizer-rebuilt-each-step")
def optimizer_in_the_loop():
    model = mlp()
    for batch in loader():
        fit(model, [batch], epochs=1)


# Magnitudes


@finds("learning-rate-too-low")
def tiny_rate():
    model = mlp()
    fit(model, optimizer=torch.optim.SGD(model.parameters(), lr=1e-6))  # here


@finds("learning-rate-too-high-stalls")
def huge_adam_rate():
    model = mlp(nn.Linear(32, 32), nn.Tanh())
    fit(model, optimizer=torch.optim.Adam(model.parameters(), lr=3.0))  # here


@finds("learning-rate-too-high-diverges", "overflowed")
def sgd_diverges():
    model, (x, _) = mlp(outputs=1), blobs()
    fit(model, loader(x, x[:, :1]), F.mse_loss, torch.optim.SGD(model.parameters(), lr=2.0))  # here


@finds("schedule-drives-rate-to-zero")
def epoch_schedule_on_every_batch():
    model = mlp()
    optimizer = adam(model)
    fit(model, optimizer=optimizer, after_step=torch.optim.lr_scheduler.StepLR(optimizer, 3).step)


@finds("updates-lost-to-rounding")
def bfloat16_weights():
    model, (x, y) = mlp().bfloat16(), blobs()
    fit(model, loader(x.bfloat16(), y), optimizer=torch.optim.SGD(model.parameters(), lr=1e-7))


@finds("gradients-vanish-with-depth", "(0)")
def deep_sigmoids():
    model = mlp(*(layer for _ in range(9) for layer in (nn.Linear(32, 32), nn.Sigmoid())))
    fit(model, optimizer=torch.optim.SGD(model.parameters(), lr=0.1))


@finds("gradients-explode-with-depth")
def unit_normal_weights():
    model = mlp(*(layer for _ in range(10) for layer in (nn.Linear(32, 32), nn.ReLU())))
    for weight in model.parameters():
        nn.init.normal_(weight)
    fit(model)


@finds("recurrent-gradients-explode", "cell")
def relu_recurrence():
    class Recurrent(nn.Module):
        def __init__(self):
            super().__init__()
            self.cell, self.head = nn.RNN(16, 32, nonlinearity="relu", batch_first=True), nn.Linear(32, 4)
            nn.init.normal_(self.cell.weight_hh_l0, std=0.45)

        def forward(self, x):
            return self.head(self.cell(x)[0][:, -1])

    model = Recurrent()
    fit(model, loader(*blobs(shape=(30, 16))), optimizer=torch.optim.SGD(model.parameters(), lr=0.01))


@finds("dead-relu-units", "body")
def negative_biases():
    model = Net()
    nn.init.constant_(model.body.bias, -10)
    fit(model)


# NaN


@finds("nan-in-training-data", "step 201", "column 5", "1 of 32 rows")
def missing_value():
    def spoil(x, y):
        x[3, 5] = float("nan")
        return x, y

    fit(mlp(), spoiled_at(201, spoil), epochs=1)


@finds("nan-in-training-data", "step 201")
def missing_target():
    batches = spoiled_at(201, lambda x, y: (x, y / (y != 2) * (y != 2)))
    fit(mlp(outputs=1), batches, lambda out, y: F.mse_loss(out[:, 0], y.float()), epochs=1)  # here


@finds("layer-divides-by-zero", "step 700", "`y` is 2", "`x` is all 0")
def blank_rows_normalized_late():
    class Normalizing(Net):
        def forward(self, x):
            return super().forward(x / x.norm(dim=1, keepdim=True))  # here

    fit(Normalizing(nn.Dropout(0.1)), spoiled_at(700, blank_label_2), epochs=1)


@finds("sqrt-at-zero-has-no-gradient", "step 201", "sqrt", "`y` is 2")
def root_of_zero_in_the_model():
    model = Net(lambda h: (h * h).sqrt())  # here
    model.body = nn.Linear(16, 32, bias=False)
    fit(model, spoiled_at(201, blank_label_2), epochs=1)


@finds("sqrt-at-zero-has-no-gradient", "step 201", "sqrt")
def root_of_zero_in_the_loss():
    def loss(out, y):
        return F.cross_entropy(out, y) + out.square().sum(1).sqrt().mean()  # here

    fit(nn.Linear(16, 4, bias=False), spoiled_at(201, blank_label_2), loss, epochs=1)


@finds("log-of-zero-in-loss", "step 201")
def log_of_a_saturated_softmax():
    def loss(out, y):
        return -(F.one_hot(y, 4) * out.softmax(1).log()).sum(1).mean()  # here

    fit(mlp(), spoiled_at(201, lambda x, y: (x * 1000, y)), loss, epochs=1)


@finds("exponential-overflows", "step 201")
def softmax_by_hand():
    def loss(out, y):
        return (out.exp().sum(1).log() - out.gather(1, y[:, None])[:, 0]).mean()  # here

    fit(mlp(), spoiled_at(201, lambda x, y: (x * 1000, y)), loss, epochs=1)


@finds("loss-divides-by-empty-count", "step 201")
def empty_mask():
    def loss(out, y):
        return (F.cross_entropy(out, y, reduction="none") * (y > 0)).sum() / (y > 0).sum()  # here

    fit(mlp(), spoiled_at(201, lambda x, y: (x, y * 0)), loss, epochs=1)


@finds("every-label-is-ignored", "step 201")
def one_batch_all_ignored():
    fit(mlp(), spoiled_at(201, lambda x, y: (x, y * 0 - 100)), epochs=1)


@finds("attention-row-fully-masked", "softmax")
def fully_masked_row():
    class Masked(Net):
        def forward(self, x):
            return self.head(self.body(x).masked_fill(x[:, :1] == 0, -torch.inf).softmax(1))  # here

    fit(Masked(), spoiled_at(201, blank_label_2), epochs=1)


@finds("operation-outside-its-domain", "sqrt")
def root_of_negative_values():
    fit(Net(lambda h: h.sqrt()))  # here


@finds("adam-on-float16-weights", "update", "At step 1 ")
def adam_in_float16():
    x, y = blobs()
    fit(mlp().half(), loader(x.half(), y))


@finds("float16-activations-overflow")
def float16_squares():
    x, y = blobs()
    model = Net(lambda h: (h * 300).square()).half()  # here
    fit(model, loader(x.half(), y), optimizer=torch.optim.SGD(model.parameters(), lr=1e-3))


# The loss


@finds("softmax-before-cross-entropy", "(1)")
def double_softmax():
    fit(nn.Sequential(mlp(), nn.Softmax(dim=1)))


@finds("sigmoid-applied-twice")
def double_sigmoid():
    def loss(out, y):
        probabilities = torch.sigmoid(out)  # here
        return nn.BCEWithLogitsLoss()(probabilities.squeeze(1), y.float())

    fit(mlp(outputs=1), loader(*blobs(classes=2)), loss)


@finds("nll-loss-needs-log-probabilities")
def nll_on_logits():
    fit(mlp(), loss=F.nll_loss)


@finds("targets-broadcast-in-loss", "(32, 32)")
def broadcast_by_hand():
    fit(mlp(outputs=1), loss=lambda out, y: (y - out).abs().mean())  # here


@finds("targets-broadcast-in-loss")
def broadcast_in_mse():
    fit(mlp(outputs=1), loss=lambda out, y: nn.MSELoss()(out, y.float()))  # here


@finds("binary-targets-outside-zero-one", "-1 to 1")
def signed_labels():
    x, y = blobs(classes=2)
    fit(mlp(outputs=1), loader(x, 2.0 * y[:, None] - 1), F.binary_cross_entropy_with_logits)


@finds("every-label-is-ignored")
def all_ignored_and_summed():
    fit(mlp(), loss=lambda out, y: F.cross_entropy(out, y * 0 - 100, reduction="sum"))  # here


# The data


@finds("inputs-not-normalized", "255")
def raw_pixels():
    x, y = blobs()
    fit(Net(torch.tanh), loader((x * 40 + 128).clamp(0, 255), y))


@finds("inputs-not-normalized", "another scale")
def raw_pixels_into_a_frozen_norm():
    x, y = blobs()
    fit(on_a_frozen_norm(x), loader(x * 60 + 128, y), epochs=1)


@finds("inputs-not-normalized")
def one_huge_feature():
    x, y = blobs()
    x[:, 0] = x[:, 0] * 2e4 + 5e4
    model = mlp(outputs=1)
    fit(model, loader(x, y[:, None].float()), F.mse_loss, torch.optim.SGD(model.parameters(), lr=0.01))


@finds("training-data-not-shuffled", "SequentialSampler")
def sorted_by_class():
    x, y = blobs(640)
    fit(mlp(), loader(x[y.argsort()], y.sort().values, shuffle=False))


@finds("training-data-not-shuffled")
def sorted_with_few_batches_a_class():
    x, y = blobs(800, classes=10)
    fit(mlp(outputs=10), loader(x[y.argsort()], y.sort().values, shuffle=False))


@finds("labels-detached-from-inputs")
def shuffled_apart():
    x, y = blobs()

    class Zipped:
        def __iter__(self):
            return ((a, b) for (a,), (b,) in zip(loader(x), loader(y), strict=True))

    fit(mlp(), Zipped(), epochs=6)


@finds("epoch-has-no-batches", "20 samples")
def smaller_than_a_batch():
    fit(mlp(), loader(*blobs(20), drop_last=True))


class Noisy(Dataset):
    def __init__(self, draw):
        self.x, self.y = blobs(128)
        self.draw, self.generator = draw, random.Random(0)

    def __len__(self):
        return len(self.x)

    def __getitem__(self, row):
        return self.x[row] + 0.1 * self.draw(self), self.y[row]


@finds("workers-repeat-the-same-data", "dataset.generator")
def generator_on_the_dataset():
    fit(mlp(), DataLoader(Noisy(lambda data: data.generator.random()), 32, num_workers=2), epochs=2)


@finds("workers-repeat-the-same-data", "numpy.random", "each epoch")
def workers_seeded_by_number():
    data = Noisy(lambda _: np.random.rand())
    fit(mlp(), DataLoader(data, 32, num_workers=2, worker_init_fn=np.random.seed), epochs=2)


@finds("workers-repeat-the-same-data", "same first batch")
def stream_read_by_every_worker():
    x, y = blobs(128)

    class Stream(IterableDataset):
        def __iter__(self):
            return zip(x, y, strict=True)

    fit(mlp(), DataLoader(Stream(), 32, num_workers=2), epochs=1)


@finds("seed-reset-during-training")
def seeded_in_every_epoch():
    fit(mlp(), after_epoch=lambda: torch.manual_seed(0))  # here


@finds("loader-has-no-workers", "data wait")
def slow_samples():
    fit(mlp(), DataLoader(Noisy(lambda _: time.sleep(0.002) or 0), 16, shuffle=True), epochs=3)  # here


@finds("batch-preparation-dominates-step")
def slow_batches_by_hand():
    def batches():
        for batch in spoiled_at(20, lambda x, y: (x, y)):
            time.sleep(0.04)  # here
            yield batch

    fit(mlp(), batches(), epochs=1)


@finds("batch-preparation-dominates-step")
def slow_python_between_calls_that_release_the_gil():
    def batches():
        for batch in spoiled_at(20, lambda x, y: (x, y)):
            for _ in range(24):
                sum(number for number in range(60_000))  # here
                time.sleep(0)
            yield batch

    fit(mlp(), batches(), epochs=1)


# Modes, mixing and memory


@finds("train-mode-not-restored", "From step 17")
def eval_never_undone():
    model = mlp(nn.Dropout(0.2))
    fit(model, after_epoch=lambda: evaluate(model.eval()))


@finds("train-mode-not-restored", "From step 301")
def eval_never_undone_after_a_long_epoch():
    model = mlp(nn.Dropout(0.2))
    fit(model, loader(*blobs(9600)), epochs=2, after_epoch=lambda: evaluate(model.eval()))


@finds("evaluation-in-train-mode")
def eval_never_called():
    model = mlp(nn.BatchNorm1d(32))
    fit(model, after_epoch=lambda: evaluate(model))


@finds("functional-dropout-ignores-eval")
def functional_dropout():
    model = Net(lambda h: F.dropout(h, 0.3))  # here
    evaluate(fit(model).eval())


class Sequence(nn.Module):
    def __init__(self, layer, arrange=lambda x: x, last=lambda out: out[:, -1]):
        super().__init__()
        self.embed, self.layer, self.head = nn.Linear(16, 16), layer, nn.Linear(16, 4)
        self.arrange, self.last = arrange, last

    def forward(self, x):
        out = self.layer(self.arrange(self.embed(x)))
        return self.head(self.last(out[0] if isinstance(out, tuple) else out))


@finds("sequence-and-batch-axes-swapped", "layer")
def lstm_without_batch_first():
    fit(Sequence(nn.LSTM(16, 16)), loader(*blobs(shape=(5, 16))))


@finds("sequence-and-batch-axes-swapped", "layer.self_attn")
def attention_without_batch_first():
    fit(Sequence(nn.TransformerEncoderLayer(16, 2, 32)), loader(*blobs(shape=(5, 16))), epochs=1)


@finds("sequence-and-batch-axes-swapped", "layer")
def lstm_first_without_batch_first():
    model = Sequence(nn.LSTM(16, 16))
    model.embed = nn.Identity()
    fit(model, loader(*blobs(shape=(5, 16))))


@finds("sequence-and-batch-axes-swapped", "layer.self_attn")
def attention_first_without_batch_first():
    model = Sequence(nn.TransformerEncoderLayer(16, 2, 32))
    model.embed = nn.Identity()
    fit(model, loader(*blobs(shape=(5, 16))), epochs=1)


@finds("reshape-mixes-samples")
def reshape_for_a_transpose():
    model = Sequence(nn.GRU(16, 16), lambda x: x.reshape(5, -1, 16), lambda out: out[-1])  # here
    fit(model, loader(*blobs(shape=(5, 16))))


@finds("reshape-mixes-samples", "`view`")
def both_directions_viewed_as_one():
    model = Net(lambda result: result[1].view(-1, 32))
    model.body = nn.Sequential(nn.Linear(16, 16), nn.GRU(16, 16, batch_first=True, bidirectional=True))
    fit(model, loader(*blobs(480, shape=(5, 16)), batch_size=24))


@finds("softmax-over-batch-axis")
def softmax_over_dim_0():
    fit(nn.Sequential(mlp(), nn.LogSoftmax(dim=0)), loss=F.nll_loss)


@finds("history-grows-each-step", "history")
def outputs_kept_with_their_graphs():
    history = []

    def loss(out, y):
        history.append((out.repeat(1, 8192) + 1).tanh())  # here
        return F.cross_entropy(out, y)

    fit(mlp(), loss=loss, epochs=3)


@finds("list-collects-tensors-for-ever", "history")
def detached_outputs_kept():
    history = []

    def loss(out, y):
        history.append(out.detach().repeat(1, 8192))  # here
        return F.cross_entropy(out, y)

    fit(mlp(), loss=loss, epochs=3)


# Trainers


@finds("loss-cut-off-from-weights", "body")
def lightning_detach():
    import lightning

    class Module(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.body, self.head = nn.Linear(16, 32), nn.Linear(32, 4)

        def training_step(self, batch):
            return F.cross_entropy(self.head(self.body(batch[0]).detach()), batch[1])  # here

        def configure_optimizers(self):
            return adam(self)

    lightning_fit(Module())


@finds("gradients-never-cleared")
def lightning_manual_without_zero_grad():
    import lightning

    class Module(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.net, self.automatic_optimization = mlp(), False

        def training_step(self, batch):
            self.manual_backward(F.cross_entropy(self.net(batch[0]), batch[1]))  # here
            self.optimizers().step()

        def configure_optimizers(self):
            return adam(self)

    lightning_fit(Module())


@finds("learning-rate-too-low")
def trainer_with_a_tiny_rate():
    trainer_fit(tiny_bert(), learning_rate=2e-9, warmup_steps=5)


@finds("softmax-before-cross-entropy", "classifier.1")
def trainer_with_a_softmax_head():
    model = tiny_bert()
    model.classifier = nn.Sequential(model.classifier, nn.Softmax(-1))
    trainer_fit(model)
