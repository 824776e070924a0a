"""The few sentences that open a report: the user's own solvers, the fastest solver, and what the rows are."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..quantities import quantity
from ..statistics.derived import mean_stretch
from ..statistics.intervals import LEAST_SAMPLES, Estimate
from ..statistics.ranking import ranked as ranked_by
from ..statistics.ranking import are_tied, times_less
from ..statistics.samples import METRICS, Contestant, Group, Samples
from ..statistics.scaling import scaling
from ..wording import TIME_NAMES, all_of, listed, promise, time_caption, title_of
from .parallelism import loss_findings
from .table import number_cell, range_text, stretch_text

_MOST_OWN = 4
_MOST_FAMILIES = 3


def _are_lone(samples: Samples, groups: list[Group]) -> bool:
    return all(samples.lone_seed(group) is not None for group in groups)


def _these_mazes(samples: Samples, groups: list[Group]) -> str:
    seeds = listed(dict.fromkeys(samples.lone_seed(group) for group in groups), 4)
    where = f"of each of {len(groups)} families" if groups[1:] else f"({groups[0].title})"
    return f"the maze of seed {seeds} {where}"


def _spread(samples: Samples, ratio: Estimate, groups: list[Group]) -> str:
    if math.isnan(ratio.least):
        return ""
    kind = "map" if any(group.is_map for group in groups) else "family"
    if _are_lone(samples, groups):
        kind, interval = "maze", "the interval is for these mazes alone"
    elif kind == "family":
        interval = "the interval is for these families alone"
    else:
        interval = "the interval is over maps" if ratio.has_interval else f"an interval needs {LEAST_SAMPLES} maps"
    return f" (geometric mean; from {range_text(ratio)} by {kind}; {interval})"


def _fastest(samples: Samples, among: list[Contestant], groups: list[Group]) -> Contestant | None:
    """Of those that solved everything, by the geometric mean of their times."""
    whole = [c for c in among if all(samples.ranking(group, [c]) for group in groups)]
    gains = {c: float(np.nan_to_num(samples.times_faster(groups, c, whole[0]).value)) for c in whole}
    return max(gains, key=lambda c: gains[c]) if gains else None


def _twins(samples: Samples, own: Contestant) -> list[Contestant]:
    """The same solver in other builds or folders."""
    alike = [c for c in samples.headline if c.solver.partition("@")[0] == own.solver.partition("@")[0]]
    return [c for c in alike if c.threads == own.threads and c != own]


def rival_of(samples: Samples, own: Contestant, baseline: Contestant | None) -> Contestant | None:
    """Its twin; else the fastest built-in solver with its promise, or else with a stricter one; else the baseline."""
    groups = samples.largest_groups()
    twins = _twins(samples, own)
    others = [c for c in samples.headline if c.solver not in samples.own and not samples.used_extra_cpu(groups, c)]
    alike = [c for c in others if samples.bounds[c.solver] == samples.bounds[own.solver] and c.solver != own.solver]
    stricter = [c for c in others if samples.bounds[c.solver] < samples.bounds[own.solver]]
    found = [*twins, _fastest(samples, alike, groups), _fastest(samples, stricter, groups), baseline]
    return next((c for c in found if c and c.solver != own.solver), None)


def own_contestants(samples: Samples) -> list[Contestant]:
    """The user's own solvers, or else those that are compared with another build or folder."""
    shown = samples.on_most_threads()
    newest: dict[str, Contestant] = {}
    # Of twins, the one without a label stands for all, or else the last.
    for contestant in sorted(shown, key=lambda c: "@" not in c.solver):
        newest[contestant.solver.partition("@")[0]] = contestant
    shown = [c for c in shown if c in newest.values()]
    own, twinned = [c for c in shown if c.solver in samples.own], [c for c in shown if _twins(samples, c)]
    return (own or twinned)[:_MOST_OWN]


