"""YAML read with line numbers, so that every mistake can name its line."""

import re
from pathlib import Path
from typing import Any, NamedTuple, cast

import webencodings
import yaml

from .markup import printable

MAX_FILE_BYTES = 1_000_000
MAX_DEPTH = 20
_COLOURS = r"\x1b\[[0-9;]*m"


class Mistake(NamedTuple):
    path: Path
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.reason}"


class DocumentError(Exception):
    """Nothing more can be read from the file."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def read_text(path: Path) -> str:
    """The file as UTF-8, or as its byte-order mark says, with plain line ends and no control characters."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise DocumentError(1, f"cannot read it: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise DocumentError(1, f"the file is larger than {MAX_FILE_BYTES // 1000} kB")
    text: str = cast(Any, webencodings).decode(content, "utf-8", errors="replace")[0]
    text = re.sub(r"\r\n?", "\n", re.sub(_COLOURS, "", text))
    return printable(text.replace("\N{NO-BREAK SPACE}", " "))  # Text copied from a browser is full of them.


def front_matter(text: str) -> tuple[str, str]:
    """The YAML between two '---' lines at the start, which is empty if there is none, and the rest."""
    parts = re.fullmatch(r"(?s)---[ \t]*\n(.*?\n)---[ \t]*(?:\n|\Z)(.*)", text)
    return (parts[1], parts[2]) if parts else ("", text)


def _refuse_the_unbounded(source: str, first_line: int) -> None:
    """Deep nesting overflows libyaml's stack, and aliases make much of little."""
    depth = 0
    for event in cast(Any, yaml).parse(source, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            reason = f"YAML may not use aliases, or nest more than {MAX_DEPTH} deep"
            raise DocumentError(first_line + cast(Any, event).start_mark.line, reason)


class Node:
    """One YAML value. Scalars stay text until a field asks for a type, so `no` and `1e-3` are safe."""

    def __init__(self, node: Any, first_line: int) -> None:
        self._node = node
        self._first_line = first_line
        self.line: int = first_line + node.start_mark.line

    @staticmethod
    def parse(source: str, first_line: int = 1) -> "Node":
        try:
            _refuse_the_unbounded(source, first_line)
            root = cast(Any, yaml).compose(source, yaml.CSafeLoader)
        except yaml.MarkedYAMLError as error:
            line = first_line + (error.problem_mark.line if error.problem_mark else 0)
            raise DocumentError(line, f"not valid YAML: {error.problem}") from None
        except yaml.YAMLError as error:
            raise DocumentError(first_line, f"not valid YAML: {str(error).splitlines()[0]}") from None
        if root is None:
            raise DocumentError(first_line, "there are no fields")
        return Node(root, first_line)

    @property
    def is_text(self) -> bool:
        return isinstance(self._node, yaml.ScalarNode)

    def text(self) -> str:
        if not self.is_text:
            raise DocumentError(self.line, "expected text: quote it if it holds ': ' or starts with [ or {")
        return printable(self._node.value).strip()

    def number(self, low: float, high: float) -> float:
        try:
            if low <= (number := float(self.text())) <= high:
                return number
        except ValueError:
            pass
        raise DocumentError(self.line, f"expected a number from {low:g} to {high:g}")

    def choice(self, allowed: Any) -> str:
        if (text := self.text()) not in allowed:
            raise DocumentError(self.line, f"'{text}' is not one of {', '.join(allowed)}")
        return text

    def flag(self) -> bool:
        return self.choice(("true", "false")) == "true"

    def items(self) -> list["Node"]:
        """A list's items; one value alone counts as a list of one."""
        if not isinstance(self._node, yaml.SequenceNode):
            return [self] if self._node.value else []
        return [Node(item, self._first_line) for item in self._node.value]

    def fields(self, allowed: tuple[str, ...] | None = None) -> dict[str, "Node"]:
        if not isinstance(self._node, yaml.MappingNode):
            raise DocumentError(self.line, "expected 'name: value' pairs")
        fields: dict[str, Node] = {}
        for key_node, value in self._node.value:
            key = Node(key_node, self._first_line)
            name = key.choice(allowed) if allowed else key.text()
            if name in fields:
                raise DocumentError(key.line, f"'{name}' is given twice")
            fields[name] = Node(value, self._first_line)
        return fields
