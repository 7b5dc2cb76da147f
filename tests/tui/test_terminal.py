"""The real program, on a pseudo-terminal."""

import shlex
import subprocess
import sys

import pytest
from driving import ENDLESS, SOFTMAX, TRAINING, UNKNOWN, have_all_ended
from samples import CRASH

from trainhelp.bench.terminal import Terminal

PROGRAM = [sys.executable, "-m", "trainhelp"]
ENTER, CONFIRM, DRAFT, QUIT = "\r", "\x12", "\x0b", "\x11"


def test_from_a_paste_to_a_confirmed_cause(project):
    (project / "train.py").write_text(TRAINING)
    with Terminal(PROGRAM, project) as terminal:
        terminal.wait_for("try an example")
        terminal.paste(f"\x1b[31m{SOFTMAX}\x1b[0m\n[rank0] \x1b[1mself.out = nn.Softmax(dim=1)\n")
        terminal.wait_for("Pasted 2 lines")
        terminal.type(ENTER)
        terminal.wait_for("applies it again")
        terminal.type(CONFIRM)
        terminal.wait_for("nothing yet")
        terminal.type(f"{shlex.quote(sys.executable)} train.py --softmax{ENTER}")
        terminal.wait_for("Enter runs it")
        terminal.type(ENTER)
        terminal.wait_for("✓ Confirmed")
        terminal.type(ENTER)
        terminal.wait_for("Where: train.py:")
        terminal.wait_for("✓ Confirmed")
        terminal.type(QUIT)
        assert terminal.wait_for_exit() == 0


def test_a_piped_log_is_answered_and_drafted_in_the_editor(project):
    (editor := project / "editor.py").write_text(
        "import pathlib, signal, sys\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
        "path = pathlib.Path(sys.argv[1])\n"
        "path.write_text(path.read_text().replace('Nobody has written this down yet.', input('editing')))"
    )
    environment = {"VISUAL": shlex.join([sys.executable, str(editor)])}
    with Terminal(PROGRAM, project, subprocess.PIPE, environment) as terminal:
        terminal.process.stdin.write(UNKNOWN.encode())
        terminal.process.stdin.close()
        terminal.wait_for("drafts a case")
        terminal.type(DRAFT)
        terminal.wait_for("editing")
        terminal.type("\x03")  # In an editor, Ctrl-C is one key among others.
        terminal.wait_for("^C")
        terminal.type("Realign it.\n")
        terminal.wait_for("1. Realign it.")


def test_a_paste_need_not_be_utf_8(project):
    with Terminal(PROGRAM, project) as terminal:
        terminal.wait_for("try an example")
        terminal.paste("one\n" + "café au lait".encode("latin-1").decode(errors="surrogateescape"))
        terminal.wait_for("caf� au lait")


def test_quitting_does_not_wait_for_a_pipe_that_never_ends(project):
    with Terminal(PROGRAM, project, subprocess.PIPE) as terminal, terminal.process.stdin:
        terminal.wait_for("Reading")
        terminal.type(QUIT)
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("ending", ["quit", "terminate", "hang up"])
def test_run_opens_live_and_leaves_no_process_behind(project, ending):
    (project / "train.py").write_text(ENDLESS)
    command = [*PROGRAM, "run", "--tui", "--", sys.executable, "train.py"]
    with Terminal(command, project, environment={"TMPDIR": str(project)}) as terminal:
        terminal.wait_for("spinning")
        endings = {"terminate": terminal.process.terminate, "hang up": terminal.hang_up}
        endings.get(ending, lambda: terminal.type(QUIT))()
        assert terminal.wait_for_exit() == 0 or ending == "hang up"
    assert have_all_ended(project)
    assert not list(project.glob("trainhelp-*"))


def test_it_ends_however_much_is_still_drawn_after_a_hang_up(project):
    program = (
        "import time; from trainhelp.tui.app import Trainhelp\n"
        "Trainhelp.on_unmount = lambda self: [(self.bell(), time.sleep(0.001)) for _ in range(100)]\n"
        "from trainhelp.cli.main import main; raise SystemExit(main([]))"
    )
    with Terminal([sys.executable, "-c", program], project) as terminal:
        terminal.wait_for("try an example")
        terminal.hang_up()
        terminal.wait_for_exit()


def test_a_crash_does_not_print_what_was_pasted(project):
    program = (
        "from trainhelp.tui.chat.talk import Talk; Talk.say = lambda self, text, files: 1 / 0\n"
        "from trainhelp.cli.main import main; raise SystemExit(main([]))"
    )
    with Terminal([sys.executable, "-c", program], project) as terminal:
        terminal.wait_for("try an example")
        terminal.paste("password hunter2\nlast line")
        terminal.wait_for("Pasted 2 lines")
        terminal.type(ENTER)
        terminal.wait_for("ZeroDivisionError")
        assert terminal.wait_for_exit() == 1
        assert "hunter2" not in terminal.text


def test_without_a_terminal_it_prints(trainhelp_command):
    assert "in_features=288" in trainhelp_command(stdin=CRASH)[1]
    assert trainhelp_command()[1].startswith("usage:")
    assert trainhelp_command("run", "--tui", "true")[::2] == (2, "trainhelp: --tui needs a terminal\n")


@pytest.mark.parametrize(
    ("module", "unwanted"), [("cli.explain", "textual"), ("tui.app", "trainhelp.engine")]
)
def test_neither_start_pays_for_the_other(module, unwanted):
    program = f"import sys, trainhelp.cli.main, trainhelp.{module}; sys.exit({unwanted!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
