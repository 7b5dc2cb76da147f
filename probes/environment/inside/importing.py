"""`importing.py SECONDS MODULE...` imports the modules in order, and describes the last one's build.

A failure, a crash or a hang leaves its traceback on standard error, as it would in the user's own run.
"""

from __future__ import annotations

import contextlib
import faulthandler
import json
import os
import sys
import traceback
from typing import Any

_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")


def _refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    """Some packages look for updates as they are imported. A local socket's address is not a tuple."""
    if event in _LOOKUPS or (event in _SENDS and isinstance(arguments[1], tuple)):
        raise OSError("trainhelp doctor does not use the network")


def _leave_no_core_file() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _torch(torch: Any) -> dict[str, Any]:
    with contextlib.suppress(Exception):
        torch.empty(0).numpy()  # Older releases load NumPy, and complain of it, only at first use.
    cuda = torch.version.cuda
    return {
        "cuda": cuda,
        "other_gpu": bool(getattr(torch.version, "hip", None) or getattr(torch.version, "xpu", None)),
        "architectures": torch.cuda.get_arch_list() if cuda else [],
        "sees_gpu": bool(cuda and torch.cuda.is_available()),
    }


def _tensorflow(tensorflow: Any) -> dict[str, Any]:
    build = tensorflow.sysconfig.get_build_info()
    return {
        "cuda": build.get("cuda_version", "") if build.get("is_cuda_build") else None,
        "other_gpu": bool(build.get("is_rocm_build")),
        "architectures": list(build.get("cuda_compute_capabilities", [])),
        "sees_gpu": bool(tensorflow.config.list_physical_devices("GPU")),
    }


def _torchvision(torchvision: Any) -> dict[str, Any]:
    return {"has_operators": torchvision.extension._has_ops()}


_BUILDS = {"torch": _torch, "tensorflow": _tensorflow, "torchvision": _torchvision}


def observe(names: list[str]) -> dict[str, Any]:
    for name in names:
        try:
            __import__(name)
        except BaseException as error:  # An import can call sys.exit.
            traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
            return {"error": f"{type(error).__name__}: {error}"}
    last = names[-1]
    seen = {"loaded": [name for name in list(sys.modules) if "." not in name]}
    try:
        return {**seen, "build": _BUILDS[last](sys.modules[last])} if last in _BUILDS else seen
    except Exception:
        return seen  # The GPU checks say that it could not be asked.


def main() -> None:
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != here]
    seconds, *names = sys.argv[1:]
    del sys.argv[1:]
    result = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # What the packages print must not be taken for the result.
    _leave_no_core_file()
    sys.addaudithook(_refuse_network)
    faulthandler.enable(all_threads=False)
    faulthandler.dump_traceback_later(float(seconds), exit=True)
    print("\n" + json.dumps(observe(names)), file=result, flush=True)
    sys.stderr.flush()
    os._exit(0)  # Threads and exit handlers that an import left behind could hold the process up.


if __name__ == "__main__":
    main()
