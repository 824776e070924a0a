"""From rows to cases, the unit in which solvers are compared.

A case is one preparation and all the queries of one workload (an instance with its scenario). Its figure for any
column is the mean over its rows. For `total_s` that is building, preparing, all searches and freeing, over the
queries, so it does not matter where a solver books its work.
bench/store/case_totals.cpp does the same for the terminal.
"""

import re
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..columns import CASE_KEY, text_column
from ..results import PROBLEM_KEY
from .intervals import Array, failure_word
from .ratios import SHARE_OF, ratio_named

_OF_THE_PROBLEM = """width height cells seed query start_x start_y goal_x goal_y optimal_length published_length bucket
    open_cells dead_ends loops bfs_levels frontier_mean frontier_max""".split()
_OF_THE_UNTIMED_RUN = re.compile(
    r"(memory|heap|stack|rss|path|startup|beyond_startup)_bytes|expanded|(prepare_|all_)?(work|span)|imbalance"
    r"|counted_s|(count|time)\..*"
)
# A smaller part of a time is lost in the scatter of the rest.
_TELLING_SHARE = 0.05


def family_labels(runs: pd.DataFrame) -> pd.Categorical:
    """For each row, its family's name; with the set, and then the hash, where two maps would share it."""
    keys = ["family", "set", "instance"]
    numbers = runs.groupby(keys, observed=True, sort=False).ngroup().to_numpy()
    first = runs.iloc[np.unique(numbers, return_index=True)[1]]
    kinds = first[keys].astype(str)
    kinds["instance"] = kinds["instance"].where(first["seed"].isna(), kinds["family"])
    distinct = kinds.drop_duplicates()
    in_family = distinct.groupby("family").size().to_dict()
    in_set = distinct.groupby(["family", "set"]).size().to_dict()

    def label(family: str, folder: str, instance: str) -> str:
        if in_family[family] == 1:
            return family
        return f"{folder}/" * bool(folder) + (family if in_set[family, folder] == 1 else instance)

    codes, labels = pd.factorize(np.array([label(*kind) for kind in kinds.itertuples(index=False)], dtype=object))
    return pd.Categorical.from_codes(codes[numbers], pd.Index(labels, dtype=object))


def with_sets_as_families(runs: pd.DataFrame, labels: pd.Categorical) -> tuple[pd.Categorical, dict[str, int]]:
    """If some set has several maps, gives every map its set's name. Also returns how many those sets have."""
    is_map = (runs["seed"].isna() & (runs["set"] != "")).to_numpy()
    counts = runs.loc[is_map, ["set", "instance"]].drop_duplicates().groupby("set", observed=True).size()
    # A folder may have a generator's name.
    names = {name: f"{name}/" if name in labels.categories else name for name in counts.index}
    if not (counts > 1).any():
        return labels, {}
    in_set = is_map & runs["set"].isin(list(names)).to_numpy()
    of_sets = text_column(runs["set"], lambda name: names.get(name, ""))
    codes = np.where(in_set, of_sets.codes.astype(int) + len(labels.categories), labels.codes)
    used, firsts = pd.factorize(codes)
    texts = np.array([*labels.categories, *of_sets.categories], dtype=object)[firsts]
    return pd.Categorical.from_codes(used, pd.Index(texts, dtype=object)), {
        names[n]: int(counts[n]) for n in names if counts[n] > 1
    }


def case_keys(runs: pd.DataFrame) -> pd.DataFrame:
    """Under weak scaling, the mazes that grew from one seed and size stand for one problem."""
    keys = runs[[*dict.fromkeys(CASE_KEY + PROBLEM_KEY), "status", "width", "height", "seed"]]
    # Of several goals, the one that is reached is a part of the answer.
    if (has_no_one_goal := (runs["task"] != "path").to_numpy()).any():
        keys = keys.assign(**{name: keys[name].mask(has_no_one_goal, -1) for name in ("goal_x", "goal_y")})
    if not (is_grown := (runs["base_size"] != "").to_numpy()).any():
        return keys
    keys = keys.reset_index(drop=True)
    grown = keys[is_grown]
    sizes = runs["base_size"][is_grown].astype(str).set_axis(grown.index)
    generators = grown["instance"].astype(str).str.replace("/.*", "", regex=True)
    grown = grown.assign(
        instance=generators + "/" + sizes + "/" + grown["seed"].astype(int).astype(str),
        width=sizes.str.replace("x.*", "", regex=True).astype(int),
        height=sizes.str.replace(".*x", "", regex=True).astype(int),
        **dict.fromkeys(["start_x", "start_y", "goal_x", "goal_y"], 0.0),
    )
    return pd.concat([keys[~is_grown], grown]).loc[keys.index]


