"""Strong and weak scaling, with the bound that explains a flat curve."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from ..statistics.intervals import Estimate
from ..statistics.samples import Samples
from ..statistics.scaling import scaling, scaling_solvers
from .looks import look
from .style import GREY, draw_series, finish, mark_threads, use_fitting_scale, use_log_scale

PANELS = 3


def own_scaling(samples: Samples, ax: Sequence[Axes], *, family: str) -> None:
    """Speed-up over a solver's own fewest threads, its efficiency, and the bound: one thread's work over the span."""
    speedups, efficiencies, bounds = ax
    group = samples.groups_of(family)[-1]
    threads: set[int] = set()
    for solver in samples.few(scaling_solvers(samples)):
        found = scaling(samples, group, solver)
        counts = [entry.contestant.threads for entry in found]
        threads.update(counts)
        style = look(samples, solver)
        ratios = [Estimate(entry.bound) for entry in found]
        for axes, values in ((speedups, [e.speedup for e in found]), (efficiencies, [e.efficiency for e in found])):
            draw_series(axes, counts, values, "", style)
        draw_series(bounds, counts, ratios, "", style)
        has_gap = any(entry.speedup.samples == 0 for entry in found)
        if found:
            word = samples.failure((samples.runs["solver"] == solver) & (samples.row_families == family))
            draw_series(bounds, [], [], samples.name(solver) + f" [some {word}]" * has_gap, style)
    xs = sorted(threads) or [1]
    speedups.plot(xs, [x / xs[0] for x in xs], color=GREY, linestyle=":")
    efficiencies.plot(xs, [1] * len(xs), color=GREY, linestyle=":")
    bounds.plot(xs, xs, color=GREY, linestyle=":", label="ideal")
    for axes in ax:
        if xs[-1] > 8:
            use_log_scale(axes, "x" if axes is efficiencies else "xy")
        else:
            use_fitting_scale(axes, "y" * (axes is bounds))
        if axes.get_yscale() != "log":
            axes.set_ylim(bottom=0)
        mark_threads(axes, samples, xs, explain=axes is bounds)
    is_weak = samples.is_weakly_scaled
    title = group.title + " for each thread" * is_weak
    finish(speedups, title, "Threads", "Scaled speed-up (×)" if is_weak else "Speed-up (×)")
    finish(efficiencies, "", "Threads", "Efficiency")
    finish(bounds, "", "Threads", "Work over span", legend_below=True)
