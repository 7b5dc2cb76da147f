"""`trainhelp doctor` on environments that are broken for the test."""

import ast
import socket
import sys
from pathlib import Path

import pytest
from sandbox import compile_library, found

from trainhelp.probes.environment import child
from trainhelp.probes.environment.inside.machine import group_limit

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals, ulimit and /proc")


def test_a_healthy_environment_raises_no_alarm(sandbox):
    sandbox.install("numpy", "2.1.0", 'print(\'{"error": "only chatter"}\')')
    needs = ["numpy>=1.22", "pywin32; sys_platform == 'win32'", "pytest; extra == 'test'", "opencv-python"]
    sandbox.install("pandas", "2.2.0", requires=[*needs, "pytz (>dev)"])
    sandbox.install("opencv-python-headless", "4.10.0", module="cv2")
    answer = sandbox.doctor()
    assert (answer["verdict"], answer["diagnoses"]) == ("nothing_found", [])
    report = answer["environment"]
    assert report["packages"]["pandas"] == "2.2.0"
    assert {"NumPy's ABI", "imports", "requirements", "open files", "disk"} <= set(report["fine"])
    assert report["not_checked"]["torchvision"] == "torch is not installed"
    text = sandbox.command("doctor")
    assert text.startswith("Nothing wrong was found")
    assert "Checked and fine: " in text
    assert "Not checked: " in text


def test_an_empty_environment_says_so(sandbox):
    (sandbox.site / "half_removed-1.0.dist-info").mkdir()
    remarks = " ".join(sandbox.doctor()["environment"]["remarks"])
    assert "No training library is installed" in remarks
    assert "metadata cannot be read: 1" in remarks


def test_unmet_requirements_count_only_under_training_libraries(sandbox):
    sandbox.install("transformers", "4.40.0", requires=["tokenizers>=0.19,<0.20", "regex"])
    sandbox.install("tokenizers", "0.15.2")
    sandbox.install("awscli", "1.0", requires=["docutils<0.17"])
    sandbox.install("scipy", "1.11.0", requires=["tokenizers>=9"], installer="conda")
    answer = sandbox.doctor()
    [evidence] = found(answer).values()
    assert "but 0.15.2 is installed" in evidence
    assert "regex, which is not installed" in evidence
    assert "awscli" not in evidence
    assert "scipy" not in evidence
    assert 'pip install "tokenizers' in answer["diagnoses"][0]["fixes"][0]
    assert "awscli 1.0 requires docutils" in " ".join(answer["environment"]["remarks"])


def test_it_survives_a_crash_a_hang_and_an_exit_together(sandbox):
    sandbox.install("scipy", "1.0", "import ctypes\nctypes.CDLL(None).strlen(None)")
    sandbox.install(
        "pandas", "1.0", "import threading\nlock = threading.Lock()\nlock.acquire()\nlock.acquire()"
    )
    sandbox.install("h5py", "1.0", "raise SystemExit('no licence')")
    evidence = found(sandbox.doctor("--timeout", "3"))
    assert "Segmentation fault" in evidence["import-crashes-interpreter"]
    assert "scipy/__init__.py:2" in evidence["import-crashes-interpreter"]
    assert "pandas/__init__.py:4" in evidence["import-never-finishes"]
    assert "no licence" in evidence["installed-package-does-not-import"]


def test_a_stopped_import_is_killed_with_its_children(sandbox):
    code = """
        import os, pathlib, signal, subprocess
        pathlib.Path("pid").write_text(str(subprocess.Popen(["sleep", "100"]).pid))
        os.kill(os.getpid(), signal.SIGSTOP)
    """
    sandbox.install("torch", "2.5.0", code)
    sandbox.install("torchvision", "0.20.0", "import torch")
    answer = sandbox.doctor("--timeout", "2")
    assert list(found(answer)) == ["import-never-finishes"]
    assert answer["environment"]["not_checked"]["torchvision"] == "torch did not import"
    state = Path(f"/proc/{(sandbox.folder / 'pid').read_text()}/stat")
    assert not state.exists() or ") Z" in state.read_text()


def test_an_import_error_is_explained_by_its_own_case(sandbox):
    sandbox.install("tensorflow", "1.15.0", "from collections import Mapping")
    assert list(found(sandbox.doctor())) == ["collections-abc-moved"]


def test_an_extension_that_needs_a_symbol_of_another_torch(sandbox):
    sandbox.install("torch", "2.5.0")
    package = sandbox.install("fused-ops", "1.0", "from . import _C", ["torch"], module="fused_ops")
    source = "extern int _ZN3c104impl3oldEv; int *PyInit__C(void) { return &_ZN3c104impl3oldEv; }"
    compile_library(source, package / "_C.so")
    (sandbox.site / "fused_ops-1.0.dist-info" / "RECORD").write_text("fused_ops/_C.so,,\n")
    evidence = found(sandbox.doctor())
    assert list(evidence) == ["extension-built-for-other-torch"]
    assert "fused-ops 1.0 with torch 2.5.0" in evidence["extension-built-for-other-torch"]


