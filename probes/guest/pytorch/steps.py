"""Following backward passes and updates, and from them counting steps and choosing which to look at."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Callable
from math import isfinite
from time import perf_counter
from types import FrameType
from typing import Any

from torch import Tensor
from torch.optim import Optimizer

from .. import places
from ..history import LAST_EARLY_STEP, SAMPLED_EVERY, is_due, next_write
from ..record import Record
from ..stopping import stop
from ..visit import Options
from .events import Events
from .forward import Forward
from .optimizers import identity
from .probe import ATTENTIVE, SAMPLED, STEADY, Backward, Probe, Run
from .tensors import floats
from .trace import is_compiling

PASSES_TO_LOOK_AT_IN_A_STEP = 3
BACKWARDS_BEFORE_GIVING_UP_ON_AN_UPDATE = 512
MAX_OPTIMIZERS_IN_A_STEP = 256
_frame = sys._getframe  # pyright: ignore[reportPrivateUsage]


class Steps:
    def __init__(self, run: Run, events: Events, forward: Forward, record: Record, options: Options) -> None:
        self._run, self._events, self._forward = run, events, forward
        self._record, self._options = record, options
        self._passes = 0
        self._stepping: FrameType | None = None
        self._stepped: set[int] = set()
        self._scaler: weakref.ref[Any] | None = None
        self._unreadable = False
        self._next_write = self._update_started = 0.0

    def scaled_by(self, scaler: object) -> None:
        """None when a new optimizer is built, since the next training in a process may have no scaler."""
        self._scaler = None if scaler is None else weakref.ref(scaler)
        self._run.loss_scale = self._run.loss_scale if scaler else 1.0

    def backward(self, original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Wraps `torch.autograd.backward`."""
        run, events = self._run, self._events
        given: Any = args[0] if args else kwargs.get("tensors")
        loss: object = given[0] if type(given) in (list, tuple) and given else given
        if is_compiling() or events.aside() or self._unreadable or not isinstance(loss, Tensor):
            return original(*args, **kwargs)
        lookout, started = run.lookout, perf_counter() if run.level else 0.0
        value = self._value_of(loss)
        finite = value is None or isfinite(value)
        backward = self._announce(loss, value, started) if run.level or lookout.wary or not finite else None
        events.busy, started = True, perf_counter() if run.level else 0.0
        try:
            result = original(*args, **kwargs)
        finally:
            events.busy = False
        if backward or lookout.suspects_a_gradient():
            events.send(Probe.after_backward, backward or Backward(loss, value, traced=False))
        if started:
            run.spent["backward"] += perf_counter() - started  # Reading a gradient waits for the device.
        if finite and value is not None:
            lookout.losses.append(value)
        lookout.calls.clear()
        run.backwards += 1
        self._passes += 1
        self._forward.traces_since_backward = 0
        if not run.has_optimizer:
            self._end_step()
        elif run.level == ATTENTIVE or run.urgent:
            self._between_passes()
        return result

    def _value_of(self, loss: Tensor) -> float | None:
        run = self._run
        try:
            if self._scaler and (scaler := self._scaler()):
                run.scaled |= scaler.is_enabled()
                run.loss_scale = scaler.get_scale() or 1.0
            number = loss if type(loss) is Tensor and loss.is_cpu else floats(loss)
            return number.item() / run.loss_scale if number is not None and number.numel() == 1 else None
        except Exception as error:
            self._unreadable = True
            self._record.turn_off("backward", error)
            return None

    def _announce(self, loss: Tensor, value: float | None, started: float) -> Backward:
        run, backward = self._run, Backward(loss, value, traced=self._forward.trace is not None)
        if run.level:
            run.spent["forward"] += perf_counter() - started  # Reading the loss waits for the device.
            self._forward.end_trace()
        self._events.send(Probe.before_backward, backward)
        if run.urgent:
            self._write()
        return backward

    def before_step(self, optimizer: Optimizer, _args: object, _kwargs: object) -> None:
        if is_compiling() or self._events.aside():
            return
        # A subclass that calls `super().step()`, or a wrapper around another optimizer, fires twice.
        if self._stepping and any(frame is self._stepping for frame in places.frames()):
            return
        self._stepping = _frame(1)
        if self._run.level:
            self._forward.end_trace()
            self._events.send(Probe.before_step, optimizer)
            self._update_started = self._time_outside_passes()

    def _time_outside_passes(self) -> float:
        """A clock that stands still during a closure's passes, which run inside the update."""
        return perf_counter() - self._run.spent["forward"] - self._run.spent["backward"]

    def after_step(self, optimizer: Optimizer, _args: object, _kwargs: object) -> None:
        if is_compiling() or _frame(1) is not self._stepping:
            return
        run, self._stepping = self._run, None
        if run.level:
            run.spent["optimizer"] += self._time_outside_passes() - self._update_started
            self._forward.end_trace()
            self._events.send(Probe.after_step, optimizer)
        # Optimizers that take turns share a step, which ends with the first one's update.
        key = identity(optimizer)
        if key in self._stepped or not 0 < len(self._stepped) < MAX_OPTIMIZERS_IN_A_STEP:
            self._stepped = {key}
            run.has_optimizer = True
            run.updates += 1
            self._end_step()
        else:
            self._stepped.add(key)

    def _end_step(self) -> None:
        run, was = self._run, self._run.level
        if was:
            self._events.send(Probe.on_step_end)
            run.urgent |= is_due(run.step)
        step = run.step = (run.updates if run.has_optimizer else run.backwards) + 1
        self._passes = 0
        if step <= LAST_EARLY_STEP or is_due(step) or step == self._options.trace_step:
            run.level = ATTENTIVE
        else:
            run.level = STEADY if step % SAMPLED_EVERY else SAMPLED
        if was or run.level or self._options.steps:
            self._forward.traces_since_backward = 0
            self._between_passes()
            run.timed = run.level != STEADY and not run.looking
            self._events.send(Probe.on_step_start)

    def _between_passes(self) -> None:
        run, limit = self._run, self._options.steps
        if limit and run.step > limit:
            stop(self._record, f"it reached step {limit}")
        if limit and not run.updates and run.backwards >= max(limit, BACKWARDS_BEFORE_GIVING_UP_ON_AN_UPDATE):
            stop(self._record, f"it made {run.backwards} backward passes and no update")
        if run.urgent or perf_counter() >= self._next_write:
            self._write()
        fresh = self._passes < PASSES_TO_LOOK_AT_IN_A_STEP or (not run.updates and is_due(run.backwards + 1))
        was_looking, run.looking = (
            run.looking,
            run.step == self._options.trace_step or (fresh and is_due(run.step)),
        )
        if run.looking != was_looking:
            self._forward.adjust_taps()

    def _write(self) -> None:
        started = perf_counter()
        self._run.urgent, self._events.busy = False, True
        self._record.write()
        self._events.busy = False
        self._next_write = next_write(started)
