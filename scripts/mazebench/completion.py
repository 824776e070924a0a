"""The statistics take any table of rows: of an earlier release, or one that a caller has cut down or made up."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from .columns import parameter_columns, preparation_seconds, text_column
from .shares import shared_times
from .specs import without_parameters, written_parameters


def completed(runs: pd.DataFrame) -> pd.DataFrame:
    """With the columns that the statistics need, worked out from the others or left empty."""

    def generators() -> pd.Series:
        names = pd.Series(text_column(runs["family"], without_parameters), runs.index).astype(str)
        return names.where(runs["seed"].notna(), "").astype("category")

    def same(text: str) -> Callable[[], pd.Series]:
        return lambda: pd.Series(text, runs.index, dtype="category")

    makers: dict[str, Callable[[], Any]] = {
        "set": generators,
        "generator": generators,
        "solver_name": lambda: text_column(runs["solver"], without_parameters),
        "timing": same("mixed"),
        "task": same("path"),
        **dict.fromkeys(["skip_cause", "base_size", "expands", "step_cost"], same("")),
        **dict.fromkeys(["length", "extra_cpu_s", "yardstick_s", "bucket", "build_s"], lambda: np.nan),
        "memory_bytes": lambda: runs.get("heap_bytes", np.nan) + runs.get("stack_bytes", np.nan),
        "bound": lambda: np.where(runs["shortest"], 1.0, np.inf),
        "builtin": lambda: False,
        "preparation_s": lambda: preparation_seconds(runs) if "prepare_s" in runs else np.nan,
    }
    lacking = {name: make() for name, make in makers.items() if name not in runs}
    if "once_s" not in runs and "search_s" in runs:
        is_asked = lacking.get("skip_cause", runs.get("skip_cause")) != "bad_query"
        lacking |= {k: v for k, v in shared_times(runs, is_asked.to_numpy()).items() if k not in runs}
    if "bound" in lacking:
        # The defaults are not on record, so only the parameters that were written out are known.
        written = ({spec: written_parameters(spec) for spec in runs[key].unique()} for key in ("solver", "family"))
        lacking |= parameter_columns(runs, *written)
    # The columns that it has are not copied.
    runs = runs.copy(deep=False) if lacking else runs
    for name, column in lacking.items():
        runs[name] = column
    return runs
