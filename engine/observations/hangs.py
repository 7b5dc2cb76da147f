"""Who waits for whom. Time alone proves no hang: what each waits for must be unable to arrive."""

import re
from collections.abc import Iterator
from itertools import chain

from . import thresholds
from .check import Conclusions, Finding, NotSeen, Remark, at
from .records import Job, Json
from .waiting import Stand, named, overlap, patience, positions, stands

FACTS = (
    "seen_worker_stuck",
    "seen_input_stuck",
    "seen_uneven_batches",
    "seen_rank_skipped_steps",
    "seen_collective_on_some_ranks",
    "seen_ranks_deadlocked",
)
_ABOUT_THE_RANK = re.compile(
    r"rank|main_process|is_main|master|global_zero|process_(zero|index)", re.IGNORECASE
)
_PAIRED = ("send", "recv")


def judge(_: Json, job: Job) -> Conclusions:
    if not job.pulses and not job.trainers:
        raise NotSeen("no process was watched")
    if reason := next((p["off"]["hangs"] for p in job.processes if "hangs" in p["off"]), None):
        raise NotSeen(f"the hangs probe failed: {reason}")
    everyone = stands(job)
    if finding := find(job):
        yield finding
    elif any(stand.stall and stand.pulse["ending"] != "finished" for stand in everyone):
        yield Remark(f"{_how_long(everyone)}: {positions(everyone)}.")
        raise NotSeen("steps had stopped, but that may have been slow work")


def find(job: Job) -> Finding | None:
    everyone = stands(job)
    stuck = chain(_stuck_inputs(everyone, job), _stuck_workers(everyone, job))
    finding = next(stuck, None) or _deadlock(everyone)
    return finding and finding._replace(
        evidence=f"{_how_long(everyone)}: {finding.evidence}.", ends_the_run=True
    )


def _how_long(everyone: list[Stand]) -> str:
    return f"No step for {min(stand.stall['seconds'] for stand in everyone if stand.stall):.0f} s"


def _stuck_inputs(everyone: list[Stand], job: Job) -> Iterator[Finding]:
    """Keras runs the user's loader in a thread, or in a PyDataset's process."""
    for stand in (s for s in everyone if s.stall.get("activity") == "loader" and "feeders" in s.pulse):
        process = stand.pulse["host"], stand.pulse["pid"]
        workers = [each["stall"] for each in job.pulses if (each["host"], each["parent"]) == process]
        for stall in filter(None, [*stand.pulse["feeders"], *workers]):
            # It may be waiting for another thread, which is at work.
            idle = stall["cpu_share"] < thresholds.IDLE_CPU and overlap(stall, stand.stall)
            if idle and stall["place"] and _is_stuck(stall, patience(stand.pulse)):
                told = f"training waits for a batch, and `{stall['function']}` is blocked{at(stall['place'])}"
                yield Finding("seen_input_stuck", told, stall["place"], stall["function"])


def _stuck_workers(everyone: list[Stand], job: Job) -> Iterator[Finding]:
    for stand in (stand for stand in everyone if stand.stall.get("activity") == "loader"):
        for worker in job.pulses:
            is_its = (worker["host"], worker["parent"]) == (stand.pulse["host"], stand.pulse["pid"])
            stall = worker["stall"]
            if is_its and stall and overlap(stall, stand.stall) and _is_stuck(stall, patience(stand.pulse)):
                place, function = (stall["place"], stall["function"]) if stall["place"] else stall["stack"][0]
                inner = f", inside `{stall['stack'][0][1]}`" * (stall["stack"][0][0] != place)
                told = (
                    f"{positions([stand])}; its loader's worker {worker['worker']} (pid {worker['pid']}) "
                    f"is blocked in `{function}`{at(place)}{inner}"
                )
                peers = [other for other in everyone if other is not stand and other.collective]
                behind = f"; {positions(peers)}, waiting for {named([stand])}" if peers else ""
                yield Finding("seen_worker_stuck", told + behind, place, function)


def _is_stuck(stall: Json, seconds: float) -> bool:
    """A worker that goes from one slow sample to the next shows the same stack, but it wakes."""
    retries = stall["on_one_sample"] >= thresholds.PATIENCE_WITH_RETRIES * seconds
    return stall["asleep"] >= seconds or (retries and stall["cpu_share"] < thresholds.IDLE_CPU)


