"""`draw`: a maze, a search or a field, in the colours of the program's pictures."""

import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .answers import Answer
from .arguments import Grid, Numbers, cost_array, grid_array
from .errors import InputError
from .mazes import Maze

_WALL, _PATH, _START, _GOAL = "#202128", "#d52814", "#008746", "#821eaa"
_OPENNESS = LinearSegmentedColormap.from_list("openness", [_WALL, "white"])
_PROGRESS = LinearSegmentedColormap.from_list("progress", ["#fdeb82", "#7dcdaf", "#5587dc"])
_COST = LinearSegmentedColormap.from_list("cost", ["white", "#a8865c"])
_MOST_PIXELS, _MOST_MARKS = 1200, 200
# A longer grid is stretched, or it would be a line.
_LONGEST_SHAPE = 8


def _block_sums(values: Any) -> Any:
    for axis, length in enumerate(values.shape):
        values = np.add.reduceat(values, np.arange(0, length, -(-length // _MOST_PIXELS)), axis, dtype=np.float64)
    return values


def _paint(ax: Axes, values: Any, is_shown: Any, **style: Any) -> Any:
    """On a large grid, a pixel is the mean of a block of cells."""
    with np.errstate(invalid="ignore"):
        means = _block_sums(np.where(is_shown, values, 0)) / _block_sums(is_shown)
    rows, columns = values.shape
    # Smoothing the numbers, and not their colours, would spread the gaps.
    return ax.imshow(means, extent=(-0.5, columns - 0.5, rows - 0.5, -0.5), interpolation_stage="rgba", **style)


def _paint_with_scale(ax: Axes, values: Numbers, is_shown: Grid, colours: Any, title: str) -> None:
    if is_shown.any():
        image = _paint(ax, values, is_shown, cmap=colours, vmin=values[is_shown].min(), vmax=values[is_shown].max())
        ax.figure.colorbar(image, cax=ax.inset_axes((1.03, 0, 0.04, 1)), label=title)


def _is_of(answer: Answer, grid: Grid) -> bool:
    is_inside = all(cells is None or (cells < grid.shape).all() for cells in (answer.path, answer.explored))
    return is_inside and bool(grid[tuple(answer.path.T)].all())


def _first_expansions(explored: Any, grid: Grid) -> Numbers:
    order = np.full(grid.shape, np.inf)
    np.minimum.at(order, tuple(explored.T), np.arange(1, len(explored) + 1))
    return order


def _mark(ax: Axes, points: Any, name: str, marker: str, colour: str) -> None:
    if 0 < len(points) <= _MOST_MARKS:
        rows, columns = np.transpose(points)
        ax.plot(columns, rows, marker, color=colour, markeredgecolor="white", ms=9, label=name, clip_on=False)


def _ends(maze: Maze, answer: Answer | Numbers | None) -> tuple[Any, Any]:
    if isinstance(answer, Answer):
        return (answer.path[:1], answer.path[-1:]) if answer.found else answer._ends
    if answer is not None:
        return np.argwhere(answer == 0), ()
    if maze.queries:
        return [start for start, _ in maze.queries], [goal for _, goal in maze.queries]
    return [maze.start] * (maze.start is not None), [maze.goal] * (maze.goal is not None)


def _draw_answer(ax: Axes, answer: Answer, grid: Grid) -> None:
    if answer.explored is not None:
        order = _first_expansions(answer.explored, grid)
        _paint_with_scale(ax, order, np.isfinite(order), _PROGRESS, "Order of expansion")
    if answer.found:
        ax.plot(*answer.path.T[::-1], color=_PATH, linewidth=1.6, label="path")
    title = f"Length {answer.length:,.7g}" if answer.found else "No path"
    expanded = (answer.counts or {}).get("expanded")
    ax.set_title(title if expanded is None else f"{title}; {expanded:,} expanded")


def draw(grid: Grid | Maze, answer: Answer | Numbers | None = None, ax: Axes | None = None) -> Axes:
    """Draws a grid or a Maze, with an answer's path and explored cells, or with a field from `distances`.

    It draws on `ax`, or else in a new pyplot figure, and returns the axes.
    """
    maze = grid if isinstance(grid, Maze) else Maze(grid)
    if isinstance(grid, Answer):
        raise InputError("give the grid or the maze first, as in draw(maze, answer)")
    cells = grid_array(maze.grid)
    costs = None if maze.costs is None else cost_array(maze.costs, cells.shape)
    cells = cells if costs is None else cells & np.isfinite(costs)
    is_field = isinstance(answer, np.ndarray) and answer.shape == cells.shape and answer.dtype.kind in "iuf"
    if not (answer is None or is_field or isinstance(answer, Answer)):
        raise InputError(f"the answer must be an Answer, or distances of the shape {cells.shape}, not {answer!r:.60}")
    if isinstance(answer, Answer) and not _is_of(answer, cells):
        raise InputError("the answer is of another grid")
    if isinstance(answer, Answer) and answer._grid and answer._grid[1:3] == cells.shape:
        # It knows the walls that infinite costs made.
        cells = cells & answer._grid.unpacked()
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(layout="constrained")
    _paint(ax, cells, np.ones_like(cells), cmap=_OPENNESS, vmin=0, vmax=1)
    if costs is not None and not is_field and getattr(answer, "explored", None) is None:
        _paint_with_scale(ax, costs, cells, _COST, "Cost")
    if isinstance(answer, Answer):
        _draw_answer(ax, answer, cells)
    elif answer is not None:
        _paint_with_scale(ax, answer, np.isfinite(answer) & cells, _PROGRESS, "Distance")
    elif maze.name:
        ax.set_title(maze.name, parse_math=False)
    starts, goals = _ends(maze, answer)
    _mark(ax, starts, "start", "o", _START)
    _mark(ax, goals, "goal", "s", _GOAL)
    rows, columns = cells.shape
    shape = np.clip(rows / columns, 1 / _LONGEST_SHAPE, _LONGEST_SHAPE)
    ax.set(xlabel="Column", ylabel="Row", aspect=shape * columns / rows)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    if ax.lines:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=3.2, ncols=3, frameon=False)
    return ax


def as_png(grid: Grid | Maze, answer: Answer | None = None) -> bytes:
    figure, picture = Figure(figsize=(5.5, 5)), io.BytesIO()
    draw(grid, answer, figure.subplots())
    figure.savefig(picture, format="png", bbox_inches="tight")
    return picture.getvalue()
