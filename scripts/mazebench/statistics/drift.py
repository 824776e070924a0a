"""Takes the machine's drift out of a solver's times.

Each case has the time of a yardstick that ran straight after it. When a neighbour slows the yardstick by a factor f,
it slows a solver by about f ** sensitivity. That is near 0 for a solver that waits, and was 0.6 to 1.9 for the
built-in ones on a shared virtual machine. Repetitions show it, since they differ only in the machine's state.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from .pairing import Sample

# What is assumed of the sensitivity where the repetitions tell little.
_USUAL = 1.3
_USUAL_ERROR = 0.5
# One yardstick is a glimpse of the state that its case met, which flattens the slope among repetitions. On that
# machine it was this share of the slope among whole runs, give or take the error.
_FLATTENING = 0.7
_LEAST_ERROR = 0.25
# Runs also differ in ways that the yardstick does not feel: by about this share of what it leaves unexplained among
# repetitions, and by no less than the least. Both are standard errors of logarithms.
_UNSEEN_SHARE = 0.5
LEAST_UNSEEN = 0.04
# A larger difference between logarithms is an interruption, not a state of the machine.
_OUTLIER = 0.5


@dataclass(frozen=True)
class Sensitivity:
    value: float
    error: float
    unseen: float  # the standard error of the drift that remains

    def remove_from(self, times: Sample, yardsticks: Sample) -> Sample:
        with np.errstate(invalid="ignore"):
            steady = times.values / yardsticks.values**self.value
        return replace(times, values=np.where(np.isinf(times.values), np.inf, steady))


def drift_between(first: pd.DataFrame, second: pd.DataFrame) -> float:
    """The yardstick's time during the second rows over that during the first. NaN if they share no thread count."""
    old, new = (np.log(rows["yardstick_s"]).groupby(rows["threads"]).median().dropna() for rows in (first, second))
    return float(np.exp((new - old).mean()))


def fit_sensitivity(pairs: list[tuple[Sample, Sample]]) -> Sensitivity:
    """Takes times with their yardsticks, and weighs the slope among repetitions against the usual value."""
    xs, ys = [np.empty(0)], [np.empty(0)]
    freedom = -1
    for times, yardsticks in pairs:
        usable = (times.unsolved == 0) & (np.nanmin(times.values, axis=1) > 0)
        y, x = (np.log(sample.values[usable]) for sample in (times, yardsticks))
        y, x = (logs - np.nanmean(logs, axis=1, keepdims=True) for logs in (y, x))
        plain = (np.abs(x) < _OUTLIER) & (np.abs(y) < _OUTLIER)
        xs.append(x[plain])
        ys.append(y[plain])
        freedom += int(plain.sum()) - len(x)
    x, y = np.concatenate(xs), np.concatenate(ys)
    if freedom < 3 or x @ x < 1e-12:
        return Sensitivity(_USUAL, _USUAL_ERROR, LEAST_UNSEEN)
    slope = float(x @ y / (x @ x))
    variance = max(1e-12, float(((y - slope * x) ** 2).sum()) / freedom)
    weight = _FLATTENING**2 * float(x @ x) / variance
    total = weight + _USUAL_ERROR**-2
    value = (weight * slope / _FLATTENING + _USUAL * _USUAL_ERROR**-2) / total
    unseen = max(LEAST_UNSEEN, _UNSEEN_SHARE * variance**0.5)
    return Sensitivity(max(0.0, value), max(_LEAST_ERROR, total**-0.5), unseen)
