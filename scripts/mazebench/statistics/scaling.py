"""How a parallel solver gains from its own threads."""

import math
from dataclasses import dataclass

from .intervals import Estimate
from .samples import Contestant, Group, Samples


@dataclass(frozen=True)
class Scaling:
    contestant: Contestant
    speedup: Estimate  # under weak scaling, with the cells that it gained counted in
    efficiency: Estimate
    work_over_span: float  # NaN if the solver counts neither


def _work_over_span(samples: Samples, group: Group, contestant: Contestant) -> float:
    median = samples.median(group, contestant, "work_over_span").value
    return median if math.isfinite(median) else math.nan


def scaling(samples: Samples, group: Group, solver: str) -> list[Scaling]:
    """Against the solver on its fewest threads, which is taken to use them all."""
    own = [c for c in samples.all_contestants if c.solver == solver and samples.get(group, c)]
    if len(own) < 2:
        return []
    base = own[0]
    is_fair = not samples.used_extra_cpu([group], base)
    found = []
    for contestant in own:
        ratio = samples.times_faster([group], contestant, base) if is_fair else Estimate()
        efficiency = ratio if samples.is_weakly_scaled else ratio.times(base.threads / contestant.threads)
        speedup = efficiency.times(contestant.threads)
        found.append(Scaling(contestant, speedup, efficiency, _work_over_span(samples, group, contestant)))
    return found


def scaling_solvers(samples: Samples) -> list[str]:
    solvers = [contestant.solver for contestant in samples.all_contestants]
    return [solver for solver in dict.fromkeys(solvers) if solvers.count(solver) > 1]
