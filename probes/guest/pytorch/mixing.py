"""Whether one sample's output depends on the other samples of its batch.

One extra backward pass through the live graph finds out, so none of the user's code runs a second time.
"""

from __future__ import annotations

from typing import Any, cast

import torch
from torch import Tensor

from ..record import Json
from . import graph
from .graph import Label, Node
from .models import is_split_across_ranks
from .probe import Call, Probe, Run
from .tensors import fingerprint, floats, readable, tensors_in
from .trace import Op

STEPS = (2, 3)
MIN_ROWS = 3
_RECURRENT = ("lstm", "gru", "rnn_tanh", "rnn_relu")
_ATTENTION = "multi_head_attention_forward"


class Mixing(Probe):
    name = "mixing"

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._rows = 0
        self._first: Tensor | None = None
        self._evident: Label | None = None
        self._tests: list[Json] = []

    def on_call(self, call: Call) -> None:
        self._rows, self._first, self._evident = 0, None, None
        tested = self._tests and self._tests[-1]["step"] == self.run.step
        if self.run.looking and self.run.step in STEPS and call.with_grad and not tested:
            given = [
                tensor for tensor in tensors_in([call.args, call.kwargs]) if readable(tensor) is not None
            ]
            rows = len(given[0]) if given and given[0].dim() > 1 else 0
            # A second input of another length, or a square one, is a graph's edges or a sequence's mask.
            if rows >= MIN_ROWS and all(t.shape[:1] == (rows,) and t.shape[1:] != (rows,) for t in given):
                self._rows = rows

    def on_op(self, op: Op) -> None:
        if not self._rows or not op.outputs or not op.inputs:
            return
        source, result = op.inputs[0], op.outputs[0]
        if result.is_nested or source.is_nested:
            return
        if op.name in ("view", "reshape") and self._moves_the_batch_axis(source, result):
            self._evident = self._evident or op.label
        # Nothing before a first layer has a gradient to test, so the axes that it takes have to tell.
        time_first = op.name == _ATTENTION or (op.name in _RECURRENT and op.args[-1] is False)
        if self._first is None and time_first and source.dim() == 3:
            self._evident = op.label if source.shape[0] == self._rows != source.shape[1] else self._evident
        takes_the_batch = any(t.shape[:1] == (self._rows,) and not t.requires_grad for t in op.inputs)
        if self._first is None and takes_the_batch and result.grad_fn and result.shape[:1] == (self._rows,):
            self._first = result

    def _moves_the_batch_axis(self, source: Tensor, result: Tensor) -> bool:
        old, new = tuple(source.shape), tuple(result.shape)
        return len(old) > 1 and old[0] == self._rows != old[1] > 1 and new == (old[1], old[0], *old[2:])

    def on_traced_return(self, call: Call, output: object) -> None:
        rows, first, self._first = self._rows, self._first, None
        results = [t for t in tensors_in(output) if t.grad_fn and t.shape[:1] == (rows,)]
        if not rows or not results or results[0].shape[1:] == (rows,):
            return
        nodes = list(graph.walk(results[0].grad_fn))
        if self._evident:
            mixer = self._evident
        elif is_split_across_ranks(call.module):
            return  # FSDP's hooks would gather and reduce in the extra pass.
        elif first is not None and floats(first) is not None and all(map(_can_run_twice, nodes)):
            mixer = _mixer(results[0], first, nodes)
        else:
            return
        batch = cast(
            Tensor, readable(next(t for t in tensors_in([call.args, call.kwargs]) if readable(t) is not None))
        )
        test = {"step": self.run.step, "rows": rows, "input": fingerprint(batch), "shape": list(batch.shape)}
        self._tests.append({**test, "mixer": mixer and mixer.fields()})

    def sections(self) -> Json:
        return {"mixing": self._tests}


def _can_run_twice(node: Node) -> bool:
    """A Python function's backward may communicate or keep state, and a checkpoint's runs the user's code."""
    label = graph.label_of(node)
    custom = isinstance(node, cast(Any, torch.autograd.function).BackwardCFunction)
    return not custom and not (label and label.recomputed)


def _mixer(output: Tensor, first: Tensor, nodes: list[Node]) -> Label | None:
    rows, row = len(output), len(output) // 2
    suspects: list[Label] = []

    def leaks(gradient: Tensor | None) -> bool:
        if gradient is None or gradient.shape[:1] != (rows,):
            return False
        touched = (gradient != 0).reshape(rows, -1).any(1) & gradient.isfinite().all()
        return bool(touched.sum() > touched[row].sum())

    def scrambles(node: Node, given: Tensor | None, result: Tensor | None) -> bool:
        """A reshape that takes the batch from a later axis and calls the first axis the batch."""
        if given is None or result is None or graph.kind(node) not in ("View", "UnsafeView", "ReshapeAlias"):
            return False
        axes = [axis for axis, size in enumerate(given.shape) if size == rows]
        confined = result.shape[:1] == (rows,) and not leaks(result)
        elsewhere = bool(axes) and len(given) % rows > 0  # Otherwise the first axis may hold the batch.
        return confined and elsewhere and all(leaks(given.movedim(axis, 0)) for axis in axes)

    def watch(node: Node) -> Any:
        def hook(inputs: tuple[Tensor | None, ...], outputs: tuple[Tensor | None, ...]) -> Any:
            if "BatchNorm" in graph.kind(node) and inputs[0] is not None:
                return (outputs[0], *inputs[1:])  # It mixes by design, so the test passes straight through.
            label = graph.label_of(node)
            if label and (any(map(leaks, inputs)) or scrambles(node, inputs[0], outputs[0])):
                suspects.append(label)
            return None

        return node.register_hook(hook)

    seed = torch.zeros_like(output)
    # Uneven weights, because the gradient of a softmax's plain sum is zero.
    seed[row] = torch.linspace(1, 2, seed[row].numel(), device=seed.device).reshape(seed[row].shape)
    handles = [watch(node) for node in nodes if not hasattr(node, "variable")]
    try:
        (gradient,) = torch.autograd.grad(output, first, seed, retain_graph=True, allow_unused=True)
    finally:
        for handle in handles:
            handle.remove()
    return suspects[0] if suspects and leaks(gradient) else None
