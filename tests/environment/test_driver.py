"""The GPU checks, against a stand-in for the driver's library and for the frameworks' build details."""

import pytest
from sandbox import compile_library, found

DRIVER = r"""
#include <string.h>
int cuInit(int flags) { return STATUS; }
int cuDriverGetVersion(int *out) { *out = CUDA; return 0; }
int cuDeviceGetCount(int *out) { *out = 2; return 0; }
int cuDeviceGet(int *out, int number) { *out = number; return 0; }
int cuDeviceGetName(char *out, int size, int device) { strncpy(out, "Test GPU", size); return 0; }
int cuDeviceGetAttribute(int *out, int key, int device) { *out = key == 75 ? SM / 10 : SM % 10; return 0; }
"""
TORCH = """
from types import SimpleNamespace as Names
version = Names(cuda={cuda!r})
cuda = Names(get_arch_list={architectures!r}.split, is_available=lambda: {usable})
"""


def examined(sandbox, status=0, driver=12040, sm=86, cuda="12.4", built="sm_70 sm_80 sm_90", usable=True):
    flags = (f"-DSTATUS={status}", f"-DCUDA={driver}", f"-DSM={sm}")
    compile_library(DRIVER, sandbox.folder / "libcuda.so.1", *flags)
    sandbox.install("torch", "2.5.0", TORCH.format(cuda=cuda, architectures=built, usable=usable))
    return sandbox.doctor(LD_LIBRARY_PATH=str(sandbox.folder))


@pytest.mark.parametrize(
    ("setting", "case"),
    [
        ({"driver": 11080, "usable": False}, "nvidia-driver-too-old"),
        ({"driver": 10010, "cuda": "10.2", "usable": False}, "nvidia-driver-too-old"),
        ({"cuda": None}, "torch-built-without-cuda"),
        ({"usable": False}, "cuda-not-available"),
        ({"sm": 120}, "gpu-too-new-for-build"),
        ({"sm": 120, "built": "sm_90a compute_90a"}, "gpu-too-new-for-build"),
        ({"sm": 61}, "gpu-too-old-for-build"),
        ({"sm": 80, "built": "sm_75 sm_86"}, "no-kernel-image"),
        ({"sm": 87}, "no-kernel-image"),
        ({"status": 803}, "nvidia-driver-version-mismatch"),
        ({"status": 802}, "fabric-manager-not-running"),
        ({"status": 999}, "cuda-unknown-error-at-start"),
    ],
)
def test_each_fault_is_named_alone(sandbox, setting, case):
    assert list(found(examined(sandbox, **setting))) == [case]


@pytest.mark.parametrize(
    "setting",
    [
        {},
        {"driver": 12000, "cuda": "12.8"},
        {"driver": 13000},
        {"cuda": "64_112"},
        {"sm": 120, "built": "compute_90"},
        {"sm": 87, "built": "sm_87"},
    ],
)
def test_compatible_pairs_raise_no_alarm(sandbox, setting):
    answer = examined(sandbox, **setting)
    assert found(answer) == {}
    assert {"driver against CUDA build", "GPU architecture"} <= set(answer["environment"]["fine"])
    assert len(answer["environment"]["gpus"]) == 2


@pytest.mark.parametrize("status", [100, 34])
@pytest.mark.parametrize("cuda", [None, "13.0"])
def test_without_a_gpu_no_build_is_wrong(sandbox, status, cuda):
    answer = examined(sandbox, status=status, cuda=cuda, usable=False)
    assert found(answer) == {}
    assert "GPU support in the build" in answer["environment"]["not_checked"]


def test_jax_without_its_plugin(sandbox):
    sandbox.install("jax", "0.5.0")
    assert "framework-installed-without-cuda" in found(examined(sandbox, cuda=None))


def test_a_cpu_torch_beside_a_gpu_jax_is_only_a_remark(sandbox):
    sandbox.install("jax", "0.5.0")
    sandbox.install("jax-cuda12-plugin", "0.5.0", module="jax_cuda12_plugin")
    answer = examined(sandbox, cuda=None)
    assert found(answer) == {}
    assert "torch 2.5.0 has no CUDA support" in " ".join(answer["environment"]["remarks"])


def test_a_jax_plugin_of_another_version(sandbox):
    for name, version in (("jax", "0.5.1"), ("jaxlib", "0.5.1"), ("jax-cuda12-plugin", "0.5.0")):
        sandbox.install(name, version, module=name.replace("-", "_"))
    assert list(found(examined(sandbox))) == ["jax-jaxlib-version-mismatch"]


def test_a_driver_that_crashes_is_not_checked(sandbox):
    answer = examined(sandbox, status="*(volatile int *)0")
    assert "crashed" in answer["environment"]["not_checked"]["NVIDIA driver"]
