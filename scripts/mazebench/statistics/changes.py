"""What changed between two runs, beyond what the machine may have changed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from . import intervals
from .drift import LEAST_UNSEEN, fit_sensitivity
from .intervals import Array, Estimate
from .pairing import Sample, log_ratios
from .samples import Contestant, Group, Samples

# Beyond this, "no change found" would mislead.
_LARGE_CHANGE = 1.25
# A loss in one family or size is clear if its whole interval lies above this, at a corrected p below the next.
_CLEAR_LOSS = 1.1
_PART_ALPHA = intervals.ALPHA / 5
# A part that seems to be so much slower is never passed, however few its samples.
_ALARMING_LOSS = 2.0


@dataclass(frozen=True)
class Part:
    """The change in one family at one size, which a gain elsewhere could hide in the mean."""

    title: str
    ratio: Estimate
    p_value: float = math.nan  # corrected for the parts of all contestants

    @property
    def is_loss(self) -> bool:
        return self.p_value < _PART_ALPHA and self.ratio.low > _CLEAR_LOSS

    @property
    def is_alarming(self) -> bool:
        return self.ratio.value > _ALARMING_LOSS and not self.is_loss


@dataclass(frozen=True)
class Change:
    contestant: Contestant
    measured: Estimate  # the second run's time over the first's, on the problems that both solved
    ratio: Estimate  # the same without the machine's drift
    p_value: float  # corrected for the number of contestants
    new_failures: int
    drift: float  # the yardstick's ratio during the same cases; NaN if a run has none
    p_if_drift_known: float  # as if the solver's share of the drift were known exactly; not corrected
    comparable: bool  # whether the two were timed in the same way
    untimed: list[str]  # the workloads that have no total, since a run left some problem unsolved
    is_partial: bool  # whether both runs solved part of one of those
    parts: list[Part]  # if there are several

    @property
    def losses(self) -> list[Part]:
        return [part for part in self.parts if part.is_loss and self.comparable]

    @property
    def verdict(self) -> str:
        if self.new_failures:
            return f"fails {self.new_failures} more"
        if not self.comparable:
            return "withheld: timed differently"
        if self.losses and not (self.p_value < intervals.ALPHA and self.ratio.value > 1):
            return "slower in part"
        if math.isnan(self.p_value):
            return "too few samples"
        if self.p_value < intervals.ALPHA:
            return "slower" if self.ratio.value > 1 else "faster"
        if self.p_if_drift_known < intervals.ALPHA <= self.ratio.p_value:
            return "withheld: the machine drifted"
        is_large = not 1 / _LARGE_CHANGE < self.ratio.value < _LARGE_CHANGE or any(p.is_alarming for p in self.parts)
        return "withheld: too noisy" if is_large else "no change found"

    def is_regression(self, percent: float) -> bool:
        slower = [part.ratio for part in self.losses] + [self.ratio] * (self.verdict == "slower")
        return self.new_failures > 0 or any(ratio.value > 1 + percent / 100 for ratio in slower)

    def is_unjudged(self, percent: float) -> bool:
        if not self.comparable or self.is_partial or math.isnan(self.p_value):
            return True
        if any(part.is_alarming and part.ratio.value > 1 + percent / 100 for part in self.parts):
            return True
        return self.verdict.startswith("withheld") and self.ratio.value > 1 + percent / 100


def _timings(samples: Samples, contestant: Contestant) -> set[str]:
    """Format 1 timed a case warm if it repeated it."""
    if samples.timings != ["mixed"] or "iterations" not in samples.runs:
        return set(samples.timings)
    runs = samples.runs
    iterations = runs["iterations"][(runs["solver"] == contestant.solver) & (runs["threads"] == contestant.threads)]
    return {"mixed" if (iterations > 1).any() else "cold"}


def _shared_groups(before: Samples, after: Samples) -> list[tuple[Group, Group]]:
    """By their workloads, since a family's name depends on how it was typed and on what else a run has."""

    def homes(samples: Samples) -> dict[int, Group]:
        groups = {(group.family, group.width, group.height): group for group in samples.groups}
        table = samples.cases.table.drop_duplicates("workload")
        return {case.workload: groups[case.family, case.width, case.height] for case in table.itertuples()}

    later = homes(after)
    return list(dict.fromkeys((group, later[w]) for w, group in homes(before).items() if w in later))


def _logs_where_solved(old: Sample | None, new: Sample | None) -> Array:
    if not old or not new:
        return np.empty(0)
    solved = np.intersect1d(old.workloads[old.unsolved == 0], new.workloads[new.unsolved == 0])
    logs = log_ratios(new.only(np.isin(new.workloads, solved)), old.only(np.isin(old.workloads, solved)))
    return logs if np.isfinite(logs).all() else np.empty(0)


