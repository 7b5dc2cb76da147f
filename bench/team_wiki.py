"""A large team wiki: python -m bench.team_wiki [PAGES]

The pages are the built-in cases' text, shuffled, each with an error of its own in a code block. So they use
the same words as the queries do, which is the hard case for the search.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from . import scale_inputs
from .timing import EXAMPLE, TRAINHELP, measure, side_by_side

ROUNDS = 21
EDITS = 7


def main() -> None:
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TRAINHELP_CACHE"] = os.path.join(scratch, "cache")
        wiki = Path(scratch, "wiki")
        scale_inputs.wiki(wiki, count)
        inputs = {
            "a built-in case's traceback": EXAMPLE.read_text(),
            "an error that one page quotes": scale_inputs.quoted_error(count // 2, 90210),
            "a symptom in words": "my loss is stuck at 0.69 and the acuracy does not move",
        }
        log = Path(scratch, "input")
        log.write_text(EXAMPLE.read_text())
        without, within = (
            ["env", f"TRAINHELP_KB={folder}", TRAINHELP, "explain", str(log)] for folder in ("", wiki)
        )
        size = sum(path.stat().st_size for path in wiki.rglob("*.md"))
        print(f"{count:,} pages, {size / 1e6:.0f} MB")
        print(f"{'indexing them all':44}{measure(within).seconds:7.1f} s")
        edits: list[float] = []
        for number in range(EDITS):
            with (wiki / "area-0" / "page-0.md").open("a") as page:
                page.write(f"\nEdit {number}.\n")
            edits.append(measure(within).seconds)
        print(f"{'explain after editing one page':44}{statistics.median(edits):7.2f} s")
        for name, text in inputs.items():
            log.write_text(text)
            usual, ours = side_by_side([without, within], ROUNDS)
            ratio = ours.seconds / usual.seconds
            print(
                f"explain: {name:35}{ours.seconds * 1000:7.0f} ms, {ratio:.2f}× {usual.seconds * 1000:.0f} ms"
            )


if __name__ == "__main__":
    main()
