"""How a parallel solver gains from its own threads."""

from dataclasses import dataclass

from .intervals import Estimate
from .pairing import paired_ratio
from .samples import Contestant, Group, Samples


@dataclass(frozen=True)
class Scaling:
    contestant: Contestant
    speedup: Estimate  # under weak scaling, with the cells that it gained counted in
    efficiency: Estimate
    bound: float  # on the speed-up over one thread; NaN if the solver counts no work


def on_each_thread_count(samples: Samples, group: Group, solver: str) -> list[Contestant]:
    return [c for c in samples.all_contestants if c.solver == solver and samples.get(group, c)]


def fewest_threads(samples: Samples, group: Group, contestant: Contestant) -> Contestant | None:
    """The same solver, unless that run used more threads than it was given."""
    own = on_each_thread_count(samples, group, contestant.solver)
    return own[0] if own and not samples.used_extra_cpu([group], own[0]) else None


def on_one_thread(samples: Samples, _: Group, contestant: Contestant) -> Contestant | None:
    """The same solver on the same mazes, which weak scaling does not have."""
    return Contestant(contestant.solver, 1) if contestant in samples.contestants else None


def efficiency_factor(samples: Samples, contestant: Contestant, base: Contestant) -> float:
    """What turns the base's time over the contestant's into an efficiency."""
    return 1.0 if samples.is_weakly_scaled else base.threads / contestant.threads


def overhead(samples: Samples, group: Group, contestant: Contestant) -> Estimate:
    """The expansions over those on one thread, less 1."""
    if not (base := on_one_thread(samples, group, contestant)):
        return Estimate()
    return paired_ratio([(samples.get(group, contestant, "expanded"), samples.get(group, base, "expanded"))]).less(1)


def bound(samples: Samples, group: Group, contestant: Contestant, base: Contestant) -> float:
    """The base's work over the contestant's span: work that more threads only waste is no parallelism."""
    ratio = paired_ratio([(samples.get(group, base, "all_work"), samples.get(group, contestant, "all_span"))])
    return ratio.value * (contestant.threads / base.threads if samples.is_weakly_scaled else 1)


def scaling(samples: Samples, group: Group, solver: str) -> list[Scaling]:
    """Against the solver on its fewest threads."""
    own = on_each_thread_count(samples, group, solver)
    found = []
    for contestant in own if len(own) > 1 else []:
        base = fewest_threads(samples, group, contestant)
        ratio = samples.times_faster([group], contestant, base) if base else Estimate()
        efficiency = ratio.times(efficiency_factor(samples, contestant, own[0]))
        speedup = efficiency.times(contestant.threads / own[0].threads)
        found.append(Scaling(contestant, speedup, efficiency, bound(samples, group, contestant, own[0])))
    return found


def scaling_solvers(samples: Samples) -> list[str]:
    solvers = [contestant.solver for contestant in samples.all_contestants]
    return [solver for solver in dict.fromkeys(solvers) if solvers.count(solver) > 1]
