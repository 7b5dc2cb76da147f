"""Where a non-finite value was born, and what the rows that carry it have in common."""

from . import thresholds
from .check import Conclusions, Finding, NotSeen, Remark, at, listing
from .records import Job, Json, values_of
from .trend import diverged

ORIGINS = (
    *("seen_nan_in_input", "seen_nan_in_weights", "seen_nan_in_backward", "seen_nan_in_float16_update"),
    *("seen_nan_from_log", "seen_nan_from_empty_count", "seen_nan_from_division", "seen_nan_from_exp"),
    *("seen_nan_from_mask", "seen_nan_from_domain", "seen_nan_from_float16", "seen_nan_from_ignored_labels"),
    *("seen_nan_from_label", "seen_nan_untraced"),
)
_DIVISIONS = ("div", "div_", "truediv", "rtruediv", "itruediv", "rdiv", "reciprocal", "rsqrt", "true_divide")
_PHASES = {
    "input": "was already in the data given to {op}",
    "weights": "was in the weights before any update",
    "forward": "was born in the forward pass, in {op}",
    "backward": "was born in the backward pass, in the gradient of {op}, while the loss was finite",
    "update": "was written to the weights by the optimizer's update",
}


def first_harmful_event(process: Json) -> Json | None:
    """Loss scalers overflow now and then on purpose, and skip that update."""
    watch, passes = process["nan"], max(process["backwards"], 1)
    tolerated = thresholds.NAN_LOSS_SHARE_UNDER_A_SCALER * passes if process["scaled"] else 0
    usual = max(thresholds.NAN_GRADIENT_SHARE * passes, thresholds.NAN_GRADIENTS_OF_A_NEW_SCALER)
    harmful = watch["bad_losses"] > tolerated or watch["bad_gradients"] > usual or watch["failing"]
    return watch["events"][0] if harmful and watch["events"] else None


def started_huge(process: Json) -> bool:
    """The untrained model's outputs and gradients were already far beyond its targets."""
    norms = values_of(process["curves"]["grad_norm"])
    firsts = [batch for site in process["losses"] for batch in site["batches"][:1] if "high" in batch]
    if not norms or not firsts or norms[0] < thresholds.HUGE_GRADIENT:
        return False
    size = 1 if "commonest" in firsts[0] else max(1, abs(firsts[0]["low"]), abs(firsts[0]["high"]))
    return firsts[0]["output_high"] > thresholds.HUGE_OUTPUT * size


def climbed_before(event: Json, process: Json) -> bool:
    origin: Json = event["origin"] or {}
    if origin.get("phase") in ("input", "weights") or origin.get("all_ignored") or origin.get("head"):
        return False
    curve = [points[0][1] for points in process["curves"]["losses"].values() if points]
    recent = [abs(loss) for loss in event["recent_losses"]]
    rose = bool(curve and recent) and diverged(abs(curve[0]), max(recent[-3:]))
    return (
        rose
        or started_huge(process)
        or (event["step"] > 1 and thresholds.HUGE_WEIGHT < event["largest_weight"] < float("inf"))
    )


def judge_origin(process: Json, job: Job) -> Conclusions:
    if not process["backwards"] and not process["nan"]["events"]:
        raise NotSeen("no backward pass")
    event = first_harmful_event(process)
    if event is None:
        for passed in process["nan"]["events"][:1]:
            yield Remark(
                f"A {passed['noticed_in']} was not finite at step {passed['step']}; the run recovered."
            )
    elif not climbed_before(event, process) and not _caught_from_another_rank(event, job):
        origin: Json = event["origin"] or {}
        culprit: Json = origin.get("head") or origin
        place, layer = culprit.get("place") or event["place"], culprit.get("layer", "")
        if columns := _few_columns(origin):
            layer = f"{layer}, input {columns}".removeprefix(", ")
        yield Finding(_fact(origin), told(event), place, layer, origin.get("op", ""))


def _caught_from_another_rank(event: Json, job: Job) -> bool:
    """Averaging gradients spreads one rank's NaN to all."""
    others = (first_harmful_event(other) for other in job.trainers if "nan" in other)
    return any(
        other and other["origin"] and (other["step"], False) < (event["step"], not event["origin"])
        for other in others
    )


