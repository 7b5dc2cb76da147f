"""What a check is, and what it can conclude."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .records import Job, Json, short


class Finding(NamedTuple):
    """A measurement that makes a named fact true."""

    fact: str
    evidence: str
    place: str = ""
    layer: str = ""
    op: str = ""
    rank: int | None = None
    subject: str = ""
    """The module or requirement that it is about."""
    ends_the_run: bool = False
    """A hang or a kill. The exceptions and signals that follow it are fallout."""
    raised: bool = False
    """It was seen to make the step raise, so it answers that crash whatever the message."""

    @property
    def where(self) -> str | None:
        place, layer = short(self.place), self.layer
        return f"{place} ({layer})" if place and layer else place or layer or None


class Remark(NamedTuple):
    """Worth knowing, but as likely to be meant as not."""

    text: str


class NotSeen(Exception):
    """The run did not show what the check needs. The message says what was missing."""


Conclusions = Iterable[Finding | Remark]


class Check(NamedTuple):
    topic: str
    facts: tuple[str, ...]
    judge: Callable[[Json, Job], Conclusions]
    """Given one process's record, and the whole job's."""
    steps: int | None
    """How long a run it needs; None for the whole of it."""
    probe: str
    """The probe whose failure leaves it blind."""
    keras_only: bool = False
    whole_job: bool = False
    """It is judged once, with no process's record, and even if nothing has trained."""


def listing(names: Sequence[str], limit: int = 3) -> str:
    more = f" and {len(names) - limit} more" if len(names) > limit else ""
    return ", ".join(names[:limit]) + more


def layers_of(parameters: Iterable[Json]) -> list[str]:
    return list(dict.fromkeys(p["name"].rpartition(".")[0] or p["name"] or "a tensor" for p in parameters))


def at(place: str) -> str:
    return f" at {short(place)}" if place else ""
