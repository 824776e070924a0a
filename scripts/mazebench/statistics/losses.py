"""Where the time of a parallel solver's threads goes. Figures are means over its cases, so that parts add up."""

import math
from dataclasses import dataclass

import numpy as np

from .samples import Contestant, Group, Samples
from .scaling import overhead

CAUSES = ("wasted work", "waiting", "imbalance", "serial phases")


@dataclass(frozen=True)
class ThreadTime:
    """In seconds for each query, summed over the threads, with a share of the preparation."""

    phases: dict[str, float]
    total: float  # also that in no phase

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
    phases: dict[str, float] = {}
    for column in (name for name in samples.runs if name.startswith("time.")):
        seconds = _mean(samples, group, contestant, column, once=column.startswith("time.prepare."))
        if not math.isnan(seconds):
            name = column.removeprefix("time.").removeprefix("prepare.")
            phases[name] = phases.get(name, 0) + seconds
    wall = _mean(samples, group, contestant, "counted_s") + _mean(samples, group, contestant, "prepare_s", once=True)
    return ThreadTime(phases, max(contestant.threads * wall, sum(phases.values())))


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
    uneven = np.maximum(0, 1 - 1 / imbalance(samples, group, contestant) - np.nan_to_num(serial))
    # Expansions may be a small part of the work, so where the waits are known, imbalance costs no more than they do.
    uneven = uneven if math.isnan(waits) else np.minimum(uneven, waits)
    waiting = waits - np.nan_to_num(uneven)
    extra = np.maximum(0, overhead(samples, group, contestant).value)
    wasted = max(0, 1 - np.nansum([serial, uneven, waiting])) * extra / (1 + extra)
    return dict(zip(CAUSES, map(float, (wasted, waiting, uneven, serial))))
