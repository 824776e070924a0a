"""Shares what a case pays once among its queries, so that no choice or grouping of rows can lose it.

Building, preparing and freeing have columns of their own. What a solver works out in whichever search first needs it
has none. It shows because each repetition asks the queries in another order.
"""

from typing import Any

import numpy as np
import pandas as pd

from .columns import CASE_KEY

# A search that is not its case's first must take this many times its usual time to count as holding such work.
_TELLING_FACTOR = 2.0
# A query that was only ever asked first is held against so many others, of the nearest lengths.
_NEIGHBOURS = 3


def _numbers(runs: pd.DataFrame, keys: list[str]) -> Any:
    return runs[keys].groupby(keys, observed=True, sort=False).ngroup().to_numpy()


def _of_like_queries(rows: pd.DataFrame, lacking: Any) -> pd.Series:
    """For each row of `lacking`, the slowest search among its case's queries of the nearest lengths."""
    own = rows[lacking].drop_duplicates("case")
    others = rows[~lacking & rows["seconds"].notna() & rows["case"].isin(own["case"])]
    gaps = (others["length"] - others["case"].map(own.set_index("case")["length"])).abs()
    nearest = others.assign(gap=gaps).sort_values("gap").groupby("case").head(_NEIGHBOURS)
    return rows["case"][lacking].map(nearest.groupby("case")["seconds"].max())


def _work_done_once(runs: pd.DataFrame, cases: Any) -> Any:
    """For each row, the part of its search that the same query does not take in another place of the order."""
    problems = _numbers(runs, [*CASE_KEY[:-1], "query"])
    columns = {"seconds": runs["search_s"], "length": runs.get("optimal_length", 0), "turn": runs.get("turn", np.nan)}
    rows = pd.DataFrame(columns).reset_index(drop=True).assign(case=cases)
    is_first = (rows["turn"] == 0).to_numpy()
    later = rows["seconds"].where(~is_first).groupby(problems)
    # Of two values, the mean would hold half of the work.
    usual = later.transform("median").where(later.transform("count") > 2, later.transform("min"))
    excess = (rows["seconds"] - usual).clip(lower=0)
    if (lacking := is_first & usual.isna().to_numpy()).any():
        usual[lacking] = _of_like_queries(rows, lacking)
        excess[lacking] = (rows["seconds"] - usual)[lacking]
    is_telling = (is_first & ~lacking) | (rows["seconds"] > _TELLING_FACTOR * usual)
    return excess.where(is_telling, 0).fillna(0).to_numpy()


def shared_times(runs: pd.DataFrame, is_asked: Any) -> dict[str, Any]:
    """`once_s` is the case's work that its searches did once. Each search is charged a like part of it.

    With the parts of building, preparing and freeing too, the mean of `total_s` over a case is the case's total.
    """
    cases = _numbers(runs, CASE_KEY)
    queries = np.maximum(1, np.bincount(cases, is_asked))[cases]
    own = _work_done_once(runs, cases) if (queries > 1).any() else np.zeros(len(runs))
    once = np.bincount(cases, own)[cases]
    search = runs["search_s"] - own + once / queries
    fixed = runs["prepare_s"] + sum(runs[name].fillna(0) for name in ("build_s", "teardown_s") if name in runs)
    return {"total_s": fixed / queries + search, "shared_search_s": search, "once_s": once + 0 * search}


def among_fewer(runs: pd.DataFrame, keep: Any) -> pd.DataFrame:
    """The rows to keep, as if their cases had had no other queries."""
    cases, is_asked = _numbers(runs, CASE_KEY), (runs["skip_cause"] != "bad_query").to_numpy()
    before, after = (np.maximum(1, np.bincount(cases, counted))[cases] for counted in (is_asked, is_asked & keep))
    search = runs["shared_search_s"] + runs["once_s"] * (1 / after - 1 / before)
    fixed = (runs["total_s"] - runs["shared_search_s"]) * before
    return runs.assign(shared_search_s=search, total_s=fixed / after + search)[keep]
