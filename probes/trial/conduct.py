"""The order of a trial: size the step, train under the probes, then experiment."""

import contextlib
import random
import sys
import warnings
from collections.abc import Callable, Generator
from time import monotonic
from typing import Any

import numpy as np

from ..guest.record import Json
from ..guest.visit import Options, Visit
from ..monitor import Monitor
from . import experiments
from .room import host_memory
from .subject import SMALL_BATCH, Given, ProbeError, Subject, kind_of

MIN_STEPS, MAX_STEPS = 4, 60
"""The first few show gradients, mixing and a wild rate, so they are made however long they take."""
CPU_ACTIVATIONS_A_SECOND = 100 * 2**20
"""Bytes, roughly. Size stands in for time, which is known only when it has been spent."""


def subject_for(given: Given) -> Subject:
    """Neither framework is imported for a user who has not. On its torch backend, a Keras model is both."""
    keras, torch = sys.modules.get("keras"), sys.modules.get("torch")
    if keras and isinstance(given.model, keras.Model):
        from .keras.subject import KerasSubject

        return KerasSubject(given, MAX_STEPS)
    if torch and isinstance(given.model, torch.nn.Module):
        from .pytorch.subject import TorchSubject

        return TorchSubject(given, MAX_STEPS)
    raise ProbeError(f"`model` must be a torch.nn.Module or a Keras 3 model, not {kind_of(given.model)}")


def conduct(subject: Subject, folder: str, seconds: float, budget: int | None) -> Json:
    """Leaves the probes' records in the folder, and returns what the experiments measured."""
    with subject.preserved():
        memory = _sized(subject)
        trained, small = memory["room_for"] != "nothing", _takes_a_few_rows(memory, seconds)
        found: Json = {
            "memory": memory,
            "budget": budget,
            "trained": trained,
            "few_rows": small,
            "failed": {},
        }
        if trained and _train(subject, folder, seconds / 2, small=small):
            rates = experiments.rates_for(memory["gradients"])
            _measure(found, "first_loss", lambda: experiments.first_loss(subject))
            _measure(found, "cross_talk", subject.cross_talk)
            _measure(found, "overfit", lambda: experiments.overfit(subject, rates, monotonic() + seconds / 2))
    return found | {"optimizer": subject.brings_optimizer, "loader": subject.brings_loader}


@contextlib.contextmanager
def quiet_and_unfelt() -> Generator[None]:
    """For the whole of a probing: even importing a library can draw a random number."""
    numpy: Any = np.random
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(numpy.set_state, numpy.get_state())
        # A warning that shows only once would be spent here, and missing from the user's own run.
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        yield


def _sized(subject: Subject) -> Json:
    """Comes first, because running out of host memory would end the user's process."""
    free, total = (host_memory() if subject.device == "cpu" else subject.device_memory()) or (None, None)
    size = subject.footprint()
    copy = size.weights + size.gradients + max(size.optimizer, 2 * size.gradients)
    room_for = "nothing" if free is not None and copy > free else "the batch"
    if room_for != "nothing":
        # Whatever stops this also stops the training, where the probes explain it.
        with contextlib.suppress(Exception):
            size = subject.with_activations(size)
        if free is not None and copy + (size.activations or 0) > free:
            room_for = "a few rows"
    return size._asdict() | {"device": subject.device, "total": total, "room_for": room_for}


def _takes_a_few_rows(memory: Json, seconds: float) -> bool:
    too_slow = memory["device"] == "cpu" and (memory["activations"] or 0) > CPU_ACTIVATIONS_A_SECOND * seconds
    return (memory["rows"] or 0) > SMALL_BATCH and (too_slow or memory["room_for"] == "a few rows")


def _train(subject: Subject, folder: str, seconds: float, *, small: bool) -> bool:
    """Whether it ran to its end."""
    started: list[float] = []

    def go_on(steps: int) -> bool:
        if steps and not started:
            started.append(monotonic())  # The first step also imports and compiles.
        return steps < MIN_STEPS or (steps < MAX_STEPS and monotonic() < started[0] + seconds)

    monitor, visit = Monitor(folder, sys.argv), Visit(Options(folder))
    crash: Exception | None = None
    try:
        subject.train(go_on, small=small)
    except ProbeError:
        raise
    except Exception as error:
        crash = error
    finally:
        visit.end(crash)
        monitor.finish("finished", int(crash is not None))
    finished, crash = crash is None, None  # Its frames hold the stand-in.
    return finished


def _measure(found: Json, name: str, experiment: Callable[[], Any]) -> None:
    try:
        found[name] = experiment()
    except Exception as error:
        found["failed"][name] = f"{type(error).__name__}: {error}".partition("\n")[0][:200]
