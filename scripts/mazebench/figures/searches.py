"""The figures of a search paper. Each first docstring line is its caption."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..quantities import quantity
from ..statistics.derived import mean_stretch
from ..statistics.intervals import failure_word
from ..statistics.pivot import Pivot
from ..statistics.samples import MOST_SERIES, Contestant, Samples
from ..wording import promise
from .columns import Plot, cactus, line
from .looks import look, look_at
from .marks import Cloud, draw_clouds
from .style import complete_median, draw_series, finish, time_label, use_log_scale


def _by_solver(samples: Samples, x: str, y: str, family: str = "") -> Plot:
    title = samples.groups_of(family)[-1].title if family else ""
    return Plot(samples, x, y, "solver", samples.rows_of(samples.drawn(), family), title)


def time_against_bucket(samples: Samples, ax: Axes, *, family: str) -> Axes:
    """Search time by the scenario's bucket: the mean on each map, and the median over the maps that have the bucket."""
    return line(_by_solver(samples, "bucket", "search_s", family), ax)


def expanded_against_bucket(samples: Samples, ax: Axes, *, family: str) -> Axes:
    """Expansions by the scenario's bucket: the mean on each map, and the median over the maps that have the bucket."""
    return line(_by_solver(samples, "bucket", "expanded", family), ax)


def cactus_plot(samples: Samples, ax: Axes) -> Axes:
    """How many problems each solver finished within a given time for each, at the families' largest sizes."""
    return cactus(_by_solver(samples, "", samples.time), ax)


def one_against_another(samples: Samples, ax: Axes, *, one: Contestant, other: Contestant) -> Axes:
    """A point for each problem, with failures on the edge. Under the diagonal, the upright axis's solver wins."""
    runs = samples.runs
    is_one = (runs["solver"] == one.solver) & (runs["threads"] == one.threads)
    families = pd.Series(samples.row_families if len(samples.families) <= MOST_SERIES else 0, runs.index)
    pivot = Pivot(samples, [families, is_one], samples.rows_of([one, other]))
    times = {
        pivot.cells[cell]: own.set_index("problem")["value"]
        for cell, own in pivot.by_problem(samples.time).groupby("cell")
    }
    clouds = []
    for place, family in enumerate(dict.fromkeys(family for family, _ in times)):
        both = pd.DataFrame({side: times.get((family, side), pd.Series(dtype=float)) for side in (False, True)})
        xs, ys = (1e3 * both[side].fillna(np.inf).to_numpy() for side in (False, True))
        unsolved = [cell for cell in times if cell[0] == family and np.isinf(times[cell]).any()]
        failure = failure_word(pivot.failures[cell] for cell in unsolved)
        clouds.append(Cloud(xs, ys, family or "problems", look_at(place + 2), failure))
    draw_clouds(ax, clouds, with_diagonal=True)
    return finish(ax, time_label(samples), samples.label(other), samples.label(one))


def quality_against_time(samples: Samples, ax: Axes, *, family: str) -> Axes:
    """Path length over the shortest, as a geometric mean, against median time. A line joins a solver's settings."""
    group = samples.groups_of(family)[-1]
    names = samples.runs[["solver", "solver_name"]].drop_duplicates("solver").set_index("solver")["solver_name"]
    curves: dict[str, list[tuple[float, float, float]]] = {}
    exact = [c.solver for c in samples.drawn() if c.solver in samples.shortest]
    others = [c.solver for c in samples.on_most_threads() if c.solver not in samples.shortest]
    if samples.by_interest:
        exact = sorted(exact, key=samples.by_interest.index)[: max(2, MOST_SERIES - len(others))]
    shown = samples.few([*exact, *others])
    for contestant in (c for c in samples.on_most_threads() if c.solver in shown):
        time = 1e3 * complete_median(samples, group, contestant).value
        stretch = mean_stretch(samples, [group], contestant)
        bound = samples.bounds[contestant.solver]
        style = look(samples, contestant.solver) | {"linestyle": "none"}
        label = f"{samples.label(contestant)}: {promise(bound)}"
        draw_series(ax, [time if np.isfinite(time) else np.nan], [stretch], label, style)
        curves.setdefault(names[contestant.solver], []).append((bound, time, stretch.value))
    for points in curves.values():
        ax.plot(*np.array(sorted(points))[:, 1:].T, color="0.7", linewidth=0.7, zorder=1)
    use_log_scale(ax, "xy" if ax.dataLim.y1 > 4 else "x")
    return finish(ax, group.title, time_label(samples), quantity(samples, "stretch").label)
