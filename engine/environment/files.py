"""Modules that are not what their names promise: hidden by a local file, or with files of their own gone."""

import re

from ...kb.tables import table
from ..observations.check import Conclusions, Finding, NotSeen, Remark, listing
from .snapshot import NOT_IMPORTED, Snapshot

HIDDEN, INCOMPLETE = FACTS = ("env_module_hidden", "env_package_incomplete")
_FRAMEWORKS = ("numpy", "torch", "tensorflow", "jax")


def judge_hidden(snapshot: Snapshot) -> Conclusions:
    """Many projects mean their `datasets.py` or `test.py`, so only what a framework loads counts."""
    imports = snapshot.imports or {}
    for name, file in sorted(snapshot.hidden.items()):
        text = f"`{file}` in the working folder hides {snapshot.provider(name) or f'the module {name}'}"
        users = [each for each in _FRAMEWORKS if each in imports and name in imports[each].loaded]
        if name in _FRAMEWORKS:
            yield Finding(HIDDEN, text, subject=name)
        elif users and not (snapshot.provider(name) and name in table("training_modules")):
            yield Finding(HIDDEN, f"{text}, which `import {users[0]}` loads", subject=name)
        elif name in table("training_modules"):
            yield Remark(f"{text}. Rename it if your code means the installed one.")
    if snapshot.hidden and snapshot.imports is None:
        raise NotSeen(NOT_IMPORTED)


def judge_incomplete(snapshot: Snapshot) -> Conclusions:
    for module in dict.fromkeys([*table("training_modules"), *(snapshot.imports or ())]):
        if lost := needed_and_missing(module, snapshot):
            text = f"{snapshot.label(module)} is recorded as installed, but lacks {listing(lost)}"
            yield Finding(INCOMPLETE, text, subject=module)


def needed_and_missing(module: str, snapshot: Snapshot) -> list[str]:
    """Images are often slimmed on purpose, so a compiled file counts only if a failed import names it."""
    package, attempt = snapshot.provider(module), (snapshot.imports or {}).get(module)
    complaint = attempt.output if attempt and attempt.ending == "raised" else ""
    return [
        file
        for file in (package.missing if package else ())
        if file == f"{module}/__init__.py" or _is_named(file, complaint)
    ]


def _is_named(file: str, complaint: str) -> bool:
    stem = file.rpartition("/")[2].partition(".")[0]
    said = "\n".join(line for line in complaint.splitlines() if not line.startswith(" "))
    return stem != "__init__" and re.search(rf"\b{re.escape(stem)}\b", said) is not None
