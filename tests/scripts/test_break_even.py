"""Indexes in the statistics and the report."""

import math

import mazebench
import numpy as np
import pandas as pd
import pytest
from helpers import MAZEBENCH, call, drawn_report, run, table_of
from mazebench.report.index_tables import break_even, indexes
from mazebench.statistics.break_even import Costs, costs, leaders
from mazebench.statistics.samples import Contestant, Samples
from synthetic import synthetic

PLAIN, BUILT = Contestant("plain", 1), Contestant("built", 1)


def runs_with(build_s, **options):
    """`plain` searches in 9 ms, and `built` in 0.9 ms. Each also prepares for a ninth of that."""
    runs = synthetic(np.random.default_rng(1), {PLAIN: 0.01, BUILT: 0.001}, **options)
    build = np.where(runs["solver"] == "built", build_s, np.nan)
    total = runs["total_s"] + np.nan_to_num(build)
    return runs.assign(build_s=build, total_s=total, iterations=1, machine="Some model, 2 cores")


def test_overtaking_and_the_leaders_agree_with_adding_up():
    random = np.random.default_rng(2)
    queries = np.arange(1, 300)
    for _ in range(300):
        found = {Contestant(str(i), 1): Costs(float(random.integers(40)), float(random.integers(4))) for i in range(4)}
        one, other, *_ = found.values()
        behind = queries[one.total(queries) >= other.total(queries)]
        assert one.overtakes(other) == (math.inf if queries[-1] in behind else behind.max(initial=0) + 1)
        leads = leaders(found)
        for count in (1, 2, 3, 7, 20, 41, 299):
            leader = [who for since, who in leads if since <= count][-1]
            assert found[leader].total(count) == min(own.total(count) for own in found.values())


def test_the_table_gives_the_queries_after_which_building_has_paid():
    samples = Samples(runs_with(1.0, noise=0, spread=0))
    # (1 + 0.0001 - 0.001) / (0.009 - 0.0009) is 123.3.
    assert [[cell.marked for cell in row[1:]] for row in break_even(samples).rows] == [
        ["built", "-", "124"],
        ["plain", "never", "-"],
    ]


def test_work_in_the_first_search_is_paid_once():
    runs = pd.concat([runs_with(1.0, noise=0, spread=0).assign(query=query) for query in range(10)], ignore_index=True)
    runs.loc[(runs["solver"] == "plain") & (runs["query"] == runs["repetition"]), "search_s"] += 0.5
    samples = Samples(runs)
    assert costs(samples, samples.groups[0], [PLAIN])[PLAIN] == pytest.approx((0.501, 0.009))
    assert "first search" not in break_even(samples).caption
    assert "first search" in break_even(Samples(runs[runs["repetition"] == 0])).caption


def test_a_tie_is_judged_without_the_first_searchs_work():
    one = synthetic(np.random.default_rng(1), {PLAIN: 0.001, BUILT: 0.001}, noise=0.01).assign(build_s=1.0)
    runs = pd.concat([one.assign(query=query) for query in range(10)], ignore_index=True)
    before = [cell.tied for row in break_even(Samples(runs)).rows for cell in row]
    runs.loc[(runs["solver"] == "plain") & (runs["query"] == runs["repetition"]), "search_s"] += 0.5
    assert any(before) and [cell.tied for row in break_even(Samples(runs)).rows for cell in row] == before


def test_an_index_that_was_built_for_few_instances_keeps_its_line():
    runs = runs_with(1.0, seeds=5)
    runs.loc[(runs["solver"] == "built") & (runs["seed"] != runs["seed"].min()), "status"] = "timeout"
    (line,) = indexes(Samples(runs)).rows
    assert "1 of 5" in line[-1].marked


def test_a_solver_that_failed_overtakes_nobody():
    runs = runs_with(1.0)
    runs.loc[runs.index[runs["solver"] == "built"][0], "status"] = "timeout"
    samples = Samples(runs)
    assert list(costs(samples, samples.groups[0], samples.contestants)) == [PLAIN] and not break_even(samples).rows


@pytest.mark.parametrize("build_s, seeds, has_interval", [(1.0, 1, False), (1e-6, 1, True), (1.0, 8, True)])
def test_repetitions_of_one_build_give_no_interval(build_s, seeds, has_interval):
    runs = runs_with(build_s, seeds=seeds, repetitions=9)
    samples = Samples(runs)
    (group,) = samples.groups
    assert samples.median(group, BUILT).has_interval == has_interval
    assert samples.times_faster([group], BUILT, PLAIN).has_interval == has_interval
    assert samples.median(group, BUILT, "search_s").has_interval and samples.median(group, PLAIN).has_interval
    assert samples.median(group, BUILT, "build_s").has_interval == (seeds > 1)
    lows = mazebench.table(runs, rows="solver", values="total_s")["total_s low"]
    assert np.isnan(lows["built"]) != has_interval and not np.isnan(lows["plain"])


def test_the_preparation_that_solvers_are_ranked_by_includes_building():
    samples = Samples(runs_with(1.0, noise=0, spread=0), "prepare")
    assert samples.median(samples.groups[0], BUILT).value == pytest.approx(1.0001)


def test_a_report_of_indexes_agrees_with_the_rows(out):
    printed = run(out, generators="cave", sizes=65, random_queries=9, solvers="bfs,subgoal", threads=1).stdout
    page = drawn_report(out)
    runs = mazebench.load(out)
    own = runs[runs["solver"] == "subgoal"]
    (line,) = table_of(out, "indexes")
    assert float(line["Build (ms)"]) == pytest.approx(1e3 * own["build_s"].iloc[0])
    assert float(line["Index (MiB)"]) == pytest.approx(own["index_bytes"].iloc[0] / 2**20)
    for name in ("search-against-build", "search-against-index-size", "break-even"):
        assert (out / "figures" / f"{name}-cave.svg").exists()
    assert "An index was built once" in page
    total, unit = next(line for line in printed.splitlines() if "subgoal" in line).split()[2:4]
    assert float(total) * {"us": 1e-6, "ms": 1e-3}[unit] == pytest.approx(own["total_s"].mean(), rel=0.006)
    call(MAZEBENCH, "plot", out, "--x", "index_bytes", "--y", "search_s", "--kind", "scatter", "-o", "own.svg")
