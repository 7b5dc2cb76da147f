"""Running a model's call again under a trace, and leaving no mark on the model or the random streams."""

from __future__ import annotations

import contextlib
import io
import random
import sys
from collections.abc import Generator
from types import FrameType
from typing import Any, cast

import torch
from torch import Tensor, nn

from ..record import Json
from ..stacks import collective_of
from . import devices
from .lookout import Kept
from .models import Models, is_split_across_ranks, unwrapped
from .origins import BackwardOrigins, ForwardOrigins
from .tensors import tensors_in
from .trace import Trace


class Unsafe(Exception):
    """The call cannot be made again. The message says why."""


def find_origin(kept: Kept, models: Models, *, backward: bool) -> Json | None:
    module = unwrapped(kept.module)
    if is_split_across_ranks(module):
        raise Unsafe("the model is sharded across ranks")
    forward = ForwardOrigins()
    trace = Trace(models, forward.see, _raise)
    args = [value.clone() if isinstance(value, Tensor) else value for value in kept.args]
    try:
        with _no_marks(module, kept), _following_layers(module, trace), torch.enable_grad():
            with contextlib.ExitStack() as stack:
                for context in (*(torch.autocast(*each) for each in kept.autocasts), trace):
                    stack.enter_context(context)
                outputs = list(tensors_in(module(*args, **kept.kwargs)))
            if not backward:
                return next(filter(None, map(forward.of, outputs)), None)
            return _backward_origin(outputs, [*module.parameters(), *tensors_in(kept.args)])
    except Unsafe:
        raise
    except Exception as error:
        raise Unsafe(f"running the model again raised {type(error).__name__}") from error


def _raise(error: Exception) -> None:
    raise error


def _backward_origin(outputs: list[Tensor], sources: list[Tensor]) -> Json | None:
    results = [output for output in outputs if output.grad_fn]
    sources = [source for source in sources if source.requires_grad]
    if not results or not sources:
        return None
    # The loss's own gradient is gone, but a derivative that is infinite shows under any other.
    total = torch.stack(
        [(each.float() * torch.rand_like(each, dtype=torch.float)).mean() for each in results]
    ).sum()
    origins = BackwardOrigins(total.grad_fn)
    torch.autograd.grad(total, sources, allow_unused=True)
    return origins.origin


@contextlib.contextmanager
def _following_layers(top: nn.Module, trace: Trace) -> Generator[None, None, None]:
    def enter(module: nn.Module, _: object) -> None:
        trace.modules.append(module)

    def leave(*_: object) -> None:
        del trace.modules[-1:]

    layers = [layer for layer in top.modules() if not isinstance(layer, torch.jit.ScriptModule)]
    with contextlib.ExitStack() as stack:
        for layer in layers:
            stack.enter_context(layer.register_forward_pre_hook(enter))
            stack.enter_context(layer.register_forward_hook(leave))
        yield


@contextlib.contextmanager
def _no_marks(module: nn.Module, kept: Kept) -> Generator[None, None, None]:
    with contextlib.ExitStack() as stack:
        for layer in module.modules():
            # Buffers are swapped, not restored in place, which would spoil the backward pass still to come.
            attributes = vars(layer)
            stack.callback(attributes.update, dict(attributes))
            attributes["_buffers"] = {
                k: v if v is None else v.clone() for k, v in attributes["_buffers"].items()
            }
        stack.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy.random"):
            stack.callback(numpy.set_state, numpy.get_state())
        for device in (devices.CPU, *devices.accelerators(module.parameters()), *dict(kept.device_random)):
            stack.callback(devices.set_random_state, device, devices.random_state(device))
        if kept.host_random is not None:
            torch.set_rng_state(kept.host_random)
        for device, state in kept.device_random:
            devices.set_random_state(device, state)
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        if "torch._dynamo" in sys.modules and hasattr(getattr(torch, "compiler", None), "set_stance"):
            stack.enter_context(cast(Any, torch.compiler).set_stance("force_eager"))
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            # The guard holds for this thread only, and a GPU's backward pass would run in another.
            stack.enter_context(torch.autograd.set_multithreading_enabled(False))
            stack.callback(sys.setprofile, sys.getprofile())
            sys.setprofile(_refuse_collectives)
        yield


def _refuse_collectives(frame: FrameType, event: str, _: object) -> None:
    """The other ranks are not replaying, so a collective would hang or pair with the wrong one."""
    code = frame.f_code
    # A DDP wrapper inside the model communicates from native code.
    wrapper = code.co_name == "forward" and code.co_filename.endswith("parallel/distributed.py")
    if event == "call" and (wrapper or collective_of(code)):
        raise Unsafe("the model communicates with other ranks")
