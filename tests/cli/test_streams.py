"""Wrong arguments, and standard streams that are redirected, closed or full."""

import shlex
import subprocess
import sys

import pytest
from samples import CRASH

from trainhelp.bench.terminal import Terminal

PROGRAM = shlex.join([sys.executable, "-m", "trainhelp"])
pytestmark = pytest.mark.usefixtures("index")


def test_run_reports_on_a_terminal_while_its_output_goes_to_a_file(tmp_path):
    with Terminal(["sh", "-c", f"{PROGRAM} run -- echo said > log"], tmp_path) as terminal:
        assert terminal.wait_for_exit() == 0
        terminal.wait_for("0 steps")
    assert (tmp_path / "log").read_text() == "said\n"


def test_run_keeps_the_commands_exit_code_when_nobody_reads():
    command = [*shlex.split(PROGRAM), "run", "--", "sh", "-c", "read line; exit 7"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stderr.close()
    assert process.returncode == 7


@pytest.mark.skipif(sys.platform != "linux", reason="/dev/full")
@pytest.mark.parametrize(
    ("redirection", "code", "said"),
    [
        (">&-", 0, ""),
        ("2>&-", 0, ""),
        (">/dev/full", 2, "trainhelp: cannot write: No space left on device\n"),
    ],
)
def test_a_stream_that_cannot_be_written(redirection, code, said):
    command = f"{PROGRAM} explain {redirection}"
    done = subprocess.run(command, shell=True, input=CRASH, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (code, said)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["explian"], "did you mean explain?"),
        (["train.log"], "try trainhelp explain train.log"),
        (["explain", "loss", "is", "nan"], "echo 'loss is nan' | trainhelp explain"),
        (["explain", "no such.log"], "cannot read no such.log"),
        (["run", "--trace-step", "0", "--", "true"], "counted from 1"),
        (["history", "--limit", "0"], "from 1"),
    ],
)
def test_a_slip_is_met_with_what_to_type(trainhelp_command, tmp_path, arguments, said):
    (tmp_path / "train.log").touch()
    code, _, errors = trainhelp_command(*arguments)
    assert code == 2 and said in errors


def test_harmless_notes_share_one_line(trainhelp_command):
    noise = (
        "Setting `pad_token_id` to `eos_token_id`:50256 for open-end generation.\n"
        "`use_cache=True` is incompatible with gradient checkpointing. Setting `use_cache=False`.\n"
    )
    for form in ([], ["--markdown"]):
        output = trainhelp_command("explain", *form, stdin=noise + CRASH)[1]
        assert output.count("Harmless") == 1 and "Also in the log" not in output
        assert "generate-pad-token-defaulted" in output and "use-cache-off-for-checkpointing" in output
