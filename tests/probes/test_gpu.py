"""NVML's binding against a stand-in for the driver's library, which returns the documented error codes."""

import pynvml
import pytest

from trainhelp.probes.gpu import GpuSampler


class Driver:
    def __init__(self, **codes):
        self.codes = codes

    def __getattr__(self, name):
        query = name.removeprefix("nvml").removeprefix("DeviceGet").partition("_v")[0]

        def call(*arguments):
            if code := self.codes.get(query):
                return code
            if query == "Count":
                arguments[0]._obj.value = 2
            elif query in ("UUID", "Name"):
                arguments[1].value = b"GPU-1234" if query == "UUID" else b"A100"
            elif query == "UtilizationRates":
                arguments[1]._obj.gpu = 12
            elif query == "MemoryInfo":
                arguments[1]._obj.used, arguments[1]._obj.total = 2**30, 2**33
            return pynvml.NVML_SUCCESS

        return call


def sampled(monkeypatch, **codes):
    monkeypatch.setattr(pynvml, "nvmlLib", Driver(**codes))
    monkeypatch.setattr(pynvml, "_nvmlGetFunctionPointer_cache", {})
    sampler = GpuSampler()
    sampler.sample()
    sampler.close()
    return sampler.sections()


def test_each_device_is_sampled(monkeypatch):
    first, _ = sampled(monkeypatch)["gpus"]
    assert (first["uuid"], first["name"], first["memory_total"]) == ("GPU-1234", "A100", 2**33)
    assert (first["utilization"][0][1], first["memory"][0][1]) == (12, 2**30)


@pytest.mark.parametrize("error", ["LIBRARY_NOT_FOUND", "DRIVER_NOT_LOADED", "LIB_RM_VERSION_MISMATCH"])
def test_without_a_driver_there_is_a_reason_and_no_device(monkeypatch, error):
    sections = sampled(monkeypatch, InitWithFlags=getattr(pynvml, f"NVML_ERROR_{error}"))
    assert sections["gpus"] == []
    assert sections["gpus_unavailable"]


@pytest.mark.parametrize("error", ["NOT_SUPPORTED", "UNKNOWN", "GPU_IS_LOST"])
def test_a_refused_query_is_missing_rather_than_zero(monkeypatch, error):
    first, _ = sampled(monkeypatch, UtilizationRates=getattr(pynvml, f"NVML_ERROR_{error}"))["gpus"]
    assert first["utilization"] == []
    assert first["memory"]


def test_a_name_that_is_not_text_loses_only_the_name(monkeypatch):
    monkeypatch.setattr(pynvml, "nvmlDeviceGetName", lambda _: b"\xf8".decode())
    first, _ = sampled(monkeypatch)["gpus"]
    assert (first["name"], first["utilization"][0][1]) == (None, 12)


def test_a_forbidden_device_is_left_out(monkeypatch):
    assert sampled(monkeypatch, HandleByIndex=pynvml.NVML_ERROR_NO_PERMISSION)["gpus"] == []
