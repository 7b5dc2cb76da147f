"""Nothing opens a network connection, or looks up a name. Python's audit events show it."""

import os
import socket
import subprocess
import sys
import venv

import pytest
from samples import CRASH, steps
from wiki_samples import LEASE, write

from trainhelp.bench.terminal import Terminal

GUARD = """\
import os, re, sys

def refuse(event, arguments):
    if re.match(r"socket\\.(connect|send|getaddrinfo|gethostby|getnameinfo)", event):
        with open(os.environ["ATTEMPTS"], "a") as file:
            print(event, file=file)
        raise OSError("no network")

sys.addaudithook(refuse)
"""


@pytest.fixture
def guarded(tmp_path):
    write(tmp_path, {"guard/sitecustomize.py": GUARD, "attempts": "", "wiki/lease.md": LEASE})
    return {"PYTHONPATH": str(tmp_path / "guard"), "ATTEMPTS": str(tmp_path / "attempts")}


def test_the_guard_sees_a_connection(guarded, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        program = f"import socket; socket.socket().connect({server.getsockname()})"
        subprocess.run([sys.executable, "-c", program], env=os.environ | guarded, capture_output=True)
    assert (tmp_path / "attempts").read_text() == "socket.connect\n"


def test_no_command_uses_the_network(trainhelp_command, guarded, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    own = {f"TRAINHELP_{name}": str(tmp_path / name.lower()) for name in ("CACHE", "DATA")}
    environment = guarded | own | {"TRAINHELP_HISTORY": "on", "TRAINHELP_KB": "wiki", "EDITOR": "true"}
    for command in (
        "explain",
        "explain --python bare",
        "doctor --python bare",
        "run -- bare/bin/python -c pass",
        "search loss is nan",
        "show disk-full",
        "history",
        "kb check wiki",
        "kb trust wiki",
        "kb export --team-only site",
        "kb new",
    ):
        code, _, errors = trainhelp_command(*command.split(), stdin=steps(30_000) + CRASH, **environment)
        assert code in (0, 1) and "Traceback" not in errors, (command, errors)
        assert (tmp_path / "attempts").read_text() == "", command


def test_the_app_does_not_use_the_network(index, guarded, tmp_path):
    with Terminal([sys.executable, "-m", "trainhelp"], tmp_path, environment=guarded) as terminal:
        terminal.wait_for("try an example")
        for keys, sign in (
            ("\r", "in_features"),
            ("\x13", "Export as Markdown"),
            ("\r", "Copied"),
            ("\x12", "nothing yet"),
            ("true\r", "Enter runs it"),
            ("\r", "See the answer"),
            ("\r", "Ran true"),
            ("\x1bOQ", " cases"),
            ("\r", "Cause"),
            ("\x1bOR", "history is off"),
        ):
            terminal.type(keys)
            terminal.wait_for(sign)
    assert (tmp_path / "attempts").read_text() == ""


IN_A_NOTEBOOK = """
from IPython.core.interactiveshell import InteractiveShell
for cell in (
    "%load_ext trainhelp",
    "import torch, trainhelp; model = torch.nn.Linear(8, 3); model(torch.ones(2, 5))",
    "with trainhelp.watch(): model(torch.ones(2, 8)).sum().backward()",
    "trainhelp.probe(model, (torch.randn(9, 8), torch.arange(9) % 3), torch.nn.CrossEntropyLoss())",
):
    InteractiveShell.instance().run_cell(cell)
"""


def test_the_library_and_the_extension_do_not_use_the_network(index, guarded, tmp_path):
    environment = os.environ | guarded | {"IPYTHONDIR": str(tmp_path / "ipython")}
    done = subprocess.run(
        [sys.executable, "-c", IN_A_NOTEBOOK], env=environment, capture_output=True, text=True
    )
    assert "in_features=5" in done.stdout and "The first loss is" in done.stdout and "Run: " in done.stderr
    assert (tmp_path / "attempts").read_text() == ""
