"""The named numbers on one line of a log: `loss=0.3`, `lm loss: 3.1E-01 |`, `'grad_norm': nan`."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..patterns import regex
from .roles import Metric, mentions_validation, metric_named

Row = dict[Metric, float]

MAX_LINE_LENGTH = 1500
_NUMBER = r"(?<![\w.@])(-?(?:\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|(?:nan|NaN|NAN|Nan|inf|Inf|INF)(?:inity)?\b))"
_STEP = Metric("step", "step")
_STEP_TIME = Metric("seconds a step", "step_time")
_LOSS_SCALE = Metric("loss scale", "loss_scale")
# Words that change the meaning of the one after them, as in `lm loss` or `grad norm`.
_TWO_WORD_ENDINGS = (
    "loss",
    "norm",
    "rate",
    "scale",
    "time",
    "acc",
    "accuracy",
    "size",
    "steps",
    "iterations",
)


@lru_cache(maxsize=4096)
def _labelled(before: str) -> Metric | None:
    """The metric that the text before a number names."""
    label = before.removesuffix("tensor(").rstrip(" \t:=['\"#")
    if not label or label[-1] in ",|;-/":
        return None
    if label.endswith("per iteration (ms)"):
        return metric_named("time per iteration")
    if label.endswith(("reducing to", "loss scale to")):
        return _LOSS_SCALE
    words = regex(r"\s?\([\w %]*\)$").sub("", label)
    words = regex(r"[,;|{}\[\]():'\"\t]| - |  ").split(words)[-1].split()
    if not words or "." in words[-1].strip("."):
        return None
    return metric_named(" ".join(words[-2:]) if words[-1].lower() in _TWO_WORD_ENDINGS else words[-1])


class _Reading(NamedTuple):
    at: int
    """Which of the line's numbers it is."""
    metric: Metric
    unit: int = 1
    maybe_a_count: bool = False
    """A whole number after the bare word, as in `loss 3 times`, is more likely part of a sentence."""


def row_of(text: str) -> Row:
    parts = regex(_NUMBER).split(text[:MAX_LINE_LENGTH])
    numbers = parts[1::2]
    return {
        metric: float(numbers[at]) / unit
        for at, metric, unit, maybe_a_count in _readings(*parts[::2])
        if not (maybe_a_count and numbers[at].isdigit())
    }


@lru_cache(maxsize=4096)
def _readings(*texts: str) -> list[_Reading]:
    """What the numbers between these texts mean. A log repeats a few such layouts throughout."""
    readings: list[_Reading] = []
    validating, has_step, named_for_validation = None, False, set[str]()
    for at, (before, after) in enumerate(pairwise(texts)):
        if before == "/" and at and not has_step and not _labelled(texts[at - 1][-60:]):
            readings.append(_Reading(at - 1, _STEP))  # A progress bar's 12/100.
            has_step = True
        elif after.startswith(("s/it", "s/step", "ms/step")):
            readings.append(_Reading(at, _STEP_TIME, 1000 if after[0] == "m" else 1))
        elif metric := _labelled(before[-60:]):
            if metric.validation:
                named_for_validation.add(metric.role)  # After `val_loss`, a plain `loss` is the training's.
            elif metric.role in ("loss", "accuracy"):
                if validating is None:
                    validating = _in_validation("".join(texts[: at + 1])[:200])
                if validating and not (metric.main and metric.role in named_for_validation):
                    metric = metric._replace(name=f"validation {metric.name}", validation=True)
            bare = metric.role == "loss" and before.rstrip(" \t'\"[")[-1] not in ":=("
            readings.append(_Reading(at, _STEP if metric.role == "step" else metric, maybe_a_count=bare))
            has_step |= metric.role == "step"
    return readings


_in_validation = lru_cache(maxsize=1024)(mentions_validation)
