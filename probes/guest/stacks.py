"""Reading another thread's stack, and what its frames say that the thread is doing."""

from __future__ import annotations

import gc
import os
import re
import sys
from collections.abc import Iterator
from types import CodeType, FrameType

from . import source
from .places import GUEST_FOLDER, is_users
from .record import Json

MAX_FRAMES = 40
_GENERATOR = 0x20
_COLLECTIVE = re.compile(
    r"_?(all_|reduce|gather|scatter|broadcast|(monitored_)?barrier|(batch_)?i?(send|recv)|new_group"
    r"|(init|destroy)_process_group|sync_module_(states|buffers)|sync_buffers|verify_param_shape)"
)
_DISTRIBUTED = ("distributed_c10d.py", "distributed/utils.py", "parallel/distributed.py", "_collectives.py")
_ACTIVITIES = (
    ("import", ("<frozen importlib._bootstrap>",), "_find_and_load"),
    ("checkpoint", ("torch/serialization.py", "checkpoint/state_dict_saver.py"), "save"),
    ("checkpoint", ("safetensors/torch.py",), "save_file"),
    ("checkpoint", ("saving/saving_api.py",), "save_model"),
    ("checkpoint", ("saving/saving_api.py",), "save_weights"),
    ("loader", ("data/dataloader.py", "data/ops/iterator_ops.py"), "__next__"),
    ("loader", ("data/ops/iterator_ops.py",), "get_next_as_optional"),
    ("loader", ("py_dataset_adapter.py",), "stop"),
    ("loader", ("backend/jax/trainer.py",), "_distributed_iterator"),
    ("training", (os.path.join(GUEST_FOLDER, "keras", "follower.py"),), "__call__"),
    (
        "backward",
        ("torch/autograd/__init__.py", os.path.join(GUEST_FOLDER, "pytorch", "steps.py")),
        "backward",
    ),
    ("optimizer", ("optim/optimizer.py",), "wrapper"),
    ("forward", ("modules/module.py",), "_call_impl"),
)
_CALL_A_DATASET = (
    "_utils/fetch.py",
    "_dataset_adapter.py",
    "data_adapter_utils.py",
    "generator_data_adapter.py",
    "ops/script_ops.py",
)
_MARKED = frozenset(function for _, _, function in _ACTIVITIES)


def current_frames() -> dict[int, FrameType]:
    # Python 3.11 allocates here under the lock on its list of threads, where a collection can deadlock.
    pause = sys.version_info[:2] == (3, 11) and gc.isenabled()
    if pause:
        gc.disable()
    try:
        return sys._current_frames()  # pyright: ignore[reportPrivateUsage]
    finally:
        if pause:
            gc.enable()


def frames_of(thread: int) -> list[FrameType]:
    """Innermost first. A forked child's stack goes on into its parent's, which is left out."""
    found: list[FrameType] = []
    frame = current_frames().get(thread)
    while frame and not (frame.f_code.co_name == "_bootstrap" and "process" in frame.f_code.co_filename):
        found.append(frame)
        frame = frame.f_back
    return found


def _place(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def _own(frames: list[FrameType]) -> Iterator[FrameType]:
    return (frame for frame in frames if is_users(frame.f_code.co_filename))


def own_place(frames: list[FrameType]) -> str:
    return next(map(_place, _own(frames)), "")


def activity(frames: list[FrameType]) -> str:
    for code in (frame.f_code for frame in frames if frame.f_code.co_name in _MARKED):
        for name, files, function in _ACTIVITIES:
            if code.co_name == function and code.co_filename.endswith(files):
                return name
    return ""


def _fetching(frames: list[FrameType]) -> list[FrameType]:
    """Those in which a loader is making a batch in this very process."""
    for number, frame in enumerate(frames):
        if frame.f_code.co_filename.endswith(_CALL_A_DATASET):
            return frames[: number + 1]
    return []


def runs_a_dataset(frames: list[FrameType]) -> bool:
    return any(_own(_fetching(frames)))


def sample_frame(frames: list[FrameType]) -> FrameType | None:
    """The call that makes one sample for a loader. A generator's one frame makes them all."""
    calls = (frame for frame in _fetching(frames) if frame.f_code.co_name == "__getitem__")
    return next((frame for frame in calls if not frame.f_code.co_flags & _GENERATOR), None)


def collective_of(code: CodeType) -> str:
    """The function's name, if it is one of torch's that needs the other ranks."""
    known = code.co_filename.endswith(_DISTRIBUTED) and _COLLECTIVE.match(code.co_name)
    return code.co_name.lstrip("_") if known else ""


def describe(frames: list[FrameType]) -> Json:
    collectives = [name for frame in frames if (name := collective_of(frame.f_code))]
    around, fetching = list(map(source.surroundings, _own(frames))), _fetching(frames)
    theirs = [frame for frame in frames if not frame.f_code.co_filename.startswith(GUEST_FOLDER)]
    return {
        "activity": activity(frames),
        "collective": collectives[-1] if collectives else "",
        "place": own_place(frames),
        "function": next((frame.f_code.co_name for frame in _own(frames)), ""),
        "stack": [(_place(frame), frame.f_code.co_name) for frame in theirs[:MAX_FRAMES]],
        "loops": [loop for each in around for loop in each.loops],
        "conditions": [condition for each in around for condition in each.conditions],
        "guards": [guard for each in around for guard in each.guards],
        "fetching": bool(fetching),
        "sample_loops": any(source.surroundings(frame).in_while for frame in _own(fetching)),
    }
