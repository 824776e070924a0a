"""The values of `plot` and `table` that are one column over another."""

import re
from typing import NamedTuple

import numpy as np

from .intervals import Array


class Ratio(NamedTuple):
    top: str
    bottom: str
    is_paired: bool = False  # whether one side is another contestant's, so that it is pooled as the report's ratios are
    less: float = 0.0

    def of(self, top: Array, bottom: Array) -> Array:
        return np.asarray(top / np.where(bottom != 0, bottom, np.nan) - self.less)


# references.py makes the columns that begin with "reference.".
NAMED_RATIOS = {
    "speedup": Ratio("reference.speedup", "total_s", is_paired=True),
    "efficiency": Ratio("reference.efficiency", "total_s", is_paired=True),
    "overhead": Ratio("expanded", "reference.overhead", is_paired=True, less=1),
}


_OF_THE_CASE = re.compile(r"(prepare|preparation|build|build_cpu|teardown|once)_s|prepare_(work|span)|\w+\.prepare\..*")
_OF_A_SEARCH = re.compile(r"\w+_s|expanded|work|span|length|reached|(count|time|perf)\..*")
# Before a column of the case: its share for each query.
SHARE_OF = "share of "


def _beside(column: str, other: str) -> str:
    is_shared = _OF_THE_CASE.fullmatch(column) and _OF_A_SEARCH.fullmatch(other) and not _OF_THE_CASE.fullmatch(other)
    return SHARE_OF * bool(is_shared) + column


def ratio_named(value: str) -> Ratio | None:
    top, slash, bottom = value.partition("/")
    return Ratio(_beside(top, bottom), _beside(bottom, top)) if slash else NAMED_RATIOS.get(value)