def _part(title: str, old: Sample | None, new: Sample | None, common_error: float) -> list[Part]:
    """The verdict is about these instances, so where they are few, their repetitions are the samples."""
    if not old or not new or not len(logs := _logs_where_solved(old, new)):
        return []
    strata = [logs]
    if len(logs) < intervals.LEAST_SAMPLES:
        alone = ((old.only(old.workloads == w), new.only(new.workloads == w)) for w in old.workloads)
        strata = [own for pair in alone if len(own := _logs_where_solved(*pair))]
    return [Part(title, intervals.geometric_mean(strata, shared=common_error))]


def _name(instance: str, scenario: str) -> str:
    return instance + f"/{scenario}" * bool(scenario)


def _shared_cases(before: Samples, after: Samples, who: Contestant) -> pd.DataFrame:
    """A line for each workload on which both runs have the contestant, with how many problems each left unsolved."""
    old, new = (
        table[(table["solver"] == who.solver) & (table["threads"] == who.threads)].drop_duplicates("workload")
        for table in (before.cases.table, after.cases.table)
    )
    return old.merge(new[["workload", "unsolved"]], on="workload", suffixes=("_before", "_after"))


def _change(before: Samples, after: Samples, groups: list[tuple[Group, Group]], who: Contestant) -> Change | None:
    shared = _shared_cases(before, after, who)
    if shared.empty:
        return None
    failed_before, failed_after = (samples.cases.unsolved_problems(*who) for samples in (before, after))
    new_failures = int(failed_after[~failed_after.index.isin(failed_before.index)].isin(shared["workload"]).sum())
    untimed = shared[shared["unsolved_before"] + shared["unsolved_after"] > 0]

    def pairs(column: str) -> list[tuple[Sample | None, Sample | None]]:
        return [(before.get(first, who, column), after.get(second, who, column)) for first, second in groups]

    def mean_ratio(of: Sequence[tuple[Sample | None, Sample | None]], common_error: float = 0.0) -> Estimate:
        strata = [logs for old, new in of if len(logs := _logs_where_solved(old, new))]
        return intervals.geometric_mean(strata, shared=common_error)

    times, yardsticks = pairs(before.time), pairs("yardstick_s")
    measured, drift = mean_ratio(times), mean_ratio(yardsticks).value
    unseen = doubt = 0.0
    titles = [first.title for first, _ in groups]
    errors = [LEAST_UNSEEN] * len(groups)
    if not math.isnan(drift):
        both = [((a, x), (b, y)) for (a, b), (x, y) in zip(times, yardsticks) if a and b and x and y]
        sensitivity = fit_sensitivity([run for pair in both for run in pair])
        titles = [title for title, some, sticks in zip(titles, times, yardsticks) if all([*some, *sticks])]
        times = [(sensitivity.remove_from(*old), sensitivity.remove_from(*new)) for old, new in both]
        unseen, doubt = sensitivity.unseen, sensitivity.error * abs(math.log(drift))
        # Each part was measured at its own time, and so has its own drift.
        doubts = (sensitivity.error * abs(math.log(mean_ratio([(x, y)]).value)) for (_, x), (_, y) in both)
        errors = [math.hypot(unseen, own) for own in doubts]
    ratio = mean_ratio(times, math.hypot(unseen, doubt))
    parts = [part for title, pair, error in zip(titles, times, errors) for part in _part(title, *pair, error)]
    comparable = before.timings == after.timings or _timings(before, who) == _timings(after, who)
    p_if_drift_known = mean_ratio(times, unseen).p_value
    names = list(map(_name, untimed["instance"], untimed["scenario"]))
    is_partial = bool((untimed[["unsolved_before", "unsolved_after"]].max(axis=1) < untimed["queries"]).any())
    facts = new_failures, drift, p_if_drift_known, comparable, names, is_partial
    return Change(who, measured, ratio, ratio.p_value, *facts, parts if len(parts) > 1 else [])


def changes(before: Samples, after: Samples) -> list[Change]:
    """One for each contestant that has problems in common between the runs."""
    groups = _shared_groups(before, after)
    found = [change for who in before.all_contestants if (change := _change(before, after, groups, who))]
    corrected = intervals.holm(np.array([change.p_value for change in found]))
    of_parts = iter(intervals.holm(np.array([part.ratio.p_value for change in found for part in change.parts])))
    return [
        replace(change, p_value=float(p), parts=[replace(part, p_value=next(of_parts)) for part in change.parts])
        for change, p in zip(found, corrected)
    ]


def missing(samples: Samples, other: Samples, repetitions: int) -> dict[Contestant, list[str]]:
    """The workloads of `other` for which `samples` has no case of a contestant, or fewer than `repetitions`."""
    keys = ["solver", "threads", "workload"]
    counts = samples.cases.table.groupby(keys, observed=True).size().to_dict()
    lacking: dict[Contestant, list[str]] = {}
    wanted = other.cases.table.drop_duplicates(keys)[[*keys, "instance", "scenario"]]
    for solver, threads, workload, instance, scenario in wanted.itertuples(index=False):
        if (count := counts.get((solver, threads, workload), 0)) < repetitions:
            name = _name(instance, scenario) + f" ({count} of {repetitions} repetitions)" * bool(count)
            lacking.setdefault(Contestant(solver, threads), []).append(name)
    return lacking
