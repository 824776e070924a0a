"""Why a solver does not scale: its overhead, its imbalance, and the time in each of its phases."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..statistics.intervals import Estimate
from ..statistics.losses import ThreadTime, imbalance, thread_time
from ..statistics.samples import Group, Samples
from ..statistics.scaling import on_each_thread_count, overhead, scaling_solvers
from .lettering import plain
from .looks import look
from .marks import name_categories
from .style import GREY, draw_series, finish, mark_threads, use_fitting_scale, use_log_scale

_WORKING = ("#0072B2", "#009E73", "#56B4E9", "#CC79A7", "#882255")
_WAITING = ("#E69F00", "#D55E00")
_HATCHES = ("", "....", "xxxx", "||||", "----")
_MOST_PHASES = 6
_OTHERS = "other phases"


def overhead_and_imbalance(samples: Samples, ax: Sequence[Axes], *, family: str) -> None:
    """Expansions beyond those of one thread, and the busiest thread's expansions over the mean."""
    overheads, imbalances = ax
    group = samples.groups_of(family)[-1]
    threads = {1}
    for solver in samples.few(scaling_solvers(samples)):
        own = on_each_thread_count(samples, group, solver)
        counts, style = [c.threads for c in own], look(samples, solver)
        extra = [overhead(samples, group, c) for c in own]
        uneven = [Estimate(imbalance(samples, group, c) if c.threads > 1 else 1.0) for c in own]
        if any(np.isfinite(y.value) for count, y in zip(counts * 2, extra + uneven) if count > 1):
            threads.update(counts)
            draw_series(overheads, counts, extra, "", style, scale=100)
            draw_series(imbalances, counts, uneven, samples.name(solver), style)
    xs = sorted(threads)
    overheads.axhline(0, color=GREY, linestyle=":")
    imbalances.plot(xs, xs, color=GREY, linestyle=":", label="one thread does it all")
    for axes in ax:
        if xs[-1] > 8:
            use_log_scale(axes, "xy" if axes is imbalances else "x")
        mark_threads(axes, samples, xs, explain=axes is imbalances)
    finish(overheads, group.title, "Threads", "Overhead (%)")
    finish(imbalances, "", "Threads", "Imbalance (×)", legend_below=True)


def solvers_with_phases(samples: Samples, group: Group) -> list[str]:
    """The user's own come first."""
    found = (c.solver for c in samples.all_contestants if c.threads > 1 and thread_time(samples, group, c).phases)
    return sorted(samples.few(dict.fromkeys(found)), key=lambda solver: solver not in samples.own)


def _fills(times: list[ThreadTime]) -> dict[str, dict[str, Any]]:
    """For the phases that take the greatest shares, from the bottom of a bar up: work, serial work, waiting."""
    shares: Counter[str] = Counter()
    for time in times:
        shares.update({name: seconds / time.total for name, seconds in time.phases.items()})
    names = sorted(name for name, _ in shares.most_common(_MOST_PHASES))
    waits, serial = ([name for name in names if name.startswith(kind)] for kind in ("wait", "serial"))
    work = [name for name in names if name not in waits + serial] + [_OTHERS] * (len(shares) > len(names))
    kinds = ((work, _WORKING, _HATCHES), (serial, ("0.15", "0.4"), _HATCHES), (waits, _WAITING, ("////", r"\\\\")))
    return {
        name: {"color": colours[place % len(colours)], "hatch": hatches[(place + place // 5) % len(hatches)]}
        for some, colours, hatches in kinds
        for place, name in enumerate(some)
    }


def phases(samples: Samples, ax: Axes | Sequence[Axes], *, family: str, solvers: Sequence[str]) -> None:
    """The mean time in each phase, summed over the threads, in the untimed runs. Bars of one height scale perfectly."""
    group, panels = samples.groups_of(family)[-1], [ax] if isinstance(ax, Axes) else ax
    times = [{c: thread_time(samples, group, c) for c in on_each_thread_count(samples, group, s)} for s in solvers]
    fills = _fills([time for own in times for time in own.values()])
    for axes, solver, own in zip(panels, solvers, times):
        is_last, tops = axes is panels[-1], np.zeros(len(own))
        for name, fill in fills.items():
            names = [[n for n in t.phases if n not in fills] if name == _OTHERS else [name] for t in own.values()]
            heights = [1e3 * sum(t.phases.get(n, 0) for n in some) for t, some in zip(own.values(), names)]
            axes.bar(range(len(own)), heights, 0.7, tops, label=plain(name) * is_last, edgecolor="w", lw=0, **fill)
            tops = tops + heights
        rest = np.array([1e3 * time.total for time in own.values()]) - tops
        axes.bar(range(len(own)), rest, 0.7, tops, color="0.85", label="idle, or in no phase" * is_last)
        ticks = [f"{c.threads}{'*' * (c in samples.crowded)}" for c in own]
        name_categories(axes, [tick if time.total > 0 else f"{tick} failed" for tick, time in zip(ticks, own.values())])
        use_fitting_scale(axes, "y")
        axes.set_ylim(0, 1.05 * np.nanmax([*(tops + rest), 1e-6]))
        note = f"{group.title}: means of the runs." + " * More threads than cores." * bool(samples.crowded)
        finish(axes, samples.name(solver), "Threads", "Thread time (ms)", note * is_last, legend_below=True)
