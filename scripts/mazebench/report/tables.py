"""The report's tables."""

import math
from collections.abc import Callable

from ..columns import ends_apart
from ..statistics import derived
from ..statistics.intervals import LEAST_SAMPLES, Estimate
from ..statistics.samples import METRICS, Contestant, Group, Samples
from ..task_words import words_for
from ..wording import TIME_NAMES, counted, how_timed, promise, time_caption, what_is_expanded
from .table import TIE_MARK, Cell, Table, count_cell, number_cell, range_text, stretch_text

INTERVALS = f"Brackets hold 95% intervals; fewer than {LEAST_SAMPLES} samples are too few for one."


def name_cell(samples: Samples, contestant: Contestant) -> Cell:
    bound = samples.bounds[contestant.solver]
    return Cell(samples.label(contestant) + f" ({promise(bound)})" * (bound != 1))


def _with_shortfall(cell: Cell, samples: Samples, group: Group, contestant: Contestant) -> Cell:
    sample, problems = samples.get(group, contestant), samples.problems(group)
    return cell.with_shortfall(problems - sample.failures if sample else 0, problems)


def _threads(samples: Samples, contestant: Contestant) -> Cell:
    cell = count_cell(contestant.threads)
    cell.note = f"on {counted(samples.crowded[contestant], 'core')}" if contestant in samples.crowded else ""
    return cell


def _time_cell(samples: Samples, group: Group, contestant: Contestant) -> Cell:
    cell = number_cell(samples.median(group, contestant), 1e3)
    cell.note = "extra processor time" * samples.used_extra_cpu([group], contestant)
    return _with_shortfall(cell, samples, group, contestant)


def times(samples: Samples) -> Table:
    groups = samples.largest_groups()
    caption = (
        f"{time_caption(samples)}, in ms, median. The best of those with one promise is bold, and "
        f"{TIE_MARK} marks those that the paired interval cannot tell from it. A solver that did not solve every "
        f"problem has no rank. {INTERVALS}"
    )
    cells = {(group, c): _time_cell(samples, group, c) for group in groups for c in samples.contestants}
    for group in groups:
        for bound in set(samples.bounds.values()):
            ranking = samples.ranking(group, (c for c in samples.headline if samples.bounds[c.solver] == bound))
            for contestant in ranking:
                cell = cells[group, contestant]
                cell.best = contestant == ranking[0]
                cell.tied = not cell.best and samples.times_faster([group], ranking[0], contestant).low <= 1
    rows = [[name_cell(samples, c), *(cells[group, c] for group in groups)] for c in samples.contestants]
    return Table("times", caption, ["Solver", *(group.title for group in groups)], rows)


def ratios(samples: Samples, baseline: Contestant, baseline_metric: str) -> Table:
    groups = samples.largest_groups()
    caption = (
        f"Times faster than {samples.label(baseline)}: its {TIME_NAMES[baseline_metric].lower()} over the solver's "
        f"{time_caption(samples).lower()}, as a geometric mean of ratios paired by instance. "
        f"A solver that failed or declined a problem has no mean. {INTERVALS}"
    )
    table = Table("ratios", caption, ["Solver", *(group.title for group in groups)])
    if len(groups) > 1:
        table.header += ["All families", "Least", "Most"]
        if any(group.is_map for group in groups):
            table.caption += " Over all families, each map is one sample."
    for c in samples.contestants:
        each = [samples.times_faster([group], c, baseline, METRICS[baseline_metric]) for group in groups]
        row = [_with_shortfall(number_cell(ratio), samples, group, c) for ratio, group in zip(each, groups)]
        if len(groups) > 1:
            overall = samples.times_faster(groups, c, baseline, METRICS[baseline_metric])
            row += map(number_cell, (overall, Estimate(overall.least), Estimate(overall.most)))
        table.rows.append([name_cell(samples, c), *row])
    return table


