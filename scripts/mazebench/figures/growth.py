"""Time and memory against size. A parallel solver is drawn on its most threads that have a core each."""

import numpy as np
from matplotlib.axes import Axes

from ..statistics.samples import Samples
from .looks import look
from .style import Runs, begin, complete_median, draw_series, finish, time_label, use_log_scale


def _against_size(
    samples: Samples, ax: Axes, family: str | None, column: str, unit: float, y_label: str, per_cell: bool = False
) -> Axes:
    groups = samples.groups_of(family)
    cells = [group.cells for group in groups]
    scale = 1 / (unit * np.array(cells)) if per_cell else 1 / unit
    for contestant in samples.drawn():
        medians = [complete_median(samples, group, contestant, column) for group in groups]
        draw_series(ax, cells, medians, samples.label(contestant), look(samples, contestant.solver), scale)
    use_log_scale(ax, "xy")
    return finish(ax, groups[0].family if groups else "", "Size (cells)", y_label)


def time_against_size(runs: Runs, ax: Axes | None = None, *, family: str | None = None, metric: str = "total") -> Axes:
    """Median time against size, with 95% intervals."""
    samples, ax = begin(runs, ax, metric)
    return _against_size(samples, ax, family, samples.time, 1e-3, time_label(samples))


def time_per_cell_against_size(
    runs: Runs, ax: Axes | None = None, *, family: str | None = None, metric: str = "total"
) -> Axes:
    """Median time for each cell against size. A level line is linear growth."""
    samples, ax = begin(runs, ax, metric)
    return _against_size(samples, ax, family, samples.time, 1e-9, time_label(samples, "ns per cell"), per_cell=True)


def memory_against_size(runs: Runs, ax: Axes | None = None, *, family: str | None = None) -> Axes:
    """Peak memory against size: heap, stack and the answer together."""
    return _against_size(*begin(runs, ax), family, "memory_bytes", 2**20, "Peak memory (MiB)")


def heap_against_size(runs: Runs, ax: Axes | None = None, *, family: str | None = None) -> Axes:
    """Peak heap against size, the answer included."""
    return _against_size(*begin(runs, ax), family, "heap_bytes", 2**20, "Peak heap (MiB)")


def stack_against_size(runs: Runs, ax: Axes | None = None, *, family: str | None = None) -> Axes:
    """Peak stack against size, to the nearest page."""
    return _against_size(*begin(runs, ax), family, "stack_bytes", 2**10, "Peak stack (KiB)")
