"""One column against another, in five ways. The report's figures of buckets are made with these too."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..errors import InputError
from ..quantities import SOLVER_COLUMNS, key_column, key_text, quantity, require_numbers
from ..statistics.intervals import LEAST_SAMPLES, failure_word
from ..statistics.pivot import Pivot, binned
from ..statistics.samples import Contestant, Samples
from ..wording import what_is_expanded
from .lettering import plain
from .looks import Look, look, look_at
from .marks import Cloud, draw_box, draw_cactus, draw_clouds, name_categories
from .style import draw_series, finish, mark_threads, use_fitting_scale

_MOST_POINTS = 40
_MOST_SERIES = 52
_HATCHES = ("", "////", "....", r"\\\\", "xxxx")


@dataclass(frozen=True)
class Plot:
    samples: Samples
    x: str
    y: str
    by: str = ""
    keep: Any = None  # for each row, whether it is drawn
    title: str = ""
    note: str = ""

    @property
    def rows(self) -> pd.DataFrame:
        named = self.samples.runs[["solver", "threads"]]
        return named if self.keep is None else named[self.keep]

    def pivot(self, *keys: pd.Series) -> Pivot:
        """The series is the first key."""
        series = key_column(self.samples, self.by) if self.by else pd.Series(0, self.samples.runs.index)
        pivot = Pivot(self.samples, [series, *keys], self.keep)
        if (count := len({cell[0] for cell in pivot.cells})) > _MOST_SERIES:
            raise InputError(f"--by {self.by} gives {count} series, and a figure holds {_MOST_SERIES}; use --where")
        return pivot

    def series(self, pivot: Pivot) -> dict[Any, tuple[str, Look]]:
        threads = self.rows.drop_duplicates().groupby("solver", observed=True)["threads"].agg(list).to_dict()
        found = {}
        for place, value in enumerate(dict.fromkeys(cell[0] for cell in pivot.cells)):
            label = key_text(self.samples, self.by, value) if self.by else ""
            if self.by == "solver" and len(threads[value]) == 1:
                label = self.samples.label(Contestant(value, threads[value][0]))
            is_solver = self.by in SOLVER_COLUMNS
            label = label if is_solver or not self.by else f"{quantity(self.samples, self.by).title.lower()} {label}"
            found[value] = label, look(self.samples, value) if is_solver else look_at(place)
        return found

    def finish(self, ax: Axes, x_label: str, note: str = "") -> Axes:
        expanded = what_is_expanded(self.samples, self.rows["solver"].unique()) * ("expanded" in (self.x, self.y))
        notes = " ".join(filter(None, [expanded, note, self.note]))
        return finish(ax, self.title, x_label, quantity(self.samples, self.y).label, notes)


def line(plot: Plot, ax: Axes) -> Axes:
    """A solver that lacks the parameter on the x axis is a level line."""
    samples, key = plot.samples, key_column(plot.samples, plot.x)
    is_number = pd.api.types.is_numeric_dtype(key)
    shown = key if plot.keep is None else key.where(plot.keep)
    is_binned = is_number and shown.nunique() > _MOST_POINTS
    pivot = plot.pivot(binned(shown, _MOST_POINTS) if is_binned else key)
    pooled = pivot.pooled(plot.y)
    xs = [x for x in dict.fromkeys(cell[1] for cell in pivot.cells) if x is not None]
    xs = sorted(xs) if is_number else [x for x in key.cat.categories if x in xs]
    if not xs:
        raise InputError(f"the column {plot.x!r} is empty in all the chosen rows")
    places = [x * quantity(samples, plot.x).scale for x in xs] if is_number else list(range(len(xs)))
    scale = quantity(samples, plot.y).scale
    for value, (label, style) in plot.series(pivot).items():
        points = [(at, pooled[value, x].complete_median) for at, x in zip(places, xs) if (value, x) in pooled]
        if points:
            # A row that failed has no measured x.
            if (unplaced := pooled.get((value, None))) and unplaced.solved < unplaced.problems:
                points.append((np.nan, unplaced.failed))
            style = style if is_number else style | {"linestyle": "none"}
            draw_series(ax, [at for at, _ in points], [y for _, y in points], label, style, scale)
        elif plot.x.startswith("solver."):
            level = replace(pooled[value, None].complete_median, low=np.nan, high=np.nan)
            draw_series(ax, [places[0], places[-1]], [level, level], label, style | {"markevery": [0]}, scale)
    use_fitting_scale(ax, "xy" if is_number and plot.x != "bucket" else "y")
    if not is_number:
        name_categories(ax, [key_text(samples, plot.x, x) for x in xs])
    if plot.x == "threads":
        mark_threads(ax, samples, xs)
    return plot.finish(ax, quantity(samples, plot.x).label, "Each point pools neighbouring values." * is_binned)


def _by_series(pivot: Pivot, column: str, scale: float, each_run: bool = False) -> dict[tuple[Any, ...], Any]:
    problems = (pivot.by_run if each_run else pivot.by_problem)(column).sort_values(["cell", "problem"])
    return {pivot.cells[cell]: scale * own.to_numpy() for cell, own in problems.groupby("cell")["value"]}


def scatter(plot: Plot, ax: Axes) -> Axes:
    """A point for each problem."""
    require_numbers(plot.samples, plot.x)
    pivot = plot.pivot()
    xs, ys = (_by_series(pivot, column, quantity(plot.samples, column).scale) for column in (plot.x, plot.y))
    series = plot.series(pivot)
    draw_clouds(ax, [Cloud(xs[value,], ys[value,], *series[value], pivot.failures[value,]) for value in series])
    return plot.finish(ax, quantity(plot.samples, plot.x).label)


def cactus(plot: Plot, ax: Axes) -> Axes:
    pivot = plot.pivot()
    values = _by_series(pivot, plot.y, quantity(plot.samples, plot.y).scale)
    for place, (value, series) in enumerate(plot.series(pivot).items()):
        draw_cactus(ax, values[value,], *series, place, pivot.failures[value,])
    use_fitting_scale(ax, "y")
    ax.set_xlim(0, 1.03 * max(map(len, values.values()), default=1))
    ax.xaxis.get_major_locator().set_params(integer=True, nbins=5)
    return plot.finish(ax, "Problems solved")


def box(plot: Plot, ax: Axes) -> Axes:
    """Over the problems; or over their runs, where there are too few problems for quartiles."""
    key = key_column(plot.samples, plot.x)
    is_number = pd.api.types.is_numeric_dtype(key)
    pivot = plot.pivot(binned(key, 16) if is_number else key)
    values = _by_series(pivot, plot.y, quantity(plot.samples, plot.y).scale)
    if each_run := max(map(len, values.values()), default=0) < LEAST_SAMPLES:
        values = _by_series(pivot, plot.y, quantity(plot.samples, plot.y).scale, each_run)
    present = {x for _, x in values}
    xs = [x for x in [*(sorted(present - {None}) if is_number else key.cat.categories), None] if x in present]
    series = plot.series(pivot)
    for value, (label, style) in series.items():
        failures = []
        for at, x in enumerate(xs):
            if value in (beside := [other for other in series if (other, x) in values]):
                width = 0.8 / len(beside)
                middle = at - 0.4 + width * (beside.index(value) + 0.5)
                failures += [pivot.failures[value, x]] * draw_box(ax, middle, 0.8 * width, values[value, x], style)
        label += f" [some {failure_word(failures)}]" * bool(failures)
        ax.plot([], [], label=plain(label), **style | {"linestyle": "none"})
    use_fitting_scale(ax, "y")
    name_categories(ax, [key_text(plot.samples, plot.x, x) for x in xs])
    note = f"Boxes: quartiles of the {'runs' if each_run else 'problems'}; whiskers: 5% to 95%."
    return plot.finish(ax, quantity(plot.samples, plot.x).title, note)


def bar(plot: Plot, ax: Axes) -> Axes:
    """From 0, so that lengths compare."""
    key = key_column(plot.samples, plot.x)
    is_number = pd.api.types.is_numeric_dtype(key)
    pivot = plot.pivot(binned(key, 16) if is_number else key)
    medians = {cell: pooled.complete_median for cell, pooled in pivot.pooled(plot.y).items()}
    present = {x for _, x in medians}
    xs = [x for x in [*(sorted(present - {None}) if is_number else key.cat.categories), None] if x in present]
    series, scale = plot.series(pivot), quantity(plot.samples, plot.y).scale
    colours: list[str] = []
    for value, (label, style) in series.items():
        own = {x: medians[value, x] for x in xs if (value, x) in medians}
        failures = [median.failure for median in own.values() if np.isinf(median.value)]
        label += f" [some {failure_word(failures)}]" * bool(failures)
        beside = {x: [other for other in series if (other, x) in medians] for x in own}
        widths = np.array([0.8 / len(beside[x]) for x in own])
        middles = np.array([xs.index(x) for x in own]) - 0.4 + widths * [beside[x].index(value) + 0.5 for x in own]
        heights, lows, highs = (
            scale * np.nan_to_num([getattr(median, part) for median in own.values()], nan=np.nan, posinf=np.nan)
            for part in ("value", "low", "high")
        )
        colour = style["color"] if style["color"] != "#000000" else "0.45"
        hatch = _HATCHES[colours.count(colour) % len(_HATCHES)]
        colours.append(colour)
        fill = {"color": colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0}
        ax.bar(middles, heights, 0.9 * widths, label=plain(label), **fill)
        if (bounded := np.isfinite(heights + highs)).any():
            ax.vlines(middles[bounded], lows[bounded], highs[bounded], color="black", linewidth=0.7)
    ax.set_ylim(bottom=min(0, ax.get_ylim()[0]))
    name_categories(ax, [key_text(plot.samples, plot.x, x) for x in xs])
    return plot.finish(ax, quantity(plot.samples, plot.x).title)


KINDS: dict[str, Callable[[Plot, Axes], Axes]] = {kind.__name__: kind for kind in (line, scatter, cactus, box, bar)}
