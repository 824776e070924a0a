"""A solver gains nothing by where it keeps its memory."""

from pathlib import Path

import pytest
from helpers import FAULTY, MAZEBENCH, UNFAIR, call, report, sweep, table_of

KNOWN_BYTES = 64 << 20
HUGE_PAGES = Path("/sys/kernel/mm/transparent_hugepage/enabled")
PLACES = """in-a-global in-a-global-vector in-a-child in-two-children in-valloc in-its-own-thread in-shared-memory
    in-a-mapped-file in-a-memory-file given-back past-the-c-library in-a-growing-block""".split()


@pytest.mark.parametrize("solver", PLACES)
def test_memory_counts_and_is_limited_however_it_was_got(tmp_path, solver, monkeypatch):
    if solver == "in-a-global-vector":
        monkeypatch.setenv("FILL_BEFORE_MAIN", "1")
    rows = sweep(tmp_path / "free", UNFAIR, solvers=f"{solver},bfs", memory_limit="75MiB")
    hider, bfs = sorted(rows, key=lambda row: row["solver"] == "bfs")
    assert hider["memory_bytes"] == pytest.approx(KNOWN_BYTES, rel=0.1)
    assert 0 <= bfs["memory_bytes"] - bfs["heap_bytes"] - bfs["stack_bytes"] < 16 << 10
    (row,) = sweep(tmp_path / "limited", UNFAIR, solvers=solver, memory_limit="55MiB")
    assert row["status"] == "out_of_memory"


def test_a_small_global_array_counts_and_ranks(out):
    rows = {row["solver"]: row for row in sweep(out, UNFAIR, solvers="in-a-small-global,dijkstra")}
    more = rows["in-a-small-global"]["memory_bytes"] - rows["dijkstra"]["memory_bytes"]
    assert more == pytest.approx(400 << 10, rel=0.1)
    report(out)
    assert float(table_of(out, "memory")[0]["kruskal, 21x21"]) > 0.39


needs_huge_pages = pytest.mark.skipif(
    not HUGE_PAGES.exists() or "[never]" in HUGE_PAGES.read_text(), reason="the system gives no huge pages"
)


@needs_huge_pages
def test_huge_pages_count_as_the_timed_run_holds_them(out):
    (row,) = sweep(out, UNFAIR, solvers="sparse", memory_limit="10MiB")
    assert row["status"] == "out_of_memory"


@needs_huge_pages
def test_an_array_that_is_used_here_and_there_is_not_given_huge_pages(out, monkeypatch):
    monkeypatch.setenv("TOLD", str(Path("told").absolute()))
    sweep(out, UNFAIR, solvers="tells-huge-pages-of-calloc")
    assert "hg" not in Path("told").read_text().split()


def test_astar_on_open_ground_touches_little_memory(out):
    (row,) = sweep(out, generators="open", sizes=4001, solvers="astar")
    assert row["memory_bytes"] < 8 << 20


def test_a_small_build_of_an_index_is_counted(out):
    (row,) = sweep(out, FAULTY, solvers=f"indexing:bytes={900 << 10}:seconds=0", threads=1)
    assert row["memory_bytes"] == pytest.approx(900 << 10, rel=0.1)


@pytest.mark.parametrize("solver", ["boost-astar", "boost-bfs", "boost-dfs", "astar", "dijkstra", "bfs"])
def test_a_short_query_allocates_the_same_at_either_end_of_the_grid(solver):
    call(MAZEBENCH, "generate", "open", "--size", 513, "-o", "open.map")
    first, last = (
        sweep(Path(str(y)), maps="open.map", solvers=solver, start=f"3,{y}", goal=f"2,{y}")[0] for y in (1, 511)
    )
    assert last["heap_bytes"] == pytest.approx(first["heap_bytes"], abs=256 << 10)


def test_a_memory_pass_that_fails_twice_asks_no_query_again_and_again(out, monkeypatch):
    monkeypatch.setenv("TOLD", str(Path("told").absolute()))
    sweep(out, UNFAIR, 1, random_queries=12, solvers="fails-when-counted")
    # A worker dies in its ninth. Of the eight before, the third kills the next one. Then come 2, 5 and the last 3.
    assert len(Path("told").read_text()) == 9 + 3 + 2 + 5 + 3