def speedup(samples: Samples) -> Table:
    caption = (
        "Speed-up and efficiency against the fastest one-thread run of any solver that promises as much; "
        "speed-up over bfs and over the solver's own single thread; and the fewest threads that beat the fastest. "
        f"{time_caption(samples)}. {INTERVALS}"
    )
    header = [
        "Family",
        "Solver",
        "Threads",
        "Time (ms)",
        "Best on 1 thread",
        "Its time (ms)",
        "Speed-up",
        "Efficiency",
        "Over bfs",
        "Over itself",
        "Threads to win",
    ]
    table = Table("speedup", caption, header, keys=3)
    for group in samples.largest_groups():
        found = derived.speedups(samples, group)
        for entry in found:
            if entry.contestant.threads > 1:
                tried = max(e.contestant.threads for e in found if e.contestant.solver == entry.contestant.solver)
                table.rows.append(
                    [
                        Cell(group.title),
                        Cell(samples.name(entry.contestant.solver)),
                        _threads(samples, entry.contestant),
                        number_cell(samples.median(group, entry.contestant), 1e3, interval=False),
                        Cell(samples.name(entry.best_serial.solver)),
                        number_cell(samples.median(group, entry.best_serial), 1e3, interval=False),
                        number_cell(entry.over_best_serial),
                        number_cell(Estimate(entry.efficiency)),
                        number_cell(entry.over_bfs, interval=False),
                        number_cell(entry.over_itself, interval=False),
                        Cell(str(derived.fewest_winning_threads(found, entry.contestant.solver) or f"over {tried}")),
                    ]
                )
    return table


def _medians(samples: Samples, name: str, caption: str, show: Callable[[Group, Contestant], Cell]) -> Table:
    """The least of each family is bold."""

    def cell(group: Group, contestant: Contestant) -> Cell:
        return _with_shortfall(show(group, contestant), samples, group, contestant)

    groups = samples.largest_groups()
    rows = [[name_cell(samples, c), *(cell(group, c) for group in groups)] for c in samples.contestants]
    for column in list(zip(*rows))[1:]:
        ranked = [(cell.estimate.value, cell.text) for cell in column if cell.estimate and not cell.note]
        least = min((entry for entry in ranked if entry[0] < math.inf), default=(0, None))[1]
        for entry in column:
            entry.best = entry.marked == least
    return Table(name, caption, ["Solver", *(group.title for group in groups)], rows, is_timed=False)


def _mebibytes(samples: Samples, name: str, column: str, caption: str) -> Table:
    def cell(group: Group, contestant: Contestant) -> Cell:
        return number_cell(samples.median(group, contestant, column), 2**-20, 3, interval=False)

    return _medians(samples, name, f"{caption} The least is bold.", cell)


def memory(samples: Samples) -> Table:
    what = "heap plus stack" if "mixed" in samples.timings else "memory"
    return _mebibytes(samples, "memory", "memory_bytes", f"Peak {what} in MiB, median, with the answer.")


def memory_beyond_startup(samples: Samples) -> Table:
    caption = (
        "Peak memory in MiB, median, less what an outside program or a Python solver held before it was given the "
        "maze. Its own copy of the grid is included."
    )
    has_programs = "startup_bytes" in samples.runs and samples.runs["startup_bytes"].notna().any()
    if not has_programs:
        return Table("", "", [])
    return _mebibytes(samples, "memory-beyond-startup", "beyond_startup_bytes", caption)


def expansions(samples: Samples) -> Table:
    def cell(group: Group, contestant: Contestant) -> Cell:
        median = samples.median(group, contestant, "expanded")
        return Cell(f"{median.value:.0f}", median) if math.isfinite(median.value) else number_cell(median)

    caption = "Expansions for each query, median. They do not depend on the machine or the language. The least is bold."
    return _medians(samples, "expansions", f"{caption} {what_is_expanded(samples, samples.bounds)}".strip(), cell)


def growth(samples: Samples) -> Table:
    def cell(family: str, contestant: Contestant, column: str) -> Cell:
        fit = derived.growth(samples, family, contestant, column)
        found = number_cell(fit)
        found.note = "" if math.isnan(fit.least) else f"poor fit: slopes {range_text(fit)}"
        return found

    caption = (
        f"The fitted power of the number of cells by which each cost grows, {how_timed(samples)}. A fit is poor if "
        f"the slopes between neighbouring sizes disagree. A solver that failed at some size has none. {INTERVALS}"
    )
    table = Table("growth", caption, ["Family", "Solver", "Time", "Memory"], keys=2)
    for family in samples.families:
        for contestant in samples.on_most_threads() if len(samples.groups_of(family)) > 1 else []:
            fits = [cell(family, contestant, column) for column in (samples.time, "memory_bytes")]
            table.rows.append([Cell(family), name_cell(samples, contestant), *fits])
    return table


