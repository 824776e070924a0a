"""Chooses rows, and the names and order under which solvers are shown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .completion import completed
from .errors import InputError, require_known
from .privacy import Anonymiser
from .results import Manifest
from .specs import expand_specs, value_of, without_parameters
from .statistics.cases import family_labels
from .statistics.ratios import NAMED_RATIOS
from .statistics.references import reference_column
from .statistics.samples import Samples, View

# What a solver's run decides, as against what it was asked.
_OUTCOME = re.compile(
    r"status|reason|skip_cause|length|reached|expanded|imbalance|(prepare_)?(work|span)|(count|time|perf)\..*"
    r"|\w+_(s|bytes)|stretch|speedup|efficiency|overhead"
)


@dataclass(frozen=True)
class Selection:
    """All as the user typed it. A list has commas."""

    solvers: str = ""
    families: str = ""
    where: Sequence[str] = ()  # each COLUMN=VALUE,...
    names: Sequence[str] | Mapping[str, str] = ()  # each SOLVER=TEXT
    metric: str = "total"
    values: Sequence[str | None] = ()  # those that will be shown


def _conditions(texts: Sequence[str], columns: list[str]) -> list[tuple[str, str]]:
    """After a comma, another column's name and a = begin the next condition."""
    found: list[tuple[str, str]] = []
    for text in texts:
        column, equals, values = text.partition("=")
        if not equals:
            raise InputError(f"--where: expected COLUMN=VALUE, not {text!r}")
        require_known("column", [column], columns)
        first, *rest = values.split(",")
        found.append((column, first))
        for item in rest:
            column, equals, value = item.partition("=")
            if equals and column in columns:
                found.append((column, value))
            else:
                found[-1] = (found[-1][0], f"{found[-1][1]},{item}")
    return found


def _matching(column: pd.Series, text: str) -> Any:
    present = column.dropna().unique()
    if any(isinstance(value, str) for value in present[:1]):
        wanted = expand_specs(text, set(present))
        require_known(str(column.name), wanted, list(present))
        return column.isin(wanted).to_numpy()
    numbers = column.to_numpy(dtype=float)
    chosen = np.zeros(len(column), dtype=bool)
    for item in text.split(","):
        first, dots, last = item.partition("..")
        low, high = (np.inf if end == "inf" else value_of(end) for end in (first, last if dots else first))
        if low is None or high is None:
            raise InputError(f"--where: {column.name} holds numbers, so give a number or a range A..B, not {item!r}")
        if not (some := (numbers >= low) & (numbers <= high)).any():
            raise InputError(f"--where: no row has {column.name}={item}")
        chosen |= some
    return chosen


def _printed_names(given: Sequence[str] | Mapping[str, str], known: list[str]) -> dict[str, str]:
    """A solver's name may have a = in it, so the longest known one is taken."""
    if isinstance(given, Mapping):
        require_known("solver", given, known)
        return dict(given)
    names = {}
    for text in given:
        if "=" not in text:
            raise InputError(f"--name: expected SOLVER=TEXT, not {text!r}")
        solver = max((s for s in known if text.startswith(f"{s}=")), key=len, default=text.rpartition("=")[0])
        require_known("solver", [solver], known)
        names[solver] = text[len(solver) + 1 :]
    return names


def select(
    runs: pd.DataFrame, selection: Selection = Selection(), by_set: bool = False, manifests: Sequence[Manifest] = ()
) -> Samples:
    """A family may be named as in the rows, or as in the report. If a map is named, maps are shown one by one."""
    runs = completed(runs)
    # A ratio's reference may be among the rows that are left out.
    if ratios := NAMED_RATIOS.keys() & set(selection.values):
        whole = Samples(runs, view=View(by_set=by_set))
        runs = runs.assign(**{f"reference.{name}": reference_column(whole, name) for name in ratios})
    known = list(runs["solver"].astype("category").cat.categories)
    solvers = expand_specs(selection.solvers, known) if selection.solvers else []
    # A name that is no solver itself stands for all its settings.
    settings = {
        name: [spec for spec in known if without_parameters(spec) == name] for name in solvers if name not in known
    }
    solvers = [spec for name in solvers for spec in settings.get(name) or [name]]
    require_known("solver", solvers, known)
    keep = runs["solver"].isin(solvers or known).to_numpy()
    if selection.families:
        labels = family_labels(runs)
        names = [*runs["family"].unique(), *labels.categories]
        sets = [name for name in runs["set"][runs["seed"].isna()].unique() if name not in names]
        require_known("family", families := expand_specs(selection.families, names + sets), names + sets)
        is_named = runs["family"].isin(families).to_numpy() | labels.isin(families)
        by_set = by_set and not runs["seed"][is_named].isna().any()
        keep = keep & (is_named | runs["set"].isin(set(families) & set(sets)).to_numpy())
    conditions = _conditions(selection.where, list(runs.columns))
    for column, values in conditions:
        keep = keep & _matching(runs[column], values)
    if len(runs) and not keep.any():
        raise InputError("no row meets all the conditions at once")
    anonymous = Anonymiser(manifests, runs["host"].unique() if "host" in runs else [])
    view = View(
        anonymous=anonymous,
        by_set=by_set,
        order=solvers,
        names=_printed_names(selection.names, [*known, *runs["solver_name"].unique()]),
        chose_threads=any(column == "threads" for column, _ in conditions),
        outcomes=[column for column, _ in conditions if _OUTCOME.fullmatch(column)],
    )
    return Samples(runs if keep.all() else runs[keep], selection.metric, view)
