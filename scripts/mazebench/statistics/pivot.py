"""Any column's figure for each combination of other columns, by the report's own rules.

The unit is the instance, so a map counts once however many queries it has. Its figure is the mean over a case's rows,
and then the median over its cases. A case that failed, and a problem that a solver lacks, are infinitely costly.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from . import intervals
from .derived import stretch
from .intervals import Array, Estimate
from .pairing import Sample, paired_ratio, to_matrix
from .ratios import Ratio, ratio_named
from .samples import Samples

Key = tuple[Any, ...]


@dataclass(frozen=True)
class Pooled:
    median: Estimate
    solved: int
    problems: int

    @property
    def failed(self) -> Estimate:
        return Estimate(np.inf, failure=self.median.failure)

    @property
    def complete_median(self) -> Estimate:
        """A point cannot say how many problems it covers, so there is one only where all were solved."""
        return self.median if self.solved == self.problems or np.isnan(self.median.value) else self.failed


def _is_constant_within(groups: Any, codes: Any) -> bool:
    firsts = np.zeros(groups.max(initial=0) + 1, dtype=codes.dtype)
    firsts[groups] = codes
    return bool((firsts[groups] == codes).all())


def _one_for_each_problem(table: pd.DataFrame) -> pd.DataFrame:
    values = table.groupby(["cell", "problem", "unit"])["value"].agg(["median", "max"]).reset_index()
    return values.assign(value=values["median"].where(values["max"] != np.inf, np.inf))


def _estimate_of(ratio: Ratio, top: Sample | None, bottom: Sample | None) -> Estimate:
    """More may be better, so a failure cannot count as a great value: it leaves no figure."""
    if not top or not bottom:
        return Estimate()
    if top.failures or bottom.failures:
        return Estimate(np.inf)
    if ratio.is_paired:
        return paired_ratio([(top, bottom)]).less(ratio.less)
    quotients = top.values / np.where(bottom.values != 0, bottom.values, np.nan)
    are_shared = [sample.shares_a_measurement for sample in (top, bottom)]
    return intervals.median(quotients, repetitions_count=not any(are_shared))


class Pivot:
    """`cells` are the combinations of the keys that have rows, in order. A missing value is None."""

    def __init__(self, samples: Samples, keys: Sequence[pd.Series], keep: Any = None) -> None:
        """Each key has a value for each of the samples' rows, and so has `keep`."""
        self._cases = samples.cases
        rows = samples.cases.row_table
        self._rows = rows = rows if keep is None else rows[keep[rows["row"]]]
        self._codes, self._levels = [], []
        for key in keys:
            codes, levels = pd.factorize(key.iloc[rows["row"].to_numpy()], sort=True)
            self._codes.append(codes % (len(levels) + 1))
            self._levels.append([*levels, None])
        cell = np.zeros(len(rows), dtype=np.int64)
        for codes, levels in zip(self._codes, self._levels):
            cell = np.unique(cell * len(levels) + codes, return_inverse=True)[1]
        self._cell = cell
        firsts = np.unique(cell, return_index=True)[1]
        self.cells: list[Key] = [
            tuple(levels[codes[first]] for codes, levels in zip(self._codes, self._levels)) for first in firsts
        ]

    @cached_property
    def _asked(self) -> pd.DataFrame:
        """The problems that each cell's solvers should have: those that fit the keys which describe a problem."""
        rows = self._rows
        problem, run = rows["problem"].to_numpy(), rows["who"].to_numpy() * 2**20 + rows["repetition"].to_numpy()
        run = pd.factorize(run)[0]
        kind = np.zeros(len(rows), dtype=np.int64)
        for codes in self._codes:
            if _is_constant_within(problem, codes):
                kind = pd.factorize(kind * (codes.max(initial=0) + 1) + codes)[0]
            elif not _is_constant_within(run, codes):
                # A key such as the status deals a solver's problems among the cells, so none can be missing.
                kind = pd.factorize(self._cell * (rows["who"].to_numpy().max() + 1) + rows["who"].to_numpy())[0]
                break
        table = rows[["problem", "unit", "who"]].assign(kind=kind, cell=self._cell)
        problems = table.drop_duplicates(["kind", "problem"])[["kind", "problem", "unit"]]
        return table.drop_duplicates(["cell", "who"])[["cell", "who", "kind"]].merge(problems, on="kind")

    def _values(self, column: str) -> tuple[Array, Any]:
        """With whether each row failed. What describes the problem is known without a solver's answer."""
        values = self._cases.values(column)[self._rows.index]
        failed = ~self._rows["ok"].to_numpy()
        return values, failed & (not self._cases.describes_problem(column))

    @cached_property
    def failures(self) -> dict[Key, str]:
        """For each cell, the word for its rows that are not ok."""
        unsolved = self._rows.assign(cell=self._cell)[~self._rows["ok"]].drop_duplicates(["cell", "declined"])
        found = {self.cells[cell]: self._cases.failure_of(own) for cell, own in unsolved.groupby("cell")}
        return dict.fromkeys(self.cells, "failed") | found

    def by_problem(self, column: str) -> pd.DataFrame:
        """The `value` for each `cell` and `problem`, with its `unit`. Where solvers are pooled, all must solve it."""
        return _one_for_each_problem(self._by_solver(column))

    def by_run(self, column: str) -> pd.DataFrame:
        """As `by_problem`, with a line for each repetition of each solver."""
        values, failed = self._values(column)
        runs = self._rows[["who", "problem"]].assign(cell=self._cell, value=np.where(failed, np.inf, values), ran=True)
        asked = self._asked.merge(runs, on=["cell", "who", "problem"], how="left")
        return asked.assign(value=asked["value"].where(asked["ran"].notna(), np.inf))

    def _by_solver(self, column: str) -> pd.DataFrame:
        """The median over the repetitions, for each `cell`, `who` and `problem`, with its `unit`."""
        values, failed = self._values(column)
        table = self._rows[["who", "problem"]].assign(cell=self._cell, value=values, failed=failed)
        found = table.groupby(["cell", "who", "problem"]).agg(value=("value", "median"), failed=("failed", "any"))
        asked = self._asked.join(found, on=["cell", "who", "problem"])
        is_solved = (asked["failed"] == False).to_numpy()  # noqa: E712 (a missing one is NaN)
        return asked.assign(value=np.where(is_solved, asked["value"], np.inf))[
            ["cell", "who", "problem", "unit", "value"]
        ]

    def _samples(self, column: str) -> dict[int, Sample | None]:
        """For each cell, with a row for each instance. It is None if the solvers declined everything."""
        values, failed = self._values(column)
        is_geometric = column == "stretch"
        table = self._rows.assign(cell=self._cell, value=np.log(values) if is_geometric else values, failed=failed)
        table["shared"] = self._cases.shares_a_measurement(column, table["case"].to_numpy())
        table["wrong"] &= failed
        table["declined"] &= failed
        cases = table.groupby(["cell", "unit", "who", "repetition"], as_index=False).agg(
            value=("value", "mean"),
            rows=("value", "size"),
            failed=("failed", "any"),
            wrong=("wrong", "any"),
            declined=("declined", "all"),
            shared=("shared", "any"),
        )
        # A line for each solver on each instance, so that one without any case is there too.
        wanted = self._asked.groupby(["cell", "unit", "who"], as_index=False).size()
        cases = wanted.merge(cases, on=["cell", "unit", "who"], how="left")
        by_solver = [cases[name] for name in ("cell", "unit", "who")]
        is_whole = cases["rows"] == cases["size"]
        is_spoiled = cases["wrong"].eq(True).groupby(by_solver).transform("any") | cases["failed"].eq(True)
        cases["value"] = (np.exp(cases["value"]) if is_geometric else cases["value"]).where(
            is_whole & ~is_spoiled, np.inf
        )
        cases = cases[is_whole | ~is_whole.groupby(by_solver).transform("any")]

        units, figures = cases["unit"].to_numpy(), cases["value"].to_numpy()
        tried, shared = cases["declined"].eq(False).to_numpy(), cases["shared"].eq(True).to_numpy()
        found: dict[int, Sample | None] = {}
        for cell, own in cases.groupby("cell").indices.items():
            distinct, places = np.unique(units[own], return_inverse=True)
            matrix = to_matrix(places, len(distinct), figures[own])
            unsolved = np.isinf(matrix).any(axis=1)
            sample = Sample(distinct, np.ones(len(distinct)), unsolved, matrix, False, bool(shared[own].any()))
            found[cell] = sample if tried[own].any() else None
        return found

    def _estimates(self, column: str) -> dict[int, Estimate]:
        if ratio := ratio_named(column):
            tops, bottoms = self._samples(ratio.top), self._samples(ratio.bottom)
            return {cell: _estimate_of(ratio, top, bottoms[cell]) for cell, top in tops.items()}
        return {
            cell: Estimate() if not sample else stretch(sample.values) if column == "stretch" else sample.median
            for cell, sample in self._samples(column).items()
        }

    def pooled(self, column: str) -> dict[Key, Pooled]:
        problems = self.by_problem(column)
        solved = np.bincount(problems["cell"], ~np.isinf(problems["value"]), len(self.cells))
        asked = np.bincount(problems["cell"], minlength=len(self.cells))
        found = {}
        for cell, estimate in self._estimates(column).items():
            key = self.cells[cell]
            found[key] = Pooled(replace(estimate, failure=self.failures[key]), int(solved[cell]), int(asked[cell]))
        return found


def binned(key: pd.Series, most: int) -> pd.Series:
    """If a number has more than `most` values, runs of neighbouring ones share their median."""
    distinct = np.sort(key.dropna().unique())
    if len(distinct) <= most:
        return key
    runs = np.array_split(distinct, most // 2)
    middles = np.concatenate([np.full(len(run), np.median(run)) for run in runs])
    return key.map(pd.Series(middles, index=distinct))


def weighted_quantiles(values: Array, weights: Array, shares: Sequence[float]) -> list[float]:
    """For each share, the least value that so much of the weight does not exceed."""
    order = np.argsort(values)
    below = np.cumsum(weights[order]) / weights.sum()
    return [float(values[order[np.searchsorted(below, share - 1e-9)]]) for share in shares]
