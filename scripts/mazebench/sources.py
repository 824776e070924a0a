"""One or several results folders as one table of rows, paired by problem."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from .completion import completed
from .errors import InputError
from .results import PROBLEM_KEY, Manifest, read_folder, read_manifest
from .shares import among_fewer
from .statistics.cases import case_keys
from .statistics.references import ratio_columns

Place = str | PathLike[str]


@dataclass(frozen=True)
class Source:
    folder: Path
    label: str
    manifest: Manifest

    @property
    def name(self) -> str:
        """For a reader, who must not learn where the folder lies."""
        return self.label or self.folder.resolve().name


@dataclass
class Results:
    sources: list[Source]
    runs: pd.DataFrame
    notes: list[str] = field(default_factory=list)  # what joining them did
    is_partial: bool = False  # whether problems were left out


def _source(place: Place) -> Source:
    """A folder whose name has a = in it is still a folder."""
    label, equals, folder = str(place).partition("=")
    if not equals or not isinstance(place, str) or Path(place).exists() or "/" in label:
        return Source(Path(place), "", read_manifest(Path(place)))
    if not label or not folder or set(label) & set("@:, "):
        raise InputError(f"expected LABEL=DIR, with no blank or any of @:, in the label, not {place!r}")
    return Source(Path(folder), label, read_manifest(Path(folder)))


def require_same_mazes(first: Source, second: Source) -> None:
    both = f"{first.folder} and {second.folder}"
    sweeps = first.manifest["sweep"], second.manifest["sweep"]
    defaults = {"moves": None, "task": "path", "step_cost": "enter", "random_goals": None, "corners": False}
    for key, default in defaults.items():
        if sweeps[0].get(key, default) != sweeps[1].get(key, default):
            raise InputError(f"{both} use different {key}, so they have no problem in common")
    if sweeps[0].get("task") == "nearest":
        # A row does not list its goals.
        hashes = first.manifest["query_hashes"], second.manifest["query_hashes"]
        differs = any(hashes[1].get(name, own) != own for name, own in hashes[0].items())
        if differs or any(sweeps[0][key] != sweeps[1][key] for key in ("random_queries", "farthest")):
            raise InputError(f"{both} have other starts or goals, so they have no problem in common")
    # Weak scaling pairs mazes by their seeds, so there it is the settings that say whether the queries are the same.
    if any(sweep.get("weak_scaling") for sweep in sweeps):
        for key in ("weak_scaling", "farthest", "random_queries"):
            if (sweeps[0].get(key) or None) != (sweeps[1].get(key) or None):
                raise InputError(f"{both} differ in {key}; to add to a weak scaling run, repeat its manifest")
    for instance, grid_hash in first.manifest.get("grid_hashes", {}).items():
        if second.manifest.get("grid_hashes", {}).get(instance, grid_hash) != grid_hash:
            raise InputError(f"{instance} has a different hash in {both}, so it is not the same maze")


def differ_in_teardown(sources: Sequence[Source]) -> str:
    """A sentence, if only some of the folders' totals include freeing the solver."""
    older = [s.name for s in sources if all(column["name"] != "teardown_s" for column in s.manifest["columns"])]
    text = (
        f"The rows of {' and '.join(older)} have no teardown_s: their totals leave out freeing the solver, which the "
        "others include, and their memory was counted without huge pages."
    )
    return text * (0 < len(older) < len(sources))


def _labelled(runs: pd.DataFrame, label: str, solvers: Sequence[str]) -> pd.DataFrame:
    chosen = runs["solver"].isin(solvers)
    names = runs["solver_name"].astype(str)
    return runs.assign(
        solver=runs["solver"].cat.rename_categories({solver: f"{solver}@{label}" for solver in solvers}),
        solver_name=names.where(~chosen, names + f"@{label}").astype("category"),
    )


