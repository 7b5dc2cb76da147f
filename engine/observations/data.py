"""The data: its scale, its order, its labels, and the loaders that bring it."""

import math
from statistics import median

from . import thresholds
from .check import Conclusions, Finding, NotSeen, Remark, at
from .loss_inputs import sites
from .records import Job, Json
from .trend import has_converged, loss_trend


def training_loader(process: Json) -> Json | None:
    used = [loader for loader in process["loaders"] if loader["trained_on"]]
    return max(used, key=lambda loader: loader["trained_on"], default=None)


def judge_empty(process: Json, job: Job) -> Conclusions:
    if not process["loaders"]:
        raise NotSeen("no DataLoader")
    for loader in process["loaders"]:
        size, batch_size = loader["dataset"].rpartition("/")[2], loader["batch_size"]
        all_dropped = size and loader["drop_last"] and 0 < int(size) < batch_size
        if not loader["batches"] and (loader["exhausted"] or all_dropped):
            why = f": {size} samples, batch_size={batch_size}, drop_last={loader['drop_last']}" * bool(size)
            yield Finding(
                "seen_empty_loader",
                f"The loader built{at(loader['place'])} has no batch{why}.",
                loader["place"],
            )


def judge_scale(process: Json, job: Job) -> Conclusions:
    given = process["input"]
    if not given:
        raise NotSeen("no first layer with floating-point input was traced")
    size, normalised = median(given["rms"]), given.get("normalised_to")
    # Some pretrained models do take raw pixels. Their first norm's stored statistics then fit them.
    misfit = normalised is not None and normalised > thresholds.LARGE_INPUT
    if size <= thresholds.LARGE_INPUT or (not misfit and (normalised is not None or given.get("loaded"))):
        return
    evidence = (
        f"The first layer is given values from {given['low']:.4g} to {given['high']:.4g}, "
        f"of typical size {size:.3g}."
    )
    if misfit:
        evidence += f" The norm after it was fitted to another scale, and leaves them at {normalised:.3g}."
    if has_converged(process):
        yield Remark(f"{evidence} The model fits all the same, and might sooner with scaled inputs.")
    else:
        yield Finding("seen_large_inputs", evidence, given["place"], given["layer"])


def _class_batches(process: Json) -> tuple[Json, list[Json]]:
    """The loss that takes class labels, and its batches. A GAN's real and fake labels are not data."""
    for site in sites(process):
        batches = [
            b for b in site["batches"] if "commonest" in b and b["kept"] >= thresholds.MIN_ROWS_FOR_ORDER
        ]
        once_a_step = len({batch["step"] for batch in batches}) == len(batches)
        alone = len(process["optimizers"]) == 1 and not process.get("in_turns")
        one_model = alone or not site["op"].startswith("binary")
        if (
            len(batches) >= thresholds.MIN_BATCHES_FOR_ORDER
            and one_model
            and (once_a_step or "binary" not in site["op"])
        ):
            return site, batches
    raise NotSeen("too few batches with class labels")


def judge_order(process: Json, job: Job) -> Conclusions:
    site, batches = _class_batches(process)
    if len(site["output_shape"]) > 2 or batches[0]["count"] > thresholds.MAX_ROWS_FOR_ORDER:
        raise NotSeen("the labels are of pixels or frames, whose neighbours are alike in any order")
    runs = [
        b["commonest"]
        for b in batches
        if b["changes"] <= min(b["kept"] // thresholds.ROWS_IN_A_SORTED_RUN, 3)
    ]
    # With a rare class, most batches hold only the common one however well they are shuffled.
    if len(runs) >= thresholds.SORTED_BATCHES * len(batches) and len(set(runs)) > 1:
        loader = training_loader(process)
        order = (
            f" The loader built{at(loader['place'])} uses a {loader['sampler']}."
            if loader and "sampler" in loader
            else ""
        )
        evidence = (
            f"{len(runs)} of {len(batches)} batches looked at hold one class, or one after another.{order}"
        )
        yield Finding("seen_sorted_labels", evidence, (loader or site)["place"])


def judge_pairing(process: Json, job: Job) -> Conclusions:
    site, _ = _class_batches(process)
    trend, met, changed = loss_trend(process), *map(process["label_pairs"].get, ("met_again", "relabelled"))
    classes = 2 if site["op"].startswith("binary") else [*site["output_shape"], 1][1]
    near_chance = classes > 1 and abs(trend.end / math.log(classes) - 1) < thresholds.AT_CHANCE
    if trend.learned and not near_chance:
        return
    # A policy's actions differ from visit to visit as well, but rewards weight its loss.
    guessing = thresholds.LOSS_WHEN_RELABELLED < trend.end < 2 * math.log(max(classes, 2))
    if guessing and met >= thresholds.MIN_ROWS_MET_AGAIN and changed > thresholds.RELABELLED * met:
        evidence = f"Of {met} inputs that came round again, {changed} had another label, and {trend}."
        yield Finding("seen_labels_parted", evidence, (training_loader(process) or site)["place"])
        return
    if near_chance and process["steps"] >= thresholds.MIN_STEPS_AT_CHANCE:
        yield Remark(
            f"The loss stayed at chance for {classes} classes. Check that each label fits its input."
        )
    raise NotSeen("the loss did not fall, and a mismatch made before training looks like a hard task")