def path_quality(samples: Samples) -> Table:
    groups = samples.largest_groups()
    caption = (
        "Path length over the optimal length, for the solvers that do not promise the shortest: the geometric mean, "
        "and the worst single path."
    )
    table = Table("path-quality", caption, ["Solver", *(group.title for group in groups)], is_timed=False)
    table.header += ["All families"] * (len(groups) > 1) + ["Worst"]
    for contestant in (c for c in samples.on_most_threads() if c.solver not in samples.shortest):
        overall = derived.mean_stretch(samples, groups, contestant)
        means = [derived.mean_stretch(samples, [group], contestant) for group in groups]
        worst = overall if math.isinf(overall.value) else Estimate(overall.most)
        figures = [*means, *[overall] * (len(groups) > 1), worst]
        cells = [number_cell(figure, digits=4, interval=False) for figure in figures]
        for cell, figure in zip(cells, figures):
            cell.text = stretch_text(figure.value) if math.isfinite(figure.value) else cell.text
        table.rows.append([name_cell(samples, contestant), *cells])
    return table


def structure(samples: Samples) -> Table:
    titles = {
        "open_cells": "Open cells",
        "dead_ends": "Dead ends",
        "loops": "Loops",
        "bfs_levels": "BFS levels",
        "frontier_mean": "Mean frontier",
        "frontier_max": "Widest frontier",
        "optimal_length": words_for(samples.task).length,
        "apart": "Ends apart",
    }
    columns = ["instance", "scenario", "query", *(name for name in titles if name != "apart")]
    problems = samples.runs[columns].assign(apart=ends_apart(samples.runs))
    is_first = ~problems.duplicated(["instance", "scenario", "query"]).to_numpy()
    caption = "The structure of the instances, median."
    if samples.task == "path":
        caption += " The ends are so many rows plus columns apart."
    else:
        del titles["apart"]
    table = Table("structure", caption, ["Family", "Size", *titles.values()], keys=2, is_timed=False)
    for group in samples.groups:
        instances = (
            problems[is_first & samples.rows_in([group])].groupby("instance", observed=True)[list(titles)].median()
        )
        table.rows.append([Cell(group.family), Cell(group.size), *map(count_cell, instances.median())])
    return table


def solvable(samples: Samples) -> Table:
    """Only where some problem has no path."""
    caption = "How many of the problems have a path, among those that some solver answered."
    header = ["Family", "Size", "Problems", "With a path", "Share (%)"]
    table = Table("solvable", caption, header, keys=2, is_timed=False)
    runs = samples.runs
    is_answered = (runs["status"] == "ok").to_numpy()
    if runs["length"][is_answered].notna().all():
        return table
    for group in samples.groups:
        rows = runs.loc[is_answered & samples.rows_in([group]), ["instance", "scenario", "query", "length"]]
        has_path = rows.drop_duplicates(["instance", "scenario", "query"])["length"].notna()
        counts = len(has_path), has_path.sum(), 100 * has_path.mean()
        table.rows.append([Cell(group.family), Cell(group.size), *map(count_cell, counts)])
    return table


def failures(samples: Samples) -> Table:
    keys = ["family", *Contestant._fields]
    runs = samples.runs[[*keys, "status", "reason"]].assign(family=samples.row_families)
    totals = runs.groupby(keys, observed=True).size()
    bad = runs[runs["status"] != "ok"]
    header = ["Family", "Solver", "Status", "Rows", "Of", "First reason"]
    table = Table("failures", "Rows that are not ok.", header, keys=3, is_timed=False)
    for (family, solver, threads, status), rows in bad.groupby([*keys, "status"], observed=True):
        label = samples.label(Contestant(solver, threads))
        counts = count_cell(len(rows)), count_cell(totals[family, solver, threads])
        reason = samples.view.anonymous(str(rows["reason"].iloc[0]))
        table.rows.append([Cell(family), Cell(label), Cell(status), *counts, Cell(reason)])
    return table


def all_sizes(samples: Samples) -> Table:
    header = ["Family", "Size", "Solver", "Threads", "Problems", "Failed", "Time (ms)", "Declined"]
    rows = []
    for group, contestant, sample in samples.each(samples.groups):
        cases = samples.cases_of(group, contestant)
        declined = cases[cases["declined"]].drop_duplicates("workload")["queries"].sum()
        keys = *map(Cell, (group.family, group.size, samples.name(contestant.solver))), _threads(samples, contestant)
        counts = map(count_cell, (sample.problems, sample.failures - declined))
        rows.append([*keys, *counts, number_cell(sample.median, 1e3), count_cell(declined)])
    caption = f"{time_caption(samples)}, at every size, median. {INTERVALS}"
    return Table("all-sizes", caption, header, rows, keys=4)
