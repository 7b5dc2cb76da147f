"""The wiki as a static site."""

import importlib.util
import tempfile
from collections import defaultdict
from pathlib import Path

from .index import Index
from .publishing import ExportError, publish
from .site_pages import TEAM, SitePage, link_list, site_pages


def export_site(index: Index, destination: Path, *, team_only: bool = False) -> int:
    """Write the site, and return the number of its pages."""
    if not importlib.util.find_spec("sphinx"):
        raise ExportError("exporting needs Sphinx, the 'export' extra: pip install sphinx")
    if destination.exists() and not destination.is_dir():
        raise ExportError(f"{destination} is not a folder")
    pages = list(site_pages(index, team_only=team_only))
    if not pages:
        raise ExportError("there are no team pages here")
    from .site_theme import build_site

    with tempfile.TemporaryDirectory() as scratch:
        publish(build_site(_contents(pages), pages, Path(scratch)), destination)
    return len(pages)


def _contents(pages: list[SitePage]) -> SitePage:
    groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for page in sorted(pages, key=lambda page: (page.group != TEAM, page.group, page.title)):
        groups[page.group].append((page.name, page.title))
    return SitePage("index", "Contents", "", "".join(link_list(*group) for group in groups.items()))
