"""A snapshot, judged: the facts that it settles, and the report that goes beside the diagnoses."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from ...kb.case import Case
from ...kb.index import Index
from ...kb.tables import table
from ..answer import Diagnosis
from ..observations.check import Finding, NotSeen, Remark
from . import files, gpu, imports, requirements, room
from .snapshot import Gpu, Snapshot

PREFIX = "env_"
NEED_IMPORTS = (*imports.FACTS, *gpu.BUILD_FACTS, "env_opencv_mixed")


class Confirmation(NamedTuple):
    id: str
    title: str
    outcome: str
    reason: str


class EnvironmentReport(NamedTuple):
    python: str
    python_version: str
    packages: dict[str, str]
    """The training libraries' versions."""
    gpus: list[Gpu]
    fine: list[str]
    not_checked: dict[str, str]
    remarks: list[str]
    confirmations: tuple[Confirmation, ...] | None = None
    """What it says of a log's diagnoses; None without a log."""

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"confirmations": [each._asdict() for each in self.confirmations or ()]}


class Examination(NamedTuple):
    findings: list[Finding]
    diagnoses: list[Diagnosis]
    """Of imports whose traceback a case explains."""
    named: dict[str, bool]
    report: EnvironmentReport

    def findings_for(self, case: Case) -> list[Finding]:
        return [finding for finding in self.findings if finding.fact in case.presents]


class _Check(NamedTuple):
    topic: str
    judge: Callable[[Snapshot], Iterable[Finding | Remark | Diagnosis]]
    rules_out: tuple[str, ...] = ()
    """The facts that are false when it finds nothing. Most checks have none: the package at fault may be one
    that is not imported here, and room today says nothing of a run that used it up."""


def _checks(index: Index) -> list[_Check]:
    """Causes come before their consequences: findings are shown in this order."""
    return [
        _Check("local files", files.judge_hidden),
        _Check("installed files", files.judge_incomplete),
        _Check("NumPy's ABI", partial(imports.judge_numpy, index=index)),
        _Check("torchvision", partial(imports.judge_torchvision, index=index), (imports.TORCHVISION,)),
        _Check("compiled extensions", partial(imports.judge_extensions, index=index)),
        _Check("OpenCV copies", requirements.judge_opencv),
        _Check("imports", partial(imports.judge_imports, index=index)),
        _Check("NVIDIA driver", gpu.judge_start),
        _Check("driver against CUDA build", gpu.judge_driver_version),
        _Check("GPU support in the build", gpu.judge_support),
        _Check("GPU architecture", gpu.judge_architecture, ("env_gpu_too_new", "env_gpu_too_old")),
        _Check("requirements", requirements.judge_requirements),
        _Check("/dev/shm", room.judge_shared_memory),
        _Check("memory limits", room.judge_memory),
        _Check("open files", room.judge_open_files),
        _Check("disk", room.judge_disk),
    ]


def examine(snapshot: Snapshot, index: Index) -> Examination:
    concluded: list[Finding | Remark | Diagnosis] = []
    named: dict[str, bool] = {}
    fine: list[str] = []
    not_checked: dict[str, str] = {}
    for check in _checks(index):
        conclusions, blind = _apply(check, snapshot)
        concluded += conclusions
        if not all(isinstance(conclusion, Remark) for conclusion in conclusions):
            continue
        if blind:
            not_checked[check.topic] = blind
        else:
            fine.append(check.topic)
            named |= {} if conclusions else dict.fromkeys(check.rules_out, False)
    findings = [each for each in concluded if isinstance(each, Finding)]
    remarks = [each.text for each in concluded if isinstance(each, Remark)]
    libraries = filter(None, map(snapshot.provider, table("training_modules")))
    packages = {package.name: package.version for package in libraries}
    if not packages:
        remarks.append("No training library is installed here. Name your interpreter with `--python`.")
    report = EnvironmentReport(
        python=snapshot.python,
        python_version=snapshot.markers["python_full_version"],
        packages=packages,
        gpus=snapshot.driver["gpus"] if snapshot.driver else [],
        fine=fine,
        not_checked=not_checked,
        remarks=remarks,
    )
    diagnoses = [each for each in concluded if isinstance(each, Diagnosis)]
    return Examination(findings, diagnoses, named | {finding.fact: True for finding in findings}, report)


def _apply(check: _Check, snapshot: Snapshot) -> tuple[list[Finding | Remark | Diagnosis], str]:
    """What it concluded, and why it could go no further, if so."""
    conclusions: list[Finding | Remark | Diagnosis] = []
    try:
        for conclusion in check.judge(snapshot):
            conclusions.append(conclusion)  # One by one, to keep those that come before a NotSeen.
    except NotSeen as reason:
        return conclusions, str(reason)
    return conclusions, ""
