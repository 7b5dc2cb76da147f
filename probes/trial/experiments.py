"""The experiments on one small batch: the first loss, and how far training can bring it down."""

import math
from collections.abc import Sequence
from time import monotonic

import numpy as np

from ..guest.record import Json
from .scoring import score
from .subject import Reading, Subject, rows_differ

RATES = (1e-3, 1e-2, 1e-4)
"""Adam's, tried in turn, so that a failure to fit is the model's and not the rate's."""
LARGE_MODEL = 32 * 2**20
"""Bytes of trained weights. Such a model, above all a pretrained one, needs the lowest rate first."""
STEPS_AT_A_RATE = 150
STEPS_BETWEEN_READINGS = 5
ENOUGH = 0.1
"""The share of the first loss at which there is nothing more to learn from going on."""


def first_loss(subject: Subject) -> Json:
    finite = all(np.isfinite(each).all() for each in subject.small_inputs())
    return _described(subject.learner(RATES[0]).read()) | {"inputs_finite": finite}


def rates_for(trained_bytes: int) -> Sequence[float]:
    return sorted(RATES) if trained_bytes > LARGE_MODEL else RATES


def overfit(subject: Subject, rates: Sequence[float], deadline: float) -> Json:
    inputs = subject.small_inputs()
    found: Json = {
        "rows": len(inputs[0]) if inputs else 0,
        "inputs_differ": any(map(rows_differ, inputs)) if inputs else None,
        "attempts": [],
    }
    for rate in rates:
        found["attempts"].append(attempt := _attempt(subject, rate, deadline))
        if attempt["ended"] in ("fitted", "out of time"):
            break
    return found


def _attempt(subject: Subject, rate: float, deadline: float) -> Json:
    learner = subject.learner(rate)
    first = last = _described(learner.read())
    steps, ended = 0, ""
    while not ended:
        learner.update()
        steps += 1
        late = monotonic() > deadline
        if late or steps % STEPS_BETWEEN_READINGS == 0:
            last = _described(learner.read())
            if not math.isfinite(last["loss"]):
                ended = "not finite"
            elif _has_fitted(first, last):
                ended = "fitted"
            elif late or steps >= STEPS_AT_A_RATE:
                ended = "out of time" if late else "out of steps"
    return {"rate": rate, "steps": steps, "ended": ended, "first": first, "last": last}


def _has_fitted(first: Json, last: Json) -> bool:
    """A bias alone brings a loss down, so the outputs must also tell the rows apart."""
    if last["targets_differ"] and last["outputs_differ"] is False:
        return False
    return last.get("accuracy") == 1 or 0 <= last["loss"] <= ENOUGH * first["loss"]


def _described(reading: Reading) -> Json:
    scored = score(reading)
    return {
        "loss": reading.loss,
        "outputs_differ": None if reading.outputs is None else rows_differ(reading.outputs),
        "targets_differ": None if reading.targets is None else rows_differ(reading.targets),
        **(scored._asdict() if scored else {}),
    }
