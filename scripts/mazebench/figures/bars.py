"""A bar for each solver, least first, with a panel for each family."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ..quantities import quantity
from ..report.table import significant
from ..statistics.ranking import ranked
from ..statistics.samples import Contestant, Group, Samples
from ..wording import promise, what_is_expanded
from .lettering import SMALL, plain, wrapped
from .style import complete_median, finish

_BAR_INCHES = 0.19
# Among many bars, one that is this much longer than the middle one is broken, or the others could not be seen.
_MANY_BARS, _LONGEST = 9, 10
_COLOUR, _PART_COLOUR = "#0072B2", "#E69F00"
# A column's part that is shown in another colour: its column, its name, and that of the rest.
_PARTS = {
    "memory_bytes": ("stack_bytes", "stack", "heap and other memory"),
    "total_s": ("search_s", "search", "preparation and teardown"),
}


def _label(samples: Samples, contestant: Contestant) -> str:
    bound = samples.bounds[contestant.solver]
    return wrapped(plain(samples.label(contestant) + f" ({promise(bound)})" * (bound != 1)), 170)


def _panel(samples: Samples, ax: Axes, group: Group, order: list[Contestant], column: str) -> None:
    scale = quantity(samples, column).scale
    medians = [complete_median(samples, group, c, column) for c in order]
    values, lows, highs = (scale * np.array([getattr(m, part) for m in medians]) for part in ("value", "low", "high"))
    lengths, places = np.where(np.isfinite(values), values, 0), np.arange(len(order))
    reach = _LONGEST * np.median(lengths[lengths > 0]) if (lengths > 0).sum() >= _MANY_BARS else np.inf
    reach = highs[(lengths <= reach) & np.isfinite(highs)].max(initial=reach)
    is_broken = lengths > reach
    shares = np.divide(reach, lengths, out=np.ones(len(order)), where=is_broken)
    lengths *= shares
    if column in _PARTS:
        part_column, part_name, rest_name = _PARTS[column]
        parts = scale * np.array([samples.median(group, c, part_column).value for c in order])
        parts = np.minimum(np.nan_to_num(parts) * shares, lengths)
        colours = (_COLOUR, _PART_COLOUR) if column == "total_s" else (_PART_COLOUR, _COLOUR)
        ax.barh(places, lengths - parts, 0.7, color=colours[1], label=rest_name)
        ax.barh(places, parts, 0.7, lengths - parts, color=colours[0], label=part_name)
    elif lengths.any():
        ax.barh(places, lengths, 0.7, color=_COLOUR)
    for place in places[is_broken]:
        ax.plot(reach * np.array([0.88, 0.92]), [place + 0.45, place - 0.45], color="white", linewidth=2.5)
    has_interval = np.isfinite(values) & np.isfinite(highs) & ~is_broken
    ax.hlines(places[has_interval], lows[has_interval], highs[has_interval], color="black", linewidth=0.7)
    ends = np.where(has_interval, highs, lengths)
    for place, end, value, median in zip(places, ends, values, medians):
        text = significant(value, 2) if math.isfinite(value) else median.failure if math.isinf(value) else "-"
        ax.annotate(text, (end, place), (2, 0), textcoords="offset points", va="center", size=SMALL)
    ax.set(xlim=(0, 1.35 * (ends.max(initial=0) or 1)), ylim=(len(order) - 0.4, -0.6), yticks=places, yticklabels=[])
    ax.locator_params(axis="x", nbins=3)
    ax.tick_params(axis="y", length=0)


def bars(samples: Samples, ax: Axes | Sequence[Axes], *, groups: Sequence[Group], column: str) -> None:
    """Medians with 95% intervals. Shorter is better, and the solvers are in their order over all families.
    A bar with a break is too long for the axis."""
    panels = [ax] if isinstance(ax, Axes) else ax
    order = list(dict.fromkeys([*ranked(samples, column), *samples.on_most_threads()]))
    labels = [_label(samples, contestant) for contestant in order]
    lines = max((label.count("\n") + 1 for label in labels), default=1)
    panels[0].figure.set_figheight(1.15 + _BAR_INCHES * len(order) * max(1, 0.7 * lines))
    note = what_is_expanded(samples, (c.solver for c in order)) * (column == "expanded")
    for axes, group in zip(panels, groups):
        _panel(samples, axes, group, order, column)
        is_last = axes is panels[-1]
        finish(axes, f"{group.family}\n{group.size}", "", "", note * is_last, legend_below=True)
        axes.grid(False, axis="y")
        if not is_last and (legend := axes.get_legend()):
            legend.remove()
    panels[0].set_yticklabels(labels, size=SMALL)
    panels[0].figure.suptitle(plain(quantity(samples, column).label), size=9)
