"""For each row, the figure of the run that its speed-up, efficiency or overhead is measured against."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from ..completion import completed
from .derived import best_serial
from .intervals import Array
from .ratios import NAMED_RATIOS
from .samples import Contestant, Group, Samples, View
from .scaling import efficiency_factor, fewest_threads, on_one_thread

_RULES: dict[str, tuple[Callable[[Samples, Group, Contestant], Contestant | None], str]] = {
    "speedup": (best_serial, "total_s"),
    "efficiency": (fewest_threads, "total_s"),
    "overhead": (on_one_thread, "expanded"),
}


def _pairs(samples: Samples, name: str) -> Iterator[tuple[int, str, int, float]]:
    """Each case, with the solver and threads of its reference, and a factor for that one's figure."""
    for group in samples.groups:
        for contestant in samples.all_contestants:
            if (base := _RULES[name][0](samples, group, contestant)) and samples.ranking(group, [base]):
                factor = efficiency_factor(samples, contestant, base) if name == "efficiency" else 1.0
                yield from ((case, *base, factor) for case in samples.cases_of(group, contestant).index)


def reference_column(samples: Samples, name: str) -> Array:
    """Of the same problem in the same repetition. NaN where the reference left a problem of the group unsolved."""
    rows, same = samples.cases.row_table, ["unit", "problem", "repetition", "solver", "threads"]
    figures = rows[same[:3]].assign(
        solver=samples.runs["solver"].astype(str).to_numpy()[rows["row"]],
        threads=samples.runs["threads"].to_numpy()[rows["row"]],
        value=samples.cases.values(_RULES[name][1]),
    )
    pairs = pd.DataFrame(list(_pairs(samples, name)), columns=["case", "solver", "threads", "factor"])
    column = np.full(len(samples.runs), np.nan)
    if len(pairs):
        found = rows[["row", "case", *same[:3]]].merge(pairs, on="case").merge(figures, on=same)
        column[found["row"]] = found["value"] * found["factor"]
    return column


def ratio_columns(runs: pd.DataFrame) -> dict[str, Array]:
    """Each row's stretch, speed-up, efficiency and overhead. NaN unless the row is ok."""
    columns = {name: np.full(len(runs), np.nan) for name in ("stretch", *_RULES)}
    if not (is_ok := (runs["status"] == "ok").to_numpy()).any():
        return columns
    samples = Samples(completed(runs), view=View(by_set=True))
    rows = samples.cases.row_table["row"].to_numpy()
    for name, column in columns.items():
        if ratio := NAMED_RATIOS.get(name):
            reference = reference_column(samples, name)[rows]
            own = samples.cases.values(_RULES[name][1])
            column[rows] = ratio.of(*((own, reference) if ratio.top == _RULES[name][1] else (reference, own)))
        else:
            column[rows] = samples.cases.values(name)
        column[~is_ok] = np.nan
    return columns
