"""What a search returns."""

from typing import Any, NamedTuple

import numpy as np

from .arguments import Cells, PackedGrid, Point

_COORDINATE = np.dtype(np.int32)


class _FoundPath(NamedTuple):
    found: bool
    length: float
    path: Cells


class Answer(_FoundPath):
    """`path` has the row and column of every cell from the start to the goal.

    If none was found, it has no cells and `length` is infinite. An answer unpacks to those three.
    With explain=True, `counts` is a dictionary of the search's counters, and `explored` has the expanded cells in
    their order. Otherwise both are None.
    """

    counts: dict[str, float] | None = None
    explored: Cells | None = None
    # For its picture. The ends are kept where no path has them.
    _grid: PackedGrid | None = None
    _ends: tuple[Any, Any] = ((), ())

    def __bool__(self) -> bool:
        return self.found

    def _repr_png_(self) -> bytes | None:
        from .showing import as_png

        return None if self._grid is None else as_png(self._grid.unpacked(), self)


def _cells(buffer: Any, count: int) -> Cells:
    return np.ndarray((count, 2), _COORDINATE, buffer if count else None)


def answer_of(parts: tuple[Any, ...], grid: PackedGrid | None, start: Point, goals: list[Point]) -> Answer:
    """From what a prepared solver's `search` gives."""
    cells, count, length, *explanation = parts
    answer = Answer(count > 0, length, _cells(cells, count))
    answer._grid = grid
    if count == 0:
        answer._ends = np.array([start]), np.array(goals)
    if explanation:
        counts, *explored = explanation
        answer.counts = {name: int(n) if float(n).is_integer() else n for name, n in counts.items()}
        answer.explored = _cells(*explored)
    return answer
