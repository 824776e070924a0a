"""Saying an experiment: lists, sets, bounds, counters, weak scaling, pinning and other builds."""

import csv
import os
import shutil
from pathlib import Path

import mazebench
import pytest
from helpers import DEBUG, FAULTY, MAZEBENCH, call, manifest_of, refusal, report, rows_of, run, snapshot, sweep


def test_lists_multiply_out_and_load_gives_their_columns(out):
    sweep(out, generators="kruskal:braid=0,0.5,open", solvers="astar:weight=1,2,parallel-bfs", threads="1..3")
    runs = mazebench.load(out).fillna({"solver.weight": -1, "generator.braid": -1})
    assert set(zip(runs["solver_name"], runs["solver.weight"], runs["threads"], runs["bound"])) == {
        ("astar", 1, 1, 1),
        ("astar", 2, 1, 2),
        *(("parallel-bfs", -1, threads, 1) for threads in (1, 2, 3)),
    }
    assert set(zip(runs["generator"], runs["generator.braid"])) == {("kruskal", 0), ("kruskal", 0.5), ("open", -1)}
    assert set(runs["solver.grain"].dropna()) == {512}
    assert list(runs["solver"][~runs["shortest"]].unique()) == ["astar:weight=2"]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("--solvers astar:wieght=1,2", "did you mean 'weight'"),
        ("--solvers astar:weight=1,0.5", "weight must be a number from 1"),
        ("--solvers bfs,2", "unknown solver '2'"),
        ("--threads 4..2", "runs backwards"),
        ("--maps empty", "empty: the folder holds no maps"),
        ("--scenarios empty/*.scen", "the pattern matches no scenarios"),
        ("--map-folder empty", "applies only to --scenarios"),
        ("--farthest --random-queries 3", "applies only to the default endpoints"),
        ("--farthest --generators prim:solvable=false", "has no path"),
        ("--random-goals 3 --generators prim:solvable=false", "has no path"),
        ("--weak-scaling --solvers auto --sizes 30001 --threads 64", "--weak-scaling"),
        ("--pin tight", "none, compact or spread"),
        ("--solvers bfs@old", "add --build"),
        ("--build old", "expected LABEL=PROGRAM"),
        ("--build old=nowhere", "cannot run it"),
        ("--build old=/bin/true", "no mazebench program"),
        (f"--build old={FAULTY} --solvers hnags@old", "did you mean 'hangs'"),
    ],
)
def test_an_impossible_request_is_refused_before_anything_is_written(out, words, cause):
    Path("empty").mkdir()
    assert cause in refusal(MAZEBENCH, "run", "--generators", "prim", "--sizes", 9, *words.split(), "-o", out)
    assert not out.exists()


def test_folders_and_patterns_give_sets_and_buckets(tmp_path):
    for seed, name in enumerate(["a/one", "a/two", "b/one"]):
        call(MAZEBENCH, "generate", "cave", "--size", 30, "--seed", seed, "--queries", 4, "-o", f"sets/{name}.map.scen")
    Path("sets/README.txt").write_text("Not a maze.")

    def found(name, **settings):
        return sorted({(row["set"], row["family"]) for row in sweep(tmp_path / name, solvers="astar", **settings)})

    everything = [("a", "one.map"), ("a", "two.map"), ("b", "one.map")]
    assert found("folder", scenarios=["sets"]) == found("maps", maps=["sets"]) == everything
    assert found("pattern", scenarios=["sets/*/o*"]) == [("a", "one.map"), ("b", "one.map")]
    assert all(row["bucket"] == int(row["published_length"] / 4) for row in rows_of(tmp_path / "folder"))
    for file in Path("sets").glob("*/*.map"):
        Path("elsewhere", file.parent.name).mkdir(parents=True, exist_ok=True)
        file.rename(Path("elsewhere", file.parent.name, file.name))
    assert "--map-folder" in refusal(MAZEBENCH, "run", "--scenarios", "sets")
    assert found("moved", scenarios=["sets"], map_folder="elsewhere") == everything
    assert manifest_of(tmp_path / "moved")["grid_hashes"] == manifest_of(tmp_path / "folder")["grid_hashes"]


