"""Sweeps over a user's arrays, generators and settings of a solver."""

import functools
import os
import random
import shutil
import sys
from pathlib import Path

import mazebench
import numpy as np
import pytest
from helpers import MAZEBENCH, ROOT, blocks, call, keys_of, refusal, report, rows_of, snapshot, sweep, table_of

ONCE = {"repetitions": 1, "threads": 1}
ROOM = np.ones((5, 9), dtype=bool)


def noise(size, seed, density=0.2):
    return np.random.default_rng(seed).random(size if isinstance(size, tuple) else (size, size)) > density


def weighted(grid, start, goal, weight=1):
    return mazebench.solve(grid, start, goal, solver=f"astar:weight={weight}").path


def test_arrays_and_mazes_are_measured_and_kept(out):
    queries = [((0, 0), (1, 2)), ((4, 8), (0, 8))]
    maps = [ROOM, mazebench.Maze(ROOM, queries=queries, name="two, [of] them")]
    maps += [mazebench.Maze(ROOM, (0, 1), (0, 3), costs=np.full((5, 9), 0.1), name="dear")]
    runs = mazebench.run(maps=maps, solvers=["dijkstra"], output=out, **ONCE)
    lengths = {name: sorted(own) for name, own in runs.groupby("family")["length"]}
    assert lengths == {"grid-1": [12], "two, [of] them": [3, 4], "dear": [pytest.approx(0.2)]}
    assert mazebench.read_maze(out / "grids" / "two, [of] them.grid").queries == queries
    before = snapshot(out)
    with pytest.raises(mazebench.InputError, match=r"maps\[0\] is not the grid-1"):
        mazebench.run(maps=ROOM[1:], solvers=["dijkstra"], output=out, **ONCE)
    assert snapshot(out) == before
    call(MAZEBENCH, "run", shutil.move(out, "moved") + "/manifest.json", "-o", "again")
    assert keys_of(rows_of(Path("again"))) == keys_of(rows_of(Path("moved")))


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (b"\n", b"\r\n", "changed as text"),
        (b"grid 1", b"grid 2", "later mazebench"),
        (b"\xff\x01", b"\xff", "cut off"),
        (b"\xff\x01", b"\xff\x03", "row 0 has cells past its width"),
        (b"goal 8,4", b"goal 9,4", "line 4"),
        (b"size 9,5", b"size 9", "line 2"),
    ],
)
def test_a_damaged_grid_file_is_refused_with_its_cause(old, new, cause):
    whole = b"mazebench grid 1\nsize 9,5\nstart 0,0\ngoal 8,4\ncells\n" + b"\xff\x01" * 5
    Path("a.grid").write_bytes(whole)
    assert mazebench.solve(*mazebench.read_maze("a.grid")).length == 12
    Path("a.grid").write_bytes(whole.replace(old, new))
    assert cause in refusal(MAZEBENCH, "solve", "a.grid")


def test_a_function_is_a_family_over_sizes_and_seeds(out):
    settings = {"generators": [noise, functools.partial(noise, density=0.4), "prim"], "sizes": [9, (7, 11)], **ONCE}
    runs = mazebench.run(**settings, seeds=[1, 2], solvers=["bfs"], output=out)
    assert len(runs) == 12 and set(runs["status"]) == {"ok"}
    row = runs.set_index("instance").loc["noise:density=0.4/11x7/2"]
    assert row["open_cells"] == noise((7, 11), 2, 0.4).sum() and row["generator.density"] == 0.4
    assert set(runs["generator.density"][runs["family"] == "noise"]) == {0.2}
    assert len(mazebench.run(**settings, seeds=[1, 2, 3], solvers=["bfs"], output=out)) == 18
    call(MAZEBENCH, "run", out / "manifest.json", "-o", "again")
    assert keys_of(rows_of(Path("again"))) == keys_of(rows_of(out))
    assert "no such maze is stored" in refusal(MAZEBENCH, "run", out / "manifest.json", "--seeds", 4, "-o", "more")


def test_a_generator_that_ignores_its_seed_cannot_resume(out):
    def unseeded(size, seed):
        return noise(size, random.getrandbits(60))

    mazebench.run(generators=[unseeded], sizes=21, solvers="bfs", output=out, **ONCE)
    with pytest.raises(mazebench.InputError, match=r"unseeded\(21, 1\) returns another maze"):
        mazebench.run(generators=[unseeded], sizes=31, solvers="bfs", output=out, **ONCE)


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"maps": [ROOM, ROOM * 1]}, r"maps\[1\]: the grid must be boolean"),
        ({"maps": [mazebench.Maze(ROOM, (9, 9), (0, 0))]}, r"maps\[0\]: the start \(9, 9\) is outside"),
        ({"maps": [mazebench.Maze(ROOM, queries=[(1, 2, 3)])]}, "queries must be"),
        ({"maps": [mazebench.Maze(ROOM, name="../x")]}, "a name is"),
        ({"maps": [mazebench.Maze(ROOM, name="x")] * 2}, "two mazes are named"),
        ({"maps": [ROOM], "costs": ROOM * 2}, "Maze"),
        ({"maps": [ROOM], "solvers": ["bsf"]}, "did you mean"),
        ({"maps": [ROOM], "solvers": [weighted, weighted]}, "two solvers are named weighted"),
        ({"generators": [lambda size, seed: None], "sizes": 9}, r"what lambda\(9, 1\) returned: expected"),
        ({"generators": [lambda size, seed: ROOM], "sizes": 9}, r"has the shape \(5, 9\), not \(9, 9\)"),
        ({"generators": [lambda size: ROOM], "sizes": 9}, r"must take \(size, seed\)"),
        ({"generators": [noise], "sizes": [ROOM]}, "sizes: expected text or a number"),
    ],
)
def test_bad_input_names_its_place_and_leaves_nothing(settings, message, out):
    with pytest.raises(mazebench.InputError, match=message):
        mazebench.run(**settings, output=out)
    assert not out.exists()


