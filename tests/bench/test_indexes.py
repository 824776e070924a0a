"""Building an index once, its limits, and the cache."""

import json
import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import mazebench
import pytest
from helpers import FAULTY, MAZEBENCH, call, flags, manifest_of, refusal, rows_of, run, sweep, wait_until

CACHE = Path("cache")
COST = ("build_s", "build_cpu_s", "index_bytes")


def builds():
    """The threads of each build so far."""
    return list(map(int, Path("builds").read_text().split())) if Path("builds").exists() else []


def cached(folder, program=FAULTY, **settings):
    """The one row of a run with the cache, and its warnings."""
    done = run(Path(folder), program, **{"solvers": "indexing", "threads": 1, "index_cache": CACHE} | settings)
    (row,) = rows_of(Path(folder))
    return row, done.stderr


def start(folder, variables={}, **settings):
    words = flags(generators="kruskal", sizes=21, repetitions=1, threads=1, index_cache=CACHE, **settings)
    quiet = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
    return subprocess.Popen([FAULTY, "run", *words, "-o", folder], env=os.environ | variables, **quiet)


def scratch_folders():
    return list(Path().glob("mazebench-scratch-*"))


@pytest.mark.parametrize("timing", ["cold", "warm"])
def test_an_index_is_built_once_for_each_instance_and_thread_count(out, timing):
    rows = sweep(
        out, FAULTY, solvers="indexing,bfs", seeds="1,2", threads="1,2", repetitions=3, random_queries=4, timing=timing
    )
    assert sorted(builds()) == [1, 1, 2, 2]
    assert {row["status"] for row in rows} == {"ok"}
    own = [row for row in rows if row["solver"] == "indexing"]
    assert len({(row["instance"], row["threads"], row["build_s"]) for row in own}) == 4
    assert all(row["build_s"] >= 0.03 and row["index_bytes"] == 1000 for row in own)
    assert {row[column] for row in rows if row["solver"] == "bfs" for column in COST} == {None}
    assert not scratch_folders()


def test_a_total_and_the_peak_include_building(out):
    (row, *_) = sweep(out, FAULTY, solvers="indexing:hoards=true", threads=1, random_queries=4)
    assert row["memory_bytes"] == pytest.approx(64 << 20, rel=0.1) and row["heap_bytes"] < 1 << 20
    runs = mazebench.load(out)
    once = row["build_s"] + row["prepare_s"] + row["teardown_s"]
    assert runs["total_s"].sum() == pytest.approx(once + runs["search_s"].sum())


@pytest.mark.parametrize(
    "solver, limits, status, reason",
    [
        ("indexing:seconds=3600", {"prepare_timeout": 0.2}, "timeout", "in building the index"),
        ("indexing:seconds=3600", {"timeout": 0.2}, "timeout", "in building the index"),
        ("indexing:hoards=true", {"memory_limit": "16MiB"}, "out_of_memory", "in building the index"),
        ("indexing:aborts=true", {}, "crashed", "in building the index"),
        ("indexing:declines=true", {}, "skipped", "not this grid"),
        ("indexing:learns=true", {}, "wrong", "changed its index"),
    ],
)
def test_a_fault_of_an_index_is_every_rows_and_is_not_tried_again(out, solver, limits, status, reason):
    rows = sweep(
        out,
        FAULTY,
        solvers=solver,
        threads=1,
        repetitions=2,
        random_queries=2,
        status=int(status in ("crashed", "wrong")),
        **limits,
    )
    assert len(rows) == 4 and all(row["status"] == status and reason in row["reason"] for row in rows)
    assert {row["build_s"] for row in rows} == {None}
    assert len(builds()) == 1 and not scratch_folders()


def test_building_may_take_longer_than_a_search_may(out):
    rows = sweep(out, FAULTY, solvers="indexing:seconds=1.3", threads=1, timeout=1, prepare_timeout=100)
    assert rows[0]["status"] == "ok" and manifest_of(out)["sweep"]["prepare_timeout"] == 100


def test_solve_and_check_build_in_a_process_of_their_own():
    Path("maze.txt").write_text("S.#\n..G\n")
    answer = json.loads(call(FAULTY, "solve", "maze.txt", "--solver", "indexing", "--json").stdout)
    assert (answer["length"], answer["index_bytes"]) == (3, 1000) and answer["build_s"] >= 0.03
    assert "in building the index" in call(FAULTY, "check", "indexing:aborts=true", status=1).stdout
    assert not scratch_folders()


def test_a_cached_index_keeps_its_cost():
    (first, _), (second, warnings) = (cached(name, solvers="indexing:hoards=true") for name in "ab")
    assert len(builds()) == 1 and "again" not in warnings
    assert [second[column] for column in (*COST, "memory_bytes")] == [first[c] for c in (*COST, "memory_bytes")]
    assert second["status"] == "ok"


def test_a_cached_index_is_held_to_the_new_runs_limits():
    cached("a", solvers="indexing:hoards=true:seconds=0.3")
    for name, limit in (("timeout", {"prepare_timeout": 0.2}), ("out_of_memory", {"memory_limit": "16MiB"})):
        assert cached(name, solvers="indexing:hoards=true:seconds=0.3", **limit)[0]["status"] == name
    assert len(builds()) == 1


@pytest.mark.parametrize("change", [{"seeds": 2}, {"moves": 8}, {"threads": 2}, {"solvers": "indexing:bytes=999"}])
def test_another_case_has_another_index(change):
    cached("a")
    assert cached("b", **change)[0]["status"] == "ok" and len(builds()) == 2