def test_a_bound_is_enforced_on_every_row_and_by_check(out):
    # The shortest path has 20 steps, and the solver takes 40.
    rows = sweep(out, FAULTY, 1, generators="open", sizes=13, solvers="bounded:claim=1,1.99,2")
    assert {row["solver"][14:]: row["status"] for row in rows} == {"1": "wrong", "1.99": "wrong", "2": "ok"}
    assert [info["shortest"] for info in manifest_of(out)["solvers"].values()] == [True, False, False]
    assert "its bound of 1.5" in call(FAULTY, "check", "bounded", status=1).stdout
    assert "a bound of 0.5" in refusal(FAULTY, "check", "bounded:claim=0.5")
    listed = call(MAZEBENCH, "check", "greedy:heuristic=zero,octile").stdout
    assert "greedy:heuristic=zero passed" in listed and "greedy:heuristic=octile passed" in listed


def test_counters_are_exact_from_any_thread(tmp_path, out):
    rows = sweep(out, FAULTY, solvers="counts,bfs", threads=3, random_queries=6)
    own = [row for row in rows if row["solver"] == "counts"]
    assert {(r["expanded"], r["count.ticks"], r["count.prepare.tables"]) for r in own} == {(400_007, 800_000, 3)}
    assert [row["count.eastward"] for row in own] == [int(row["start_x"] < row["goal_x"]) for row in own]
    call(MAZEBENCH, "merge", out, "-o", tmp_path / "merged")
    with (tmp_path / "merged" / "runs.csv").open() as file:
        assert {(r["solver"], r["count.ticks"]) for r in csv.DictReader(file)} == {("counts", "800000"), ("bfs", "")}
    assert mazebench.load(tmp_path / "merged")["count.ticks"].sum() == 6 * 800_000


def test_weak_scaling_grows_the_cells_with_the_threads(out):
    rows = sweep(out, sizes="51,101", solvers="bfs,parallel-bfs", threads="1,2,4", weak_scaling=True)
    assert sorted((row["base_size"], row["threads"], row["width"]) for row in rows if row["solver"] != "bfs") == [
        *(("101x101", *grown) for grown in ((1, 101), (2, 143), (4, 203))),
        *(("51x51", *grown) for grown in ((1, 51), (2, 73), (4, 103))),
    ]
    assert sorted(row["width"] for row in rows if row["solver"] == "bfs") == [51, 101]
    assert manifest_of(out)["complete"]


def test_the_farthest_ends_are_further_apart(tmp_path):
    call(MAZEBENCH, "generate", "kruskal", "--size", 21, "-o", "m.map")
    (usual,), (far,) = sweep(tmp_path / "a", solvers="bfs"), sweep(tmp_path / "b", solvers="bfs", farthest=True)
    assert (
        usual["length"] < far["length"] == sweep(Path("c"), maps=["m.map"], solvers="bfs", farthest=True)[0]["length"]
    )


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two processors")
def test_pinned_threads_run_where_the_manifest_says(out):
    (row,) = sweep(out, FAULTY, solvers="prints-processors", threads=2, pin="spread")
    machine = manifest_of(out)["machine"]
    first, second = machine["placement"][:2]
    assert f"caller+{first} helper+{second} own+{second}'" in row["reason"]
    assert machine["topology"]["hardware_threads"] == len(os.sched_getaffinity(0))


def test_another_machines_topology_is_not_taken_for_this_one(out, monkeypatch):
    monkeypatch.setenv("HWLOC_SYNTHETIC", "pack:2 core:2 pu:1")
    log = run(out, solvers="auto", threads=5, pin="spread").stderr
    assert "0,2,1,3 in this order" in log and "wrap round" in log and "no thread is pinned" in log
    assert "no thread was pinned" in report(out)


def test_two_builds_are_interleaved_and_a_changed_one_is_refused(tmp_path, out):
    other = shutil.copy(FAULTY, tmp_path / "a, b")
    settings = {"solvers": "bfs,astar:weight=2", "build": f"old={other}", "repetitions": 5}
    rows = sweep(out, **settings)
    assert {row["solver"] for row in rows} == {"bfs", "astar:weight=2", "bfs@old", "astar:weight=2@old"}
    labels = [row["solver_name"].endswith("@old") for row in rows]
    assert sum(a != b for a, b in zip(labels, labels[1:])) > 3
    assert "as fast as bfs@old" in report(out).split("<li>")[1]
    call(MAZEBENCH, "run", out / "manifest.json", "-o", "again")
    assert len(rows_of(Path("again"))) == len(rows)
    before = snapshot(out)
    shutil.copy(DEBUG, other)
    assert "a different binary @old" in run(out, status=2, **settings).stderr
    assert snapshot(out) == before


def test_another_builds_own_solver_runs_there_and_is_judged_here(out):
    run(out, status=1, solvers="bfs,jumps@other", build=f"other={FAULTY}")
    assert {row["solver"]: row["status"] for row in rows_of(out)} == {"bfs": "ok", "jumps@other": "wrong"}
