"""RAM as the launcher sees it. It outlives a process that is killed, and needs nothing from its GIL."""

import contextlib
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from .guest.record import Json

MAX_PROCESSES = 64
MAX_KILLS = 16
_V1 = ("memory.limit_in_bytes", "memory.oom_control", ("total_rss", "total_shmem"))
_V2 = ("memory.max", "memory.events", ("anon", "shmem"))


def _text(path: Path) -> str:
    with contextlib.suppress(OSError):
        return path.read_text(errors="replace")
    return ""


def _number(text: str, name: str) -> int | None:
    found = re.search(rf"^{name}:?\s+(\d+)( kB)?", text, re.MULTILINE)
    return int(found[1]) * (1024 if found[2] else 1) if found else None


class RamSampler:
    """Keeps the last sight of a process and of all under it, and the times of the kernel's kills."""

    def __init__(self, root: Path = Path("/"), pid: int | None = None) -> None:
        self._pid = pid or os.getpid()
        self._proc = root / "proc"
        self._limited: list[tuple[Path, int, tuple[str, str]]] = []
        counters: list[Path] = []
        for row in _text(self._proc / "self/cgroup").splitlines():
            _, controllers, path = row.split(":", 2)
            if not controllers or "memory" in controllers.split(","):
                limit_file, events_file, parts = _V1 if controllers else _V2
                group = PurePosixPath(path.lstrip("/"))
                for folder in (root / "sys/fs/cgroup" / controllers / up for up in (group, *group.parents)):
                    counters.append(folder / events_file)
                    if (limit := _text(folder / limit_file).strip()).isdigit() and int(limit) < 2**60:
                        self._limited.append((folder / "memory.stat", int(limit), parts))
        # The nearest counter is the least likely to count someone else's process.
        counters.append(self._proc / "vmstat")
        self._counter = next(
            (path for path in counters if _number(_text(path), "oom_kill") is not None), None
        )
        self._count = self._kills_so_far()
        self._kills: list[float] = []
        self._processes: dict[int, Json] = {}

    def _kills_so_far(self) -> int:
        return (self._counter and _number(_text(self._counter), "oom_kill")) or 0

    def sample(self) -> None:
        now, shared = time.time(), list(self._shared_gauges())
        if (count := self._kills_so_far()) > self._count:
            self._count, self._kills = count, [*self._kills, now][-MAX_KILLS:]
        processes = dict(self._processes)  # Another thread may be writing the record.
        for pid, parent in self._tree(self._pid, None):
            folder = self._proc / str(pid)
            resident = _number(_text(folder / "status"), "VmRSS")
            # A process gives its memory back while it dies, so a fall counts only once it has lasted.
            if resident and (old := processes.get(pid)) and resident < old["resident"] and not old["fell"]:
                processes[pid] = old | {"seen": now, "fell": True}
            elif resident:
                limit = _number(_text(folder / "limits"), "Max resident set")
                own = [{"kind": "process", "used": resident, "limit": limit}] if limit else []
                sight = {"parent": parent, "resident": resident, "gauges": [*own, *shared]}
                processes[pid] = {"pid": pid, "seen": now, "fell": False, **sight}
        latest = sorted(processes.values(), key=lambda each: (each["seen"] > now - 60, each["resident"]))
        self._processes = {each["pid"]: each for each in latest[-MAX_PROCESSES:]}

    def _shared_gauges(self) -> Iterator[Json]:
        """Cached files are left out, since the kernel drops them before it kills."""
        for path, limit, parts in self._limited:
            text = _text(path)
            yield {"kind": "group", "used": sum(_number(text, part) or 0 for part in parts), "limit": limit}
        text = _text(self._proc / "meminfo")
        total, available = _number(text, "MemTotal"), _number(text, "MemAvailable")
        if total and available is not None:
            yield {"kind": "machine", "used": total - available, "limit": total}

    def _tree(self, pid: int, parent: int | None) -> Iterator[tuple[int, int | None]]:
        yield pid, parent
        for child in _text(self._proc / f"{pid}/task/{pid}/children").split():
            yield from self._tree(int(child), pid)

    def sections(self) -> Json:
        kills = self._kills if self._counter else None
        return {"ram": {"kills": kills, "processes": list(self._processes.values())}}
