"""GPU utilization and memory, read through NVML from outside the training process."""

import importlib
import time
from collections.abc import Callable
from typing import Any

from .guest.record import Json, Series


class GpuSampler:
    """A figure that the driver does not give stays out of the record: unavailable is not zero."""

    def __init__(self) -> None:
        self._nvml: Any = importlib.import_module("pynvml")
        self._devices: list[tuple[Any, Json, dict[str, Series]]] = []
        self._started = False
        self._unavailable = ""
        try:
            self._nvml.nvmlInit()
            self._started = True
            count = self._nvml.nvmlDeviceGetCount()
        except self._nvml.NVMLError as error:
            self._unavailable, count = str(error), 0
        for number in range(count):
            if (handle := self._ask(self._nvml.nvmlDeviceGetHandleByIndex, number)) is not None:
                # NVML's numbering ignores CUDA_VISIBLE_DEVICES, so a process is matched by UUID.
                fields = {
                    "uuid": self._ask(self._nvml.nvmlDeviceGetUUID, handle),
                    "name": self._ask(self._nvml.nvmlDeviceGetName, handle),
                    "memory_total": None,
                }
                self._devices.append((handle, fields, {"utilization": Series(), "memory": Series()}))

    def _ask(self, query: Callable[[Any], Any], argument: object) -> Any:
        try:
            return query(argument)
        except (self._nvml.NVMLError, UnicodeDecodeError) as error:  # The binding decodes names strictly.
            self._unavailable = str(error)
            return None

    def sample(self) -> None:
        now = int(time.time())
        for handle, fields, series in self._devices:
            if rates := self._ask(self._nvml.nvmlDeviceGetUtilizationRates, handle):
                series["utilization"].add(now, rates.gpu)
            if memory := self._ask(self._nvml.nvmlDeviceGetMemoryInfo, handle):
                series["memory"].add(now, memory.used)
                fields["memory_total"] = memory.total

    def sections(self) -> Json:
        devices = [
            fields | {name: curve.points() for name, curve in series.items()}
            for _, fields, series in self._devices
        ]
        return {"gpus": devices, "gpus_unavailable": self._unavailable}

    def close(self) -> None:
        if self._started:
            self._started = False
            self._ask(lambda _: self._nvml.nvmlShutdown(), None)
