"""The statistics against a known truth."""

import math

import numpy as np
import pytest
from mazebench.statistics import derived, intervals
from mazebench.statistics.changes import changes
from mazebench.statistics.samples import Contestant, Samples
from scipy import stats
from synthetic import synthetic

BFS = Contestant("bfs", 1)


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.mark.parametrize("instances, repetitions, spread", [(5, 3, 0.3), (10, 5, 0.3), (40, 5, 0.1), (1, 15, 0)])
def test_median_intervals_cover_the_truth(random, instances, repetitions, spread):
    def covers():
        logs = random.normal(0, spread, (instances, 1)) + random.normal(0, 0.1, (instances, repetitions))
        estimate = intervals.median(np.exp(logs))
        return estimate.low <= 1 <= estimate.high

    assert 0.92 <= np.mean([covers() for _ in range(1000)]) <= 0.98


@pytest.mark.parametrize("counts", [[5], [30], [5, 5, 5], [2, 3, 9]])
def test_ratio_intervals_cover_the_truth(random, counts):
    def covers():
        estimate = intervals.geometric_mean([random.normal(i, 0.1 * (i + 1), n) for i, n in enumerate(counts)])
        return estimate.low <= math.exp((len(counts) - 1) / 2) <= estimate.high

    assert 0.93 <= np.mean([covers() for _ in range(2000)]) <= 0.97


def test_repetitions_do_not_make_up_for_too_few_instances(random):
    assert not intervals.median(random.random((3, 100))).has_interval
    assert not intervals.geometric_mean([random.random(4)]).has_interval
    values = random.random((8, 3))
    assert repr(intervals.median(values)) == repr(intervals.median(values))


def test_holm_corrects_step_by_step():
    assert intervals.holm(np.array([0.04, np.nan, 0.01, 0.03])) == pytest.approx(
        [0.06, np.nan, 0.03, 0.06], nan_ok=True
    )


def test_pairing_sees_through_the_spread_of_instances(random):
    samples = Samples(synthetic(random, {BFS: 1, ("new", 1): 0.8}, spread=2))
    ratio = samples.times_faster(samples.groups, Contestant("new", 1), BFS)
    assert 1.15 < ratio.low < 1.25 < ratio.high < 1.35


def test_speedup_is_against_the_best_single_thread_with_the_same_promise(random):
    times = {BFS: 4, ("tuned", 1): 2, ("any", 1): 0.1, ("p", 1): 6, ("p", 2): 3, ("p", 4): 1, ("slow", 2): 9}
    samples = Samples(synthetic(random, times, noise=0.01))
    found = derived.speedups(samples, samples.groups[0])
    (four,) = [entry for entry in found if entry.contestant == ("p", 4)]
    assert four.best_serial.solver == "tuned"
    measured = [four.over_best_serial.value, four.efficiency, four.over_bfs.value, four.over_itself.value]
    assert measured == pytest.approx([2, 0.5, 4, 6], rel=0.02)
    assert [derived.fewest_winning_threads(found, solver) for solver in ("p", "slow")] == [4, None]


def test_growth_finds_the_exponent(random):
    fit = derived.growth(Samples(synthetic(random, {BFS: 1}, sizes=(100, 300, 900))), "f", BFS, "total_s")
    assert 0.9 < fit.low < 1 < fit.high < 1.1


def test_the_exponents_interval_is_scipys(random):
    sizes = np.repeat([100, 300, 900], 4)
    values = sizes**1.5 * np.exp(random.normal(0, 0.05, len(sizes)))
    ours, theirs = intervals.exponent(sizes, values), stats.linregress(np.log(sizes), np.log(values))
    margin = stats.t.ppf(0.975, len(sizes) - 2) * theirs.stderr
    assert (ours.low, ours.high) == pytest.approx((theirs.slope - margin, theirs.slope + margin))


@pytest.mark.parametrize("status, reason", [("timeout", ""), ("skipped", "after a timeout at 9 cells")])
def test_a_solver_never_looks_better_for_failing(random, status, reason):
    runs = synthetic(random, {BFS: 1, ("quitter", 1): 0.5})
    quitter = Contestant("quitter", 1)
    honest = Samples(runs.copy())
    hard = runs[runs["solver"] == "quitter"].groupby("instance")["total_s"].median().nlargest(3).index
    runs.loc[(runs["solver"] == "quitter") & runs["instance"].isin(hard), ["status", "reason", "total_s"]] = (
        status,
        reason,
        np.nan,
    )
    samples = Samples(runs)
    (group,) = samples.groups
    assert samples.median(group, quitter).value >= honest.median(group, quitter).value
    assert samples.ranking(group, samples.contestants) == [BFS]
    assert math.isnan(samples.times_faster([group], quitter, BFS).value)
    assert np.isfinite(derived.performance_ratios(samples, [BFS, quitter])[quitter]).mean() == 5 / 8
    assert [change.verdict for change in changes(honest, samples)] == ["no change found", "fails 3 more"]
