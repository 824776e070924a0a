"""The table that says who won, and by how much."""

import math

import numpy as np

from ..quantities import is_timed, quantity
from ..statistics.derived import mean_stretch
from ..statistics.intervals import Estimate
from ..statistics.ranking import are_tied, ranked, times_less
from ..statistics.samples import Contestant, Samples
from ..wording import promise, what_is_expanded
from .table import TIE_MARK, Cell, Table, count_cell, number_cell, stretch_text
from .tables import INTERVALS

_BESIDE = {"memory_bytes": "Times less memory", "expanded": "Times fewer expansions"}


def ranking(samples: Samples, baseline: Contestant, column: str) -> Table:
    shown = quantity(samples, column)
    title = shown.title
    titles = {column: f"{title}: times less"} | {samples.time: "Times faster"} | _BESIDE
    where = "over all families at their largest sizes" if len(samples.families) > 1 else "at the largest size"
    caption = (
        f"The solvers by {title.lower()}, {where}. Each ratio is against {samples.label(baseline)}, as a geometric "
        f"mean paired by instance; above 1 is better. {TIE_MARK} marks a solver that the interval cannot tell from the "
        f"one above it. One that lacks the column, or did not solve every problem, has no rank. {INTERVALS} "
        + what_is_expanded(samples, samples.bounds) * (column == "expanded")
    )
    # A ratio needs a baseline that has the column, and no zeros.
    own = [f"{shown.label}, mean of the families' medians"] * (column not in (samples.time, *_BESIDE))
    header = ["Rank", "Solver", *own, *titles.values(), "Promise", "Length over the shortest"]
    table = Table("ranking", caption.strip(), header, keys=2, is_timed=is_timed(titles))
    order = ranked(samples, column)
    for place, contestant in enumerate(dict.fromkeys([*order, *samples.on_most_threads()])):
        rank = count_cell(place + 1 if contestant in order else math.nan)
        rank.tied = 0 < place < len(order) and are_tied(samples, order[place - 1], contestant, column)
        ratios = [number_cell(times_less(samples, contestant, baseline, each)) for each in titles]
        for cell in ratios if contestant == baseline else []:
            cell.text = "1" if cell.text != "-" else "-"
        stretch = mean_stretch(samples, samples.largest_groups(), contestant)
        length = Cell(stretch_text(stretch.value) if math.isfinite(stretch.value) else "-", stretch)
        promised = Cell(promise(samples.bounds[contestant.solver]))
        mean = np.mean([samples.median(g, contestant, column).value for g in samples.largest_groups()])
        value = [number_cell(Estimate(float(mean) if contestant in order else math.nan), shown.scale, 3) for _ in own]
        table.rows.append([rank, Cell(samples.label(contestant)), *value, *ratios, promised, length])
    return table
