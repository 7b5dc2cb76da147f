"""Judging `trainhelp.probe`: which of a run's checks still apply, and those that need an experiment."""

import math
from collections.abc import Collection

from ...kb.values import format_size
from . import nan, thresholds
from .check import Check, Conclusions, Finding, NotSeen, Remark
from .checks import CHECKS
from .observed import Observed, judge
from .records import Job, Json

_OF_THE_LOOP = ("zero_grad and step", "agreement of ranks", "train and eval mode", "reseeding")
"""The loop was ours, so these would say nothing about the user's."""
_OF_THE_LOADER = ("empty loaders", "data order", "pairing of labels", "randomness in workers", "data wait")
_OF_THE_OPTIMIZER = ("update size", "divergence", "fine-tuning rate")
_OF_THE_BATCH_SIZE = ("update size", "divergence", "data wait")
_NO_ROOM = "a copy of the model does not fit in the free memory"
_NO_RECORD: Json = {
    "loaders": [{}],
    "host": "",
    "pid": 0,
    "rank": None,
    "off": {},
    "ending": "finished",
    "written": 0,
}
"""The least that passes for a process that trained."""


def judge_trial(job: Job, trial: Json, muted: Collection[str]) -> Observed:
    skipped: dict[str, str] = dict.fromkeys(
        _OF_THE_LOOP, "they concern your own loop: use `trainhelp.watch()`"
    )
    if trial["few_rows"]:
        reason = "only a few rows of each batch were trained on, to save time or memory"
        skipped |= dict.fromkeys(_OF_THE_BATCH_SIZE, reason)
    skipped |= {} if trial["loader"] else dict.fromkeys(_OF_THE_LOADER, "no loader was given")
    skipped |= {} if trial["optimizer"] else dict.fromkeys(_OF_THE_OPTIMIZER, "no optimizer was given")
    if not any("trainings" in process for process in job.trainers):
        for check in (check for check in CHECKS if check.keras_only):
            skipped.pop(check.topic, None)
    checks = [check for check in (*CHECKS, *_EXPERIMENTS) if check.topic not in skipped]
    checks = [check._replace(judge=_judge_nan) if check.facts is nan.ORIGINS else check for check in checks]
    if "cross_talk" in trial["failed"] or trial.get("cross_talk"):
        checks = [_CROSS_TALK if check.topic == _CROSS_TALK.topic else check for check in checks]
    processes = [process | {"trial": trial} for process in job.processes]
    if not processes:
        checks = [check for check in checks if check in (*_EXPERIMENTS, _CROSS_TALK)]
        skipped = {"everything else": "the probes saw no training" if trial["trained"] else _NO_ROOM}
        processes = [_NO_RECORD | {"trial": trial}]
    observed = judge(job._replace(processes=processes), checks)
    report = observed.report._replace(not_checked=observed.report.not_checked | skipped, experiments=trial)
    return observed._replace(report=report, muted=frozenset(muted))


def _measured(process: Json, name: str) -> Json:
    trial = process["trial"]
    if name in trial["failed"]:
        raise NotSeen(f"the experiment raised {trial['failed'][name]}")
    if name not in trial:
        raise NotSeen("the training crashed" if trial["trained"] else _NO_ROOM)
    return trial[name]


def _judge_nan(process: Json, job: Job) -> Conclusions:
    """A compiled ReLU can turn NaN into zero, and so hide it from the training's loss."""
    yield from nan.judge_origin(process, job)
    first = process["trial"].get("first_loss")
    if first and not (
        math.isfinite(first["loss"]) or first["inputs_finite"] or nan.first_harmful_event(process)
    ):
        yield Finding("seen_nan_in_input", "The first batch holds NaN or infinity, and so does its loss.")


def _judge_first_loss(process: Json, job: Job) -> Conclusions:
    first = _measured(process, "first_loss")
    loss = first["loss"]
    if not math.isfinite(loss):
        raise NotSeen("the loss is not finite")
    if first.get("classes", 0) < 2:
        raise NotSeen("the targets are not class labels")
    chance = math.log(first["classes"])
    told = f"The first loss is {loss:.3g}, and guessing among {first['classes']} classes gives {chance:.3g}."
    if loss > chance and not _classifies(first):
        raise NotSeen("the loss is not a mean cross-entropy")
    high = loss >= chance + max(chance, thresholds.FIRST_LOSS_SLACK)
    yield Finding("seen_first_loss_high", told) if high else Remark(told)


