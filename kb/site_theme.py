"""Finished pages in Sphinx's theme, with its search, which works from `file://`.

They are handed over as extra pages. As documents they would take five times as long, and Sphinx would read
text that their authors wrote as reStructuredText.
"""

import html
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, new_document

from .publishing import ExportError
from .site_pages import SitePage

_SETTINGS: dict[str, Any] = {
    "project": "trainhelp wiki",
    "html_title": "trainhelp wiki",
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # Summaries are fetched, which file:// forbids.
    "html_sidebars": {"**": ["about.html", "searchfield.html"]},
}


def build_site(contents: SitePage, pages: list[SitePage], scratch: Path) -> Path:
    """Returns the folder, within that one, that holds the site."""
    source, built = scratch / "source", scratch / "built"
    source.mkdir()
    (source / f"{contents.name}.rst").write_text(":nosearch:\n")  # Sphinx needs one document.

    def collect(_: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
        for page in (contents, *pages):
            title = html.escape(page.title)
            yield page.name, {"title": title, "body": f"<h1>{title}</h1>\n{page.html}"}, "page.html"

    try:
        with docutils_namespace():
            app: Any = Sphinx(source, None, built, scratch / "work", "html", _SETTINGS, None, io.StringIO())
            app.connect("html-collect-pages", collect)
            app.build()
            _write_search_index(app.builder, pages, built)
    except (SphinxError, OSError) as error:
        raise ExportError(f"Sphinx failed: {error}") from None
    return built


def _write_search_index(builder: Any, pages: list[SitePage], built: Path) -> None:
    """After the build, since Sphinx leaves extra pages out of its own."""
    builder.indexer.lang.stem = cache(builder.indexer.lang.stem)  # It stems each word afresh on every page.
    for page in pages:
        # Releases differ on whether the index or the browser escapes a title, so that is left to Sphinx.
        builder.env.longtitles[page.name] = nodes.title(text=page.title)
        builder.write_doc_serialized(page.name, _searched(page))
    with (built / builder.searchindex_filename).open("w", encoding="utf-8") as file:
        builder.indexer.dump(file, builder.indexer_format)


def _searched(page: SitePage) -> nodes.document:
    document = new_document(page.name)
    text = html.unescape(re.sub(r"<[^<>]*>", " ", page.html))
    document += nodes.section("", nodes.title(text=page.title), nodes.paragraph(text=text))
    return document
