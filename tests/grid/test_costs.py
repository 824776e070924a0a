"""Costs in files: read, written and refused."""

import json
from pathlib import Path

import mazebench
import numpy as np
import pytest
from helpers import MAZEBENCH, ROOT, call, refusal
from PIL import Image
from scipy import io, sparse

INPUTS = ROOT / "tests" / "grid" / "inputs"
COSTS = np.array([[1, 9, 2, 2, 2], [1, 8, 1, 7, 2], [3, 1, 1, 6, 2], [4, 5, 9, 8, 1]])


def read(text, name="costs.txt", costs="values", **options):
    Path(name).write_bytes(text.encode())
    return mazebench.read_maze(name, costs=costs, **options)


def solved(*words):
    return json.loads(call(MAZEBENCH, "solve", *words, "--json").stdout)


@pytest.mark.parametrize("name", ["costs.csv", "digit-costs.txt"])
def test_a_file_of_costs_needs_the_flag(name):
    assert "--costs values" in refusal(MAZEBENCH, "solve", INPUTS / name)
    assert (mazebench.read_maze(INPUTS / name, costs="values").costs == COSTS).all()
    assert solved(INPUTS / name, "--costs", "values")["length"] == 15


@pytest.mark.filterwarnings("ignore:.*columns' names")
@pytest.mark.parametrize(
    "text",
    [
        "1,2.5,inf\n4,-1,nan\n",
        "\ufeff1;2.5;Inf\r\n4;-1;NaN\r\n\r\n",
        "# made by savetxt\n1.0e+00 2.5e+00 inf\n4.0e+00 -1.0e+00 nan",
        '"1"\t"2.5"\t#\n4\t#\t#\n',
        ",0,1,2\n0,1,2.5,inf\n1,4,inf,inf\n",
        "0,1,2\n1,2.5,inf\n4,inf,inf\n",
        "V1,V2,V3\n1,2.5,inf\n4,inf,inf\n",
    ],
)
def test_text_as_people_save_it(text):
    maze = read(text)
    assert maze.costs.tolist() == [[1, 2.5, np.inf], [4, np.inf, np.inf]]
    assert (maze.grid == np.isfinite(maze.costs)).all()


@pytest.mark.parametrize("row", ["#,inf,3", "# 1e0 3", "#\tNaN\t3"])
def test_a_row_that_begins_with_a_wall_is_no_comment(row):
    assert read(f"# costs of 6 cells\n{row}\n{row}\n").costs[:, 2].tolist() == [3, 3]


def test_costs_that_count_up_are_no_labels():
    assert read("1,2,3,4\n2,1,1,1\n3,1,1,1\n4,1,1,1\n").costs.shape == (4, 4)


@pytest.mark.parametrize("kind", ["<f8", ">f4", "<u2", "<i8"])
def test_an_array_keeps_every_digit(kind):
    costs = np.asfortranarray(COSTS * 7001 / 7).astype(kind)
    np.save("costs.npy", costs)
    assert (mazebench.read_maze("costs.npy", costs="values").costs == costs).all()


@pytest.mark.parametrize("name, scale", [("a.png", 20), ("a.pgm", 20), ("a.png", 7001), ("a.pgm", 7001)])
def test_grey_levels_are_costs(name, scale):
    Image.fromarray((COSTS * scale).astype(np.uint8 if scale < 256 else np.int32)).save(name)
    assert (mazebench.read_maze(name, costs="values").costs == COSTS * scale).all()


def test_a_terrain_map_takes_a_table_or_a_file():
    text = "type octile\nheight 2\nwidth 3\nmap\nAG@\nOBA\n"
    Path("terrain.weights").write_text("A 1\nB 2.5\nG 0\nO 4\n")
    for costs in ("A=1, B=2.5,G=inf,O=4", {"A": 1, "B": 2.5, "G": np.inf, "O": 4}, Path("terrain.weights")):
        assert read(text, "terrain.map", costs).costs.tolist() == [[1, np.inf, np.inf], [4, 2.5, 1]]
    assert "--costs" in refusal(MAZEBENCH, "solve", "terrain.map")


def test_marks_may_stand_among_symbols_with_costs():
    maze = read(".~G\nS #\n", costs=".=1,~=5, =2,S=1,G=3")
    assert (maze.start, maze.goal, maze.costs[1].tolist()) == ((1, 0), (0, 2), [1, 2, np.inf])


