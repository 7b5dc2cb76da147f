"""The live view's panels, each drawn from the latest snapshot at the size that it has."""

import math
from collections.abc import Callable, Iterator, Sequence

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from ...engine.curves.findings import Curve
from ...engine.observations.live import Layer, Snapshot
from ...engine.observations.records import Points, values_of
from ...kb.values import format_size, format_value
from ...present import chart
from ..widgets.text import BAD, GOOD, MUTED, bar, literal, plotted

DECADES = 8
"""The range of a layer's bar, below the largest gradient."""
Drawing = Callable[[Snapshot, Size], Iterator[Content]]


class Gauge(Widget):
    def __init__(self, title: str, drawing: Drawing, id: str) -> None:
        super().__init__(id=id)
        self.border_title = title
        self._drawing = drawing
        self._snapshot = Snapshot()

    def show(self, snapshot: Snapshot) -> None:
        if snapshot != self._snapshot:
            self._snapshot = snapshot
            self.refresh()

    def render(self) -> Content:
        return Content("\n").join(self._drawing(self._snapshot, self.size))


def _warned(drawing: Drawing) -> Drawing:
    """A curve that stops at a NaN would otherwise look healthy."""

    def draw(snapshot: Snapshot, size: Size) -> Iterator[Content]:
        if snapshot.not_finite_from is not None:
            yield literal(f"! NaN since step {snapshot.not_finite_from}; before it:", f"bold {BAD}")
            size = Size(size.width, size.height - 1)
        yield from drawing(snapshot, size)

    return draw


def _plot(points: Points, size: Size) -> Iterator[Content]:
    if len(points) < chart.MIN_POINTS:
        yield literal(", ".join(map(format_value, values_of(points))) or "no steps yet", MUTED)
        return
    (first, _), (last, value) = points[0], points[-1]
    curve = Curve("", values_of(points), len(points) - 1, f"step {first}", f"{last}: {value:.3g}", "")
    for row in chart.draw(curve, size.width, max(2, size.height - 2), size.width):
        yield plotted(row)


@_warned
def loss(snapshot: Snapshot, size: Size) -> Iterator[Content]:
    return _plot(list(snapshot.loss), size)


@_warned
def gradient_norm(snapshot: Snapshot, size: Size) -> Iterator[Content]:
    return _plot(list(snapshot.gradient_norm), size)


def _sampled(layers: Sequence[Layer], rows: int) -> list[Layer]:
    """As many as fit, in the model's order: those in trouble, then others evenly from first to last."""
    spread = [round(n * (len(layers) - 1) / max(1, rows - 1)) for n in range(rows)]
    troubled = [place for place, layer in enumerate(layers) if layer.is_troubled]
    return [layers[place] for place in sorted(list(dict.fromkeys(troubled + spread))[:rows])]


@_warned
def layers(snapshot: Snapshot, size: Size) -> Iterator[Content]:
    if not snapshot.layers:
        yield literal("no backward pass yet", MUTED)
        return
    shown = _sampled(snapshot.layers, size.height - (len(snapshot.layers) > size.height))
    largest = max(layer.gradient or 0 for layer in snapshot.layers)
    name_width = min(max((len(layer.name) for layer in shown), default=0), max(6, size.width - 26))
    for layer in shown:
        name = layer.name if len(layer.name) <= name_width else "…" + layer.name[1 - name_width :]
        share = 1 + math.log10(layer.gradient / largest) / DECADES if layer.gradient else 0
        yield Content.assemble(
            literal(f"{name:<{name_width}} "),
            bar(share, max(3, size.width - name_width - 20), "$text-primary"),
            (f" {layer.gradient:7.1e} " if layer.gradient else " " * 9, MUTED),
            (f"! {layer.health}", f"bold {BAD}") if layer.is_troubled else (layer.health, GOOD),
        )
    if hidden := len(snapshot.layers) - len(shown):
        troubled = sum(layer.is_troubled for layer in snapshot.layers if layer not in shown)
        yield literal(f"and {hidden} more" + f", {troubled} in trouble" * bool(troubled), MUTED)


def _meter(lead: str, share: float, figure: str, width: int) -> Content:
    length = max(3, width - len(lead) - len(figure) - 2)
    return Content.assemble(f"{lead} ", bar(share, length, "$text-primary"), f" {figure}")


def step_time(snapshot: Snapshot, size: Size) -> Iterator[Content]:
    if not (split := snapshot.step_seconds):
        yield literal("too few timed steps", MUTED)
        return
    total = sum(split.values()) or 1
    for phase, seconds in split.items():
        name = "data wait" if phase == "data" else phase
        figure = f"{seconds / total:4.0%} {seconds * 1000:6.1f} ms"
        yield _meter(f"{name:<9}", seconds / total, figure, size.width)


def gpu(snapshot: Snapshot, size: Size) -> Iterator[Content]:
    busy, used, total = map(snapshot.gpu.get, ("utilization", "memory_used", "memory_total"))
    third = (size.width - 7) // 3
    utilization, memory = literal("utilization unavailable", MUTED), literal("memory unavailable", MUTED)
    if busy is not None:
        utilization = _meter("busy", busy / 100, f"{busy}%", third)
    if used is not None and total:
        memory = _meter("memory", used / total, f"{format_size(used)} of {format_size(total)}", 2 * third)
    yield Content.assemble(("GPU ", "bold $text-secondary"), utilization, "   ", memory)
