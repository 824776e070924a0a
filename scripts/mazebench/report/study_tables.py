"""The tables of benchmark sets and of scaling."""

import math

import numpy as np
import pandas as pd

from ..statistics.intervals import Estimate
from ..statistics.pivot import Pivot, weighted_quantiles
from ..statistics.samples import Samples
from ..statistics.scaling import scaling, scaling_solvers
from ..wording import how_timed, time_caption
from .table import Cell, Table, count_cell, number_cell
from .tables import INTERVALS, name_cell

_SHARES = {"Median": 0.5, "90%": 0.9, "99%": 0.99}


def coverage(samples: Samples) -> Table:
    groups = samples.largest_groups()
    caption = "Coverage: the problems that each solver solved in every repetition."
    table = Table("coverage", caption, ["Solver", *(group.title for group in groups), "All"], is_timed=False)
    asked = [samples.problems(group) for group in groups]
    for contestant in samples.all_contestants:
        found = [samples.get(group, contestant) for group in groups]
        solved = [problems - sample.failures if sample else 0 for problems, sample in zip(asked, found)]
        table.rows.append([name_cell(samples, contestant), *map(count_cell, [*solved, sum(solved)])])
    is_telling = any(group.is_map for group in groups) or any(row[-1].text != str(sum(asked)) for row in table.rows)
    table.rows = [*table.rows, [Cell("Problems"), *map(count_cell, [*asked, sum(asked)])]] if is_telling else []
    return table


def query_times(samples: Samples) -> Table:
    caption = (
        f"The search time of a query in µs, {how_timed(samples)}, without the preparation: the mean and percentiles. "
        "What a solver works out once, in whichever search comes first, is shared among the queries. "
        "Each map or maze weighs the same, however many queries it has. A failure counts as infinite."
    )
    table = Table("query-times", caption, ["Set", "Solver", "Mean", *_SHARES], keys=2)
    groups = {
        group.family: group for group in samples.largest_groups() if samples.problems(group) > samples.instances(group)
    }
    if not groups:
        return table
    runs = samples.runs
    keys = [pd.Series(samples.row_families, runs.index), runs["solver"], runs["threads"]]
    pivot = Pivot(samples, keys, samples.rows_of(samples.contestants))
    problems = {pivot.cells[cell]: own for cell, own in pivot.by_problem("search_s").groupby("cell")}
    for family, group in groups.items():
        for contestant in samples.contestants:
            if not (sample := samples.get(group, contestant)):
                continue
            own = problems[(family, *contestant)]
            times, weights = own["value"].to_numpy(), 1 / own.groupby("unit")["value"].transform("size").to_numpy()
            figures = [np.average(times, weights=weights), *weighted_quantiles(times, weights, list(_SHARES.values()))]
            cells = [number_cell(Estimate(figure, failure=sample.failure), 1e6, 3) for figure in figures]
            cells[0].with_shortfall(sample.solved, sample.problems)
            table.rows.append([Cell(group.title), name_cell(samples, contestant), *cells])
    return table


def each_map(samples: Samples) -> Table:
    """Where the other tables speak of sets."""
    caption = f"{time_caption(samples)}, in ms, on each map: the median over the repetitions."
    table = Table("maps", caption, ["Set", "Map", *map(samples.label, samples.contestants)], keys=2)
    has_sets = any(group.maps > 1 for group in samples.groups)
    for group in (group for group in samples.groups if group.is_map and has_sets):
        found = [samples.get(group, contestant) for contestant in samples.contestants]
        names = samples.instance_names(group)
        for place in np.argsort(names):
            cells = [Cell(group.family), Cell(names[place].rpartition("@")[0])]
            for sample in found:
                cell = number_cell(Estimate(sample.medians[place] if sample else math.nan), 1e3, 3)
                if sample:
                    cell.with_shortfall(sample.queries[place] - sample.unsolved[place], sample.queries[place])
                cells.append(cell)
            table.rows.append(cells)
    return table


def own_scaling(samples: Samples) -> Table:
    is_weak = samples.is_weakly_scaled
    how = (
        "Weak scaling: the cells grow with the threads, from the size named. Efficiency is the time on the fewest "
        "threads over this one."
        if is_weak
        else "Strong scaling: the speed-up over the solver's own fewest threads. "
        "Efficiency is that over the growth in threads."
    )
    caption = (
        f"{how} Work over span bounds the speed-up over one thread: the work on the fewest threads over the span on "
        f"these. {time_caption(samples)}. {INTERVALS}"
    )
    header = [
        "Family",
        "Solver",
        "Time (ms)",
        "Scaled speed-up" if is_weak else "Speed-up",
        "Efficiency",
        "Work over span",
    ]
    table = Table("weak-scaling" if is_weak else "strong-scaling", caption, header, keys=2)
    for group in samples.largest_groups():
        for entry in (entry for solver in scaling_solvers(samples) for entry in scaling(samples, group, solver)):
            time = number_cell(samples.median(group, entry.contestant), 1e3, interval=False)
            if sample := samples.get(group, entry.contestant):
                time.with_shortfall(sample.solved, sample.problems)
            ratios = [number_cell(entry.speedup), number_cell(entry.efficiency, interval=False)]
            bound = number_cell(Estimate(entry.bound))
            table.rows.append([Cell(group.title), Cell(samples.label(entry.contestant)), time, *ratios, bound])
    return table
