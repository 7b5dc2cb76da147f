"""What a logged number is, going by its name."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ...kb.tables import word_class

Role = Literal[
    "step", "epoch", "loss", "accuracy", "lr", "grad_norm", "loss_scale", "memory", "step_time", "data_time"
]

MAX_NAME_LENGTH = 200


class Metric(NamedTuple):
    name: str
    role: Role
    validation: bool = False
    main: bool = True
    """It is the whole loss, and not one of its terms."""


@lru_cache(maxsize=4096)
def metric_named(name: str) -> Metric | None:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name[:MAX_NAME_LENGTH]).lower()
    words = set(re.findall(r"f1|[a-z]+", re.sub(r"\(.*?\)|\[.*?\]", "", spaced)))
    if {"per", "iteration", "time"} <= words:
        return Metric(name, "step_time")
    if words & word_class("not_a_measurement") or not (role := _role(words)):
        return None
    validation = bool(words & word_class("validation")) or "metrics" in words
    return Metric(
        name,
        role,
        validation,
        main=words - word_class("whole_loss") - word_class("validation") <= {"loss", "cost"},
    )


def mentions_validation(text: str) -> bool:
    words = set(re.findall(r"[a-z]{2,}", text.lower()))
    return bool(words & word_class("validation")) and not words & {"train", "training"}


def _role(words: set[str]) -> Role | None:
    if "scale" in words:
        return "loss_scale" if words & {"loss", "grad"} else None
    if words & {"time", "etl"}:
        if words & {"data", "etl", "loading"}:
            return "data_time"
        return "step_time" if words & {"step", "iter", "iteration", "batch"} else None
    if any(word.endswith("loss") or word.startswith("loss") for word in words) or words == {"cost"}:
        return "loss"
    if words & word_class("score"):
        return "accuracy"
    if "lr" in words or {"learning", "rate"} <= words:
        return "lr"
    if words & {"gnorm", "gradnorm"} or ("norm" in words and words & {"grad", "gradient"}):
        return "grad_norm"
    if words & {"mem", "memory", "vram", "rss", "ram"}:
        return "memory"
    counted = " ".join(words - {"global", "trainer", "train", "training"})
    if counted in ("step", "steps", "iter", "iteration", "batch"):
        return "step"
    return "epoch" if counted in ("epoch", "epochs", "ep") else None
