"""Checks the arrays and numbers that users pass, and gives them the form that the extension takes."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from .errors import InputError

Grid = npt.NDArray[np.bool_]
Numbers = npt.NDArray[np.float64]
Cells = npt.NDArray[np.int32]
Point = Sequence[int] | npt.NDArray[np.integer[Any]]


class PackedGrid(NamedTuple):
    bits: Any
    rows: int
    columns: int
    by_columns: bool = False

    def unpacked(self) -> Grid:
        lines, length = (self.columns, self.rows) if self.by_columns else (self.rows, self.columns)
        bits = np.frombuffer(self.bits, np.uint8).reshape(lines, -1)
        cells = np.unpackbits(bits, axis=1, count=length, bitorder="little").view(bool)
        return cells.T if self.by_columns else cells


def whole(value: Any, name: str, least: int, bits: int) -> int:
    try:
        if least <= (number := operator.index(value)) < 2**bits:
            return number
    except TypeError:
        pass
    raise InputError(f"{name} must be a whole number from {least} to 2^{bits} - 1, not {value!r}")


def text(value: Any, name: str) -> bytes:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {value!r}")
    return value.encode(errors="backslashreplace")


def grid_array(grid: Any) -> Grid:
    if isinstance(grid, tuple) and hasattr(grid, "grid"):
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
    return cells


def packed(grid: Any) -> PackedGrid:
    cells = grid_array(grid)
    rows, columns = cells.shape
    by_columns = abs(cells.strides[0]) < abs(cells.strides[1]) and min(rows, columns) > 1
    lines = cells.T if by_columns else cells
    # NumPy packs with vector instructions, if a line's cells lie side by side.
    if lines.strides[1] != 1:
        lines = np.ascontiguousarray(lines)
    return PackedGrid(np.ascontiguousarray(np.packbits(lines, axis=1, bitorder="little")), rows, columns, by_columns)


def cost_array(costs: Any, shape: tuple[int, ...]) -> Any:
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


def point_list(points: Iterable[Point], name: str) -> list[Point]:
    listed = list(points) if isinstance(points, Iterable) else []
    if not listed or isinstance(listed[0], int | np.integer):
        raise InputError(f"{name} must be a list of one or more (row, column) points, not {points!r:.60}")
    return listed
