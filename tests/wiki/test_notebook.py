import json

from samples import MISMATCH

FAIL = f"raise RuntimeError({MISMATCH!r})"


def shown_by(kernel):
    def run(code):
        shown = [m["content"] for m in kernel(code) if m["msg_type"] in ("error", "stream")]
        return [content.get("ename") or content["text"] for content in shown]

    return run


def test_a_real_kernel_explains_a_failing_cell(kernel, tmp_path, trainhelp_command):
    run, data = shown_by(kernel), {"TRAINHELP_DATA": str(tmp_path / "data"), "TRAINHELP_HISTORY": "on"}
    failing = f"def step():\n    {FAIL}\nstep()"
    assert run(f"import os; os.environ |= {data}; 1 / 0") == ["ZeroDivisionError"]
    assert run("%load_ext trainhelp") == []
    error, explanation = run(failing)
    assert error == "RuntimeError"
    assert explanation.startswith("RuntimeError · In[3]:2 in step")
    assert "in_features=288" in explanation
    assert run("1 + 1") == []

    watched = "".join(run("import trainhelp\nwith trainhelp.watch(): step()"))
    assert watched.count("Likely:") == 1 and "In[3]:2 in step" in watched
    sessions = json.loads(trainhelp_command("history", "--json", **data)[1])["sessions"]
    assert [bool(session["answer"]["probes"]) for session in sessions] == [True, False]

    run("%reload_ext trainhelp")
    assert "".join(run(failing)).count("You saw this today") == 1
    run("%unload_ext trainhelp")
    assert run(failing) == ["RuntimeError"]


def test_it_follows_ipythons_ways_of_failing(index, kernel, tmp_path):
    run = shown_by(kernel)
    run("%load_ext trainhelp")
    assert f"In[2]:4 in <module>\n    {FAIL}" in "".join(run(f"%%time\n\nx = 1\n{FAIL}"))
    (script := tmp_path / "train.py").write_text(FAIL)
    assert "train.py:1" in "".join(run(f"%run {script}"))
    assert run("pass") == []
    assert run("prnt(1)") == ["NameError", "trainhelp: no case fits this error.\n"]
    quoting = FAIL[:-1] + " + ''.join(f'\\nstep {n} loss 0.5' for n in range(500)))"
    assert "in_features=288" in "".join(run(quoting))
    for not_a_failure in (
        "raise KeyboardInterrupt",
        "%no_such_magic",
        "def f(:",
        "import bdb; raise bdb.BdbQuit",
        "class Stop(Exception):\n    _render_traceback_ = list\nraise Stop",
    ):
        assert len(run(not_a_failure)) <= 1 and "trainhelp" not in "".join(run(not_a_failure))
