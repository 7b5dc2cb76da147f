"""JSON files that are parsed whole, and the text that a notebook or the Trainer's state holds."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .limits import CHUNK_BYTES, MAX_DOCUMENT_BYTES, InputError, NotText
from .metric_files import trainer_state_lines

_NOTEBOOK = r'\s*\{\s*(?:"(?:cells|nbformat\w*)"|"metadata"\s*:\s*\{[\s\S]*"(?:cells|kernelspec)")'
_PICTURE = rb'"image/(?:png|jpeg|gif)": ?"'


def parsed(chunks: Iterator[bytes], name: str, what: str) -> Any:
    try:
        return json.loads(_whole_text(chunks, name, what))
    except json.JSONDecodeError as error:
        reason = f"its JSON breaks off or is wrong at line {error.lineno}, column {error.colno}"
    except (RecursionError, ValueError):
        reason = "its JSON nests too deeply, or holds an endless number"
    except MemoryError:
        raise _too_large(name, what) from None
    raise InputError(f"{name} is a truncated or damaged {what}: {reason}")


def _too_large(name: str, what: str) -> InputError:
    return InputError(f"{name} is a {what} too large for this machine's memory")


def _whole_text(chunks: Iterator[bytes], name: str, what: str) -> str:
    content = bytearray()
    for chunk in chunks:
        content += chunk
        if len(content) > MAX_DOCUMENT_BYTES:
            raise InputError(f"{name} is a {what} with more than {MAX_DOCUMENT_BYTES // 10**6} MB of text")
    return content.decode("utf-8-sig", errors="replace")


def document_text(head: str, chunks: Iterator[bytes], name: str) -> Iterator[bytes] | None:
    """None, with the chunks untouched, if the file is no document."""
    if re.match(_NOTEBOOK, head):
        return _text(_without_pictures(chunks), name, "notebook", _notebook_output)
    if '"log_history"' in head[:2000]:
        return _text(chunks, name, "trainer state", trainer_state_lines)
    return None


def _text(
    chunks: Iterator[bytes], name: str, what: str, parts_of: Callable[[Any], Iterable[str]]
) -> Iterator[bytes]:
    text = bytearray()
    try:
        for part in parts_of(parsed(chunks, name, what)):
            text += part.encode(errors="replace")
    except MemoryError:
        raise _too_large(name, what) from None
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"{name} is a damaged {what}") from None
    if not text:
        raise NotText(f"{name} is a {what} that holds no output yet")
    return (bytes(text[start : start + CHUNK_BYTES]) for start in range(0, len(text), CHUNK_BYTES))


def _without_pictures(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Pictures are most of a large notebook. Each is base64, so the next quote ends it."""
    in_picture = False
    for chunk in chunks:
        at = 0
        while not in_picture or (at := chunk.find(b'"', at)) >= 0:
            picture = re.compile(_PICTURE).search(chunk, at + in_picture)
            yield chunk[at : picture.end() if picture else None]
            in_picture = picture is not None
            if not picture:
                break
            at = picture.end()


def _notebook_output(notebook: Any) -> Iterable[str]:
    """What the cells printed, in the order in which they ran."""
    cells = sorted(notebook["cells"], key=lambda cell: cell.get("execution_count") or sys.maxsize)
    return (_printed(output) + "\n" for cell in cells for output in cell.get("outputs", []))


def _printed(output: Any) -> str:
    if output.get("output_type") == "error":
        return "\n".join(output.get("traceback") or [f"{output['ename']}: {output['evalue']}"]) + "\n\n"
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", "")).rstrip("\n")
