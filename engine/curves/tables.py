"""Metrics in columns: CSV as trainers and spreadsheets save it, and the tables that trainers print."""

import csv
import math
import re

from ..patterns import regex
from ..reading.lines import CUT
from .roles import Metric, metric_named
from .text_rows import Row

_SEPARATORS = (",", ";", "\t", "|", "  ", " ")
_NAME_COLUMNS = ("metric", "name", "key", "tag")
_SUMMARY_ROWS = ("total", "grand total", "sum", "mean", "average")
_NOT_A_NUMBER = ("#NUM!", "#DIV/0!", "#VALUE!")


def _cells(text: str, separator: str) -> list[str]:
    if separator.isspace() and separator != "\t":
        return re.split(f"{separator}+", text.strip())
    if '"' in text:
        return next(csv.reader([text[:100_000]], delimiter=separator, skipinitialspace=True))
    return text.split(separator)


def _number(cell: str, *, whole: bool) -> float | None:
    try:
        return float(cell)
    except ValueError:
        cell = cell.strip().lstrip("'").replace("−", "-").replace("∞", "inf")
    if cell in _NOT_A_NUMBER:
        return math.nan
    found = regex(
        r"(?:tensor\()?(\(?-?(?:\d[\d., ']*(?:[eE][-+]?\d+)?|nan|inf))\)?(?:%|/\d+|[GM]i?B?|,.*)?:?$"
    ).match(cell)
    if not found:
        return None
    digits = re.sub(r"[ ']", "", found[1]).replace("(", "-")
    # Of a point and a comma, the later one is the decimal mark; a counter has none.
    decimal_comma = not whole and digits.rfind(",") > digits.rfind(".") and digits.count(",") == 1
    digits = digits.replace(".", "").replace(",", ".") if decimal_comma else digits.replace(",", "")
    try:
        return float(digits)
    except ValueError:
        return None


class Table:
    def __init__(self, names: list[str], separator: str, file_name: str) -> None:
        self._separator = " " if separator == "  " else separator
        self._width = len(names)
        lowered = [name.lower() for name in names]
        self._metrics = {at: metric for at, name in enumerate(names) if (metric := metric_named(name))}
        # In the long form each row names its metric; TensorBoard's export leaves that to the file's name.
        self._value_column = lowered.index("value") if "value" in lowered else None
        self._name_column = next((at for at, name in enumerate(lowered) if name in _NAME_COLUMNS), None)
        self._file_metric = metric_named(re.split(r"[/\\]|tag-", file_name)[-1].rpartition(".")[0])

    @staticmethod
    def headed_by(text: str, file_name: str) -> "Table | None":
        lowered = text[:5000].lower()
        if not ("loss" in lowered or "acc" in lowered or "value" in lowered) or "=" in text or ": " in text:
            return None
        for separator in _SEPARATORS:
            names = [name.strip() for name in _cells(text, separator)]
            if len(names) > 1 and all(_number(name, whole=False) is None for name in names):
                table = Table(names, separator, file_name)
                measures = any(metric.role in ("loss", "accuracy") for metric in table._metrics.values())
                if table._value_column is not None or (
                    measures and max(name.count(" ") for name in names) < 4
                ):
                    return table
        return None

    def row_of(self, text: str, *, lost_its_timestamp: bool) -> Row | None:
        """None if the line is not one of the table's."""
        cells = _cells(text, self._separator)
        if lost_its_timestamp and len(cells) == self._width - 1:
            cells.insert(0, "")
        if len(cells) < (self._width if self._separator == " " else 2):
            return None
        if cells[0].strip().lower() in _SUMMARY_ROWS or text.startswith(CUT):
            return None
        row: Row = {}
        for at, metric in self._columns(cells).items():
            if at < len(cells) and cells[at].strip():
                number = _number(cells[at], whole=metric.role == "step")
                if number is not None:
                    row[metric] = number
                elif self._separator == " ":
                    return None
        return row or None

    def _columns(self, cells: list[str]) -> dict[int, Metric]:
        if self._value_column is None:
            return self._metrics
        named = self._name_column is not None and self._name_column < len(cells)
        metric = metric_named(cells[self._name_column or 0].strip()) if named else self._file_metric
        return self._metrics | {self._value_column: metric} if metric else self._metrics
