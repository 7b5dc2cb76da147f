"""Who waits for whom. Time alone proves no hang: what each waits for must be unable to arrive."""

import re
from collections.abc import Iterator

from . import thresholds
from .check import Conclusions, Finding, NotSeen, Remark, at
from .records import Job, Json
from .waiting import DEVICE, Stand, named, overlap, patience, positions, stands

FACTS = (
    "seen_worker_stuck",
    "seen_sample_stuck",
    "seen_input_stuck",
    "seen_uneven_batches",
    "seen_rank_left_early",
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
    finding = next(_stuck_loaders(everyone, job), None) or _deadlock(everyone)
    return finding and finding._replace(
        evidence=f"{_how_long(everyone)}: {finding.evidence}.", ends_the_run=True
    )


def _how_long(everyone: list[Stand]) -> str:
    return f"No step for {min(stand.stall['seconds'] for stand in everyone if stand.stall):.0f} s"


def _stuck_loaders(everyone: list[Stand], job: Job) -> Iterator[Finding]:
    for stand in (stand for stand in everyone if stand.stall.get("activity") == "loader"):
        peers = [other for other in everyone if other is not stand and other.collective]
        behind = f"; {positions(peers)}, waiting for {named([stand])}" if peers else ""
        seconds = patience(stand.pulse)
        # A first batch may rightly download, unpack or index the whole dataset.
        under_way = bool(stand.pulse.get("delivered"))
        for stall, worker in _makers(stand, job):
            if (worker or under_way) and _is_blocked(stall, seconds):
                fact, how = "seen_worker_stuck" if worker else "seen_sample_stuck", "is blocked"
            elif under_way and _goes_in_circles(stall, seconds):
                fact, how = (
                    "seen_sample_stuck",
                    f"has looped on one sample for {stall['on_one_sample']:.0f} s",
                )
            else:
                continue
            fact = "seen_input_stuck" if "feeders" in stand.pulse else fact
            place, function = (stall["place"], stall["function"]) if stall["place"] else stall["stack"][0]
            inner = f", inside `{stall['stack'][0][1]}`" * (stall["stack"][0][0] != place)
            who = f"{positions([stand])}; its loader's {worker}" if worker else named([stand])
            yield Finding(fact, f"{who} {how} in `{function}`{at(place)}{inner}{behind}", place, function)


def _makers(stand: Stand, job: Job) -> Iterator[tuple[Json, str]]:
    """The stalls of those that make its batches, each with a name if it is a worker's."""
    if "feeders" in stand.pulse:  # Keras runs the user's loader in any of several threads.
        yield from ((stall, "") for stall in stand.pulse["feeders"] if overlap(stall, stand.stall))
    elif stand.stall.get("fetching"):
        yield stand.stall, ""
    for worker in job.pulses:
        is_its = (worker["host"], worker["parent"]) == (stand.pulse["host"], stand.pulse["pid"])
        if is_its and worker["stall"] and overlap(worker["stall"], stand.stall):
            yield worker["stall"], f"worker {worker['worker']} (pid {worker['pid']})"


def _is_blocked(stall: Json, seconds: float) -> bool:
    """A worker that goes from one slow sample to the next shows the same stack, but it wakes."""
    idle = stall["cpu_share"] < thresholds.IDLE_CPU
    retries = stall["on_one_sample"] >= thresholds.PATIENCE_WITH_RETRIES * seconds
    return idle and (stall["asleep"] >= seconds or retries)  # Threads of its own may be doing the work.


def _goes_in_circles(stall: Json, seconds: float) -> bool:
    """A `for` comes to its end, and so does a loop that is filling memory."""
    long = stall["on_one_sample"] >= thresholds.PATIENCE_WITH_RETRIES * seconds
    return long and stall.get("sample_loops", False) and stall["gained"] < thresholds.GAINED_BY_A_LOOP


def _deadlock(everyone: list[Stand]) -> Finding | None:
    waiting = [stand for stand in everyone if stand.collective]
    if not waiting or len(everyone) < max(everyone[0].pulse.get("world", 0), 2):
        return None
    # A rank that validates or saves will come to the others in the end.
    busy = [stand for stand in everyone if not stand.collective and not stand.has_exited]
    ahead = max(waiting, key=lambda stand: (stand.collective == "backward", stand.passes, _batches(stand)))
    left = [stand for stand in everyone if _has_left_the_loop(stand, ahead)]
    stay = [stand for stand in waiting if stand not in left]
    # Under `join()` the ranks' counts may rightly differ.
    counted = [] if ahead.pulse.get("joins") else left
    owing = [stand for stand in counted if ahead.is_in_a_pass or _is_blocked_after_more(ahead, stand)]
    short = [stand for stand in counted if _batches(stand) < _batches(ahead) and not _broke_off(stand)]
    if short and all(stand in short and stand in owing and _sleeps(stand) for stand in busy):
        return _uneven(short, stay, ahead)
    if busy:
        return None
    calls = {stand.collective for stand in everyone}
    # One call may be a slow transfer, and so may a send and its receive.
    together = len(calls) == 1 or all(any(name in call for call in calls) for name in _PAIRED)
    calling = [] if together else [stand for stand in waiting if stand.collective != DEVICE]
    by_rank = [(stand, test) for stand in calling for test in _rank_tests(stand, waiting)]
    # Any condition counts at a point that the one ahead has passed.
    passed = ahead.is_in_a_pass and ahead.pulse.get("epoch", {}).get("exhausted")
    by_chance = [
        (stand, test)
        for stand in calling
        if not stand.is_in_a_pass and (passed or stand not in left)
        for test in _unshared(stand.stall["conditions"], stand, waiting)
    ]
    if finding := (
        _skipped_steps(owing, stay, ahead)
        or _collective_on_some(by_rank, everyone)
        or _left_early(owing, stay, ahead)
        or _collective_on_some(by_chance, everyone)
    ):
        return finding
    # A wait for the device may be that same call, or work that the GPU has yet to do.
    in_step = len(calls - {DEVICE}) == 1 and all(stand.passes == ahead.passes for stand in everyone)
    if together or in_step:
        return None
    return Finding("seen_ranks_deadlocked", f"{positions(everyone)}. None can go on alone", ahead.place)


def _is_blocked_after_more(ahead: Stand, other: Stand) -> bool:
    """With NCCL, the pass that cannot finish has already returned."""
    return ahead.waits_for_its_device and ahead.passes > other.passes


def _collective_on_some(branches: list[tuple[Stand, str]], everyone: list[Stand]) -> Finding | None:
    """Given the ranks whose call is in a branch that the others did not take, with its condition."""
    if not branches:
        return None
    first, test = branches[0]
    alone = [stand for stand in everyone if stand.place == first.place and test in _tests(stand)]
    others = [stand for stand in everyone if stand not in alone]
    told = f"{positions(alone)}, under `if {test}`, waiting for {named(others)}; {positions(others)}"
    return Finding("seen_collective_on_some_ranks", told, first.place, first.collective)


def _tests(stand: Stand) -> list[str]:
    """An early exit before a training pass skips a batch, which is another fault."""
    return stand.stall.get("conditions", []) + ([] if stand.is_in_a_pass else stand.stall.get("guards", []))


def _unshared(tests: list[str], stand: Stand, group: list[Stand]) -> list[str]:
    """One that holds on every rank, such as `local_rank != -1`, parts none from the others."""
    others = [other for other in group if other is not stand]
    return [test for test in tests if not (others and all(test in _tests(other) for other in others))]


def _rank_tests(stand: Stand, group: list[Stand]) -> list[str]:
    return list(filter(_ABOUT_THE_RANK.search, _unshared(_tests(stand), stand, group)))


def _skipped_steps(owing: list[Stand], stay: list[Stand], ahead: Stand) -> Finding | None:
    if not (skipped := [stand for stand in owing if _skipped(stand, ahead)]):
        return None
    told = (
        f"{positions(stay)}; {named(skipped)} left the loop after as many batches but fewer backward "
        f"passes, and {positions(skipped)}"
    )
    return Finding("seen_rank_skipped_steps", told, ahead.place, ahead.collective)


def _left_early(owing: list[Stand], stay: list[Stand], ahead: Stand) -> Finding | None:
    if not (gone := [s for s in owing if s.passes < ahead.passes and _is_outside(s, ahead, -1)]):
        return None
    told = f"{positions(stay)}; {named(gone)} left training after {gone[0].passes} backward passes"
    return Finding("seen_rank_left_early", f"{told}, and {positions(gone)}", gone[0].place or ahead.place)


def _sleeps(stand: Stand) -> bool:
    return stand.stall.get("asleep", 0) >= patience(stand.pulse) and not stand.stall["activity"]


def _batches(stand: Stand) -> int:
    """In its longest recent epoch. With no loader, all its passes."""
    if epoch := stand.pulse.get("epoch"):
        return max(epoch["batches"], epoch["previous"])
    return stand.passes


def _has_left_the_loop(stand: Stand, ahead: Stand) -> bool:
    if stand is ahead or stand.collective == "backward" or not (stand.stall or stand.has_exited):
        return False
    if epoch := stand.pulse.get("epoch"):
        return epoch["exhausted"] or _is_outside(stand, ahead, -1)
    return stand.has_exited or (_is_outside(stand, ahead, 0) and not _rank_tests(stand, [stand, ahead]))


def _is_outside(stand: Stand, ahead: Stand, loop: int) -> bool:
    """Of the innermost (0) or the outermost (-1) loop that the other is in."""
    loops = ahead.stall["loops"]
    return stand.has_exited or (bool(loops) and loops[loop] not in stand.stall["loops"])


def _broke_off(stand: Stand) -> bool:
    """Its loader had not run out, so that how many batches it holds is unknown."""
    return "epoch" in stand.pulse and not stand.pulse["epoch"]["exhausted"]


def _skipped(stand: Stand, ahead: Stand) -> bool:
    """Both are in the same epoch, where the one ahead is making a pass that the other never made."""
    ours, theirs = stand.pulse.get("epoch"), ahead.pulse.get("epoch")
    if not ours or not theirs or theirs["exhausted"]:
        return False
    return ours["number"] == theirs["number"] and ours["batches"] >= theirs["batches"]


def _uneven(short: list[Stand], stay: list[Stand], ahead: Stand) -> Finding:
    count = _batches(short[0])
    same = [stand for stand in short if _batches(stand) == count]
    told = (
        f"{positions(stay)}; {named(same)} left the loop after {count} batches, "
        f"while {named([ahead])} has at least {_batches(ahead)}; {positions(short)}"
    )
    return Finding("seen_uneven_batches", told, ahead.place, ahead.collective)
