"""Reads a results folder."""

import json
import math
from pathlib import Path
from typing import Any

import pandas as pd

from . import format_1
from .columns import CASE_KEY, looked_up, parameter_columns, text_column
from .errors import InputError
from .record import read_rows
from .shares import shared_times

FORMAT_VERSION = 2

Manifest = dict[str, Any]

PROBLEM_KEY = ["instance", "scenario", "query", "start_x", "start_y", "goal_x", "goal_y"]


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
    columns = manifest.setdefault("columns", format_1.COLUMNS if version == 1 else None)
    declared = [c.get("name") for c in columns if isinstance(c, dict)] if isinstance(columns, list) else []
    needed = [column["name"] for column in format_1.COLUMNS] + ["attempt", "case_rows", "skip_cause"] * (version > 1)
    if len(declared) != len(columns or []) or not all(name in declared for name in needed):
        raise InputError(f"{file}: the manifest is damaged: 'columns' is missing")
    return dict(manifest)


def _counting_attempts(runs: pd.DataFrame) -> pd.DataFrame:
    """Of each case, the highest attempt that has all its rows."""
    sizes = runs.groupby([*CASE_KEY, "attempt"], observed=True)["query"].transform("size")
    whole = runs["attempt"].where(sizes == runs["case_rows"])
    counts = runs["attempt"] == whole.groupby([runs[key] for key in CASE_KEY], observed=True).transform("max")
    return runs if counts.all() else runs[counts].reset_index(drop=True)


def _add_declarations(runs: pd.DataFrame, manifest: Manifest) -> None:
    """What the manifest says of each solver and generator, their parameters' defaults included."""
    solvers = manifest["solvers"]
    runs["bound"] = looked_up(runs["solver"], {s: info.get("bound") or math.inf for s, info in solvers.items()})
    runs["builtin"] = runs["solver"].isin([name for name, info in solvers.items() if info.get("builtin")])
    runs["expands"] = text_column(runs["solver"], lambda solver: str(solvers.get(solver, {}).get("expands", "")))
    parameters = {name: info.get("parameters", {}) for name, info in solvers.items()}
    for name, column in parameter_columns(runs, parameters, manifest["generator_parameters"]).items():
        runs[name] = column


def read_folder(path: Path, with_teardown: bool = True) -> pd.DataFrame:
    manifest = read_manifest(path)
    solvers = manifest["solvers"]
    file = path / "runs.jsonl"
    try:
        runs = read_rows(file, manifest["columns"])
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    upgraded = format_1.later_columns(runs) if manifest["format_version"] == 1 else {}
    if not upgraded and len(runs):
        runs = _counting_attempts(runs)
    # The sweep's order, and not that of the shuffled cases.
    present = list(runs["solver"].cat.categories)
    order = [name for name in solvers if name in present] + sorted(set(present) - set(solvers))
    runs["solver"] = runs["solver"].cat.reorder_categories(order)
    runs["cells"] = runs["width"] * runs["height"]
    if not with_teardown:
        runs["teardown_s"] = math.nan
    is_asked = upgraded.get("skip_cause", runs.get("skip_cause")) != "bad_query"
    shared = shared_times(runs, is_asked.to_numpy())
    runs["total_s"] = shared.pop("total_s")
    for promise in ("shortest", "parallel"):
        runs[promise] = runs["solver"].isin([name for name, info in solvers.items() if info.get(promise)])
    if "generator_parameters" in manifest:
        _add_declarations(runs, manifest)
    for name, column in (shared | upgraded).items():
        runs[name] = column
    if "startup_bytes" in runs:
        runs["beyond_startup_bytes"] = (runs["memory_bytes"] - runs["startup_bytes"].fillna(0)).clip(lower=0)
    return runs
