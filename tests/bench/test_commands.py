"""list, generate, solve, convert and check, and the refusal of bad input."""

import json
import re
import resource
import shlex
from pathlib import Path
from xml.etree import ElementTree

import matplotlib.image
import numpy as np
import pytest
from helpers import FAULTY, MAZEBENCH, call, refusal
from scipy import io, sparse


def solve(*words):
    return json.loads(call(MAZEBENCH, "solve", *words, "--json").stdout)


@pytest.fixture
def maze():
    call(MAZEBENCH, "generate", "kruskal:braid=0.3", "--size", "31x21", "-o", "maze.map")
    return "maze.map"


def test_list_declares_each_solver():
    solvers = {entry["name"]: entry for entry in json.loads(call(MAZEBENCH, "list", "solvers", "--json").stdout)}
    assert (solvers["jps"]["moves"], solvers["jps"]["shortest"], solvers["jps"]["parallel"]) == (
        ["octile"],
        True,
        False,
    )
    assert "density=0.3" in call(MAZEBENCH, "list").stdout


@pytest.mark.parametrize("command", "list generate solve convert run report compare merge check".split())
def test_help_has_an_example(command):
    assert f"Example:\n  mazebench {command} " in call(MAZEBENCH, command, "--help").stdout


def test_solve_gives_every_cell_and_the_rule(maze):
    answer = solve(maze)
    assert (answer["start"], answer["goal"], answer["start_rule"]) == ([1, 1], [29, 19], "largest region")
    assert (answer["solver"], len(answer["path"])) == ("auto", answer["length"] + 1)
    assert solve(maze, "--start", "3,3", "--goal", "3,3")["length"] == 0


def test_no_path_and_a_full_stack_are_results():
    call(MAZEBENCH, "generate", "prim:solvable=false", "--size", 21, "-o", "cut.maze")
    assert [solve("cut.maze")[key] for key in ("found", "length", "path")] == [False, None, []]
    call(MAZEBENCH, "generate", "spiral", "--size", 301, "-o", "deep.pbm")
    assert solve("deep.pbm", "--solver", "dfs-recursive", "--stack-limit", "64KiB")["status"] == "stack_overflow"


@pytest.mark.parametrize("solver", ["jumps", "crashes", "throws"])
def test_solve_exits_1_for_a_faulty_solver(maze, solver):
    done = call(FAULTY, "solve", maze, "--solver", solver, status=1)
    assert re.search("wrong|crashed", done.stdout + done.stderr)


def test_pictures_show_the_path_and_are_scaled_down(maze):
    call(MAZEBENCH, "solve", maze, "--solver", "bfs", "--draw", "small.svg")
    line = ElementTree.parse("small.svg").find("{*}polyline")
    assert len(line.get("points").split()) == solve(maze)["length"] + 1
    call(MAZEBENCH, "generate", "binary-tree", "--size", "9001x301", "-o", "wide.pbm")
    call(MAZEBENCH, "solve", "wide.pbm", "--solver", "bfs", "--draw", "wide.png")
    pixels = matplotlib.image.imread("wide.png")
    assert pixels.shape[1] <= 2048 and ((pixels[..., 0] > 0.8) & (pixels[..., 1] < 0.2)).any()


@pytest.mark.parametrize("name, moves", [("g.el", "4"), ("g.el", "8"), ("g.mtx", "4"), ("g.mtx", "octile")])
def test_a_graph_code_finds_the_same_length(name, moves):
    call(MAZEBENCH, "generate", "cave", "--size", "40x30", "-o", "cave.txt")
    printed = call(MAZEBENCH, "convert", "cave.txt", name, "--moves", moves).stdout
    start, goal = (int(re.search(rf"{end} (\d+)", printed)[1]) - name.endswith(".mtx") for end in ("start", "goal"))
    if name.endswith(".el"):
        edges = np.loadtxt(name, dtype=int)
        graph = sparse.coo_matrix((np.ones(len(edges)), edges.T))
    else:
        graph = io.mmread(name)
    length = sparse.csgraph.dijkstra(graph.tocsr(), indices=start)[goal]
    assert length == pytest.approx(solve("cave.txt", "--moves", moves)["length"])


@pytest.mark.parametrize(
    "command, cause",
    [
        ("slove maze.map", "did you mean 'solve'"),
        ("solve maze.map --solvr bfs", "did you mean '--solver'"),
        ("solve maze.map --solver bsf", "did you mean 'bfs'"),
        ("solve maze.map --start 0,0", "maze.map: the start 0,0 is on a wall"),
        ("solve maze.map --goal 19,29", "outside the 31x21 grid"),
        ("solve maze.map --solver clockwise-tree", "needs a maze without loops"),
        ("solve maze.map --draw a.jpg", ".png, .svg or .gif"),
        ("solve missing.map", "missing.map: cannot read it"),
        ("solve cut.map", "cut.map: line 6"),
        ("generate open --size 0 -o a.map", "at least 1"),
        ("generate open --size 9 -o a.doc", "the extension picks the format"),
        ("generate open --size 99999999999999999999 -o a.map", "at most 4000000 cells a side"),
        ("run --generators kruskal:brade=1 --sizes 9", "did you mean 'braid'"),
        ("run --generators open --sizes 9,60000", "past the limit of 3000000000 cells"),
        ("run --generators open --sizes 9 --seeds 0..99999999999", "past the limit"),
        ("run --generators open --sizes 9 --seeds 1..1000 --repetitions 1000000", "cases, past the limit"),
        ("run --generators open --sizes 9 --threads 0", "--threads"),
        ("run --generators open --sizes 9 --shard 2/2", "--shard"),
        ("run --generators open --sizes 9 --memory-limit lots", "--memory-limit"),
        ("run --generators random,random:density=0.3 --sizes 9", "are the same"),
        ("run --maps maze.map cut.map", "cut.map: line 6"),
        ("run bad.toml", "bad.toml: line 2: unknown key 'sises'; did you mean 'sizes'"),
        ("run --maps=", "--maps"),
        ("run quik", "did you mean 'quick'"),
        ("report nowhere", "is nowhere a results folder"),
    ],
)
def test_bad_input_is_one_line_and_measures_nothing(maze, command, cause):
    Path("cut.map").write_text(Path(maze).read_text()[:80])
    Path("bad.toml").write_text('generators = ["open"]\nsises = [9]\n')
    assert cause in refusal(MAZEBENCH, *command.split())
    assert not Path("results").exists()


def test_a_maze_that_cannot_fit_is_refused_before_it_is_allocated():
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    message = refusal(MAZEBENCH, "generate", "kruskal", "--size", 50001, "-o", "a.pbm", preexec_fn=limit_memory)
    assert "needs about" in message


def test_check_passes_a_right_solver():
    assert call(MAZEBENCH, "check", "bfs").stdout.count("passed") == 6


@pytest.mark.parametrize("solver, most_cells", [("detours", 4), ("stale", 1), ("crashes", 1), ("through-walls", 4)])
def test_check_shrinks_a_fault_and_its_command_repeats_it(solver, most_cells):
    printed = call(FAULTY, "check", solver, status=1).stdout
    width, height = map(int, re.search(r"The maze is (\d+)x(\d+)", printed).groups())
    assert width * height <= most_cells
    call(*shlex.split(printed.splitlines()[-1]), status=1)
