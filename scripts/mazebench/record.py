"""Reads runs.jsonl into columns, a few rows at a time: as dictionaries, a million would not fit in memory."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .columns import COUNTERS
from .errors import InputError

STATUSES = ("ok", "wrong", "timeout", "out_of_memory", "stack_overflow", "crashed", "skipped")
_BATCH = 1000

Rows = dict[int, dict[str, Any]]  # by line number


def _parsed(lines: list[bytes], first_number: int) -> dict[int, Any]:
    """A damaged line is None. Parsing many lines at once is much quicker, since they share their keys."""
    try:
        if len(rows := json.loads(b"[" + b",".join(lines) + b"]")) == len(lines):
            return dict(enumerate(rows, first_number))
    except (ValueError, RecursionError):
        pass
    found = {}
    for number, line in enumerate(lines, first_number):
        try:
            found[number] = json.loads(line)
        except (ValueError, RecursionError):
            # A run that was killed can leave its last line torn.
            if line.endswith(b"\n") and line.strip():
                found[number] = None
    return found


def _batches(file: Path, line_count: int, required: set[str]) -> Iterator[Rows]:
    with file.open("rb") as stream:
        lines = itertools.islice(stream, line_count)
        for first_number in range(1, line_count + 1, _BATCH):
            rows = _parsed(list(itertools.islice(lines, _BATCH)), first_number)
            for number, row in rows.items():
                if not isinstance(row, dict) or not required <= row.keys() or row["status"] not in STATUSES:
                    raise InputError(f"{file}: line {number}: the row is damaged")
            yield rows


class _Column:
    """One that is not declared keeps the type that its values have."""

    def __init__(self, declared: dict[str, Any], room: int) -> None:
        self._name, self._type = declared["name"], declared.get("type")
        self._is_whole = self._type == "integer" and bool(declared.get("required"))
        self._codes: dict[str, int] = {}
        kinds = {"text": np.int32, "integer": np.float64, "number": np.float64}
        self._values = np.full(room, -1 if self._type == "text" else np.nan, kinds.get(str(self._type), object))

    def _numbers(self, values: list[Any]) -> Any:
        try:
            numbers = np.array(values, dtype=float)
        except (ValueError, TypeError, OverflowError):
            return None
        return None if numbers.ndim != 1 or (self._is_whole and np.isnan(numbers).any()) else numbers

    def fill(self, start: int, rows: Rows, file: Path) -> None:
        name, codes = self._name, self._codes
        values = [row.get(name) for row in rows.values()]
        found: Any
        if self._type == "text":
            found = [codes.setdefault("" if value is None else str(value), len(codes)) for value in values]
        elif self._type not in ("integer", "number"):
            found = pd.Series([np.nan if value is None else value for value in values], dtype=object)
        elif (found := self._numbers(values)) is None:
            number = next(number for number, value in zip(rows, values) if self._numbers([value]) is None)
            raise InputError(f"{file}: line {number}: the row is damaged: '{name}' is no number")
        self._values[start : start + len(values)] = found

    def finished(self, count: int) -> Any:
        values = self._values[:count]
        if self._type == "text":
            return pd.Categorical.from_codes(values, pd.Index(list(self._codes), dtype=object))
        if values.dtype == object:
            return pd.Series(values).infer_objects().to_numpy()
        return values.astype(np.int64) if self._is_whole else values


def read_rows(file: Path, declared: list[dict[str, Any]]) -> pd.DataFrame:
    with file.open("rb") as stream:
        room = sum(1 for _ in stream)
    columns = {column["name"]: _Column(column, room) for column in declared}
    required = {"status", *(column["name"] for column in declared if column.get("required"))}
    count = 0
    for rows in _batches(file, room, required):
        if not set().union(*rows.values()) <= columns.keys():
            for name in (name for row in rows.values() for name in row if name not in columns):
                columns[name] = _Column({"name": name, "type": "number" if name.startswith(COUNTERS) else None}, room)
        for column in columns.values():
            column.fill(count, rows, file)
        count += len(rows)
    return pd.DataFrame({name: columns.pop(name).finished(count) for name in list(columns)}, copy=False)
