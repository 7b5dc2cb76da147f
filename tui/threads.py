"""Work that must not hold up the screen."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# One thread each: the index has one connection, and the history may wait for another process's lock.
_ENGINE = ThreadPoolExecutor(1, "engine")
_HISTORY = ThreadPoolExecutor(1, "history")


def in_engine(job: Callable[[], Result]) -> asyncio.Future[Result]:
    return asyncio.wrap_future(_ENGINE.submit(job))


def in_history(job: Callable[[], Result]) -> asyncio.Future[Result]:
    """Unless it is cancelled while it waits for its turn, the job is done even if the app quits first."""
    return asyncio.wrap_future(_HISTORY.submit(job))


def in_background(job: Callable[[], Result]) -> asyncio.Future[Result]:
    """For a job that may never end, such as reading a pipe. Quitting does not wait for it."""
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(future)
