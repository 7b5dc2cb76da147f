"""From a batch to a loss: which parts are the model's inputs, and which the targets."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

from torch import Tensor, nn

from ...guest.pytorch.tensors import tensors_in
from ..batches import is_array
from ..subject import ProbeError, kind_of
from . import lightning

TARGET_KEYS = ("labels", "label", "targets", "target", "y")
_INPUT_KEYS = ("image", "images", "img", "input", "inputs", "features", "x")
"""Beside an id or a weight, the one to give to a `forward` that names it otherwise."""
_USE_STEP = "pass `step=lambda model, batch: ...`, which returns the loss"


class Pass(NamedTuple):
    loss: Tensor
    output: Any
    target: Any


def split(batch: Any) -> tuple[Any, Any]:
    """The inputs, as a dict or a tuple, and the targets or None."""
    if isinstance(batch, Mapping):
        named = dict(cast(Mapping[str, Any], batch))
        keys = (*TARGET_KEYS, "mask") if "image" in named else TARGET_KEYS  # As segmentation names them.
        key = next((key for key in keys if key in named), None)
        return named, named.pop(key) if key else None
    parts = tuple(cast(Any, batch)) if isinstance(batch, list | tuple) else (batch,)
    if len(parts) == 1:
        return split(parts[0]) if isinstance(parts[0], Mapping) else (parts, None)
    named_inputs = len(parts) == 2 and isinstance(parts[0], Mapping)
    return cast(Any, parts[0]) if named_inputs else parts[:-1], parts[-1]


def forward(
    model: nn.Module, batch: Any, loss: Any, step: Callable[..., Any] | None, *, untyped: bool
) -> Pass:
    """`untyped` says that the targets came as NumPy arrays or lists, whose type is ours to choose."""
    inputs, target = split(batch)
    if step or (loss is None and hasattr(model, "training_step")):
        outputs: list[Any] = []
        with model.register_forward_hook(lambda _model, _inputs, output: outputs.append(output)):
            result = step(model, batch) if step else lightning.training_step(model, batch)
        return Pass(_one_number(_own_loss(result, result), "the step"), outputs[:1], target)
    if loss is None:
        output = _call(model, inputs, target)
        if (own := _own_loss(output, None)) is None:
            raise ProbeError(
                "the model returned no loss: pass `loss=`, or put the labels in the batch if it has its own"
            )
        return Pass(_one_number(own, "the model"), output, target)
    output = _call(model, inputs, None)
    output = getattr(output, "logits", output)
    if target is None and not _takes(getattr(loss, "forward", loss), None):
        keys = ", ".join(TARGET_KEYS)
        raise ProbeError(
            f"the batch has no targets: pass `(inputs, targets)`, name them one of {keys}, or {_USE_STEP}"
        )
    if untyped and isinstance(target, Tensor) and isinstance(output, Tensor):
        target = _typed(target, output)
    value = loss(output) if target is None else loss(output, target)
    return Pass(_one_number(value, "`loss`"), output, target)


def _typed(target: Tensor, output: Tensor) -> Tensor:
    """One target for each output is a value. One whole number for each row of outputs is a class."""
    if target.shape == output.shape:
        return target.to(output.dtype)
    is_class = target.dim() == output.dim() - 1 and bool((target == target.long()).all())
    return target.long() if is_class else target


def scores_in(output: Any) -> Tensor | None:
    return next((t for t in tensors_in(getattr(output, "logits", output)) if t.dim()), None)


def _call(model: nn.Module, inputs: Any, target: Any) -> Any:
    """With a target, the model is to compute its own loss."""
    signature = inspect.signature(model.forward)
    named: dict[str, Any] = {}
    args: tuple[Any, ...] = inputs
    if isinstance(inputs, Mapping):
        held = {key: item for key, item in cast(Mapping[str, Any], inputs).items() if is_array(item)}
        open_ended = any(each.kind is each.VAR_KEYWORD for each in signature.parameters.values())
        named = {key: item for key, item in held.items() if open_ended or key in signature.parameters}
        args = () if named else (_sole_argument(inputs, held, signature),)
    if target is not None:
        if key := next((key for key in TARGET_KEYS if key in signature.parameters), None):
            named[key] = target
        elif _takes(model.forward, *args, target, **named):
            args = (*args, target)
    if not _takes(model.forward, *args, **named):
        given = ", ".join(named) or f"{len(args)} inputs"
        raise ProbeError(
            f"forward({', '.join(signature.parameters)}) cannot take the batch's {given}: {_USE_STEP}"
        )
    return model(*args, **named)


def _sole_argument(inputs: Any, arrays: dict[str, Any], signature: inspect.Signature) -> Any:
    """For a `forward` that names none of the batch's keys: one of its arrays, or all of the batch."""
    if len(arrays) == 1:
        return next(iter(arrays.values()))
    if not arrays or next(iter(signature.parameters), "") not in ("x", "input"):
        return inputs
    if len(keys := [key for key in _INPUT_KEYS if key in arrays]) != 1:
        raise ProbeError(f"forward{signature} takes none of the batch's {', '.join(arrays)}: {_USE_STEP}")
    return arrays[keys[0]]


def _takes(function: Any, /, *args: Any, **kwargs: Any) -> bool:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except TypeError:
        return False
    except ValueError:
        pass  # Native code has no signature to ask.
    return True


def _own_loss(output: Any, otherwise: Any) -> Any:
    """Its `loss`; or the one number among its results; or the sum of a dict of numbers, as detectors give."""
    if (named := getattr(output, "loss", None)) is not None:
        return named
    parts = list(tensors_in(output, 1))
    if isinstance(output, Mapping):
        if "loss" in output or not parts or any(part.dim() for part in parts):
            return cast(Mapping[str, Any], output).get("loss", otherwise)
        return sum(parts[1:], parts[0])
    return next((part for part in parts if not part.dim() and part.is_floating_point()), otherwise)


def _one_number(value: Any, source: str) -> Tensor:
    if not isinstance(value, Tensor):
        raise ProbeError(f"{source} must return the loss as a tensor, not {kind_of(value)}")
    return value.mean() if value.dim() else value
