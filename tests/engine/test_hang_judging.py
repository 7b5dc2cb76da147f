"""Stalls that take more ranks, or finer timing, than real processes give."""

import pytest

from trainhelp.engine.observations.observed import judge
from trainhelp.engine.observations.records import Job


def stall(collective="", line=61, until=1000, seconds=60, **more):
    still = {"activity": "", "function": "main", "loops": [], "conditions": [], "asleep": 0, "cpu_share": 0}
    place = f"/a/train.py:{line}"
    return still | {"collective": collective, "place": place, "until": until, "seconds": seconds, **more}


def epoch(batches, exhausted=False):
    return {"number": 1, "batches": batches, "previous": 0, "exhausted": exhausted}


def judged(*ranks):
    usual = {"host": "a", "parent": None, "ending": None, "written": 1000, "patience": 30, "stall": None}
    pulses = [usual | {"rank": n, "pid": n, "world": len(ranks)} | rank for n, rank in enumerate(ranks)]
    return judge(Job([], [], [], pulses))


def test_several_ranks_wait_for_one_that_has_exited():
    waiting = {"stall": stall("all_reduce"), "epoch": epoch(98)}
    gone = {"ending": "finished", "written": 940, "epoch": epoch(97, exhausted=True)}
    [finding] = judged(waiting, waiting, gone, waiting).findings
    assert finding.fact == "seen_uneven_batches"
    assert (
        "ranks 0, 1 and 3 are in all_reduce at train.py:61; rank 2 left the loop after 97" in finding.evidence
    )


@pytest.mark.parametrize(
    ("first", "second", "fact"),
    [
        ({"epoch": epoch(98)}, {"epoch": epoch(98, exhausted=True)}, "seen_rank_skipped_steps"),
        ({"backwards": 97}, {"backwards": 97}, "seen_uneven_batches"),
        ({"epoch": epoch(31)}, {"epoch": epoch(30)}, "seen_rank_left_early"),
        (
            {"epoch": epoch(31)},
            {"epoch": epoch(30), "stall": stall("barrier", 55, loops=["/a/train.py:50"])},
            "seen_ranks_deadlocked",
        ),
    ],
)
def test_a_backward_pass_against_a_barrier(first, second, fact):
    backward = {"stall": stall(activity="backward", loops=["/a/train.py:50"])}
    found = judged(first | backward, {"stall": stall("barrier", 70)} | second).findings
    assert [finding.fact for finding in found] == [fact]


@pytest.mark.parametrize(
    "peer",
    [
        {},
        {"ending": "finished", "written": 1001},
        {"stall": stall(activity="checkpoint", asleep=60)},
        {"stall": stall(activity="backward", cpu_share=1)},
        {"stall": stall("barrier", 70, conditions=["rank == 0"])},
        {"stall": stall("all_reduce", until=941)},
        {"stall": stall("all_reduce"), "pass_seconds": 20},
    ],
    ids=["working", "came", "saving", "computing", "same call", "earlier stall", "slow steps"],
)
def test_waiting_for_a_rank_that_can_still_come_is_only_a_note(peer):
    observed = judged({"stall": stall("barrier")}, peer)
    assert observed.findings == []
    assert "rank 0 is in barrier at train.py:61" in observed.report.remarks[0]
    assert "hangs" in observed.report.not_checked


def on_a_gpu(backwards, batches, call="item", line=61, launched="", exhausted=False, **more):
    blocked = stall(line=line, device_wait=call, launched=launched, cpu_share=1, **more)
    return {"cuda": True, "backwards": backwards, "epoch": epoch(batches, exhausted), "stall": blocked}


IN_THE_LOOP = {"loops": ["/a/train.py:50", "/a/train.py:48"]}


@pytest.mark.parametrize(
    ("first", "second", "facts"),
    [
        (on_a_gpu(98, 98), on_a_gpu(97, 97, "cpu", 70, exhausted=True), ["seen_uneven_batches"]),
        (on_a_gpu(98, 98, exhausted=True), on_a_gpu(97, 97, exhausted=True), ["seen_uneven_batches"]),
        (on_a_gpu(98, 98), on_a_gpu(97, 98, line=70, exhausted=True), ["seen_rank_skipped_steps"]),
        (on_a_gpu(41, 41, **IN_THE_LOOP), on_a_gpu(40, 40, line=70), ["seen_rank_left_early"]),
        (
            on_a_gpu(40, 40, launched="all_reduce", conditions=["rank == 0"]),
            on_a_gpu(41, 41, line=55),
            ["seen_collective_on_some_ranks"],
        ),
        (on_a_gpu(40, 40, conditions=["rank == 0"]), on_a_gpu(40, 40, line=70), []),
        (on_a_gpu(40, 40, conditions=["rank == 0"]), {"backwards": 40, "stall": stall("barrier")}, []),
        (on_a_gpu(98, 98), on_a_gpu(97, 97, "", 70, exhausted=True), []),
        (on_a_gpu(98, 98, "to") | {"cuda": False}, on_a_gpu(97, 97, exhausted=True), []),
    ],
    ids=[
        "uneven",
        "both left",
        "skipped",
        "broke off",
        "alone",
        "logs",
        "slow kernels",
        "computes",
        "no GPU",
    ],
)
def test_with_nccl_ranks_block_on_a_later_line(first, second, facts):
    assert [finding.fact for finding in judged(first, second).findings] == facts


def test_a_condition_that_holds_on_every_rank_is_not_blamed():
    shared = {"conditions": ["args.local_rank != -1"]}
    found = judged({"stall": stall("barrier", **shared)}, {"stall": stall("all_reduce", 70, **shared)})
    assert [finding.fact for finding in found.findings] == ["seen_ranks_deadlocked"]


def test_a_collective_behind_an_early_return_is_on_one_rank():
    guarded = {"stall": stall("barrier", guards=["not (rank != 0)"])}
    [finding] = judged(guarded, {"stall": stall(activity="backward")}).findings
    assert finding.fact == "seen_collective_on_some_ranks"


@pytest.mark.parametrize(
    ("delivered", "changes", "found"),
    [
        (5, {"asleep": 100}, True),
        (5, {"cpu_share": 1, "sample_loops": True}, True),
        (0, {"asleep": 100}, False),
        (0, {"cpu_share": 1, "sample_loops": True}, False),
        (5, {"cpu_share": 1}, False),
        (5, {"cpu_share": 1, "sample_loops": True, "gained": 2**30}, False),
        (5, {"asleep": 100, "cpu_share": 2}, False),
    ],
    ids=["blocked", "loops", "first sleeps", "first loops", "computes", "loads a shard", "its threads work"],
)
def test_a_sample_that_does_not_end(delivered, changes, found):
    making = {"activity": "loader", "fetching": True, "on_one_sample": 100, "gained": 0}
    stuck = stall(seconds=100, stack=[("/a/train.py:61", "__getitem__")], **making | changes)
    findings = judged({"delivered": delivered, "stall": stuck}).findings
    assert [finding.fact for finding in findings] == ["seen_sample_stuck"] * found
