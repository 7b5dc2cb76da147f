import shlex
import sys

import pytest
from driving import ENDLESS, SOFTMAX, STUCK, TRAINING, have_all_ended, in_app
from samples import CRASH
from sandbox import Sandbox
from textual.geometry import Size
from textual.widgets import Input

from trainhelp.engine.observations.live import Layer, Snapshot, snapshot
from trainhelp.engine.observations.records import Job
from trainhelp.tui.live import gauges
from trainhelp.tui.live.ask import parse_command
from trainhelp.tui.live.process import Output
from trainhelp.tui.request import RunRequest


async def run_script(user, project, source):
    (project / "train.py").write_text(source)
    await user.press("ctrl+r")
    await user.sees("nothing yet")
    await user.paste(f"{shlex.quote(sys.executable)} train.py")
    await user.press("enter")
    await user.until(lambda: user.app.focused.id == "run")
    await user.press("enter")


@in_app()
async def test_nothing_pasted_is_offered_or_run(user, project):
    await user.say(f'$ python -c \'open("ran", "w")\'\n{CRASH}')
    await user.press("ctrl+r")
    await user.sees("nothing yet")
    assert user.app.screen.query_one(Input).value == ""
    await user.press("enter", "enter")
    await user.paste("touch ran")
    await user.sees("Runs    touch ran")
    await user.press("enter", "escape")
    await user.until(lambda: user.app.screen is user.app.chat)
    assert not (project / "ran").exists()


@in_app()
async def test_a_healthy_model_rules_the_cause_out(user, project):
    await user.say(SOFTMAX)
    await run_script(user, project, TRAINING)
    await user.sees("✗ Ruled out", "step 1", "data wait", " ok", "GPU", "[rank0] started [/data/x.pt]")
    await user.answered("enter")
    await user.sees("✗ Ruled out")
    assert "Checked and fine" in user.card


@in_app()
async def test_a_finding_is_still_there_when_its_session_reopens(user, project):
    await run_script(user, project, TRAINING.replace('"--softmax" in sys.argv', "True"))
    await user.sees("■ Ended", "64 steps", "1 finding")
    await user.answered("enter")
    found = user.view.diagnosis
    await user.press("f3")
    await user.sees("1 session")
    await user.press("enter")
    await user.sees("Reopened from", "Found")
    assert user.view.diagnosis == found


@in_app()
async def test_stopping_ends_every_process_and_observes_nothing(user, project):
    await user.say(CRASH)
    await run_script(user, project, ENDLESS)
    await user.sees("spinning")
    await user.press("escape")
    await user.sees("○ Not observed")
    assert have_all_ended(project)
    await user.press("enter")
    await user.sees("Ran ", "○ Not observed")


@in_app()
async def test_a_hang_is_named_while_it_lasts(user, project, monkeypatch):
    monkeypatch.setenv("TRAINHELP_HANG_SECONDS", "1")
    await run_script(user, project, f"{STUCK}train()")
    await user.sees("Seems to hang", "A DataLoader worker is blocked", "train.py:8")
    await user.press("escape")
    await user.sees("stopped by you", "1 finding")
    await user.answered("enter")
    assert user.view.diagnosis.id == "loader-worker-blocked"


async def inspect(user, folder):
    await user.press("ctrl+r")
    await user.sees("Confirm against what is installed")
    await user.press("ctrl+u")
    await user.paste(str(folder))
    await user.answered("enter")


@in_app()
async def test_a_version_is_confirmed_against_what_is_installed(user, project):
    for name, version in (("old", "1.19.0"), ("new", "2.0.0")):
        Sandbox(project / name).install("numpy", version)
    await user.say("AttributeError: module 'numpy' has no attribute 'float'")
    before = user.view.reply.answer
    await inspect(user, project / "old")
    await user.sees("✗ Ruled out")
    await user.answered("ctrl+z")
    assert user.view.reply.answer == before
    await inspect(user, project / "new")
    await user.sees("✓ Confirmed")
    assert "numpy 2.0.0 is installed" in user.card
    await user.press("ctrl+r")
    await user.click("Run my training instead")
    await user.sees("nothing yet")
    await user.press("escape")
    await user.until(lambda: user.app.screen is user.app.chat)
    await user.say(CRASH)
    assert user.view.reply.answer.environment is None


