"""What an index costs, and when it pays. Each docstring is its figure's caption."""

import numpy as np
from matplotlib.axes import Axes

from ..quantities import quantity
from ..statistics.break_even import costs, doubt, leaders
from ..statistics.samples import Samples
from .lettering import plain
from .looks import look
from .style import GREY, complete_median, draw_series, finish, time_label, use_log_scale


def _search_against(samples: Samples, ax: Axes, family: str, column: str) -> Axes:
    group = samples.groups_of(family)[-1]
    across = quantity(samples, column)
    for contestant in samples.drawn():
        search = complete_median(samples, group, contestant, "search_s")
        cost = across.scale * samples.median(group, contestant, column).value
        label, style = samples.label(contestant), look(samples, contestant.solver)
        if cost > 0:
            draw_series(ax, [cost], [search], label, style | {"linestyle": "none"}, 1e6)
        elif np.isfinite(search.value):
            # A logarithmic axis has no place for nothing.
            ax.axhline(1e6 * search.value, label=plain(f"{label}: no index"), **style | {"markersize": 3})
    ax.margins(0.12)
    use_log_scale(ax, "xy")
    return finish(ax, group.title, across.label, time_label(samples, "µs", "search"))


def search_against_build(samples: Samples, ax: Axes, *, family: str) -> Axes:
    """The mean search against the time to build the index, as medians. A solver without an index is a line."""
    return _search_against(samples, ax, family, "build_s")


def search_against_index_size(samples: Samples, ax: Axes, *, family: str) -> Axes:
    """The mean search against the size of the index, as medians. A solver without an index is a line."""
    return _search_against(samples, ax, family, "index_bytes")


def break_even(samples: Samples, ax: Axes, *, family: str) -> Axes:
    """The time for so many queries on one instance: building and preparing once, and the mean search for each query.

    A ring marks each change of the lead. A solver that did not solve every problem is left out.
    """
    group = samples.groups_of(family)[-1]
    found = costs(samples, group, samples.drawn())
    leads = leaders(found)
    queries = np.geomspace(1, max(1000, 30 * leads[-1][0]), 121)
    for place, (contestant, own) in enumerate(found.items()):
        label = samples.label(contestant)
        label += "".join(f": leads from {count:,.0f}" for count, leader in leads if leader == contestant)
        times = [1e3 * own.total(count) for count in queries]
        ax.plot(queries, times, markevery=(5 * place % 24, 24), label=plain(label), **look(samples, contestant.solver))
    for count, leader in leads[1:]:
        ax.plot([count], [1e3 * found[leader].total(count)], "o", markersize=9, markerfacecolor="none", color=GREY)
    use_log_scale(ax, "xy")
    time = f"Total time ({', '.join(['ms', *samples.timings])})"
    return finish(ax, group.title, "Queries", time, doubt(samples))
