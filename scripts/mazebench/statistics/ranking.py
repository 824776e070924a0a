"""The solvers in order, over all families at their largest sizes."""

import math
from collections.abc import Sequence

import numpy as np

from .intervals import Estimate
from .samples import Contestant, Samples


def times_less(samples: Samples, one: Contestant, than: Contestant, column: str) -> Estimate:
    return samples.times_faster(samples.largest_groups(), one, than, column, column)


def ranked(samples: Samples, column: str) -> list[Contestant]:
    """Those that solved everything and have the column, least first, each on its most threads."""
    groups = samples.largest_groups()
    medians = {c: [samples.median(group, c, column).value for group in groups] for c in samples.on_most_threads()}
    whole = [c for c in medians if all(samples.ranking(g, [c]) for g in groups) and np.isfinite(medians[c]).all()]
    gains = {c: times_less(samples, c, whole[0], column).value for c in whole}
    # A count of 0 has no ratio.
    if all(map(math.isfinite, gains.values())):
        return sorted(whole, key=lambda c: -gains[c])
    return sorted(whole, key=lambda c: sum(medians[c]))


def are_tied(samples: Samples, first: Contestant, second: Contestant, column: str) -> bool:
    groups = samples.largest_groups()
    are_equal = all(samples.median(g, first, column).value == samples.median(g, second, column).value for g in groups)
    return are_equal or times_less(samples, first, second, column).low <= 1


def by_interest(samples: Samples, column: str, baseline: Contestant | None) -> Sequence[str]:
    """The user's own solvers, the baseline, and then the best. The best and the baseline always come early."""
    order = [*(c.solver for c in ranked(samples, column)), *samples.all_solvers]
    own = [solver for solver in order if solver in samples.own]
    return list(dict.fromkeys([*order[:1], *([baseline.solver] if baseline else []), *own, *order]))