@in_app(request=RunRequest(["./no-such-program"]))
async def test_a_command_that_cannot_start_says_why(user):
    await user.sees("Cannot run ./no-such-program")
    await user.press("enter")
    await user.sees("try an example")


LONG_LINES = "import time\nfor n in range(9): print('wide ' * 40, n); print('line', n); time.sleep(n == 4)"


@in_app()
async def test_the_output_follows_its_last_line(user, project):
    await run_script(user, project, LONG_LINES)
    await user.sees("line 8")
    await user.press("o")
    await user.sees("line 1", "line 8")
    await user.press("o")
    await user.sees("Gradient norm", "line 8")
    await user.press("home")
    await user.sees("line 0")


@in_app()
async def test_a_record_that_goes_while_it_is_read_does_not_end_the_run(user, project, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("trainhelp.tui.live.process.find_records", lambda _: [str(project / "gone")])
        await run_script(user, project, ENDLESS)
        await user.sees("spinning", "Running")
    await user.press("escape")
    await user.sees("stopped by you")


def test_a_command_is_read_without_a_shell():
    assert parse_command("A=1 run 'x y' $(z)").words == ["env", "A=1", "run", "x y", "$(z)"]
    for typed in ("run | tee log", "run > log", "run 'open"):
        with pytest.raises(ValueError):
            parse_command(typed)


def test_a_progress_bar_takes_one_line():
    output = Output()
    for piece in ("one\r", "\n10%\r50", "%\r\x1b[1m90%"):
        output.add(piece)
    assert output.lines() == ["one", "90%"]


def test_layers_are_labelled_by_their_gradients():
    sizes = {"a": [(1, 1e-9)], "b": [(1, 0.0)], "c": [], "d": [(1, 0.1)]}
    weights = [
        {"name": f"{name}.weight", "shape": [2, 2], "trainable": True, "gradients": gradients}
        for name, gradients in sizes.items()
    ]
    layers = snapshot(Job([{"backwards": 1, "parameters": weights}], [], [])).layers
    assert [layer.health for layer in layers] == ["tiny", "zero", "none", "ok"]


def test_a_layer_in_trouble_is_shown_among_many():
    layers = [Layer(f"block{n}", *((1e-9, "tiny") if n == 37 else (0.1, "ok"))) for n in range(80)]
    rows = [row.plain for row in gauges.layers(Snapshot(layers=layers), Size(36, 5))]
    assert len(rows) == 5 and max(map(len, rows)) <= 36
    assert any("block37" in row and "! tiny" in row for row in rows)


def test_panels_that_stop_at_a_nan_say_so():
    process = {
        "backwards": 45,
        "curves": {"losses": {"train.py:9": [(step, 1 / step) for step in range(1, 40)]}},
        "nan": {"failing": True, "events": [{"step": 40}]},
    }
    rows = [row.plain for row in gauges.loss(snapshot(Job([process], [], [])), Size(36, 8))]
    assert "NaN since step 40" in rows[0] and len(rows) <= 8
    process["nan"]["failing"] = False
    assert snapshot(Job([process], [], [])).not_finite_from is None


def test_gpu_figures_fit_a_small_screen():
    gpu = {"utilization": 87, "memory_used": 70 * 2**30, "memory_total": 140 * 2**30}
    [row] = gauges.gpu(Snapshot(gpu=gpu), Size(76, 1))
    assert row.cell_length <= 76 and "87%" in row.plain and "70.00 GiB of 140.00 GiB" in row.plain
