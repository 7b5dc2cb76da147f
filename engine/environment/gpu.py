"""The NVIDIA driver and GPUs, against what each framework was built for."""

import re
from collections.abc import Iterator

from ...kb.tables import table
from ..observations.check import Conclusions, Finding, NotSeen, Remark
from .imports import tried
from .snapshot import Build, Driver, Gpu, Snapshot, release

_NO_DEVICE, _STUB_LIBRARY = 100, 34
_START_FAULTS = {
    802: "env_fabric_not_ready",
    803: "env_driver_mismatch",
    804: "env_driver_mismatch",
    999: "env_driver_in_bad_state",
}
_MINOR_VERSIONS_COMPATIBLE_FROM = 11
_JETSONS = (53, 62, 72, 87, 101)
"""These share no machine code with the other GPUs of their major version."""
_RENUMBERED = {101: 110}
"""CUDA 13 gave Jetson Thor a new number."""
_UNUSABLE = {"torch": "env_torch_sees_no_gpu", "tensorflow": "env_tensorflow_sees_no_gpu"}

BUILD_FACTS = (
    *("env_driver_too_old", "env_torch_cpu_only", "env_framework_cpu_only", *_UNUSABLE.values()),
    *("env_gpu_too_new", "env_gpu_too_old", "env_no_kernels", "env_jax_plugin_mismatch"),
)


def judge_start(snapshot: Snapshot) -> Conclusions:
    driver = snapshot.driver
    if driver and (status := driver["status"]) in _START_FAULTS:
        yield Finding(_START_FAULTS[status], f"Starting CUDA fails with error {status}")
    else:
        _working_driver(snapshot)


def judge_driver_version(snapshot: Snapshot) -> Conclusions:
    supported = _supported_cuda(_working_driver(snapshot))
    needs = {name: _needed_cuda(build) for name, build in _builds(snapshot).items()}
    if not supported or not any(needs.values()):
        raise NotSeen("no framework names its CUDA release" if supported else "the driver gave no version")
    for name, needed in needs.items():
        if needed and _too_old(supported, needed):
            minimum = table("cuda_drivers").get(str(needed[0]))
            driver = f" (driver {minimum} or later)" if minimum else ""
            yield Finding(
                "env_driver_too_old",
                f"{snapshot.label(name)} is built for CUDA {needed[0]}.{needed[1]}{driver}, "
                f"and the installed driver supports up to CUDA {supported[0]}.{supported[1]}",
            )


def judge_support(snapshot: Snapshot) -> Conclusions:
    driver, builds = _working_driver(snapshot), _builds(snapshot)
    supported = _supported_cuda(driver)
    # One framework often only loads data or writes logs for another, and is left on the CPU on purpose.
    gpu_is_used = any(build.get("sees_gpu") for build in builds.values())
    for name, build in builds.items():
        needed = _needed_cuda(build)
        if build.get("sees_gpu") or (supported and needed and _too_old(supported, needed)):
            continue
        if build.get("cuda") is not None:
            fact, state = _UNUSABLE[name], "is built for CUDA but cannot use"
        else:
            fact = "env_torch_cpu_only" if name == "torch" else "env_framework_cpu_only"
            state = "has no CUDA support, so it cannot use"
        text = f"{snapshot.label(name)} {state} the {driver['gpus'][0]['name']}"
        yield (
            Remark(f"{text}.") if gpu_is_used or build.get("other_gpu") else Finding(fact, text, subject=name)
        )
    yield from _jax_plugins(snapshot)


def _jax_plugins(snapshot: Snapshot) -> Conclusions:
    """jaxlib passes over a plugin of another version, and no requirement says so."""
    jaxlib = snapshot.provider("jaxlib")
    plugins = [each for name, each in snapshot.packages.items() if re.fullmatch(r"jax-cuda\d+-plugin", name)]
    if jaxlib and plugins and _numbers(jaxlib.version) not in [_numbers(each.version) for each in plugins]:
        yield Finding("env_jax_plugin_mismatch", f"{plugins[0]} is installed beside {jaxlib}")


def _numbers(version: str) -> list[str]:
    return re.findall(r"^\d+(?:\.\d+)*", version)


