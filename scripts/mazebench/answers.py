"""What a search returns."""

from typing import Any, NamedTuple

import numpy as np

from .arguments import Cells, PackedGrid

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
    # For its picture.
    _grid: PackedGrid | None = None

    def __bool__(self) -> bool:
        return self.found

    def _repr_png_(self) -> bytes | None:
        from .showing import as_png

        return None if self._grid is None else as_png(self._grid.unpacked(), self)


def _cells(buffer: Any, count: int) -> Cells:
    return np.ndarray((count, 2), _COORDINATE, buffer if count else None)


def answer_of(parts: tuple[Any, ...], grid: PackedGrid | None) -> Answer:
    """From what a prepared solver's `search` gives."""
    cells, count, length, *explanation = parts
    answer = Answer(count > 0, length, _cells(cells, count))
    answer._grid = grid
    if explanation:
        counts, *explored = explanation
        answer.counts = {name: int(n) if float(n).is_integer() else n for name, n in counts.items()}
        answer.explored = _cells(*explored)
    return answer
