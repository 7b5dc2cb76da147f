"""Which of the user's lines takes the time, from samples of the stack."""

from __future__ import annotations

import sys
import threading
from collections import Counter
from collections.abc import Callable

SECONDS_BETWEEN_SAMPLES = 0.001
MAX_SAMPLES = 500
SWITCH_SECONDS = 5e-5
"""At Python's usual 5 ms, a sample would mostly fall on the next call that gives up the GIL by itself."""
Stack = tuple[tuple[str, str], ...]


class Sampler:
    def __init__(self) -> None:
        self._stacks: Counter[Stack] = Counter()

    def start(self, sample: Callable[[], list[Stack]]) -> threading.Event:
        """Samples from a thread of its own, until the event is set or there are enough."""
        closing = threading.Event()
        threading.Thread(target=self._run, args=(sample, closing), name="trainhelp-gaps", daemon=True).start()
        return closing

    def _run(self, sample: Callable[[], list[Stack]], closing: threading.Event) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        ours = sys.getswitchinterval()
        try:
            for _ in range(MAX_SAMPLES):
                if closing.wait(SECONDS_BETWEEN_SAMPLES):
                    return
                self._stacks.update(sample())
        finally:
            if sys.getswitchinterval() == ours:
                sys.setswitchinterval(usual)

    def busiest(self) -> Stack:
        counts = dict(self._stacks)
        return max(counts, key=counts.__getitem__, default=())
