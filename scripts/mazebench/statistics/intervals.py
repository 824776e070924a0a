"""Estimates with 95% confidence intervals, on plain arrays."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import special

Array = NDArray[np.float64]

ALPHA = 0.05
# With fewer, even the whole range of the samples covers the median less than 9 times in 10.
LEAST_SAMPLES = 5
_RESAMPLES = 4000
_SEED = 1
# Slopes that differ by more than this are not those of one power.
_MOST_BEND = 0.3


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what cannot be estimated, and infinity for a failure."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    samples: int = 0
    p_value: float = math.nan  # of a ratio, against 1
    least: float = math.nan  # the range of the parts: a mean's families or maps, or a poor fit's slopes
    most: float = math.nan
    failure: str = "failed"  # or "declined": what an infinite value stands for

    @property
    def has_interval(self) -> bool:
        return not math.isnan(self.low)

    def times(self, factor: float) -> "Estimate":
        return Estimate(factor * self.value, factor * self.low, factor * self.high, self.samples)

    def less(self, amount: float) -> "Estimate":
        return Estimate(self.value - amount, self.low - amount, self.high - amount, self.samples)


def failure_word(words: Iterable[str]) -> str:
    """One for several failures."""
    distinct = set(words) or {"failed"}
    return distinct.pop() if len(distinct) == 1 else "failed or declined"


def row_medians(values: Array) -> Array:
    """Medians along the last axis, leaving out NaN."""
    ordered = np.sort(values, axis=-1)
    counts = (~np.isnan(values)).sum(axis=-1, keepdims=True)
    middle = np.take_along_axis(ordered, (counts - 1) // 2, -1) + np.take_along_axis(ordered, counts // 2, -1)
    return np.asarray(middle[..., 0] / 2)


@cache
def _median_quantiles(count: int) -> tuple[float, float]:
    low = float(special.betaincinv((count + 1) / 2, (count + 1) / 2, ALPHA / 2))
    return low, 1 - low


def median(values: Array, repetitions_count: bool = True) -> Estimate:
    """The median over instances (rows) of the median over repetitions (columns, padded with NaN).

    The bootstrap draws instances, and then repetitions within each. Each such draw comes from one pool, so
    the median of n draws is the pool's quantile at a Beta variate, and only the pool needs simulating.
    """
    values = np.sort(values[~np.isnan(values).all(axis=1)], axis=1)
    if len(values) == 0:
        return Estimate()
    if not repetitions_count:
        values = row_medians(values)[:, np.newaxis]
    if len(values) == 1:
        values = values[~np.isnan(values)].reshape(-1, 1)
    count, repetitions = values.shape
    value = float(np.median(row_medians(values)))
    if count < LEAST_SAMPLES:
        return Estimate(value, samples=count)
    draws = max(1, min(_RESAMPLES // count, 1_000_000 // values.size))
    present = ~np.isnan(values)
    picks = np.random.default_rng(_SEED).random((draws, count, repetitions)) * present.sum(axis=1, keepdims=True)
    resampled = np.where(present, np.take_along_axis(values[np.newaxis], picks.astype(int), -1), np.nan)
    low, high = np.quantile(row_medians(resampled), _median_quantiles(count), method="inverted_cdf")
    return Estimate(value, min(float(low), value), max(float(high), value), count)


def geometric_mean(strata: Sequence[Array], strata_are_units: bool = False, shared: float = 0.0) -> Estimate:
    """Takes logarithms of ratios, in strata that weigh the same. The interval is Welch's.

    Families and sizes are what the user chose, so only the scatter within them is chance. Maps stand for others of
    their kind, so there the strata are the units. `shared` is the standard error of what all logarithms share.
    """
    if not strata:
        return Estimate()
    means = np.array([logs.mean() for logs in strata])
    mean = float(means.mean())
    least, most = (math.exp(means.min()), math.exp(means.max())) if len(strata) > 1 else (math.nan, math.nan)
    if strata_are_units or min(map(len, strata)) < 2:
        strata = [means]
    counts = np.array([len(logs) for logs in strata])
    samples = int(counts.sum())
    if samples < LEAST_SAMPLES:
        return Estimate(math.exp(mean), samples=samples, least=least, most=most)
    variances = np.array([logs.var(ddof=1) for logs in strata]) / counts / len(strata) ** 2
    error = math.sqrt(variances.sum() + shared**2)
    margin, p_value = 0.0, float(abs(mean) < 1e-12)
    if error >= 1e-12:
        freedom = error**4 / max((variances**2 / (counts - 1)).sum(), 1e-6 * error**4)
        margin = float(special.stdtrit(freedom, 1 - ALPHA / 2)) * error
        p_value = 2 * float(special.stdtr(freedom, -abs(mean) / error))
    low, high = math.exp(mean - margin), math.exp(mean + margin)
    return Estimate(math.exp(mean), low, high, samples, p_value, least, most)


def exponent(sizes: Array, values: Array) -> Estimate:
    """The k of values ~ sizes^k, by least squares on the logarithms.

    If the slopes between neighbouring sizes disagree, no one power fits: they are then given, and no interval is.
    """
    if len(np.unique(sizes)) < 2 or not (np.isfinite(values) & (values > 0)).all():
        return Estimate()
    xs, ys = np.log(sizes), np.log(values)
    slope, intercept = np.polyfit(xs, ys, 1)
    slopes = _slopes(xs, ys)
    if len(slopes) > 1 and np.ptp(slopes) > _MOST_BEND:
        return Estimate(slope, samples=len(sizes), least=slopes.min(), most=slopes.max())
    if len(sizes) < LEAST_SAMPLES:
        return Estimate(slope, samples=len(sizes))
    freedom = len(sizes) - 2
    error = np.sqrt(np.var(ys - intercept - slope * xs) / np.var(xs) / freedom)
    margin = special.stdtrit(freedom, 1 - ALPHA / 2) * error
    return Estimate(slope, slope - margin, slope + margin, len(sizes))


def _slopes(xs: Array, ys: Array) -> Array:
    """Between the means at each x. Sizes less than a factor of 1.5 apart count as one, or noise would rule."""
    distinct, places = np.unique(xs, return_inverse=True)
    steps, begin = np.zeros(len(distinct), dtype=int), distinct[0]
    for i, x in enumerate(distinct):
        if x - begin >= math.log(1.5):
            steps[i:], begin = steps[i] + 1, x
    counts = np.bincount(steps[places])
    rises, runs = (np.diff(np.bincount(steps[places], along) / counts) for along in (ys, xs))
    return np.asarray(rises / runs)


def holm(p_values: Array) -> Array:
    """Corrects p-values so that ALPHA bounds the chance of any false finding. NaN is no test."""
    order = np.argsort(p_values)[: int((~np.isnan(p_values)).sum())]
    corrected = np.full(len(p_values), np.nan)
    corrected[order] = np.minimum(1, np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)))
    return corrected
