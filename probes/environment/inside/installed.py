"""The interpreter, its distributions and the local files named like them. None of them is imported."""

from __future__ import annotations

import json
import os
import platform
import re
import sys
from importlib import machinery, metadata
from pathlib import Path
from typing import Any

_VITAL = re.compile(r"^\w+/__init__\.py$|\.(so|pyd|dll|dylib)(\.\d+)*$")
"""Looking for every file would take minutes on a network file system."""


def _markers() -> dict[str, str]:
    """What the conditions on requirements can ask about (PEP 508)."""
    return {
        "implementation_name": sys.implementation.name,
        "implementation_version": ".".join(map(str, sys.implementation.version[:3])),
        "os_name": os.name,
        "platform_machine": platform.machine(),
        "platform_python_implementation": platform.python_implementation(),
        "platform_release": platform.release(),
        "platform_system": platform.system(),
        "platform_version": platform.version(),
        "python_full_version": platform.python_version(),
        "python_version": ".".join(platform.python_version_tuple()[:2]),
        "sys_platform": sys.platform,
    }


def _described(distribution: metadata.Distribution) -> dict[str, Any]:
    files = [row.partition(",")[0] for row in (distribution.read_text("RECORD") or "").splitlines()]
    code = [file for file in files if file.endswith((".py", ".so", ".pyd"))]
    tops = {re.split(r"[/.]", file)[0] for file in code}
    tops.update((distribution.read_text("top_level.txt") or "").split())
    fields, site = distribution.metadata, Path(str(distribution.locate_file("")))
    # pip renames what it is about to remove, and an interrupted pip leaves that behind.
    records = [(site / file).parent for file in files if file.endswith(".dist-info/RECORD")]
    return {
        "name": fields["Name"].strip(),
        "version": fields["Version"].strip(),
        "requires": distribution.requires or [],
        "modules": sorted(top for top in tops if top.isidentifier()),
        "compiled": any(not file.endswith(".py") for file in code),
        "installer": (distribution.read_text("INSTALLER") or "").strip(),
        "missing": [file for file in files if _VITAL.search(file) and _is_gone(site, file)],
        "site": str(site),
        "written": max((folder.stat().st_mtime for folder in records if os.path.exists(folder)), default=0),
    }


def _is_gone(site: Path, file: str) -> bool:
    """An environment may ship only bytecode, or be a zip file."""
    return not os.path.exists(site / file) and not os.path.exists(site / f"{file}c") and site.is_dir()


def _hidden() -> dict[str, str]:
    """The modules that a script in the working folder would find there, and not where they belong."""
    elsewhere = [
        entry for entry in sys.path if Path(entry).resolve() not in (Path.cwd(), Path(__file__).parent)
    ]
    hidden: dict[str, str] = {}
    for file in (*Path().glob("*.py"), *Path().glob("*/__init__.py")):
        name = file.parts[0].removesuffix(".py")
        built_in = name in sys.builtin_module_names or machinery.FrozenImporter.find_spec(name)
        other = name.isidentifier() and not built_in and machinery.PathFinder.find_spec(name, elsewhere)
        if other and other.origin and not file.samefile(other.origin):
            hidden[name] = str(file)
    return hidden


def observe() -> dict[str, Any]:
    packages: list[dict[str, Any]] = []
    unreadable = 0
    for distribution in metadata.distributions():
        try:
            packages.append(_described(distribution))
        except (AttributeError, KeyError, OSError, TypeError, ValueError):  # As an interrupted pip leaves it.
            unreadable += 1
    seen = {"python": sys.executable, "markers": _markers(), "packages": packages, "unreadable": unreadable}
    try:
        # A package's own modules are named through it, and so hide nothing.
        return {**seen, "hidden": {} if os.path.exists("__init__.py") else _hidden()}
    except OSError:
        return {**seen, "hidden": {}}


if __name__ == "__main__":
    print("\n" + json.dumps(observe()))