def _classifies(reading: Json) -> bool:
    """Labels may come with outputs that are no class scores, such as a contrastive loss's embeddings."""
    return "classes" in reading and math.isclose(
        reading["loss"], reading["cross_entropy"], rel_tol=thresholds.SAME_LOSS
    )


def _judge_overfit(process: Json, job: Job) -> Conclusions:
    found = _measured(process, "overfit")
    rows, attempts = found["rows"], [a for a in found["attempts"] if a["ended"] != "not finite"]
    if not attempts:
        raise NotSeen("the loss is not finite")
    fitted = attempts[-1]["ended"] == "fitted"
    best = attempts[-1] if fitted else min(attempts, key=lambda attempt: attempt["last"]["loss"])
    last, steps = best["last"], best["steps"]
    course = f"from {best['first']['loss']:.3g} to {last['loss']:.3g}"
    told = f"On {rows} rows, Adam took the loss {course} in {steps} steps"
    if last["targets_differ"] and found["inputs_differ"] is False:
        yield Finding(
            "seen_identical_inputs", f"All {rows} rows tried have the same input, and other targets."
        )
    elif fitted:
        yield Remark(
            f"{told}{', and got every label right' * (_classifies(last) and last['accuracy'] == 1)}."
        )
    elif attempts[-1]["ended"] == "out of time":
        yield Remark(f"{told}.")
        raise NotSeen("time ran out: raise `seconds`")
    elif last["targets_differ"] and all(attempt["last"]["outputs_differ"] is False for attempt in attempts):
        yield Finding("seen_cannot_overfit", f"{told}, and every row still gets the same output.")
    elif (
        _only_guesses(attempts)
        and process["trial"]["memory"]["gradients"] > thresholds.BYTES_TO_FIT_A_ROW * rows
    ):
        yield Finding("seen_cannot_overfit", f"{told}, and it does no better than guessing one class.")
    else:
        yield Remark(f"{told}.")
        raise NotSeen("the loss stayed up, which a small model or a loss with a floor also explains")


def _only_guesses(attempts: list[Json]) -> bool:
    return all(
        _classifies(first)
        and _classifies(last)
        and last["loss"] > first["loss"] / 2
        and last["accuracy"] <= last["commonest"] < 1
        for first, last in ((attempt["first"], attempt["last"]) for attempt in attempts)
    )


def _judge_cross_talk(process: Json, job: Job) -> Conclusions:
    found = _measured(process, "cross_talk")
    if not math.isfinite(sum(found.values())):
        raise NotSeen("the outputs are not finite")
    if found["noise"] > thresholds.CROSS_TALK * found["size"] / 10:
        raise NotSeen("the outputs are random even outside training")
    if found["moved"] > thresholds.CROSS_TALK * found["size"]:
        evidence = f"With the other rows replaced, one row's output moved by {found['moved']:.3g}."
        yield Finding("seen_cross_talk", evidence)


def _judge_memory(process: Json, job: Job) -> Conclusions:
    size = process["trial"]["memory"]
    parts = {name: size[name] for name in ("weights", "gradients", "optimizer", "activations") if size[name]}
    # Activations are freed as the gradients are made, so the two are never whole at once.
    need = size["weights"] + size["optimizer"] + max(size["gradients"], size["activations"] or 0)
    room = process["trial"]["budget"] or size["total"]
    told = (
        f"A step{f' on {rows} rows' if (rows := size['rows']) else ''} needs at least {format_size(need)}"
        f"{f' of {format_size(room)}' if room else ''} "
        f"({', '.join(f'{name} {format_size(part)}' for name, part in parts.items())})."
    )
    if room and need > room:
        yield Finding("seen_step_exceeds_memory", told)
        return
    yield Remark(told)
    if not room or size["activations"] is None:
        raise NotSeen(
            "the activations could not be sized" if room else "the device's size is unknown: pass `memory`"
        )
    if need > thresholds.SURELY_FITS * room or (
        size["room_for"] != "the batch" and not process["trial"]["budget"]
    ):
        raise NotSeen("it is too close to tell")


_CROSS_TALK = Check("mixing of samples", ("seen_cross_talk",), _judge_cross_talk, None, "")
_MEMORY = Check("room in memory", ("seen_step_exceeds_memory",), _judge_memory, None, "")
_EXPERIMENTS = (
    _MEMORY,
    Check("the first loss", ("seen_first_loss_high",), _judge_first_loss, None, ""),
    Check(
        "overfitting one batch", ("seen_identical_inputs", "seen_cannot_overfit"), _judge_overfit, None, ""
    ),
)
