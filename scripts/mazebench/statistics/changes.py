"""What changed between two runs."""

import math
from dataclasses import dataclass

import numpy as np

from . import intervals
from .intervals import Estimate
from .samples import Contestant, Samples, log_ratios


@dataclass(frozen=True)
class Change:
    contestant: Contestant
    ratio: Estimate  # the second run's time over the first's, on the problems that both solved
    p_value: float  # corrected for the number of contestants
    new_failures: int

    @property
    def verdict(self) -> str:
        if self.new_failures:
            return f"fails {self.new_failures} more"
        if math.isnan(self.p_value):
            return "too few samples"
        if self.p_value >= intervals.ALPHA:
            return "no change found"
        return "slower" if self.ratio.value > 1 else "faster"

    def is_regression(self, percent: float) -> bool:
        return self.new_failures > 0 or (self.verdict == "slower" and self.ratio.value > 1 + percent / 100)


def changes(before: Samples, after: Samples) -> list[Change]:
    """One for each contestant that has problems in common between the runs."""
    found = []
    for contestant in before.contestants:
        strata = []
        shared = new_failures = 0
        for group in before.groups:
            old, new = before.get(group, contestant), after.get(group, contestant)
            if not old or not new:
                continue
            shared += len(np.intersect1d(old.problems, new.problems))
            old_solved, new_solved = old.solved(), new.solved()
            new_failures += len(np.intersect1d(old_solved.problems, new.problems[np.isinf(new.medians)]))
            strata.append(log_ratios(new_solved, old_solved))
        if shared:
            usable = [logs for logs in strata if len(logs) and np.isfinite(logs).all()]
            found.append((contestant, intervals.geometric_mean(usable), new_failures))
    corrected = intervals.holm(np.array([ratio.p_value for _, ratio, _ in found]))
    return [Change(who, ratio, float(p), failures) for (who, ratio, failures), p in zip(found, corrected)]
