"""Lists, counts and names in sentences."""

import math
from collections.abc import Iterable

from .specs import without_parameters
from .statistics.samples import Group, Samples
from .task_words import words_for

TIME_NAMES = {"total": "Preparation + search", "search": "Search", "prepare": "Preparation"}
# As a share of the distance between a maze's inner corners.
_FAR_APART = 0.75
DEFAULT_ENDS = "the first and the last cell, in reading order, of the largest open region"


def listed(items: Iterable[object], most: int = 10) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 1], f"{len(texts) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def all_of(count: int, things: str) -> str:
    return f"both {things}" if count == 2 else f"all {count} {things}"


def how_timed(samples: Samples) -> str:
    names = ["warm under 2 ms and cold above" if timing == "mixed" else timing for timing in samples.timings]
    return f"timed {listed(names)}" if names else "not timed"


def time_caption(samples: Samples, metric: str | None = None) -> str:
    """Such as "Preparation + search for each query, timed cold"."""
    metric = metric or samples.metric
    each = " for each query" * (metric != "prepare" and bool((samples.cases.table["queries"] > 1).any()))
    return f"{TIME_NAMES[metric]}{each}, {how_timed(samples)}"


def title_of(samples: Samples, group: Group) -> str:
    seed = samples.lone_seed(group)
    return group.title if seed is None else f"The one maze of seed {seed} ({group.title})"


def lone_mazes(samples: Samples, family: str = "") -> str:
    """A sentence, if some figures are of a single generated maze."""
    groups = [group for group in samples.groups if family in ("", group.family)]
    seeds = {group: seed for group in groups if (seed := samples.lone_seed(group)) is not None}
    if not seeds:
        return ""
    which = f"seed{'s' * (len(set(seeds.values())) > 1)} {listed(sorted(set(seeds.values())), 4)}"
    if len(groups) == 1:
        return f"This is the one maze of {which}, and other mazes of its family may differ."
    where = "each family and size" if len(seeds) == len(groups) else listed((group.title for group in seeds), 3)
    return f"There is one maze, of {which}, for {where}; other mazes of a family may differ."


def uneven_ends(samples: Samples, family: str = "") -> str:
    """A sentence, if some mazes are easy only because their ends lie near each other."""
    largest = [group for group in samples.largest_groups() if family in ("", group.family)]
    apart = {group: samples.ends_apart[group] for group in largest if group in samples.ends_apart}
    shares = {group: cells / max(1, group.width + group.height - 6) for group, cells in apart.items()}
    if not (near := sorted((g for g in apart if shares[g] < _FAR_APART), key=lambda g: shares[g])):
        return ""
    distances = listed((f"{apart[g]:.0f} in {g.family}" for g in near), 5)
    corners = listed(dict.fromkeys(g.width + g.height - 6 for g in near), 3)
    return f"The corners are {corners} rows plus columns apart, but not the ends: their distance is {distances}."


def problem_of(samples: Samples) -> str:
    """Nothing for a path without costs."""
    step = {"enter": "the cell that it enters", "mean": "the mean of its cells"}
    where = "Where cells have costs" if (samples.runs["step_cost"] == "").any() else "With costs"
    costs = f"{where}, a step pays for {step[samples.step_cost]}." if samples.step_cost else ""
    finds = words_for(samples.task).finds
    return " ".join(filter(None, [finds and f"Each search finds {finds}.", costs]))


def scope_of(samples: Samples, ends_rule: str = "", family: str = "") -> str:
    """What a reader must know of the mazes behind some figures."""
    uneven = uneven_ends(samples, family)
    return " ".join(filter(None, [problem_of(samples), lone_mazes(samples, family), ends_rule * bool(uneven), uneven]))


def build_advice(samples: Samples) -> str:
    """To follow a call for more repetitions."""
    if samples.metric == "search" or samples.runs["build_s"].isna().all():
        return ""
    return " An index is built once, so a time that includes building needs more instances, or use --metric search."


def promise(bound: float) -> str:
    return "shortest" if bound == 1 else "any path" if math.isinf(bound) else f"within {bound:.4g}×"


def what_is_expanded(samples: Samples, solvers: Iterable[str]) -> str:
    """Nothing if they all declare the same."""
    by_meaning: dict[str, list[str]] = {}
    for solver in dict.fromkeys(solvers):
        base = without_parameters(solver)
        meaning = samples.expands[solver] or "what it passes to probe.expand"
        by_meaning.setdefault(meaning, []).append(samples.view.names.get(solver, samples.view.names.get(base, base)))
    if len(by_meaning) < 2:
        return ""
    return "Expanded: " + "; ".join(f"{m} for {listed(dict.fromkeys(s), 30)}" for m, s in by_meaning.items()) + "."
