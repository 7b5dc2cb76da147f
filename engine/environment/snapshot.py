"""What was seen of an environment, before any judging."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from ...kb.tables import table

NOT_IMPORTED = "only `trainhelp doctor` imports every package"


class Package(NamedTuple):
    name: str
    version: str
    requires: list[str]
    modules: list[str]
    compiled: bool
    installer: str
    missing: Sequence[str] = ()
    """Of the compiled files and top-level `__init__.py` files that its record lists."""
    site: str = ""
    written: float = 0

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


class Build(TypedDict, total=False):
    cuda: str | None
    """None for a build without CUDA; empty when it does not say which release."""
    other_gpu: bool
    architectures: list[str]
    sees_gpu: bool
    has_operators: bool


class Import(NamedTuple):
    ending: Literal["imported", "raised", "crashed", "hung", "skipped"]
    output: str = ""
    error: str = ""
    build: Build | None = None
    loaded: Sequence[str] = ()
    """The top-level modules in memory afterwards."""
    code: int = 0
    seconds: float = 0


class Gpu(TypedDict):
    name: str
    capability: int
    """86 for sm_86."""


class Driver(TypedDict):
    status: int | None
    """What cuInit returned; None without the driver's library."""
    cuda: int | None
    """The newest release that it supports: 12040 for 12.4."""
    gpus: list[Gpu]
    visible_devices: str | None


class Disk(TypedDict):
    path: str
    total: int
    free: int
    free_inodes: int | None
    read_only: bool


class Machine(TypedDict):
    ram: int | None
    group_limit: int | None
    limits: dict[str, int | None] | None
    shared_memory: Disk | None
    disks: dict[str, Disk | None]


class Snapshot(NamedTuple):
    python: str
    markers: dict[str, str]
    packages: dict[str, Package]
    """By canonical name."""
    unreadable: int = 0
    machine: Machine | None = None
    driver: Driver | None = None
    imports: dict[str, Import] | None = None
    """By module; None when they were not tried."""
    hidden: Mapping[str, str] = {}
    """Installed and standard modules, each with the file in the working folder that has its name."""

    def provider(self, module: str) -> Package | None:
        """The distribution behind an import name, which may be a variant such as tensorflow-cpu."""
        usual = self.packages.get(canonical(table("distributions").get(module, module)))
        return usual or next((each for each in self.packages.values() if module in each.modules), None)

    def label(self, module: str) -> str:
        return str(self.provider(module) or module)


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def release(version: str) -> tuple[int, int] | None:
    """The major and minor numbers: a nightly or a vendor's build counts as the release that it leads to."""
    found = re.match(r"(\d+)(?:\.(\d+))?", version)
    return (int(found[1]), int(found[2] or 0)) if found else None
