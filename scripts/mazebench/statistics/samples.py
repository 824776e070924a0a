"""A run's rows, arranged by family, size and contestant, with failures kept in."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..results import InputError, load
from . import intervals
from .intervals import Array, Estimate

METRICS = {"total": "total_s", "search": "search_s", "prepare": "prepare_s"}


class Contestant(NamedTuple):
    solver: str
    threads: int


class Group(NamedTuple):
    """The instances of one family at one size."""

    family: str
    width: int
    height: int

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"


@dataclass(frozen=True)
class Sample:
    """One contestant in one group: a row for each problem (an instance's query), a column for each repetition."""

    problems: Any  # sorted numbers
    instances: Any  # of each problem
    values: Array

    @cached_property
    def medians(self) -> Array:
        return intervals.row_medians(self.values)

    @property
    def failures(self) -> int:
        return int(np.isinf(self.medians).sum())

    def solved(self) -> "Sample":
        keep = np.isfinite(self.medians)
        return Sample(self.problems[keep], self.instances[keep], self.values[keep])

    @cached_property
    def median(self) -> Estimate:
        if len(self.problems) > len(np.unique(self.instances)) > 1:
            # Queries on one maze are not independent of each other, so they form the lower level.
            return intervals.median(_to_matrix(self.instances, self.medians)[1])
        return intervals.median(self.values)


def _to_matrix(keys: Any, values: Array) -> tuple[Any, Array]:
    """Returns the first place of each distinct key, and a row of its values, padded with NaN."""
    _, first, rows, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    order = np.argsort(rows, kind="stable")
    columns = np.arange(len(keys)) - np.repeat(np.cumsum(counts) - counts, counts)
    matrix = np.full((len(first), counts.max()), np.nan)
    matrix[rows[order], columns] = values[order]
    return first, matrix


def log_ratios(top: Sample, bottom: Sample) -> Array:
    """Pairs two samples by problem, and returns one value for each unit of the highest level with several.

    The result is empty if they share no problem, and not finite if either failed on one.
    """
    _, in_top, in_bottom = np.intersect1d(top.problems, bottom.problems, assume_unique=True, return_indices=True)
    with np.errstate(invalid="ignore", divide="ignore"):
        logs = np.log(top.medians[in_top]) - np.log(bottom.medians[in_bottom])
        if len(logs) == 1 and np.isfinite(logs[0]):
            count = min(top.values.shape[1], bottom.values.shape[1])
            repeated = np.log(top.values[in_top[0], :count]) - np.log(bottom.values[in_bottom[0], :count])
            repeated = repeated[np.isfinite(repeated)]
            # The repetitions give the scatter. The centre stays the ratio of the medians.
            return np.asarray(repeated - repeated.mean() + logs[0] if len(repeated) else logs)
        _, instances, counts = np.unique(top.instances[in_top], return_inverse=True, return_counts=True)
        return np.asarray(np.bincount(instances, logs) / counts if len(counts) > 1 else logs)


def paired_ratio(pairs: Iterable[tuple[Sample | None, Sample | None]]) -> Estimate:
    """The geometric mean of top over bottom. There is none if a group is lacking or has a failure.

    Leaving such groups out would reward a solver for giving up on the hard ones.
    """
    strata = []
    for top, bottom in pairs:
        logs = log_ratios(top, bottom) if top and bottom else np.empty(0)
        if len(logs) == 0 or not np.isfinite(logs).all():
            return Estimate()
        strata.append(logs)
    return intervals.geometric_mean(strata)


def failed(runs: pd.DataFrame) -> pd.Series:
    """A skip after a time-out is a failure. Other skips are cases that do not apply."""
    after_timeout = [reason for reason in runs["reason"].unique() if str(reason).startswith("after a timeout")]
    return ~runs["status"].isin(["ok", "skipped"]) | runs["reason"].isin(after_timeout)


def require_known(kind: str, names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            nearest = difflib.get_close_matches(name, known, n=1, cutoff=0)
            raise InputError(f"the run has no {kind} {name!r}" + "".join(f"; did you mean {n!r}?" for n in nearest))


class Samples:
    """Finds any column's sample for a group and a contestant. A failure counts as infinitely costly."""

    def __init__(self, runs: pd.DataFrame, metric: str = "total") -> None:
        require_known("metric", [metric], list(METRICS))
        self.runs = runs
        self.metric = metric
        self.time = METRICS[metric]
        # Hashes, so that the samples of two runs pair up.
        self._problems = _hash(runs, ["instance", "scenario", "query", "start_x", "start_y", "goal_x", "goal_y"])
        self._instances = _hash(runs, ["instance"])
        self._failed = failed(runs).to_numpy()
        self._wrong = (runs["status"] == "wrong").to_numpy()
        applies = self._failed | (runs["status"] == "ok").to_numpy()
        indices = runs.groupby([*Group._fields, *Contestant._fields], observed=True).indices
        self._rows = {
            (Group(str(key[0]), int(key[1]), int(key[2])), Contestant(str(key[3]), int(key[4]))): rows[applies[rows]]
            for key, rows in indices.items()
            if applies[rows].any()
        }
        self._cache: dict[tuple[Group, Contestant, str], Sample | None] = {}

        self.families = [str(family) for family in runs["family"].unique()]
        self.all_solvers = [str(solver) for solver in runs["solver"].astype("category").cat.categories]
        place = {family: i for i, family in enumerate(self.families)}
        self.groups = sorted({group for group, _ in self._rows}, key=lambda g: (place[g.family], g.cells, g))
        self.contestants = sorted({c for _, c in self._rows}, key=lambda c: (self.all_solvers.index(c.solver), c))
        self.shortest = set(runs["solver"][runs["shortest"]].unique())
        self.parallel = set(runs["solver"][runs["parallel"]].unique())

    def get(self, group: Group, contestant: Contestant, column: str | None = None) -> Sample | None:
        key = (group, contestant, column or self.time)
        if key not in self._cache:
            self._cache[key] = self._arrange(*key)
        return self._cache[key]

    def _arrange(self, group: Group, contestant: Contestant, column: str) -> Sample | None:
        rows = self._rows.get((group, contestant))
        if rows is None:
            return None
        problems = self._problems[rows]
        # One wrong answer spoils a problem, however many repetitions were right.
        spoiled = self._failed[rows] | np.isin(problems, problems[self._wrong[rows]])
        values = np.where(spoiled, np.inf, self._column(column, rows))
        rows, problems, values = (array[~np.isnan(values)] for array in (rows, problems, values))
        if len(rows) == 0:
            return None
        first, matrix = _to_matrix(problems, values)
        return Sample(problems[first], self._instances[rows][first], matrix)

    def _column(self, column: str, rows: Any) -> Array:
        if column == "memory_bytes":
            return self._column("heap_bytes", rows) + self._column("stack_bytes", rows)
        if column == "stretch":
            optimal = self._column("optimal_length", rows)
            return np.asarray(self._column("length", rows) / np.where(optimal > 0, optimal, np.nan))
        return np.asarray(self.runs[column].to_numpy()[rows], dtype=float)

    def median(self, group: Group, contestant: Contestant, column: str | None = None) -> Estimate:
        sample = self.get(group, contestant, column)
        return sample.median if sample else Estimate()

    @cached_property
    def _optimal_lengths(self) -> pd.Series:
        return pd.Series(self.runs["optimal_length"].to_numpy()).groupby(self._problems).max()

    def optimal_lengths(self, problems: Any) -> Array:
        """Known from any solver's row, so also where one failed."""
        return np.asarray(self._optimal_lengths.reindex(problems))

    def times_faster(
        self, groups: Iterable[Group], one: Contestant, than: Contestant, than_column: str | None = None
    ) -> Estimate:
        return paired_ratio((self.get(group, than, than_column), self.get(group, one)) for group in groups)

    def ranking(self, group: Group, contestants: Iterable[Contestant]) -> list[Contestant]:
        """Those that solved the whole group, by their median time."""
        samples = {contestant: self.get(group, contestant) for contestant in contestants}
        solved = {c: sample.median.value for c, sample in samples.items() if sample and sample.failures == 0}
        return sorted(solved, key=lambda contestant: solved[contestant])

    def rivals(self, solver: str) -> list[Contestant]:
        """All that make the same promise."""
        return [c for c in self.contestants if (c.solver in self.shortest) == (solver in self.shortest)]

    def groups_of(self, family: str | None) -> list[Group]:
        if family is None and len({group.family for group in self.groups}) > 1:
            raise InputError(f"choose a family: {', '.join(self.families)}")
        require_known("family", [family] if family else [], self.families)
        return [group for group in self.groups if family in (None, group.family)]

    def largest_groups(self) -> list[Group]:
        return list({group.family: group for group in self.groups}.values())

    def on_most_threads(self) -> list[Contestant]:
        return list({contestant.solver: contestant for contestant in self.contestants}.values())

    def each(self, groups: Iterable[Group]) -> Iterator[tuple[Group, Contestant, Sample]]:
        for group in groups:
            for contestant in self.contestants:
                if sample := self.get(group, contestant):
                    yield group, contestant, sample

    def label(self, contestant: Contestant) -> str:
        if contestant.solver not in self.parallel:
            return contestant.solver
        return f"{contestant.solver} ({contestant.threads} thread{'s' * (contestant.threads > 1)})"


def select(folder: Path, solvers: list[str] | None, families: list[str] | None, metric: str) -> Samples:
    runs = load(folder)
    for column, wanted in (("solver", solvers), ("family", families)):
        require_known(column, wanted or [], list(runs[column].cat.categories))
        if wanted:
            runs = runs[runs[column].isin(wanted)]
    return Samples(runs, metric)


def _hash(runs: pd.DataFrame, columns: list[str]) -> Any:
    return pd.util.hash_pandas_object(runs[columns], index=False).to_numpy()
