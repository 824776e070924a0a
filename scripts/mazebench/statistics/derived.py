"""Speed-up, growth, performance profiles and Pareto fronts."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from . import intervals
from .intervals import Array, Estimate
from .samples import Contestant, Group, Samples


@dataclass(frozen=True)
class Speedup:
    group: Group
    contestant: Contestant
    best_serial: Contestant  # the fastest one-thread run that promises as much
    over_best_serial: Estimate
    over_bfs: Estimate
    over_itself: Estimate

    @property
    def efficiency(self) -> float:
        return self.over_best_serial.value / self.contestant.threads


def _baselines(samples: Samples, group: Group) -> list[Contestant]:
    """A run that used more than its one thread is none."""
    return [c for c in samples.contestants if c.threads == 1 and not samples.used_extra_cpu([group], c)]


def best_serial(samples: Samples, group: Group, contestant: Contestant) -> Contestant | None:
    """The fastest one-thread run that promises at least as much."""
    if contestant not in samples.contestants:
        return None
    rivals = (c for c in _baselines(samples, group) if samples.bounds[c.solver] <= samples.bounds[contestant.solver])
    return next(iter(samples.ranking(group, rivals)), None)


def speedups(samples: Samples, group: Group) -> list[Speedup]:
    baselines, found = _baselines(samples, group), []
    for contestant in (c for c in samples.contestants if c.solver in samples.parallel and samples.get(group, c)):
        if serial := best_serial(samples, group, contestant):
            best, bfs, itself = (
                samples.times_faster([group], contestant, other) if other in baselines else Estimate()
                for other in (serial, Contestant("bfs", 1), Contestant(contestant.solver, 1))
            )
            found.append(Speedup(group, contestant, serial, best, bfs, itself))
    return found


def fewest_winning_threads(found: list[Speedup], solver: str) -> int | None:
    """Where there is an interval, all of it must be above 1."""
    ratios = {s.contestant.threads: s.over_best_serial for s in found if s.contestant.solver == solver}
    return min((n for n, r in ratios.items() if (r.low if r.has_interval else r.value) > 1), default=None)


def growth(samples: Samples, family: str, contestant: Contestant, column: str) -> Estimate:
    """Against the number of cells, with a point for each instance. A failure leaves no fit."""
    sizes: list[int] = []
    values: list[float] = []
    for group in samples.groups_of(family):
        sample = samples.get(group, contestant, column)
        if not sample or sample.failures:
            return Estimate()
        sizes += [group.cells] * len(sample.medians)
        values += list(sample.medians)
    return intervals.exponent(np.array(sizes, dtype=float), np.array(values))


def stretch(values: Array) -> Estimate:
    """The geometric mean over instances (rows) of the median over repetitions. A median would hide the long paths."""
    medians = intervals.row_medians(values)
    if np.isinf(medians).any():
        return Estimate(np.inf)
    logs = np.log(medians[~np.isnan(medians)])
    return intervals.geometric_mean([logs] * (len(logs) > 0))


def mean_stretch(samples: Samples, groups: list[Group], contestant: Contestant) -> Estimate:
    """Path length over the shortest, with the groups weighing alike. `most` is that of the worst single path."""
    found = [sample for group in groups if (sample := samples.get(group, contestant, "stretch"))]
    if unsolved := [sample.failure for sample in found if sample.failures]:
        return Estimate(np.inf, failure=intervals.failure_word(unsolved))
    if not found or len(found) < len(groups):
        return Estimate()
    means = [stretch(sample.values) for sample in found]
    mean = means[0] if len(means) == 1 else Estimate(float(np.exp(np.mean(np.log([m.value for m in means])))))
    cases = np.concatenate([samples.cases_of(group, contestant).index for group in groups])
    return replace(mean, most=float(np.nanmax(samples.cases.by_problem(cases, "stretch")[1])))


def performance_ratios(samples: Samples, contestants: list[Contestant]) -> dict[Contestant, Array]:
    """Each workload's time over the best time on it (Dolan and Moré), sorted; infinite where not solved."""
    parts = [
        pd.DataFrame(
            {
                "workload": sample.workloads,
                "time": np.where(sample.unsolved == 0, sample.medians, np.inf),
                "who": contestants.index(contestant),
            }
        )
        for _, contestant, sample in samples.each(samples.groups)
        if contestant in contestants
    ]
    if not parts:
        return {}
    times = pd.concat(parts).groupby(["workload", "who"])["time"].min().unstack().fillna(np.inf)
    ratios = times.div(times.min(axis=1), axis=0).fillna(np.inf)
    return {contestants[who]: np.sort(ratios[who].to_numpy()) for who in ratios}


def pareto_front(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The points that no other beats in both coordinates, by rising first coordinate."""
    front: list[tuple[float, float]] = []
    for point in sorted(points):
        if not front or point[1] < front[-1][1]:
            front.append(point)
    return front


def unstable_share(samples: Samples, spread: float) -> float:
    """The share of workloads whose repetitions typically stray from their median by more than `spread`."""
    unstable = total = 0
    for _, _, sample in samples.each(samples.groups):
        usable = np.isfinite(sample.medians) & (sample.medians > 0) & ((~np.isnan(sample.values)).sum(axis=1) > 1)
        deviations = np.abs(sample.values[usable] / sample.medians[usable, np.newaxis] - 1)
        unstable += int((intervals.row_medians(deviations) > spread).sum())
        total += int(usable.sum())
    return unstable / total if total else 0.0
