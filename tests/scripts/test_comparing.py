"""Comparing the classic searches: the table that ends a run, the report's first screen, and pictures of searches."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import MAZEBENCH, THREADED, call, drawn_report, flags, manifest_of, refusal, report, run, sweep, table_of
from PIL import Image, ImageSequence

import mazebench
from mazebench.statistics.samples import MOST_SERIES


def test_a_run_ends_with_one_table_whose_ratios_are_the_reports(out):
    printed = run(out, generators="kruskal,cave", sizes=65, seeds="1..5", solvers="bfs,astar,dfs-stack").stdout
    assert printed.count("solver") == 1 and re.search("kruskal, 65x65", printed)
    report(out)
    (ratios,) = [line for line in table_of(out, "ratios") if line["Solver"] == "astar"]
    shown = map(float, re.findall(r"(\S+)x\b", re.search("astar .*", printed)[0]))
    assert list(shown) == pytest.approx([float(ratios[f"{name}, 65x65"]) for name in ("cave", "kruskal")], rel=0.051)


def test_the_quick_report_is_short_and_begins_with_who_won(out):
    call(MAZEBENCH, "run", "quick", *flags(sizes="17,33", seeds="1,2", repetitions=1, threads="1,2"), "-o", out)
    page = drawn_report(out)
    names = re.findall("<code>(.*?)</code></figcaption>", page)
    assert len(names) <= 24 and names[:3] == ["bars-time", "bars-memory", "exploration"]
    assert page.index("Findings") < page.index("<h3>Ranking") < page.index("bars-time")
    assert len(table_of(out, "ranking")) == 6


def test_no_figure_has_many_series_unless_they_are_named(out):
    solvers = {row["solver"] for row in sweep(out, sizes="9,17", threads=1)}
    assert len(solvers) > 25 and not solvers & {"iddfs", "ida-star", "flood-fill"}

    def series(*options):
        drawn_report(out, *options)
        text = (out / "figures" / "time-against-size-kruskal.svg").read_text()
        return {label.split()[0] for label in re.findall("<!-- (.*?) -->", text)} & solvers

    assert len(series()) == MOST_SERIES and "bfs" in series()
    assert len(series("--solvers", ",".join(sorted(solvers)[:10]))) == 10


def test_any_column_ranks(out):
    run(out, generators="open", seeds="1..5", solvers="bfs,astar,greedy")
    page = report(out, "--metric", "expanded")
    ranking = table_of(out, "ranking")
    expanded = mazebench.load(out).groupby("solver", observed=True)["expanded"].median()
    assert ranking[-1]["Solver"] == "bfs" and "has the fewest expansions" in page
    assert float(ranking[0]["Times fewer expansions"]) == pytest.approx(expanded["bfs"] / expanded.min())
    assert float(table_of(out, "expansions")[0]["open, 21x21"]) == expanded["bfs"]
    assert "did you mean 'expanded'" in refusal(MAZEBENCH, "report", out, "--metric", "expandde")


def test_equal_counts_are_a_tie_also_at_zero(out):
    run(out, seeds="1..2", solvers="bfs,astar,dijkstra")
    assert "has the least count.reexpanded, tied with" in report(out, "--metric", "count.reexpanded")
    assert [line["Solver"] for line in table_of(out, "ranking") if not line["Rank"]] == ["bfs"]


def test_bars_are_as_high_as_the_tables_medians(out):
    run(out, generators="kruskal,cave", seeds="1..3", solvers="bfs,astar")
    runs = mazebench.load(out)
    heights = [bar.get_height() for bar in mazebench.plot(runs, "family", "expanded", "solver", "bar").patches]
    assert sorted(heights) == sorted(mazebench.table(runs, "family,solver", "expanded")["expanded"])


def test_the_promise_of_a_heuristic_follows_the_moves(tmp_path):
    for moves, bound in (("4", 1), ("8", 2)):
        run(tmp_path / moves, solvers="astar:heuristic=manhattan", moves=moves)
        assert manifest_of(tmp_path / moves)["solvers"]["astar:heuristic=manhattan"]["bound"] == bound


def test_corners_show_how_often_a_grid_has_a_path(out):
    rows = sweep(out, generators="random:density=0.35", seeds="1..20", solvers="bfs", corners=True)
    assert {(row["start_x"], row["start_y"], row["goal_x"], row["goal_y"], row["status"]) for row in rows} == {
        (1, 1, 19, 19, "ok")
    }
    with_a_path = sum(row["length"] is not None for row in rows)
    report(out)
    assert 0 < with_a_path < 20 and float(table_of(out, "solvable")[0]["With a path"]) == with_a_path


def test_an_opened_corner_has_a_cost(out):
    rows = sweep(out, generators="random:terrain=noise", seeds="1..9", solvers="auto,dijkstra", corners=True)
    assert {row["status"] for row in rows} == {"ok"} and any(row["length"] for row in rows)


def test_a_wall_follower_declines_single_queries(out):
    rows = sweep(out, generators="kruskal:braid=1", solvers="wall-follower", random_queries=20)
    assert {(row["status"], row["skip_cause"]) for row in rows} == {("ok", None), ("skipped", "declined")}
    drawn_report(out)
    assert "<!-- declined -->" in (out / "figures" / "bars-time.svg").read_text()


def test_a_users_solver_takes_the_place_of_ours(out):
    (row,) = sweep(out, THREADED, solvers="tremaux")
    assert row["length"] == row["optimal_length"] and not manifest_of(out)["solvers"]["tremaux"]["builtin"]


@pytest.fixture
def maze(tmp_path):
    call(MAZEBENCH, "generate", "kruskal:braid=0.5", "--size", 41, "-o", tmp_path / "m.maze")
    return tmp_path / "m.maze"


def test_solvers_are_drawn_side_by_side_with_their_counts(maze, out):
    picture = maze.with_suffix(".svg")
    printed = call(MAZEBENCH, "solve", maze, "--solver", "bfs,astar:weight=1,2", "--json", "--draw", picture).stdout
    answers = [json.loads(line) for line in printed.splitlines()]
    rows = sweep(out, maps=[maze], solvers="bfs,astar:weight=1,2")
    assert [answer["solver"] for answer in answers] == ["bfs", "astar:weight=1", "astar:weight=2"]
    for row in rows:
        assert re.search(f"{row['solver']}</text>\n.*>{row['expanded']} expanded, length", picture.read_text())


def test_an_animation_grows_to_the_picture(maze):
    for name in ("a.gif", "a.png"):
        call(MAZEBENCH, "solve", maze, "--solver", "dfs-stack,bfs", "--draw", name)
    frames = [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open("a.gif"))]
    assert (frames[-1] == np.array(Image.open("a.png").convert("RGB"))).all()
    white = [(frame == 255).all(axis=2).sum() for frame in frames]
    assert len(frames) > 30 and white == sorted(white, reverse=True) and white[0] > white[30] > white[-1]


def test_a_parallel_solver_is_drawn_on_its_threads(maze):
    call(MAZEBENCH, "solve", maze, "--solver", "hda", "--threads", 3, "--colour", "thread", "--draw", "t.svg")
    assert re.findall(r"thread \d", Path("t.svg").read_text()) == ["thread 1", "thread 2", "thread 3"]
