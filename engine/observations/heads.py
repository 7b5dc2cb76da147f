"""Whether a Keras model's last layer, its loss and its labels fit each other."""

import math

from . import thresholds
from .check import Conclusions, Finding, Remark, at, listing
from .loss_inputs import head_of, sites
from .records import Job, Json

FACTS = (
    *("seen_no_labels", "seen_label_raised", "seen_label_costs_nothing"),
    *("seen_logits_as_probabilities", "seen_softmax_over_one_unit"),
)


def judge(process: Json, job: Job) -> Conclusions:
    if missing := process.get("no_labels"):
        keys = f" Its inputs have the keys {listing(missing['keys'], 6)}." if missing["keys"] else ""
        evidence = f"The batch held inputs alone, so the loss got y=None.{keys}"
        yield Finding("seen_no_labels", evidence, missing["place"], raised=True)
        return
    for site in sites(process):
        if "name" in site:
            yield from _labels(site)
            yield from _blank_rows(site)
            yield from _outputs(site)


def _labels(site: Json) -> Conclusions:
    outside = site.get("outside")
    if not outside:
        return
    told = (
        f"At step {outside['step']}, {outside['rows']} of {outside['of']} rows have label "
        f"{listing(list(map(str, outside['labels'])))}, and the head has {site['output_shape'][1]} outputs."
    )
    if outside["loss"] is None:
        yield Finding("seen_label_raised", told, *head_of(site), raised=True)
    elif math.isfinite(outside["loss"]):  # A NaN is told with its origin.
        told += f" Their loss is {abs(outside['loss']):.3g}."
        yield (
            Finding("seen_label_costs_nothing", told, *head_of(site))
            if outside["counted"]
            else Remark(f"{told} That is right only if they are padding.")
        )


def _blank_rows(site: Json) -> Conclusions:
    """`one_hot` turns a label that is out of range into zeros. Unlabelled rows are given those on purpose."""
    batches = [batch for batch in site["batches"] if "blank" in batch]
    blank = sum(batch["blank"] for batch in batches)
    if blank >= thresholds.MIN_BLANK_ROWS:
        told = (
            f"{blank} of {sum(batch['count'] for batch in batches)} one-hot rows looked at are all zero, "
            f"and the head has {site['output_shape'][1]} outputs."
        )
        if any(batch["uses_class_zero"] or batch["blank"] == batch["count"] for batch in batches):
            yield Remark(f"{told} That is right only if they have no label.")
        else:
            yield Finding("seen_label_costs_nothing", f"{told} Class 0 never occurs.", *head_of(site))


def _outputs(site: Json) -> Conclusions:
    batches, made_by, slack = site["batches"], site["producer"]["op"], thresholds.TARGET_SLACK
    loss = f"`{site['name']}`{at(site['place'])}"
    low, high = min(b["output_low"] for b in batches), max(b["output_high"] for b in batches)
    if made_by == "softmax" and site["output_shape"][1] == 1 and site["op"] != "cross_entropy":
        yield Finding("seen_softmax_over_one_unit", f"Every output given to {loss} is 1.", *head_of(site))
    elif "cross_entropy" in site["op"] and not site["from_logits"] and (low < -slack or high > 1 + slack):
        evidence = f"{loss} has from_logits=False, and is given values from {low:.3g} to {high:.3g}."
        yield Finding("seen_logits_as_probabilities", evidence, *head_of(site))
