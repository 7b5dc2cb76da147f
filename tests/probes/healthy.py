"""Sound training that looks like a fault to a naive check."""

import copy
import io

import numpy as np
import torch
import torch.nn.functional as F
from faulty import Noisy, Sequence
from torch import nn
from torch.utils.checkpoint import checkpoint
from torch.utils.data import DataLoader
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
    scaled_fit,
    tiny_bert,
    trainer_fit,
)

HEALTHY = {}


def healthy(function):
    HEALTHY[function.__name__] = function
    return function


@healthy
def validation_between_epochs():
    model = mlp(nn.BatchNorm1d(32), nn.Dropout(0.2))
    return fit(model, after_epoch=lambda: (evaluate(model.eval()), model.train()))


@healthy
def frozen_backbone_in_eval_mode():
    backbone, head = mlp(nn.BatchNorm1d(32), outputs=32).requires_grad_(False).eval(), nn.Linear(32, 4)
    return fit(nn.Sequential(backbone, head))


@healthy
def linear_probe_under_no_grad():
    backbone, head = mlp(nn.Dropout(), outputs=32).eval(), nn.Linear(32, 4)
    fit(lambda x: head(torch.no_grad()(backbone)(x)), optimizer=adam(head))


@healthy
def pretrained_body_left_out_of_the_optimizer():
    model = Net()
    model.load_state_dict(fit(Net(), epochs=1).state_dict())
    return fit(model, optimizer=adam(model.head))


@healthy
def backbone_under_no_grad_but_in_the_optimizer():
    class Probing(Net):
        def forward(self, x):
            with torch.no_grad():
                features = self.body(x)
            return self.head(features)

    model = Probing()
    model.body.eval()
    return fit(model)


@healthy
def adapter_that_barely_learns():
    class Adapter(nn.Module):
        def __init__(self, base):
            super().__init__()
            self.base, self.down, self.up = base, nn.Linear(16, 2, bias=False), nn.Linear(2, 16, bias=False)
            nn.init.zeros_(self.up.weight)

        def forward(self, x):
            return self.base(x) + self.up(self.down(x))

    model = tiny_bert().requires_grad_(False)
    attention = model.bert.encoder.layer[0].attention.self
    attention.query, attention.value = Adapter(attention.query), Adapter(attention.value)
    model.classifier.requires_grad_(True)
    trainer_fit(model, learning_rate=1e-3)
    return model


@healthy
def validation_with_a_seed_of_its_own():
    model = mlp()

    def validate():
        with torch.random.fork_rng():
            torch.manual_seed(1)
            evaluate(model)

    return fit(model, list(loader()), epochs=5, after_epoch=validate)


@healthy
def unfrozen_halfway():
    model = Net()
    model.body.requires_grad_(False)
    return fit(model, after_epoch=lambda: model.body.requires_grad_(True))


@healthy
def low_rank_adapter():
    class Adapted(Net):
        def __init__(self):
            super().__init__()
            self.requires_grad_(False)
            self.down, self.up = nn.Linear(16, 2, bias=False), nn.Linear(2, 32, bias=False)
            nn.init.zeros_(self.up.weight)

        def forward(self, x):
            return self.head(self.body(x) + self.up(self.down(x)))

    return fit(Adapted())


def adversarial(critic_steps):
    generator, critic = mlp(nn.BatchNorm1d(32), outputs=16), mlp(nn.Dropout(0.1), outputs=1)
    first, second = adam(critic, 2e-4), adam(generator, 2e-4)
    for step, (real, _) in enumerate(loader(*blobs(2560))):
        fake, ones = generator(torch.randn(32, 16)), torch.ones(32, 1)
        first.zero_grad()
        F.binary_cross_entropy_with_logits(critic(real), ones).backward()
        F.binary_cross_entropy_with_logits(critic(fake.detach()), 0 * ones).backward()
        mixed = real.clone().requires_grad_()
        (slope,) = torch.autograd.grad(critic(mixed).sum(), mixed, create_graph=True)
        (slope.norm(dim=1) - 1).square().mean().backward()
        first.step()
        if step % critic_steps == critic_steps - 1:
            second.zero_grad()
            F.binary_cross_entropy_with_logits(critic(fake), ones).backward()
            second.step()
    evaluate(generator)
    return generator