@pytest.mark.parametrize(
    "text, costs, message",
    [
        ("1,2\n3,0\n", "values", "line 2, column 2: a cell cannot cost 0; if 0 means wall, add --walls 0"),
        ("AB\nAC\n", "A=1,B=2", "line 2, column 2: 'C' has no cost"),
        ("1;2;3\n4;5,25;6\n", "values", "line 2, column 2: '5,25' has a comma; save the numbers with a decimal point"),
        ("1,2,3\n4,5\n", "values", "line 2, column 3: the row has 2 cells"),
        ("1,2,3\n4,,5\n", "values", "line 2, column 2: the cell is empty"),
        ("1,2,3\n,,\n4,5,6\n", "values", "line 2: the row's cells are empty"),
        ('{"costs": [[1, 2], [3, 4]]}', "values", "costs are not read from JSON"),
        ("1,2\n#DIV/0!,4\n5,6\n", "values", "line 2, column 1: '#DIV/0!' has no cost"),
        ("1,2\n3,1e300\n", "values", "line 2, column 2: the cost 1e+300 is past the limits"),
        ("AB\n", "A=1,B=0", "the cost of 'B' must be a number above 0"),
        ("AB\n", "A=1,A=2", "'A' has two costs"),
        ("AB\n", "value", "expected values, a table"),
    ],
)
def test_bad_costs_get_one_message(text, costs, message):
    Path("bad.txt").write_text(text)
    assert message in refusal(MAZEBENCH, "solve", "bad.txt", "--costs", costs)


def test_a_colour_is_no_cost():
    Image.new("RGB", (3, 2), (9, 9, 200)).save("blue.png")
    message = refusal(MAZEBENCH, "solve", "blue.png", "--costs", "values")
    assert "row 1, column 1: the pixel is not plain grey" in message


def test_walls_names_a_value_in_single_precision():
    np.save("a.npy", np.array([[1, 2, 9999.9]], np.float32))
    assert mazebench.read_maze("a.npy", costs="values", walls="9999.9").grid.tolist() == [[True, True, False]]


def test_walls_names_the_value_0():
    assert read("10\n23\n", walls="0").grid.tolist() == [[True, False], [True, True]]


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.npy"])
def test_costs_are_written_and_read_back(name):
    spec = "cave:terrain=patches:max_cost=60000"
    call(MAZEBENCH, "generate", spec, "--size", "61x35", "-o", name)
    assert (mazebench.read_maze(name, costs="values").costs == mazebench.generate(spec, (35, 61)).costs).all()
    np.save("real.npy", COSTS[:, :1] / 7)
    call(MAZEBENCH, "convert", "real.npy", name, "--costs", "values")
    assert (mazebench.read_maze(name, costs="values").costs == COSTS[:, :1] / 7).all()


@pytest.mark.parametrize("name", ["a.map", "a.maze", "a.png", "a.pbm", "a.pgm", "a.el", "a.scen"])
def test_costs_are_never_dropped(name):
    assert "costs" in refusal(MAZEBENCH, "generate", "open:terrain=noise", "--size", 9, "-o", name)
    assert not list(Path().glob("a.*"))


@pytest.mark.parametrize("moves", ["4", "8", "octile"])
@pytest.mark.parametrize("rule", ["enter", "mean"])
def test_exported_graphs_give_our_length(moves, rule):
    call(MAZEBENCH, "generate", "random:density=0.2:terrain=noise", "--size", 25, "-o", "a.csv")
    how = ["--costs", "values", "--moves", moves, "--step-cost", rule]
    length = solved("a.csv", *how)["length"]
    for name in ("a.mtx", "a.gr"):
        call(MAZEBENCH, "convert", "a.csv", name, *how)
    _, _, start, _, goal, _, straight, *_ = Path("a.gr").read_text().split()
    tails, heads, weights = np.loadtxt("a.gr", skiprows=2, usecols=(1, 2, 3), dtype=int).T
    graphs = io.mmread("a.mtx"), sparse.csr_matrix((weights / int(straight), (tails - 1, heads - 1)))
    found = [sparse.csgraph.dijkstra(graph, indices=int(start) - 1)[int(goal) - 1] for graph in graphs]
    assert found == [pytest.approx(length, rel=1e-9), pytest.approx(length, rel=1e-6)]


def test_several_marks_are_goals_only_for_that_task():
    Path("a.txt").write_text("#######\n#G..S.G\n#######\n")
    assert "--goal X,Y, or search for all with --task nearest" in refusal(MAZEBENCH, "solve", "a.txt")
    answer = solved("a.txt", "--task", "nearest")
    assert (answer["length"], answer["goal"]) == (2, [6, 1])
    assert solved("a.txt", "--goal", "1,1", "--goal", "2,1")["goal"] == [2, 1]


def test_solve_saves_and_draws_a_field():
    field = ["--costs", "values", "--task", "field", "--start", "2,1"]
    answer = solved(INPUTS / "costs.csv", *field, "-o", "field.npy", "--draw", "field.svg")
    expected = mazebench.distances(COSTS > 0, [(1, 2)], costs=COSTS)
    assert (np.load("field.npy") == expected).all()
    assert (answer["length"], answer["reached"]) == (expected.max(), 20)
    assert f">{expected.max():.0f}</text>" in Path("field.svg").read_text()


@pytest.mark.parametrize("terrain", ["noise", "hills", "patches", "margins"])
def test_a_terrain_leaves_the_maze_as_it_was(terrain):
    plain, costed = (mazebench.generate(spec, 131, 4) for spec in ("cave", f"cave:terrain={terrain}:max_cost=50"))
    assert (plain.grid == costed.grid).all() and plain.costs is None
    levels = np.unique(costed.costs[costed.grid])
    assert len(levels) > 4 and 1 <= levels[0] and levels[-1] <= 50
