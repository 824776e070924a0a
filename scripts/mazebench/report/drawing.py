"""Chooses the figures that a run supports, and saves them."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from .. import figures
from ..figures import bars, indexes, parameters, phases, scaling, searches
from ..figures.page import lay_out, paper_style, render
from ..figures.style import has_data
from ..quantities import is_timed as is_a_time
from ..statistics.break_even import is_worth_showing
from ..statistics.derived import mean_stretch
from ..statistics.samples import MOST_SERIES, Contestant, Group, Samples
from ..statistics.scaling import scaling_solvers
from ..wording import how_timed, scope_of
from .cautions import Caution, exported
from .findings import own_contestants, rival_of

MOST_FAMILIES = 24
_MOST_PANELS = 3
_MOST_BAR_PANELS = 4
_UNTIMED = (figures.memory_against_size, searches.expanded_against_bucket)
_OF_A_FEW = f"At most {MOST_SERIES} solvers are drawn: the best, the baseline and your own. The tables have all."


@dataclass(frozen=True)
class Drawing:
    name: str
    family: str  # empty for a figure of the whole run
    caption: str
    files: dict[str, bytes]  # by extension, always with SVG
    is_wide: bool = False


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


def _studies_scaling(samples: Samples) -> bool:
    """Otherwise a run has a second thread count only so that the parallel solvers can show their best."""
    many_counts = len({contestant.threads for contestant in samples.all_contestants}) > 2
    mostly_parallel = 2 * len(samples.parallel) > len(samples.bounds)
    return many_counts or mostly_parallel or samples.is_weakly_scaled or bool(samples.own & samples.parallel)


def _has_problems_of_all_kinds(samples: Samples) -> bool:
    """Otherwise a figure of single problems would only repeat the bars."""
    groups = samples.largest_groups()
    has_failures = any(sample.failures for _, _, sample in samples.each(groups))
    return has_failures or any(group.is_map or samples.problems(group) > samples.instances(group) for group in groups)


def _bars(samples: Samples, ranked_column: str) -> Iterator[_Choice]:
    groups = samples.largest_groups()[:MOST_FAMILIES]
    names = {samples.time: "time", "memory_bytes": "memory"}
    for column in dict.fromkeys([ranked_column, *names]):
        for first in range(0, len(groups), _MOST_BAR_PANELS):
            some = groups[first : first + _MOST_BAR_PANELS]
            number = f"-{first // _MOST_BAR_PANELS + 1}" * (first > 0)
            name = f"bars-{names.get(column) or file_stem(column)}{number}"
            yield _Choice(bars.bars, name, {"groups": some, "column": column}, len(some))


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
        has_several = sum(map(samples.problems, samples.largest_groups())) > 1
        if has_several and (own_contestants(samples) or _has_problems_of_all_kinds(samples)):
            yield _Choice(searches.cactus_plot, "cactus")
            yield from _duels(samples, baseline)
    if _has_speedups(samples) and _studies_scaling(samples):
        yield _Choice(figures.speedup_against_frontier_width)
    for curves in list(parameters.generator_curves(samples))[:MOST_FAMILIES]:
        name = f"time-against-{file_stem(curves.parameter)}-{file_stem(curves.title.rpartition(',')[0])}"
        yield _Choice(parameters.time_against_parameter, name, {"curves": curves})


def _of_a_family(samples: Samples, group: Group) -> Iterator[_Choice]:
    shown = samples.on_most_threads()
    chosen: list[Callable[..., Any]] = []
    if len(samples.groups_of(group.family)) > 1:
        chosen += [figures.time_against_size, figures.memory_against_size]
    if samples.runs["bucket"][samples.rows_in([group])].nunique() > 1:
        chosen.append(searches.time_against_bucket)
        chosen += [searches.expanded_against_bucket] * any(samples.get(group, c, "expanded") for c in shown)
    # In a perfect maze most solvers can only find the shortest path.
    inexact = [c for c in shown if c.solver not in samples.shortest]
    chosen += [searches.quality_against_time] * any(mean_stretch(samples, [group], c).value != 1 for c in inexact)
    chosen += [figures.speedup_against_threads] * _has_speedups(samples)
    if samples.has_index(group, shown):
        chosen += [indexes.search_against_build, indexes.search_against_index_size]
    chosen += [indexes.break_even] * is_worth_showing(samples, group)
    chosen += [figures.time_against_path_length] * (samples.problems(group) > samples.instances(group))
    if scaling_solvers(samples):
        name = "weak-scaling" if samples.is_weakly_scaled else "strong-scaling"
        yield _Choice(scaling.own_scaling, name, panels=scaling.PANELS)
    if scaling_solvers(samples) and _studies_scaling(samples):
        yield _Choice(phases.overhead_and_imbalance, panels=2)
    named = phases.solvers_with_phases(samples, group) if _studies_scaling(samples) else []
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
    ranked_column: str,
    cautions: list[Caution],
    ends_rule: str,
    columns: int,
    formats: list[str],
) -> list[Drawing]:
    choices = [(choice, "") for choice in (*_bars(samples, ranked_column), *_of_the_run(samples, baseline))]
    for group in samples.largest_groups()[:MOST_FAMILIES]:
        choices += [(choice, group.family) for choice in _of_a_family(samples, group)]
    drawings = []
    with paper_style():
        for choice, family in choices:
            is_bars = choice.draw is bars.bars
            is_timed = is_a_time([choice.options["column"]]) if is_bars else choice.draw not in _UNTIMED
            draw = partial(choice.draw, samples, **(choice.options or {"family": family} if family else choice.options))
            scope = scope_of(samples, ends_rule, family)
            caution = f"{scope} {exported(cautions, is_timed)}".strip()
            figure = lay_out(draw, 2 if is_bars else columns, caution, choice.panels)
            if not has_data(figure):
                continue
            name = (choice.name or choice.draw.__name__.replace("_", "-")) + f"-{file_stem(family)}" * bool(family)
            words = [choice.draw.__doc__ or "", f"Cases were {how_timed(samples)}." * is_timed, scope]
            words.append(_OF_A_FEW * (not is_bars and len(samples.drawn()) < len(samples.on_most_threads())))
            caption = " ".join(" ".join(words).split())
            drawings.append(Drawing(name, family, caption, render(figure, ["svg", *formats]), is_bars))
    return drawings
