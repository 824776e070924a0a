"""A run's cases, arranged by family, size and contestant, with failures kept in."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..columns import ends_apart, require_one_problem
from ..completion import completed
from ..errors import InputError, require_known
from ..privacy import Anonymiser
from ..specs import split_spec
from .cases import Cases, case_keys, family_labels, with_sets_as_families
from .intervals import Array, Estimate, failure_word
from .pairing import Sample, paired_ratio, to_matrix

METRICS = {"total": "total_s", "search": "search_s", "prepare": "preparation_s"}
MOST_SERIES = 8


class Contestant(NamedTuple):
    solver: str
    threads: int


class Group(NamedTuple):
    """The instances of one generated family at one size; or one map; or a set of maps, which has no size."""

    family: str
    width: int
    height: int
    is_map: bool = False
    maps: int = 1

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def size(self) -> str:
        return f"{self.maps} maps" if self.maps > 1 else f"{self.width}x{self.height}"

    @property
    def title(self) -> str:
        return f"{self.family}, {self.size}"


@dataclass(frozen=True)
class View:
    """How the reader wants to see the rows."""

    by_set: bool = False
    order: Sequence[str] = ()  # of the solvers
    names: Mapping[str, str] = field(default_factory=dict)  # by solver, with or without its parameters
    chose_threads: bool = False  # if so, more threads than cores are not set aside
    outcomes: Sequence[str] = ()  # the measured columns by which rows were chosen
    anonymous: Anonymiser = field(default_factory=Anonymiser)


def _processors_of(kind: str) -> tuple[float, float]:
    """The cores and the hardware threads of a kind of machine."""
    found = re.search(r"(\d+) cores(?:, (\d+) threads)?$", kind)
    return (int(found[1]), int(found[2] or found[1])) if found else (math.inf, math.inf)


def _only(sample: Sample | None, workloads: Any) -> Sample | None:
    if not sample or (keep := np.isin(sample.workloads, workloads)).all():
        return sample
    return sample.only(keep)


class Samples:
    """Finds any column's sample for a group and a contestant.

    `contestants` are those that can be set side by side. `all_contestants` also has those whose mazes grew under weak
    scaling, and `headline` lacks those with more threads than cores.
    """

    def __init__(self, runs: pd.DataFrame, metric: str = "total", view: View = View()) -> None:
        require_known("metric", [metric], list(METRICS))
        self.runs = runs = completed(runs)
        require_one_problem(runs)
        self.metric = metric
        self.time = METRICS[metric]
        self.view = view
        # If set, a figure draws only the first few of these solvers that it could.
        self.by_interest: Sequence[str] = ()
        self.row_families = self.row_maps = family_labels(runs)
        sets: dict[str, int] = {}
        if view.by_set:
            self.row_families, sets = with_sets_as_families(runs, self.row_maps)
        self.cases = Cases(runs, self.row_families, by_map=view.by_set)
        self.is_weakly_scaled = bool((runs["base_size"] != "").any())
        self.task = str(runs["task"].iloc[0]) if len(runs) else "path"
        self.step_cost = max(map(str, runs["step_cost"].unique()), default="")
        self.has_indexes = bool(runs["build_s"].notna().any())
        self.timings = sorted(map(str, runs["timing"].unique()))

        table = self.cases.table
        sides = (table[side].where(~table["family"].isin(list(sets)), 0) for side in ("width", "height"))
        self._tables = {
            Group(str(family), int(width), int(height), bool(cases["seed"].isna().all()), sets.get(family, 1)): cases
            for (family, width, height), cases in table.groupby(["family", *sides], observed=True)
        }
        self._places = {
            group: {
                Contestant(str(solver), int(threads)): places
                for (solver, threads), places in cases.groupby(["solver", "threads"], observed=True).indices.items()
            }
            for group, cases in self._tables.items()
        }
        self._cache: dict[tuple[Group, Contestant, str], Sample | None] = {}

        self.families = [str(family) for family in self.row_families.categories]
        self.all_solvers = [str(solver) for solver in runs["solver"].astype("category").cat.categories]
        place = {family: i for i, family in enumerate(self.families)}
        self.groups = sorted(self._tables, key=lambda g: (place[g.family], g.cells, g))
        tried = table.loc[~table["declined"], ["solver", "threads"]].drop_duplicates().itertuples(index=False)
        order = [*view.order, *self.all_solvers]
        self.all_contestants = sorted(
            (Contestant(str(solver), int(threads)) for solver, threads in tried),
            key=lambda c: (order.index(c.solver), c),
        )
        self.contestants = [c for c in self.all_contestants if c.threads == 1 or not self.is_weakly_scaled]

        declared = (
            runs[["solver", "parallel", "bound", "builtin", "expands"]].drop_duplicates("solver").set_index("solver")
        )
        self.bounds: dict[str, float] = declared["bound"].to_dict()
        self.expands: dict[str, str] = declared["expands"].astype(str).to_dict()
        self.shortest = {solver for solver, bound in self.bounds.items() if bound == 1}
        self.parallel = set(declared.index[declared["parallel"]])
        self.own = set(declared.index[~declared["builtin"]])
        machines = runs[["solver", "threads", "machine"]].drop_duplicates() if "machine" in runs else pd.DataFrame()
        self.crowded = {
            Contestant(solver, threads): int(_processors_of(kind)[0])
            for solver, threads, kind in machines.itertuples(index=False)
            if threads > _processors_of(kind)[1]
        }
        self.hardware_threads = min((_processors_of(kind)[1] for kind in machines.get("machine", [])), default=math.inf)
        self.headline = [c for c in self.contestants if view.chose_threads or c not in self.crowded] or self.contestants
        printed = [self.name(solver) for solver in self.bounds]
        if twice := [name for name in printed if printed.count(name) > 1]:
            raise InputError(f"two solvers would be printed as {twice[0]!r}")

    def cases_of(self, group: Group, contestant: Contestant) -> pd.DataFrame:
        return self._tables[group].iloc[self._places[group].get(contestant, [])]

    def problems(self, group: Group) -> int:
        return int(self._tables[group].drop_duplicates("workload")["queries"].sum())

    def instances(self, group: Group) -> int:
        return int(self._tables[group]["workload"].nunique())

    def lone_seed(self, group: Group) -> int | None:
        """If the group is one generated maze, which says nothing of its family."""
        seeds = self._tables[group]["seed"].dropna().unique()
        return int(seeds[0]) if len(seeds) == 1 else None

    @cached_property
    def ends_apart(self) -> dict[Group, float]:
        """The median, for each generated group whose mazes have one query each."""
        apart = ends_apart(self.runs)
        generated = (g for g in self.groups if not g.is_map and self.task == "path")
        single = (g for g in generated if self.problems(g) == self.instances(g))
        return {group: float(apart[self.rows_in([group])].median()) for group in single}

    def instance_names(self, group: Group) -> list[str]:
        """In the order of a sample's rows."""
        return list(map(str, self._tables[group].drop_duplicates("workload").sort_values("workload")["instance"]))

    def rows_in(self, groups: Iterable[Group]) -> Any:
        """For each row, whether it is of one of these groups. A maze that grew under weak scaling is of none."""
        found = np.zeros(len(self.runs), dtype=bool)
        width, height = (self.runs[side].to_numpy() for side in ("width", "height"))
        for group in groups:
            has_size = (width == group.width) & (height == group.height) if group.maps == 1 else True
            found |= (self.row_families.codes == self.families.index(group.family)) & has_size
        return found

    def rows_of(self, contestants: list[Contestant], family: str = "") -> Any:
        """For each row, whether it is of one of these contestants, and of the family at its largest size."""
        keep = np.zeros(len(self.runs), dtype=bool)
        for threads in {contestant.threads for contestant in contestants}:
            solvers = [contestant.solver for contestant in contestants if contestant.threads == threads]
            keep |= ((self.runs["threads"] == threads) & self.runs["solver"].isin(solvers)).to_numpy()
        return keep & self.rows_in(self.groups_of(family)[-1:] if family else self.largest_groups())

    @cached_property
    def declarations(self) -> pd.DataFrame:
        """A line for each solver on each family, with their parameters."""
        columns = [name for name in self.runs if name.startswith(("solver.", "generator."))]
        return self.runs[["solver", "family", *columns]].drop_duplicates(["solver", "family"])

    @property
    def has_one_order(self) -> bool:
        """Whether some solver was asked several queries of an instance in only one order."""
        cases = self.cases.table
        repetitions = cases.groupby(["workload", "solver", "threads"], observed=True)["queries"].agg(["size", "max"])
        return bool(((repetitions["size"] == 1) & (repetitions["max"] > 1)).any())

    def get(self, group: Group, contestant: Contestant, column: str | None = None) -> Sample | None:
        """None if the contestant tried nothing there, or the column was not measured."""
        key = (group, contestant, column or self.time)
        if key not in self._cache:
            self._cache[key] = self._arrange(*key)
        return self._cache[key]

    def _arrange(self, group: Group, contestant: Contestant, column: str) -> Sample | None:
        own = self._places.get(group, {}).get(contestant)
        if own is None:
            return None
        cases = self._tables[group]
        if cases["declined"].to_numpy()[own].all():
            return None
        workloads, first, rows = np.unique(cases["workload"].to_numpy(), return_index=True, return_inverse=True)
        rows = rows[own]
        queries = cases["queries"].to_numpy()[first]
        unsolved = queries.copy()
        unsolved[rows] = cases["unsolved"].to_numpy()[own]

        # One wrong answer spoils a workload, however many repetitions were right.
        spoiled = cases["failed"].to_numpy()[own] | np.isin(rows, rows[cases["wrong"].to_numpy()[own]])
        values = np.where(spoiled, np.inf, self.cases.means(column)[cases.index.to_numpy()[own]])
        matrix = to_matrix(rows, len(workloads), values)
        matrix[np.setdiff1d(np.arange(len(workloads)), rows), 0] = np.inf
        measured = ~np.isnan(matrix).all(axis=1)
        is_shared = bool(self.cases.shares_a_measurement(column, cases.index.to_numpy()[own]).any())
        declined = ~cases["has_fault"].to_numpy()[own][spoiled]
        failure = failure_word("declined" if some else "failed" for some in set(declined))
        sample = Sample(workloads, queries, unsolved, matrix, group.maps > 1, is_shared, failure)
        return sample.only(measured) if measured.any() else None

    def median(self, group: Group, contestant: Contestant, column: str | None = None) -> Estimate:
        sample = self.get(group, contestant, column)
        return sample.median if sample else Estimate()

    @cached_property
    def _optimal_lengths(self) -> pd.Series:
        return self.cases.optimal_lengths()

    def searches(self, group: Group, contestant: Contestant) -> tuple[Array, Array]:
        """For each problem, the length of its shortest path and the search times of its repetitions."""
        if not self.get(group, contestant):
            return np.empty(0), np.empty((0, 1))
        problems, times = self.cases.by_problem(self.cases_of(group, contestant).index, "search_s")
        problems, rows = np.unique(problems, return_inverse=True)
        return np.asarray(self._optimal_lengths.reindex(problems)), to_matrix(rows, len(problems), times)

    def failure(self, rows: Any) -> str:
        """The word for those of these rows that are not ok."""
        table = self.cases.row_table
        return self.cases.failure_of(table[np.asarray(rows)[table["row"]]])

    def has_index(self, group: Group, contestants: Iterable[Contestant]) -> bool:
        """Whether any of them built one. A failure has an infinite time, with or without an index."""
        builds = (self.get(group, contestant, "build_s") for contestant in contestants)
        return any(sample and np.isfinite(sample.values).any() for sample in builds)

    def used_extra_cpu(self, groups: Iterable[Group], contestant: Contestant) -> bool:
        """If so, its times are not those of the threads that it was given."""
        return any(self.cases_of(group, contestant)["extra_cpu"].any() for group in groups)

    def times_faster(
        self,
        groups: Sequence[Group],
        one: Contestant,
        than: Contestant,
        than_column: str | None = None,
        column: str | None = None,
    ) -> Estimate:
        """Maps are examples of many, so a claim about several has the map as its unit."""
        pairs = (
            (_only(self.get(group, than, than_column), workloads), _only(self.get(group, one, column), workloads))
            for group, workloads in self.without_copies(groups).items()
        )
        return paired_ratio(pairs, of_maps=any(group.is_map for group in groups))

    @cached_property
    def _contents(self) -> dict[str, int]:
        """By instance, a hash of a map and its queries, whatever its file and set are called."""
        asked = case_keys(self.runs)[["instance", "start_x", "start_y", "goal_x", "goal_y"]].drop_duplicates()
        names = asked["instance"].astype(str)
        hashes = pd.util.hash_pandas_object(asked.assign(instance=names.str.rpartition("@")[2]), index=False)
        return dict(hashes.groupby(names.to_numpy()).sum())

    def without_copies(self, groups: Sequence[Group]) -> dict[Group, Any]:
        """Each group's workloads, less those of earlier groups: a map in two sets is one example, not two."""
        seen: set[int] = set()
        found = {}
        for group in groups:
            cases = self._tables[group]
            workloads = cases["workload"].to_numpy()
            if group.is_map and len(groups) > 1:
                contents = [self._contents[name] for name in cases["instance"]]
                workloads = workloads[[content not in seen for content in contents]]
                seen.update(contents)
            if len(workloads):
                found[group] = np.unique(workloads)
        return found

    def count_maps(self, groups: Sequence[Group]) -> int:
        kept = self.without_copies([group for group in groups if group.is_map])
        return sum(min(group.maps, len(workloads)) for group, workloads in kept.items())

    def ranking(self, group: Group, contestants: Iterable[Contestant]) -> list[Contestant]:
        """Those that solved the whole group, by their median time."""
        samples = {contestant: self.get(group, contestant) for contestant in contestants}
        solved = {c: sample.median.value for c, sample in samples.items() if sample and sample.failures == 0}
        return sorted(solved, key=lambda contestant: solved[contestant])

    def groups_of(self, family: str | None) -> list[Group]:
        if family is None and len({group.family for group in self.groups}) > 1:
            raise InputError(f"choose a family: {', '.join(self.families)}")
        require_known("family", [family] if family else [], self.families)
        return [group for group in self.groups if family in (None, group.family)]

    def largest_groups(self) -> list[Group]:
        return list({group.family: group for group in self.groups}.values())

    def on_most_threads(self) -> list[Contestant]:
        return list({contestant.solver: contestant for contestant in self.headline}.values())

    def few(self, solvers: Iterable[str]) -> list[str]:
        """Those that a figure draws, in the order given."""
        given = list(solvers)
        kept = sorted(given, key=self.by_interest.index)[:MOST_SERIES] if self.by_interest else given
        return [solver for solver in given if solver in kept]

    def drawn(self) -> list[Contestant]:
        shown = {contestant.solver: contestant for contestant in self.on_most_threads()}
        return [shown[solver] for solver in self.few(shown)]

    def each(self, groups: Iterable[Group]) -> Iterator[tuple[Group, Contestant, Sample]]:
        for group in groups:
            for contestant in self.contestants:
                if sample := self.get(group, contestant):
                    yield group, contestant, sample

    def name(self, solver: str) -> str:
        """As the reader wants it printed."""
        names = self.view.names
        spec, at, label = solver.partition("@")
        base, parameters, _ = split_spec(spec)
        # The most specific name wins, and what it does not cover is kept.
        none: list[str] = []
        for key, rest, end in (
            (solver, none, ""),
            (base + at + label, parameters, ""),
            (spec, none, at + label),
            (base, parameters, at + label),
        ):
            if key in names:
                return ", ".join([names[key], *rest]) + end
        return solver

    def label(self, contestant: Contestant) -> str:
        if contestant.solver not in self.parallel:
            return self.name(contestant.solver)
        threads = f"{contestant.threads} thread{'s' * bool(contestant.threads > 1)}"
        if cores := self.crowded.get(contestant):
            threads += f" on {cores} core{'s' * (cores > 1)}"
        return f"{self.name(contestant.solver)} ({threads})"