@healthy
def gan():
    return adversarial(1)


@healthy
def gan_with_more_critic_steps():
    return adversarial(5)


@healthy
def long_accumulation():
    model = mlp()
    optimizer = adam(model)
    for number, (x, y) in enumerate(loader(*blobs(1024), batch_size=4)):
        (F.cross_entropy(model(x), y) / 16).backward()
        if number % 16 == 15:
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad(set_to_none=False)
    return model


@healthy
def sharpness_aware_two_passes():
    model = mlp()
    optimizer = adam(model)
    for x, y in loader(*blobs(1024)):
        for _ in range(2):
            optimizer.zero_grad()
            F.cross_entropy(model(x), y).backward()
            with torch.no_grad():
                model[0].weight += 1e-3 * model[0].weight.grad
        optimizer.step()
    return model


@healthy
def adversarial_examples_in_eval_mode():
    model = mlp(nn.Dropout(0.1))
    optimizer = adam(model)
    for x, y in loader(*blobs(1024)):
        F.cross_entropy(model.eval()(x.requires_grad_()), y).backward()
        optimizer.zero_grad()
        F.cross_entropy(model.train()(x.detach() + 0.1 * x.grad.sign()), y).backward()
        optimizer.step()
    return model


@healthy
def lbfgs():
    model, (x, y) = mlp(), blobs()
    optimizer = torch.optim.LBFGS(model.parameters(), max_iter=4, line_search_fn="strong_wolfe")

    def closure():
        optimizer.zero_grad()
        loss = F.cross_entropy(model(x), y)
        loss.backward()
        return loss

    for _ in range(25):
        optimizer.step(closure)
    return model


@healthy
def idle_experts():
    class Experts(nn.Module):
        def __init__(self):
            super().__init__()
            self.gate, self.experts = nn.Linear(16, 6), nn.ModuleList(mlp() for _ in range(6))
            self.gate.bias.data[4:] = -50

        def forward(self, x):
            weight, chosen = self.gate(x).softmax(1).max(1)
            out = x.new_zeros(len(x), 4)
            for number in chosen.unique().tolist():
                out[chosen == number] = self.experts[number](x[chosen == number])
            return out * weight[:, None]

    return fit(Experts())


@healthy
def straight_through_codes():
    return fit(Net(lambda h: h + (h.round() - h).detach()))


@healthy
def moving_average_teacher():
    student = mlp(nn.Dropout(0.1))
    teacher = copy.deepcopy(student)

    def both(x):
        with torch.no_grad():
            target = teacher(x)
            for ours, theirs in zip(teacher.parameters(), student.parameters(), strict=True):
                ours.lerp_(theirs, 0.05)
        return student(x), target

    fit(both, loss=lambda out, y: F.cross_entropy(out[0], y) + F.mse_loss(*out), optimizer=adam(student))
    return student


@healthy
def distillation_from_a_teacher_with_gradients_on():
    teacher, student = fit(mlp(nn.Dropout(0.1)), epochs=2).eval(), mlp()

    def loss(x, _):
        return F.kl_div(student(x).log_softmax(1), teacher(x).softmax(1), reduction="batchmean")

    fit(lambda x: x, loss=loss, optimizer=adam(student))
    return student


@healthy
def fixed_feature_loss():
    judge, model = mlp().eval(), mlp(outputs=16)
    fit(lambda x: F.mse_loss(judge(model(x)), judge(x)), loss=lambda out, _: out, optimizer=adam(model))


@healthy
def masked_attention():
    class Attending(Sequence):
        def forward(self, x):
            h = self.embed(x)
            causal = torch.full((5, 5), -torch.inf).triu(1)
            h = (h @ h.mT + causal).softmax(-1) @ h
            return self.head(self.layer(h, src_key_padding_mask=x[..., 0] > 9)[:, -1])

    layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True)
    model = fit(Attending(nn.TransformerEncoder(layer, 1)), loader(*blobs(shape=(5, 16))), epochs=2)
    evaluate(model.eval(), (5, 16))
    return model


