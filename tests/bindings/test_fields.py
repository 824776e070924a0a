"""Costs, fields and several goals from Python, against SciPy."""

import itertools
import pickle

import mazebench
import numpy as np
import pytest
from scipy import sparse

OPEN = np.ones((2, 3), bool)


def scipy_field(costs, sources, moves, rule):
    graph = sparse.lil_matrix((costs.size, costs.size))
    padded = np.pad(costs, 1, constant_values=np.inf)
    for (y, x), (down, across) in itertools.product(np.ndindex(costs.shape), itertools.product([-1, 0, 1], repeat=2)):
        is_diagonal = bool(down and across)
        touched = [padded[y + 1, x + 1], padded[y + 1 + down, x + 1 + across]]
        if is_diagonal and moves == "octile":
            touched += [padded[y + 1 + down, x + 1], padded[y + 1, x + 1 + across]]
        if (down or across) and np.isfinite(touched).all() and not (is_diagonal and moves == "4"):
            weight = np.sqrt(len(touched) / 2) * (touched[1] if rule == "enter" else np.mean(touched))
            graph[y * costs.shape[1] + x, (y + down) * costs.shape[1] + x + across] = weight
    indices = [y * costs.shape[1] + x for y, x in sources]
    return sparse.csgraph.dijkstra(graph.tocsr(), indices=indices, min_only=True).reshape(costs.shape)


@pytest.mark.parametrize("moves", ["4", "8", "octile"])
@pytest.mark.parametrize("rule, scale", [("enter", 1), ("mean", 1), ("enter", 0.37)])
def test_fields_and_lengths_are_those_of_scipy(moves, rule, scale):
    maze = mazebench.generate("random:terrain=noise", (37, 45), 2)
    how = {"costs": maze.costs * scale, "moves": moves, "step_cost": rule}
    goals = np.argwhere(maze.grid)[-40::9]
    expected = scipy_field(how["costs"], [maze.start], moves, rule)
    assert mazebench.distances(maze.grid, [maze.start], **how) == pytest.approx(expected, rel=1e-9)
    assert mazebench.solve(*maze, **how).length == pytest.approx(expected[maze.goal], rel=1e-9)
    nearest = mazebench.solve(maze.grid, maze.start, goals=goals, **how)
    assert nearest.length == pytest.approx(expected[tuple(goals.T)].min(), rel=1e-9)
    several = scipy_field(how["costs"], goals, moves, rule)
    assert mazebench.distances(maze.grid, goals, **how) == pytest.approx(several, rel=1e-9)


@pytest.mark.parametrize("kind", ["u1", "i1", ">u2", "i4", "u4", "i8", "u8", "f2", "f4", ">f8"])
def test_costs_may_have_any_type_and_order(kind):
    costs = np.array([[1, 9], [2, 3], [7, 1]], kind).T
    assert mazebench.distances(OPEN, [(0, 0)], costs=costs).tolist() == [[0, 2, 9], [9, 5, 6]]


def test_the_cost_of_a_wall_is_ignored_and_infinity_makes_one():
    grid = np.array([[1, 0, 1], [1, 1, 1]], bool)
    field = mazebench.distances(grid, [(0, 0)], costs=[[1, np.nan, 1], [1, 1, np.inf]])
    assert field.tolist() == [[0, np.inf, np.inf], [1, 2, np.inf]]


@pytest.mark.parametrize(
    "given, message",
    [
        ({"costs": [[1, 1, 1], [1, 0, 1]]}, "row 1, column 1 .* costs 0"),
        ({"costs": [[1, 1, -2], [1, 1, 1]]}, "row 0, column 2 .* costs -2"),
        ({"costs": [[1, np.nan, 1], [1, 1, 1]]}, "row 0, column 1 .* costs nan"),
        ({"costs": np.ones((3, 2))}, r"shape \(3, 2\), but the grid has \(2, 3\)"),
        ({"costs": OPEN}, "must be numbers"),
        ({"costs": OPEN * 2, "solver": "bfs"}, "bfs does not support costs"),
        ({"step_cost": "sum"}, "expected enter or mean"),
        ({"solver": "astar"}, "astar does not support the task field"),
        ({"sources": (0, 0)}, "a list of one or more"),
        ({"sources": []}, "a list of one or more"),
    ],
)
def test_bad_input_gets_one_message(given, message):
    with pytest.raises(mazebench.InputError, match=message):
        mazebench.distances(OPEN, **{"sources": [(0, 0)]} | given)


def test_a_maze_keeps_its_costs_and_still_unpacks_to_three():
    maze = mazebench.generate("open:terrain=noise", 5)
    assert len(maze) == 3
    for copy in (pickle.loads(pickle.dumps(maze)), maze._replace(start=(2, 2))):
        assert (copy.costs == maze.costs).all()
