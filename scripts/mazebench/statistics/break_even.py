"""After how many queries a solver that prepares more has made up for it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .intervals import Array
from .pairing import Sample
from .samples import Contestant, Group, Samples


class Costs(NamedTuple):
    """In seconds, with all that is paid once as the preparation.

    Both are means over the instances, so their sum for any number of queries is a mean too.
    """

    preparation: float
    search: float

    def total(self, queries: float) -> float:
        return self.preparation + queries * self.search

    def overtakes(self, other: "Costs") -> float:
        """The fewest queries from which on it stays ahead: 1 if it always is, and infinity if there is none."""
        if self.search >= other.search:
            return 1 if self.search == other.search and self.preparation < other.preparation else math.inf
        return max(1, math.floor((self.preparation - other.preparation) / (other.search - self.search)) + 1)


def _paid_once(samples: Samples, group: Group, contestant: Contestant, column: str) -> Array:
    """For each of the group's workloads. A column that was not measured costs nothing."""
    sample = samples.get(group, contestant, column)
    return sample.medians if sample else np.zeros(samples.instances(group))


def later_searches(samples: Samples, group: Group, contestant: Contestant) -> Sample | None:
    """The mean search, less what the first one prepares. None unless the whole group was solved."""
    search = samples.get(group, contestant, "search_s")
    if not search or search.failures:
        return None
    share = _paid_once(samples, group, contestant, "once_s") / search.queries / search.medians
    return replace(search, values=search.values * (1 - share)[:, np.newaxis])


def doubt(samples: Samples) -> str:
    """A sentence for a caption, if the run is too small to show what a first search prepares."""
    text = "With one repetition, what a solver prepares after its first search is charged to every query."
    return text * samples.has_one_order


def costs(samples: Samples, group: Group, contestants: list[Contestant]) -> dict[Contestant, Costs]:
    """Of those that solved the whole group."""
    found = {}
    for contestant in contestants:
        preparation = samples.get(group, contestant, "preparation_s")
        if preparation and (search := later_searches(samples, group, contestant)):
            once = sum(_paid_once(samples, group, contestant, column) for column in ("once_s", "teardown_s"))
            found[contestant] = Costs(float((preparation.medians + once).mean()), float(search.medians.mean()))
    return found


def leaders(found: dict[Contestant, Costs]) -> list[tuple[float, Contestant]]:
    """The cheapest for one query, and each that takes the lead later, with the queries from which it leads."""
    if not found:
        return []
    leads: list[tuple[float, Contestant]] = []
    queries = 1.0
    while math.isfinite(queries):
        leader = min(found, key=lambda contestant: (found[contestant].total(queries), found[contestant].search))
        leads.append((queries, leader))
        quicker = [own for own in found.values() if own.search < found[leader].search]
        queries = max(queries + 1, min((own.overtakes(found[leader]) for own in quicker), default=math.inf))
    return leads


def is_worth_showing(samples: Samples, group: Group) -> bool:
    """It is where an index was built or a preparation served several queries, and two solvers can be compared."""
    shown = samples.on_most_threads()
    has_index = samples.has_index(group, shown)
    return (has_index or samples.problems(group) > samples.instances(group)) and len(costs(samples, group, shown)) > 1
