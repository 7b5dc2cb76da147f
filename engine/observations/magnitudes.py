"""Gradients, updates and activations that are far too large or too small."""

from statistics import median

from . import nan, thresholds
from .check import Conclusions, Finding, NotSeen, Remark, layers_of, listing
from .fine_tuning import tuned
from .records import Job, Json, values_of
from .trend import diverged, has_converged, loss_trend, trend_if_any

DIVERGENCE = ("seen_exploding_through_time", "seen_exploding_through_depth", "seen_divergence")
UPDATES = (
    "seen_rate_ran_out",
    "seen_updates_rounded_away",
    "seen_updates_too_large",
    "seen_updates_too_small",
)


def _matrices(process: Json) -> list[Json]:
    """The trained weights in the order of use. Biases and scales start at 0 or 1, which skews any ratio."""
    chosen = [
        p for p in process["parameters"] if len(p.get("shape", ())) > 1 and p["in_optimizer"] and p["name"]
    ]
    return sorted(chosen, key=lambda parameter: parameter.get("order", 0))


def _optimizer(process: Json) -> Json:
    if stepped := [each for each in process["optimizers"] if each["steps"] and "lr" in each]:
        return max(stepped, key=lambda each: each["steps"])
    raise NotSeen("no optimizer made a step")


def _named(optimizer: Json, process: Json) -> str:
    peak = max(values_of(process["curves"]["lr"]), default=optimizer["lr"])
    return f"{optimizer['kind']} at a learning rate of {peak:.3g}"


def judge_divergence(process: Json, job: Job) -> Conclusions:
    if not (course := _runaway_course(process)):
        return
    optimizer, norms = _optimizer(process), values_of(process["curves"]["grad_norm"]) or [0.0]
    told = f"{course}. The gradient norm was {norms[0]:.3g} at first and {max(norms):.3g} at most"
    told += f", with {_named(optimizer, process)}."
    measured = [parameter for parameter in _matrices(process) if parameter["gradients"]]
    if recurrent := [
        parameter
        for parameter in measured
        if any(word in parameter["name"] for word in ("weight_hh", "recurrent_kernel"))
    ]:
        place = recurrent[0].get("place", "")
        yield Finding("seen_exploding_through_time", told, place, layers_of(recurrent)[0])
    elif measured and nan.started_huge(process):
        worst = max(measured, key=lambda parameter: parameter["gradients"][0][1])
        yield Finding("seen_exploding_through_depth", told, worst.get("place", ""), layers_of([worst])[0])
    else:
        yield Finding("seen_divergence", told, optimizer["place"])


def _runaway_course(process: Json) -> str | None:
    event = nan.first_harmful_event(process)
    if event and nan.climbed_before(event, process):
        reached = "".join(f"reached {loss:.3g} and " for loss in event["recent_losses"][-1:])
        return f"The loss {reached}overflowed at step {event['step']}"
    if nan.started_huge(process):
        return "The outputs were huge before any update"
    if event:
        return None
    trend, norms = loss_trend(process), values_of(process["curves"]["grad_norm"]) or [0.0]
    shot_up = (
        trend.blew_up
        and not trend.improved_on_its_first
        and max(norms) > thresholds.GRADIENT_SHOT_UP * norms[0] > 0
    )
    if not (shot_up or (trend.first > 0 and diverged(trend.first, trend.end))):
        return None
    if any(map(_targets_grew, process["losses"])):
        raise NotSeen("the loss rose with its targets, as it does in Q-learning")
    return f"The loss rose from {trend.first:.3g} to {trend.highest:.3g}"


def _targets_grew(site: Json) -> bool:
    sizes = [max(-b["low"], b["high"]) for b in site["batches"] if "high" in b and "commonest" not in b]
    return bool(sizes) and thresholds.TARGETS_GREW * sizes[0] < sizes[-1] < thresholds.HUGE_OUTPUT * sizes[0]


