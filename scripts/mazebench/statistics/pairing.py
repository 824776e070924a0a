"""One contestant's figures on some workloads, and the ratio of two such samples."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from . import intervals
from .intervals import Array, Estimate


@dataclass(frozen=True)
class Sample:
    """One contestant in one group: a row for each of the group's workloads, and a column for each repetition.

    A case that failed or was declined is infinitely costly, and so is a workload that has no case.
    """

    workloads: Any  # sorted hashes
    queries: Any  # of each workload
    unsolved: Any  # of those
    values: Array
    are_maps: bool = False  # whether each workload is a map of a set
    shares_a_measurement: bool = False  # if its repetitions do, their scatter is too small
    failure: str = "failed"  # or "declined": what became of the unsolved problems

    @cached_property
    def medians(self) -> Array:
        return intervals.row_medians(self.values)

    @cached_property
    def median(self) -> Estimate:
        median = intervals.median(self.values, repetitions_count=not self.shares_a_measurement)
        return replace(median, failure=self.failure)

    @property
    def problems(self) -> int:
        return int(self.queries.sum())

    @property
    def failures(self) -> int:
        return int(self.unsolved.sum())

    @property
    def solved(self) -> int:
        return self.problems - self.failures

    def only(self, keep: Any) -> "Sample":
        parts = {name: getattr(self, name)[keep] for name in ("workloads", "queries", "unsolved", "values")}
        return replace(self, **parts)


def to_matrix(rows: Any, count: int, values: Array) -> Array:
    """Puts each value in its row, padded with NaN."""
    order = np.argsort(rows, kind="stable")
    sizes = np.bincount(rows, minlength=count)
    columns = np.arange(len(rows)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    matrix = np.full((count, sizes.max()), np.nan)
    matrix[rows[order], columns] = values[order]
    return matrix


def log_ratios(top: Sample, bottom: Sample) -> Array:
    """For two samples of the same workloads: a value for each workload, or for each repetition if there is one."""
    with np.errstate(invalid="ignore", divide="ignore"):
        logs = np.asarray(np.log(top.medians) - np.log(bottom.medians))
        if len(logs) != 1 or not np.isfinite(logs[0]) or top.shares_a_measurement or bottom.shares_a_measurement:
            return logs
        count = min(top.values.shape[1], bottom.values.shape[1])
        repeated = np.log(top.values[0, :count]) - np.log(bottom.values[0, :count])
    repeated = repeated[np.isfinite(repeated)]
    # The repetitions give the scatter. The centre stays the ratio of the medians.
    return np.asarray(repeated - repeated.mean() + logs[0]) if len(repeated) else logs


def paired_ratio(pairs: Iterable[tuple[Sample | None, Sample | None]], of_maps: bool = False) -> Estimate:
    """The geometric mean of top over bottom. There is none unless both solved everything.

    Leaving the rest out would reward a solver for giving up on the hard problems.
    """
    strata = []
    for top, bottom in pairs:
        if not top or not bottom or top.failures or bottom.failures:
            return Estimate()
        logs = log_ratios(top, bottom)
        strata += list(logs[:, np.newaxis]) if top.are_maps else [logs]
    if not all(np.isfinite(logs).all() for logs in strata):
        return Estimate()
    return intervals.geometric_mean(strata, strata_are_units=of_maps and len(strata) > 1)
