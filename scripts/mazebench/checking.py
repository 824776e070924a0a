"""Runs a user's solver in this process, and checks its answers as a sweep would."""

import numbers
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from .answers import Answer
from .arguments import Cells, Grid, Numbers, Point
from .errors import InputError
from .own_solvers import METHODS, OwnSolver


def _cells(points: Any) -> Cells | None:
    """None unless they are pairs of whole numbers, in an order."""
    if not isinstance(points, Iterable) or isinstance(points, str | bytes | set | frozenset):
        return None
    listed = points if isinstance(points, np.ndarray) else list(points)
    try:
        given = np.asarray(listed)
    except ValueError:
        return None
    if given.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int32)
    if given.ndim != 2 or given.shape[1] != 2 or given.dtype.kind not in "iu":
        return None
    cells = np.ascontiguousarray(given, np.int32)
    return cells if np.array_equal(cells, given) else None


class CheckedSolver:
    """It has the methods of the extension's prepared solver. `judge` is one of those, on the same problem."""

    def __init__(self, own: OwnSolver, judge: Any, grid: Grid, moves: str, costs: Any, step_cost: str) -> None:
        if moves not in own.moves:
            raise InputError(f"{own.name} does not take moves={moves!r}; if it can, add that to its attribute moves")
        if costs is not None and not own.takes_costs:
            raise InputError(f"{own.name} does not take costs; a class needs costs = True, and a function costs=")
        if costs is not None:
            costs = np.where(grid, costs, np.inf).astype(np.float64)
            grid = np.isfinite(costs)
        self._own, self._judge, self._shape, self._turn = own, judge, grid.shape, threading.Lock()
        self._prepared = own.prepare(grid.copy(), moves, costs, step_cost)

    def _ask(self, task: str, *arguments: Any) -> Any:
        if task not in self._own.tasks:
            raise InputError(f"{self._own.name} does not list {task!r} in its attribute tasks")
        try:
            return getattr(self._prepared, METHODS[task])(*arguments)
        except ValueError as error:
            if self._own.is_class or "read-only" not in str(error):
                raise
            raise InputError(f"{self._own.name} may not change the grid or its costs; work on a .copy()") from error

    def _judged(self, judge: Callable[[], Any]) -> Any:
        try:
            return judge()
        except InputError as fault:
            reason = re.sub(r"(-?\d+),(-?\d+)", r"(\2, \1)", str(fault))
            raise InputError(f"{self._own.name} is wrong: {reason}") from None

    def _explanation(self, returned: Any) -> tuple[dict[str, Any], Cells, int]:
        name, told = self._own.name, returned if isinstance(returned, Answer) else None
        counts = getattr(self._prepared, "search_counts", getattr(told, "counts", None)) or {}
        if not isinstance(counts, Mapping) or not all(isinstance(n, numbers.Real) for n in counts.values()):
            raise InputError(f"{name}.search_counts must be a dictionary of numbers, not {counts!r:.60}")
        if (explored := getattr(self._prepared, "explored", getattr(told, "explored", None))) is None:
            warnings.warn(f"{name} keeps no list `explored`, so its search cannot be shown", stacklevel=5)
            return dict(counts), np.empty((0, 2), np.int32), 0
        if (cells := _cells(explored)) is None:
            raise InputError(f"{name}.explored must be a list of (row, column) cells, not {explored!r:.60}")
        if outside := cells[((cells < 0) | (cells >= self._shape)).any(axis=1)][:1].tolist():
            raise InputError(f"{name}.explored has {tuple(outside[0])}, outside the grid; a cell is (row, column)")
        return {"expanded": len(cells), **counts}, cells.copy(), len(cells)

    def search(self, start: Point, goals: list[Point], is_nearest: bool, explains: bool) -> tuple[Any, ...]:
        start = self._judge.open_cell(start, "start")
        goals = [self._judge.open_cell(goal, "goal") for goal in goals]
        with self._turn:
            returned = self._ask("nearest", start, list(goals)) if is_nearest else self._ask("path", start, goals[0])
            turns = _cells([] if returned is None else returned.path if isinstance(returned, Answer) else returned)
            if turns is None:
                raise InputError(self._own.not_a_path(returned))
            explanation = self._explanation(returned) if explains else ()
        bound = 1 if self._own.shortest else self._own.bound
        return *self._judged(lambda: self._judge.judge_path(start, goals, turns, bound)), *explanation

    def distances(self, sources: list[Point]) -> Numbers:
        sources = [self._judge.open_cell(source, "source") for source in sources]
        with self._turn:
            field = self._own.field_of(self._ask("field", list(sources)), self._shape).copy()
        self._judged(lambda: self._judge.judge_field(sources, field))
        return field