def _deadlock(everyone: list[Stand]) -> Finding | None:
    waiting = [stand for stand in everyone if stand.collective]
    if not waiting or len(everyone) < max(everyone[0].pulse.get("world", 0), 2):
        return None
    # A rank that validates or saves will come to the others in the end.
    busy = [stand for stand in everyone if not stand.collective and not stand.has_exited]
    ahead = max(waiting, key=lambda stand: (stand.collective == "backward", _batches(stand)))
    left = [stand for stand in everyone if _has_left_the_loop(stand, ahead)]
    stay = [stand for stand in waiting if stand not in left]
    short = [stand for stand in left if _batches(stand) < _batches(ahead)]
    if short and all(stand in short and ahead.collective == "backward" and _sleeps(stand) for stand in busy):
        return _uneven(short, stay, ahead)
    calls = {stand.collective for stand in everyone}
    # One call may be a slow transfer, and so may a send and its receive.
    if busy or len(calls) == 1 or all(any(call.startswith(name) for call in calls) for name in _PAIRED):
        return None
    if alone := _alone(waiting, left):
        others = [stand for stand in everyone if stand not in alone]
        first, conditions = alone[0], alone[0].stall["conditions"]
        condition = next((text for text in conditions if _ABOUT_THE_RANK.search(text)), conditions[0])
        told = f"{positions(alone)}, under `if {condition}`, waiting for {named(others)}; {positions(others)}"
        return Finding("seen_collective_on_some_ranks", told, first.place, first.collective)
    if ahead.collective == "backward" and (skipped := [each for each in left if _skipped(each, ahead)]):
        told = (
            f"{positions(stay)}; {named(skipped)} left the loop after as many batches but fewer backward "
            f"passes, and {positions(skipped)}"
        )
        return Finding("seen_rank_skipped_steps", told, ahead.place, ahead.collective)
    return Finding("seen_ranks_deadlocked", f"{positions(everyone)}. None can go on alone", ahead.place)


def _sleeps(stand: Stand) -> bool:
    return stand.stall.get("asleep", 0) >= patience(stand.pulse) and not stand.stall["activity"]


def _batches(stand: Stand) -> int:
    """In its longest recent epoch. With no loader, all its passes, the one that it is in included."""
    if epoch := stand.pulse.get("epoch"):
        return max(epoch["batches"], epoch["previous"])
    return stand.pulse.get("backwards", 0) + (stand.collective == "backward")


def _has_left_the_loop(stand: Stand, ahead: Stand) -> bool:
    if stand is ahead or stand.collective == "backward" or not (stand.stall or stand.has_exited):
        return False
    if stand.has_exited:
        return True
    if epoch := stand.pulse.get("epoch"):
        return epoch["exhausted"]
    loops = ahead.stall["loops"]
    return bool(loops) and loops[0] not in stand.stall["loops"] and not _is_under_a_rank_test(stand)


def _skipped(stand: Stand, ahead: Stand) -> bool:
    """Both are in the same epoch, where the one ahead is making a pass that the other never made."""
    ours, theirs = stand.pulse.get("epoch"), ahead.pulse.get("epoch")
    return bool(ours and theirs and not theirs["exhausted"] and ours["number"] == theirs["number"])


def _is_under_a_rank_test(stand: Stand) -> bool:
    return any(map(_ABOUT_THE_RANK.search, stand.stall["conditions"]))


def _alone(waiting: list[Stand], left: list[Stand]) -> list[Stand]:
    """The ranks whose call is in a branch that the others did not take."""
    for candidates in (
        [stand for stand in waiting if _is_under_a_rank_test(stand)],
        [s for s in waiting if s.collective != "backward" and s not in left and s.stall["conditions"]],
    ):
        if candidates:
            return [stand for stand in candidates if stand.place == candidates[0].place]
    return []


def _uneven(short: list[Stand], stay: list[Stand], ahead: Stand) -> Finding:
    count = _batches(short[0])
    same = [stand for stand in short if _batches(stand) == count]
    told = (
        f"{positions(stay)}; {named(same)} left the loop after {count} batches, "
        f"while {named([ahead])} has at least {_batches(ahead)}; {positions(short)}"
    )
    return Finding("seen_uneven_batches", told, ahead.place, ahead.collective)
