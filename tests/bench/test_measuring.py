"""What a row records, for right solvers, wrong ones and ones whose cost is known."""

import csv
import json
from pathlib import Path

import pytest
from helpers import FAULTY, MAZEBENCH, call, rows_of, sweep

KNOWN_BYTES = 64 << 20
KNOWN_SECONDS = 0.03


def test_a_sweep_file_with_flags_that_win(out):
    Path("s.toml").write_text('generators = ["prim", "open"]\nsizes = [33, "9x7"]\nseeds = "1..2"\nsolvers = "astar"\n')
    call(MAZEBENCH, "run", "s.toml", "--solvers", "bfs,auto", "--threads", "1,3", "--repetitions", 2, "-o", out)
    rows = rows_of(out)
    assert len(rows) == 2 * 2 * 2 * 3 * 2
    assert {(row["solver"], row["threads"]) for row in rows} == {("bfs", 1), ("auto", 1), ("auto", 3)}
    assert [row["width"] for row in rows] == sorted(row["width"] for row in rows)
    orders = {tuple((row["solver"], row["threads"]) for row in rows[i : i + 6]) for i in range(0, len(rows), 6)}
    assert len(orders) > 1
    for row in rows:
        assert (
            row["status"] == "ok" and row["length"] == row["optimal_length"] and row["heap_bytes"] > row["path_bytes"]
        )
        assert (row["work"] is None) == (row["solver"] == "bfs")
    with (out / "runs.csv").open() as file:
        assert [float(row["search_s"]) for row in csv.DictReader(file)] == [row["search_s"] for row in rows]
    assert len(json.loads((out / "benchmark.json").read_text())["benchmarks"]) == len(rows)


def test_a_case_outside_a_solvers_needs_is_skipped(out):
    rows = sweep(out, solvers="clockwise-tree,jps", moves=8)
    assert {(row["status"], row["search_s"], row["heap_bytes"]) for row in rows} == {("skipped", None, None)}
    assert sorted("loops" in row["reason"] for row in rows) == [False, True]


@pytest.mark.parametrize(
    "solver, status, reason",
    [
        ("reversed", "wrong", "starts at"),
        ("stops-short", "wrong", "ends at"),
        ("jumps", "wrong", "step 1"),
        ("through-walls", "wrong", "enters a wall"),
        ("detours", "wrong", "the shortest has"),
        ("gives-up", "wrong", "found no path"),
        ("hangs", "timeout", "time-out"),
        ("crashes", "crashed", "signal 11"),
        ("aborts", "crashed", "signal 6"),
        ("throws", "crashed", "oops"),
        ("exits", "crashed", "exit(0)"),
        ("fails-to-prepare", "crashed", "in the preparation"),
        ("overflows", "stack_overflow", "stack limit"),
        ("overflows-helper", "stack_overflow", "stack limit"),
        ("hoards", "out_of_memory", "memory limit"),
        ("prints", "ok", "printing"),
    ],
)
def test_a_fault_is_a_result_and_the_sweep_goes_on(out, solver, status, reason):
    limits = {"timeout": 1 if solver == "hangs" else 60, "stack_limit": "8MiB", "memory_limit": "100MiB"}
    exit_status = int(status in ("wrong", "crashed"))
    rows = {row["solver"]: row for row in sweep(out, FAULTY, exit_status, solvers=f"{solver},bfs", threads=2, **limits)}
    assert (rows[solver]["status"], rows["bfs"]["status"]) == (status, "ok")
    assert reason in rows[solver]["reason"]
    assert (rows[solver]["search_s"] is None) == (status != "ok")


@pytest.mark.parametrize(
    "solver, column",
    [
        ("uses-malloc", "heap_bytes"),
        ("uses-tbb", "heap_bytes"),
        ("uses-mmap", "heap_bytes"),
        ("uses-stack", "stack_bytes"),
    ],
)
def test_a_known_amount_of_memory_is_measured_and_limited(tmp_path, solver, column):
    (row,) = sweep(tmp_path / "free", FAULTY, solvers=solver, threads=2, memory_limit="70MiB")
    assert row[column] == pytest.approx(KNOWN_BYTES, rel=0.05)
    assert row["rss_bytes"] == pytest.approx(KNOWN_BYTES, rel=0.05)
    assert row["heap_bytes"] + row["stack_bytes"] == pytest.approx(KNOWN_BYTES, rel=0.05)
    (row,) = sweep(tmp_path / "limited", FAULTY, solvers=solver, threads=2, memory_limit="60MiB")
    assert row["status"] == "out_of_memory"


def test_work_on_first_use_is_charged_in_every_repetition(out):
    rows = sweep(out, FAULTY, solvers="builds-on-first-use,caches-in-a-static", repetitions=3)
    assert min(row["search_s"] for row in rows) >= KNOWN_SECONDS


def test_recursion_shows_as_stack_and_meets_its_limit(tmp_path):
    spiral = {"generators": "spiral", "sizes": 501}
    rows = {row["solver"]: row for row in sweep(tmp_path / "a", solvers="dfs-recursive,wall-follower", **spiral)}
    assert rows["dfs-recursive"]["stack_bytes"] > 16 * rows["dfs-recursive"]["length"]
    assert rows["wall-follower"]["heap_bytes"] - rows["wall-follower"]["path_bytes"] < 8192
    assert sweep(tmp_path / "b", solvers="dfs-recursive", stack_limit="1MiB", **spiral)[0]["status"] == "stack_overflow"


def test_larger_sizes_can_be_skipped_after_a_timeout(out):
    rows = sweep(out, FAULTY, solvers="hangs", sizes="9,11,13", timeout=0.2, skip_after_timeout=True)
    assert [row["status"] for row in rows] == ["timeout", "skipped", "skipped"]


def test_names_stay_text_in_the_csv(out):
    name = '=1+1, "x".txt'
    Path(name).write_text("0 0\n1 0\n")
    assert sweep(out, maps=[name], solvers="bfs")[0]["family"] == name
    with (out / "runs.csv").open() as file:
        assert next(csv.DictReader(file))["family"] == "'" + name
