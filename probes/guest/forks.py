"""From Python 3.12, a fork warns if there are other threads. Ours hold no lock that a child could need."""

from __future__ import annotations

import re
import threading
import warnings
from typing import Any, cast

_FILTER = (
    "ignore",
    re.compile(r"This process .* is multi-threaded, use of fork"),
    DeprecationWarning,
    None,
    0,
)


def excuse_our_threads() -> None:
    """Before a fork. The warning stays if the script has threads of its own."""
    withdraw()
    if sum(not thread.name.startswith("trainhelp-") for thread in threading.enumerate()) == 1:
        # `filterwarnings` would make all the warnings that show only once show again.
        cast(Any, warnings.filters).insert(0, _FILTER)


def withdraw() -> None:
    if _FILTER in warnings.filters:
        cast(Any, warnings.filters).remove(_FILTER)
