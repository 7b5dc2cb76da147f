"""Whether each loss function is given what it expects."""

import math

from . import thresholds
from .check import Conclusions, Finding, NotSeen, Remark, at
from .records import Job, Json
from .trend import trend_if_any

FACTS = (
    *("seen_softmax_before_loss", "seen_sigmoid_before_loss", "seen_no_log_before_loss"),
    *("seen_relu_before_loss", "seen_targets_out_of_reach"),
    *("seen_one_class_loss", "seen_loss_broadcast", "seen_targets_out_of_range", "seen_labels_all_ignored"),
)
_BINARY = ("binary_cross_entropy", "binary_cross_entropy_with_logits")
_REACH = {"sigmoid": (0, 1), "softmax": (0, 1), "tanh": (-1, 1), "relu": (0, math.inf)}


def sites(process: Json) -> list[Json]:
    if not process["losses"]:
        raise NotSeen("no built-in loss function was traced")
    return process["losses"]


def head_of(site: Json) -> tuple[str, str]:
    """The place and the layer that made the loss's input."""
    return site["producer"]["place"] or site["place"], site["producer"]["layer"]


def judge(process: Json, job: Job) -> Conclusions:
    for site in sites(process):
        yield from _activation(site, process)
        yield from _reach(site)
        yield from _shapes(site)
        yield from _targets(site)


def _activation(site: Json, process: Json) -> Conclusions:
    loss, producer = site["op"], site["producer"]
    made_by = producer["op"].lower()
    if first := site.get("squashed_before"):
        told = f"The output of `{first['op']}`{at(first['place'])} goes through another before the loss."
        yield Finding(f"seen_{first['op']}_before_loss", told, first["place"], first["layer"], first["op"])
    if site.get("recovers_logits") or site.get("from_logits") is False:
        return
    name = site.get("name", loss)
    told = f"`{name}`{at(site['place'])} is given the output of `{made_by}`{at(producer['place'])}."
    where = *head_of(site), made_by
    if loss == "cross_entropy" and made_by == "softmax":
        yield Finding("seen_softmax_before_loss", told, *where)
    elif loss in ("cross_entropy", "binary_cross_entropy_with_logits") and made_by == "sigmoid":
        yield Finding("seen_sigmoid_before_loss", told, *where)
    elif loss in ("nll_loss", "kl_div") and (made_by == "softmax" or _is_raw(site)):
        yield Finding("seen_no_log_before_loss", f"{told} Those are not log-probabilities.", *where)
    elif made_by == "relu" and "cross_entropy" in loss:
        trend = trend_if_any(process)
        harmed = loss in _BINARY or (trend and not trend.learned)
        yield (
            Finding("seen_relu_before_loss", told, *where)
            if harmed
            else Remark(f"{told} Logits need no activation.")
        )


def _is_raw(site: Json) -> bool:
    return site["producer"]["op"] in ("Addmm", "Mm") and any(b["output_high"] > 0 for b in site["batches"])


def _reach(site: Json) -> Conclusions:
    made_by, batches = site["producer"]["op"].lower(), [b for b in site["batches"] if "high" in b]
    if made_by not in _REACH or not batches or any(kind in site["op"] for kind in ("entropy", "nll", "kl_")):
        return
    (floor, ceiling), margin = _REACH[made_by], thresholds.OUT_OF_REACH
    if all(b["low"] < floor - margin or b["high"] > ceiling + margin for b in batches):
        span = f"{min(b['low'] for b in batches):.3g} to {max(b['high'] for b in batches):.3g}"
        loss = f"`{site.get('name', site['op'])}`{at(site['place'])}"
        evidence = f"{loss} compares the output of a {made_by} with targets from {span}."
        yield Finding("seen_targets_out_of_reach", evidence, *head_of(site))


def _shapes(site: Json) -> Conclusions:
    output, target = tuple(site["output_shape"]), tuple(site["target_shape"])
    if site["op"] == "cross_entropy" and output[1:2] == (1,):
        evidence = f"`cross_entropy`{at(site['place'])} is given scores of shape {output}: one class."
        yield Finding("seen_one_class_loss", evidence, site["place"])
    shorter, longer = sorted((output, target), key=len)
    by_hand = site["op"] in ("sub", "rsub", "mul")
    # Pairwise terms broadcast on purpose, so a hand-written one counts only in the classic form.
    outer_product = len(shorter) == 1 and longer == (shorter[0], 1)
    same_values = output != target and math.prod(output) == math.prod(target) > 1
    if same_values and (outer_product or not by_hand) and (table := _broadcast(output, target)):
        evidence = (
            f"`{site['op']}` compares outputs {output} with targets {target}, making a table of {table}."
        )
        yield Finding("seen_loss_broadcast", evidence, site["place"], op=site["op"])


def _broadcast(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[int, ...] | None:
    """The joint shape, if it is larger than both."""
    rank = max(len(first), len(second))
    padded = [(1,) * (rank - len(shape)) + shape for shape in (first, second)]
    joint = tuple(map(max, *padded))
    return joint if math.prod(joint) > math.prod(first) else None


def _targets(site: Json) -> Conclusions:
    batches = site["batches"]
    labelled = [batch for batch in batches if batch["kept"]]
    if len(batches) >= thresholds.MIN_LOOKS and not labelled:
        evidence = (
            f"In all {len(batches)} batches looked at, every label{at(site['place'])} was the ignored one."
        )
        yield Finding("seen_labels_all_ignored", evidence, site["place"])
    if site["op"] in _BINARY and labelled:
        low, high = min(batch["low"] for batch in labelled), max(batch["high"] for batch in labelled)
        if low < -thresholds.LABEL_NOISE or high > 1 + thresholds.LABEL_NOISE:
            evidence = f"`{site['op']}`{at(site['place'])} is given targets from {low:.3g} to {high:.3g}."
            yield Finding("seen_targets_out_of_range", evidence, site["place"])
