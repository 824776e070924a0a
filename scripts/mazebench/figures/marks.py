"""Clouds of points, cactus curves and boxes. An infinite value is a failure."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..statistics.intervals import Array, failure_word
from .lettering import SMALL, plain, width_of, wrapped
from .looks import Look
from .style import GREY, use_fitting_scale

# More points than this would make a slow PDF, and are drawn as pixels.
_MOST_VECTOR_POINTS = 1500


class Cloud(NamedTuple):
    xs: Array
    ys: Array
    label: str
    look: Look
    failure: str = "failed"


def _with_failures(label: str, failures: int, word: str) -> str:
    return plain(label + f" [{failures} {word}]" * bool(failures))


def _add_edge(ax: Axes, axis: str, word: str) -> float:
    """Makes room beyond the data for the failures, and returns where they go."""
    low, high = getattr(ax, f"get_{axis}lim")()
    is_log = getattr(ax, f"get_{axis}scale")() == "log"
    edge, end = (high * (high / low) ** share if is_log else high + (high - low) * share for share in (0.07, 0.11))
    ticks = [tick for tick in getattr(ax, f"get_{axis}ticks")() if low <= tick <= high]
    getattr(ax, f"set_{axis}ticks")(ticks)
    ax.set(**{f"{axis}lim": (low, end)})
    (ax.axvline if axis == "x" else ax.axhline)(edge, color=GREY, linewidth=0.6, zorder=1)
    if axis == "x":
        ax.text(1.01, 0.5, word, transform=ax.transAxes, rotation=90, va="center", size=SMALL)
    else:
        ax.text(1.01, edge, word, transform=ax.get_yaxis_transform(), va="center", size=SMALL)
    return float(edge)


def draw_clouds(ax: Axes, clouds: Sequence[Cloud], with_diagonal: bool = False) -> None:
    """Failures are drawn on the far edge of their axis."""
    xs, ys = (np.concatenate([np.empty(0), *(cloud[i] for cloud in clouds)]) for i in (0, 1))
    if with_diagonal:
        xs = ys = np.concatenate([xs, ys])
    ranges = [(v[np.isfinite(v)].min(), v[np.isfinite(v)].max()) if np.isfinite(v).any() else (1, 1) for v in (xs, ys)]
    ax.update_datalim(np.transpose(ranges))
    ax.autoscale_view()
    use_fitting_scale(ax, "xy")
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    if with_diagonal:
        ax.plot(ax.get_xlim(), ax.get_xlim(), color=GREY, linestyle=":", zorder=3, label="equal")
    word = failure_word(cloud.failure for cloud in clouds if np.isinf([cloud.xs, cloud.ys]).any())
    edge_name = word if " " not in word else "unsolved"
    x_edge, y_edge = (_add_edge(ax, axis, edge_name) if np.isinf(v).any() else 0 for axis, v in (("x", xs), ("y", ys)))
    is_dense = sum(len(cloud.xs) for cloud in clouds) > _MOST_VECTOR_POINTS
    for own_xs, own_ys, label, look, failure in clouds:
        style = look | {"linestyle": "none"}
        label = _with_failures(label, int((np.isinf(own_xs) | np.isinf(own_ys)).sum()), failure)
        ax.plot([], [], label=label, **style)
        style |= {"markersize": 2, "markeredgewidth": 0.4, "alpha": 0.5} if is_dense else {"markersize": 3}
        at = np.where(np.isinf(own_xs), x_edge, own_xs), np.where(np.isinf(own_ys), y_edge, own_ys)
        ax.plot(*at, rasterized=is_dense, **style)


def draw_cactus(ax: Axes, values: Array, label: str, look: Look, place: int, failure: str) -> None:
    """Each value against how many are no larger. Failures make the curve end early."""
    solved = np.sort(values[np.isfinite(values)])
    shown = np.unique(np.linspace(0, len(solved) - 1, min(len(solved), 400)).astype(int))
    spacing = max(1, len(shown) // 6)
    marked = sorted({*range(place * 7 % spacing, len(shown), spacing), len(shown) - 1}) if len(shown) else None
    label = _with_failures(label, int(np.isinf(values).sum()), failure)
    ax.plot(shown + 1, solved[shown], markevery=marked, label=label, **look)


def draw_box(ax: Axes, at: float, width: float, values: Array, look: Look) -> bool:
    """Quartiles, and whiskers from 5% to 95%, as far as failures leave them finite. Says whether any failed."""
    values = values[~np.isnan(values)]
    if len(values) == 0:
        return False
    parts: Any = np.quantile(values, [0.05, 0.25, 0.5, 0.75, 0.95], method="inverted_cdf")
    low, lower, median, upper, high = np.where(np.isfinite(parts), parts, np.nan)
    lines = {"color": look["color"], "linewidth": 0.8}
    ax.plot([at, at, np.nan, at, at], [low, lower, np.nan, upper, high], **lines)
    ax.plot(at + width / 2 * np.array([-1, 1, 1, -1, -1]), [lower, lower, upper, upper, lower], **lines)
    ax.plot([at], [median], **look | {"markersize": 3.5})
    return bool(np.isinf(values).any())


def name_categories(ax: Axes, names: Sequence[str]) -> None:
    """Puts names at 0, 1, 2 and so on, upright if they do not fit side by side."""
    texts = [plain(name) for name in names]
    room = 0.8 * 72 * ax.bbox.width / ax.figure.dpi / max(1, len(texts))
    is_upright = any(width_of(text) > room for text in texts)
    texts = [wrapped(text, 80) for text in texts] if is_upright and room > 20 else texts
    ax.set_xticks(range(len(texts)), texts, rotation=90 * is_upright, size=SMALL)
    ax.set_xlim(-0.5, max(1, len(texts)) - 0.5)
    if is_upright:
        ax.figure.set_figheight(ax.figure.get_figheight() + max(map(width_of, texts)) / 72)
