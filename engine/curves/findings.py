"""Turning a run's curves into facts."""

import math
import re
from bisect import bisect_right
from typing import NamedTuple

from ...kb.values import Value, format_value
from ..failures.log import Log
from ..patterns import regex
from . import shapes
from .roles import Role
from .series import Series, read_series

MAX_DRAWN_POINTS = 200
# In adversarial and reinforcement learning a loss may rise, swing or stand still in a healthy run.
_MOVING_TARGET = (
    r"(?i)(?:^|[\W_])[dgq](?:$|[\W_])|gen|disc|adv|critic|actor|policy|value|gan|fake|loss[dg]$|^[dg]loss"
)
_NOT_FINITE = r"(?i)nan|inf(?!o)|#"
_NO_STEPS = r"Steps: 0 \| Loss: 0\.0|(?:optimization steps|Num examples) = 0$|^Epoch.* 0/0 "


class Curve(NamedTuple):
    """A series as it is drawn, with the moment that matters marked."""

    name: str
    values: list[float]
    marked: int
    first: str
    last: str
    remark: str


class Findings:
    """`alarms` are worth a diagnosis on their own; `details` only tell causes apart."""

    def __init__(self) -> None:
        self.alarms: set[str] = set()
        self.details: dict[str, bool] = {}
        self.values: dict[str, Value] = {}
        self.curve: Curve | None = None
        self.remarks: list[str] = []
        self.points = 0

    def raise_alarm(self, fact: str, series: Series, at: int, remark: str) -> None:
        self.alarms.add(fact)
        if self.curve:
            return
        name, when = series.metric.name, series.when(at)
        finite = _finite(series)
        self.values |= {"curve_name": name, "curve_at": when, "curve_value": finite[-1] if finite else None}
        stride = math.ceil(len(series.values) / MAX_DRAWN_POINTS)
        drawn = series.values[at % stride :: stride]
        first, last = series.when(0), series.when(len(series.values) - 1)
        self.curve = Curve(name, drawn, at // stride, first, last, f"{name} {remark} {when}")


def read_curves(logs: list[Log]) -> Findings:
    """The findings of the first log whose curves raise an alarm, or else of the fullest."""
    best = Findings()
    for log in logs:
        if log.skimmed and not any(regex(_NOT_FINITE).search(line.text) for _, line in log.others):
            continue
        found = _Judge(log).findings
        if found.alarms:
            return found
        best = max(best, found, key=lambda findings: findings.points)
    return best


def _reports_no_steps(log: Log) -> bool:
    lines = (
        line.text[:300]
        for _, line in log.others
        if line.text.endswith("= 0") or "0 | L" in line.text or " 0/0 " in line.text
    )
    return any(regex(_NO_STEPS).search(line) for line in lines)


def _finite(series: Series | None) -> list[float]:
    return series.finite().values if series else []


def _until(series: Series | None, position: int) -> list[float]:
    """The values logged up to that line."""
    return series.values[: bisect_right(series.positions, position)] if series else []


class _Judge:
    def __init__(self, log: Log) -> None:
        self.findings = Findings()
        self._series = read_series(log)
        self._losses = self._all("loss")
        self._loss = next(iter(self._losses), None)
        self._validation = next(iter(self._all("loss", validation=True)), None)
        self.findings.points = max((len(series.values) for series in self._series), default=0)
        if _reports_no_steps(log) and not any(_finite(self._loss)):
            self.findings.alarms.add("zero_steps")
        elif log.skimmed:
            self._non_finite()
        elif self._series:
            self._judge()

    def _all(self, role: Role, *, validation: bool = False) -> list[Series]:
        """The series in that role, the most telling first."""
        found = [s for s in self._series if s.metric.role == role and s.metric.validation == validation]
        return sorted(found, key=lambda s: (not s.metric.main, not any(s.values), -len(s.values)))

    def _one(self, role: Role) -> Series | None:
        return next(iter(self._all(role)), None)

    def _judge(self) -> None:
        self._non_finite()
        self._loss_scale()
        moving_target = any(re.search(_MOVING_TARGET, series.metric.name) for series in self._losses)
        if self._loss and not self.findings.alarms and not moving_target:
            self._trend(self._loss.finite())
        if not self.findings.alarms and not moving_target:
            self._generalisation()
        self._resources()

    def _non_finite(self) -> None:
        findings, norm = self.findings, self._one("grad_norm")
        if self._loss and (zero_at := shapes.falls_to_zero(self._loss.values)) is not None:
            findings.raise_alarm("loss_zero", self._loss, zero_at, "is exactly zero from")
        for series in self._losses:
            at = shapes.lasting_nan(series.values, may_mean_missing=series.tabular)
            # A term that was never finite, beside a finite loss, is one that is not in use.
            if at is not None and (at > 0 or series is self._loss):
                findings.raise_alarm("loss_nan", series, at, "is not finite from")
                self._before_nan(series, at)
                break
        else:
            self._scattered_nan()
        if norm and len(norm.values) >= 3:
            stuck = not any(map(math.isfinite, norm.values[-3:]))
            findings.details["grad_norm_nan"] = stuck
            # A few overflows while a loss scaler searches are normal; a loss that has stopped moving is not.
            if stuck and (
                findings.alarms or (not any(map(math.isfinite, norm.values[-25:])) and len(norm.values) >= 25)
            ):
                at = shapes.lasting_nan(norm.values, may_mean_missing=False) or 0
                findings.raise_alarm("grad_norm_nan", norm, at, "is not finite from")
            if len(norm.values) >= 5 and not any(norm.values):
                findings.details["grad_norm_zero"] = True

    def _scattered_nan(self) -> None:
        findings, loss, validation = self.findings, self._loss, self._validation
        if (
            validation
            and (at := shapes.lasting_nan(validation.values, may_mean_missing=validation.tabular)) is not None
        ):
            # A training loss of exactly zero is then a NaN too, which the trainer left out of its average.
            fact = "loss_nan" if "loss_zero" in findings.alarms else "val_loss_nan"
            findings.raise_alarm(fact, validation, at, "is not finite from")
        elif (
            loss
            and not loss.tabular
            and (strays := [at for at, v in enumerate(loss.values) if math.isnan(v)])
        ):
            if len(strays) >= 3 and strays[-1] >= len(strays):
                findings.raise_alarm("nan_some_batches", loss, strays[0], "is NaN now and then, first at")
            else:
                findings.remarks.append(f"{loss.metric.name} was NaN at {loss.when(strays[0])}")
        elif loss:
            findings.details["loss_nan"] = False
            findings.remarks += [f"{loss.metric.name} was NaN before a restart"] * loss.abandoned_nan

    def _before_nan(self, loss: Series, at: int) -> None:
        details, position = self.findings.details, loss.positions[at]
        before = [value for value in loss.values[:at] if math.isfinite(value)]
        rose = (
            bool(before) and min(before) > 0 and max(before[-3:]) > 2 * min(shapes.median(before), before[0])
        )
        epoch, step = loss.moments[at]
        # A paste may begin in the middle of a run.
        ends_an_epoch = all(later > epoch for later, _ in loss.moments[at + 1 : at + 2])
        if before or (epoch <= 1 and (0 <= step <= 50 or (epoch >= 0 and ends_an_epoch))):
            details["nan_from_start"] = not before
        if before:
            details["loss_rose_before_nan"] = rose
            details["nan_sudden"] = not rose
        if len(norms := [v for v in _until(self._one("grad_norm"), position - 1) if not math.isnan(v)]) >= 3:
            details["grad_norm_exploding"] = shapes.explodes(norms, norms[-3:])
        if rates := _until(self._one("lr"), position):
            self.findings.values["curve_lr"] = rates[-1]
            if len(rates) >= 3:
                details["lr_rising"] = rates[-1] >= max(rates) and rates[-1] > 1.5 * rates[0]

    def _loss_scale(self) -> None:
        scale = self._one("loss_scale")
        if scale and (values := _finite(scale)) and max(values) > 1:
            self.findings.details["fp16"] = True
            if values[-1] <= 2 and max(values) >= 8 * values[-1]:
                self.findings.raise_alarm(
                    "loss_scale_collapsing", scale, len(scale.values) - 1, "has collapsed by"
                )

    def _trend(self, loss: Series) -> None:
        findings, values = self.findings, loss.values
        if len(values) < 3:
            return
        (first_epoch, first_step), (last_epoch, last_step) = loss.moments[0], loss.moments[-1]
        # Every classifier starts at chance, so a flat stretch counts only when it is long.
        long_enough = len(values) >= 4 and (
            last_epoch - first_epoch >= 3
            or (last_step - first_step >= 300 and len(values) >= 8)
            or len(values) >= 200
        )
        if (at := shapes.divergence(values)) is not None:
            findings.raise_alarm(
                "loss_diverging",
                loss,
                at,
                f"rose to {format_value(shapes.median(shapes.tail(values)))} after",
            )
            if len(norms := _finite(self._one("grad_norm"))) >= 5:
                findings.details["grad_norm_exploding"] = shapes.explodes(norms, shapes.tail(norms))
        elif long_enough and (classes := shapes.chance_level(values)):
            findings.raise_alarm("loss_at_chance", loss, len(values) // 5, f"sits at ln({classes}) from")
            findings.values["chance_classes"] = classes
        elif long_enough and shapes.is_constant(values):
            findings.raise_alarm("loss_constant", loss, 0, "has not moved since")
        elif spikes := shapes.periodic_spikes(values):
            findings.raise_alarm("spikes_each_epoch", loss, spikes[0], "spikes at even intervals from")
        elif shapes.has_fallen(values):
            findings.details["loss_flat"] = False
        if findings.alarms and (rates := _finite(self._one("lr"))):
            findings.values["curve_lr"] = max(rates)
            findings.details["lr_zero"] = not any(shapes.tail(rates, len(rates) // 2 + 1))
        findings.details["loss_negative"] = values[-1] < 0

    def _generalisation(self) -> None:
        score = next(iter(self._all("accuracy", validation=True)), None)
        scores = _finite(score)
        if score and len(scores) == len(score.values) and (at := shapes.collapse(scores)) is not None:
            self._best("metric_collapsed", score, at)
        validation = self._validation
        if not (validation and self._loss and all(map(math.isfinite, validation.values))):
            return
        # A loss can creep up from overconfidence alone while the score that matters still improves.
        improving = len(scores) > 1 and max(shapes.tail(scores, 2)) >= max(scores) - 0.005 * abs(max(scores))
        at = shapes.turns_upward(validation.values, 2.0 if improving else 1.3)
        if at is not None:
            since = self._loss.values[max(0, len(_until(self._loss, validation.positions[at])) - 1) :]
            if shapes.has_fallen([value for value in since if math.isfinite(value)]):
                self._best("overfitting", validation, at)

    def _best(self, fact: str, series: Series, at: int) -> None:
        self.findings.raise_alarm(fact, series, at, "has worsened since its best at")
        self.findings.values = {
            "best_at": series.when(at),
            "best_value": series.values[at],
        } | self.findings.values

    def _resources(self) -> None:
        memory, step_time, data_time = self._one("memory"), self._one("step_time"), self._one("data_time")
        if memory and shapes.keeps_growing(_finite(memory), 1.5):
            self.findings.raise_alarm("memory_growing", memory, 0, "has grown steadily since")
        if step_time and shapes.keeps_growing(_finite(step_time), 2.5):
            self.findings.raise_alarm("steps_slowing", step_time, 0, "has grown steadily since")
        if (waits := _finite(data_time)) and (times := _finite(step_time)):
            self.findings.details["data_wait_high"] = shapes.median(waits) > 0.5 * shapes.median(times)
