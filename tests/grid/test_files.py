"""Files of the kinds that users bring, through the command."""

import csv
import json
import re
import shlex
import subprocess
from pathlib import Path

import mazebench
import numpy as np
import pytest
from helpers import MAZEBENCH, ROOT, call, refusal, report, run, sweep
from PIL import Image
from scipy.sparse import csgraph, csr_matrix

INPUTS = ROOT / "tests" / "grid" / "inputs"
EXPECTED = list(csv.DictReader((INPUTS / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize("line", EXPECTED, ids=lambda line: f"{line['file']} {line['flags']}")
def test_each_kind_gives_what_it_may(line):
    words = [MAZEBENCH, "solve", line["file"], *shlex.split(line["flags"]), "--json"]
    done = subprocess.run(words, capture_output=True, text=True, cwd=INPUTS)
    # The file's name must not supply the word.
    message = done.stderr.replace(line["file"], "")

    def holds(outcome):
        kind, _, word = outcome.partition(":")
        if word:
            return done.returncode == {"refused": 2, "warned": 0}[kind] and word in message
        least, _, most = outcome.partition("..")
        return done.returncode == 0 and int(least) <= (json.loads(done.stdout)["length"] or 0) <= int(most or least)

    assert any(map(holds, line["accept"].split(" or "))), done.stdout[:100] + done.stderr


def solved(*words):
    return json.loads(call(MAZEBENCH, "solve", *words, "--json").stdout)


def test_the_notes_are_in_the_answer_and_in_the_rows(out):
    picture = INPUTS / "thick-margin.png"
    notes = solved(picture, "--cell-size", "auto")["notes"]
    assert ["--keep-margin" in note for note in notes] == [True, False]
    rows = sweep(out, maps=[picture, INPUTS / "base.maze"], solvers="bfs", cell_size="auto")
    assert (rows[0]["notes"], rows[0]["length"]) == (". ".join(notes), 24)
    assert "cell_size" in run(out, status=2, maps=picture, solvers="bfs").stderr
    assert solved(INPUTS / "base.maze")["notes"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_title_in_any_encoding_leaves_the_maze_alone(encoding):
    Path("m.txt").write_text("Labyrinthe créé à Genève\n#####\n#S.G#\n#####\n", encoding)
    assert solved("m.txt")["length"] == 2


@pytest.mark.parametrize("encoding", ["cp437", "utf-16-le"])
@pytest.mark.parametrize("maze", ["█████\n█S G█\n█████\n", "┌──┬──┐\n│     │\n└─────┘\n"])
def test_a_maze_in_another_encoding_is_refused_with_the_cause(encoding, maze):
    Path("m.txt").write_text(maze, encoding)
    assert "UTF-8" in refusal(MAZEBENCH, "solve", "m.txt")


def test_a_tiled_map_may_be_any_xml():
    layer = "<layer\tname='w&#97;lls' height='2' width='2'><data><tile gid='7'/><tile/><tile/><tile/></data></layer>"
    Path("m.tmx").write_text(f"<map orientation='orthogonal'><!-- <layer name=\"old\"> --><group>{layer}</group></map>")
    assert solved("m.tmx")["path"] == [[1, 0], [1, 1]]


def test_a_guess_reaches_the_report(out):
    run(out, maps=INPUTS / "margin.png", solvers="bfs")
    assert "In reading margin.png: the margin" in report(out)
    assert "the reading of margin.png was guessed" in (out / "tables" / "times.md").read_text()


def test_a_symbol_that_may_be_a_mark_is_not_dropped():
    Path("m.txt").write_text("#####\n#..?#\n#!..#\n#####\n")
    assert "--start" in refusal(MAZEBENCH, "solve", "m.txt", "--walls", "#")
    assert solved("m.txt", "--walls", "#", "--start", "1,2", "--goal", "3,1")["length"] == 3


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("lane", [0, 2])
def test_two_mazes_in_one_grid_are_refused(axis, lane):
    first, second = (~mazebench.generate("kruskal", 15, seed=seed).grid for seed in (1, 2))
    between = np.zeros((lane, 15) if axis == 0 else (15, lane))
    np.savetxt("two.txt", np.concatenate([first, between, second], axis), fmt="%d")
    assert "two or more mazes" in refusal(MAZEBENCH, "solve", "two.txt")


def test_a_lane_of_floor_does_not_make_two_mazes():
    walls = ~mazebench.generate("kruskal", 31, seed=1).grid
    walls[15] = False
    np.savetxt("one.txt", walls, fmt="%d")
    assert "maze" not in call(MAZEBENCH, "solve", "one.txt").stderr


@pytest.mark.parametrize("name", ["frames.gif", "frames.png"])
def test_an_animation_is_refused(name):
    first, second = (Image.fromarray(mazebench.generate("prim", 9, seed=seed).grid).convert("L") for seed in (1, 2))
    first.save(name, save_all=True, append_images=[second])
    assert "several frames" in refusal(MAZEBENCH, "solve", name)


def test_a_converted_picture_keeps_its_gaps_as_ends():
    call(MAZEBENCH, "convert", INPUTS / "margin.png", "a.maze")
    assert solved("a.maze")["length"] == 24


def ros_map(levels, more):
    Path("map.pgm").write_text(f"P2 {len(levels)} 1 255 {' '.join(map(str, levels))}")
    Path("map.yaml").write_text(f"image: /robot/maps/map.pgm\nresolution: 0.05\n{more}\n")
    done = call(MAZEBENCH, "convert", "map.yaml", "map.maze")
    return Path("map.maze").read_text().strip(), done.stderr


def test_a_ros_map_follows_its_thresholds():
    levels = [0, 100, 205, 254]
    assert ros_map(levels, "free_thresh: 0.196")[0] == "###."
    assert ros_map(levels, "free_thresh: 0.196\nnegate: 1")[0] == ".###"
    cells, notes = ros_map(levels, "a: &limit 0.25\nfree_thresh: *limit")
    assert cells == "##.." and "unknown cells counts as free" in notes


def test_a_raw_ros_map_is_free_only_at_0():
    assert ros_map([0, 1, 100, 255], "free_thresh: 0.196\nmode: raw")[0] == ".###"


@pytest.mark.parametrize("mode, cells", [("trinary", "#..."), ("scale", "##.#")])
def test_a_ros_map_with_alpha_is_read_as_ros_does(mode, cells):
    Image.fromarray(np.array([[(0, 255), (200, 255), (254, 255), (254, 128)]], np.uint8), "LA").save("map.png")
    Path("map.yaml").write_text(f"image: map.png\nresolution: 0.05\nfree_thresh: 0.196\nmode: {mode}\n")
    call(MAZEBENCH, "convert", "map.yaml", "map.maze")
    assert Path("map.maze").read_text().strip() == cells


def test_yaml_aliases_are_not_expanded():
    doublings = [f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]" for i in range(99)]
    assert ros_map([0, 254], "\n".join(["free_thresh: 0.196", "a0: &a0 x", *doublings]))[0] == "#."


def write_map(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n" + "\n".join(rows))


def test_a_scenario_gets_the_map_of_its_size_and_skips_water(out):
    write_map(Path("maps/small/a.map"), ["..."])
    write_map(Path("maps/large/a.map"), ["....", "WWW@"])
    scenario = Path("scenarios/large/a.map.scen")
    scenario.parent.mkdir(parents=True)
    queries = ["0 0 3 0 3", "0 1 2 1 2", "0 0 3 1 4"]
    scenario.write_text("version 1\n" + "".join(f"0 maps/small/a.map 4 2 {query}\n" for query in queries))
    rows = sorted(sweep(out, scenarios=scenario, solvers="astar"), key=lambda row: row["query"])
    assert [row["status"] for row in rows] == ["ok", "skipped", "skipped"]
    assert "water" in rows[1]["reason"] and "line" not in rows[1]["reason"] and "on a wall" in rows[2]["reason"]


@pytest.mark.parametrize("separator", ["\t", ",", ";", " "])
def test_a_scenario_may_have_quoted_fields(out, separator):
    write_map(Path("my map.map"), ["...."])
    fields = [f'"{field}"' for field in (0, "my map.map", 4, 1, 0, 0, 3, 0, 3)]
    Path("a.scen").write_text('"version 1"\n' + separator.join(fields) + "\n")
    assert [row["length"] for row in sweep(out, scenarios="a.scen", solvers="astar")] == [3]


@pytest.mark.parametrize("moves", ["4", "8", "octile"])
def test_a_dimacs_graph_gives_the_same_length(moves):
    call(MAZEBENCH, "generate", "cave", "--size", 60, "-o", "cave.maze")
    printed = call(MAZEBENCH, "convert", "cave.maze", "cave.gr", "--moves", moves).stdout
    start, goal = map(int, re.search(r"from 0.*start (\d+), goal (\d+)", printed).groups())
    comment, problem, *arcs = (line.split() for line in Path("cave.gr").read_text().splitlines())
    tails, heads, weights = np.array([arc[1:] for arc in arcs], int).T
    assert int(problem[3]) == len(arcs) and (int(comment[2]), int(comment[4])) == (start + 1, goal + 1)
    distance = csgraph.dijkstra(csr_matrix((weights, (tails - 1, heads - 1))), indices=start)[goal]
    assert distance / int(comment[6]) == pytest.approx(solved("cave.maze", "--moves", moves)["length"], rel=1e-7)
