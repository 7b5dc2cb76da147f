"""The launcher's own record: the GPUs and RAM over time, and how the command ended."""

import threading

from .gpu import GpuSampler
from .guest.record import Record
from .ram import RamSampler

SECONDS_BETWEEN_SAMPLES = 0.5
SAMPLES_BETWEEN_WRITES = 4
SECONDS_BETWEEN_RAM_SAMPLES = 0.25


class Monitor:
    def __init__(self, folder: str, command: list[str], pid: int | None = None) -> None:
        """`pid` is the command's, if it is not this process."""
        self._record = Record(folder, "launcher")
        self._record.fields.update(command=command, exit_code=None)
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._sample, name="trainhelp-gpu", daemon=True)
        self._ram = RamSampler(pid=pid)
        self._ram_thread = threading.Thread(target=self._sample_ram, name="trainhelp-ram", daemon=True)
        self._record.sources.append(self._ram.sections)
        self._record.write()
        self._thread.start()
        self._ram_thread.start()

    def _sample_ram(self) -> None:
        """Once more after the end, when the kernel has counted its kill."""
        try:
            while not self._done.wait(SECONDS_BETWEEN_RAM_SAMPLES):
                self._ram.sample()
            self._ram.sample()
        except Exception as error:
            self._record.turn_off("RAM", error)

    def _sample(self) -> None:
        try:
            sampler = GpuSampler()
            self._record.sources.append(sampler.sections)
            count = 0
            while not self._done.wait(SECONDS_BETWEEN_SAMPLES):
                sampler.sample()
                if (count := count + 1) % SAMPLES_BETWEEN_WRITES == 0:
                    self._record.write()
            sampler.close()
        except Exception as error:
            self._record.turn_off("GPU", error)

    def finish(self, ending: str, exit_code: int | None) -> None:
        self._done.set()
        self._thread.join(timeout=5)  # A sick driver can block a query for ever.
        self._ram_thread.join(timeout=5)
        self._record.fields.update(ending=ending, exit_code=exit_code)
        self._record.write()
