import json
import math
import random

import pytest
from samples import steps

from trainhelp.engine.curves.findings import read_curves
from trainhelp.engine.failures.log import Log
from trainhelp.engine.reading.logs import read_paths

NAN = math.nan
FALLING = [0.3 + 2 / (1 + n / 5) for n in range(40)]


def findings(text):
    return read_curves([Log(text)])


def logged(template, values):
    return "".join(
        template.format(n=n + 1, step=50 * (n + 1), v=value) + "\n" for n, value in enumerate(values)
    )


FORMATS = {
    "keras": "Epoch {n}/60\n32/32 ━━━━━━━━━━━━━━━━━━━━ 1s 4ms/step - accuracy: 0.5012 - loss: {v:.4f}",
    "trainer": "{{'loss': {v:.4f}, 'grad_norm': 1.2, 'learning_rate': 5e-05, 'epoch': {n}.0}}",
    "trainer 5": "{{'loss': '{v:.4g}', 'grad_norm': '1.2', 'learning_rate': '5e-05', 'epoch': '{n}'}}",
    "lightning": "Epoch {n}: 100%|██████████| 50/50 [00:03<00:00, 14.2it/s, v_num=0, train_loss={v:.3f}]",
    "megatron": " iteration {step}/ 5000 | consumed samples: 640 | lm loss: {v:.6E} | grad norm: 0.8 |",
    "key=value": "2026-03-01 10:00:00 INFO step={step} loss={v:.4f} lr=0.001",
}


@pytest.mark.parametrize("template", FORMATS.values(), ids=FORMATS)
def test_each_trainers_lines(template):
    assert findings(logged(template, FALLING)).alarms == set()
    assert findings(logged(template, [*FALLING, NAN, NAN, NAN])).alarms == {"loss_nan"}
    flat = findings(logged(template, [math.log(10) + 0.002 * (n % 3) for n in range(40)]))
    assert (flat.alarms, flat.values["chance_classes"]) == ({"loss_at_chance"}, 10)


def test_yolos_table():
    head = "      Epoch    GPU_mem   box_loss   cls_loss   dfl_loss  Instances       Size\n"
    row = (
        head
        + "     {n}/100      2.1G      {v:.3f}      {v:.3f}      1.201         31        640: 100%|██| 8/8"
    )
    assert findings(logged(row, [*FALLING[:9], NAN, NAN])).alarms == {"loss_nan"}


def test_what_came_just_before_the_nan():
    losses, norms = [2.0, 1.8, 1.7, 1.6, 3.0, 9.0, NAN, NAN], [1, 1, 1, 1, 30, 900, NAN, NAN]
    rows = zip(range(1, 9), losses, norms, strict=True)
    found = findings("".join(f"step {n}00 loss {v} grad_norm {g} lr {n}e-3\n" for n, v, g in rows))
    assert found.values["curve_at"] == "step 700"
    assert all(found.details[fact] for fact in ("loss_rose_before_nan", "grad_norm_exploding", "lr_rising"))
    assert findings(logged(FORMATS["trainer"], [NAN] * 4)).details["nan_from_start"]


def test_overfitting_names_the_best_epoch():
    rows = (f"epoch {n} loss {2 / n:.3f} val_loss {0.5 + (n - 6) ** 2 / 150:.3f}\n" for n in range(1, 21))
    found = findings("".join(rows))
    assert (found.alarms, found.values["best_at"]) == ({"overfitting"}, "epoch 6")


