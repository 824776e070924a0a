"""Speed-up over the fastest one-thread run that promises as much."""

import numpy as np
from matplotlib.axes import Axes

from ..statistics.derived import speedups
from .lettering import plain
from .looks import look
from .style import GREY, Runs, begin, draw_series, finish, mark_threads, use_log_scale

_LABEL = "Speed-up over the best\none-thread run (×)"


def speedup_against_threads(
    runs: Runs, ax: Axes | None = None, *, family: str | None = None, metric: str = "total"
) -> Axes:
    """Speed-up against threads at the largest size, over the fastest one-thread run that promises as much."""
    samples, ax = begin(runs, ax, metric)
    groups = samples.groups_of(family)[-1:]
    found = [speedup for group in groups for speedup in speedups(samples, group)]
    for solver in samples.few(dict.fromkeys(speedup.contestant.solver for speedup in found)):
        own = [speedup for speedup in found if speedup.contestant.solver == solver]
        word = samples.failure((samples.runs["solver"] == solver) & samples.rows_in(groups))
        label = samples.name(solver) + f" [some {word}]" * any(np.isnan(s.over_best_serial.value) for s in own)
        draw_series(
            ax, [s.contestant.threads for s in own], [s.over_best_serial for s in own], label, look(samples, solver)
        )
    threads = sorted({1} | {speedup.contestant.threads for speedup in found})
    ax.plot(threads, threads, color=GREY, linestyle=":", label="ideal")
    for best in dict.fromkeys(speedup.best_serial for speedup in found):
        milliseconds = 1e3 * samples.median(groups[0], best).value
        ax.plot([], [], " ", label=plain(f"1× = {samples.name(best.solver)}, {milliseconds:.3g} ms"))
    if threads[-1] > 8:
        use_log_scale(ax, "xy")
    else:
        ax.set_ylim(bottom=0)
    mark_threads(ax, samples, threads)
    return finish(ax, "".join(group.title for group in groups), "Threads", _LABEL)


def speedup_against_frontier_width(runs: Runs, ax: Axes | None = None, *, metric: str = "total") -> Axes:
    """Speed-up at the highest thread count against the mean width of a BFS level; a point is a family at a size."""
    samples, ax = begin(runs, ax, metric)
    found = [speedup for group in samples.groups for speedup in speedups(samples, group)]
    shown = samples.few(dict.fromkeys(speedup.contestant.solver for speedup in found))
    for contestant in (c for c in samples.on_most_threads() if c.solver in shown):
        own = [speedup for speedup in found if speedup.contestant == contestant]
        widths = [samples.median(speedup.group, contestant, "frontier_mean").value for speedup in own]
        style = look(samples, contestant.solver) | {"linestyle": "none"}
        draw_series(ax, widths, [speedup.over_best_serial for speedup in own], samples.label(contestant), style)
    ax.axhline(1, color=GREY, linestyle=":", label="the best on 1 thread")
    use_log_scale(ax, "xy")
    return finish(ax, "", "Mean frontier width (cells)", _LABEL)
