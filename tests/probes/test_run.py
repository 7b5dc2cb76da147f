import json
import os
import pty
import signal
import subprocess
import sys
import time

import pytest
from scripts_in_text import PREAMBLE

RUN = [sys.executable, "-m", "trainhelp", "run"]
SOFTMAX = "train(nn.Sequential(model, nn.Softmax(1)), loader, {})\n"


def test_streams_and_exit_code_pass_through(trainhelp_command):
    program = "import sys; print(sys.stdin.read().upper()); print('aside', file=sys.stderr); sys.exit(7)"
    code, out, err = trainhelp_command("run", "--", sys.executable, "-c", program, stdin="hello")
    assert (code, out) == (7, "HELLO\n")
    assert err.startswith("aside\n")
    assert "no PyTorch or Keras training was seen" in " ".join(err.split())


def test_nothing_of_ours_leaks_and_the_users_sitecustomize_runs(probed, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text("THEIRS = True")
    body = "import sys, sitecustomize\nprint(sitecustomize.THEIRS, *sys.modules, *sys.path)\n"
    words = probed(body, preamble="", PYTHONPATH=str(tmp_path / "site")).out.split()
    assert words[0] == "True"
    assert not {"trainhelp", "torch", "pynvml", "yaml", "sqlite3"} & set(words)
    assert not any(word.endswith("boot") for word in words)


def test_a_shell_script_and_a_bare_script_are_reached(trainhelp_command, tmp_path):
    (tmp_path / "train.py").write_text("1 / 0\n")
    (tmp_path / "job.sh").write_text(f"{sys.executable} train.py\n")
    for name in ("train.py", "job.sh"):
        code, _, err = trainhelp_command("run", name)
        assert code == 1
        assert "ZeroDivisionError · train.py:1" in err


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ([], 2, "name the command"),
        (["--steps", "0", "--", "true"], 2, "counted from 1"),
        (["--mute", "dead-relu-unit", "--", "true"], 2, "did you mean dead-relu-units"),
        (["--confirm", "hosted-session-times-out", "--", "true"], 2, "no probe measures"),
        (["--report", "missing/report.json", "--", "true"], 2, "cannot write"),
        (["--", "no-such-program"], 127, "cannot run no-such-program"),
    ],
)
def test_a_bad_request_gets_one_line(trainhelp_command, arguments, code, said):
    result = trainhelp_command("run", *arguments)
    assert result[0] == code
    assert said in result[2]
    assert result[2].count("\n") == 1


