"""A solver that is written in Python: what it promises, and how it is called."""

import contextlib
import functools
import math
from types import SimpleNamespace
from typing import Any

import numpy as np

from .arguments import Grid, Numbers
from .errors import InputError
from .own_code import OwnCode

METHODS = {"path": "search", "nearest": "nearest", "field": "distances"}
_ARGUMENTS = {"path": "start, goal", "nearest": "start, goals", "field": "sources"}
_OF_THE_PROBLEM = ("moves", "costs", "step_cost")
_RULES = ["4", "8", "octile"]


def _listed(value: Any) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list | tuple | set) else [value])]


class OwnSolver(OwnCode):
    """Raises InputError for a promise that does not exist, or a method that is missing."""

    def __init__(self, given: Any) -> None:
        super().__init__(given, "solver")
        self.is_class = isinstance(self.inner, type)
        if fixed := [key for key in _OF_THE_PROBLEM if key in self.keywords]:
            raise InputError(f"{self.name} gets {fixed[0]} from the problem; set it there, not in functools.partial")
        self.shortest, self.parallel = self._flag("shortest"), self._flag("parallel")
        self.bound = self.attribute("bound", math.inf)
        if not isinstance(self.bound, int | float) or not self.bound >= 1:
            raise InputError(f"{self.name}.bound must be a number of at least 1")
        self.moves = _listed(moves := self.attribute("moves", _RULES[:2] if self.is_class else _RULES))
        if not self.moves or not set(self.moves) <= set(_RULES):
            raise InputError(f"{self.name}.moves must list some of '4', '8' and 'octile', not {moves!r}")
        if self.is_class:
            self.tasks = self._tasks()
            self._by_keyword = ["costs", "step_cost"] * (self.attribute("costs", False) is True)
            self.require_arguments("grid", "moves", **dict.fromkeys(self._by_keyword))
        else:
            self.tasks = ["path"]
            self._by_keyword = [key for key in _OF_THE_PROBLEM if key in self.parameters]
            self.require_arguments("grid", "start", "goal", **dict.fromkeys(self._by_keyword))
        self.takes_costs = "costs" in self._by_keyword

    def _flag(self, promise: str) -> bool:
        if not isinstance(is_made := self.attribute(promise, False), bool):
            raise InputError(f"{self.name}.{promise} must be True or False")
        return is_made

    def _tasks(self) -> list[str]:
        # A class may use the names `tasks` and `costs` for things of its own.
        if not set(tasks := _listed(self.attribute("tasks", []))) & METHODS.keys():
            tasks = ["path"]
        if not set(tasks) <= METHODS.keys():
            raise InputError(f"{self.name}.tasks must list some of 'path', 'nearest' and 'field', not {tasks!r}")
        for task in tasks:
            if not callable(getattr(self.inner, METHODS[task], None)):
                raise InputError(f"{self.name} must be a class with a method {METHODS[task]}(self, {_ARGUMENTS[task]})")
        return tasks

    @property
    def greeting(self) -> str:
        words = ["mazebench", "1", *["shortest"] * self.shortest, *["parallel"] * self.parallel]
        words += ["costs"] * self.takes_costs
        words += [f"tasks={','.join(self.tasks)}"] * (self.tasks != ["path"])
        words += [f"bound={float(self.bound)!r}"] * math.isfinite(self.bound)
        words += [f"default.{key}={word}" for key, word in self.defaults.items() if key not in _OF_THE_PROBLEM]
        return " ".join([*words, f"moves={','.join(self.moves)}"])

    def prepare(self, grid: Grid, moves: str, costs: Numbers | None, step_cost: str) -> Any:
        """An object with the methods of its tasks."""
        problem = {"moves": moves, "costs": costs, "step_cost": step_cost}
        keywords = {key: problem[key] for key in self._by_keyword}
        if self.is_class:
            return self.given(grid, moves, **keywords)
        # A function that marked them would spoil the next query.
        for array in (grid, costs):
            if array is not None:
                array.flags.writeable = False
        return SimpleNamespace(search=functools.partial(self.given, grid, **keywords))

    def not_a_path(self, returned: Any) -> str:
        who = f"{self.name}.search" if self.is_class else self.name
        return f"{who} must return (row, column) pairs or None, not {' '.join(repr(returned)[:200].split()):.60}"

    def field_of(self, returned: Any, shape: tuple[int, ...]) -> Numbers:
        with contextlib.suppress(TypeError, ValueError):
            if (field := np.asarray(returned, "<f8")).shape == shape:
                return field
        found = getattr(returned, "shape", f"{returned!r:.60}")
        raise InputError(f"{self.name}.distances must return an array of the grid's shape {shape}, not {found}")
