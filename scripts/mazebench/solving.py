"""Making, reading and solving mazes as NumPy arrays. A grid is True where open, and a point is (row, column)."""

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import numpy as np
import numpy.typing as npt

from .errors import InputError
from .installation import extension
from .specs import cost_table

Grid = npt.NDArray[np.bool_]
Numbers = npt.NDArray[np.float64]
Point = Sequence[int] | npt.NDArray[np.integer[Any]]
_COORDINATE = np.dtype(np.int32)
# 0 is all cores. In a class that is being measured, `serve` makes it the case's count.
default_threads = 0


class _GridWithEnds(NamedTuple):
    grid: Grid
    start: tuple[int, int] | None
    goal: tuple[int, int] | None


class Maze(_GridWithEnds):
    """A grid with its default ends. They are None if it has no open cell, or if a file marks several.

    It unpacks to those three. `costs` is None, or has a number for each cell: infinity for a wall.
    """

    costs: Numbers | None = None

    def __new__(cls, grid: Grid, start: Any, goal: Any, costs: Numbers | None = None) -> "Maze":
        maze = super().__new__(cls, grid, start, goal)
        maze.costs = costs
        return maze

    def _replace(self, **changes: Any) -> "Maze":
        fields: dict[str, Any] = {**self._asdict(), "costs": self.costs, **changes}
        return Maze(**fields)


class Answer(NamedTuple):
    """`path` has the row and column of every cell from the start to the goal.

    If none was found, it has no cells and `length` is infinite.
    """

    found: bool
    length: float
    path: npt.NDArray[np.int32]

    def __bool__(self) -> bool:
        return self.found


def _whole(value: Any, name: str, least: int, bits: int) -> int:
    try:
        if least <= (number := operator.index(value)) < 2**bits:
            return number
    except TypeError:
        pass
    raise InputError(f"{name} must be a whole number from {least} to 2^{bits} - 1, not {value!r}")


def _text(value: Any, name: str) -> bytes:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {value!r}")
    return value.encode(errors="backslashreplace")


def _maze(bits: bytes, rows: int, columns: int, start: Any, goal: Any, costs: Any) -> Maze:
    lines = np.frombuffer(bits, np.uint8).reshape(rows, -1)
    grid = np.unpackbits(lines, axis=1, count=columns, bitorder="little").view(bool)
    return Maze(grid, start, goal, None if costs is None else np.ndarray(grid.shape, np.float64, costs))


def _packed(grid: Any) -> tuple[Any, int, int, bool]:
    """The bits, the shape, and whether the bits go by columns."""
    if isinstance(grid, Maze):
        raise InputError("the grid must be an array; give the maze's .grid")
    # By name, since that module takes long to import.
    if type(grid).__name__ == "MaskedArray":
        raise InputError("the grid has a mask; say what its masked cells are, as in grid.filled(False)")
    try:
        cells = np.asarray(grid)
    except ValueError:
        raise InputError("the grid's rows must all have one length") from None
    if cells.ndim != 2:
        raise InputError(f"the grid must have 2 dimensions, not {cells.ndim}")
    if cells.dtype != bool:
        raise InputError(
            f"the grid must be boolean and True where open, not {cells.dtype}; "
            "write grid == 0 if 0 is floor, or grid != 0 if it is wall"
        )
    rows, columns = cells.shape
    by_columns = abs(cells.strides[0]) < abs(cells.strides[1]) and min(rows, columns) > 1
    lines = cells.T if by_columns else cells
    # NumPy packs with vector instructions, if a line's cells lie side by side.
    if lines.strides[1] != 1:
        lines = np.ascontiguousarray(lines)
    return np.ascontiguousarray(np.packbits(lines, axis=1, bitorder="little")), rows, columns, by_columns


def _cost_array(costs: Any, shape: tuple[int, int]) -> Any:
    """In a type that the extension reads, so that the usual ones are not copied."""
    if type(costs).__name__ == "MaskedArray":
        raise InputError("the costs have a mask; say what its cells are, as in costs.astype(float).filled(np.inf)")
    try:
        numbers = np.asarray(costs)
    except ValueError:
        raise InputError("the costs' rows must all have one length") from None
    if numbers.dtype.kind not in "iuf":
        raise InputError(f"the costs must be numbers, not {numbers.dtype}")
    if numbers.shape != shape:
        raise InputError(f"the costs have the shape {numbers.shape}, but the grid has {shape}")
    is_read = numbers.dtype.char in "BHilfd" and numbers.dtype.isnative
    return np.require(numbers if is_read else numbers.astype(np.float64), requirements=["C", "A"])


def _points(points: Iterable[Point], name: str) -> list[Point]:
    listed = list(points) if isinstance(points, Iterable) else []
    if not listed or isinstance(listed[0], int | np.integer):
        raise InputError(f"{name} must be a list of one or more (row, column) points, not {points!r:.60}")
    return listed


