"""Mending typos towards the words that the cases use."""

from ..kb.analyzer import normal_form, words
from ..kb.index import Index

MAX_CHARACTERS = 4000


def corrected_tokens(text: str, index: Index) -> list[str]:
    """The text's tokens, with each word that no case uses changed to a near one that cases do use."""
    typed = words(text[:MAX_CHARACTERS])
    known = index.known_terms(map(normal_form, typed))
    strange = {word for word in typed if len(word) >= 4 and word.isalpha() and normal_form(word) not in known}
    mended = _corrections(strange, index) if strange else {}
    return [normal_form(mended.get(word, word)) for word in typed]


def _corrections(strange: set[str], index: Index) -> dict[str, str]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    spellings = index.listed("spellings")
    mended: dict[str, str] = {}
    for word in strange:
        # Changing one letter of a short word too often gives another real word.
        choices = [s for s in spellings if s[0] == word[0] and (len(word) > 5 or set(s) == set(word))]
        if best := extractOne(word, choices, scorer=OSA.distance, score_cutoff=1 + (len(word) > 8)):
            mended[word] = best[0]
    return mended
