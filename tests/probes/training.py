"""Small data, models and loops that the scenarios share."""

import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


def blobs(rows=512, classes=4, shape=(16,)):
    labels = torch.randint(0, classes, (rows,))
    return torch.randn(classes, *shape)[labels] + torch.randn(rows, *shape), labels


def loader(*tensors, **options):
    return DataLoader(TensorDataset(*(tensors or blobs())), **{"batch_size": 32, "shuffle": True} | options)


def mlp(*middle, outputs=4):
    return nn.Sequential(nn.Linear(16, 32), nn.ReLU(), *middle, nn.Linear(32, outputs))


def on_a_frozen_norm(fitted_to):
    body = nn.Sequential(nn.Linear(16, 16), nn.BatchNorm1d(16, momentum=1)).requires_grad_(False)
    with torch.no_grad():
        body(fitted_to)
    return nn.Sequential(body.eval(), nn.Linear(16, 4))


class Net(nn.Module):
    """A body and a head, joined by any function."""

    def __init__(self, between=F.relu, outputs=4):
        super().__init__()
        self.body, self.between, self.head = nn.Linear(16, 32), between, nn.Linear(32, outputs)

    def forward(self, x):
        return self.head(self.between(self.body(x)))


def adam(model, lr=3e-3):
    return torch.optim.Adam(model.parameters(), lr=lr)


def fit(
    model, batches=None, loss=F.cross_entropy, optimizer=None, epochs=4, after_step=None, after_epoch=None
):
    batches = loader() if batches is None else batches
    optimizer = optimizer or adam(model)
    for _ in range(epochs):
        for x, y in batches:
            optimizer.zero_grad()
            loss(model(x), y).backward()
            optimizer.step()
            if after_step:
                after_step()
        if after_epoch:
            after_epoch()
    return model


def scaled_fit(scaler, steps, **options):
    model = mlp()
    optimizer = torch.optim.Adam(model.parameters(), lr=3e-3, **options)
    for x, y in loader(*blobs(32 * steps)):
        optimizer.zero_grad()
        with torch.autocast("cpu", torch.float16):
            loss = F.cross_entropy(model(x), y)
        scaler.scale(loss).backward()
        scaler.step(optimizer)
        scaler.update()
    return model


def evaluate(model, shape=(16,)):
    with torch.no_grad():
        for x, _ in loader(*blobs(64, shape=shape), shuffle=False):
            model(x)


def lightning_fit(module, batches=None, validation=None, **options):
    import lightning

    quiet = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
    trainer = lightning.Trainer(
        max_epochs=3, accelerator="cpu", enable_model_summary=False, **quiet, **options
    )
    trainer.fit(module, batches or loader(), validation)


def tiny_bert():
    from transformers import BertConfig, BertForSequenceClassification

    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    return BertForSequenceClassification(BertConfig(vocab_size=20, max_position_embeddings=8, **sizes))


def trainer_fit(model, **options):
    import tempfile

    from transformers import Trainer, TrainingArguments

    labels = torch.randint(0, 2, (256,)).tolist()
    rows = [{"input_ids": torch.randint(1, 10, (8,)) + 9 * label, "labels": label} for label in labels]
    with tempfile.TemporaryDirectory() as folder:
        fixed = {"save_strategy": "no", "report_to": [], "use_cpu": True, "disable_tqdm": True}
        arguments = TrainingArguments(
            folder, **fixed, **{"num_train_epochs": 2, "learning_rate": 3e-3} | options
        )
        trainer = Trainer(model=model, args=arguments, train_dataset=rows, eval_dataset=rows[:32])
        trainer.train()
        trainer.evaluate()
