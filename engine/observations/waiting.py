"""Where each rank stands when steps have stopped, and how to say it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from . import thresholds
from .check import at
from .records import Job, Json

_ACTIVITIES = {
    "backward": "in backward",
    "loader": "waiting for a batch",
    "checkpoint": "saving a checkpoint",
    "forward": "in the forward pass",
    "optimizer": "in the optimizer's step",
    "import": "in an import",
}

DEVICE = "device"
_WAITS_WITHOUT_A_GPU = ("item", "wait")
"""These take no time of their own, so on the CPU too they can only be waiting."""


class Stand(NamedTuple):
    """A process's pulse, and its stall: empty if it is moving or has exited."""

    pulse: Json
    stall: Json
    has_exited: bool = False

    @property
    def rank(self) -> int:
        return self.pulse["rank"] or 0

    @property
    def place(self) -> str:
        return self.stall.get("place", "")

    @property
    def collective(self) -> str:
        """Where it waits for its peers. A GPU's wait spins, but on a CPU a busy backward pass is at work."""
        if self.stall.get("activity") == "backward" and not self.stall["collective"]:
            return (
                "backward" if self.pulse.get("cuda") or self.stall["cpu_share"] < thresholds.IDLE_CPU else ""
            )
        if self.waits_for_its_device:
            return self.stall["launched"] or DEVICE
        return self.stall.get("collective", "")

    @property
    def waits_for_its_device(self) -> bool:
        """With NCCL, a collective that cannot finish blocks whatever reads from the GPU next."""
        call = self.stall.get("device_wait")
        elsewhere = self.stall.get("collective") or self.stall.get("activity") in ("backward", "loader")
        return bool(call and not elsewhere and (self.pulse.get("cuda") or call in _WAITS_WITHOUT_A_GPU))

    @property
    def passes(self) -> int:
        """Backward passes, with the one that it is in."""
        return self.pulse.get("backwards", 0) + (self.collective == "backward")

    @property
    def doing(self) -> str:
        if not self.stall:
            return "gone, having finished" if self.has_exited else "still working"
        if self.waits_for_its_device:
            after = f", after {self.collective}" * (self.collective != DEVICE)
            return f"blocked in `{self.stall['device_wait']}`{at(self.place)}{after}"
        if self.collective:
            return f"in {self.collective}{at(self.place)}"
        function = self.stall["function"].strip("<>")
        fallback = "stopped" if function in ("", "module") else f"in `{function}`"
        return _ACTIVITIES.get(self.stall["activity"], fallback) + at(self.place)


def patience(pulse: Json) -> float:
    return max(pulse["patience"], thresholds.PASSES_IN_A_HANG * pulse.get("pass_seconds", 0))


def overlap(first: Json, second: Json) -> bool:
    """Whether two stalls were under way together, and not one after the other on clocks that differ."""
    began = max(stall["until"] - stall["seconds"] for stall in (first, second))
    shorter = min(first["seconds"], second["seconds"])
    return min(first["until"], second["until"]) - began > thresholds.SHARED_STALL * shorter


def stands(job: Job) -> list[Stand]:
    """Of the ranks, or else of the processes that train, at the latest stall. Empty if there was none."""
    pulses = [pulse for pulse in job.pulses if pulse.get("worker") is None]
    # After an elastic restart a rank has several records, of which the last one counts.
    ranks = list({pulse["rank"]: pulse for pulse in pulses if pulse.get("world")}.values())
    pulses = ranks or [pulse for pulse in pulses if pulse.get("backwards") or pulse.get("loading")]
    stalled = [pulse for pulse in pulses if pulse["stall"] and pulse["stall"]["seconds"] >= patience(pulse)]
    if not stalled:
        return []
    latest = max((pulse["stall"] for pulse in stalled), key=lambda stall: stall["until"] - stall["seconds"])
    found: list[Stand] = []
    for pulse in pulses:
        # A rank that finished just after the stall is the one that was waited for, and came.
        if pulse["ending"] == "finished" and pulse["written"] + patience(pulse) <= latest["until"]:
            found.append(Stand(pulse, {}, has_exited=True))
        else:
            found.append(
                Stand(pulse, pulse["stall"] if pulse in stalled and overlap(pulse["stall"], latest) else {})
            )
    return found if ranks else [stand for stand in found if stand.stall]


def named(group: Sequence[Stand]) -> str:
    """`rank 2`, or `ranks 0, 1 and 3`."""
    if not group[0].pulse.get("world"):
        return "the training process"
    numbers = [str(stand.rank) for stand in group]
    if len(numbers) > thresholds.MAX_RANKS_NAMED:
        numbers[thresholds.MAX_RANKS_NAMED :] = [f"{len(numbers) - thresholds.MAX_RANKS_NAMED} more"]
    return f"ranks {', '.join(numbers[:-1])} and {numbers[-1]}" if numbers[1:] else f"rank {numbers[0]}"


def positions(group: Sequence[Stand]) -> str:
    alike: dict[str, list[Stand]] = defaultdict(list)
    for stand in group:
        alike[stand.doing].append(stand)
    return "; ".join(f"{named(same)} {'are' if same[1:] else 'is'} {doing}" for doing, same in alike.items())
