"""Solving mazes that are NumPy arrays. A grid is True where open, and a point is (row, column)."""

from collections.abc import Callable, Iterable
from typing import Any, cast

import numpy as np
import numpy.typing as npt

from .answers import Answer, answer_of
from .arguments import Grid, Numbers, Point, cost_array, grid_array, packed, point_list, text, whole
from .checking import CheckedSolver
from .errors import InputError
from .installation import extension
from .interrupting import interruptible
from .own_solvers import OwnSolver

SolverChoice = str | Callable[..., Any]
# 0 is all cores. In a class that is being measured, `serve` makes it the case's count.
default_threads = 0
# An answer keeps a larger grid for its picture only if it was explained, since a list of answers would keep them all.
_MOST_CELLS_SHOWN = 1025**2
_FEW_CELLS = 2**13


class Solver:
    """A solver that is prepared once, for many searches of one grid. It keeps its own copy of the grid.

    `solver` is a name with any parameters, as in "astar:weight=2", or a class or function such as `run` takes.
    `moves` is "4", "8" or "octile". A parallel solver uses at most `threads` threads, and by default all cores.
    Threads may share a Solver, and then take turns.

    `costs` has a positive number for each cell. That of a wall is ignored, and infinity makes a wall. A step costs its
    length times the cost of the cell that it enters, or with step_cost="mean" times the mean of its cells.
    """

    def __init__(
        self,
        grid: Grid,
        solver: SolverChoice = "auto",
        moves: str | int = "4",
        threads: int | None = None,
        *,
        costs: npt.ArrayLike | None = None,
        step_cost: str = "enter",
    ) -> None:
        own = None if isinstance(solver, str) else OwnSolver(solver)
        self._grid = packed(grid)
        self._shape = self._grid[1:3]
        self._is_small = self._grid.rows * self._grid.columns <= _MOST_CELLS_SHOWN
        numbers = None if costs is None else cost_array(costs, self._shape)
        self._prepared = extension().PreparedSolver(
            self._grid,
            text("auto" if own else solver, "the solver"),
            text(str(moves), "moves"),
            default_threads if threads is None else whole(threads, "threads", 1, 31),
            numbers,
            text(step_cost, "step_cost"),
        )
        if own:
            self._prepared = CheckedSolver(own, self._prepared, grid_array(grid), str(moves), numbers, step_cost)
        if numbers is not None and numbers.dtype.kind == "f":
            self._grid = packed(grid_array(grid) & (numbers != np.inf))

    def _answer(self, start: Point, goals: list[Point], is_nearest: bool, explain: bool) -> Answer:
        parts = self._prepared.search(start, goals, is_nearest, bool(explain))
        return answer_of(parts, self._grid if explain or self._is_small else None, start, goals)

    def search(self, start: Point, goal: Point, *, explain: bool = False) -> Answer:
        """Both ends must be open cells. Every step of the path is checked before it is returned."""
        return self._answer(start, [goal], False, explain)

    def nearest(self, start: Point, goals: Iterable[Point], *, explain: bool = False) -> Answer:
        """The path ends at the goal that is nearest along the grid."""
        return self._answer(start, point_list(goals, "goals"), True, explain)

    def distances(self, sources: Iterable[Point]) -> Numbers:
        """To each cell from the nearest source; infinite where nothing leads. Every cell is checked."""
        return np.ndarray(self._shape, np.float64, self._prepared.distances(point_list(sources, "sources")))


def _may_be_long(grid: Grid, solver: SolverChoice, has_equal_steps: bool) -> bool:
    """Whether it could take over a second. Python code hears Ctrl-C by itself."""
    if not isinstance(solver, str):
        return False
    if "delay" in solver:
        return True
    if (cells := grid_array(grid).size) < _FEW_CELLS:
        return False
    if solver == "auto":
        return cells >= (2**27 if has_equal_steps else 2**24)
    return cells >= 2**22 or bool(extension().can_be_quadratic(text(solver, "the solver")))


def solve(
    grid: Grid,
    start: Point,
    goal: Point | None = None,
    moves: str | int = "4",
    solver: SolverChoice = "auto",
    threads: int | None = None,
    *,
    goals: Iterable[Point] | None = None,
    costs: npt.ArrayLike | None = None,
    step_cost: str = "enter",
    explain: bool = False,
) -> Answer:
    """A path to the goal, or to the nearest of the goals; with the default solver, a shortest one.

    With `explain`, the answer has `counts` and `explored`. The other arguments are those of Solver.
    """
    if (goal is None) == (goals is None):
        raise InputError("give either the goal or a list of goals=")
    ends = None if goals is None else point_list(goals, "goals")

    def search() -> Answer:
        prepared = Solver(grid, solver, moves, threads, costs=costs, step_cost=step_cost)
        if ends is None:
            return prepared.search(start, cast(Point, goal), explain=explain)
        return prepared.nearest(start, ends, explain=explain)

    return interruptible(search, _may_be_long(grid, solver, costs is None and moves != "octile" and not explain))


def distances(
    grid: Grid,
    sources: Iterable[Point],
    moves: str | int = "4",
    solver: SolverChoice = "auto",
    threads: int | None = None,
    *,
    costs: npt.ArrayLike | None = None,
    step_cost: str = "enter",
) -> Numbers:
    """As Solver.distances. The other arguments are those of Solver."""
    cells = point_list(sources, "sources")
    return interruptible(
        lambda: Solver(grid, solver, moves, threads, costs=costs, step_cost=step_cost).distances(cells),
        _may_be_long(grid, solver, costs is None and moves != "octile"),
    )
