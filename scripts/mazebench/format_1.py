"""Results of format 1, which mazebench 1.0 wrote. Its manifests have no table of columns, and it never changes."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from .columns import parameter_columns, preparation_seconds, text_column
from .shares import shared_times
from .specs import without_parameters, written_parameters

_NAMES = """instance family width height seed moves scenario query start_x start_y goal_x goal_y
    solver threads repetition status reason length optimal_length published_length
    prepare_s search_s cpu_s iterations heap_bytes stack_bytes rss_bytes path_bytes expanded work span
    open_cells dead_ends loops bfs_levels frontier_mean frontier_max grid_hash
    host machine control_speedup""".split()
_TEXT = ("instance", "family", "moves", "scenario", "solver", "status", "reason", "grid_hash", "host", "machine")
_WHOLE = ("width", "height", "query", "threads", "repetition")

COLUMNS: list[dict[str, Any]] = [
    {
        "name": name,
        "type": "text" if name in _TEXT else "integer" if name in _WHOLE else "number",
        "required": name in ("instance", "family", "solver", "status", *_WHOLE),
    }
    for name in _NAMES
]

BUILTIN_SOLVERS = """auto bfs boost-bfs parallel-frontier parallel-contract parallel-fill parallel-bfs astar jps
    boost-astar dijkstra bfs-bidirectional boost-bfs-implicit dfs-recursive dfs-stack boost-dfs clockwise
    clockwise-tree wall-follower""".split()

# Cases under 2 ms were timed warm, and longer ones cold.
TIMING = "mixed"


def skip_causes(runs: pd.DataFrame) -> pd.Series:
    """Format 1 tells why a row was skipped only in the words of its reason."""
    skipped = runs[runs["status"] == "skipped"]

    def cause(reason: str, scenario: str, start_x: float) -> str:
        if np.isnan(start_x) or reason.startswith(f"{scenario}: line "):
            return "bad_query"
        if reason.startswith("after a timeout"):
            return "after_timeout"
        return "unsupported" if " does not support moves " in reason else "declined"

    causes = np.full(len(runs), "", dtype=object)
    causes[(runs["status"] == "skipped").to_numpy()] = list(
        map(cause, skipped["reason"], skipped["scenario"], skipped["start_x"])
    )
    return pd.Series(causes, index=runs.index, dtype="category")


def with_later_columns(runs: pd.DataFrame) -> pd.DataFrame:
    """Adds the columns that the statistics need and these rows lack, as far as the others tell them."""

    def generators() -> pd.Series:
        names = pd.Series(text_column(runs["family"], without_parameters), runs.index).astype(str)
        return names.where(runs["seed"].notna(), "").astype("category")

    def empty() -> pd.Series:
        return pd.Series("", runs.index, dtype="category")

    makers: dict[str, Callable[[], Any]] = {
        "set": generators,
        "skip_cause": lambda: skip_causes(runs),
        "timing": lambda: pd.Series(TIMING, runs.index, dtype="category"),
        "memory_bytes": lambda: runs.get("heap_bytes", np.nan) + runs.get("stack_bytes", np.nan),
        "extra_cpu_s": lambda: np.nan,
        "yardstick_s": lambda: np.nan,
        "bucket": lambda: np.nan,
        "solver_name": lambda: text_column(runs["solver"], without_parameters),
        "generator": generators,
        "base_size": empty,
        "bound": lambda: np.where(runs["shortest"], 1.0, np.inf),
        "builtin": lambda: text_column(runs["solver"], without_parameters).isin(BUILTIN_SOLVERS),
        "expands": empty,
        "build_s": lambda: np.nan,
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
    return runs.assign(**lacking) if lacking else runs
