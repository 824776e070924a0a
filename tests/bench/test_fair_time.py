"""A solver gains nothing by where, when or on which thread it does its work."""

import ctypes.util
import json
import os
import re
from pathlib import Path

import mazebench
import pytest
from helpers import DEBUG, FAULTY, MAZEBENCH, UNFAIR, call, manifest_of, refusal, report, run, sweep, table_of

KNOWN_SECONDS = 0.03
CORES = len(os.sched_getaffinity(0))


@pytest.fixture
def told(monkeypatch):
    """What the solvers have written down, a line for each time."""
    monkeypatch.setenv("TOLD", str(Path("told").absolute()))
    return lambda: Path("told").read_text().splitlines()


def test_preparing_late_costs_the_same_everywhere(out):
    call(MAZEBENCH, "generate", "rooms", "--size", 65, "--queries", 50, "-o", "r.map.scen")
    printed = run(out, UNFAIR, scenarios=["r.map.scen"], solvers="early-jps,late-jps", repetitions=5).stdout
    report(out, "--baseline", "early-jps")
    runs = mazebench.load(out)
    entries = json.loads((out / "benchmark.json").read_text())["benchmarks"]
    for solver, line in zip(("early-jps", "late-jps"), table_of(out, "times")):
        cases = runs[runs["solver"] == solver].groupby("repetition")
        totals = (cases["prepare_s"].first() + cases["search_s"].sum() + cases["teardown_s"].first()) / 50
        assert totals.min() >= KNOWN_SECONDS / 50
        assert list(cases["total_s"].mean()) == pytest.approx(list(totals))
        exported = [entry["real_time"] for entry in entries if entry["name"].startswith(solver)]
        assert sorted(exported) == pytest.approx(sorted(1e9 * totals), abs=0.1)
        assert float(line["r.map, 65x65"]) == pytest.approx(1e3 * totals.median())
        number, unit = re.search(rf"{solver} +1 +(\S+) (\S+)", printed).groups()
        assert float(number) * {"us": 1e-6, "ms": 1e-3}[unit] == pytest.approx(totals.median(), rel=0.006)


@pytest.mark.parametrize("timing", ["cold", "warm"])
def test_freeing_the_solver_is_in_the_total(out, timing):
    printed = run(out, UNFAIR, solvers="slow-to-free", random_queries=2, timing=timing).stdout
    runs = mazebench.load(out)
    assert runs["total_s"].mean() >= KNOWN_SECONDS / 2
    milliseconds = float(re.search(r"slow-to-free +1 +(\S+) ms", printed)[1])
    assert milliseconds == pytest.approx(1e3 * runs["total_s"].mean(), rel=0.01)


def test_the_summary_the_report_and_compare_give_one_figure(tmp_path):
    shown, tabled = [], []
    for name in "ab":
        printed = run(tmp_path / name, solvers="astar", sizes=65, random_queries=9, repetitions=6).stdout
        report(tmp_path / name)
        number, unit = re.search(r"astar +1 +(\S+) (\S+)", printed).groups()
        shown.append(float(number) * {"us": 1e-3, "ms": 1}[unit])
        tabled.append(float(table_of(tmp_path / name, "times")[0]["kruskal, 65x65"]))
    assert shown == pytest.approx(tabled, rel=0.006)
    change = re.search(r"astar +(\S+)%", call(MAZEBENCH, "compare", tmp_path / "a", tmp_path / "b").stdout)[1]
    assert float(change) == pytest.approx(100 * (tabled[1] / tabled[0] - 1), abs=0.051)


