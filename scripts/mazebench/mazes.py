"""Making and reading mazes as NumPy arrays. A grid is True where open, and a point is (row, column)."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .arguments import Grid, Numbers, PackedGrid, Point, text, whole
from .errors import InputError
from .installation import extension
from .interrupting import interruptible
from .specs import cost_table

# A random walk over a longer side can take seconds.
_QUICK_SIDE = 1023


class _GridWithEnds(NamedTuple):
    grid: Grid
    start: tuple[int, int] | None
    goal: tuple[int, int] | None


class Maze(_GridWithEnds):
    """A grid with its default ends. They are None if it has no open cell, or if a file marks several.

    It unpacks to those three. `costs` is None, or has a number for each cell: infinity for a wall.
    `run` measures its `queries`, which are (start, goal) pairs, in place of its ends, and calls it by its `name`.
    """

    costs: Numbers | None = None
    queries: list[tuple[Point, Point]] | None = None
    name: str | None = None

    def __new__(
        cls,
        grid: Grid,
        start: Any = None,
        goal: Any = None,
        costs: Numbers | None = None,
        queries: Iterable[tuple[Point, Point]] | None = None,
        name: str | None = None,
    ) -> "Maze":
        maze = super().__new__(cls, grid, start, goal)
        maze.costs, maze.name = costs, name
        maze.queries = list(queries) if isinstance(queries, Iterable) else queries
        return maze

    def _replace(self, **changes: Any) -> "Maze":
        fields: dict[str, Any] = {**self._asdict(), **vars(self), **changes}
        return Maze(**fields)

    def _repr_png_(self) -> bytes:
        from .showing import as_png

        return as_png(self)


def _maze(bits: bytes, rows: int, columns: int, start: Any, goal: Any, costs: Any) -> Maze:
    grid = PackedGrid(bits, rows, columns).unpacked()
    return Maze(grid, start, goal, None if costs is None else np.ndarray(grid.shape, np.float64, costs))


def generate(generator: str, size: int | tuple[int, int], seed: int = 1) -> Maze:
    """The maze that `mazebench generate` makes, such as generate("kruskal:braid=0.5", 257).

    The size is one side, or (rows, columns).
    """
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    rows, columns = (whole(side, "a size", 1, 31) for side in sides)
    request = text(generator, "the generator"), rows, columns, whole(seed, "seed", 0, 64)

    def make() -> tuple[Any, ...]:
        *parts, costs = extension().generate(*request)
        return *parts, None if costs is None else np.asarray(costs)

    return _maze(*interruptible(make, may_be_long=max(rows, columns) > _QUICK_SIDE))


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
    queries: list[tuple[Point, Point]] = []
    size = text("" if cell_size is None else str(cell_size), "cell_size")
    options = text(walls, "walls"), bool(invert), size, bool(keep_margin), text(cost_table(costs), "costs")
    maze = _maze(*extension().read_maze(os.fsencode(path), *options, notes, queries))
    maze.queries = queries or None
    for note in notes:
        warnings.warn(note.decode(errors="backslashreplace"), stacklevel=2)
    return maze
