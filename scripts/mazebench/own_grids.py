"""Keeps a user's arrays, and what a Python generator makes, as files of the results folder."""

import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .arguments import cost_array, packed
from .errors import InputError
from .installation import extension
from .mazes import Maze
from .own_code import OwnCode


def _file_of(given: Any) -> tuple[bytes, tuple[int, int]]:
    """With the grid's shape."""
    if not isinstance(given, Iterable):
        raise InputError(f"expected a boolean array or a Maze, not {given!r:.60}")
    maze = given if isinstance(given, Maze) else Maze(given)  # type: ignore[arg-type]
    grid = packed(maze.grid)
    costs = None if maze.costs is None else cost_array(maze.costs, grid[1:3])
    queries = [] if maze.queries is None else maze.queries
    are_pairs = isinstance(queries, list) and all(hasattr(ends, "__len__") and len(ends) == 2 for ends in queries)
    if not are_pairs or maze.queries == []:
        raise InputError(f"queries must be a list of one or more (start, goal) pairs, not {queries!r:.60}")
    ends = ([] if end is None else [end] for end in (maze.start, maze.goal))
    return extension().grid_file(grid, costs, *ends, queries), grid[1:3]


class GridStore:
    def __init__(self, results: Path) -> None:
        self._results, self._folder = results, results / "grids"
        self._is_resumed = (results / "manifest.json").exists()
        self._names: set[str] = set()
        self._made: list[Path] = []

    def _keep(self, file: Path, content: bytes, if_changed: str) -> None:
        if self._is_resumed and file.exists():
            if file.read_bytes() != content:
                raise InputError(f"cannot add to {self._results}: {if_changed}")
            return
        self._made += [path for path in (*reversed(file.parents), file) if not path.exists()]
        file.parent.mkdir(parents=True, exist_ok=True)
        (unfinished := file.with_suffix(f".{os.getpid()}")).write_bytes(content)
        unfinished.replace(file)

    def keep_map(self, given: Any, place: int) -> Path:
        name = given.name if isinstance(given, Maze) and given.name is not None else f"grid-{place + 1}"
        try:
            if not isinstance(name, str) or not re.fullmatch(r"[^./\0][^/\0]{0,59}", name):
                raise InputError(f"a name is up to 60 characters, with no / and no dot at first, not {name!r:.70}")
            if name in self._names:
                raise InputError(f"two mazes are named {name!r}")
            content, _ = _file_of(given)
        except InputError as error:
            raise InputError(f"maps[{place}]: {error}") from None
        self._names.add(name)
        self._keep(file := self._folder / f"{name}.grid", content, f"maps[{place}] is not the {name} that it measured")
        return file

    def folder_of(self, generator: OwnCode) -> Path:
        return self._folder / generator.label.replace(":", "-").replace("=", "_")

    def keep_generated(self, generator: OwnCode, planned: Iterable[str]) -> None:
        """Each is planned as WxH-SEED. The stored ones are made again too, so that a family is of one generator."""
        folder = self.folder_of(generator)
        stored = [file.stem for file in folder.glob("*x*-*.grid")] if self._is_resumed else []
        for name in dict.fromkeys([*stored, *planned]):
            self._keep_maze(generator, *map(int, re.split("[x-]", name)))
        given = generator.parameters[:2]
        if defaults := "".join(f"{key}={word}\n" for key, word in generator.defaults.items() if key not in given):
            self._keep(folder / "defaults.txt", defaults.encode(), f"the defaults of {generator.name} have changed")

    def _keep_maze(self, generator: OwnCode, columns: int, rows: int, seed: int) -> None:
        size = rows if rows == columns else (rows, columns)
        made, call = generator.given(size, seed), f"{generator.name}({size}, {seed})"
        if isinstance(made, tuple) and len(made) == 3 and getattr(made[0], "ndim", 0) == 2:
            made = made if isinstance(made, Maze) else Maze(*made)
        try:
            content, shape = _file_of(made)
            if shape != (rows, columns):
                raise InputError(f"the grid has the shape {shape}, not {(rows, columns)}")
            if isinstance(made, Maze) and (made.start is None) != (made.goal is None):
                raise InputError("the Maze needs both a start and a goal, or neither")
        except InputError as error:
            raise InputError(f"what {call} returned: {error}") from None
        if_changed = f"{call} returns another maze than before; it has changed, or it does not keep to its seed"
        self._keep(self.folder_of(generator) / f"{columns}x{rows}-{seed}.grid", content, if_changed)

    def take_back(self) -> None:
        """For a run that never began."""
        for path in reversed(self._made):
            with contextlib.suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
