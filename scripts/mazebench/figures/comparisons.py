"""Solvers against each other."""

import math

import numpy as np
from matplotlib.axes import Axes

from ..statistics.derived import pareto_front, performance_ratios
from ..statistics.intervals import median
from ..task_words import words_for
from .lettering import plain
from .looks import look
from .style import GREY, Runs, begin, complete_median, draw_series, finish, time_label, use_log_scale


def time_against_memory(
    runs: Runs, ax: Axes | None = None, *, family: str | None = None, metric: str = "total"
) -> Axes:
    """Median time against peak memory at the largest size, with the Pareto front."""
    samples, ax = begin(runs, ax, metric)
    title = ""
    for group in samples.groups_of(family)[-1:]:
        title = group.title
        points = []
        for contestant in samples.drawn():
            sample = samples.get(group, contestant)
            memory = samples.median(group, contestant, "memory_bytes").value / 2**20
            if not sample or math.isnan(memory):
                continue
            time = complete_median(samples, group, contestant)
            style = look(samples, contestant.solver) | {"linestyle": "none"}
            draw_series(ax, [memory], [time], samples.label(contestant), style, 1e3)
            points += [] if sample.failures else [(memory, 1e3 * time.value)]
        if points:
            ax.step(
                *zip(*pareto_front(points)), where="post", color=GREY, linewidth=0.8, zorder=1, label="Pareto front"
            )
    use_log_scale(ax, "xy")
    return finish(ax, title, "Peak memory (MiB)", time_label(samples))


def performance_profile(runs: Runs, ax: Axes | None = None, *, metric: str = "total") -> Axes:
    """The share of instances that each solver finished within a factor of the fastest (Dolan and Moré)."""
    samples, ax = begin(runs, ax, metric)
    ratios = performance_ratios(samples, samples.drawn())
    end = 1.3 * max((r[np.isfinite(r)].max(initial=1) for r in ratios.values()), default=1)
    for place, (contestant, own) in enumerate(ratios.items()):
        # A fixed grid of factors keeps the file small, however many problems there are.
        factors = np.geomspace(1, end, 241)
        shares = 100 * np.searchsorted(own, factors, side="right") / len(own)
        ax.step(
            factors,
            shares,
            where="post",
            markevery=(7 * place % 48, 48),
            label=plain(samples.label(contestant)),
            **look(samples, contestant.solver),
        )
    ax.set_ylim(-3, 103)
    use_log_scale(ax, "x")
    return finish(ax, "", "Time over the fastest solver's (×)", "Instances solved (%)")


def preparation_against_search(runs: Runs, ax: Axes | None = None, *, family: str | None = None) -> Axes:
    """Median preparation, with the building of any index, against the mean search of a case, at the largest size."""
    samples, ax = begin(runs, ax)
    title = ""
    for group in samples.groups_of(family)[-1:]:
        title = group.title
        for contestant in samples.drawn():
            preparation = 1e3 * samples.median(group, contestant, "preparation_s").value
            style = look(samples, contestant.solver) | {"linestyle": "none"}
            draw_series(
                ax,
                [preparation],
                [complete_median(samples, group, contestant, "search_s")],
                samples.label(contestant),
                style,
                1e3,
            )
    use_log_scale(ax, "xy")
    if ax.get_xscale() == "log":
        ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        ax.plot(ax.get_xlim(), ax.get_xlim(), color=GREY, linestyle=":", zorder=1, label="equal times")
    return finish(ax, title, time_label(samples, metric="prepare"), time_label(samples, metric="search"))


def time_against_path_length(runs: Runs, ax: Axes | None = None, *, family: str | None = None) -> Axes:
    """Median search time against the length of the shortest path, in up to twelve bins of queries."""
    samples, ax = begin(runs, ax)
    groups = samples.groups_of(family)[-1:]
    for contestant in samples.drawn():
        for group in groups:
            lengths, times = samples.searches(group, contestant)
            order = np.argsort(lengths)[: int(np.isfinite(lengths).sum())]
            if len(order) == 0:
                continue
            bins = np.array_split(order, min(12, len(order)))
            xs = [float(np.median(lengths[members])) for members in bins]
            ys = [median(times[members]) for members in bins]
            draw_series(ax, xs, ys, samples.label(contestant), look(samples, contestant.solver), 1e3)
    use_log_scale(ax, "y")
    title = "".join(group.family for group in groups)
    length = words_for(samples.task).length
    unit = "cost" if samples.step_cost else "cell widths"
    return finish(ax, title, f"{length} ({unit})", time_label(samples, metric="search"))