def _answer(cells: Any, count: int, length: float) -> Answer:
    return Answer(count > 0, length, np.ndarray((count, 2), _COORDINATE, cells if count else None))


def generate(generator: str, size: int | tuple[int, int], seed: int = 1) -> Maze:
    """The maze that `mazebench generate` makes, such as generate("kruskal:braid=0.5", 257).

    The size is one side, or (rows, columns).
    """
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    rows, columns = (_whole(side, "a size", 1, 31) for side in sides)
    return _maze(*extension().generate(_text(generator, "the generator"), rows, columns, _whole(seed, "seed", 0, 64)))


def read_maze(
    path: str | os.PathLike[str],
    *,
    walls: str = "",
    invert: bool = False,
    cell_size: int | str | None = None,
    keep_margin: bool = False,
    costs: str | os.PathLike[str] | Mapping[Any, float] = "",
) -> Maze:
    """Reads a maze file of any format. Each guess about it is a warning.

    `walls` names the symbols, values or colours that are walls, and `invert` swaps walls and floor. For a picture,
    `cell_size` is the pixels to a cell, or "auto", and `keep_margin` makes its margin floor.
    `costs` is "values" if the file's numbers are costs; or a cost for each symbol, or a file of those.
    """
    if not isinstance(path, str | os.PathLike) or b"\0" in os.fsencode(path):
        raise InputError(f"expected the name of a file, not {path!r}")
    notes: list[bytes] = []
    size = _text("" if cell_size is None else str(cell_size), "cell_size")
    options = _text(walls, "walls"), bool(invert), size, bool(keep_margin), _text(cost_table(costs), "costs")
    maze = _maze(*extension().read_maze(os.fsencode(path), *options, notes))
    for note in notes:
        warnings.warn(note.decode(errors="backslashreplace"), stacklevel=2)
    return maze


class Solver:
    """A solver that is prepared once, for many searches of one grid. It keeps its own copy of the grid.

    `solver` is a name with any parameters, as in "astar:weight=2". `moves` is "4", "8" or "octile". A parallel solver
    uses at most `threads` threads, and by default all cores. Threads may share a Solver, and then take turns.

    `costs` has a positive number for each cell. That of a wall is ignored, and infinity makes a wall. A step costs its
    length times the cost of the cell that it enters, or with step_cost="mean" times the mean of its cells.
    """

    def __init__(
        self,
        grid: Grid,
        solver: str = "auto",
        moves: str | int = "4",
        threads: int | None = None,
        *,
        costs: npt.ArrayLike | None = None,
        step_cost: str = "enter",
    ) -> None:
        packed = _packed(grid)
        self._shape = packed[1:3]
        self._prepared = extension().PreparedSolver(
            *packed,
            _text(solver, "the solver"),
            _text(str(moves), "moves"),
            default_threads if threads is None else _whole(threads, "threads", 1, 31),
            None if costs is None else _cost_array(costs, self._shape),
            _text(step_cost, "step_cost"),
        )

    def search(self, start: Point, goal: Point) -> Answer:
        """Both ends must be open cells. Every step of the path is checked before it is returned."""
        return _answer(*self._prepared.search(start, goal))

    def nearest(self, start: Point, goals: Iterable[Point]) -> Answer:
        """The path ends at the goal that is nearest along the grid."""
        return _answer(*self._prepared.nearest(start, _points(goals, "goals")))

    def distances(self, sources: Iterable[Point]) -> Numbers:
        """To each cell from the nearest source; infinite where nothing leads. Every cell is checked."""
        return np.ndarray(self._shape, np.float64, self._prepared.distances(_points(sources, "sources")))


def solve(
    grid: Grid,
    start: Point,
    goal: Point | None = None,
    moves: str | int = "4",
    solver: str = "auto",
    threads: int | None = None,
    *,
    goals: Iterable[Point] | None = None,
    costs: npt.ArrayLike | None = None,
    step_cost: str = "enter",
) -> Answer:
    """A path to the goal, or to the nearest of the goals; with the default solver, a shortest one.

    The other arguments are those of Solver.
    """
    if (goal is None) == (goals is None):
        raise InputError("give either the goal or a list of goals=")
    prepared = Solver(grid, solver, moves, threads, costs=costs, step_cost=step_cost)
    return prepared.search(start, cast(Point, goal)) if goals is None else prepared.nearest(start, goals)


def distances(
    grid: Grid,
    sources: Iterable[Point],
    moves: str | int = "4",
    solver: str = "auto",
    threads: int | None = None,
    *,
    costs: npt.ArrayLike | None = None,
    step_cost: str = "enter",
) -> Numbers:
    """As Solver.distances. The other arguments are those of Solver."""
    return Solver(grid, solver, moves, threads, costs=costs, step_cost=step_cost).distances(sources)
