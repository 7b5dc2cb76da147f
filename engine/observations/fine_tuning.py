"""A learning rate that suits fresh weights, used on pretrained ones."""

import math
from statistics import median

from . import thresholds
from .check import Conclusions, Finding, NotSeen, layers_of, listing
from .records import Job, Json, values_of
from .trend import Trend, loss_trend

FACTS = ("seen_rate_high_for_pretrained",)
_ADAPTIVE = ("Adam", "AdamW", "Nadam", "Adamax", "NAdam", "RAdam", "RMSprop", "Lion")
_ADAMS_DEFAULT = 1e-3


def _size(parameters: list[Json]) -> int:
    return sum(math.prod(parameter["shape"]) for parameter in parameters)


def _trained(process: Json) -> list[Json]:
    return [p for p in process["parameters"] if p["in_optimizer"] and p["name"] and p["updates"]]


def tuned(process: Json) -> list[Json]:
    """The pretrained weights that are trained, if they are most of what is."""
    trained = _trained(process)
    pretrained = [parameter for parameter in trained if parameter["loaded"]]
    return pretrained if _size(pretrained) >= thresholds.PRETRAINED_SHARE * _size(trained) else []


def judge(process: Json, job: Job) -> Conclusions:
    if not (pretrained := tuned(process)):
        raise NotSeen("no pretrained weights are trained")
    by_class = [site for site in process["losses"] if "cross_entropy" in site["op"]]
    if len(by_class) != 1 or len(process["optimizers"]) != 1:
        raise NotSeen("that takes one optimizer and one cross-entropy loss")
    optimizer, rate = process["optimizers"][0], max(values_of(process["curves"]["lr"]), default=0.0)
    if optimizer["kind"] not in _ADAPTIVE or rate < thresholds.HIGH_RATE_FOR_PRETRAINED:
        return
    trend = loss_trend(process, thresholds.MIN_STEPS_FOR_A_JUMP)
    chance = math.log(2 if by_class[0]["op"].startswith("binary") else by_class[0]["output_shape"][1])
    if harm := _wrecked(process, pretrained, trend) or _left_at_chance(process, pretrained, trend, chance):
        default = " (its default)" if math.isclose(rate, _ADAMS_DEFAULT, rel_tol=1e-3) else ""
        evidence = (
            f"{optimizer['kind']} at a learning rate of {rate:.3g}{default} updates pretrained layers "
            f"({listing(layers_of(pretrained))}){harm}; chance is {chance:.3g}."
        )
        yield Finding("seen_rate_high_for_pretrained", evidence, optimizer["place"], optimizer["kind"])
    elif process["steps"] < thresholds.MIN_STEPS_FOR_FINE_TUNING and not trend.improved_on_its_first:
        raise NotSeen("the rate is high, and the run too short to show harm")


def _wrecked(process: Json, pretrained: list[Json], trend: Trend) -> str | None:
    """A transformer's matrices shaken hard. Convolutions, and T5's large weights, bear the same rate."""
    matrices = [parameter for parameter in pretrained if len(parameter["shape"]) == 2]
    if _size(matrices) < max(thresholds.LARGE_PRETRAINED_MODEL, _size(pretrained) / 2):
        return None
    update = median(max(values_of(parameter["updates"])) for parameter in matrices)
    jumped = trend.highest > max(thresholds.LOSS_JUMPED * trend.first, trend.first + thresholds.JUMP_IN_NATS)
    had_its_chance = jumped or process["steps"] >= thresholds.MIN_STEPS_FOR_A_TREND
    recovered = trend.improved_on_its_first or trend.end < thresholds.CONVERGED
    if update < thresholds.UPDATE_WRECKS_PRETRAINED or recovered or not had_its_chance:
        return None
    return (
        f" by {update:.1%} of their size in one step. The loss began at {trend.first:.3g}, "
        f"reached {trend.highest:.3g} and ended near {trend.end:.3g}"
    )


def _left_at_chance(process: Json, pretrained: list[Json], trend: Trend, chance: float) -> str | None:
    """A hard task looks the same, so this needs a new head, and Keras, whose `"adam"` hides its rate."""
    new_head = len(pretrained) < len(_trained(process))
    long_enough = process["steps"] >= thresholds.MIN_STEPS_FOR_FINE_TUNING
    stuck = trend.end > thresholds.NEAR_CHANCE * chance
    return f", and {trend}" if "trainings" in process and new_head and long_enough and stuck else None
