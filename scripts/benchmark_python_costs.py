"""Times mazebench.solve and distances with costs, beside SciPy and whichever other peers are installed.

It prints CSV: the milliseconds from corner to corner, or for the field, under moves 4, as the median of interleaved
rounds. A call that takes over a second is made once. The argument is the grid's side.
"""

import importlib
import importlib.util
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import mazebench
import numpy as np
from scipy.sparse import csgraph, csr_matrix

FAMILIES = ["open:terrain=noise", "open:terrain=hills:max_cost=255", "rooms:terrain=margins"]
ROUNDS = 5
# The task, the solver, and a call that returns a path's cells or a field.
Contender = tuple[str, str, Callable[[], Any]]


def graph_of(costs: Any) -> Any:
    numbers = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
    grid = np.isfinite(costs)
    across, down = grid[:, :-1] & grid[:, 1:], grid[:-1] & grid[1:]
    one, other = np.r_[numbers[:, :-1][across], numbers[:-1][down]], np.r_[numbers[:, 1:][across], numbers[1:][down]]
    tails, heads = np.r_[one, other], np.r_[other, one]
    return csr_matrix((costs.ravel()[heads], (tails, heads)), shape=(costs.size,) * 2)


def contenders(costs: Any, start: Any, goal: Any) -> Iterator[Contender]:
    """The peers get their graph or their kind of array beforehand."""
    grid, graph, singles = np.isfinite(costs), graph_of(costs), costs.astype(np.float32)
    source = np.ravel_multi_index(start, costs.shape)
    yield "path", "mazebench", lambda: mazebench.solve(grid, start, goal, costs=costs).path
    yield "field", "mazebench", lambda: mazebench.distances(grid, [start], costs=costs)
    yield "field", "SciPy", lambda: csgraph.dijkstra(graph, indices=source).reshape(costs.shape)
    if importlib.util.find_spec("skimage"):
        route = importlib.import_module("skimage.graph").route_through_array
        yield "path", "scikit-image", lambda: route(costs, start, goal, fully_connected=False, geometric=False)[0]
    if importlib.util.find_spec("dijkstra3d"):
        peer, by_columns = importlib.import_module("dijkstra3d"), np.asfortranarray(singles)
        yield "path", "dijkstra3d", lambda: peer.dijkstra(by_columns, start, goal, connectivity=4)
        yield "field", "dijkstra3d", lambda: peer.distance_field(by_columns, start, connectivity=4)
    if importlib.util.find_spec("pyastar2d"):
        astar = importlib.import_module("pyastar2d").astar_path
        yield "path", "pyastar2d", lambda: astar(singles, start, goal)


def main() -> None:
    print("maze,task,solver,ms")
    for family in FAMILIES:
        maze = mazebench.generate(family, int(sys.argv[1]) if sys.argv[1:] else 4001, seed=3)
        assert maze.costs is not None
        costs = np.where(maze.grid, maze.costs, np.inf)
        calls = list(contenders(costs, maze.start, maze.goal))
        times: dict[tuple[str, str], list[float]] = {}
        lengths = set()
        for task, solver, call in calls * ROUNDS:
            if times.get((task, solver), [0])[0] > 1e3:
                continue
            began = time.perf_counter()
            answer = call()
            times.setdefault((task, solver), []).append(1e3 * (time.perf_counter() - began))
            lengths.add(answer[maze.goal] if task == "field" else costs[tuple(np.array(answer)[1:].T)].sum())
        assert len(lengths) == 1, f"the solvers disagree: {lengths}"
        for (task, solver), own in times.items():
            print(f"{family},{task},{solver},{np.median(own):.4g}", flush=True)


if __name__ == "__main__":
    main()
