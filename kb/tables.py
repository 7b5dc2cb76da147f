"""Two-column reference tables, kept as kb/tables/<name>.tsv."""

import os
from functools import cache

FOLDER = os.path.join(os.path.dirname(__file__), "tables")


@cache
def table(name: str) -> dict[str, str]:
    if not name.isidentifier():
        raise FileNotFoundError(name)
    with open(os.path.join(FOLDER, f"{name}.tsv"), encoding="utf-8") as file:
        rows = (line.rstrip("\n").partition("\t") for line in file if line.strip() and line[0] != "#")
        return {key: value for key, _, value in rows}


@cache
def inverted(name: str) -> dict[str, str]:
    """Map each word of the second column to its row's key."""
    return {word: key for key, words in table(name).items() for word in words.split()}


@cache
def word_class(name: str) -> frozenset[str]:
    return frozenset(table("word_classes")[name].split())