@pytest.mark.usefixtures("index")
def test_a_signal_reaches_the_command_and_ends_us_alike():
    program = "import time; print(flush=True); time.sleep(60)"
    with subprocess.Popen([*RUN, "--", sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.terminate()
        assert process.wait(30) == -signal.SIGTERM


@pytest.mark.usefixtures("index")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_the_command_has_the_terminal_and_gets_one_ctrl_c():
    program = (
        "import os, signal, time; got = []; signal.signal(2, lambda *_: got.append(1));"
        "print('ready', os.isatty(0), os.isatty(1), flush=True)\n"
        "while not got: time.sleep(0.05)\ntime.sleep(1); print('got', len(got))"
    )
    pid, terminal = pty.fork()
    if pid == 0:
        os.execv(sys.executable, [*RUN, "--", sys.executable, "-c", program])
    with os.fdopen(terminal, "rb", buffering=0) as screen:
        assert screen.readline().split() == [b"ready", b"True", b"True"]
        os.write(terminal, b"\x03")
        assert screen.readline().endswith(b"got 1\r\n")
        assert os.waitpid(pid, 0)[1] == 0


def test_a_crash_is_explained_with_what_was_live(probed, tmp_path):
    run = probed("data.tensors[1][5] = 9\ntrain(model, DataLoader(data, 16))\n")
    plain = subprocess.run([sys.executable, "train.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (run.code, run.ids[0]) == (1, "label-exceeds-class-count")
    assert "target is (16,) int64 on cpu, from 0 to 9" in run.answer["probes"]["live"]
    assert run.err.startswith(plain.stderr), "the traceback is not the unprobed one"
    assert "Not checked: the rest, since the run crashed" in run.err


def test_a_swallowed_crash_names_its_layer(probed):
    run = probed("model[3] = nn.Linear(8, 4)\ntry: train(model, loader)\nexcept RuntimeError: sys.exit(1)\n")
    assert run.ids[0] == "linear-in-features-mismatch"
    assert "in 3: Linear(in_features=8" in run.answer["probes"]["live"][0]


def test_steps_stops_before_anything_is_saved(probed, tmp_path):
    body = (
        "import atexit; atexit.register(open, 'at-exit', 'w')\n"
        "try: train(model, DataLoader(data, 16, num_workers=1), 99, lambda step, x, y: print(step))\n"
        "finally: torch.save(model, 'model.pt')\n"
    )
    run = probed(body, "--steps", "7")
    assert (run.code, run.out.split()[-1], run.answer["probes"]["steps"]) == (0, "7", 7)
    assert {path.name for path in tmp_path.iterdir()} == {"train.py", "report.json"}


@pytest.mark.parametrize("save", ["torch.save(model, 'best.pt')", "open('best.pt', 'wb')"])
def test_steps_stops_sooner_to_spare_an_earlier_checkpoint(probed, tmp_path, save):
    (tmp_path / "best.pt").write_text("good")
    run = probed(f"train(model, loader)\n{save}\n", "--steps", "500")
    assert (tmp_path / "best.pt").read_text() == "good"
    assert "about to replace best.pt" in run.answer["probes"]["ending"]


def test_confirm_stops_by_itself_and_fail_on_sets_the_code(probed):
    run = probed(SOFTMAX.format(9999), "--confirm", "softmax-before-cross-entropy", "--fail-on", "diagnosed")
    assert run.code == 3
    assert run.err.endswith("Confirmed: softmax-before-cross-entropy\n")


def test_confirm_rules_out_and_mute_hides(probed):
    muted = ["--mute", "softmax-before-cross-entropy", "--fail-on", "possible"]
    run = probed(SOFTMAX.format(1), "--confirm", "gradients-never-cleared", *muted)
    assert (run.code, run.ids) == (0, [])
    assert run.answer["probes"]["confirmation"]["outcome"] == "ruled out"


def test_trace_step_finds_what_cannot_be_replayed(probed):
    body = (
        "class Once(nn.Module):\n"
        "    calls = []\n"
        "    def forward(self, x):\n"
        "        self.calls.append(1)\n"
        "        return x.neg().sqrt() if len(self.calls) == 30 else x\n"
        "train(nn.Sequential(model, Once()), loader)\n"
    )
    assert "--trace-step 30" in probed(body).answer["diagnoses"][0]["evidence"][0]
    assert probed(body, "--trace-step", "30").answer["diagnoses"][0]["where"] == "train.py:23 (1)"


def test_records_outlive_a_job_that_is_killed_whole(trainhelp_command, tmp_path):
    (tmp_path / "train.py").write_text(PREAMBLE + SOFTMAX.format(1) + "print(flush=True); time.sleep(60)\n")
    command = [*RUN, "--records", "kept", "--", sys.executable, "train.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, start_new_session=True) as job:
        job.stdout.readline()
        os.killpg(job.pid, signal.SIGKILL)
    time.sleep(0.1)
    answer = json.loads(trainhelp_command("explain", "--json", "kept")[1])
    assert answer["diagnoses"][0]["id"] == "softmax-before-cross-entropy"
    assert answer["probes"]["ending"] == "killed or still running"


def test_a_folder_of_an_earlier_run_is_refused(trainhelp_command):
    assert trainhelp_command("run", "--records", "kept", "--", "true")[0] == 0
    assert "earlier run" in trainhelp_command("run", "--records", "kept", "--", "true")[2]


def test_a_finding_and_a_crash_go_to_the_history(probed, trainhelp_command, tmp_path):
    history = {"TRAINHELP_HISTORY": "on", "TRAINHELP_DATA": str(tmp_path / "data")}
    probed(SOFTMAX.format(1), **history)
    probed("model(torch.ones(2, 5))", **history)
    listed = trainhelp_command("history", **history)[1]
    assert "softmax-before-cross-entropy" in listed
    assert "mat1 and mat2 shapes cannot be multiplied" in listed