def test_partials_and_functions_are_solvers_with_columns(out, capfd):
    solvers = ["bfs", weighted, functools.partial(weighted, weight=2.5)]
    runs = mazebench.run(generators=["cave"], sizes=41, random_queries=20, solvers=solvers, output=out, **ONCE)
    weights = runs.groupby("solver")["solver.weight"].first().dropna().to_dict()
    assert set(runs["status"]) == {"ok"} and weights == {"weighted": 1, "weighted:weight=2.5": 2.5}
    assert "class_store" not in capfd.readouterr().err
    assert (runs["stretch"] == runs["length"] / runs["optimal_length"]).all() and runs["stretch"].max() > 1


def test_a_rows_ratios_are_those_of_table(out):
    runs = mazebench.run(generators=["cave"], sizes=65, solvers="bfs,parallel-bfs", threads=[1, 2], repetitions=1)
    for value in ("speedup", "efficiency", "overhead"):
        table = mazebench.table(runs, ["solver", "threads"], value)
        rows = runs.set_index(["solver", "threads"])[value]
        assert len(table) == 3 and rows[table.index].tolist() == pytest.approx(table[value].tolist())


def test_random_queries_apply_to_maps(out):
    call(MAZEBENCH, "generate", "random:density=0.4", "--size", 41, "-o", "a.map")
    rows = sweep(out, maps="a.map", random_queries=30, solvers="bfs")
    assert len({(row["start_x"], row["goal_y"]) for row in rows}) > 20 and None not in [r["length"] for r in rows]
    assert keys_of(sweep(Path("again"), maps="a.map", random_queries=30, solvers="bfs")) == keys_of(rows)


def test_a_random_walk_is_a_legal_answer(out):
    def wander(grid, start, goal):
        path, choice, is_open = [start], random.Random(1).choice, grid.tolist()
        while path[-1] != goal:
            row, column = path[-1]
            near = [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
            path.append(choice([(r, c) for r, c in near if is_open[r][c]]))
        return path

    runs = mazebench.run(generators="kruskal", sizes=81, solvers=[wander], output=out, **ONCE)
    assert runs["status"].tolist() == ["ok"] and runs["length"][0] > 200_000


def test_the_readmes_class_takes_a_scenario(out):
    call(MAZEBENCH, "generate", "cave", "--size", 41, "--queries", 5, "-o", "a.map.scen")
    exec("".join(blocks(ROOT / "README.md", "python")).partition("runs =")[0], names := {"__name__": "__main__"})
    runs = mazebench.run(scenarios="a.map.scen", solvers=[names["Mine"]], output=out, **ONCE)
    assert runs["status"].tolist() == ["ok"] * 5


def test_the_report_has_a_classs_memory_beyond_its_start_up(out):
    class Hoarder:
        def __init__(self, grid, moves):
            self.hoard = np.ones(8 << 20, np.uint8)

        def search(self, start, goal):
            return [start, (start[0], goal[1]), goal]

    mazebench.run(maps=ROOM, solvers=[Hoarder], output=out, **ONCE)
    report(out)
    whole, beyond = (float(list(table_of(out, name)[0].values())[1]) for name in ("memory", "memory-beyond-startup"))
    assert 7.5 < beyond < 11 and whole > beyond + 5


def test_a_brief_peak_of_memory_is_counted(out):
    def brief(grid, start, goal):
        np.ones(8 << 20, np.uint8)
        return [start, (start[0], goal[1]), goal]

    runs = mazebench.run(maps=ROOM, solvers=[brief], output=out, repetitions=5)
    kernels_error = os.cpu_count() * max(32, 2 * os.cpu_count()) * 4096
    assert runs["beyond_startup_bytes"].between((7 << 20) - 2 * kernels_error, 12 << 20).all()


def test_a_function_cannot_spoil_the_next_querys_grid(out):
    def marking(grid, start, goal):
        grid[start] = False

    assert "read-only" in mazebench.run(maps=ROOM, solvers=[marking], output=out, **ONCE)["reason"][0]
    with pytest.raises(mazebench.InputError, match="marking may not change the grid"):
        mazebench.solve(ROOM, (0, 0), (1, 1), solver=marking)


def test_a_notebook_gets_a_bar_without_terminal_codes(out, monkeypatch):
    shown = []
    methods = {"write": lambda _, text: shown.append(text), "flush": lambda _: None, "isatty": lambda _: False}
    monkeypatch.setattr(sys, "stderr", type("OutStream", (), {"__module__": "ipykernel.iostream", **methods})())
    mazebench.run(maps=ROOM, solvers=[weighted], output=out, repetitions=3)
    assert "\r" in (text := "".join(shown)) and "/3" in text and "\x1b[K" not in text
