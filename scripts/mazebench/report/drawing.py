"""Chooses the figures that a run supports, and saves them."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from .. import figures
from ..figures import indexes, parameters, phases, scaling, searches
from ..figures.page import lay_out, paper_style, render
from ..figures.style import has_data
from ..statistics.break_even import is_worth_showing
from ..statistics.samples import Contestant, Group, Samples
from ..statistics.scaling import scaling_solvers
from ..wording import how_timed, scope_of
from .cautions import Caution, exported
from .findings import own_contestants, rival_of

MOST_FAMILIES = 24
_MOST_PANELS = 3
_UNTIMED = (figures.heap_against_size, figures.stack_against_size, searches.expanded_against_bucket)


@dataclass(frozen=True)
class Drawing:
    name: str
    family: str  # empty for a figure of the whole run
    caption: str
    files: dict[str, bytes]  # by extension, always with SVG


@dataclass(frozen=True)
class _Choice:
    draw: Callable[..., Any]
    name: str = ""  # if not the function's
    options: dict[str, Any] = field(default_factory=dict)  # if not the family alone
    panels: int = 1


def file_stem(family: str) -> str:
    """Safe in a shell and in LaTeX. The hash keeps families apart whose names differ only in what is cut."""
    safe = re.sub(r"[^a-z0-9]+", "-", family.lower()).strip("-")[:48]
    return safe if safe == family else f"{safe}-{hashlib.sha256(family.encode(errors='replace')).hexdigest()[:6]}"


def _has_speedups(samples: Samples) -> bool:
    return {contestant.threads == 1 for contestant in samples.contestants} == {True, False}


def _duels(samples: Samples, baseline: Contestant | None) -> Iterator[_Choice]:
    """The user's own solvers against their rivals; without any, the first few against the baseline."""
    pairs = [(own, rival_of(samples, own, baseline)) for own in own_contestants(samples)]
    others = [c for c in samples.on_most_threads() if baseline and c.solver != baseline.solver]
    for one, other in pairs or [(contestant, baseline) for contestant in others[:3]]:
        if other:
            name = f"scatter-{file_stem(one.solver)}-against-{file_stem(other.solver)}"
            yield _Choice(searches.one_against_another, name, {"one": one, "other": other})


def _of_the_run(samples: Samples, baseline: Contestant | None) -> Iterator[_Choice]:
    if len(samples.on_most_threads()) > 1:
        yield _Choice(figures.performance_profile)
        if sum(map(samples.problems, samples.largest_groups())) > 1:
            yield _Choice(searches.cactus_plot, "cactus")
            yield from _duels(samples, baseline)
    if _has_speedups(samples):
        yield _Choice(figures.speedup_against_frontier_width)
    for curves in list(parameters.generator_curves(samples))[:MOST_FAMILIES]:
        name = f"time-against-{file_stem(curves.parameter)}-{file_stem(curves.title.rpartition(',')[0])}"
        yield _Choice(parameters.time_against_parameter, name, {"curves": curves})


def _of_a_family(samples: Samples, group: Group) -> Iterator[_Choice]:
    shown = samples.on_most_threads()
    chosen: list[Callable[..., Any]] = []
    if len(samples.groups_of(group.family)) > 1:
        chosen += [figures.time_against_size, figures.time_per_cell_against_size]
        chosen += [figures.heap_against_size, figures.stack_against_size]
    if samples.runs["bucket"][samples.rows_in([group])].nunique() > 1:
        chosen.append(searches.time_against_bucket)
        chosen += [searches.expanded_against_bucket] * any(samples.get(group, c, "expanded") for c in shown)
    chosen += [searches.quality_against_time] * any(c.solver not in samples.shortest for c in shown)
    chosen += [figures.speedup_against_threads] * _has_speedups(samples)
    chosen += [figures.time_against_memory, figures.preparation_against_search]
    if samples.has_index(group, shown):
        chosen += [indexes.search_against_build, indexes.search_against_index_size]
    chosen += [indexes.break_even] * is_worth_showing(samples, group)
    chosen += [figures.time_against_path_length] * (samples.problems(group) > samples.instances(group))
    if scaling_solvers(samples):
        name = "weak-scaling" if samples.is_weakly_scaled else "strong-scaling"
        yield _Choice(scaling.own_scaling, name, panels=scaling.PANELS)
        yield _Choice(phases.overhead_and_imbalance, panels=2)
    named = phases.solvers_with_phases(samples, group)
    for first in range(0, len(named), _MOST_PANELS):
        some = named[first : first + _MOST_PANELS]
        name = "phases" + f"-{first // _MOST_PANELS + 1}" * (first > 0)
        yield _Choice(phases.phases, name, {"family": group.family, "solvers": some}, len(some))
    yield from map(_Choice, chosen if shown else [])
    for curves in parameters.solver_curves(samples, group):
        name = f"time-against-solver-{file_stem(curves.parameter)}"
        yield _Choice(parameters.time_against_parameter, name, {"curves": curves})


def draw_figures(
    samples: Samples,
    baseline: Contestant | None,
    cautions: list[Caution],
    ends_rule: str,
    columns: int,
    formats: list[str],
) -> list[Drawing]:
    choices = [(choice, "") for choice in _of_the_run(samples, baseline)]
    for group in samples.largest_groups()[:MOST_FAMILIES]:
        choices += [(choice, group.family) for choice in _of_a_family(samples, group)]
    drawings = []
    with paper_style():
        for choice, family in choices:
            is_timed = choice.draw not in _UNTIMED
            draw = partial(choice.draw, samples, **(choice.options or {"family": family} if family else choice.options))
            scope = scope_of(samples, ends_rule, family)
            figure = lay_out(draw, columns, f"{scope} {exported(cautions, is_timed)}".strip(), choice.panels)
            if not has_data(figure):
                continue
            name = (choice.name or choice.draw.__name__.replace("_", "-")) + f"-{file_stem(family)}" * bool(family)
            words = [choice.draw.__doc__ or "", f"Cases were {how_timed(samples)}." * is_timed, scope]
            drawings.append(Drawing(name, family, " ".join(" ".join(words).split()), render(figure, ["svg", *formats])))
    return drawings
