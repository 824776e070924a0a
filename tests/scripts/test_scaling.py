"""Speed-up, its bound, and why a solver does not scale, on results with a known truth."""

import mazebench
import numpy as np
import pandas as pd
import pytest
from mazebench.report.cautions import report_cautions
from mazebench.report.parallelism import loss_findings
from mazebench.statistics.losses import CAUSES, losses, shared_part
from mazebench.statistics.samples import Contestant, Samples
from mazebench.statistics.scaling import scaling
from synthetic import synthetic

NEW = Contestant("new", 2)


def runs_of(times, **options):
    runs = synthetic(np.random.default_rng(1), times, **{"noise": 0, "spread": 0} | options)
    return runs.assign(cells=runs["width"] * runs["height"], iterations=1, machine="Some model, 64 cores")


def on_two_threads(**columns):
    """A second on each thread, in which 100 expansions are needed."""
    runs = runs_of({("new", 1): 2, NEW: 1}).assign(prepare_s=0.0, counted_s=1.0, expanded=100)
    one, two = (runs[runs["threads"] == threads] for threads in (1, 2))
    return pd.concat([one, two.assign(**{"imbalance": 1.0} | columns)], ignore_index=True)


def test_wasted_work_is_no_parallelism():
    runs = runs_of({("new", 1): 1, ("new", 64): 1})
    many = runs["threads"] == 64
    samples = Samples(runs.assign(work=np.where(many, 4400, 100), span=np.where(many, 125, 100)))
    assert scaling(samples, samples.groups[0], "new")[-1].bound == pytest.approx(0.8)


def test_speedup_is_over_the_best_run_that_promises_as_much_even_if_that_is_not_shown():
    runs = runs_of({("bfs", 1): 1, ("any", 1): 4.24, ("any", 2): 4})
    table = mazebench.table(runs, "solver", "speedup,efficiency", where={"threads": 2})
    assert table.loc["any", ["speedup", "efficiency"]].tolist() == pytest.approx([0.25, 0.53])


def test_overhead_and_a_ratio_of_columns():
    table = mazebench.table(on_two_threads(expanded=125), "threads", ["overhead", "expanded/counted_s"])
    assert table[["overhead", "expanded/counted_s"]].to_numpy() == pytest.approx(np.array([[0, 100], [0.25, 125]]))


def test_a_ratio_without_its_reference_is_refused():
    with pytest.raises(mazebench.InputError, match="needs a run on one thread"):
        mazebench.table(runs_of({NEW: 1}), "solver", "speedup")


def test_a_box_of_one_maze_shows_the_spread_between_runs():
    runs = runs_of({NEW: 0.01}, seeds=1, repetitions=25, noise=0.2)
    heights = mazebench.plot(runs, "solver", "total_s", kind="box").lines[1].get_ydata()
    assert [min(heights), max(heights)] == pytest.approx(list(1e3 * runs["total_s"].quantile([0.25, 0.75])))


@pytest.mark.parametrize(
    "columns, cause, share",
    [
        ({"expanded": 200, "time.wait": 0.0}, "wasted work", 0.5),
        ({"time.wait": 0.6}, "waiting", 0.3),
        ({"imbalance": 1.6, "time.wait": 0.8}, "imbalance", 0.375),
        ({"imbalance": 1.25, "time.serial": 0.5, "time.wait": 0.0}, "serial phases", 0.25),
    ],
)
def test_the_greatest_loss_is_named(columns, cause, share):
    samples = Samples(on_two_threads(**columns))
    found = losses(samples, samples.groups[0], NEW)
    assert found[cause] == pytest.approx(share) and np.nansum([found[c] for c in CAUSES if c != cause]) < 0.03
    assert f"loses most to {cause}: {share:.0%}" in loss_findings(samples)[0]


@pytest.mark.parametrize("imbalance, shared", [(1, 1), (1.75, 0.25), (2, 0)])
def test_the_shared_part_follows_the_busiest_thread(imbalance, shared):
    samples = Samples(on_two_threads(imbalance=imbalance))
    assert shared_part(samples, samples.groups[0], NEW) == pytest.approx(shared)


@pytest.mark.parametrize("counted_s, warns", [(1.0, False), (2.0, True)])
def test_a_solver_that_counting_slows_is_named(counted_s, warns):
    found = report_cautions(Samples(on_two_threads(counted_s=counted_s)))
    assert any("counting made new take" in caution.text for caution in found) == warns


def test_a_speedup_is_over_the_fewest_threads_that_were_measured():
    samples = Samples(runs_of({NEW: 2, ("new", 4): 1.25}))
    found = [(entry.speedup.value, entry.efficiency.value) for entry in scaling(samples, samples.groups[0], "new")]
    assert np.array(found) == pytest.approx(np.array([(1, 1), (1.6, 0.8)]))


def test_a_ratio_shares_the_preparation_among_the_queries_only_beside_the_searches():
    runs = pd.concat([runs_of({NEW: 1}).assign(query=query, prepare_s=8.0, search_s=1.0) for query in range(4)])
    values = ["prepare_s/search_s", "search_s/prepare_s", "prepare_s/cells"]
    assert mazebench.table(runs, "solver", values).loc["new", values].tolist() == pytest.approx([2, 0.5, 8e-4])


@pytest.mark.parametrize("metric, serial", [("total", 0.375), ("search", 0), ("prepare", 0.5)])
def test_losses_are_of_the_time_that_the_report_shows(metric, serial):
    stages = {"prepare_s": 1.0, "teardown_s": 2.0, "time.prepare.serial": 1.0, "time.serial": 0.0}
    samples = Samples(on_two_threads(**stages), metric)
    assert losses(samples, samples.groups[0], NEW)["serial phases"] == pytest.approx(serial)
