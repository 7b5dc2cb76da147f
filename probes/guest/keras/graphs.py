"""What a step's graph tells: whether its Python is safe to run again, and where its loss comes out."""

from __future__ import annotations

from typing import Any

from .replay import Replay, sentinel_among

_UNDOABLE = ("Variable", "Resource", "Random", "TruncatedNormal", "Multinomial", "Rng", "Assert", "NoOp")
_CONTAINERS = ("StatefulPartitionedCall", "If", "While", "Case")


class StepFunction:
    def __init__(self, place: str, replay: Replay) -> None:
        self.place, self.replay = place, replay
        self.graph: Any = None
        self.trained: dict[int, Any] = {}
        self.losses: list[Any] = []
        self.variables: list[Any] = []
        self.can_repeat = False
        self.returns_loss: int | None = None
        """The loss's position among the function's results."""
        self.calls = 0
        self.unread: list[tuple[int, Any]] = []
        """Steps, with their losses if it returns them."""
        self.failure: Exception | None = None
        self.sentinel: Any = None

    def study(self, tf: Any) -> None:
        """Variables can be put back. A batch taken from an iterator, a summary or a collective cannot."""
        graph, nested = self.graph, False
        while hasattr(graph.outer_graph, "outer_graph"):
            graph, nested = graph.outer_graph, True
        self.variables = list(graph.variables)
        definition = graph.as_graph_def()
        nodes = [*definition.node, *(node for each in definition.library.function for node in each.node_def)]
        kinds = {node.op for node in nodes} - {each.signature.name for each in definition.library.function}
        effects = [
            kind for kind in kinds if graph.op_def_for_type(kind).is_stateful and kind not in _CONTAINERS
        ]
        in_a_loop = nested and "while" in self.graph.name
        self.can_repeat = (
            all(any(word in kind for word in _UNDOABLE) for kind in effects)
            and not in_a_loop
            and not any(hasattr(variable, "distribute_strategy") for variable in self.variables)
        )
        sources = [_source(each) for each in tf.nest.flatten(graph.structured_outputs)]
        found = [index for index, source in enumerate(sources) if any(source is loss for loss in self.losses)]
        self.returns_loss = found[0] if len(found) == 1 else None
        self.sentinel = sentinel_among(list(self.trained.values()))

    def loss_in(self, result: Any, tf: Any) -> Any:
        index = self.returns_loss
        if index is None:
            return None
        results = [result] if hasattr(result, "dtype") else tf.nest.flatten(result)
        return results[index] if index < len(results) else None


def _source(tensor: Any) -> Any:
    while getattr(getattr(tensor, "op", None), "type", "") == "Identity":
        tensor = tensor.op.inputs[0]
    return tensor
