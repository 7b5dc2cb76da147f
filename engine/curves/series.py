"""Each metric's course through a log."""

import math
from collections.abc import Iterator
from itertools import compress

from ..failures.log import Log
from ..patterns import regex
from .roles import Metric
from .tables import Table
from .text_rows import Row, row_of

MIN_POINTS_OF_A_RUN = 5
MAX_SERIES = 200
_COUNTERS = ("epoch", "step")
_HINT = r"oss|OSS|poch|POCH|cc|norm|lr|mem|cost|time|tep"


class Series:
    def __init__(self, metric: Metric, *, tabular: bool) -> None:
        self.metric = metric
        self.tabular = tabular
        self.values: list[float] = []
        self.moments: list[tuple[float, float]] = []
        """The epoch and the step of each value; -1 where the log gives none."""
        self.positions: list[int] = []
        self._earlier: tuple[list[float], list[tuple[float, float]], list[int]] | None = None
        self._counted = 0
        self.abandoned_nan = False
        """A run that was restarted had gone NaN."""

    def add(self, value: float, moment: tuple[float, float], position: int, counted: bool) -> None:
        self._counted += 1 if counted else -1
        if not counted and self._counted >= 1 and math.isfinite(value):
            return  # A summary, among readings that each name their step or epoch.
        if self.moments and moment <= self.moments[-1]:
            if moment < self.moments[-1]:
                self._rewind(moment)
            elif moment[1] >= 0 and not self.tabular:
                # A redrawn bar or another rank: one rank's NaN must not be overwritten.
                if math.isfinite(self.values[-1]):
                    self.values[-1] = value
                return
        self.values.append(value)
        self.moments.append(moment)
        self.positions.append(position)

    def _rewind(self, moment: tuple[float, float]) -> None:
        """The counters fell, so a restart replaces what came from that moment on."""
        keep = len(self.moments)
        while keep and self.moments[keep - 1] >= moment:
            keep -= 1
        dropped = len(self.values) - keep
        self.abandoned_nan |= dropped > 1 and math.isnan(self.values[-1])
        if keep <= 1 and dropped >= MIN_POINTS_OF_A_RUN:
            self._earlier = self.values, self.moments, self.positions
            self.values, self.moments, self.positions = [], [], []
        else:
            del self.values[keep:], self.moments[keep:], self.positions[keep:]

    def settle(self) -> None:
        """A last run that has barely started says nothing yet, so the one before it is judged."""
        barely_started = len(self.values) < MIN_POINTS_OF_A_RUN and all(map(math.isfinite, self.values))
        if self._earlier and barely_started and not self.abandoned_nan:
            self.values, self.moments, self.positions = self._earlier

    def finite(self) -> "Series":
        """Without its NaNs and infinities, so that a shape's index still names the right moment."""
        if all(map(math.isfinite, self.values)):
            return self
        kept = Series(self.metric, tabular=self.tabular)
        is_finite = list(map(math.isfinite, self.values))
        kept.values = list(compress(self.values, is_finite))
        kept.moments = list(compress(self.moments, is_finite))
        kept.positions = list(compress(self.positions, is_finite))
        return kept

    def when(self, index: int) -> str:
        epoch, step = self.moments[index]
        steps_run_on = self.moments[-1][1] >= max(step for _, step in self.moments) > self.moments[0][1]
        by_epoch = epoch >= 0 and self.moments[-1][0] - self.moments[0][0] >= (len(self.values) - 1) / 2
        if step >= 0 and (steps_run_on or epoch < 0) and not (by_epoch and len(self.values) > 1):
            return f"step {step:.0f}"
        return f"epoch {epoch:g}" if epoch >= 0 else f"reading {index + 1}"


def read_series(log: Log) -> list[Series]:
    found: dict[Metric, Series] = {}
    epoch = -1.0
    for position, row, tabular in _rows(log):
        step, counted = -1.0, False
        readings: list[tuple[Series, float]] = []
        for metric, value in row.items():
            if series := found.get(metric):
                readings.append((series, value))
            elif metric.role not in _COUNTERS:
                if len(found) < MAX_SERIES:
                    readings.append((found.setdefault(metric, Series(metric, tabular=tabular)), value))
            elif math.isfinite(value):
                epoch, step = (value, step) if metric.role == "epoch" else (epoch, value)
                counted = True
        moment = epoch, step
        for series, value in readings:
            series.add(value, moment, position, counted)
    for series in found.values():
        series.settle()
    return list(found.values())


def _rows(log: Log) -> Iterator[tuple[int, Row, bool]]:
    table: Table | None = None
    first_of_its_kind = {position for position, _ in log.others}
    for position, line in enumerate(log.lines):
        text = line.text
        if position in log.in_stack_traces or not text:
            continue
        if table and (row := table.row_of(text, lost_its_timestamp=line.stamped)):
            yield position, row, "%|" not in text
        elif position in first_of_its_kind and (headed := Table.headed_by(text, log.name)):
            table = headed
        elif regex(_HINT).search(text) and (row := row_of(text)):
            yield position, row, False
