"""What a column is called in a figure or a table, and in what unit it is shown."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .columns import COUNTERS
from .errors import InputError, require_known
from .statistics.ratios import NAMED_RATIOS
from .statistics.samples import METRICS, Samples
from .task_words import TaskWords, words_for
from .wording import TIME_NAMES, counted

_TITLES = {
    **{METRICS[metric]: name for metric, name in TIME_NAMES.items()},
    "prepare_s": "Preparation, without building an index",
    "build_s": "Building the index",
    "index_bytes": "Index size",
    "teardown_s": "Freeing the solver",
    "cpu_s": "Processor time",
    "memory_bytes": "Peak memory",
    "startup_bytes": "Memory at start-up",
    "beyond_startup_bytes": "Peak memory beyond start-up",
    "heap_bytes": "Peak heap",
    "stack_bytes": "Peak stack",
    "counted_s": "Search in the untimed run",
    "speedup": "Speed-up over the best one-thread run",
    "stretch": "Path length over the shortest",
    "optimal_length": "Shortest path",
    "cells": "Size (cells)",
    "solver_name": "Solver",
}
SOLVER_COLUMNS = ("solver", "solver_name")


class Quantity(NamedTuple):
    title: str
    unit: str = ""
    scale: float = 1.0

    @property
    def label(self) -> str:
        return f"{self.title} ({self.unit})" if self.unit else self.title


def quantity(samples: Samples, column: str) -> Quantity:
    if "/" in column:
        return Quantity(column.replace("/", " / "))
    name = column.partition(".")[2] or column
    if column.startswith("time."):
        return Quantity(f"Time in {name}", "ms, over all threads", 1e3)
    title = _TITLES.get(column, name.removesuffix("_s").removesuffix("_bytes").replace("_", " ").capitalize())
    if column in ("length", "optimal_length") and (length := words_for(samples.task).length) != TaskWords.length:
        title = length
    if column == "prepare_s" and not samples.has_indexes:
        title = TIME_NAMES["prepare"]
    if column.startswith(COUNTERS):
        return Quantity(name.replace("_", " ").capitalize())
    if column.endswith("_s"):
        # An index is built once, however the cases are timed.
        timings = [] if column.startswith(("build_", "counted_")) else samples.timings
        return Quantity(title, ", ".join(["ms", *timings]), 1e3)
    return Quantity(title, "MiB", 2.0**-20) if column.endswith("_bytes") else Quantity(title)


def is_timed(values: Iterable[str | None]) -> bool:
    """Whether what makes times untrustworthy bears on any of them."""
    parts = [part for value in values if value for part in value.split("/")]
    return any(part.endswith("_s") or part.startswith("time.") or part in ("speedup", "efficiency") for part in parts)


def require_numbers(samples: Samples, value: str) -> None:
    """Of a column, of one that is worked out, or of A/B."""
    parts = value.split("/", 1)
    columns = [column for column in samples.runs.columns if column not in NAMED_RATIOS]
    require_known("column", parts, [*columns, "stretch", *([] if parts[1:] else NAMED_RATIOS)])
    for column in parts:
        if column in samples.runs and not pd.api.types.is_numeric_dtype(samples.runs[column]):
            raise InputError(f"the column {column!r} holds text, and a number is needed there")
    if np.isnan(samples.cases.values(value)).all() and (samples.runs["status"] == "ok").any():
        lack = ": it needs a run on one thread that solved the same mazes" * (value in NAMED_RATIOS)
        raise InputError(f"the column {value!r} is empty in all the chosen rows{lack}")


def key_column(samples: Samples, column: str) -> pd.Series:
    """A column to group by. Text is in the order of the sweep, or in the reader's; maps of one name stay apart."""
    require_known("column", [column], list(samples.runs.columns))
    key = samples.runs[column] if column != "family" else pd.Series(samples.row_maps, samples.runs.index)
    if pd.api.types.is_numeric_dtype(key):
        return key
    key = key.astype("category")
    if column in SOLVER_COLUMNS:
        pairs = samples.runs[["solver", "solver_name"]].drop_duplicates("solver").set_index("solver", drop=False)
        order = [pairs[column][s] for s in (*samples.view.order, *samples.all_solvers) if s in pairs.index]
    else:
        order = sorted(key.cat.categories)
    return key.cat.set_categories([text for text in dict.fromkeys(order) if text != ""])


def key_text(samples: Samples, column: str, value: Any) -> str:
    if value is None:
        return "-"
    if column in SOLVER_COLUMNS:
        return samples.name(value)
    if column in ("reason", "notes", "folder"):
        return samples.view.anonymous(value)
    if column == "threads" and (cores := [n for who, n in samples.crowded.items() if who.threads == value]):
        return f"{value} (on {counted(cores[0], 'core')})"
    return f"{value:.10g}" if isinstance(value, float) else str(value)
