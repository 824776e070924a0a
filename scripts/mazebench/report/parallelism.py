"""The tables and the findings that say why a solver does not scale."""

import math
from collections.abc import Iterator

import numpy as np

from ..statistics.intervals import Estimate
from ..statistics.losses import CAUSES, imbalance, losses, shared_part, thread_time
from ..statistics.samples import Contestant, Group, Samples
from ..statistics.scaling import overhead, scaling
from ..wording import listed, time_caption
from .table import Cell, Table, number_cell, rounded
from .tables import INTERVALS

# A smaller share of the threads' time is not worth a finding.
_LEAST_LOSS = 0.05
_LEAST_SLOWING = 1.2


def _parallel_runs(samples: Samples) -> Iterator[tuple[Group, Contestant]]:
    for group in samples.largest_groups():
        yield from ((group, c) for c in samples.all_contestants if c.threads > 1 and samples.get(group, c))


def _percent(share: Estimate) -> Cell:
    value, low, high = (100 * part for part in (share.value, share.low, share.high))
    text = "-" if math.isnan(value) else rounded(value, 1)
    return Cell(text + (f" [{rounded(low, 1)}, {rounded(high, 1)}]" if low < high else ""), share.times(100))


def losses_table(samples: Samples) -> Table:
    caption = (
        "What more threads cost, from the untimed runs. Shared is the part of the work that was not left to one "
        "thread. Overhead is the expansions beyond those on one thread. Imbalance is the busiest thread's expansions "
        "over the mean. The last four columns are shares of the threads' time, and are empty where the solver's counts "
        f"and phases do not tell. {INTERVALS}"
    )
    header = ["Family", "Solver", "Shared (%)", "Overhead (%)", "Imbalance"]
    table = Table("parallel-losses", caption, [*header, *(f"{cause.capitalize()} (%)" for cause in CAUSES)], keys=2)
    for group, contestant in _parallel_runs(samples):
        cells = [
            _percent(Estimate(shared_part(samples, group, contestant))),
            _percent(overhead(samples, group, contestant)),
            number_cell(Estimate(imbalance(samples, group, contestant)), digits=3),
            *(_percent(Estimate(share)) for share in losses(samples, group, contestant).values()),
        ]
        if any(cell.text != "-" for cell in cells):
            table.rows.append([Cell(group.title), Cell(samples.label(contestant)), *cells])
    return table


def phases_table(samples: Samples) -> Table:
    caption = (
        "The time in each phase that a solver names, summed over its threads: the mean for a query in the untimed "
        f"runs. {time_caption(samples)}."
    )
    table = Table("phases", caption, ["Family", "Solver", "Phase", "Time (ms)", "Of the threads' time (%)"], keys=3)
    for group in samples.largest_groups():
        for contestant in samples.all_contestants:
            time = thread_time(samples, group, contestant)
            for name, seconds in ((name, seconds) for name, seconds in sorted(time.phases.items()) if seconds > 0):
                figures = number_cell(Estimate(seconds), 1e3, 3), _percent(Estimate(seconds / time.total))
                table.rows.append([Cell(group.title), Cell(samples.label(contestant)), Cell(name), *figures])
    return table


def _on_most_threads(samples: Samples) -> dict[Contestant, list[Group]]:
    """Each parallel solver within the machine's cores, with the groups that it solved."""
    fitting = (c for c in samples.all_contestants if samples.view.chose_threads or c not in samples.crowded)
    most = {c.solver: c for c in fitting if c.threads > 1}
    return {c: [group for group in samples.largest_groups() if samples.ranking(group, [c])] for c in most.values()}


def _mean_losses(samples: Samples, groups: list[Group], contestant: Contestant) -> dict[str, float]:
    """Those that are known, the greatest first."""
    each = [losses(samples, group, contestant) for group in groups]
    means = {cause: float(np.mean([own[cause] for own in each])) for cause in CAUSES if each}
    return dict(sorted(((cause, share) for cause, share in means.items() if share >= 0), key=lambda item: -item[1]))


def _slowing(samples: Samples, groups: list[Group], contestant: Contestant, lost: float) -> float:
    """How many times as long the threads are at useful work as the solver's fewest threads are."""
    found = [entry for group in groups for entry in scaling(samples, group, contestant.solver)]
    efficiencies = [entry.efficiency.value for entry in found if entry.contestant == contestant]
    return (1 - lost) / float(np.mean(efficiencies)) if efficiencies else math.nan


def _of_own(samples: Samples, groups: list[Group], contestant: Contestant, shares: dict[str, float]) -> str:
    (cause, most), *others = shares.items()
    name = samples.label(contestant) + f", as a mean over {len(groups)} families," * (len(groups) > 1)
    text = f"{name} loses most to {cause}: {most:.0%} of its threads' time"
    text += f", against {listed(f'{share:.0%} to {other}' for other, share in others)}." if others else "."
    if most < _LEAST_LOSS:
        text = f"{name} loses under {_LEAST_LOSS:.0%} of its threads' time to any of {listed(shares)}."
    if (slowing := _slowing(samples, groups, contestant, sum(shares.values()))) > _LEAST_SLOWING:
        text += f" Even without that, its threads together take {slowing:.1f} times as long as on the fewest."
    return text


def loss_findings(samples: Samples) -> list[str]:
    """A sentence for each of the user's own solvers, and one for all the others."""
    found = []
    unshared: dict[str, list[str]] = {}
    by_cause: dict[str, list[str]] = {}
    for contestant, groups in _on_most_threads(samples).items():
        if serial := [group for group in groups if shared_part(samples, group, contestant) == 0]:
            where = "; ".join(group.title for group in serial) if serial != groups else "these mazes"
            unshared.setdefault(where, []).append(samples.label(contestant))
        groups = [group for group in groups if group not in serial]
        if not (shares := _mean_losses(samples, groups, contestant)):
            continue
        if contestant.solver in samples.own:
            found.append(_of_own(samples, groups, contestant, shares))
        elif (most := max(shares.values())) >= _LEAST_LOSS:
            by_cause.setdefault(next(iter(shares)), []).append(f"{samples.name(contestant.solver)} ({most:.0%})")
    if by_cause:
        causes = "; ".join(f"{cause} for {listed(names)}" for cause, names in by_cause.items())
        found.append(f"On their most threads, the greatest loss of the threads' time is to {causes}.")
    return found + [f"{listed(names)} never ran in parallel on {where}." for where, names in unshared.items()]
