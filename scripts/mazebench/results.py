"""Reads a results folder."""

import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

FORMAT_VERSION = 1
STATUSES = ("ok", "wrong", "timeout", "out_of_memory", "stack_overflow", "crashed", "skipped")

Manifest = dict[str, Any]

_TEXT = ("instance", "family", "moves", "scenario", "solver", "status", "reason", "grid_hash", "host", "machine")
_WHOLE = ("width", "height", "query", "threads", "repetition")
_COLUMNS = """instance family width height seed moves scenario query start_x start_y goal_x goal_y
    solver threads repetition status reason length optimal_length published_length
    prepare_s search_s cpu_s iterations heap_bytes stack_bytes rss_bytes path_bytes expanded work span
    open_cells dead_ends loops bfs_levels frontier_mean frontier_max grid_hash
    host machine control_speedup""".split()
_REQUIRED = frozenset(("instance", "family", "solver", "status", *_WHOLE))


class InputError(ValueError):
    """Bad usage or bad input. The message is one line that names the place and the cause."""


def read_manifest(folder: Path) -> Manifest:
    file = folder / "manifest.json"
    try:
        manifest = json.loads(file.read_bytes())
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}; is {folder} a results folder?") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: this is not valid JSON: {error}") from error
    version = manifest.get("format_version") if isinstance(manifest, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{file}: this is no mazebench manifest: it has no format_version")
    if version > FORMAT_VERSION:
        raise InputError(
            f"{file}: format version {version} is newer than this mazebench reads "
            f"(version {FORMAT_VERSION}); upgrade mazebench"
        )
    for part in ("sweep", "machine", "build", "solvers"):
        if not isinstance(manifest.get(part), dict):
            raise InputError(f"{file}: the manifest is damaged: '{part}' is missing")
    return dict(manifest)


def _read_batches(file: Path) -> Iterator[dict[int, dict[str, Any]]]:
    """Yields rows by line number, a few at a time: as dictionaries, a million would not fit in memory."""
    batch: dict[int, dict[str, Any]] = {}
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                row = json.loads(line)
            except (ValueError, RecursionError):
                # A run that was killed can leave its last line torn.
                if not line.endswith(b"\n") or not line.strip():
                    continue
                row = None
            if not isinstance(row, dict) or not _REQUIRED <= row.keys() or row["status"] not in STATUSES:
                raise InputError(f"{file}: line {number}: the row is damaged")
            batch[number] = row
            if len(batch) == 20_000:
                yield batch
                batch = {}
    yield batch


def _to_columns(batch: dict[int, dict[str, Any]], file: Path) -> dict[str, Any]:
    frame = pd.DataFrame(list(batch.values()), index=list(batch), columns=_COLUMNS)
    columns = {}
    for name, values in frame.items():
        if name in _TEXT:
            text = values.fillna("").astype(str)
            columns[name] = pd.Categorical(text, categories=pd.Index(text.unique(), dtype=object))
            continue
        numbers = pd.to_numeric(values, errors="coerce")
        damaged = numbers.isna() & (values.notna() | (name in _WHOLE))
        if damaged.any():
            raise InputError(f"{file}: line {damaged.idxmax()}: the row is damaged: '{name}' is no number")
        columns[name] = numbers.to_numpy(dtype=np.int64 if name in _WHOLE else np.float64, copy=True)
    return columns


def load(folder: str | PathLike[str]) -> pd.DataFrame:
    """Returns a run's rows, with the columns of runs.csv and four more.

    `cells` is width times height, `total_s` is preparation plus search, and `shortest` and `parallel` are
    what the solver declares. Text columns are categorical. An empty number is NaN, and empty text is "".
    """
    path = Path(folder)
    solvers = read_manifest(path)["solvers"]
    file = path / "runs.jsonl"
    try:
        batches = [_to_columns(batch, file) for batch in _read_batches(file)]
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    runs = pd.DataFrame()
    for name in _COLUMNS:
        parts = [batch.pop(name) for batch in batches]
        runs[name] = union_categoricals(parts) if name in _TEXT else np.concatenate(parts)
    # The sweep's order, and not that of the shuffled cases.
    present = list(runs["solver"].cat.categories)
    order = [name for name in solvers if name in present] + sorted(set(present) - set(solvers))
    runs["solver"] = runs["solver"].cat.reorder_categories(order)
    runs["cells"] = runs["width"] * runs["height"]
    runs["total_s"] = runs["prepare_s"] + runs["search_s"]
    for promise in ("shortest", "parallel"):
        runs[promise] = runs["solver"].isin([name for name, info in solvers.items() if info.get(promise)])
    return runs
