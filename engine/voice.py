"""How much a line sounds like a person, rather than like a program's output."""

from enum import IntEnum

from ..kb.analyzer import words
from ..kb.tables import word_class
from .patterns import regex
from .reading.lines import Line, is_log_record

MAX_CHARACTERS = 1000
WORDS_OF_A_SENTENCE = 3
_CODE = (
    r"\s*(?:(?:import|from) [\w.]+(?: |$)|(?:def|class|for|with|if) .*:$"
    r"|[\w.\[\], ]{1,40} [-+]?= \S+(?:$|\()|[\w.]+\(.*\)$|\++ |\|.*\|$)"
)
_PLAIN_WORD = r"[(\"']?(?:[A-Za-z][a-z'-]*|[A-Z]{2,5}s?|NaN)[,.?!)\"']*$"
_ASKS_OR_OWNS = (
    r"(?:^|[ (])(?:I'?m|I'?ve|im|ive|[Ii](?= [a-z]{2})|[Mm]y|[Oo]ur|[Ww]hy) +\w"
    r"|[a-z]\?$|^(?:how|what|is) |^[a-z]+(?: [a-z',]+){7}"
)
_UNDER_WAY = (
    r"^(?!Train|Get|Us|Run|Fine)[A-Z][a-z]+(?:ing|ed) [a-z]|^(?:Found|Done|Finished|Start) |^Epoch \d+:"
    r"|\b(?:completed?|finished)\b|\w: +\S+(?:$|,| out of| \()|\.\.\.|=>|-->| \.?/\w"
)
_FIGURE_OR_PATH = r"\d|/|\.\.\.|=>|: "
_WENT_WELL = r"\bsuccessfully[.!]*$|\bsav(?:ing|ed) (?:model|checkpoint)[.!]*$|\b(?:saved|written) to \S+$"
_QUOTES_A_PROGRAM = r"[a-z]+ (?:at|on|after) [A-Z]"


class Voice(IntEnum):
    """From the surest program to the surest person."""

    RECORD = 0
    """Code, or a line with a timestamp, a level or a rank."""
    FRAGMENT = 1
    """Too few plain words for a sentence."""
    STATUS = 2
    PLAIN = 3
    """Either could have written it."""
    CASUAL = 4
    """Programs seldom write a whole sentence without a capital."""
    PERSONAL = 5


def voice_of(line: Line) -> Voice:
    text = line.text[:MAX_CHARACTERS]
    if line.stamped or line.stream or is_log_record(text) or regex(_CODE).match(text):
        return Voice.RECORD
    text = text.capitalize() if text.isupper() else text
    parts = text.split()
    plain = sum(bool(regex(_PLAIN_WORD).match(part)) for part in parts)
    if plain >= WORDS_OF_A_SENTENCE and regex(_ASKS_OR_OWNS).search(text):
        return Voice.PERSONAL
    if plain < WORDS_OF_A_SENTENCE or plain * 2 < len(parts) or text.count(": ") >= 3:
        return Voice.FRAGMENT
    if text[0].islower() and plain >= 5 and _runs_on(parts):
        return Voice.CASUAL
    return Voice.STATUS if reports_status(text) else Voice.PLAIN


def _runs_on(parts: list[str]) -> bool:
    links = sum(part in word_class("linking") for part in parts)
    return links >= 2 or (len(parts) > 5 and all(map(str.isalpha, parts)))


def reports_status(text: str) -> bool:
    """A program gives figures and paths. It does not judge them, or quote itself as in "stuck on Loading"."""
    text = text[:300]
    reports = regex(_WENT_WELL).search(text) or (
        regex(_UNDER_WAY).search(text) and regex(_FIGURE_OR_PATH).search(text)
    )
    judges = word_class("complaint").intersection(words(text))
    return bool(reports) and not (judges or regex(_QUOTES_A_PROGRAM).match(text))
