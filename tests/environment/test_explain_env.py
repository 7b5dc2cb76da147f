"""`trainhelp explain --env`"""

import subprocess
import sys

import pytest

REMOVED = "TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'evaluation_strategy'"
TOO_NEW = "TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'eval_strategy'"
NO_NMS = "RuntimeError: operator torchvision::nms does not exist"


def outcomes(answer):
    return {each["id"]: each["outcome"] for each in answer["environment"]["confirmations"]}


@pytest.mark.parametrize(
    ("text", "version", "case", "outcome"),
    [
        (REMOVED, "4.57.1", "argument-removed", "confirmed"),
        (REMOVED, "4.51.0.dev0", "argument-removed", "confirmed"),
        (REMOVED, "4.40.2", "argument-removed", "ruled out"),
        (TOO_NEW, "4.30.0", "argument-too-new", "confirmed"),
        (TOO_NEW, "4.41.0", "argument-too-new", "not observed"),
        (TOO_NEW, "4.57.1", "argument-too-new", "ruled out"),
    ],
)
def test_a_version_diagnosis_meets_the_installed_version(sandbox, text, version, case, outcome):
    sandbox.install("transformers", version, "open('imported', 'w')")
    answer = sandbox.explain(text)
    assert outcomes(answer)[case] == outcome
    assert f"transformers {version} is installed" in answer["environment"]["confirmations"][0]["reason"]
    assert (answer["verdict"] == "diagnosed") == (outcome != "ruled out")
    assert (case in [each["id"] for each in answer["diagnoses"]]) == (outcome != "ruled out")
    assert not (sandbox.folder / "imported").exists()


def test_a_name_that_came_and_went_can_be_too_new(sandbox):
    sandbox.install("transformers", "4.10.0")
    answer = sandbox.explain("ImportError: cannot import name 'is_safetensors_available' from 'transformers'")
    assert outcomes(answer)[answer["diagnoses"][0]["id"]] == "confirmed"
    assert answer["diagnoses"][0]["id"] == "name-too-new"


def test_a_package_that_is_absent_settles_nothing(sandbox):
    answer = sandbox.explain(REMOVED)
    assert (answer["verdict"], outcomes(answer)) == ("diagnosed", {"argument-removed": "not observed"})


@pytest.mark.parametrize(("operators_load", "outcome"), [(False, "confirmed"), (True, "ruled out")])
def test_a_binary_mismatch_is_settled_by_importing(sandbox, operators_load, outcome):
    sandbox.install("torch", "2.1.0")
    package = sandbox.install("torchvision", "0.16.0", "from . import extension")
    (package / "extension.py").write_text(f"def _has_ops(): return {operators_load}")
    assert outcomes(sandbox.explain(NO_NMS)) == {"torchvision-built-for-other-torch": outcome}


def test_a_limit_is_the_answer_only_to_the_failure_that_it_causes(sandbox):
    related = sandbox.explain("RuntimeError: received 0 items of ancdata", ulimit="-n 128")
    assert related["diagnoses"][0]["id"] == "open-files-limit-too-low"
    unrelated = sandbox.explain(REMOVED, ulimit="-n 128")
    assert unrelated["diagnoses"][0]["id"] == "argument-removed"
    assert "open-files-limit-too-low" in unrelated["environment"]["remarks"][0]


def test_a_gutted_package_is_the_answer_only_to_a_complaint_about_it(sandbox):
    (sandbox.install("torch", "2.5.0") / "__init__.py").unlink()
    for text in (
        "AttributeError: module 'torch' has no attribute 'zeros'",
        "ModuleNotFoundError: No module named 'torch'",
    ):
        assert sandbox.explain(text)["diagnoses"][0]["id"] == "installed-package-lacks-files"
    assert sandbox.explain(REMOVED)["diagnoses"][0]["id"] == "argument-removed"


def test_a_failure_in_an_import_is_confirmed_by_repeating_it(sandbox):
    sandbox.install("tensorflow", "2.20.0", "from google.protobuf import runtime_version")
    (sandbox.install("protobuf", "4.25.3", module="google") / "protobuf.py").touch()
    command = [sandbox.folder / "bin" / "python", "-c", "import tensorflow"]
    answer = sandbox.explain(subprocess.run(command, capture_output=True, text=True).stderr)
    assert outcomes(answer) == {"protobuf-too-old-for-generated-code": "confirmed"}
    assert not answer["environment"]["remarks"]


def test_room_today_does_not_rule_out_a_full_disk(sandbox):
    answer = sandbox.explain("torch.save(model, path)\nOSError: [Errno 28] No space left on device")
    assert "ruled out" not in outcomes(answer).values()
    assert answer["diagnoses"]


@pytest.mark.parametrize("form", [(), ("--markdown",)])
def test_the_installed_version_is_in_every_form(sandbox, form):
    sandbox.install("transformers", "4.40.2")
    assert "transformers 4.40.2 is installed" in sandbox.command("explain", *form, stdin=REMOVED)


def test_a_plain_explain_loads_none_of_this(index):
    command = [sys.executable, "-X", "importtime", "-m", "trainhelp", "explain"]
    loaded = subprocess.run(command, input=REMOVED, capture_output=True, text=True, check=True).stderr
    assert "trainhelp.engine.rank" in loaded
    assert "environment" not in loaded
