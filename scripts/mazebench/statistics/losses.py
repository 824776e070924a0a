"""Where the time of a parallel solver's threads goes. Figures are means over its cases, so that parts add up."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from .samples import Contestant, Group, Samples
from .scaling import overhead

CAUSES = ("wasted work", "waiting", "imbalance", "serial phases")
# A smaller share of the time is not worth a phase.
_LEAST_TEARDOWN = 0.01


@dataclass(frozen=True)
class ThreadTime:
    """In seconds for each query, summed over the threads, in the stages that the metric covers."""

    phases: dict[str, float]
    total: float  # also that in no phase
    searching: float  # the share of that in searches

    def of_kind(self, beginning: str) -> float:
        """NaN if the solver names no such phase."""
        found = [seconds for name, seconds in self.phases.items() if name.startswith(beginning)]
        return sum(found) if found else math.nan


def _mean(samples: Samples, group: Group, contestant: Contestant, column: str, once: bool = False) -> float:
    """With `once`, the column is of the preparation, and is shared among the queries. A failure leaves NaN."""
    sample = samples.get(group, contestant, column)
    if not sample or sample.failures:
        return math.nan
    return float(np.mean(np.nanmean(sample.values, axis=1) / (sample.queries if once else 1)))


def thread_time(samples: Samples, group: Group, contestant: Contestant) -> ThreadTime:
    mean = partial(_mean, samples, group, contestant)
    has_searches, has_preparation = samples.metric != "prepare", samples.metric != "search"
    phases: dict[str, float] = {}
    for column in (name for name in samples.runs if name.startswith("time.")):
        once = column.startswith("time.prepare.")
        if (has_preparation if once else has_searches) and not math.isnan(seconds := mean(column, once)):
            name = column.removeprefix("time.").removeprefix("prepare.")
            phases[name] = phases.get(name, 0) + seconds
    search = mean("counted_s") * has_searches
    teardown = float(np.nan_to_num(mean("teardown_s", True))) * (samples.metric == "total")
    wall = search + mean("prepare_s", True) * has_preparation + teardown
    if phases and teardown > _LEAST_TEARDOWN * wall:
        phases["serial (teardown)"] = teardown
    return ThreadTime(phases, max(contestant.threads * wall, sum(phases.values())), search / wall if wall else 0)


def imbalance(samples: Samples, group: Group, contestant: Contestant) -> float:
    """Each query weighs the same."""
    return _mean(samples, group, contestant, "imbalance")


def shared_part(samples: Samples, group: Group, contestant: Contestant) -> float:
    """The share of the work that was not left to one thread; NaN if the solver counts nothing.

    The busiest thread's expansions and the critical path each show a least share, so the greater one holds.
    """
    threads = contestant.threads
    work, span = (_mean(samples, group, contestant, column) for column in ("all_work", "all_span"))
    by_expansions = (threads - imbalance(samples, group, contestant)) / (threads - 1)
    return float(np.clip(np.fmax(by_expansions, 1 - span / work), 0, 1))


def losses(samples: Samples, group: Group, contestant: Contestant) -> dict[str, float]:
    """For each cause, the share of the threads' time that it takes; NaN where the solver's counts do not tell.

    A serial phase makes for imbalance, and imbalance for waiting. What they share goes to the first.
    """
    time = thread_time(samples, group, contestant)
    serial = (contestant.threads - 1) * time.of_kind("serial") / time.total
    waits = time.of_kind("wait") / time.total
    idle = time.searching * (1 - 1 / imbalance(samples, group, contestant))
    uneven = np.maximum(0, idle - np.nan_to_num(serial))
    # Expansions may be a small part of the work, so where the waits are known, imbalance costs no more than they do.
    uneven = uneven if math.isnan(waits) else np.minimum(uneven, waits)
    waiting = waits - np.nan_to_num(uneven)
    extra = np.maximum(0, overhead(samples, group, contestant).value)
    wasted = min(max(0, 1 - np.nansum([serial, uneven, waiting])), time.searching) * extra / (1 + extra)
    return dict(zip(CAUSES, map(float, (wasted, waiting, uneven, serial))))
