"""Columns that follow from a row's solver, family or other columns."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .errors import InputError

CASE_KEY = ["instance", "scenario", "solver", "threads", "repetition"]
# The beginnings of the columns that solvers and the kernel name.
COUNTERS = ("count.", "time.", "perf.")
Parameters = Mapping[str, Mapping[str, Any]]


def looked_up(key: pd.Series, numbers: Mapping[str, Any]) -> Any:
    """NaN where the key has no number."""
    texts = key.astype("category").cat
    return np.array([numbers.get(text) for text in texts.categories], dtype=float)[texts.codes]


def text_column(key: pd.Series, make: Callable[[str], str]) -> pd.Categorical:
    texts = key.astype("category").cat
    codes, made = pd.factorize(np.array([make(text) for text in texts.categories], dtype=object))
    return pd.Categorical.from_codes(codes[texts.codes], pd.Index(made, dtype=object))


def parameter_columns(runs: pd.DataFrame, of_solvers: Parameters, of_families: Parameters) -> dict[str, Any]:
    """Such as "solver.weight". True is 1 and false is 0."""
    columns = {}
    for prefix, key, specs in (("solver", runs["solver"], of_solvers), ("generator", runs["family"], of_families)):
        for name in dict.fromkeys(name for values in specs.values() for name in values):
            given = {spec: values.get(name) for spec, values in specs.items()}
            has_words = any(isinstance(value, str) for value in given.values())
            as_text = {spec: "" if value is None else str(value) for spec, value in given.items()}
            columns[f"{prefix}.{name}"] = (
                text_column(key, lambda spec: as_text.get(spec, "")) if has_words else looked_up(key, given)
            )
    return columns


def preparation_seconds(runs: pd.DataFrame) -> pd.Series:
    """All the time before the first query, with the building of an index."""
    return runs["prepare_s"] + runs["build_s"].fillna(0) if "build_s" in runs else runs["prepare_s"]


def ends_apart(runs: pd.DataFrame) -> pd.Series:
    """In rows plus columns. Only a path has two ends."""
    apart = (runs["goal_x"] - runs["start_x"]).abs() + (runs["goal_y"] - runs["start_y"]).abs()
    return apart.where(runs["task"] == "path")


def require_one_problem(runs: pd.DataFrame) -> None:
    """Folders are held to this as they are joined. But a caller may have joined tables."""
    for column in ("moves", "task", "step_cost"):
        if column in runs and len(kinds := [kind for kind in runs[column].dropna().unique() if kind != ""]) > 1:
            raise InputError(f"the rows have both {column} {kinds[0]} and {kinds[1]}, which are different problems")
    # A row does not list the goals of `nearest`, but other goals nearly always show in the shortest length.
    if "optimal_length" in runs and (runs["task"] == "nearest").any():
        lengths = runs.groupby(["instance", "scenario", "query", "start_x", "start_y"], observed=True)["optimal_length"]
        if (differs := lengths.max() > lengths.min() * (1 + 1e-9)).any():
            raise InputError(f"the rows of {differs.idxmax()[0]} have different goals, so they are different problems")
