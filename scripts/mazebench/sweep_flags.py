"""The keywords of `run`, as the program's flags."""

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .errors import InputError
from .specs import cost_table

_NO_KEYS = ("dry_run", "slurm", "sbatch", "print_script", "help")


def listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes | type) else [value]


def _texts(key: str, value: Any) -> Iterator[str]:
    if key == "costs":
        if not isinstance(value, str | os.PathLike | Mapping):
            raise InputError("costs says how to read files; give an array of costs as maps=[Maze(grid, costs=costs)]")
        yield str(cost_table(value))
    elif isinstance(value, Mapping):
        for name, own in value.items():
            is_text = isinstance(own, str) or key != "program"
            yield f"{name}={own if is_text else shlex.join(map(str, listed(own)))}"
    elif key in ("start", "goal"):
        are_several = key == "goal" and all(len(listed(point)) == 2 for point in listed(value) or [0])
        for point in map(listed, listed(value) if are_several else [value]):
            if len(point) != 2:
                raise InputError(f"{key} must be (row, column), not {value!r}")
            yield f"{point[1]},{point[0]}"
    elif not (items := listed(value)):
        raise InputError(f"{key}: the list is empty")
    else:
        for item in items:
            if key == "sizes" and isinstance(item, tuple | list) and len(item) == 2:
                yield f"{item[1]}x{item[0]}"
            elif callable(item) or not isinstance(item, str) and isinstance(item, Iterable):
                hint = "; only solvers= and generators= take code" * callable(item)
                raise InputError(f"{key}: expected text or a number, not {' '.join(repr(item).split()):.60}{hint}")
            else:
                yield str(item).lower() if isinstance(item, bool) else str(item)


def flags_of(settings: Iterable[tuple[str, Any]]) -> Iterator[str]:
    for key, value in settings:
        if key in _NO_KEYS:
            raise InputError(f"{key} is no key of a sweep; use the command for that")
        if value is not None:
            yield from (f"--{key.replace('_', '-')}={text}" for text in _texts(key, value))
