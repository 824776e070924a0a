"""A user's class or function in `solve`, and what an answer can show."""

import functools
import io
import os
import pickle
import signal
import subprocess
from pathlib import Path

import mazebench
import numpy as np
import pytest
from helpers import PYTHON, wait_until
from matplotlib.figure import Figure
from matplotlib.image import imread

ROOM = np.ones((5, 9), dtype=bool)
ENDS = (0, 0), (4, 8)


class Corner:
    shortest = True

    def __init__(self, grid, moves, detour=0):
        self.detour = detour
        grid[:] = False

    def search(self, start, goal):
        self.explored, self.search_counts = [start, (0, 1), goal], {"turns": 1}
        return [start, *[(1, 0), start] * self.detour, (start[0], goal[1]), goal]


def test_a_class_is_solved_checked_and_explained():
    answer = mazebench.solve(ROOM, *ENDS, solver=Corner, explain=True)
    assert (answer.length, len(answer.path), answer.counts) == (12, 13, {"expanded": 3, "turns": 1})
    assert answer.explored.tolist() == [[0, 0], [0, 1], [4, 8]] and ROOM.all()
    assert mazebench.solve(ROOM, *ENDS, solver=Corner).explored is None
    with pytest.raises(mazebench.InputError, match="Corner is wrong.*14.*12"):
        mazebench.solve(ROOM, *ENDS, solver=functools.partial(Corner, detour=1))
    walled = ROOM.copy()
    walled[0, 3] = False
    with pytest.raises(mazebench.InputError, match=r"Corner is wrong.*\(0, 3\)"):
        mazebench.solve(walled, *ENDS, solver=Corner)


def test_a_function_gets_what_it_names_of_the_problem():
    def mine(grid, start, goal, moves, costs):
        return mazebench.solve(grid, start, goal, moves, "dijkstra", costs=costs, explain=True)

    costs = np.arange(1, 46).reshape(5, 9)
    answer = mazebench.solve(ROOM, *ENDS, "octile", mine, costs=costs, explain=True)
    assert answer.length == mazebench.solve(ROOM, *ENDS, "octile", costs=costs).length and len(answer.explored) > 9


@pytest.mark.parametrize(
    "returned, message",
    [
        (None, "mine is wrong"),
        ([(0, 0), (4, 7)], "mine is wrong"),
        (12, "mine must return"),
        (([(0, 0), (4, 8)], 12), "mine must return"),
        ({(0, 0), (0, 8), (4, 8)}, "mine must return"),
        ([(0, 0), (0.5, 8), (4, 8)], "mine must return"),
        ([(0, 0), (0, 8 + 2**32), (4, 8)], "mine must return"),
    ],
)
def test_a_wrong_return_value_names_the_function(returned, message):
    def mine(grid, start, goal):
        return returned

    with pytest.raises(mazebench.InputError, match=message):
        mazebench.solve(ROOM, *ENDS, solver=mine)


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"solver": 3}, "a solver must be a name, a class or a function"),
        ({"solver": lambda grid: None}, r"must take \(grid, start, goal\)"),
        ({"solver": functools.partial(Corner, detuor=1)}, "Corner must take.*detuor"),
        ({"solver": functools.partial(Corner, 1)}, "by name"),
        ({"solver": Corner, "moves": "octile"}, "Corner does not take moves"),
        ({"solver": Corner, "costs": np.ones((5, 9))}, "Corner does not take costs"),
    ],
)
def test_a_solver_that_does_not_fit_is_refused(settings, message):
    with pytest.raises(mazebench.InputError, match=message):
        mazebench.solve(ROOM, *ENDS, **settings)


def test_an_explanation_has_the_expansions_in_their_order():
    maze = mazebench.generate("kruskal:braid=0.5", (21, 41))
    answer = mazebench.solve(*maze, solver="bfs", explain=True)
    steps = mazebench.distances(maze.grid, [maze.start])[tuple(answer.explored.T)]
    assert steps[0] == 0 and (np.diff(steps) >= 0).all() and len(steps) == answer.counts["expanded"]
    found, length, _ = copy = pickle.loads(pickle.dumps(answer))
    assert found and length == answer.length and copy.counts == answer.counts


def test_draw_shows_the_path_and_the_explored_cells_where_they_are():
    maze = mazebench.generate("cave:terrain=hills", (21, 41))
    answer = mazebench.solve(*maze, solver="astar", explain=True)
    ax = mazebench.draw(maze, answer, Figure().subplots())
    walls, order = (image.get_array() for image in ax.images)
    assert (walls == maze.grid).all() and order[maze.start] == 1 and order.count() == len(answer.explored)
    assert ax.lines[0].get_xydata().tolist() == answer.path[:, ::-1].tolist()
    field = mazebench.distances(maze.grid, [maze.start])
    assert mazebench.draw(maze, field, Figure().subplots()).images[1].get_array()[maze.goal] == answer.length
    for shown in (maze, answer):
        assert imread(io.BytesIO(shown._repr_png_())).std() > 0.1
    with pytest.raises(mazebench.InputError, match="another grid"):
        mazebench.draw(ROOM, answer)


def test_draw_shows_why_there_is_no_path():
    costs = np.ones(ROOM.shape)
    costs[:, 4] = np.inf
    ax = mazebench.draw(ROOM, mazebench.solve(ROOM, *ENDS, costs=costs), Figure().subplots())
    assert not ax.images[0].get_array()[:, 4].any() and ax.get_title() == "No path"
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[0, 0]], [[8, 4]]]


def test_long_work_gives_what_short_work_gives():
    maze = mazebench.generate("cave:terrain=hills", (65, 1025))
    assert maze.costs.shape == maze.grid.shape and np.isfinite(maze.costs[maze.grid]).all()
    room = np.ones((2048, 2048), dtype=bool)
    assert mazebench.solve(room, *ENDS, solver="astar").length == 12
    with pytest.raises(mazebench.InputError, match="outside the grid"):
        mazebench.solve(room, (0, 0), (-1, 0), solver="astar")


@pytest.mark.parametrize(
    "work",
    ["mazebench.generate('aldous-broder', (3, 2000001))", "mazebench.solve(*maze, solver='iddfs')"],
)
def test_ctrl_c_stops_work_that_would_take_hours(work):
    script = f"import mazebench; maze = mazebench.generate('backtracker', 1001); print(flush=True); {work}"
    with subprocess.Popen([*PYTHON, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as python:
        python.stdout.readline()
        children = Path(f"/proc/{python.pid}/task/{python.pid}/children")
        wait_until(children.read_text)
        copy = int(children.read_text())
        python.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in python.communicate(timeout=60)[1]
    with pytest.raises(ProcessLookupError):
        os.kill(copy, 0)
