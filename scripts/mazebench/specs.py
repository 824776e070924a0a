"""Solvers and generators as users name them: "astar:weight=2", with "@LABEL" for another build or folder."""

import itertools
import math
import os
import re
from collections.abc import Collection, Mapping
from typing import Any

_BOOLEANS = {"true": True, "false": False}


def value_of(text: str) -> float | bool | None:
    """A parameter's value, or None if the text is none."""
    if text.lower() in _BOOLEANS:
        return _BOOLEANS[text.lower()]
    try:
        return number if math.isfinite(number := float(text)) else None
    except ValueError:
        return None


def split_spec(spec: str) -> tuple[str, list[str], str]:
    """The name, each parameter as it is written, and the label with its @."""
    name, _, rest = spec.partition(":")
    parameters, at, label = rest.partition("@")
    return name, parameters.split(":") if parameters else [], at + label


def without_parameters(spec: str) -> str:
    name, _, label = split_spec(spec)
    return name + label


def written_parameters(spec: str) -> dict[str, float | bool | None]:
    return {name: value_of(value) for name, _, value in (text.partition("=") for text in split_spec(spec)[1])}


def expand_specs(text: str, known: Collection[str] = ()) -> list[str]:
    """As bench/plan/spec_lists.hpp says: "astar:weight=1,2" is two solvers. A known name is never split."""
    if text in known:
        return [text]
    listed: list[str] = []
    for item in text.split(","):
        is_value = item not in known and value_of(re.split("[:@]", item)[0]) is not None
        is_word = item not in known and any(f"={item.partition(':')[0]}:" in f"{name}:" for name in known)
        if (is_value or is_word) and listed and re.search("=[^@]*$", listed[-1]):
            listed[-1] += "," + item
        else:
            listed.append(item)
    specs = []
    for some in listed:
        name, parameters, label = split_spec(some)
        if "@" in name and parameters:
            name, label = name[: name.index("@")], name[name.index("@") :]
        lists = [
            [f":{key}={v}" for v in values.split(",")] for key, _, values in (p.partition("=") for p in parameters)
        ]
        specs += [some] if some in known else [name + "".join(made) + label for made in itertools.product(*lists)]
    return specs


def cost_table(costs: Any) -> Any:
    """A dictionary or a path as --costs takes it. Anything else stays as it is."""
    if isinstance(costs, Mapping):
        return ",".join(f"{symbol}={cost}" for symbol, cost in costs.items())
    return os.fspath(costs) if isinstance(costs, os.PathLike) else costs


def split_label(entry: str) -> tuple[str, str]:
    """Of LABEL=VALUE, whose label may have parameters: "mine:weight=2=./solver"."""
    label = re.match(r"[^:=]*(?::[^=]*=[^:=]*)*", entry)[0]  # type: ignore[index]
    return label, entry[len(label) + 1 :]
