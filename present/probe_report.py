"""What the probes measured and checked, in words."""

from collections import defaultdict

from ..engine.observations.observed import NOTHING_TRAINED, Report
from ..engine.observations.resources import split_text
from ..kb.values import format_size

UNAVAILABLE = "unavailable"
_WHY_NOTHING = (
    f"{NOTHING_TRAINED}. The probes reach any Python that the command starts, unless it has -I, -E or -S, "
    "replaces PYTHONPATH, or runs in a container"
)


def report_lines(report: Report) -> list[tuple[str, str]]:
    """Each line's lead and text."""
    ranks = f" on {report.ranks} ranks" if report.ranks > 1 else ""
    lines = [("Run", f"{report.steps} step{'s' * (report.steps != 1)}{ranks}, {report.ending}.")]
    if report.step_seconds:
        lines.append(("Time", f"{split_text(report.step_seconds)}."))
    if report.gpu:
        lines.append(("GPU", _gpu_text(report)))
    lines += [("Note", remark) for remark in report.remarks]
    if report.fine:
        lines.append(("Checked and fine", f"{', '.join(report.fine)}."))
    if not report.ranks:
        lines += [] if report.ending == "crashed" else [("Not checked", f"{_WHY_NOTHING}.")]
    elif report.ending == "crashed" and not report.steps:
        lines.append(("Not checked", "the rest, since the run crashed in its first step or before."))
    elif report.not_checked:
        lines.append(("Not checked", grouped_by_reason(report.not_checked)))
    if report.confirmation:
        lines.append((report.confirmation["outcome"].capitalize(), report.confirmation["id"]))
    return lines


def _gpu_text(report: Report) -> str:
    gpu = report.gpu
    busy = UNAVAILABLE if gpu["utilization"] is None else f"{gpu['utilization']}%"
    memory = UNAVAILABLE
    if gpu["memory_used"] is not None:
        memory = f"{format_size(gpu['memory_used'])} of {format_size(gpu['memory_total'])}"
    return ", ".join(filter(None, (gpu["name"], f"utilization {busy}", f"memory {memory}.")))


def grouped_by_reason(reasons: dict[str, str]) -> str:
    topics: dict[str, list[str]] = defaultdict(list)
    for topic, reason in reasons.items():
        topics[reason].append(topic)
    return "; ".join(f"{', '.join(names)} ({reason})" for reason, names in topics.items()) + "."
