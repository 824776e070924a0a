"""Costs, fields and several goals in runs, reports and checks."""

import shlex
from pathlib import Path

import mazebench
import numpy as np
import pandas as pd
import pytest
from helpers import FAULTY, MAZEBENCH, call, drawn_report, keys_of, manifest_of, refusal, report, rows_of, run, sweep

HILLS = {"generators": "random:terrain=hills", "sizes": 41, "threads": 1}


def test_a_row_has_the_length_and_the_problem(out):
    maze = mazebench.generate(HILLS["generators"], 41)
    field = mazebench.distances(maze.grid, [maze.start], costs=maze.costs, step_cost="mean")
    (path,) = sweep(out / "path", **HILLS, solvers="astar", step_cost="mean")
    (whole,) = sweep(out / "field", **HILLS, solvers="auto", step_cost="mean", task="field")
    assert [path[key] for key in ("task", "step_cost", "length", "reached")] == ["path", "mean", field[maze.goal], None]
    reached = field[np.isfinite(field)]
    assert (whole["length"], whole["reached"], whole["goal_x"]) == (reached.max(), len(reached), None)
    assert whole["path_bytes"] == field.nbytes <= whole["memory_bytes"]


def test_a_solver_that_lacks_the_problem_is_skipped_or_left_out(out):
    rows = sweep(out / "named", **HILLS, solvers="bfs,astar,dijkstra", task="field")
    assert {row["solver"]: row["skip_cause"] for row in rows} == {
        "bfs": "unsupported",
        "astar": "unsupported",
        "dijkstra": None,
    }
    assert {row["status"] for row in sweep(out / "all", **HILLS)} == {"ok"}


def test_costs_are_a_part_of_the_hash(out):
    Path("a.csv").write_text("1,2\n3,4\n")
    (first,) = sweep(out, maps="a.csv", costs="values", solvers="dijkstra")
    Path("a.csv").write_text("1,2\n3,5\n")
    assert "has changed" in run(out, status=2, maps="a.csv", costs="values", solvers="dijkstra").stderr
    assert sweep(out / "new", maps="a.csv", costs="values", solvers="dijkstra")[0]["grid_hash"] != first["grid_hash"]


def test_a_manifest_repeats_its_goals_and_its_table_of_costs(out):
    Path("a.txt").write_text("AAB\nBAA\n")
    Path("sweep").mkdir()
    Path("sweep/prices").write_text("A 1\nB 7\n")
    Path("sweep/a.toml").write_text('maps = "../a.txt"\ncosts = "prices"\ngoal = ["0,1", "2,1"]\nsolvers = "astar"\n')
    call(MAZEBENCH, "run", "sweep/a.toml", "--repetitions", 1, "-o", out)
    Path("sweep/prices").unlink()
    call(MAZEBENCH, "run", out / "manifest.json", "-o", "again")
    (row,) = rows_of(Path("again"))
    assert (row["task"], row["length"], row["goal_x"], row["goal_y"]) == ("nearest", 3, 2, 1)


def test_shards_of_another_task_join_to_the_whole(out):
    settings = HILLS | {"seeds": "1..3", "solvers": "auto,astar", "random_goals": 3, "random_queries": 2}
    for shard in range(2):
        run(Path(str(shard)), **settings, shard=f"{shard}/2")
    call(MAZEBENCH, "merge", "0", "1", "-o", "joined")
    assert keys_of(rows_of(Path("joined"))) == keys_of(sweep(out, **settings))


@pytest.mark.parametrize("other", [{"task": "field"}, {"step_cost": "mean"}, {"random_goals": 2}])
def test_different_problems_are_never_pooled(other):
    run(Path("a"), **HILLS, solvers="auto")
    assert "it was run with the setting" in run(Path("a"), status=2, **HILLS, solvers="auto", **other).stderr
    run(Path("b"), **HILLS, solvers="dijkstra", **other)
    for command in (["report", "a", "b", "-o", "c"], ["compare", "a", "b"]):
        assert "no problem in common" in refusal(MAZEBENCH, *command)
    with pytest.raises(mazebench.InputError, match="different problems"):
        mazebench.table(pd.concat(map(mazebench.load, "ab")), rows="solver", values="total_s")