def _keep_apart(sources: list[Source], tables: list[pd.DataFrame], notes: list[str]) -> None:
    """Two measurements must not pass for one. Only further thread counts of the same program join a solver."""
    earlier: dict[str, tuple[str, set[int]]] = {}
    for place, (source, runs) in enumerate(zip(sources, tables)):
        if source.label:
            runs = _labelled(runs, source.label, list(runs["solver"].cat.categories))
        binary = source.manifest["build"].get("binary", "")
        threads = runs.groupby("solver", observed=True)["threads"].unique().to_dict()
        again = [s for s in threads if s in earlier and (earlier[s][0] != binary or earlier[s][1] & set(threads[s]))]
        if again:
            label = source.folder.resolve().name
            if source.label or any(f"{solver}@{label}" in earlier for solver in again):
                raise InputError(
                    f"{source.folder}: an earlier folder has {again[0]} too; give each a LABEL= of its own"
                )
            runs = _labelled(runs, label, again)
            notes.append(f"An earlier folder has {', '.join(again)} too, so {source.name} gives NAME@{label}.")
        for solver, counts in runs.groupby("solver", observed=True)["threads"].unique().items():
            earlier.setdefault(solver, (binary, set()))[1].update(counts)
        tables[place] = runs


def _keep_common(sources: list[Source], tables: list[pd.DataFrame], notes: list[str]) -> None:
    problems = [pd.util.hash_pandas_object(case_keys(runs)[PROBLEM_KEY], index=False).to_numpy() for runs in tables]
    common = np.unique(problems[0])
    for own in problems[1:]:
        common = np.intersect1d(common, own)
    if len(common) == 0:
        folders = " and ".join(str(source.folder) for source in sources)
        raise InputError(f"{folders} have no problem in common: no instance with the same query is in all of them")
    for place, (source, own) in enumerate(zip(sources, problems)):
        if left_out := len(np.setdiff1d(own, common)):
            notes.append(f"{left_out} problems of {source.name} are left out, since another folder lacks them.")
            # What is paid once would look cheaper if it were shared among more queries.
            tables[place] = among_fewer(tables[place], np.isin(own, common))


def _joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    columns: dict[str, Any] = {}
    for name in dict.fromkeys(name for runs in tables for name in runs):
        is_text = any(name in runs and isinstance(runs[name].dtype, pd.CategoricalDtype) for runs in tables)
        parts = [runs[name] if name in runs else pd.Series("" if is_text else np.nan, runs.index) for runs in tables]
        if is_text:
            texts = [part.astype("category") for part in parts]
            columns[name] = union_categoricals([t.cat.set_categories(t.cat.categories.astype(object)) for t in texts])
        else:
            columns[name] = np.concatenate([part.to_numpy() for part in parts])
    runs = pd.DataFrame(columns, copy=False)
    # One maze may have been typed in two ways, or have lain in two folders.
    for name in ("family", "set"):
        codes = runs[name].cat.codes.groupby([runs["instance"], runs["scenario"]], observed=True).transform("first")
        runs[name] = pd.Categorical.from_codes(codes, runs[name].cat.categories).remove_unused_categories()
    return runs


def read_results(places: Sequence[Place]) -> Results:
    sources = [_source(place) for place in places]
    if len(sources) == 1 and not sources[0].label:
        return Results(sources, read_folder(sources[0].folder))
    for place, source in enumerate(sources):
        for earlier in sources[:place]:
            require_same_mazes(earlier, source)
    tables = [completed(read_folder(source.folder)).assign(folder=str(source.folder)) for source in sources]
    tables = [runs.astype({"folder": "category"}) for runs in tables]
    notes: list[str] = []
    _keep_apart(sources, tables, notes)
    rows = sum(map(len, tables))
    _keep_common(sources, tables, notes)
    return Results(sources, _joined(tables), notes, sum(map(len, tables)) < rows)


def load(folder: Place, *others: Place) -> pd.DataFrame:
    """Returns a run's rows, with the columns of runs.csv and some more; docs/python.md lists them.

    Of several folders, it returns the problems that all have. "LABEL=DIR" names a folder's solvers NAME@LABEL.
    Text columns are categorical. An empty number is NaN, and empty text is "".
    """
    results = read_results([folder, *others])
    if difference := differ_in_teardown(results.sources):
        warnings.warn(difference, stacklevel=2)
    for name, column in ratio_columns(results.runs).items():
        results.runs[name] = column
    return results.runs