@healthy
def frozen_encoder_on_its_fast_path():
    layer = nn.TransformerEncoderLayer(16, 2, 32, batch_first=True).requires_grad_(False).eval()
    model = Sequence(layer)
    model.embed.requires_grad_(False)
    return fit(model, loader(*blobs(shape=(5, 16))), epochs=2)


@healthy
def time_first_recurrence():
    model = Sequence(nn.LSTM(16, 16), lambda x: x.transpose(0, 1), lambda out: out[-1])
    return fit(model, loader(*blobs(shape=(5, 16))))


@healthy
def time_first_batches():
    x, y = blobs(shape=(32, 16))
    batches = [(rows.transpose(0, 1), labels) for rows, labels in loader(x, y)]
    return fit(Sequence(nn.GRU(16, 16), last=lambda out: out[-1]), batches, epochs=2)


@healthy
def contrastive_pairs():
    def loss(out, _):
        first, second = F.normalize(out), F.normalize(out + 0.1 * torch.randn_like(out))
        return F.cross_entropy(first @ second.T / 0.1, torch.arange(len(out)))

    return fit(mlp(nn.BatchNorm1d(32)), loss=loss)


@healthy
def pairwise_ranking():
    def loss(out, y):
        return F.softplus((out - out[:, 0]) * (y - y[:, None]).sign()).mean()

    return fit(mlp(outputs=1), loss=loss)


@healthy
def mixup_with_soft_labels():
    model = mlp()

    def mixed():
        for x, y in loader(*blobs(2048)):
            order, hot = torch.randperm(len(x)), F.one_hot(y, 4).float()
            yield 0.7 * x + 0.3 * x[order], 0.7 * hot + 0.3 * hot[order]

    return fit(model, mixed(), epochs=1)


@healthy
def rare_positives():
    x, _ = blobs(2048)
    return fit(mlp(outputs=2), loader(x, (x[:, 0] > x[:, 0].quantile(0.995)).long()), epochs=2)


@healthy
def raw_values_into_batch_norm():
    x, y = blobs()
    return fit(nn.Sequential(nn.BatchNorm1d(16), mlp()), loader(x * 500 + 3000, y))


@healthy
def pixels_scaled_inside_the_model():
    class Scaling(Net):
        def forward(self, x):
            return super().forward(x / 255)

    x, y = blobs()
    return fit(Scaling(), loader((x * 40 + 128).clamp(0, 255), y))


@healthy
def a_frozen_norm_that_expects_raw_pixels():
    x, y = blobs()
    return fit(on_a_frozen_norm(x * 60 + 128), loader(x * 60 + 128, y), epochs=1)


@healthy
def time_first_with_a_target_for_each_position():
    model = nn.Sequential(nn.TransformerEncoderLayer(6, 2, 16), nn.Linear(6, 1), nn.Flatten(1))
    batches = [(x, x[..., 0].cumsum(0) / 4) for x in torch.randn(12, 20, 8, 6)]
    return fit(model, batches, F.mse_loss, epochs=1)


@healthy
def a_fixed_critic_hidden_in_a_list():
    import lightning

    class Judged(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.critic, self.net = [mlp(nn.Dropout(0.1)).eval()], mlp(outputs=16)

        def training_step(self, batch):
            return F.cross_entropy(self.critic[0](self.net(batch[0])), batch[1])

        def configure_optimizers(self):
            return adam(self)

    lightning_fit(model := Judged())
    return model


@healthy
def large_regression_targets():
    x, _ = blobs()
    return fit(mlp(outputs=1), loader(x, x[:, :1] * 1e4 + 2e5), F.mse_loss)


@healthy
def random_labels():
    return fit(mlp(), loader(torch.randn(4096, 16), torch.randint(0, 4, (4096,))), epochs=1)


@healthy
def fine_tuning_a_converged_model():
    data = loader()
    model = fit(mlp(), data, epochs=6)
    return fit(model, data, optimizer=adam(model, 1e-5))


@healthy
def warmup_and_cosine_decay():
    model = mlp()
    optimizer = adam(model)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-2, total_steps=65, div_factor=1e5)
    return fit(model, optimizer=optimizer, after_step=schedule.step)


