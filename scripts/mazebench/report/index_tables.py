"""What indexes cost, and when they pay."""

import math

from ..statistics.break_even import costs, doubt, is_worth_showing, later_searches
from ..statistics.intervals import Estimate
from ..statistics.pairing import paired_ratio
from ..statistics.samples import Samples
from ..wording import how_timed
from .table import TIE_MARK, Cell, Table, number_cell
from .tables import name_cell

_COLUMNS = {
    "Build (ms)": ("build_s", 1e3),
    "Index (MiB)": ("index_bytes", 2**-20),
    "Load (ms)": ("prepare_s", 1e3),
    "Search (µs)": ("search_s", 1e6),
}


def indexes(samples: Samples) -> Table:
    caption = (
        f"Each index: the time to build it, its size, the time to load it, and the mean search, {how_timed(samples)}. "
        "All are medians over the instances. An index is built once, so its time has no repetitions."
    )
    table = Table("indexes", caption, ["Family", "Solver", *_COLUMNS], keys=2)
    for group, contestant, sample in samples.each(samples.largest_groups()):
        if samples.has_index(group, [contestant]):
            cells = [
                number_cell(samples.median(group, contestant, column), scale, 3, interval=False)
                for column, scale in _COLUMNS.values()
            ]
            cells[-1].with_shortfall(sample.solved, sample.problems)
            table.rows.append([Cell(group.title), name_cell(samples, contestant), *cells])
    return table


def break_even(samples: Samples) -> Table:
    caption = (
        "Break-even: the number of queries on one instance from which the row's solver takes less time in all than "
        f"the column's. It follows from the mean preparation, with building, and the mean search, {how_timed(samples)}."
        f" {TIE_MARK} marks a pair whose searches the paired interval cannot tell apart. A solver that did not solve "
        f"every problem is left out. {doubt(samples)}"
    ).strip()
    groups = [group for group in samples.largest_groups() if is_worth_showing(samples, group)]
    by_group = [costs(samples, group, samples.on_most_threads()) for group in groups]
    shown = [who for who in samples.on_most_threads() if any(who in found for found in by_group)]
    table = Table("break-even", caption, ["Family", "Solver", *map(samples.label, shown)], keys=2)
    for group, found in zip(groups, by_group):
        searches = {who: later_searches(samples, group, who) for who in found}
        for one, own in found.items():
            cells = [Cell("-", Estimate()) for _ in shown]
            for other in set(found) - {one}:
                queries = own.overtakes(found[other])
                ratio = paired_ratio([(searches[one], searches[other])])
                text = f"{queries:.0f}" if math.isfinite(queries) else "never"
                cells[shown.index(other)] = Cell(text, Estimate(queries), tied=ratio.low <= 1 <= ratio.high)
            table.rows.append([Cell(group.title), name_cell(samples, one), *cells])
    return table
