"""What a case is filed under, in the built-in index and in a team folder's alike."""

import re
from collections import Counter

from . import template
from .analyzer import letter_runs
from .case import Case
from .signature import Haystack, compiled, squeeze

MAX_USES_OF_A_KEY = 30
MAX_SEARCHED_CHARACTERS = 50_000
MIN_SCANNED_LENGTH = 16


def signature_words(source: str) -> list[str]:
    return [word for literal in compiled(source).literals for word in letter_runs(literal)]


def signature_rows(number: int, source: str, uses: Counter[str]) -> list[tuple[str, int, str, str]]:
    """File a signature under its rarest words, so that a text is tried against few signatures."""
    found = signature_words(source)
    rarest, *others = sorted(set(found), key=lambda word: (uses[word], -len(word), word)) or [""]
    # A second word finds it when the first was split by wrapping, or is glued to its neighbour.
    second = [word for word in others[:1] if uses[word] <= MAX_USES_OF_A_KEY or rarest == found[0]]
    return [(word, number, source, squeeze(_longest_literal(source))) for word in (rarest, *second)]


def _longest_literal(source: str) -> str:
    return max(compiled(source).literals, key=len)


def scanned_literals(case: Case) -> set[str]:
    """What the scan of a large log seeks. Unlike a signature, it cannot look past quotes and spacing.

    So it takes the examples' spelling too, and stops at a quote, which a log in JSON would escape.
    """
    literals = set(map(_longest_literal, case.signatures))
    for example in case.examples:
        for literal in [literal for literal in literals if literal not in example]:
            if (at := squeeze(example).find(squeezed := squeeze(literal))) >= 0:
                literals.add(example[slice(*Haystack(example).span(at, len(squeezed)))])
    parts = {literal: max(re.split(r"""['"\\\n]""", literal), key=len) for literal in literals}
    return {part if len(part) >= MIN_SCANNED_LENGTH else literal for literal, part in parts.items()}


def searchable(case: Case) -> str:
    messages = [" ".join(compiled(source).literals) for source in case.signatures]
    advice = [template.fill(text, {}) or "" for text in (case.cause, *case.fixes[:1])]
    named = [case.title, case.id.replace("-", " "), *case.symptoms]
    return "\n".join(
        [*named, *named, *messages, *case.frameworks, *advice, case.text[:MAX_SEARCHED_CHARACTERS]]
    )
