"""Makes an outside program of a Python class. docs/any-language.md has the protocol."""

import contextlib
import math
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from . import solving
from .errors import InputError
from .installation import extension

_METHODS = {"path": "search", "nearest": "nearest", "field": "distances"}
_ARGUMENTS = {"path": "start, goal", "nearest": "start, goals", "field": "sources"}


def _listed(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list | tuple | set) else [value])]


def greeting(solver: type) -> str:
    """With the class's promises. Raises InputError for one that the protocol does not have."""
    name = getattr(solver, "__name__", repr(solver))
    has_method = [task for task, method in _METHODS.items() if callable(getattr(solver, method, None))]
    # A class may use the names `tasks` and `costs` for things of its own.
    if not set(tasks := _listed(getattr(solver, "tasks", []))) & _METHODS.keys():
        tasks = ["path"]
    if not set(tasks) <= _METHODS.keys():
        raise InputError(f"{name}.tasks must list some of 'path', 'nearest' and 'field', not {tasks!r}")
    for task in tasks:
        if not isinstance(solver, type) or task not in has_method:
            raise InputError(f"{name} must be a class with a method {_METHODS[task]}(self, {_ARGUMENTS[task]})")
    words = ["mazebench", "1"]
    for promise in ("shortest", "parallel"):
        if not isinstance(is_made := getattr(solver, promise, False), bool):
            raise InputError(f"{name}.{promise} must be True or False")
        words += [promise] * is_made
    words += ["costs"] * (getattr(solver, "costs", False) is True)
    words += [f"tasks={','.join(tasks)}"] * (tasks != ["path"])
    if not isinstance(bound := getattr(solver, "bound", math.inf), int | float) or not bound >= 1:
        raise InputError(f"{name}.bound must be a number of at least 1")
    words += [f"bound={float(bound)!r}"] * math.isfinite(bound)
    moves = getattr(solver, "moves", ["4", "8"])
    rules = _listed(moves)
    if not rules or not set(rules) <= {"4", "8", "octile"}:
        raise InputError(f"{name}.moves must list some of '4', '8' and 'octile', not {moves!r}")
    return " ".join([*words, f"moves={','.join(rules)}"])


def _read_map(path: str) -> Any:
    _, height, _, _, cells = Path(path).read_bytes().split(b"\n", 4)
    return np.frombuffer(cells, np.uint8).reshape(int(height.split()[1]), -1)[:, :-1] == ord(".")


def _answer(path: Any) -> str:
    if path is None:
        return "none"
    if isinstance(path, np.ndarray):
        path = path.tolist()
    try:
        numbers = "".join(["%s %s " % (column, row) for row, column in path])
    except (TypeError, ValueError) as error:
        raise TypeError(f"search must return (row, column) pairs or None, not {path!r:.60}") from error
    return f"path {numbers}" if numbers else "none"


def _write_field(field: Any, shape: tuple[int, ...], file: str) -> str:
    if (distances := np.asarray(field, "<f8")).shape != shape:
        raise TypeError(f"distances must return an array of the grid's shape {shape}, not {distances.shape}")
    distances.tofile(file)
    return "field"


def _reply(prepared: Any, shape: tuple[int, ...], request: str, rest: str) -> str:
    if request == "distances":
        x, y, file = rest.split(" ", 2)
        return _write_field(prepared.distances([(int(y), int(x))]), shape, file)
    numbers = list(map(int, rest.split()))
    start, *goals = zip(numbers[1::2], numbers[::2])
    return _answer(prepared.search(start, *goals) if request == "search" else prepared.nearest(start, goals))


def serve(solver: type) -> None:
    """Answers mazebench on standard input and output with this class, until the input closes.

    `solver(grid, moves)` is the preparation, and may raise InputError to decline the grid. `search(start, goal)`
    returns the path's (row, column) points, or None. The class may promise `shortest`, `bound`, `parallel`,
    `moves`, `costs` and `tasks`; docs/solving-in-python.md says what those need.
    What it prints goes to standard error.
    """
    hello = greeting(solver)
    # A class may use our solvers, and loading them is no part of its preparation.
    with contextlib.suppress(ImportError):
        extension()
    replies = os.fdopen(os.dup(1), "w", errors="backslashreplace")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    print(hello, file=replies, flush=True)
    prepared, shape, cost_file, step_cost = None, (), "", "enter"
    for line in sys.stdin.buffer:
        request, _, rest = os.fsdecode(line.rstrip(b"\n")).partition(" ")
        if request == "costs":
            step_cost, cost_file = rest.split(" ", 1)
            continue
        if request == "prepare":
            moves, threads, file = rest.split(" ", 2)
            solving.default_threads = int(threads)
            shape = (grid := _read_map(file)).shape
            costs = np.fromfile(cost_file, "<f8").reshape(shape) if cost_file else None
            more = {"costs": costs, "step_cost": step_cost} if "costs" in hello.split() else {}
            try:
                prepared, reply = solver(grid, moves, **more), "ready"
            except InputError as refusal:
                reply = " ".join(["decline", *str(refusal).split()])
            del grid, costs, more
        elif request in _METHODS.values() and prepared is not None:
            reply = _reply(prepared, shape, request, rest)
            for name, amount in getattr(prepared, "search_counts", {}).items():
                replies.write(f"count {name} {amount}\n")
        else:
            raise InputError(f"expected 'prepare' and then 'search', not {line!r:.60}")
        replies.write(reply + "\n")
        replies.flush()