def test_queries_are_shuffled_alike_for_all_solvers_and_anew_in_each_repetition(out, told):
    Path("m.map").write_text("type octile\nheight 1\nwidth 20\nmap\n" + "." * 20)
    Path("m.scen").write_text("".join(f"0 m.map 20 1 {x} 0 0 0 {x}\n" for x in range(20)))
    rows = sweep(out, UNFAIR, scenarios=["m.scen"], solvers="tells-its-queries,tells-them-too", repetitions=3)
    assert [row["query"] for row in rows] == list(range(20)) * 6
    asked = list(map(int, told()))
    orders = [tuple(asked[i : i + 20]) for i in range(0, len(asked), 20)]
    assert tuple(range(20)) not in orders and all(sorted(order) == list(range(20)) for order in orders)
    # Two of each solver's repetitions have an untimed run, in their own order.
    assert len(set(orders)) == 3 and len(orders) == 10 and min(map(orders.count, orders)) >= 2


def test_each_repetition_asks_another_query_first(out, told):
    Path("m.map").write_text("type octile\nheight 1\nwidth 6\nmap\n......")
    Path("m.scen").write_text("".join(f"0 m.map 6 1 {x} 0 0 0 {x}\n" for x in range(6)))
    sweep(out, UNFAIR, scenarios=["m.scen"], solvers="tells-its-queries", repetitions=6)
    assert len(set(told()[::6])) == 6


@pytest.mark.parametrize("timing", ["cold", "warm"])
def test_one_timing_holds_for_every_size_and_is_named(out, timing):
    flag = {"timing": "warm"} if timing == "warm" else {}
    rows = sweep(out, UNFAIR, solvers="remembers", sizes="9,601", **flag)
    assert {row["timing"] for row in rows} == {manifest_of(out)["sweep"]["timing"]} == {timing}
    if timing == "cold":
        assert [row["iterations"] for row in rows] == [1, 1] and rows[0]["search_s"] >= 0.0005
    else:
        assert rows[0]["iterations"] > 1
    assert f"Each case was timed {timing}" in report(out)
    assert f"timed {timing}" in (out / "tables" / "times.tex").read_text()


def test_a_warm_case_discards_a_run_at_every_size(out, told):
    (row,) = sweep(out, UNFAIR, solvers="tells-slowly", timing="warm")
    # With the memory pass.
    assert len(told()) == row["iterations"] + 2 == 3


@pytest.mark.alone
def test_a_warm_case_loses_only_the_faulty_query(out):
    Path("m.map").write_text("type octile\nheight 1\nwidth 4\nmap\n....")
    Path("m.scen").write_text("".join(f"0 m.map 4 1 {x} 0 0 0 {x}\n" for x in range(4)))
    rows = sweep(out, FAULTY, 1, scenarios=["m.scen"], solvers="crashes:only=1", timing="warm")
    assert [row["status"] for row in rows] == ["ok", "crashed", "ok", "ok"]
    assert len({row["iterations"] for row in rows if row["status"] == "ok"} - {1}) == 1


@pytest.mark.alone
@pytest.mark.parametrize("solver", ["has-a-helper", "has-a-child"])
def test_a_serial_solver_with_help_is_remarked_and_no_baseline(out, solver):
    rows = sweep(out, UNFAIR, solvers=f"{solver},auto", threads=2, repetitions=3)
    rows = [row for row in rows if row["solver"] == solver]
    assert all(row["status"] == "ok" and row["cpu_s"] > 1.8 * KNOWN_SECONDS for row in rows)
    helped = [row for row in rows if row["cpu_s"] > 1.4 * (row["prepare_s"] + row["search_s"])]
    if not helped:
        pytest.skip("the machine did not run two threads at once")
    assert all("more processor time than 1 thread" in row["reason"] and row["extra_cpu_s"] > 0 for row in helped)
    assert f"Extra processor time was used by {solver}" in report(out)
    assert not (out / "tables" / "speedup.csv").exists()


@pytest.mark.alone
@pytest.mark.parametrize("solver, timing", [("restless", "cold"), ("restless", "warm"), ("restless-parallel", "cold")])
def test_work_between_the_stages_is_remarked(out, solver, timing):
    rows = sweep(out, UNFAIR, solvers=solver, threads=2, timing=timing, repetitions=3)
    assert any("between the timed stages" in (row["reason"] or "") and row["extra_cpu_s"] > 0 for row in rows)