def judge_updates(process: Json, job: Job) -> Conclusions:
    optimizer = _optimizer(process)
    if finding := _rate_ran_out(process, optimizer):
        yield Remark(finding.evidence) if has_converged(process) else finding
        return
    trend, moving = loss_trend(process), [each for each in _matrices(process) if each["updates"]]
    if not moving:
        raise NotSeen("no weight matrix was updated")
    stuck = [p for p in moving if p["dtype"] in ("bfloat16", "float16") and not any(values_of(p["updates"]))]
    # Any update is large beside a weight that started at zero, as half of an adapter does.
    boldest = median([max(values_of(p["updates"])) for p in moving if not p["started_at_zero"]] or [0])
    largest = max(median(values_of(parameter["updates"])) for parameter in moving)
    rates, place, told = (
        values_of(process["curves"]["lr"]),
        optimizer["place"],
        f"With {_named(optimizer, process)}",
    )
    warming_up = bool(rates) and rates[len(rates) // 2] < rates[-1]
    floor = thresholds.UPDATE_TOO_SMALL_FOR_PRETRAINED if tuned(process) else thresholds.UPDATE_TOO_SMALL
    if len(stuck) > thresholds.ROUNDED_AWAY * len(moving) and not warming_up:
        evidence = f"{told}, {len(stuck)} {stuck[0]['dtype']} weights get gradients but never change."
        yield Finding("seen_updates_rounded_away", evidence, place, listing(layers_of(stuck)))
    elif boldest > thresholds.UPDATE_TOO_LARGE and trend.was_thrown_off:
        evidence = f"{told}, one update changed the weights by {boldest:.0%} of their size, and {trend}."
        yield Finding("seen_updates_too_large", evidence, place)
    elif largest < floor and not (trend.learned or warming_up or has_converged(process)):
        evidence = f"{told}, an update moves no layer by more than {largest:.1g} of its size, and {trend}."
        yield Finding("seen_updates_too_small", evidence, place)
    elif boldest > thresholds.UPDATE_WORTH_A_REMARK and trend.was_thrown_off:
        yield Remark(
            f"{told}, one update changed the weights by {boldest:.0%} of their size. The loss began at "
            f"{trend.first:.3g}, rose to {trend.highest:.3g} and ended near {trend.end:.3g}. Try a much "
            "lower rate, above all on pretrained weights."
        )


def _rate_ran_out(process: Json, optimizer: Json) -> Finding | None:
    points = process["curves"]["lr"]
    if len(points) < thresholds.MIN_STEPS_FOR_A_TREND or len(process["optimizers"]) > 1:
        return None
    top = max(values_of(points))
    last_useful = max((step for step, rate in points if rate > thresholds.RATE_RAN_OUT * top), default=0)
    if points[-1][1] > thresholds.RATE_RAN_OUT * top:
        return None
    if last_useful > (1 - thresholds.SHARE_OF_RUN_WITHOUT_A_RATE) * process["steps"]:
        return None
    course = (
        f"fell from {top:.3g} to {points[-1][1]:.3g}, and was spent by step {last_useful + 1}"
        if top
        else "was 0 in all"
    )
    return Finding(
        "seen_rate_ran_out", f"The learning rate {course} of {process['steps']} steps.", optimizer["place"]
    )


def judge_vanishing(process: Json, job: Job) -> Conclusions:
    layers = [p for p in _matrices(process) if "order" in p and len(p["gradients"]) >= thresholds.MIN_LOOKS]
    if len(layers) < 2:
        raise NotSeen("fewer than two layers were traced")
    if any(parameter.get("started_at_zero") for parameter in layers):
        raise NotSeen("layers that start at zero hold back the gradient on purpose")
    if tuned(process):
        raise NotSeen("pretrained layers rightly get far less gradient than a new head")
    sizes = [median(values_of(layer["gradients"])) for layer in layers]
    # One small gradient, as of an attention query at the start, is usual. They vanish together.
    early = max(sizes[: len(sizes) // 4 + 1])
    if (
        len(layers) >= thresholds.MIN_DEPTH_FOR_VANISHING
        and sizes[0] > 0
        and early < thresholds.VANISHED * sizes[-1]
        and not ((trend := loss_trend(process)).learned or has_converged(process))
    ):
        start, end = layers_of(layers[:1])[0], layers_of(layers[-1:])[0]
        evidence = f"The gradient is {sizes[-1]:.2g} at {end} but {sizes[0]:.2g} at {start}, and {trend}."
        yield Finding("seen_vanishing_gradients", evidence, layers[0]["place"], start)


def judge_dead_units(process: Json, job: Job) -> Conclusions:
    if not process["activations"]:
        raise NotSeen("no ReLU was traced")
    for activation in process["activations"]:
        silent = values_of(activation["silent"])[-2:]
        enough = activation["rows"] >= thresholds.MIN_ROWS_FOR_DEAD_UNITS and len(silent) == 2
        if enough and min(silent) >= thresholds.DEAD_UNITS:
            layer = activation["after"] or activation["layer"]
            told = f"{min(silent):.0%} of the ReLU units after {layer} were zero for every sample"
            trend = trend_if_any(process)
            # Large pretrained models are this sparse when they are well.
            stalled = trend and not (trend.learned or has_converged(process) or tuned(process))
            if min(silent) == 1 or stalled:
                yield Finding("seen_dead_units", f"{told} in the last two looks.", activation["place"], layer)
            else:
                yield Remark(f"{told}.")
            return