def test_a_changed_map_has_another_index():
    for name, text in (("a", "S..\n#.G\n"), ("b", "S..\n#.G\n"), ("c", "S.#\n..G\n")):
        Path("maze.txt").write_text(text)
        assert cached(name, maps="maze.txt")[0]["length"] == 3
    assert len(builds()) == 2


def test_a_changed_binary_has_another_index():
    copy = Path(shutil.copy(FAULTY, "copy")).resolve()
    cached("a")
    cached("b", copy)
    assert len(builds()) == 1
    copy.write_bytes(FAULTY.read_bytes() + b"\0")
    cached("c", copy)
    assert len(builds()) == 2


def test_a_library_that_is_linked_again_stops_the_run_before_its_index_is_kept():
    library = Path(shutil.copy(next(FAULTY.parent.rglob("*first_entry*.so")), "copy.so")).resolve()
    running = start("a", {"LD_PRELOAD": str(library)}, solvers="indexing:seconds=1")
    wait_until(builds)
    os.utime(library, (1, 1))
    assert running.wait() == 1 and not rows_of(Path("a")) and not list(CACHE.iterdir())


def test_an_index_that_the_cache_could_not_restore_is_not_kept():
    row, warnings = cached("a", solvers="indexing:links=true")
    assert (row["status"], row["index_bytes"]) == ("ok", 1000)
    assert "it is used, but not kept" in warnings and not list(CACHE.iterdir())


DAMAGES = {
    "empty": lambda whole: b"",
    "torn in the head": lambda whole: whole[:50],
    "torn in the index": lambda whole: whole[:-500],
    "longer": lambda whole: whole + b"x",
    "a changed byte": lambda whole: whole[:-500] + b"!" + whole[-499:],
    "a changed cost": lambda whole: whole.replace(b'"build_s":', b'"build_s":1e-9,"was":'),
    "a name outside": lambda whole: whole.replace(b'"name":"index"', b'"name":"../outside"'),
    "other JSON": lambda whole: b"[1, 2]\n",
    "no text": lambda whole: bytes(range(255, -1, -1)) * 99,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_is_noticed_and_replaced(damage):
    cached("a")
    (file,) = CACHE.iterdir()
    file.write_bytes(DAMAGES[damage](file.read_bytes()))
    row, warnings = cached("b")
    assert row["status"] == "ok" and row["build_s"] >= 0.03
    assert f"{file}: " in warnings and "building the index again" in warnings
    cached("c")
    assert len(builds()) == 2 and not Path("outside").exists()


def test_the_index_of_another_grid_under_this_name_is_noticed():
    cached("a")
    (own,) = CACHE.iterdir()
    cached("b", seeds=2)
    (other,) = set(CACHE.iterdir()) - {own}
    other.replace(own)
    assert "it is the index of something else" in cached("c")[1] and len(builds()) == 3


def test_a_kill_while_building_leaves_nothing_behind():
    running = start("a", solvers="indexing:seconds=3600")
    wait_until(builds)
    running.kill()
    running.wait()
    assert scratch_folders() and not list(CACHE.iterdir())
    assert cached("b")[0]["status"] == "ok" and not scratch_folders()


def test_a_kill_while_storing_leaves_no_file_that_is_used():
    solver = "indexing:bytes=200000000"
    running = start("a", solvers=solver)
    wait_until(lambda: CACHE.exists() and list(CACHE.iterdir()))
    running.send_signal(signal.SIGKILL)
    running.wait()
    row, warnings = cached("b", solvers=solver)
    assert (row["status"], row["index_bytes"]) == ("ok", 200_000_000) and "again" not in warnings
    assert [file.suffix for file in CACHE.iterdir()] == [".index"]
    shutil.rmtree(CACHE)


def test_runs_may_share_the_cache():
    running = [start(name, solvers="indexing:bytes=5000000", seeds="1..4") for name in "abc"]
    assert [process.wait() for process in running] == [0, 0, 0]
    assert [row["status"] for name in "abc" for row in rows_of(Path(name))] == ["ok"] * 12
    assert [file.suffix for file in CACHE.iterdir()] == [".index"] * 4


def with_room_for(most, folder, status):
    words = flags(generators="kruskal", sizes=21, repetitions=1, threads=1, solvers="indexing:bytes=1000000")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    return call(FAULTY, "run", *words, "--index-cache", CACHE, "-o", folder, status=status, preexec_fn=limit_files)


def test_a_full_cache_costs_only_a_warning(out):
    # The index fits, and the cache's file, which also has a head, does not.
    assert "the index is used, but not kept" in with_room_for(1_000_010, out, 0).stderr
    assert rows_of(out)[0]["status"] == "ok" and not list(CACHE.iterdir())


def test_no_room_for_an_index_stops_the_run_and_blames_no_solver(out):
    assert "no room for an index" in with_room_for(500_000, out, 1).stderr
    assert not rows_of(out) and not list(CACHE.iterdir()) and not scratch_folders()
    assert cached(out, solvers="indexing:bytes=1000000")[0]["status"] == "ok"


def test_a_cache_that_cannot_be_made_is_refused(out):
    Path("file").touch()
    words = flags(generators="open", sizes=9, index_cache="file/cache")
    assert "--index-cache: file/cache: " in refusal(MAZEBENCH, "run", *words, "-o", out)
