"""The values of `plot` and `table` that are one column over another."""

from typing import NamedTuple


class Ratio(NamedTuple):
    top: str
    bottom: str
    is_paired: bool = False  # whether one side is another contestant's, so that it is pooled as the report's ratios are
    less: float = 0.0


# references.py makes the columns that begin with "reference.".
NAMED_RATIOS = {
    "speedup": Ratio("reference.speedup", "total_s", is_paired=True),
    "efficiency": Ratio("reference.efficiency", "total_s", is_paired=True),
    "overhead": Ratio("expanded", "reference.overhead", is_paired=True, less=1),
}


def ratio_named(value: str) -> Ratio | None:
    top, slash, bottom = value.partition("/")
    return Ratio(top, bottom) if slash else NAMED_RATIOS.get(value)