def test_solvers_that_reach_different_goals_have_solved_one_problem(out):
    Path("a.txt").write_text("G.S.G\n")
    run(out, maps="a.txt", task="nearest", threads=1)
    runs = mazebench.load(out)
    assert set(runs["goal_x"]) == {0, 4}
    assert set(mazebench.table(runs, rows="solver", values="length")["solved"]) == {1}
    assert "the nearest of several goals" in report(out)


def test_a_report_of_fields_says_so(out):
    run(out, generators="open:terrain=noise,hills", sizes="21,41", task="field", random_queries=3, threads=1)
    assert manifest_of(out)["sweep"]["generators"] == ["open:terrain=noise", "open:terrain=hills"]
    page = drawn_report(out)
    assert "the distance to every cell" in page and "a step pays for the cell that it enters" in page
    assert set(mazebench.load(out)["generator.terrain"]) == {"noise", "hills"}


def test_a_report_claims_no_path_for_a_task_that_it_does_not_know(out):
    run(out, solvers="bfs,dijkstra", task="field")
    for file in (out / "runs.jsonl", out / "manifest.json"):
        file.write_text(file.read_text().replace('"field"', '"tour"'))
    page = report(out)
    assert "the answer to the task tour" in page and "Every answer was checked" in page
    assert "Shortest path" not in page and "path recovery" not in page


@pytest.mark.parametrize(
    "solver, shown", [("ignores-the-rule", "--step-cost mean"), ("takes-the-first", " or "), ("keeps-floats", "costs")]
)
def test_check_shrinks_the_fault_and_its_command_repeats_it(solver, shown):
    found = call(FAULTY, "check", solver, status=1).stdout
    assert shown in found.partition(" fails ")[2]
    assert "wrong" in call(*shlex.split(found.splitlines()[-1]), status=1).stdout


class Borrowed:
    shortest, costs, tasks = True, True, ["path", "nearest", "field"]

    def __init__(self, grid, moves, costs, step_cost):
        self.solver = mazebench.Solver(grid, "dijkstra", moves, costs=costs, step_cost=step_cost)

    def search(self, start, goal):
        return self.solver.search(start, goal).path

    def nearest(self, start, goals):
        return self.solver.nearest(start, goals).path

    def distances(self, sources):
        return self.solver.distances(sources)


class Short(Borrowed):
    def distances(self, sources):
        return super().distances(sources) * 0.99


@pytest.mark.parametrize("task", [{}, {"random_goals": 30_000}, {"task": "field"}])
def test_a_class_takes_costs_and_tasks(task, out):
    generators = ["random:terrain=noise", "random"]
    runs = mazebench.run(
        generators=generators, sizes=[(21, 33)], solvers=[Borrowed], step_cost="mean", repetitions=1, output=out, **task
    )
    assert list(runs["status"]) == ["ok", "ok"]


def test_a_wrong_field_is_wrong(out):
    runs = mazebench.run(**HILLS, solvers=[Short], task="field", repetitions=1, output=out)
    assert list(runs["status"]) == ["wrong"]


def test_a_rule_for_steps_needs_costs(out):
    assert "applies only to --costs" in run(out, status=2, step_cost="mean").stderr


def test_rows_with_other_goals_are_not_pooled(tmp_path):
    frames = []
    for solver, goals in (("bfs", 2), ("astar", 30)):
        run(tmp_path / solver, solvers=solver, random_goals=goals)
        frames.append(mazebench.load(tmp_path / solver))
    with pytest.raises(mazebench.InputError, match="goals"):
        mazebench.table(pd.concat(frames), "solver", "total_s")


def test_a_repeated_run_warns_of_goals_that_have_moved(out):
    Path("a.txt").write_text("#######\n#G..S.G\n#######\n")
    run(out, maps=["a.txt"], task="nearest", solvers="bfs")
    Path("a.txt").write_text("#######\n#.G.S.G\n#######\n")
    assert "goals differ" in call(MAZEBENCH, "run", out / "manifest.json", "-o", "again").stderr