@pytest.mark.parametrize(
    ("text", "alarm"),
    [
        (logged("step {step} loss {v:.3f}", [2 * 1.2**n for n in range(20)]), "loss_diverging"),
        (
            logged("step {n} loss {v:.3f}", [4 if n % 25 == 24 else 1 - n / 500 for n in range(130)]),
            "spikes_each_epoch",
        ),
        (logged("{{'loss': {v}, 'grad_norm': nan, 'epoch': 0.{n}}}", [1.9, 0.0, 0.0, 0.0, 0.0]), "loss_zero"),
        (
            logged("step {n} loss 2.1 loss_scale {v}", [2.0 ** (16 - n) for n in range(17)]),
            "loss_scale_collapsing",
        ),
        (logged("step {step} memory {v}", [900 + 200 * n for n in range(20)]), "memory_growing"),
        (logged("{{'loss': '{v}', 'grad_norm': 'nan', 'epoch': '0.{n}'}}", [0.69, 0, 0, 0]), "loss_zero"),
        ("***** Running training *****\n  Total optimization steps = 0\n", "zero_steps"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_alarms(text, alarm):
    assert alarm in findings(text).alarms


def test_a_nan_logged_as_zero_is_not_one_of_validation_alone():
    text = logged("{{'loss': '{v}', 'epoch': '{n}'}}\n{{'eval_loss': 'nan', 'epoch': '{n}'}}", [1.2, 0, 0, 0])
    assert findings(text).alarms == {"loss_zero", "loss_nan"}


SWINGING = random.Random(0)
LOOKS_ALARMING = {
    "gan": "".join(
        f"step {n} d_loss 0.693 g_loss {0.5 + n / 40 + SWINGING.random():.3f}\n" for n in range(300)
    ),
    "scale search": logged("step {n} loss 9.1 loss_scale {v}", [65536, 32768, 16384, 8192]) + steps(40, 5),
    "stray inf": steps(30) + "step 30 loss inf\n" + steps(30, 31),
    "restart": steps(200) + steps(200),
    "kernel source": steps(30) + "built from aten/src/ATen/native/cuda/Loss.cu:250\n" + steps(30, 30),
    "nan counter": logged("iteration {step} | lm loss: {v:.3f} | number of nan iterations: 0 |", FALLING),
}


@pytest.mark.parametrize("text", LOOKS_ALARMING.values(), ids=LOOKS_ALARMING)
def test_what_only_looks_alarming(text):
    assert findings(text).alarms == set()


def from_file(path, index):
    found = read_curves(read_paths([str(path)], index))
    return found.alarms, found.values.get("curve_at")


BLOWN = [*FALLING[:10], NAN, NAN, NAN]
AT_550 = ({"loss_nan"}, "step 550")
CSV = "step,train_loss\n" + logged("{step},{v:.4f}", BLOWN)


@pytest.mark.parametrize(
    "content",
    [
        CSV.encode(),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace(",", ";").replace(".", ",").encode(),
        ("sep=;\n" + CSV.replace(",", ";")).encode(),
        CSV.replace(",", "\t").encode("utf-16"),
        ('"step","train_loss"\n' + logged('"{step}","{v:.4f}"', BLOWN)).encode(),
        ("step,train_loss,val_loss\n" + logged("{step},{v:.4f},\n{step},,0.9", BLOWN)).encode(),
    ],
    ids=["plain", "excel", "decimal comma", "sep line", "unicode text", "quoted", "lightning"],
)
def test_metrics_as_spreadsheets_save_them(tmp_path, index, content):
    (tmp_path / "metrics.csv").write_bytes(content)
    assert from_file(tmp_path / "metrics.csv", index) == AT_550


def test_trainer_state(tmp_path, index):
    history = [{"epoch": n / 100, "loss": value, "step": 50 * (n + 1)} for n, value in enumerate(BLOWN)]
    (tmp_path / "trainer_state.json").write_text(json.dumps({"log_history": history}, indent=2))
    assert from_file(tmp_path, index) == AT_550


@pytest.mark.parametrize("new_style", [False, True])
def test_tensorboards_own_files(tmp_path, index, new_style):
    from torch.utils.tensorboard import SummaryWriter

    with SummaryWriter(tmp_path) as writer:
        for n, value in enumerate(BLOWN):
            writer.add_scalar("train/loss", value, 50 * (n + 1), new_style=new_style)
            writer.add_text("note", "loss=1")
    assert from_file(tmp_path, index) == AT_550


def test_one_nan_stretch_in_a_large_log_is_not_missed(tmp_path, index):
    blown = "".join(f"step {n} loss nan\n" for n in range(200_000, 200_008))
    (tmp_path / "big.log").write_text(steps(200_000) + blown + steps(200_000, 200_008))
    assert from_file(tmp_path / "big.log", index) == ({"loss_nan"}, "step 200000")


def test_a_stray_nan_does_not_shift_the_marked_step():
    rising = [2.0, 1.0, 0.5, 0.4, 0.9, 3.0, 9.0, 20.0, 40.0, 45.0, 50.0]
    found = findings(logged(FORMATS["key=value"], [NAN, NAN, *rising]))
    assert (found.alarms, found.values["curve_at"]) == ({"loss_diverging"}, "step 300")
