"""A colour, a marker and a dash for each series. Shape and fill alone tell 26 apart, so greyscale loses nothing."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..statistics.samples import Samples

Look = dict[str, Any]

# Okabe and Ito's colours for colour-blind readers, with a wine red for their pale yellow.
_COLOURS = ("#D55E00", "#000000", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#882255")
_MARKERS = "osD^vP<>Xph*d"
_SHAPES = 2 * len(_MARKERS)
_DASHES = ("-", "--", "-.", ":")
_LOOKS = 104  # every colour with every marker
# A place here fixes a solver's look in every report. Add new names at the end.
_KNOWN = """auto bfs boost-bfs parallel-frontier parallel-contract parallel-fill parallel-bfs astar jps
    boost-astar dijkstra bfs-bidirectional boost-bfs-implicit dfs-recursive dfs-stack boost-dfs clockwise
    clockwise-tree wall-follower detour subgoal indexed parallel-tiles boost-dijkstra""".split()
_USUAL_RIVALS = ("auto", "bfs", "parallel-frontier", "astar", "jps")


def look_at(place: int) -> Look:
    colour = _COLOURS[place % len(_COLOURS)]
    return {
        "color": colour,
        "marker": _MARKERS[place % len(_MARKERS)],
        "markerfacecolor": "white" if place // len(_MARKERS) % 2 else colour,
        "markersize": 4.5,
        "markeredgewidth": 0.8,
        "linestyle": _DASHES[place // len(_COLOURS) % len(_DASHES)],
        "linewidth": 1.0,
    }


@lru_cache(maxsize=16)
def _places(names: Sequence[str]) -> dict[str, int]:
    """Any other name starts from its hash, and moves on only to differ from the rest of its run.

    The first few get shapes that no known solver has, so they look the same beside any of those.
    """
    places = {name: _KNOWN.index(name) for name in names if name in _KNOWN}

    def clashes(place: int) -> tuple[int, bool, int, bool]:
        shape, colour = place % _SHAPES, place % len(_COLOURS)
        return (
            sum(shape == other % _SHAPES for other in places.values()),
            shape < len(_KNOWN),
            sum(colour == other % len(_COLOURS) for name, other in places.items() if name not in _KNOWN),
            any(colour == _KNOWN.index(rival) % len(_COLOURS) for rival in _USUAL_RIVALS),
        )

    for name in (name for name in names if name not in _KNOWN):
        first = zlib.crc32(name.encode(errors="replace"))
        places[name] = min(((first + step) % _LOOKS for step in range(_LOOKS)), key=clashes)
    return places


def look(samples: Samples, solver: str) -> Look:
    """All the run's solvers have a place, shown or not, so that a choice of rows changes no look."""
    solvers = sorted(samples.all_solvers)
    names = sorted(set(samples.runs["solver_name"].astype("category").cat.categories) - set(solvers))
    return look_at(_places((*solvers, *names))[solver])