@dataclass(frozen=True)
class _Findings:
    samples: Samples
    baseline: Contestant | None
    baseline_metric: str

    def name(self, contestant: Contestant, where: list[Group]) -> str:
        has_extra = self.samples.used_extra_cpu(where, contestant)
        return self.samples.label(contestant) + " (with extra processor time)" * has_extra

    def over_baseline(self, contestant: Contestant, where: list[Group]) -> str:
        samples, baseline = self.samples, self.baseline
        if not baseline or baseline == contestant:
            return ""
        ratio = samples.times_faster(where, contestant, baseline, METRICS[self.baseline_metric])
        than = samples.label(baseline)
        if self.baseline_metric != samples.metric:
            than = f"the {TIME_NAMES[self.baseline_metric].lower()} of {than}"
        spread = _spread(samples, ratio, where)
        return f", {number_cell(ratio).text} times as fast as {than}{spread}" * bool(ratio.samples)

    def ties(self, best: Contestant, others: list[Contestant], where: list[Group]) -> str:
        samples = self.samples
        tied = [samples.label(c) for c in others if c != best and samples.times_faster(where, best, c).low <= 1]
        return f"; it ties with {listed(tied, 4)}." if tied else "."

    def of_own(self, own: Contestant) -> str:
        samples, groups = self.samples, self.samples.largest_groups()
        name = self.name(own, groups)
        asked = sum(map(samples.problems, groups))
        solved = sum(sample.solved for group in groups if (sample := samples.get(group, own)))
        size = " at the largest size" * (len(groups) < len(samples.groups))
        if solved < asked:
            return f"{name} solved only {solved} of {asked} problems{size}, so it has no overall rank."
        text = f"{name} solved {all_of(asked, 'problems') if asked > 1 else 'the one problem'}{size}"
        if _are_lone(samples, groups):
            text += f" on {_these_mazes(samples, groups)}"
        if (rival := rival_of(samples, own, self.baseline)) and (
            ratio := samples.times_faster(groups, own, rival)
        ).samples:
            theirs = samples.bounds[rival.solver]
            other_promise = f", which has another promise ({promise(theirs)})" * (theirs != samples.bounds[own.solver])
            text += f", and is {number_cell(ratio).text} times as fast as {samples.label(rival)}{other_promise}"
            text += _spread(samples, ratio, groups)
            text += "; the interval includes no difference" * (ratio.low <= 1 <= ratio.high)
        if own.solver not in samples.shortest and (stretch := mean_stretch(samples, groups, own)).value < math.inf:
            mean, worst = (stretch_text(ratio) for ratio in (stretch.value, stretch.most))
            text += f". Its paths are {mean} times the shortest as a geometric mean, and {worst} times at worst"
        return text + "."

    def of_other_threads(self, own: Contestant) -> list[str]:
        samples = self.samples
        others = [c for c in samples.all_contestants if c.solver == own.solver and c != own]
        failing = [c for c in others if not all(samples.ranking(group, [c]) for group in samples.largest_groups())]
        return [f"Problems were left unsolved by {listed(map(samples.label, failing), 4)}."] * bool(failing)

    def of_scaling(self, solver: str) -> list[str]:
        samples = self.samples
        found = [
            [entry for entry in scaling(samples, group, solver) if entry.contestant not in samples.crowded]
            for group in samples.largest_groups()
        ]
        lasts = [entries[-1] for entries in found if len(entries) > 1 and entries[-1].efficiency.samples]
        if len(lasts) < len(found) or not lasts:
            return []
        least, most = (f"{pick(entry.efficiency.value for entry in lasts):.0%}" for pick in (min, max))
        kind = "weak" if samples.is_weakly_scaled else "strong"
        share = least if least == most else f"{least} to {most}, by family"
        return [f"Under {kind} scaling, {samples.label(lasts[0].contestant)} has an efficiency of {share}."]

    def of_the_fastest(self) -> list[str]:
        """Ranks the solvers with the strictest promise."""
        samples, groups = self.samples, self.samples.largest_groups()
        bound = min((samples.bounds[c.solver] for c in samples.headline), default=1)
        ranked = [c for c in samples.headline if samples.bounds[c.solver] == bound]
        kind = "shortest-path solver" if bound == 1 else "solver" + f" {promise(bound)}" * math.isfinite(bound)
        found = []
        if len(groups) > 1 and (best := _fastest(samples, ranked, groups)):
            are_maps = all(group.is_map for group in groups)
            scope = f"Over {all_of(len(groups), 'families')} at their largest size"
            if are_maps:
                scope = f"Over {all_of(samples.count_maps(groups), 'maps')}"
            elif _are_lone(samples, groups):
                scope = f"On {_these_mazes(samples, groups)}"
            text = f"{scope}, the fastest {kind} is {self.name(best, groups)}{self.over_baseline(best, groups)}"
            found.append(text + self.ties(best, ranked, groups))
        rankings = {group: samples.ranking(group, ranked) for group in groups}
        if len(groups) > _MOST_FAMILIES:
            wins = Counter(samples.label(ranking[0]) if ranking else "none" for ranking in rankings.values())
            winners = listed(f"{who} in {count}" for who, count in wins.most_common())
            which = f"{len(groups)} {'mazes, one of each family' if _are_lone(samples, groups) else 'families'}"
            return [*found, f"Of the {which}, the fastest {kind} is {winners}."]
        for group, ranking in rankings.items():
            title = title_of(samples, group)
            if not ranking:
                found.append(f"{title}: no {kind} solved every problem.")
                continue
            time = number_cell(samples.median(group, ranking[0]), 1e3).text
            text = f"{title}: the fastest {kind} is {self.name(ranking[0], [group])}, at {time} ms"
            found.append(text + self.over_baseline(ranking[0], [group]) + self.ties(ranking[0], ranking, [group]))
        return found

    def of_the_least(self, column: str) -> list[str]:
        samples, baseline = self.samples, self.baseline
        order = ranked_by(samples, column)
        if len(order) < 2:
            return []
        least = "fewest expansions" if column == "expanded" else f"least {quantity(samples, column).title.lower()}"
        least = f"least {column}" if column.startswith("count.") else least
        tied = [samples.label(c) for c in order[1:] if are_tied(samples, order[0], c, column)]
        text = samples.label(order[0])
        text += f" ({promise(samples.bounds[order[0].solver])})" * (order[0].solver not in samples.shortest)
        text += f" has the {least}"
        text += f", tied with {listed(tied, 4)}" * bool(tied)
        is_behind = baseline and not are_tied(samples, order[0], baseline, column)
        if baseline and is_behind and (ratio := times_less(samples, order[0], baseline, column)).samples:
            text += f"; {samples.label(baseline)} has {number_cell(ratio).text} times that"
        return [text + "."]


