"""The user's own line while a graph is traced, when AutoGraph runs a rewritten copy of their function."""

from __future__ import annotations

from .. import places

_REWRITTEN = "__autograph_generated_file"


def here() -> str:
    place = places.here()
    if _REWRITTEN not in place:
        return place
    file, _, line = place.rpartition(":")
    for frame in places.frames():
        function = frame.f_locals.get("converted_f") if frame.f_code.co_name == "converted_call" else None
        if origin := getattr(function, "ag_source_map", {}).get((file, int(line))):
            return f"{origin.loc.filename}:{origin.loc.lineno}"
    return ""