def judge_architecture(snapshot: Snapshot) -> Conclusions:
    gpus = {gpu["capability"]: gpu for gpu in _working_driver(snapshot)["gpus"]}
    targets = {name: build.get("architectures", []) for name, build in _builds(snapshot).items()}
    if not any(targets.values()):
        raise NotSeen("no framework lists its architectures")
    for name, architectures in targets.items():
        for gpu in gpus.values():
            yield from _fit(gpu, name, snapshot.label(name), architectures)


def _fit(gpu: Gpu, framework: str, label: str, architectures: list[str]) -> Iterator[Finding | Remark]:
    """Machine code runs on later GPUs of its own major version; PTX is compiled for any later GPU."""
    have = gpu["capability"]
    parsed = (re.fullmatch(r"(sm|compute)_(\d+)([a-z]?)", name) for name in architectures)
    targets = [(found[1], int(found[2]), found[3]) for found in parsed if found]
    # The suffix "a" ties code to one architecture, and "f" to one family.
    reached = [
        (kind, n, suffix) for kind, n, suffix in targets if (n == have if suffix == "a" else n <= have)
    ]
    if not targets or any(_runs_on(have, number) for _, number, _ in reached):
        return
    text = f"The {gpu['name']} is sm_{have}, and {label} was compiled for {', '.join(architectures)}"
    numbers = [number for _, number, _ in targets]
    if any(kind == "compute" and not suffix for kind, _, suffix in reached):
        yield Remark(f"{text}. The driver must compile its kernels at first use, which is slow.")
    elif framework == "torch" and not min(numbers) <= have <= max(numbers):
        yield Finding("env_gpu_too_new" if have > max(numbers) else "env_gpu_too_old", text)
    else:
        yield Finding("env_no_kernels", text)


def _runs_on(have: int, built: int) -> bool:
    if have in _JETSONS or built in _JETSONS:
        return have in (built, _RENUMBERED.get(built))
    return have // 10 == built // 10


def _working_driver(snapshot: Snapshot) -> Driver:
    driver = snapshot.driver
    if driver is None:
        raise NotSeen("asking the NVIDIA driver crashed or hung; try nvidia-smi")
    if driver["gpus"]:
        return driver
    if driver["status"] in (None, _STUB_LIBRARY):
        raise NotSeen("there is no NVIDIA driver")
    if driver["status"] not in (0, _NO_DEVICE):
        raise NotSeen(f"starting CUDA fails with error {driver['status']}")
    chosen = driver["visible_devices"]
    raise NotSeen("no GPU is visible" + ("" if chosen is None else f" with CUDA_VISIBLE_DEVICES='{chosen}'"))


def _supported_cuda(driver: Driver) -> tuple[int, int] | None:
    return (number // 1000, number % 1000 // 10) if (number := driver["cuda"]) else None


def _needed_cuda(build: Build) -> tuple[int, int] | None:
    """On Windows, TensorFlow gives the suffix of the library's name: `64_112` for 11.2."""
    return release(re.sub(r"^64_(\d+)(\d)$", r"\1.\2", build.get("cuda") or ""))


def _too_old(supported: tuple[int, int], needed: tuple[int, int]) -> bool:
    return supported[0] < needed[0] if needed[0] >= _MINOR_VERSIONS_COMPATIBLE_FROM else supported < needed


def _builds(snapshot: Snapshot) -> dict[str, Build]:
    imports = tried(snapshot)
    builds = {name: build for name in _UNUSABLE if name in imports and (build := imports[name].build)}
    if "jax" in imports:
        builds["jax"] = _jax_build(snapshot)
    if not builds:
        raise NotSeen("no framework could be imported and asked")
    return builds


def _jax_build(snapshot: Snapshot) -> Build:
    """Read from the plugin's name, since asking JAX for its devices would claim GPU memory."""
    names = f"{' '.join(snapshot.packages)} {snapshot.label('jaxlib')}"
    majors = re.findall(r"(?:jax-|\+)cuda(\d+)", names)
    jaxlib = snapshot.provider("jaxlib")
    if majors or (jaxlib and jaxlib.installer == "conda"):  # Conda's names do not tell.
        return {"cuda": min(majors, default=""), "sees_gpu": True}
    return {"cuda": None}
