"""`run`: a sweep from Python. The program measures it, so nothing of this process is in the figures."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .following import error_in, follow
from .installation import program
from .mazes import Maze
from .own_code import OwnCode, require_distinct
from .own_grids import GridStore
from .own_solvers import OwnSolver
from .sweep_flags import flags_of, listed

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib
if TYPE_CHECKING:
    import pandas as pd

SweepFile = str | os.PathLike[str] | None


def _output_of(sweep: SweepFile) -> str:
    """Whatever is wrong with the file is for the program to say."""
    with contextlib.suppress(OSError, ValueError, RecursionError), open(sweep or "", "rb") as file:
        return str(tomllib.load(file).get("output", ""))
    return ""


def _new_dated_folder() -> Path:
    """Making it claims it, so that two calls in one second get one each."""
    stem, copy = time.strftime("results/%Y-%m-%d-%H%M%S"), 1
    while True:
        try:
            (folder := Path(stem + f"-{copy}" * (copy > 1))).mkdir(parents=True)
            return folder
        except FileExistsError:
            copy += 1


def _command(sweep: SweepFile, settings: list[tuple[str, Any]], *flags: str) -> list[str]:
    return [str(program()), "run", *flags_of(settings), *flags, *([] if sweep is None else ["--", os.fspath(sweep)])]


def _take_own(settings: dict[str, Any], key: str, kind: Any) -> list[Any]:
    """Puts their labels in their places."""
    if settings.get(key) is None:
        return []
    items = [item if isinstance(item, str) else kind(item) for item in listed(settings[key])]
    settings[key] = [item if isinstance(item, str) else item.label for item in items]
    own = [item for item in items if not isinstance(item, str)]
    require_distinct([*{item for item in items if isinstance(item, str)}, *(item.label for item in own)], key)
    return own


def _own_generator(given: Any) -> OwnCode:
    (generator := OwnCode(given, "generator")).require_arguments("size", "seed")
    return generator


def _kept_maps(maps: Any, grids: GridStore) -> list[Any]:
    is_one = isinstance(maps, Maze) or getattr(maps, "ndim", 0) == 2
    return [
        given if isinstance(given, str | os.PathLike) else grids.keep_map(given, place)
        for place, given in enumerate([maps] if is_one else listed(maps))
    ]


def _planned_mazes(sweep: SweepFile, settings: dict[str, Any], more: list[tuple[str, Any]]) -> list[list[str]]:
    """The family, size and seed of each. Only the program knows what a sweep file and the defaults add."""
    settings = {**settings, "repetitions": 1}
    # A dry run does not ask a program whether it is parallel, and weak scaling has a size for each thread count.
    if settings.get("solvers") is not None and "auto" not in settings["solvers"]:
        settings["solvers"] = [*settings["solvers"], "auto"]
    with tempfile.TemporaryDirectory() as empty:
        command = _command(sweep, [*settings.items(), *more], "--dry-run", f"--output={empty}")
        plan = subprocess.run(command, capture_output=True, text=True, errors="backslashreplace")
    if plan.returncode != 0:
        raise InputError(error_in(plan.stderr))
    return [name.split("/") for name in dict.fromkeys(line.split("\t")[0] for line in plan.stdout.splitlines())]


def _measure(sweep: SweepFile, settings: dict[str, Any], output: Path, grids: GridStore) -> tuple[int, str]:
    from .pickling import StoredSolver

    solvers = [StoredSolver(own) for own in _take_own(settings, "solvers", OwnSolver)]
    generators = {own.label: own for own in _take_own(settings, "generators", _own_generator)}
    if settings.get("maps") is not None:
        settings["maps"] = _kept_maps(settings["maps"], grids)
    definitions: list[tuple[str, Any]] = [
        ("program", {solver.label: solver.command for solver in solvers}),
        ("stored_generator", {label: str(grids.folder_of(own)) for label, own in generators.items()}),
    ]
    command = _command(sweep, [*settings.items(), *definitions], f"--output={output}")
    planned = _planned_mazes(sweep, settings, definitions) if generators else []
    for label, generator in generators.items():
        grids.keep_generated(generator, ["-".join(place) for family, *place in planned if family == label and place])
    for solver in solvers:
        solver.store()
    status, error = follow(command, [solver.label for solver in solvers])
    if status == 2:
        changed = [solver.label for solver in solvers if f"another program {solver.label}:" in error]
        raise InputError(f"cannot add to {output}: the solver {changed[0]} has changed" if changed else error)
    return status, error


def run(sweep: SweepFile = None, **settings: Any) -> "pd.DataFrame":
    """Measures a sweep, and returns its rows as `load` does. `attrs["folder"]` is the results folder.

    The keywords are the keys of a sweep file, and win over those of `sweep`, which is a file or a bundled name.
    `solvers` may hold classes and functions such as `serve` takes, and `generators` functions of (size, seed) that
    return a grid or a Maze; functools.partial sets their parameters. `maps` may hold grids and Mazes.
    `program` and `build` may be dictionaries. A point is (row, column), and a size is one side or (rows, columns).

    A solver's fault is a row's status, and no exception. After Ctrl-C the rows are kept, and the same call resumes.
    """
    from .sources import load

    named = settings.pop("output", None) or _output_of(sweep)
    if not isinstance(named, str | os.PathLike):
        raise InputError(f"output must be the name of a folder, not {named!r:.60}")
    output = Path(named or _new_dated_folder())
    grids = GridStore(output)
    try:
        status, error = _measure(sweep, settings, output, grids)
    except BaseException as failure:
        if isinstance(failure, InputError) or not (output / "manifest.json").exists():
            grids.take_back()
        if not named and not any(output.iterdir()):
            output.rmdir()
        raise
    if error or status not in (0, 1):
        raise RuntimeError(error or f"the program ended with status {status}")
    runs = load(output)
    runs.attrs["folder"] = str(output)
    return runs