@pytest.mark.alone
@pytest.mark.parametrize("timing", ["cold", "warm"])
def test_solvers_that_keep_to_their_threads_get_no_remark(out, timing, told):
    solvers = "bfs,auto,parallel-bfs,delegates,tells-openmp-threads"
    rows = sweep(out, UNFAIR, solvers=solvers, threads="1,2", sizes="21,801", random_queries=3, timing=timing)
    assert {(row["status"], row["reason"], row["extra_cpu_s"]) for row in rows} == {("ok", None, None)}


def test_a_solver_is_told_its_threads(out, told):
    sweep(out, UNFAIR, solvers="tells-its-threads", threads="1,3")
    assert set(told()) == {"1", "3"}


def test_openmp_follows_the_case_whatever_is_inherited(out, told, monkeypatch):
    for name, value in (("OMP_NUM_THREADS", "7"), ("OMP_THREAD_LIMIT", "2"), ("OMP_PROC_BIND", "true")):
        monkeypatch.setenv(name, value)
    assert "OMP_PROC_BIND=true is ignored" in run(out, UNFAIR, solvers="tells-openmp-threads", threads="1,3").stderr
    assert set(told()) == {f"1 on {CORES}", f"3 on {CORES}"}
    manifest = manifest_of(out)
    assert manifest["machine"]["cores"] == CORES
    assert manifest["starts"][0]["ignored_environment"]["OMP_NUM_THREADS"] == "7"


def test_openmp_follows_the_threads_of_solve(told):
    Path("m.txt").write_text("0 0\n1 0\n")
    call(UNFAIR, "solve", "m.txt", "--solver", "tells-openmp-threads", "--threads", 5)
    assert told() == [f"5 on {CORES}"]


def test_an_allocators_settings_are_recorded_and_must_stay_the_same(out, monkeypatch):
    monkeypatch.setenv("MALLOC_TOP_PAD_", "99999")
    sweep(out, solvers="bfs")
    assert "The environment set MALLOC_TOP_PAD_=99999" in report(out)
    monkeypatch.delenv("MALLOC_TOP_PAD_")
    assert "the environment" in refusal(MAZEBENCH, "run", out / "manifest.json", "-o", out)


@pytest.mark.parametrize("name", ["jemalloc", "tbbmalloc_proxy"])
def test_another_allocator_is_refused_by_name(out, name):
    if not (library := ctypes.util.find_library(name)):
        pytest.skip(f"{name} is not installed")
    preloaded = os.environ | {"LD_PRELOAD": library}
    assert library in refusal(MAZEBENCH, "run", "quick", "-o", out, env=preloaded)
    call(MAZEBENCH, "generate", "prim", "--size", 9, "-o", "m.txt", env=preloaded)
    assert "verified" in call(MAZEBENCH, "solve", "m.txt", env=preloaded).stdout


def test_a_debug_program_on_an_optimised_library_is_recorded_and_warned_of(out):
    assert "debug build" in run(out, DEBUG, solvers="tremaux").stderr
    build = manifest_of(out)["build"]
    assert build["optimised"] and not build["program"]["optimised"] and "-O0" in build["program"]["flags"]
    assert "The program is a debug build" in report(out)
    assert "-O0" in (out / "tables" / "methods.md").read_text()


def test_a_users_large_blocks_are_offered_huge_pages_too(out, told):
    if not Path("/sys/kernel/mm/transparent_hugepage").exists():
        pytest.skip("the kernel has no huge pages")
    sweep(out, UNFAIR, solvers="tells-huge-pages")
    assert "hg" in told()[0].split()


def test_a_solver_that_changes_the_grid_is_wrong(out):
    (row,) = sweep(out, UNFAIR, 1, solvers="marks-the-grid")
    assert (row["status"], row["reason"]) == ("wrong", "it changed the grid")


def test_openmp_threads_are_pinned_like_onetbbs(out, told):
    sweep(out, UNFAIR, solvers="tells-openmp-places", threads=2, pin="compact")
    assert set(told()) == {f"1 at {processor}" for processor in manifest_of(out)["machine"]["placement"][:2]}
