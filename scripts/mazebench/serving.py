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


def greeting(solver: type) -> str:
    """With the class's promises. Raises InputError for one that the protocol does not have."""
    name = getattr(solver, "__name__", repr(solver))
    if not isinstance(solver, type) or not callable(getattr(solver, "search", None)):
        raise InputError(f"{name} must be a class with a method search(self, start, goal)")
    words = ["mazebench", "1"]
    for promise in ("shortest", "parallel"):
        if not isinstance(is_made := getattr(solver, promise, False), bool):
            raise InputError(f"{name}.{promise} must be True or False")
        words += [promise] * is_made
    if not isinstance(bound := getattr(solver, "bound", math.inf), int | float) or not bound >= 1:
        raise InputError(f"{name}.bound must be a number of at least 1")
    words += [f"bound={float(bound)!r}"] * math.isfinite(bound)
    moves = getattr(solver, "moves", ["4", "8"])
    rules = [str(rule) for rule in (moves if isinstance(moves, list | tuple | set) else [moves])]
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


def serve(solver: type) -> None:
    """Answers mazebench on standard input and output with this class, until the input closes.

    `solver(grid, moves)` is the preparation, and may raise InputError to decline the grid. `search(start, goal)`
    returns the path's (row, column) points, or None. The class may promise `shortest`, `bound`, `parallel` and
    `moves`. What it prints goes to standard error.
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
    prepared = None
    for line in sys.stdin.buffer:
        request, _, rest = os.fsdecode(line.rstrip(b"\n")).partition(" ")
        if request == "prepare":
            moves, threads, file = rest.split(" ", 2)
            solving.default_threads = int(threads)
            try:
                prepared, reply = solver(_read_map(file), moves), "ready"
            except InputError as refusal:
                reply = " ".join(["decline", *str(refusal).split()])
        elif request == "search" and prepared is not None:
            start_x, start_y, goal_x, goal_y = map(int, rest.split())
            reply = _answer(prepared.search((start_y, start_x), (goal_y, goal_x)))
            for name, amount in getattr(prepared, "search_counts", {}).items():
                replies.write(f"count {name} {amount}\n")
        else:
            raise InputError(f"expected 'prepare' and then 'search', not {line!r:.60}")
        replies.write(reply + "\n")
        replies.flush()
