"""Finding the team's folders, and the pages in them."""

import contextlib
import os
from typing import NamedTuple

from . import places
from .trust import is_trusted

PROJECT_CASES = os.path.join(".trainhelp", "cases")
MAX_ENTRIES = 200_000
_SUFFIXES = (".md", ".markdown")

Stamp = tuple[str, int, int]
"""A page's path, its size, and a number that changes with its times."""


class Folder(NamedTuple):
    path: str
    trusted: bool


class FolderError(Exception):
    """The folder cannot be used. The message is one line for the user."""


def team_folders() -> list[Folder]:
    """The user's own folder, those in TRAINHELP_KB and the project's, each once, the trusted ones first."""
    named = [
        os.path.expanduser(path) for path in os.environ.get("TRAINHELP_KB", "").split(os.pathsep) if path
    ]
    own = filter(os.path.isdir, [places.own_cases()])
    folders = [Folder(os.path.realpath(path), True) for path in (*own, *named)]
    for path in project_folders():
        real, trusted = os.path.realpath(path), is_trusted(path)
        # A cloned link could point anywhere on this machine, and have private files indexed and exported.
        if trusted or real == path:
            folders.append(Folder(real, trusted))
    kept: list[Folder] = []
    for folder in sorted(folders, key=lambda folder: (not folder.trusted, len(folder.path))):
        if not any(holds(outer.path, folder.path) for outer in kept):
            kept.append(folder)
    return kept


def holds(folder: str, path: str) -> bool:
    """Whether looking for pages in the folder reaches that path."""
    below = path.removeprefix(os.path.join(folder, ""))
    return path == folder or (below != path and not any(map(_is_skipped, below.split(os.sep))))


def _is_skipped(name: str) -> bool:
    return name.startswith((".", "__")) or name == "node_modules"


def _ancestors() -> list[str]:
    try:
        found = [os.getcwd()]
    except OSError:  # The working directory has been deleted.
        return []
    while (parent := os.path.dirname(found[-1])) != found[-1]:
        found.append(parent)
    return found


def repository_root() -> str | None:
    return next((path for path in _ancestors() if os.path.exists(os.path.join(path, ".git"))), None)


def project_folders() -> list[str]:
    """Each `.trainhelp/cases` from the working directory up to its repository's root, nearest first."""
    ancestors, root = _ancestors(), repository_root()
    reach = ancestors[: ancestors.index(root) + 1] if root else ancestors
    found = [path for parent in reach if os.path.isdir(path := os.path.join(parent, PROJECT_CASES))]
    # Outside a repository the way up may pass through /tmp, where anyone can leave a folder.
    return [path for path in found if root or os.stat(path).st_uid == os.stat(os.curdir).st_uid]


def _stamp(path: str, status: os.stat_result) -> Stamp:
    """Only the change time shows mended permissions, or a copy that kept the modification time."""
    return path, status.st_size, hash((status.st_mtime_ns, status.st_ctime_ns))


def page_stamps(folder: str) -> list[Stamp]:
    """Every page under the folder, without reading one. Links, devices and pipes are not pages."""
    stamps: list[Stamp] = []
    pending, seen = [folder], 0
    while pending:
        parent = pending.pop()
        try:
            entries = list(os.scandir(parent))
        except NotADirectoryError:
            return [_stamp(parent, os.stat(parent))]
        except OSError as error:
            if parent == folder:
                raise FolderError(f"{folder}: {error.strerror}") from None
            continue
        if (seen := seen + len(entries)) > MAX_ENTRIES:
            raise FolderError(f"{folder}: it holds more than {MAX_ENTRIES:,} files")
        # A page may vanish while it is listed, as during a `git pull`. The next query sees the outcome.
        with contextlib.suppress(OSError):
            for entry in entries:
                name = entry.name
                if name.lower().endswith(_SUFFIXES) and entry.is_file(follow_symlinks=False):
                    if name[0] != ".":
                        stamps.append(_stamp(entry.path, entry.stat()))
                elif entry.is_dir(follow_symlinks=False) and not _is_skipped(name):
                    pending.append(entry.path)
    return stamps
