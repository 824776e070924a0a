"""Results of format 1, which mazebench 1.0 wrote. Its manifests have no table of columns, and it never changes."""

from typing import Any

import numpy as np
import pandas as pd

from .columns import text_column
from .specs import without_parameters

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


def _skip_causes(runs: pd.DataFrame) -> pd.Series:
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


def later_columns(runs: pd.DataFrame) -> dict[str, Any]:
    """What a later format would say besides, as far as the rows tell it."""
    return {
        "skip_cause": _skip_causes(runs),
        "builtin": text_column(runs["solver"], without_parameters).isin(BUILTIN_SOLVERS),
        # Cases under 2 ms were timed warm, and longer ones cold.
        "timing": pd.Series("mixed", runs.index, dtype="category"),
    }
