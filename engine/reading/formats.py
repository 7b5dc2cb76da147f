"""Turning a file's bytes into a log's text, whether it is plain, gzipped, a notebook or a metrics file."""

import contextlib
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import Any, cast

import webencodings

from . import metric_files
from .limits import CHUNK_BYTES, InputError, NotText, check_expansion, with_bounded_lines

_CONTROLS = bytes([*range(0x01, 0x07), *range(0x0E, 0x1B), *range(0x1C, 0x20)])


def text_chunks(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """The text as UTF-8. Stray bytes are left for the final decoding to replace."""
    first = next(chunks, b"")
    if first.startswith(b"\x1f\x8b"):
        chunks = _gunzipped(chain([first], chunks), name)
        first = next(chunks, b"")
    if metric_files.is_event_file(first):
        return _events(chain([first], chunks), name)
    decoder = cast(Any, webencodings).IncrementalDecoder("utf-8", errors="replace")
    head: str = decoder.decode(first, final=len(first) < 3)
    _refuse_unless_text(head, name)
    if decoder.encoding.name != "utf-8":
        first, chunks = head.encode(), (decoder.decode(chunk).encode() for chunk in chunks)
    chunks = chain([first], chunks)
    return _as_document(head, chunks, name) or with_bounded_lines(chunks, name)


def _as_document(head: str, chunks: Iterator[bytes], name: str) -> Iterator[bytes] | None:
    start = head.lstrip()
    if not start.startswith(("{", "```", "//")):
        return None
    from .documents import document_text

    if start[0] == "{":
        return document_text(head, chunks, name)
    # Pasted under a fence or a comment, it may be only a part, which still reads as a log.
    body = start.partition("\n")[2].strip("` \r\n")
    with contextlib.suppress(InputError):
        return document_text(body, iter([body.encode()]), name)
    return None


def _refuse_unless_text(head: str, name: str) -> None:
    # A crash can leave a run of NUL bytes in a good log, so those count neither way.
    sample = head.replace("\0", "").strip()[:4096].encode()
    if not sample and len(head) < CHUNK_BYTES // 2:
        raise NotText(f"{name} is empty" if "\0" not in head else f"{name} is binary, not a text log")
    controls = len(sample) - len(sample.translate(None, _CONTROLS))
    if controls > 0.02 * len(sample) or head.startswith(("PK\x03\x04", "%PDF")):
        raise NotText(f"{name} is binary, not a text log")


def _gunzipped(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    inflater, whole = zlib.decompressobj(wbits=31), True
    packed = unpacked = 0
    try:
        for data in chunks:
            packed += len(data)
            while data.strip(b"\0") or (data and not whole):
                if text := inflater.decompress(data, CHUNK_BYTES):
                    unpacked += len(text)
                    check_expansion(packed - len(inflater.unconsumed_tail), unpacked, name)
                    yield text
                data, whole = inflater.unconsumed_tail, inflater.eof
                if whole:
                    data, inflater = inflater.unused_data, zlib.decompressobj(wbits=31)
    except zlib.error:
        raise InputError(f"{name} is a damaged gzip file") from None
    if not whole:
        raise InputError(f"{name} is a truncated gzip file: pipe what it holds through zcat")


def _events(chunks: Iterator[bytes], name: str) -> Iterator[bytes]:
    try:
        yield from metric_files.event_lines(chunks)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(f"{name} is a damaged TensorBoard event file") from None
