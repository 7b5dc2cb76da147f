"""The mode in which a tape loop's models are called between the steps, as when it validates."""

from __future__ import annotations

import sys
from typing import Any

from ..identities import ByIdentity
from ..record import Json
from . import autograph
from .arrays import fingerprint, tensors_in
from .context import Context
from .rounds import Rounds

MAX_MODELS = 32
STEPS_NOTED = 4


class Evaluations:
    def __init__(self, context: Context, rounds: Rounds) -> None:
        self._context, self._rounds = context, rounds
        self._traced: list[tuple[str, str]] = []
        """The models and places that the graph now being traced calls in training mode."""
        self._in_function: ByIdentity[Any, list[tuple[str, str]]] = ByIdentity()

    def see_call(self, model: Any, args: Any, training: Any) -> None:
        context = self._context
        if self._rounds.training and not context.open_tapes and not context.aside():
            context.evaluated_at = context.steps
            context.guarded(self._see_call, model.name, args, training)

    def _see_call(self, name: str, args: Any, training: Any) -> None:
        if training is not True:
            self._entry(name)["inferred"] = True
        elif sys.modules["tensorflow"].executing_eagerly():
            self._in_training_mode(name, autograph.here(), args)
        else:
            self._traced = [*self._traced[-MAX_MODELS:], (name, autograph.here())]

    def see_function(self, function: Any, args: Any) -> None:
        """A `tf.function` with no gradient in it has returned."""
        self._context.evaluated_at = self._context.steps
        if self._traced:
            self._in_function[function], self._traced = self._traced, []
        for name, place in dict(self._in_function.get(function) or ()).items():
            self._in_training_mode(name, place, args)

    def forget_trace(self) -> None:
        """It was a training step's."""
        self._traced = []

    def _entry(self, name: str) -> Json:
        entries: dict[str, Json] = self._rounds.started().fields["between_steps"]
        blank: Json = {"inferred": False, "repeats": False, "steps": [], "place": ""}
        return entries.setdefault(name, blank) if name in entries or len(entries) < MAX_MODELS else blank

    def _in_training_mode(self, name: str, place: str, args: Any) -> None:
        entry, step = self._entry(name), self._rounds.started().step
        is_new = step not in entry["steps"]
        if is_new and len(entry["steps"]) == STEPS_NOTED:
            return
        mark = next(map(fingerprint, tensors_in(args)), None)
        if is_new:
            entry.update(steps=[*entry["steps"], step], place=place, first_input=mark)
        else:  # Sampling with dropout gives the same input again.
            entry["repeats"] |= mark == entry["first_input"]