def _of_missing_paths(samples: Samples) -> list[str]:
    answered = samples.runs.loc[samples.runs["status"] == "ok", ["instance", "scenario", "query", "length"]]
    if answered["length"].notna().all():
        return []
    has_path = answered.drop_duplicates(["instance", "scenario", "query"])["length"].notna()
    return [f"There is a path in {has_path.sum()} of {len(has_path)} problems; the table “solvable” has each family."]


def findings(samples: Samples, baseline: Contestant | None, baseline_metric: str, ranked_column: str = "") -> list[str]:
    of = _Findings(samples, baseline, baseline_metric)
    own = own_contestants(samples)
    found = [
        text
        for contestant in own
        for text in (of.of_own(contestant), *of.of_other_threads(contestant), *of.of_scaling(contestant.solver))
    ]
    if samples.is_weakly_scaled and not own:
        found += [text for solver in sorted(samples.parallel)[:_MOST_OWN] for text in of.of_scaling(solver)]
    statuses = samples.runs["status"]
    verified, skipped = (statuses == "ok").sum(), (statuses == "skipped").sum()
    declined = samples.runs["skip_cause"].isin(["declined", "unsupported"]).sum()
    by_solvers = f", {declined} of them declined by their solver" * bool(declined)
    return [
        *found,
        *(of.of_the_least(ranked_column) if ranked_column not in ("", samples.time, "memory_bytes") else []),
        *(of.of_the_fastest() if samples.headline else []),
        *of.of_the_least("memory_bytes"),
        *_of_missing_paths(samples),
        *loss_findings(samples),
        f"Of {len(statuses)} rows, {verified} are verified, {len(statuses) - verified - skipped} are failures "
        f"and {skipped} were skipped{by_solvers}. Times are: {time_caption(samples).lower()}.",
    ]
