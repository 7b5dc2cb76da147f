"""Imports that fail, crash or hang, and binaries that do not fit together."""

import re
import signal
from collections.abc import Iterator

from ...kb.index import Index
from ...kb.tables import table
from ..answer import Diagnosis
from ..explain import explain
from ..failures.log import Log
from ..observations.check import Conclusions, Finding, NotSeen, Remark, listing
from .files import needed_and_missing
from .snapshot import NOT_IMPORTED, Import, Package, Snapshot, release

NUMPY = ("env_built_for_numpy_1", "env_built_for_other_numpy")
TORCHVISION = "env_torchvision_mismatch"
EXTENSION = "env_extension_mismatch"
_BINARY_FAULTS = (*NUMPY, TORCHVISION, EXTENSION)
FACTS = (*_BINARY_FAULTS, "env_import_crashes", "env_import_hangs", "env_import_fails")
_A_SCRIPT_MAY_PREVENT = ("keras-backend-not-installed",)
"""Cases that a setting made before the import cures."""
_FRAME = r'File "(?!<)([^"]+)", line (\d+)'


def tried(snapshot: Snapshot) -> dict[str, Import]:
    if snapshot.imports is None:
        raise NotSeen(NOT_IMPORTED)
    return snapshot.imports


def judge_numpy(snapshot: Snapshot, index: Index) -> Conclusions:
    _need("numpy", snapshot)
    yield from _findings(NUMPY, "numpy", snapshot, index)
    _need_all_loaded(list(tried(snapshot)), snapshot)


def judge_extensions(snapshot: Snapshot, index: Index) -> Conclusions:
    _need("torch", snapshot)
    yield from _findings((EXTENSION,), "torch", snapshot, index)
    _need_all_loaded([name for name in tried(snapshot) if name != "torchvision"], snapshot)


def judge_torchvision(snapshot: Snapshot, index: Index) -> Conclusions:
    """What loads decides. Vendors' builds work together whatever their numbers say."""
    _need("torch", snapshot)
    vision, torch = snapshot.provider("torchvision"), snapshot.provider("torch")
    if not vision or not torch:
        raise NotSeen("torchvision is not installed")
    attempt = tried(snapshot)["torchvision"]
    pair, torch_build = _pair(vision, torch), tried(snapshot)["torch"].build or {}
    if _binary_fault("torchvision", attempt, index) == TORCHVISION:
        yield Finding(TORCHVISION, f"{pair}. {_outcome('torchvision', attempt)}")
    elif attempt.build and not attempt.build.get("has_operators"):
        yield Finding(TORCHVISION, f"{pair}. Its compiled operators do not load")
    elif vision.version.endswith("+cpu") and torch_build.get("cuda"):
        text = f"{pair}. Only torch is built for CUDA"
        yield Finding(TORCHVISION, text) if torch_build.get("sees_gpu") else Remark(f"{text}.")
    else:
        _need("torchvision", snapshot)


def judge_imports(snapshot: Snapshot, index: Index) -> Iterator[Finding | Remark | Diagnosis]:
    """The failures that the checks above leave unexplained."""
    imports = tried(snapshot)
    if not imports:
        raise NotSeen("no training library is installed")
    errors: set[str] = set()
    for name, attempt in imports.items():
        if attempt.ending in ("imported", "skipped") or attempt.error in errors:
            continue
        if needed_and_missing(name, snapshot) or _reported_elsewhere(name, imports, index):
            continue
        errors |= {attempt.error} - {""}
        evidence = f"{snapshot.label(name)}: {_outcome(name, attempt)}"
        if attempt.ending != "raised":
            fact = "env_import_hangs" if attempt.ending == "hung" else "env_import_crashes"
            yield Finding(fact, evidence, subject=name)
        elif (answer := explain([Log(attempt.output)], index)).verdict != "diagnosed":
            yield Finding("env_import_fails", evidence, subject=name)
        elif (known := answer.diagnoses[0]).id in _A_SCRIPT_MAY_PREVENT:
            yield Remark(f"{evidence}, unless your script prevents it (`{known.id}`).")
        else:
            yield known._replace(evidence=[evidence], where=None, measured=True, confirm=None)
    if skipped := [name for name, attempt in imports.items() if attempt.ending == "skipped"]:
        yield Remark(f"Not imported, because what they build on does not load: {listing(skipped, 10)}.")
    _need_all_loaded(list(imports), snapshot)


def _reported_elsewhere(module: str, imports: dict[str, Import], index: Index) -> bool:
    fault = _binary_fault(module, imports[module], index)
    base = imports.get("numpy" if fault in NUMPY else "torch")
    if fault == TORCHVISION and _binary_fault("torchvision", imports.get("torchvision"), index) != fault:
        return False
    return bool(fault and base and base.ending == "imported")


def _pair(vision: Package, torch: Package) -> str:
    pins = (re.match(r"torch\s*\(?==\s*([\d.]+)", requirement) for requirement in vision.requires)
    listed = table("torchvision_torch").get(".".join(vision.version.split(".")[:2]))
    partner = next((pin[1] for pin in pins if pin), listed)
    if partner and release(partner) != release(torch.version):
        return f"{vision} goes with torch {partner}, and {torch} is installed"
    return f"{vision} and {torch} are installed"


def _need(module: str, snapshot: Snapshot) -> None:
    if not snapshot.provider(module):
        raise NotSeen(f"{module} is not installed")
    _need_all_loaded([module], snapshot)


def _need_all_loaded(modules: list[str], snapshot: Snapshot) -> None:
    if failed := [name for name in modules if tried(snapshot)[name].ending != "imported"]:
        raise NotSeen(f"{listing(failed)} did not import")


def _findings(facts: tuple[str, ...], base: str, snapshot: Snapshot, index: Index) -> Iterator[Finding]:
    for name, attempt in tried(snapshot).items():
        if (fact := _binary_fault(name, attempt, index)) and fact in facts:
            evidence = f"{snapshot.label(name)} with {snapshot.label(base)}: {_outcome(name, attempt)}"
            yield Finding(fact, evidence, subject=name)
            if name == "torch":
                return  # All that is built on it repeats its complaint.


def _binary_fault(module: str, attempt: Import | None, index: Index) -> str | None:
    """The cases' own signatures tell which fault an import's output shows."""
    if attempt is None:
        return None
    shown = {fact for hit in index.hits(attempt.output) for fact in hit.case.presents}
    # torch outlives a NumPy that it cannot use, with a warning. Other complaints count only when fatal.
    possible = NUMPY[:1] if attempt.ending == "imported" else _BINARY_FAULTS
    fault = next((fact for fact in possible if fact in shown), None)
    return TORCHVISION if fault == EXTENSION and module == "torchvision" else fault


def _outcome(module: str, attempt: Import) -> str:
    if attempt.ending == "imported":
        return f"`import {module}` warns that it was compiled for NumPy 1"
    if attempt.ending == "raised":
        return f"`import {module}` raises {' '.join(attempt.error.split())[:300]}"
    # faulthandler prints the main thread last, and its innermost frame first.
    _, marker, stack = attempt.output.rpartition("(most recent call first)")
    frame = re.search(_FRAME, stack) if marker else None
    place = f", at {frame[1]}:{frame[2]}" if frame else ""
    if attempt.ending == "hung":
        return f"`import {module}` had not finished after {attempt.seconds:g} s{place}"
    death = signal.strsignal(-attempt.code) if attempt.code < 0 else f"exit code {attempt.code}"
    return f"`import {module}` ends the interpreter ({death}){place}"
