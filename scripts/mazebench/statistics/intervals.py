"""Estimates with 95% confidence intervals, on plain arrays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

Array = NDArray[np.float64]

ALPHA = 0.05
# With fewer, even the whole range of the samples covers the median less than 9 times in 10.
LEAST_SAMPLES = 5
_RESAMPLES = 4000
_SEED = 1


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what cannot be estimated, and infinity for a failure."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    samples: int = 0
    p_value: float = math.nan  # of a ratio, against 1

    @property
    def has_interval(self) -> bool:
        return not math.isnan(self.low)


def row_medians(values: Array) -> Array:
    """Medians along the last axis, leaving out NaN."""
    ordered = np.sort(values, axis=-1)
    counts = (~np.isnan(values)).sum(axis=-1, keepdims=True)
    middle = np.take_along_axis(ordered, (counts - 1) // 2, -1) + np.take_along_axis(ordered, counts // 2, -1)
    return np.asarray(middle[..., 0] / 2)


@cache
def _median_quantiles(count: int) -> tuple[float, float]:
    low = float(stats.beta.ppf(ALPHA / 2, (count + 1) / 2, (count + 1) / 2))
    return low, 1 - low


def median(values: Array) -> Estimate:
    """The median over instances (rows) of the median over repetitions (columns, padded with NaN).

    The bootstrap draws instances, and then repetitions within each. Each such draw comes from one pool, so
    the median of n draws is the pool's quantile at a Beta variate, and only the pool needs simulating.
    """
    values = np.sort(values[~np.isnan(values).all(axis=1)], axis=1)
    if len(values) == 0:
        return Estimate()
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


def geometric_mean(strata: Sequence[Array]) -> Estimate:
    """Takes logarithms of ratios, in groups that weigh the same. The interval is Welch's.

    The groups are the families and sizes that the user chose, so only the scatter within them is chance.
    """
    if not strata:
        return Estimate()
    counts = np.array([len(logs) for logs in strata])
    samples = int(counts.sum())
    mean = float(np.mean([logs.mean() for logs in strata]))
    if samples < LEAST_SAMPLES:
        return Estimate(math.exp(mean), samples=samples)
    if counts.min() < 2:
        # The scatter between the groups is then all that there is to go by.
        means = np.array([logs.mean() for logs in strata])
        return geometric_mean([means])
    variances = np.array([logs.var(ddof=1) for logs in strata]) / counts / len(strata) ** 2
    error = math.sqrt(variances.sum())
    if error < 1e-12:
        ratio = math.exp(mean)
        return Estimate(ratio, ratio, ratio, samples, float(abs(mean) < 1e-12))
    freedom = error**4 / (variances**2 / (counts - 1)).sum()
    margin = float(special.stdtrit(freedom, 1 - ALPHA / 2)) * error
    p_value = 2 * float(special.stdtr(freedom, -abs(mean) / error))
    return Estimate(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin), samples, p_value)


def exponent(sizes: Array, values: Array) -> Estimate:
    """The k of values ~ sizes^k, by least squares on the logarithms."""
    if len(np.unique(sizes)) < 2 or not (np.isfinite(values) & (values > 0)).all():
        return Estimate()
    fit = stats.linregress(np.log(sizes), np.log(values))
    if len(sizes) < LEAST_SAMPLES:
        return Estimate(fit.slope, samples=len(sizes))
    margin = special.stdtrit(len(sizes) - 2, 1 - ALPHA / 2) * fit.stderr
    return Estimate(fit.slope, fit.slope - margin, fit.slope + margin, len(sizes))


def holm(p_values: Array) -> Array:
    """Corrects p-values so that ALPHA bounds the chance of any false finding. NaN is no test."""
    order = np.argsort(p_values)[: int((~np.isnan(p_values)).sum())]
    corrected = np.full(len(p_values), np.nan)
    corrected[order] = np.minimum(1, np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)))
    return corrected
