"""Text to terms. The index and its queries share this one analyzer."""

import re
from functools import cache
from itertools import pairwise

from .tables import inverted, table

CLAUSE_END = "."
_TOKEN = r"\d+(?:\.\d+)?(?:e-?\d+|%)?(?![a-z])|[a-z0-9]+|[.,;!?](?=\s|$)|\n"
_NEGATED_VERB = r"\b(?:(?:do|does|did|is|are|was|were|has|have|wo|ca|could|would|should)n'?t|cannot)\b"


@cache
def stem(word: str) -> str:
    """Strip common English endings. Crude, but the same on both sides."""
    if len(word) <= 3 or not word.isalpha():
        return word
    if word.endswith(("ies", "ied")):
        word = word[:-3] + "y"
    elif word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed", "ly"):
        if word.endswith(ending) and len(word) - len(ending) >= 3 and not word.endswith("eed"):
            word = word[: -len(ending)]
            if word[-1] == word[-2] and word[-1] not in "lsz" and len(word) > 3:
                word = word[:-1]
            break
    word = word.replace("isation", "iz").replace("ization", "iz")
    return re.sub(r"(?<=...)is$", "iz", word[:-1]) if word.endswith("e") and len(word) > 3 else word


@cache
def _canonical() -> dict[str, str]:
    return {stem(word): stem(usual) for word, usual in inverted("synonyms").items()}


def words(text: str) -> list[str]:
    """Lower-case words and numbers, with CLAUSE_END for punctuation and line ends."""
    text = re.sub(_NEGATED_VERB, "not", text.lower())
    return [CLAUSE_END if word in ".,;!?\n" else word for word in re.findall(_TOKEN, text)]


@cache
def normal_form(word: str) -> str:
    if "." in word:  # A loss of 2.302585 is the one that a case calls 2.302.
        word = re.sub(r"^((?:[1-9]\d*\.\d|0\.[1-9])\d\d)\d+$", r"\1", word)
    stemmed = stem(word)
    return _canonical().get(stemmed, stemmed)


def tokens(text: str) -> list[str]:
    return list(map(normal_form, words(text)))


@cache
def _fillers() -> frozenset[str]:
    return frozenset(tokens(table("word_classes")["filler"]))


def terms_of(normal_forms: list[str]) -> list[str]:
    """The words that carry meaning, and each pair of neighbours within a clause."""
    fillers = _fillers()
    kept = [token for token in normal_forms if token not in fillers and not token.isdigit()]
    pairs = [f"{first} {second}" for first, second in pairwise(kept) if CLAUSE_END not in (first, second)]
    return [token for token in kept if token != CLAUSE_END] + pairs


def terms(text: str) -> list[str]:
    return terms_of(tokens(text))


def letter_runs(text: str) -> list[str]:
    """The plain words by which the index finds the signatures worth trying on a text."""
    return re.findall(r"[a-z]{2,}", text.lower())
