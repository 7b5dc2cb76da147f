"""TensorBoard event files and the Trainer's state, as lines that read like a log's."""

import contextlib
import re
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

_HEADER_BYTES, _CHECKSUM_BYTES = 12, 4
MAX_RECORD_BYTES = 200_000_000
# Field numbers in TensorBoard's event.proto, summary.proto and tensor.proto.
_STEP, _SUMMARY, _TAG, _SIMPLE_VALUE, _TENSOR, _DTYPE = 2, 5, 1, 2, 8, 1
_TENSOR_DATA = (4, 5, 6)
_FORMATS = {1: "<f", 2: "<d"}
# A time, a step and one float, bare or as a tensor. Such records differ only in their numbers, so each layout
# around the float is decoded once.
_ONE_FLOAT = (
    rb"(?s)\x09.{8}\x10([\x80-\xff]{0,3}+[\x00-\x7f])"
    rb"(\x2a.{1,300}[\x15\x04])(.{4})(|\x4a\x0b\n\t\n\x07scalars)"
)


def is_event_file(head: bytes) -> bool:
    return b"brain.Event:" in head[_HEADER_BYTES:64] and head[4:8] == bytes(4)


def event_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The scalars of an event file. A run that is still going, or was killed, leaves half a record."""
    buffer = bytearray()
    for chunk in chunks:
        buffer += chunk
        lines, used = _whole_records(buffer)
        del buffer[:used]
        yield lines


def _whole_records(buffer: bytearray) -> tuple[bytes, int]:
    """Their lines, and where they end. A file has millions, so the usual one calls no Python function."""
    one_float, as_integer = re.compile(_ONE_FLOAT).fullmatch, int.from_bytes
    as_length, as_float = struct.Struct("<Q").unpack_from, struct.Struct("<f").unpack
    lines: list[bytes] = []
    used, last_end = 0, len(buffer) - _CHECKSUM_BYTES
    while (start := used + _HEADER_BYTES) <= last_end:
        [length] = as_length(buffer, used)
        if (end := start + length) > last_end:
            if length > MAX_RECORD_BYTES:
                raise ValueError("a record's length is damaged")
            break
        used = end + _CHECKSUM_BYTES
        if usual := one_float(buffer, start, end):
            varint, before, value, after = usual.groups()
            if line := _line_for(before, after):
                bits = as_integer(varint, "little")
                step = bits & 0x7F | bits >> 1 & 0x3F80 | bits >> 2 & 0x1FC000 | bits >> 3 & 0xFE00000
                lines.append(line % (step, as_float(value)[0]))
                continue
        lines += (_line(tag) % (step, number) for step, tag, number in _scalars(bytes(buffer[start:end])))
    return b"".join(lines), used


def _line(tag: bytes) -> bytes:
    """The format of that tag's lines."""
    return b"step %d | " + tag.replace(b"%", b"%%") + b"=%.7g\n"


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while data[at] & 0x80 and shift < 64:
        value, shift, at = value | (data[at] & 0x7F) << shift, shift + 7, at + 1
    return value | data[at] << shift, at + 1


def _fields(message: bytes) -> Iterator[tuple[int, Any]]:
    at = 0
    while at < len(message):
        key, at = _varint(message, at)
        if key & 7 == 0:
            value, at = _varint(message, at)
        else:
            length, at = _varint(message, at) if key & 7 == 2 else (8 if key & 7 == 1 else 4, at)
            value, at = message[at : at + length], at + length
        yield key >> 3, value


@lru_cache(maxsize=100_000)
def _line_for(before: bytes, after: bytes) -> bytes | None:
    """None unless four bytes between these would be the one number that the summary holds."""
    with contextlib.suppress(LookupError, TypeError):
        scalars = list(_scalars(before + struct.pack("<f", 0.75) + after))
        return _line(scalars[0][1]) if [value for _, _, value in scalars] == [0.75] else None
    return None


def _scalars(record: bytes) -> Iterator[tuple[int, bytes, float]]:
    event = dict(_fields(record))
    for _, entry in _fields(event.get(_SUMMARY, b"")):
        value = dict(_fields(entry))
        tensor = dict(_fields(value.get(_TENSOR, b"")))
        layout = _FORMATS.get(tensor.get(_DTYPE, 1), "")
        data = next((tensor[field] for field in _TENSOR_DATA if field in tensor), value.get(_SIMPLE_VALUE))
        if data and len(data) == struct.calcsize(layout):
            tag = b"_".join(value.get(_TAG, b"").split())
            yield event.get(_STEP, 0), tag, struct.unpack(layout, data)[0]


def trainer_state_lines(state: Any) -> Iterable[str]:
    return (f"{entry}\n" for entry in state["log_history"])