class Cases:
    """`table` has a line for each whole case. Rows that no solver can be asked belong to none.

    With `by_map`, all the scenarios of a map are one workload.
    """

    def __init__(self, runs: pd.DataFrame, labels: pd.Categorical, by_map: bool = False) -> None:
        self._runs = runs
        self._rows = np.flatnonzero((runs["skip_cause"] != "bad_query").to_numpy())
        asked = case_keys(runs).iloc[self._rows]
        scenarios = pd.factorize(asked["scenario"])[0]
        if by_map:
            scenarios = np.where((runs["set"] != "").to_numpy()[self._rows], 0, scenarios)
        by_source = [asked["instance"], scenarios, labels.codes[self._rows]]
        self._sources = source = asked.groupby(by_source, observed=True, sort=False).ngroup().to_numpy()
        self._case_of = (
            asked.groupby([source, "solver", "threads", "repetition"], observed=True, sort=False).ngroup().to_numpy()
        )
        self._sizes = np.bincount(self._case_of)
        first = np.unique(self._case_of, return_index=True)[1]

        # Hashes, so that two runs pair up. A workload's is the sum of its problems', so it changes with the queries.
        self._problems = pd.util.hash_pandas_object(asked[PROBLEM_KEY], index=False).to_numpy()
        distinct = np.unique(self._problems, return_index=True)[1]
        queries = np.bincount(source[distinct])
        workloads = np.zeros(len(queries), dtype=np.uint64)
        np.add.at(workloads, source[distinct], self._problems[distinct])

        is_ok = (asked["status"] == "ok").to_numpy()
        # A problem is solved only if every repetition solved it.
        failures = asked[["solver", "threads"]].assign(problem=self._problems, source=source)[~is_ok]
        unsolved = failures.drop_duplicates().groupby(["source", "solver", "threads"], observed=True).size().to_dict()
        self._unsolved = failures.groupby(["solver", "threads"], observed=True)["problem"].agg(set).to_dict()
        self._workload_of = pd.Series(workloads[source[distinct]], index=self._problems[distinct])
        heads = asked[["width", "height", "solver", "threads", "seed", "instance", "scenario"]].iloc[first]
        declined = runs["skip_cause"].isin(["declined", "unsupported"]).to_numpy()[self._rows]
        table = heads.reset_index(drop=True).assign(
            family=labels[self._rows[first]],
            workload=workloads[source[first]],
            queries=queries[source[first]],
            unsolved=[unsolved.get(key, 0) for key in zip(source[first], heads["solver"], heads["threads"])],
            failed=self._any(~is_ok),
            wrong=self._any((asked["status"] == "wrong").to_numpy()),
            declined=~self._any(~declined),
            has_fault=self._any(~is_ok & ~declined),
            extra_cpu=self._any(runs["extra_cpu_s"].notna().to_numpy()[self._rows]),
        )
        # Format 1 could store part of a case, and a caller may have dropped rows.
        self.table = table[self._sizes == table["queries"].to_numpy()]
        self._means: dict[str, Array] = {}

    def _any(self, flags: Any) -> Any:
        return np.bincount(self._case_of, flags) > 0

    @cached_property
    def row_table(self) -> pd.DataFrame:
        """A line for each row that counts: its place among all rows, and numbers for what it is of."""
        runs = self._runs[["solver", "threads", "repetition", "status", "skip_cause"]].iloc[self._rows]
        return pd.DataFrame(
            {
                "row": self._rows,
                "unit": self._sources,
                "who": runs.groupby(["solver", "threads"], observed=True).ngroup().to_numpy(),
                "repetition": runs["repetition"].to_numpy(),
                "case": self._case_of,
                "problem": pd.factorize(self._problems)[0],
                "ok": (runs["status"] == "ok").to_numpy(),
                "wrong": (runs["status"] == "wrong").to_numpy(),
                "declined": runs["skip_cause"].isin(["declined", "unsupported"]).to_numpy(),
            }
        )

    @staticmethod
    def failure_of(rows: pd.DataFrame) -> str:
        """The word for those of these rows of `row_table` that are not ok. Declining a maze is no fault."""
        return failure_word("declined" if declined else "failed" for declined in rows["declined"][~rows["ok"]].unique())

    @staticmethod
    def describes_problem(column: str) -> bool:
        return column in _OF_THE_PROBLEM or column.startswith("generator.")

    def values(self, column: str) -> Array:
        """For each row that counts. "stretch" is the length over the optimal length."""
        if column == "stretch":
            optimal = self.values("optimal_length")
            return np.asarray(self.values("length") / np.where(optimal > 0, optimal, np.nan))
        if ratio := ratio_named(column):
            return ratio.of(self.values(ratio.top), self.values(ratio.bottom))
        if column.startswith(SHARE_OF):
            return np.asarray(self.values(column.removeprefix(SHARE_OF)) / self._sizes[self._case_of])
        if column == "search_s" and "shared_search_s" in self._runs:
            column = "shared_search_s"
        if column not in self._runs:
            return np.full(len(self._rows), np.nan)
        values = np.asarray(self._runs[column].to_numpy()[self._rows], dtype=float)
        if not column.startswith(("count.", "time.")) and column != "expanded":
            return values
        # A solver that has a counter, and never added to it in some search, counted 0 there.
        solvers = pd.factorize(self._runs["solver"].iloc[self._rows])[0]
        has_counter = np.bincount(solvers, ~np.isnan(values))[solvers] > 0
        return np.where(
            np.isnan(values) & has_counter & (self._runs["status"] == "ok").to_numpy()[self._rows], 0, values
        )

    def _mean(self, values: Array) -> Array:
        known = ~np.isnan(values)
        sums = np.bincount(self._case_of, np.where(known, values, 0))
        with np.errstate(invalid="ignore"):
            return np.asarray(sums / np.bincount(self._case_of, known))

    def means(self, column: str) -> Array:
        """By the labels of `table`. That of "stretch" is geometric; "all_work" and "all_span" are of the whole case."""
        if column in ("all_work", "all_span"):
            name = column.removeprefix("all_")
            steps = np.nan_to_num(self.means(f"prepare_{name}")) + np.nan_to_num(self.means(name)) * self._sizes
            return np.asarray(np.where(steps > 0, steps, np.nan))
        if column not in self._means:
            values = self.values(column)
            self._means[column] = np.exp(self._mean(np.log(values))) if column == "stretch" else self._mean(values)
        return self._means[column]

    def shares_a_measurement(self, column: str, cases: Any) -> Any:
        """For each of these cases, whether much of its figure was measured once for several repetitions.

        So is the building of an index, and an untimed run unless the row says that it was its own.
        """
        column = column.removeprefix(SHARE_OF)
        if _OF_THE_UNTIMED_RUN.fullmatch(column):
            is_ok = (self._runs["status"] == "ok").to_numpy()[self._rows]
            return self._any(is_ok & (self.values("counted_in") != self.values("repetition")))[cases]
        if column not in ("total_s", "preparation_s"):
            return np.full(len(cases), column in ("build_s", "build_cpu_s", "index_bytes"))
        part = self.means("build_s")[cases] / (self._sizes[cases] if column == "total_s" else 1)
        return part > _TELLING_SHARE * self.means(column)[cases]

    def unsolved_problems(self, solver: str, threads: int) -> pd.Series:
        """For each, its workload."""
        return self._workload_of.loc[np.array(list(self._unsolved.get((solver, threads), ())), dtype=np.uint64)]

    def by_problem(self, cases: Any, column: str) -> tuple[Any, Array]:
        """The problem and the value of each row of these cases. A row that is not `ok` is infinitely costly."""
        chosen = np.isin(self._case_of, cases)
        is_ok = (self._runs["status"] == "ok").to_numpy()[self._rows[chosen]]
        return self._problems[chosen], np.where(is_ok, self.values(column)[chosen], np.inf)

    def optimal_lengths(self) -> pd.Series:
        """By problem. They are known from any solver's row, so also where one failed."""
        return pd.Series(self.values("optimal_length")).groupby(self._problems).min()