def _fact(origin: Json) -> str:
    phase, op = origin.get("phase"), origin.get("op", "")
    if phase in ("input", "weights", "backward"):
        overflowed = origin["dtype"] == "float16" and origin["value"] == "inf" and phase == "backward"
        return "seen_nan_from_float16" if overflowed else f"seen_nan_in_{phase}"
    if phase != "forward":
        return "seen_nan_in_float16_update" if origin.get("dtype") == "float16" else "seen_nan_untraced"
    if origin.get("head"):
        return "seen_nan_from_label"
    if origin.get("all_ignored"):
        return "seen_nan_from_ignored_labels"
    if origin.get("masked") or "attention" in op:
        return "seen_nan_from_mask"
    if op.startswith("log") and all(operand["low"] >= 0 for operand in origin["operands"]):
        return "seen_nan_from_log"
    if op in _DIVISIONS or op in ("mean", "std", "var"):
        in_the_loss = not origin["layer"] or not origin["shape"]
        return "seen_nan_from_empty_count" if in_the_loss else "seen_nan_from_division"
    if op.startswith("exp"):
        return "seen_nan_from_exp"
    return (
        "seen_nan_from_float16"
        if (origin["dtype"], origin["value"]) == ("float16", "inf")
        else "seen_nan_from_domain"
    )


def told(event: Json) -> str:
    origin, step = event["origin"], event["step"]
    if not origin:
        why = (
            f" The step was not replayed, because {event['not_replayed']}." if "not_replayed" in event else ""
        )
        return (
            f"The {event['noticed_in']} first became non-finite at step {step}.{why} "
            f"To find the operation, run again with `--trace-step {step}`."
        )
    step -= origin["phase"] == "update"  # Bad weights are noticed in the step after the one that wrote them.
    born = _PHASES[origin["phase"]].format(op=f"`{origin['op']}`" if origin["op"] else "the step")
    layer = f" ({origin['layer']})" if origin["layer"] else ""
    sentences = [f"At step {step} the first {origin['value']} {born}{at(origin['place'])}{layer}."]
    if ranges := [f"{each['low']:.3g} to {each['high']:.3g}" for each in origin["operands"]]:
        sentences.append(f"It was given values from {', and from '.join(ranges)}.")
    if origin["phase"] == "update" and origin["dtype"] != "float16":
        sentences.append(f"To see that step's gradients, run again with `--trace-step {step}`.")
    return " ".join([*sentences, *_about_the_rows(origin, event)])


def _few_columns(origin: Json) -> str:
    columns = origin.get("columns", [])
    few = columns and len(columns) < origin["shape"][-1] and origin["phase"] == "input"
    return f"column{'s' * (len(columns) > 1)} {listing(list(map(str, columns)))}" if few else ""


def _about_the_rows(origin: Json, event: Json) -> list[str]:
    rows: list[int] = origin.get("rows") or []
    if not rows:
        return []
    total, columns = origin["shape"][0], _few_columns(origin)
    in_columns = f", in {columns}" if columns else ""
    if len(rows) == total:
        return [f"It is in all {total} rows{in_columns}."]
    shared = [
        trait for tensor in event["batch"] if (trait := _trait(tensor, set(rows), event["output_shape"]))
    ]
    which = f"It is in {len(rows)} of {total} rows ({listing(list(map(str, rows)), 6)}){in_columns}"
    return [f"{which}: exactly those where {' and '.join(shared[:2])}." if shared else f"{which}."]


def _trait(tensor: Json, rows: set[int], output_shape: list[int]) -> str | None:
    """A value that fills every bad row of this tensor, and no good one."""
    spans = list(zip(tensor["low"], tensor["high"], strict=True))
    low, high = span = spans[min(rows)]
    if low != high or {row for row, other in enumerate(spans) if other == span} != rows:
        return None
    if tensor["width"] > 1:
        return f"`{tensor['name']}` is all {low:g}"
    if not float(low).is_integer():
        return None
    beyond = output_shape and low >= output_shape[-1] > 1
    return f"`{tensor['name']}` is {low:g}" + (
        f", and the head has {output_shape[-1]} outputs" if beyond else ""
    )
