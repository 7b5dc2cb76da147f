"""Signs in the input of where the run took place, and with what."""

from typing import NamedTuple

from ..kb.analyzer import letter_runs
from ..kb.tables import inverted, table, word_class
from .patterns import regex


class Setting(NamedTuple):
    signs: dict[str, bool]
    frameworks: set[str]
    outside_ml: bool
    """It shows signs of some other kind of software, and none of machine learning."""


def setting_of(text: str, *, ranked: bool, trains: bool) -> Setting:
    lowered = " " + text.lower().replace("\n", " ")
    signs = {
        name: any(mark in lowered for mark in marks.split("|")) for name, marks in table("settings").items()
    }
    signs["distributed"] |= ranked
    in_class_names = map(str.lower, regex(r"[A-Z][a-z]+").findall(text))
    whole = set(regex(r"[a-z][a-z0-9_]+").findall(lowered))
    present = {*letter_runs(text), *whole, *in_class_names}
    frameworks = {inverted("frameworks")[word] for word in present & inverted("frameworks").keys()}
    # Three letters such as "php" turn up by chance inside a temporary name or a hash.
    foreign = any(word in (whole if len(word) <= 3 else present) for word in word_class("foreign"))
    hinted = not foreign and bool(present & word_class("ml_hints"))
    signs["ml"] = trains or hinted or bool(frameworks or present & word_class("ml"))
    return Setting(signs, frameworks, foreign and not signs["ml"])
