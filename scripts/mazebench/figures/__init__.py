"""The report's figures. Each takes rows from `mazebench.load`, draws on `ax` or on new axes, and returns them.

`family` may be left out where the rows hold only one. `metric` is "total", "search" or "prepare".
"""

from .comparisons import performance_profile, preparation_against_search, time_against_memory, time_against_path_length
from .growth import (
    heap_against_size,
    memory_against_size,
    stack_against_size,
    time_against_size,
    time_per_cell_against_size,
)
from .speedup import speedup_against_frontier_width, speedup_against_threads

__all__ = [
    "heap_against_size",
    "memory_against_size",
    "performance_profile",
    "preparation_against_search",
    "speedup_against_frontier_width",
    "speedup_against_threads",
    "stack_against_size",
    "time_against_memory",
    "time_against_path_length",
    "time_against_size",
    "time_per_cell_against_size",
]