@pytest.mark.parametrize("operators_load", [False, True])
def test_torchvision_is_judged_by_its_operators(sandbox, operators_load):
    sandbox.install("torch", "2.1.0")
    package = sandbox.install("torchvision", "0.14.1", "from . import extension")
    (package / "extension.py").write_text(f"def _has_ops(): return {operators_load}")
    evidence = found(sandbox.doctor()).get("torchvision-built-for-other-torch", "")
    assert ("goes with torch 1.13, and torch 2.1.0 is installed" in evidence) != operators_load


def test_a_local_file_counts_only_if_a_framework_loads_its_namesake(sandbox):
    sandbox.install("torch", "2.5.0", "import cmd")
    sandbox.install("datasets", "3.0")
    for name in ("datasets", "wave", "train", "time"):
        (sandbox.folder / f"{name}.py").write_text("open('ran', 'w')")
    answer = sandbox.doctor()
    assert found(answer) == {}
    assert "`datasets.py` in the working folder hides datasets 3.0" in answer["environment"]["remarks"][0]
    (sandbox.folder / "cmd.py").write_text("open('ran', 'w')")
    assert "`cmd.py`" in found(sandbox.doctor())["local-file-shadows-package"]
    assert not (sandbox.folder / "ran").exists()


def test_a_package_with_files_gone(sandbox):
    (sandbox.install("torch", "2.5.0") / "__init__.py").unlink()
    sandbox.install("scipy", "1.0", "raise ImportError('libblas-1a.so: cannot open shared object file')")
    sandbox.install("h5py", "1.0")
    for name in ("scipy", "h5py"):
        record = sandbox.site / f"{name}-1.0.dist-info" / "RECORD"
        record.write_text(f"{record.read_text()}{name}.libs/libblas-1a.so,,\n")
    [(case, evidence)] = found(sandbox.doctor()).items()
    assert case == "installed-package-lacks-files"
    assert "torch/__init__.py" in evidence
    assert "scipy.libs/libblas-1a.so" in evidence
    assert "h5py" not in evidence


@pytest.mark.parametrize("versions", [("1.26.0", "2.1.0"), ("2.1.0", "1.26.0")])
def test_the_record_that_an_interrupted_pip_left_is_passed_over(sandbox, versions):
    for version in versions:
        sandbox.install("numpy", version)
    (sandbox.site / "numpy-1.26.0.dist-info").rename(sandbox.site / "~umpy-1.26.0.dist-info")
    sandbox.install("pandas", "3.0", requires=["numpy>=2"])
    assert found(sandbox.doctor()) == {}


def test_keras_may_be_given_its_backend_by_the_script(sandbox):
    backend = sandbox.install("keras", "3.5.0", "import keras.src.backend") / "src" / "backend"
    backend.mkdir(parents=True)
    (backend / "__init__.py").write_text("import tensorflow")
    answer = sandbox.doctor()
    assert found(answer) == {}
    assert "keras-backend-not-installed" in answer["environment"]["remarks"][0]


def test_an_import_cannot_use_the_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as server:
        sandbox.install("datasets", "1.0", f"import socket\nsocket.socket().connect({server.getsockname()})")
        assert "does not use the network" in " ".join(found(sandbox.doctor()).values())
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_nothing_of_trainhelp_reaches_the_inspected_interpreter(sandbox):
    code = """
        from importlib.util import find_spec
        assert not any(map(find_spec, ["trainhelp", "packaging", "machine", "driver"]))
    """
    sandbox.install("numpy", "2.0", code)
    assert found(sandbox.doctor()) == {}


@pytest.mark.parametrize("path", sorted(Path(child.SCRIPTS).glob("*.py")), ids=lambda path: path.name)
def test_the_scripts_need_only_python_3_9(path):
    for node in ast.walk(ast.parse(path.read_text(), feature_version=(3, 9))):
        if isinstance(node, ast.ImportFrom):
            assert node.module.partition(".")[0] in sys.stdlib_module_names
        elif isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= sys.stdlib_module_names


@pytest.mark.parametrize(
    ("ulimit", "cases"),
    [
        ("-n 128", ["open-files-limit-too-low"]),
        ("-n 1024", []),
        ("-v 3000000", ["address-space-capped"]),
        ("-f 500000", ["file-size-limit"]),
    ],
)
def test_lowered_limits(sandbox, ulimit, cases):
    assert list(found(sandbox.doctor(ulimit=ulimit))) == cases


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/job/step", {"job/step/memory.max": "max", "job/memory.max": "500"}),
        ("4:memory:/docker/1f\n1:cpu:/", {"memory/memory.limit_in_bytes": "500"}),
    ],
)
def test_a_limit_is_inherited_from_the_groups_above(tmp_path, membership, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()} | {"proc/self/cgroup": membership}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert group_limit(tmp_path) == 500


@pytest.mark.parametrize(
    "arguments",
    [("--python", "/no/such/python"), ("--python", "true"), ("--timeout", "0"), ("--timeout", "nan")],
)
def test_bad_arguments_get_one_line(trainhelp_command, arguments):
    code, printed, complaint = trainhelp_command("doctor", *arguments)
    assert (code, printed, complaint.count("\n")) == (2, "", 1)