@healthy
def folds_from_the_same_seed():
    for _ in range(4):
        torch.manual_seed(0)
        model = fit(mlp(nn.Dropout(0.1)), epochs=1)
    return model


@healthy
def sampling_with_dropout_on():
    model, (x, _) = fit(mlp(nn.Dropout(0.3))), blobs(8)
    with torch.no_grad():
        torch.stack([model(x) for _ in range(10)])
    return model


@healthy
def policy_gradient():
    policy = mlp(nn.Dropout(0.1))
    optimizer = adam(policy)
    for _ in range(40):
        states = torch.randn(32, 16)
        with torch.no_grad():
            actions = torch.distributions.Categorical(logits=policy(states)).sample()
        chosen = torch.distributions.Categorical(logits=policy(states)).log_prob(actions)
        optimizer.zero_grad()
        (-chosen * ((actions == 0).float() - 0.25)).mean().backward()
        optimizer.step()
    return policy


@healthy
def updates_by_hand():
    model = mlp()
    for x, y in loader(*blobs(1024)):
        model.zero_grad()
        F.cross_entropy(model(x), y).backward()
        with torch.no_grad():
            for weight in model.parameters():
                weight -= 0.1 * weight.grad
    return model


@healthy
def optimizing_the_input():
    model, picture = mlp(nn.Dropout()).eval(), torch.randn(8, 16, requires_grad=True)
    batches = [(picture, torch.zeros(8, dtype=torch.long))] * 10
    fit(model, batches, optimizer=torch.optim.Adam([picture], lr=0.1))


@healthy
def workers_with_their_own_streams():
    return fit(
        mlp(), DataLoader(Noisy(lambda _: np.random.rand()), 32, shuffle=True, num_workers=2), epochs=2
    )


@healthy
def mixed_precision_with_a_scaler():
    return scaled_fit(torch.amp.GradScaler("cpu", init_scale=2.0**24), 64, fused=True)


def checkpointed(reentrant):
    class Checkpointed(Net):
        def forward(self, x):
            return self.head(checkpoint(self.between, self.body(x), use_reentrant=reentrant))

    block = nn.Sequential(nn.Linear(32, 32), nn.BatchNorm1d(32), nn.ReLU(inplace=True), nn.Dropout(0.1))
    return fit(Checkpointed(block))


@healthy
def reentrant_checkpoints():
    return checkpointed(True)


@healthy
def non_reentrant_checkpoints():
    return checkpointed(False)


@healthy
def saved_and_scripted_while_training():
    model = nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.Linear(32, 4))

    def export():
        file = io.BytesIO()
        torch.save(model, file)
        assert b"trainhelp" not in file.getvalue()

    fit(model, after_step=export, epochs=1)
    torch.fx.symbolic_trace(model)
    torch.jit.trace(model, torch.randn(2, 16))
    return fit(torch.jit.script(model), epochs=1)


@healthy
def per_sample_gradients():
    model = mlp()

    def sample_loss(weights, x, y):
        return F.cross_entropy(torch.func.functional_call(model, weights, x[None]), y[None])

    optimizer = adam(model)
    for x, y in loader():
        weights = dict(model.named_parameters())
        each = torch.vmap(torch.func.grad(sample_loss), (None, 0, 0))(weights, x, y)
        for name, weight in weights.items():
            weight.grad = each[name].mean(0).detach()
        optimizer.step()
    return model


@healthy
def lightning_with_accumulation():
    import lightning

    class Module(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.net, self.outputs = mlp(nn.BatchNorm1d(32), nn.Dropout(0.1)), []

        def training_step(self, batch):
            out = self.net(batch[0])
            self.outputs.append(out.detach())
            return F.cross_entropy(out, batch[1])

        def on_train_epoch_end(self):
            self.outputs.clear()

        def validation_step(self, batch):
            self.net(batch[0]).softmax(1)

        def configure_optimizers(self):
            return adam(self)

    module = Module()
    lightning_fit(module, validation=loader(shuffle=False), accumulate_grad_batches=2, precision="bf16-mixed")
    return module


@healthy
def trainer_with_checkpointing():
    model = tiny_bert()
    trainer_fit(model, gradient_checkpointing=True, gradient_accumulation_steps=2, warmup_steps=8)
    return model
