"""Undoing what happened to a log on its way here: colours, quoting, JSON, wrapping and prefixes."""

import re
from collections.abc import Iterable, Iterator

from ..patterns import CHAIN_CAUSE, CHAIN_CONTEXT, EXCEPTION_NAME, FRAME, TRACEBACK, regex
from .json_lines import unpack_json_lines
from .lines import Line
from .prefixes import strip_prefixes
from .wrapping import unwrap

_ESCAPES = (
    r"(?:\x1b|␛|\^\[|\\x1b|\\u001[bB]|#033|←|�)\[[0-?]{0,40}[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)?"
    r"|\x1b[()]?."
)
_COLOURS_WITHOUT_ESCAPE = r"\[(?:\d{1,3};){0,8}\d{1,2}m"
_PUNCTUATION = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\xa0": " ", "\ufeff": "", "\u200b": ""}
_PLAIN = _PUNCTUATION | {"\x00": "", "\x08": "", "\r\r\n": "\n", "\r\n": "\n", "\r": "\n", "\u2028": "\n"}
_ENTITIES = ("&quot;", "&lt;", "&gt;", "&#39;", "&#x27;")
_MARKDOWN_ESCAPE = r"\\(?=[_*\[\]<>#])"
_SPELT_LINE_ENDS = ("#012", "<br>", "<br/>", "<br />")
_MARGINS = ("> ", "# ", "+")
_A_REPR = r"""b?(['"])[^\n]*\\n[^\n]*\1\s*"""


def read_lines(text: str) -> list[Line]:
    text = _plain(text)
    if '{"' in text:
        text = _plain(unpack_json_lines(text))
    rows = _dedented(unwrap(_without_margin(_with_line_ends(text).split("\n"))))
    return list(_split_run_together(strip_prefixes(rows)))


def _plain(text: str) -> str:
    if "\x1b" in text or "[0m" in text or "[39m" in text:
        text = regex(_ESCAPES).sub("", text)
    if "[0m" in text or "[39m" in text:
        text = regex(_COLOURS_WITHOUT_ESCAPE).sub("", text)
    if "&" in text and any(entity in text for entity in _ENTITIES):
        import html

        text = html.unescape(text)
    if "\\" in text and _is_escaped_markdown(text):
        text = regex(_MARKDOWN_ESCAPE).sub("", text)
    for fancy, plain in _PLAIN.items():
        if fancy[0] in text:  # One character is found far faster than several.
            text = text.replace(fancy, plain)
    return text


def _is_escaped_markdown(text: str) -> bool:
    """An editor escapes every underscore or bracket. A Windows path has other backslashes too."""
    escaped = [mark for mark in "_[" if f"\\{mark}" in text]
    is_thorough = escaped and all(text.count(mark) == text.count(f"\\{mark}") for mark in escaped)
    return bool(is_thorough) and not regex(r"\\[A-Za-z]").search(text)


def _without_margin(rows: list[str]) -> list[str]:
    """Take off the mark of a quotation, a comment or a diff's added lines, when every line has it."""
    for margin in _MARGINS:
        if all(row.startswith(margin) or row.strip() in ("", margin.strip()) for row in rows):
            return [row[len(margin) :] for row in rows]
    return rows


def _dedented(rows: list[str]) -> list[str]:
    if any(row[0] != " " for row in rows if row):
        return rows
    margin = min((len(row) - len(row.lstrip(" ")) for row in rows if row), default=0)
    return [row[margin:] for row in rows]


def _with_line_ends(text: str) -> str:
    """Open up a traceback that was put on one line: as the repr of a string, by syslog or in HTML."""
    if "\\n  File " in text:
        text = "\n".join(unescape(row) if "\\n  File " in row else row for row in text.split("\n"))
    elif text.startswith(("'", '"', "b'", 'b"')) and regex(_A_REPR).fullmatch(text):
        text = unescape(text.strip().removeprefix("b")[1:-1])
    for end in _SPELT_LINE_ENDS:
        # Elsewhere it is likely to be the user's data, quoted in a message.
        if end[0] in text and end in text and regex(rf'{end}\s{{0,9}}File "|{end}\n.*{end}\n').search(text):
            text = text.replace(end + "\n", "\n").replace(end, "\n")
    return text


def unescape(text: str) -> str:
    plain = {"n": "\n", "t": "\t", "r": ""}
    return regex(r"""\\([ntr'"\\])""").sub(lambda escape: plain.get(escape[1], escape[1]), text)


_RUN_TOGETHER = (
    rf'(?<!Original )(?<!Group )(?={re.escape(TRACEBACK)}:)|(?<=\S)(?= *File "[^"\n]+", line \d)'
    rf"|(?={CHAIN_CAUSE}|{CHAIN_CONTEXT}|Original Traceback \(|Fatal Python error:|Exception in thread )"
)
_ONLY_A_FRAME = r' *File "[^"\s]+", line \d+, in [\w<>]+'
_AFTER_FRAME = rf"(?<=[\s)\]'\"])(?<!except )(?={EXCEPTION_NAME}(?::|$))"


def _split_run_together(lines: Iterable[Line]) -> Iterator[Line]:
    """Give each part of a traceback its own line, after a progress bar or where newlines were lost."""
    for line in lines:
        text = line.text
        if "slurmstepd" in text[1:]:
            yield from map(line.saying, regex(r"(?<=.)(?=slurmstepd)").split(text))
        elif 'File "' in text and regex(_ONLY_A_FRAME).fullmatch(text):
            yield line
        elif 'File "' in text or "Traceback (" in text or "xception" in text or "Fatal P" in text:
            first, *parts = regex(_RUN_TOGETHER).split(text)
            if not parts or not regex(r"[\s|+>]*$").match(first):
                parts.insert(0, first)
            else:
                parts[0] = first + parts[0]
            for part in parts:
                yield from map(line.saying, _split_after_frame(part))
        else:
            yield line


def _split_after_frame(text: str) -> list[str]:
    if text.startswith(TRACEBACK) and (rest := text[len(TRACEBACK) + 1 :].strip()):
        return [TRACEBACK + ":", *_frame_and_rest(rest)]
    return _frame_and_rest(text)


def _frame_and_rest(text: str) -> list[str]:
    frame = regex(FRAME).search(text) if 'File "' in text else None
    rest = text[frame.end() :] if frame else ""
    return [text.removesuffix(rest), *_source_and_exception(rest)] if rest.strip() else [text]


def _source_and_exception(text: str) -> list[str]:
    source, *exception = regex(_AFTER_FRAME).split(text, maxsplit=1)
    carets = regex(r"\s[~^]{2}").search(source, len(source.rstrip("~^ \t")))
    return ["    " + source[: carets and carets.start()].strip(), *exception]
