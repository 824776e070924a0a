"""Makes an outside program of a Python class. docs/any-language.md has the protocol."""

import contextlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from . import interrupting, solving
from .answers import Answer
from .errors import InputError
from .installation import extension
from .own_solvers import METHODS, OwnSolver


def _read_map(path: str) -> Any:
    _, height, _, _, cells = Path(path).read_bytes().split(b"\n", 4)
    return np.frombuffer(cells, np.uint8).reshape(int(height.split()[1]), -1)[:, :-1] == ord(".")


def _path_reply(own: OwnSolver, returned: Any) -> str:
    if (path := returned.path if isinstance(returned, Answer) else returned) is None:
        return "none"
    if isinstance(path, np.ndarray):
        path = path.tolist()
    try:
        numbers = "".join(["%s %s " % (column, row) for row, column in path])
    except (TypeError, ValueError) as error:
        raise TypeError(own.not_a_path(returned)) from error
    return f"path {numbers}" if numbers else "none"


def _reply(own: OwnSolver, prepared: Any, shape: tuple[int, ...], request: str, rest: str) -> str:
    if request == "distances":
        x, y, file = rest.split(" ", 2)
        own.field_of(prepared.distances([(int(y), int(x))]), shape).tofile(file)
        return "field"
    numbers = list(map(int, rest.split()))
    start, *goals = zip(numbers[1::2], numbers[::2])
    return _path_reply(own, prepared.search(start, *goals) if request == "search" else prepared.nearest(start, goals))


def serve(solver: Callable[..., Any]) -> None:
    """Answers mazebench on standard input and output with this class, until the input closes.

    `solver(grid, moves)` is the preparation, and may raise InputError to decline the grid. `search(start, goal)`
    returns the path's (row, column) points, or None. The class may promise `shortest`, `bound`, `parallel`,
    `moves`, `costs` and `tasks`; docs/studies-in-python.md says what those need.
    A function takes (grid, start, goal) and returns the same. What it prints goes to standard error.
    """
    own = OwnSolver(solver)
    interrupting.is_wanted = False
    # A class may use our solvers, and loading them is no part of its preparation.
    with contextlib.suppress(ImportError):
        extension()
    replies = os.fdopen(os.dup(1), "w", errors="backslashreplace")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    print(own.greeting, file=replies, flush=True)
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
            try:
                prepared, reply = own.prepare(grid, moves, costs, step_cost), "ready"
            except InputError as refusal:
                reply = " ".join(["decline", *str(refusal).split()])
            del grid, costs
        elif request in METHODS.values() and prepared is not None:
            reply = _reply(own, prepared, shape, request, rest)
            for name, amount in getattr(prepared, "search_counts", {}).items():
                replies.write(f"count {name} {amount}\n")
        else:
            raise InputError(f"expected 'prepare' and then 'search', not {line!r:.60}")
        replies.write(reply + "\n")
        replies.flush()
