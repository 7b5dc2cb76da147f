"""A run's figures so far, for a live view. Nothing here is a diagnosis."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from . import resources, thresholds
from .check import layers_of
from .records import Job, Json, Points

Health = Literal["ok", "frozen", "none", "zero", "tiny", "huge"]


class Layer(NamedTuple):
    name: str
    gradient: float | None
    """The root mean square of its weight's gradient, at the latest look."""
    health: Health

    @property
    def is_troubled(self) -> bool:
        return self.health not in ("ok", "frozen")


class Snapshot(NamedTuple):
    steps: int = 0
    loss: Sequence[tuple[int, float]] = ()
    gradient_norm: Sequence[tuple[int, float]] = ()
    layers: Sequence[Layer] = ()
    step_seconds: dict[str, float] | None = None
    gpu: Mapping[str, Any] = {}
    not_finite_from: int | None = None
    """The step since which the loss or the gradients have been NaN. The other figures stop before it."""


def snapshot(job: Job) -> Snapshot:
    """Of the first rank. A probe that is off leaves its part empty."""
    if not job.trainers:
        return Snapshot()
    process = job.trainers[0]
    curves: Json = process.get("curves", {})
    losses: list[Points] = list(curves.get("losses", {}).values())
    nan: Json = process.get("nan", {})
    return Snapshot(
        steps=process.get("steps", 0),
        loss=losses[0] if losses else [],
        gradient_norm=curves.get("grad_norm", []),
        layers=_layers(process),
        step_seconds=resources.step_split(process),
        gpu=resources.gpu_figures(process, job) if "timing" in process else {},
        not_finite_from=nan["events"][-1]["step"] if nan.get("failing") and nan["events"] else None,
    )


def _layers(process: Json) -> list[Layer]:
    if not process.get("backwards"):  # No gradient is missing before the first backward pass.
        return []
    weights = [p for p in process.get("parameters", []) if len(p.get("shape", ())) > 1 and p["name"]]
    weights.sort(key=lambda weight: weight.get("order", 0))
    sizes: list[float | None] = [
        weight["gradients"][-1][1] if weight["gradients"] else None for weight in weights
    ]
    measured = [size for size in sizes if size]
    floor = thresholds.VANISHED * max(measured, default=0)
    # A few small gradients, as of embeddings and attention keys, are usual. They vanish together.
    if any(size >= floor for size in measured[: len(measured) // 4 + 1]):
        floor = 0
    return [
        Layer(_name(weight), size, _health(size, floor) if weight["trainable"] else "frozen")
        for weight, size in zip(weights, sizes, strict=True)
    ]


def _name(weight: Json) -> str:
    [name] = layers_of([weight])
    return f"layer {name}" if name.isdigit() else name


def _health(size: float | None, floor: float) -> Health:
    if not size:
        return "none" if size is None else "zero"
    if size > thresholds.HUGE_GRADIENT:
        return "huge"
    return "tiny" if size < floor else "ok"
