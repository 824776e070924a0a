"""What all figures share: series, axes, and legends outside the data."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib import pyplot, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..statistics.intervals import Estimate, failure_word
from ..statistics.samples import Contestant, Group, Samples
from ..wording import TIME_NAMES
from .lettering import SMALL, choose_fonts, plain, width_of, wrapped

GREY = "0.55"

Runs: TypeAlias = pd.DataFrame | Samples


def begin(runs: Runs, ax: Axes | None, metric: str = "total") -> tuple[Samples, Axes]:
    if ax is None:
        _, ax = pyplot.subplots(layout="constrained")
    return (runs if isinstance(runs, Samples) else Samples(runs, metric)), ax


def time_label(samples: Samples, unit: str = "ms", metric: str | None = None) -> str:
    return f"{TIME_NAMES[metric or samples.metric]} ({', '.join([unit, *samples.timings])})"


def complete_median(samples: Samples, group: Group, contestant: Contestant, column: str | None = None) -> Estimate:
    """A point cannot say how many problems it covers, so there is one only where all were solved."""
    sample = samples.get(group, contestant)
    if sample and sample.failures:
        return Estimate(math.inf, failure=sample.failure)
    return samples.median(group, contestant, column)


def draw_series(
    ax: Axes, xs: Sequence[float], ys: Sequence[Estimate], label: str, style: dict[str, Any], scale: Any = 1.0
) -> None:
    """Draws values with their intervals. A failure leaves a gap, and is named in the label."""
    values, lows, highs = (np.array([getattr(y, part) for y in ys]) * scale for part in ("value", "low", "high"))
    if np.isinf(values).any():
        word = failure_word(y.failure for y in ys if math.isinf(y.value))
        label = f"{label} [{'some ' * bool(np.isfinite(values).any())}{word}]".strip()
    elif len(values) and np.isnan(values).all():
        return
    ax.plot(xs, np.where(np.isfinite(values), values, np.nan), label=plain(label), **style)
    bounded = np.isfinite(values) & np.isfinite(highs)
    if bounded.any():
        ax.vlines(np.array(xs)[bounded], lows[bounded], highs[bounded], color=style["color"], linewidth=0.7)


def _tick_text(value: float) -> str:
    """Without raised exponents, which would be too small to print."""
    for power, prefix in ((12, "T"), (9, "G"), (6, "M"), (3, "k")):
        if abs(value) >= max(1e4, 10**power):
            return f"{value / 10**power:.4g}{prefix}"
    return f"{value:.6g}".replace("e-0", "e-")


def use_log_scale(ax: Axes, which: str) -> None:
    """Call it after drawing: the ticks depend on the range."""
    for name in which:
        most = ax.dataLim.x1 if name == "x" else ax.dataLim.y1
        if not 0 < most < math.inf:
            continue
        ax.set(**{f"{name}scale": "log"})
        axis = ax.xaxis if name == "x" else ax.yaxis
        low, high = axis.get_view_interval()
        if high / low < 4:
            axis.set_major_locator(ticker.MaxNLocator(4, steps=[1, 2, 5, 10]))
        elif high / low < 40:
            axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        elif high / low < 200:
            axis.set_major_locator(ticker.LogLocator(subs=(1, 3)))
        axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: _tick_text(value) if value > 0 else ""))
        axis.set_minor_locator(ticker.NullLocator())


def use_fitting_scale(ax: Axes, which: str) -> None:
    """Logarithmic where all is positive and spans more than a factor of 20."""
    for name in which:
        least, most = ax.dataLim.intervalx if name == "x" else ax.dataLim.intervaly
        if 0 < 20 * least < most:
            use_log_scale(ax, name)
        else:
            getattr(ax, f"{name}axis").set_major_formatter(ticker.FuncFormatter(lambda value, _: _tick_text(value)))


def mark_threads(ax: Axes, samples: Samples, threads: Sequence[int], explain: bool = True) -> None:
    """Puts ticks at the thread counts, and shades those that are more than the cores."""
    ticks = threads[:: 1 + len(threads) // 9]
    ax.set_xticks(ticks, [str(count) for count in ticks])
    if threads and samples.crowded and samples.hardware_threads < threads[-1]:
        left, right = ax.get_xlim()
        label = "more threads than cores" * explain
        ax.axvspan(max(left, samples.hardware_threads + 0.3), right, color="0.9", linewidth=0, zorder=0, label=label)
        ax.set_xlim(left, right)


def _add_legend(ax: Axes, note: str, below: bool) -> None:
    handles, labels = ax.get_legend_handles_labels()
    room = 72 * (ax.figure.get_figwidth() if below and ax.figure.get_figwidth() > 4 else 3.33) - 14
    shared: dict[str, Any] = {"frameon": False, "handlelength": 2.2, "handletextpad": 0.5, "labelspacing": 0.25}
    shared |= {"columnspacing": 0.8, "fontsize": SMALL, "title_fontsize": SMALL}
    key_width = SMALL * 3.5
    if not below and ax.bbox.width / ax.figure.dpi > 4:
        room = 170
        shared |= {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0}
    else:
        widths = [key_width + width_of(label) for label in labels]
        # matplotlib fills the columns one after another, the longer ones first.
        fitting = (n for n in (4, 3, 2) if n <= len(widths) and sum(map(max, np.array_split(widths, n))) <= room)
        shared |= {
            "loc": "upper center",
            "bbox_to_anchor": (0.42, 0),
            "borderaxespad": 32 / SMALL,
            "ncol": next(fitting, 1),
        }
    labels = [wrapped(label, room - key_width) for label in labels]
    if not labels:
        handles, labels = [Line2D([], [], linestyle="none")], [" "]
    ax.legend(handles, labels, title=wrapped(plain(note), room) or None, **shared)


def finish(ax: Axes, title: str, x_label: str, y_label: str, note: str = "", legend_below: bool = False) -> Axes:
    """Puts the legend, with the note, beside wide axes and under narrow ones, where it covers no data."""
    width, height = (72 * side / ax.figure.dpi for side in ax.bbox.size)
    size = pyplot.rcParams["font.size"]
    x_room, y_room = min(width, 320), max(height, 100)
    title, x_label, y_label = (
        wrapped("\n".join(map(plain, text.split("\n"))), room, size)
        for text, room in ((title, x_room), (x_label, x_room), (y_label, y_room))
    )
    ax.set(title=title, xlabel=x_label, ylabel=y_label)
    ax.grid(color="0.9", linewidth=0.5)
    ax.set_axisbelow(True)
    if note or ax.get_legend_handles_labels()[1]:
        _add_legend(ax, note, legend_below)
    choose_fonts(ax)
    return ax


def has_data(figure: Figure) -> bool:
    """Grey lines are only guides."""
    lines = (line for ax in figure.axes for line in ax.lines if line.get_color() != GREY)
    has_bars = any(ax.containers for ax in figure.axes)
    return has_bars or any(np.isfinite(np.asarray(line.get_xydata(), dtype=float)).all(axis=1).any() for line in lines)
