"""`trainhelp.probe()`"""

import re
import tempfile
from collections.abc import Collection

from .cells import with_cell_names
from .engine.answer import Answer
from .engine.explain import explain
from .engine.observations.records import read_job
from .engine.observations.trial import judge_trial
from .engine.reading.sources import find_records
from .kb.cache import open_index
from .probes.trial.conduct import conduct, quiet_and_unfelt, subject_for
from .probes.trial.subject import Given, ProbeError


@quiet_and_unfelt()
def probe(given: Given, seconds: float, memory: int | str | None, mute: Collection[str]) -> Answer:
    if not seconds > 0 or (given.batch_size is not None and given.batch_size < 1):
        raise ProbeError("`seconds` and `batch_size` must be positive")
    budget, subject = _bytes(memory), subject_for(given)
    index, muted = open_index(), [mute] if isinstance(mute, str) else mute
    if unknown := [name for name in muted if not index.case(name)]:
        raise ProbeError(f"there is no case '{unknown[0]}' to mute")
    with tempfile.TemporaryDirectory(prefix="trainhelp-", ignore_cleanup_errors=True) as folder:
        trial = conduct(subject, folder, seconds, budget)
        job = read_job(find_records([folder]))
    job = job._replace(processes=with_cell_names(job.processes))
    return explain([], index, judge_trial(job, trial, muted))


def _bytes(memory: int | str | None) -> int | None:
    """Cards are sold in binary units, whichever way they are written."""
    if memory is None:
        return None
    size = re.fullmatch(r"(\d+(?:\.\d+)?) *(?:([kmgt])i?)?b?", str(memory).strip().lower())
    if not size or not float(size[1]):
        raise ProbeError(f"`memory` must be a number of bytes or a size such as '16GB', not {memory!r}")
    return int(float(size[1]) * 1024 ** " kmgt".index(size[2] or " "))
