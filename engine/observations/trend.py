"""What the training loss did over the run."""

from statistics import fmean, median
from typing import NamedTuple

from . import thresholds
from .check import NotSeen
from .records import Json, Points, values_of


class Trend(NamedTuple):
    first: float
    start: float
    end: float
    highest: float

    @property
    def fall(self) -> float:
        return (self.start - self.end) / (abs(self.start) or 1)

    @property
    def learned(self) -> bool:
        return self.fall > thresholds.LEARNED

    @property
    def improved_on_its_first(self) -> bool:
        """The first loss is the only one that a wild first update has not inflated."""
        return self.end < self.first - thresholds.LEARNED * abs(self.first)

    @property
    def was_thrown_off(self) -> bool:
        """It jumped above its first value, and never got far below it."""
        jumped = self.first > 0 and self.highest > thresholds.LOSS_JUMPED * self.first
        return (jumped and not self.improved_on_its_first) or (self.blew_up and self.end > self.first / 2)

    @property
    def blew_up(self) -> bool:
        return self.first > 0 and self.highest > thresholds.LOSS_BLEW_UP * self.first

    def __str__(self) -> str:
        return f"the loss went from {self.start:.3g} to {self.end:.3g}"


def diverged(first: float, later: float) -> bool:
    return later > thresholds.LOSS_DIVERGED * max(first, thresholds.LEAST_FIRST_LOSS)


def loss_trend(process: Json, least: int = thresholds.MIN_STEPS_FOR_A_TREND) -> Trend:
    losses: list[Points] = list(process["curves"]["losses"].values())
    if process.get("in_turns") or (
        len(losses) > 1 and (len(process["optimizers"]) > 1 or "trainings" in process)
    ):
        raise NotSeen("several losses are trained, and any of them may rightly stand still")
    values = values_of(max(losses, key=len)) if losses else []
    if len(values) < least:
        raise NotSeen(f"fewer than {least} finite losses")
    start, end = values[: max(3, len(values) // 20)], values[-len(values) // 4 :]
    return Trend(values[0], fmean(start), fmean(end), max(values))


def trend_if_any(process: Json) -> Trend | None:
    try:
        return loss_trend(process)
    except NotSeen:
        return None


def has_converged(process: Json) -> bool:
    trend = trend_if_any(process)
    return trend is not None and any(0 <= trend.end < _small_loss(site) for site in process["losses"][:1])


def _small_loss(site: Json) -> float:
    """A loss is small only on a scale: cross-entropy has its own, and a regression that of its targets."""
    batches = [batch for batch in site["batches"] if "high" in batch]
    if not batches:
        return 0
    if "commonest" not in batches[0]:
        error = thresholds.SMALL_ERROR * median(batch["high"] - batch["low"] for batch in batches)
        return min(error, error**2)  # Whether the loss is absolute or squared.
    # With a rare class, guessing costs little. How often neighbouring rows differ tells how rare it is.
    variety = fmean(batch["changes"] / batch["kept"] for batch in batches)
    return min(thresholds.CONVERGED, variety) if len(site["output_shape"]) <= 2 else thresholds.CONVERGED
