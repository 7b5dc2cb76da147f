"""Shapes in a list of numbers. Each test is strict: a false alarm costs more than a miss."""

import math
from itertools import groupby, pairwise

# Beyond twenty classes almost any loss is near some logarithm, so only well-known counts are tried.
CLASS_COUNTS = (*range(2, 21), 26, 37, 43, 47, 50, 62, 100, 101, 102, 120, 200, 256, 365, 1000)


def quantile(values: list[float], share: float) -> float:
    return sorted(values)[round(share * (len(values) - 1))]


def median(values: list[float]) -> float:
    return quantile(values, 0.5)


def smoothed(values: list[float]) -> list[tuple[int, float]]:
    """The middle index and the median of each of up to forty stretches."""
    size = math.ceil(len(values) / 40)
    starts = range(0, len(values) - size + 1, size)
    return [(start + size // 2, median(values[start : start + size])) for start in starts]


def tail(values: list[float], at_least: int = 3) -> list[float]:
    return values[-max(at_least, len(values) // 10) :]


def _jitter(values: list[float]) -> float:
    """The usual change from one positive value to the next, as a logarithm."""
    return median([abs(math.log(after) - math.log(before)) for before, after in pairwise(values)])


def stretches(flags: list[bool]) -> list[range]:
    found: list[range] = []
    start = 0
    for flag, group in groupby(flags):
        end = start + len(list(group))
        found += [range(start, end)] if flag else []
        start = end
    return found


def lasting_nan(values: list[float], *, may_mean_missing: bool) -> int | None:
    """Where the values turn NaN or infinite for good, or for a long stretch."""
    gaps = stretches([not math.isfinite(value) for value in values])
    if not gaps:
        return None
    last = gaps[-1]
    if last.stop == len(values):
        longest_before = max(map(len, gaps[:-1]), default=0)
        outlasts = len(last) > longest_before + 1 or not gaps[:-1] or not may_mean_missing
        if outlasts and (len(last) > 1 or math.isnan(values[-1])):
            return last.start
    # A scaler's search can give non-finite values at the very start.
    lasting = (gap.start for gap in gaps if len(gap) >= 5 and gap.start > 0 and not may_mean_missing)
    return next(lasting, None)


def falls_to_zero(values: list[float]) -> int | None:
    """Where the values become exactly zero for good, from a level that rounding cannot explain."""
    zeros = stretches([value == 0 for value in values])
    if not zeros or zeros[-1].stop < len(values) or len(zeros[-1]) < min(3, max(2, len(values))):
        return None
    start = zeros[-1].start
    return start if start == 0 or (len(zeros) == 1 and abs(values[start - 1]) > 0.05) else None


def divergence(values: list[float]) -> int | None:
    """Where a loss was lowest, if it has since risen far beyond its noise and stayed there."""
    if len(values) < 5 or min(values) <= 0:
        return None
    levels = smoothed(values)
    lowest_at, lowest = min([(0, values[0]), *levels], key=lambda level: level[1])
    end = tail(values)
    rise = math.log(quantile(end, 0.1)) - math.log(lowest)
    if rise < math.log(2.5) or rise < 4 * _jitter(values):
        return None
    start = max(values[0], levels[0][1]) if lowest_at else values[0]
    if median(end) > 2 * start:
        return lowest_at
    # Back near the first value, it may only be the next fold or stage starting.
    risen = [level for at, level in levels if at > lowest_at and level > 2 * lowest]
    settled = len(risen) >= 6 and median(end) > 0.85 * median(risen[:3])
    return lowest_at if settled and median(end) > 0.6 * start else None


def explodes(norms: list[float], latest: list[float]) -> bool:
    return max(latest) > 5 * quantile(norms, 0.3)


def chance_level(values: list[float]) -> int | None:
    """The number of classes whose logarithm the loss sits at."""
    levels = [level for _, level in smoothed(values[len(values) // 5 :])]
    level = median(levels)
    classes = min(CLASS_COUNTS, key=lambda count: abs(math.log(count) - level))
    chance = math.log(classes)
    near = abs(level - chance) < 0.008 + 0.002 * chance
    steady = quantile(levels, 0.9) - quantile(levels, 0.1) < 0.04 and median(tail(values)) > chance - 0.012
    return classes if near and steady else None


def is_constant(values: list[float]) -> bool:
    return max(values) - min(values) <= 0.002 * abs(median(values))


def has_fallen(values: list[float], factor: float = 0.8) -> bool:
    return len(values) >= 2 and median(tail(values, 1)) < factor * median(values[: max(1, len(values) // 10)])


def turns_upward(values: list[float], factor: float) -> int | None:
    """Where a validation loss was best, if it has since climbed by this factor and beyond its noise."""
    if len(values) < 5 or min(values) <= 0:
        return None
    best_at = min(range(len(values)), key=values.__getitem__)
    best = median(values[max(0, best_at - 1) : best_at + 2]) if len(values) > 12 else values[best_at]
    end = tail(values, 2)
    rise = math.log(min(end)) - math.log(best)
    early = best_at <= 0.7 * (len(values) - 1)
    return best_at if early and rise > math.log(factor) and rise > 2 * _jitter(values) else None


def collapse(scores: list[float]) -> int | None:
    """Where a score was best, if it has since lost much of it."""
    if len(scores) < 6:
        return None
    best_at = max(range(len(scores)), key=scores.__getitem__)
    best = median(scores[max(0, best_at - 1) : best_at + 2])
    noise = median([abs(after - before) for before, after in pairwise(scores[: max(best_at + 1, 4)])])
    lost = best - scores[-1]
    lasting = max(tail(scores, 2)) < 0.9 * best
    return best_at if best > 0.2 and lost > 0.3 * best and lost > 5 * noise and lasting else None


def periodic_spikes(values: list[float]) -> list[int]:
    """Where a loss jumps and comes back, if it does so at even intervals."""
    if len(values) < 30 or min(values) <= 0:
        return []
    threshold = max(2.0, math.exp(min(8 * _jitter(values), 700)))
    jumps = (at for at in range(5, len(values)) if values[at] > threshold * values[at - 1])
    spikes = [at for at in jumps if values[at] > threshold * median(values[at - 5 : at])]
    gaps = [after - before for before, after in pairwise(spikes)]
    return spikes if len(gaps) >= 2 and min(gaps) >= 5 and max(gaps) <= 1.1 * min(gaps) + 1 else []


def keeps_growing(values: list[float], factor: float) -> bool:
    if len(values) < 8 or min(values) <= 0:
        return False
    levels = [level for _, level in smoothed(values)][1:]
    rises = sum(after > before for before, after in pairwise(levels))
    growth = levels[-1] - levels[0]
    still_rising = levels[-1] - levels[len(levels) * 2 // 3] > 0.15 * growth
    return levels[-1] > factor * levels[0] and rises >= 0.8 * (len(levels) - 1) and still_rising
