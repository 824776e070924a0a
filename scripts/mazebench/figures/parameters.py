"""A curve over a parameter that the sweep varied."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from ..specs import split_spec
from ..statistics.intervals import Estimate
from ..statistics.samples import Contestant, Group, Samples
from .looks import look, look_at
from .style import complete_median, draw_series, finish, time_label, use_fitting_scale


class Curves(NamedTuple):
    parameter: str
    title: str
    # By the solver whose look it has, and its label: the points, as (value, group, contestant).
    series: dict[tuple[str, str], list[tuple[float, Group, Contestant]]]


def _variations(table: pd.DataFrame, key: str, prefix: str) -> Iterator[tuple[str, dict[str, dict[str, float]]]]:
    """For each parameter, the specs that differ in it alone, with their values, by what they share."""
    columns = [column for column in table if column.startswith(prefix)]
    settings = table[[key, *columns]].drop_duplicates(key).set_index(key)
    for column in settings.select_dtypes("number"):
        parameter = column.removeprefix(prefix)
        alike: dict[Any, dict[str, float]] = {}
        for spec, values in settings[settings[column].notna()].iterrows():
            name, _, label = split_spec(spec)
            alike.setdefault((name, label, *values.drop(column).fillna("")), {})[spec] = values[column]
        varied = {}
        for specs in alike.values():
            if len(set(specs.values())) > 1:
                name, written, label = split_spec(next(iter(specs)))
                varied[":".join([name, *(p for p in written if not p.startswith(f"{parameter}="))]) + label] = specs
        if varied:
            yield parameter, varied


def solver_curves(samples: Samples, group: Group) -> Iterator[Curves]:
    contestants = {contestant.solver: contestant for contestant in samples.on_most_threads()}
    for parameter, varied in _variations(samples.declarations, "solver", "solver."):
        series = {}
        for shared, specs in varied.items():
            if points := sorted(
                (value, group, contestants[spec]) for spec, value in specs.items() if spec in contestants
            ):
                name, _, label = split_spec(shared)
                series[name + label, samples.label(Contestant(shared, 1))] = points
        yield Curves(parameter, group.title, series)


def generator_curves(samples: Samples) -> Iterator[Curves]:
    groups = {group.family: group for group in samples.largest_groups()}
    for parameter, varied in _variations(samples.declarations, "family", "generator."):
        for shared, specs in varied.items():
            own = sorted((value, groups[spec]) for spec, value in specs.items() if spec in groups)
            if len({group.size for _, group in own}) == 1:
                series = {
                    (who.solver, samples.label(who)): [(value, group, who) for value, group in own]
                    for who in samples.drawn()
                }
                yield Curves(parameter, f"{shared}, {own[0][1].size}", series)


def time_against_parameter(samples: Samples, ax: Axes, *, curves: Curves) -> Axes:
    """Median time against a parameter, with 95% intervals."""
    solvers = [solver for solver, _ in curves.series]
    for place, ((solver, label), points) in enumerate(curves.series.items()):
        medians: list[Estimate] = [complete_median(samples, group, who) for _, group, who in points]
        style = look(samples, solver) if solvers.count(solver) == 1 else look_at(place)
        draw_series(ax, [value for value, _, _ in points], medians, label, style, 1e3)
    use_fitting_scale(ax, "xy")
    return finish(ax, curves.title, curves.parameter.capitalize(), time_label(samples))
