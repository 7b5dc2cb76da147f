"""Following the forward pass: the outermost calls on every step, and every operation in a look."""

from __future__ import annotations

import contextlib
import importlib
from collections.abc import Callable, Generator
from time import perf_counter
from typing import Any

import torch
from torch import nn

from .. import crash, places
from ..record import Record
from .calls import CallTaps
from .events import Event, Events
from .live_values import live_values
from .probe import SAMPLED, Call, Probe, Run
from .tensors import native
from .trace import Op, Trace, can_trace, is_stock_loss

TRACES_WITHOUT_BACKWARD = 8
TRACED_EVALUATIONS = 4
Original = Callable[..., Any]


class Forward:
    def __init__(self, run: Run, events: Events, record: Record) -> None:
        self._run, self._events, self._record = run, events, record
        self.taps = CallTaps(self._call)
        self.modules: list[nn.Module] = []
        self.trace: Trace | None = None
        self.traces_since_backward = 0
        self._on_the_stack: list[Trace] = []
        self._evaluated: set[int] = set()
        self._failed = False

    def send(self, event: Event, *args: Any) -> None:
        with self._untraced():
            self._events.send(event, *args)

    @contextlib.contextmanager
    def _untraced(self) -> Generator[None, None, None]:
        """Keeps what the probes compute out of the trace."""
        trace = self.trace
        lifted = trace is not None and trace.detach()
        try:
            yield
        finally:
            if trace and lifted:
                trace.attach()

    def adjust_taps(self) -> None:
        run = self._run
        self.taps.tap_everything(run.looking and not (run.compiled or self._failed or self._events.closed))

    def end_trace(self) -> None:
        """A trace that is running the very call which ends it leaves the stack at the next chance."""
        if self._on_the_stack:
            for trace in self._on_the_stack:
                trace.listening = False
            self.trace, self._on_the_stack = None, [each for each in self._on_the_stack if not each.detach()]

    def compiling(self, original: Original, /, *args: Any, **kwargs: Any) -> Any:
        """Wraps `torch.compile`. Our code in a compiled region would break its graph or recompile it."""
        model = args[0] if args else kwargs.get("model")
        owner = getattr(model, "__self__", model)
        files = (frame.f_code.co_filename for frame in places.frames())
        caller = next(file for file in files if not file.startswith(places.GUEST_FOLDER))
        if not self._events.closed and (isinstance(owner, nn.Module) or places.is_users(caller)):
            self._run.compiled = True
            self.end_trace()
            self.taps.remove()
            try:
                if isinstance(owner, nn.Module):
                    self._run.models.add(owner)
                self.taps.tap_class(importlib.import_module("torch._dynamo.eval_frame").OptimizedModule)
            except Exception as error:
                self._fail(error)
        return original(*args, **kwargs)

    def _call(
        self, original: Original, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        modules = self.modules
        if (modules and (self.trace is None or modules[-1] is module)) or self._events.aside():
            return original(module, *args, **kwargs)
        unusual = self._run.level or modules or self._on_the_stack or native._is_tracing()
        if unusual or not torch.is_grad_enabled():
            return self._followed_call(original, module, args, kwargs)
        try:
            self._run.lookout.keep(module, args, kwargs, False)
        except Exception as error:
            self._fail(error)
        modules.append(module)
        try:
            return original(module, *args, **kwargs)
        except Exception as error:
            self._keep_in_case_it_is_swallowed(error)
            raise
        finally:
            modules.pop()

    def _followed_call(
        self, original: Original, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        """One that is timed, and perhaps traced. Few in a long run are."""
        modules = self.modules
        call = self._enter(module, args, kwargs)
        trace, started = self.trace, perf_counter()
        modules.append(module)
        try:
            if trace is not None:
                output = trace.call(module, original, args, kwargs)
                if call:
                    self.send(Probe.on_traced_return, call, output)
                return output
            if call and not call.with_grad and self._is_first_evaluation(module):
                return self._trace_evaluation(original, call)
            return original(module, *args, **kwargs)
        except Exception as error:
            if call:
                self._keep_in_case_it_is_swallowed(error)
            raise
        finally:
            modules.pop()
            if call and call.with_grad:
                self._run.spent["forward"] += perf_counter() - started

    def _enter(self, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Call | None:
        run = self._run
        try:
            if self.modules:
                run.models.add_inner(module, self.modules[-1])
                return None
            if native._is_tracing() or native._are_functorch_transforms_active():
                return None
            with_grad = torch.is_grad_enabled()
            run.level = run.level or SAMPLED
            run.evaluated_at = -1 if with_grad else run.backwards
            call = Call(module, args, kwargs, with_grad, places.here())
            if self.trace is None:
                self.end_trace()
            if with_grad:
                with self._untraced():
                    run.lookout.keep(module, args, kwargs, run.looking)
            if run.looking:
                self._look_at(call)
            self.send(Probe.on_call, call)
        except Exception as error:
            self._fail(error)
            return None
        return call

    def _look_at(self, call: Call) -> None:
        self._run.models.add(call.module)
        if self._run.compiled:
            return
        if not is_stock_loss(call.module):
            self.taps.tap_class(type(call.module))
        if call.with_grad and self.trace is None:
            self.traces_since_backward += 1
            if self.traces_since_backward <= TRACES_WITHOUT_BACKWARD and can_trace():
                self._events.send(Probe.on_trace_start)
                self._start_trace(Probe.on_op)

    def _start_trace(self, event: Event) -> Trace:
        def observe(op: Op) -> None:
            if not self._events.aside():
                self._events.send(event, op)

        self.trace = Trace(self._run.models, observe, lambda error: self._record.turn_off("trace", error))
        self.trace.attach()
        self._on_the_stack.append(self.trace)
        return self.trace

    def _is_first_evaluation(self, module: nn.Module) -> bool:
        if module.training or not self._run.updates or self._run.compiled or id(module) in self._evaluated:
            return False
        return len(self._evaluated) < TRACED_EVALUATIONS and can_trace()

    def _trace_evaluation(self, original: Original, call: Call) -> Any:
        self._evaluated.add(id(call.module))
        self.taps.tap_everything(True)
        try:
            return self._start_trace(Probe.on_evaluation_op).call(
                call.module, original, call.args, call.kwargs
            )
        finally:
            self.end_trace()
            self.adjust_taps()

    def _keep_in_case_it_is_swallowed(self, error: Exception) -> None:
        """Hydra and its like print an exception and exit, so that no hook sees it."""
        with contextlib.suppress(Exception):  # The user's exception is the one that must come out.
            live = live_values(error, self._run)
            self._record.fields["last_error"] = {"text": crash.as_text(error), **live}

    def _fail(self, error: Exception) -> None:
        self._failed = True
        self._record.turn_off("forward", error)
        self.end_trace()
        self.taps.remove()
