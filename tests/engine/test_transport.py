import random

import pytest
from samples import CRASH, MISMATCH, explained, root, traceback_of
from transports import TRANSPORTS, randomly_carried


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_transport_does_not_change_the_answer(transport):
    answer = explained(TRANSPORTS[transport](CRASH))
    failure = answer["failure"]
    assert (failure["exception"], failure["file"], failure["line"]) == (
        "RuntimeError",
        "/home/user/proj/model.py",
        14,
    )
    assert " ".join(failure["message"].split()) == MISMATCH
    assert answer["verdict"] == "diagnosed"
    assert "in_features=288" in answer["diagnoses"][0]["fixes"][0]


FAILURES = [
    CRASH,
    traceback_of("IndexError: Target 10 is out of bounds."),
    traceback_of("ModuleNotFoundError: No module named 'yaml'"),
    traceback_of("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB."),
    traceback_of("ZorbError: the flux is not aligned"),
]


def diagnosis_of(text):
    answer = explained(text)
    failure = [(answer["failure"] or {}).get(key) for key in ("exception", "message", "file", "line")]
    return answer["verdict"], failure, [(first["id"], first["title"]) for first in answer["diagnoses"][:1]]


@pytest.mark.parametrize("failure", FAILURES, ids=range(len(FAILURES)))
def test_no_mix_of_noise_colour_prefixes_and_line_ends_changes_the_diagnosis(failure):
    expected = diagnosis_of(failure)
    for seed in range(120):
        text = randomly_carried(failure, random.Random(f"{seed}{failure}"))
        assert diagnosis_of(text) == expected, text


def test_no_mix_makes_a_failure_of_a_healthy_log():
    for seed in range(120):
        text = randomly_carried("step 1 loss 2.31\n" * 5, random.Random(seed))
        # A logger that marks every line as an error has said that something is wrong.
        assert explained(text)["verdict"] in ("nothing_found", "ERROR" in text and "unknown"), text


def test_lost_newlines():
    assert root(CRASH.replace("\n", " ")) == ("RuntimeError", MISMATCH, "model.py", 14, None)


def test_a_traceback_logged_as_a_repr():
    assert root(f"worker failed: {CRASH!r}")[::2] == ("RuntimeError", "model.py", None)


@pytest.mark.parametrize("transport", [repr, *map(TRANSPORTS.get, ("quoted", "commented out", "html"))])
def test_the_last_frame_alone_survives_a_transport(transport):
    error = "ModuleNotFoundError: No module named 'yaml'\n"
    for text in (f'  File "train.py", line 3, in <module>\n    import yaml\n{error}', error):
        assert diagnosis_of(transport(text)) == diagnosis_of(text)


@pytest.mark.parametrize("message", ["'A fine film.<br /><br />It ends well.'", r"'C:\data\_cache'"])
def test_what_only_looks_like_a_transport_stays(message):
    assert root(traceback_of(f"KeyError: {message}"))[1] == message


def test_structured_frames_in_a_json_record():
    record = (
        '{"event": "failed", "exception": [{"exc_type": "KeyError", "exc_value": "\'label\'", "frames": '
        '[{"filename": "/home/user/proj/data.py", "lineno": 9, "name": "load"}]}]}'
    )
    assert root(record) == ("KeyError", "'label'", "data.py", 9, None)


def test_processes_that_write_over_each_other():
    text = (
        "ImportErrorImportError: : no such namehere\nImportError: no such name\nImportError: no such name\n"
    )
    assert root(text)[:2] == ("ImportError", "no such name")
