"""What is read from the source around a blocked frame, and the filter for the warning on a fork."""

import sys
import threading
import types
import warnings

import pytest

from trainhelp.probes.guest import forks, source


def seen(tmp_path, text, reader):
    """Runs the text, in which any call of `stop` or of a method of `x` reads the caller's frame."""
    found = []

    def stop(*_):
        found.append(reader(sys._getframe(1)))
        return True

    x = type("Tensor", (), dict.fromkeys(("item", "to", "sum", "__bool__"), stop))()
    dist = types.SimpleNamespace(all_reduce=id, gather=id)
    (path := tmp_path / "train.py").write_text(text)
    exec(compile(text, path, "exec"), {"stop": stop, "x": x, "rank": 0, "dist": dist, "torch": dist})
    return found[0]


@pytest.mark.parametrize(
    ("text", "conditions", "guards"),
    [
        ("if rank == 0:\n    stop()", ["rank == 0"], []),
        ("if rank:\n    pass\nelse:\n    stop()", ["not (rank)"], []),
        ("if stop():\n    pass", [], []),
        ("def log():\n    if rank:\n        return\n    stop()\nlog()", [], ["not (rank)"]),
        ("if rank == 0:\n    def log():\n        stop()\nlog()", [], []),
        ("try:\n    1 / 0\nexcept Exception:\n    if not rank:\n        stop()", ["not rank"], []),
    ],
)
def test_the_conditions_are_those_that_hold_at_the_line(tmp_path, text, conditions, guards):
    found = seen(tmp_path, text, source.surroundings)
    assert (found.conditions, found.guards) == (conditions, guards)


@pytest.mark.parametrize(
    ("text", "wait"),
    [
        ("print(1, x.item())", ("item", "")),
        ("y = [\n    x.to(\n        0)]", ("to", "")),
        ("if x:\n    pass", ("if", "")),
        ("dist.all_reduce(x)\nx.item()", ("item", "all_reduce")),
        ("torch.gather(x)\nx.item()", ("item", "")),
        ("dist.gather(x)\nif not rank:\n    x.item()", ("item", "")),
        ("float(x.sum())", ("", "")),
    ],
)
def test_a_wait_for_the_device_is_the_call_in_progress(tmp_path, text, wait):
    assert seen(tmp_path, text, source.device_wait) == wait


@pytest.mark.parametrize(("other", "warned"), [("trainhelp-pulse", 0), ("theirs", 1)])
def test_a_fork_warns_only_of_the_scripts_own_threads(monkeypatch, other, warned):
    monkeypatch.setattr(threading, "enumerate", lambda: [threading.Thread(), threading.Thread(name=other)])
    with warnings.catch_warnings(record=True, action="always") as caught:
        forks.excuse_our_threads()
        message = "This process (pid=1) is multi-threaded, use of fork() may lead to deadlocks in the child."
        warnings.warn(message, DeprecationWarning, stacklevel=1)
    assert len(caught) == warned
