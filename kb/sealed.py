"""Cache files that are replaced whole, and that show it when they have been damaged since.

A seal follows the content: its checksum, and the modification time that the file was given. While that time
stands, nothing has written to the file, so a command need not read megabytes to check it.
"""

import contextlib
import os
import time
import zlib
from collections.abc import Callable

from . import places

SEAL_BYTES = 12


def write_sealed(path: str, fill: Callable[[str], object]) -> None:
    """Replace the file with what `fill` writes to the path that it is given."""
    import tempfile

    # In the past and even, so that any later write changes it, however coarse the file system's clock.
    moment = int(time.time()) // 2 * 2 - 10
    # A full or read-only home folder costs the cache, never the answer.
    with contextlib.suppress(OSError):
        os.makedirs(os.path.dirname(path), places.PRIVATE_FOLDER, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=os.path.dirname(path)) as scratch:
            fill(draft := os.path.join(scratch, "draft"))
            os.chmod(draft, 0o600)  # It may hold copies of a team's private pages.
            with open(draft, "r+b") as file:
                file.writelines([_checksum(file.read()), moment.to_bytes(8)])
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):  # Some network mounts refuse; then the checksum decides.
                os.utime(draft, (moment, moment))
            os.replace(draft, path)


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def read_sealed(path: str) -> bytes | None:
    """The content, unless the file is missing or damaged."""
    with contextlib.suppress(OSError), open(path, "rb") as file:
        content = file.read(max(0, os.fstat(file.fileno()).st_size - SEAL_BYTES))
        return content if content and file.read(4) == _checksum(content) else None
    return None


def is_intact(path: str) -> bool:
    with contextlib.suppress(OSError), open(path, "rb", buffering=0) as file:
        file.seek(-8, os.SEEK_END)
        untouched = int.from_bytes(file.read()) == os.fstat(file.fileno()).st_mtime
        return untouched or read_sealed(path) is not None
    return False
