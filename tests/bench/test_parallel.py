"""Solvers with several threads, or that do something else in each run."""

import ctypes.util
import json
import os
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import mazebench
import pytest
from helpers import MAZEBENCH, THREADED, UNFAIR, call, manifest_of, refusal, report, run, sweep
from PIL import Image

PROCESSORS = len(os.sched_getaffinity(0))
two_processors = pytest.mark.skipif(PROCESSORS < 2, reason="needs two processors")


@pytest.mark.parametrize("solver, column", [("dice", "expanded"), ("moody", "memory_bytes")])
def test_a_solver_whose_runs_differ_is_counted_in_every_repetition(out, solver, column):
    rows = sweep(out, THREADED, solvers=solver, repetitions=6)
    assert len({row[column] for row in rows}) > 3
    assert sum(row["counted_in"] == row["repetition"] for row in rows) > 3


def test_a_steady_solver_is_counted_twice_on_one_thread_and_always_on_more(out):
    sweep(out, solvers="parallel-bfs", threads="1,2", repetitions=6)
    assert mazebench.load(out).groupby("threads")["counted_in"].nunique().to_dict() == {1: 2, 2: 6}


class Dice:
    moves = ["4"]

    def __init__(self, grid, moves):
        pass

    def search(self, start, goal):
        ctypes.CDLL("libgomp.so.1")
        turns = os.urandom(1)[0] % 8
        self.search_counts = {"turns": turns + 0.5, "allowed": len(os.sched_getaffinity(0))}
        return [start, (start[0], goal[1])] * (turns + 1) + [goal]


def test_an_outside_programs_counts_are_those_of_the_timed_run(out):
    runs = mazebench.run(generators=["open"], sizes=[5], solvers=[Dice], repetitions=3, output=out)
    assert list(runs["length"]) == list(4 + 4 * (runs["count.turns"] - 0.5))


@two_processors
def test_an_outside_program_that_loads_openmp_keeps_the_cases_processors(out, monkeypatch):
    monkeypatch.setattr(Dice, "parallel", True, raising=False)
    settings = {"threads": [2], "pin": "spread", "repetitions": 1, "output": out}
    assert list(mazebench.run(generators=["open"], sizes=[5], solvers=[Dice], **settings)["count.allowed"]) == [2]


@pytest.mark.parametrize("threads", [2, 256])
def test_phases_and_counters_add_up_over_the_threads(out, threads):
    (row,) = sweep(out, THREADED, solvers="uneven", threads=threads)
    assert (row["count.halves"], row["count.highest"]) == (threads / 2, threads - 1001)
    assert row["expanded"] == threads * (threads + 1) / 2
    assert row["imbalance"] == pytest.approx(2 * threads / (threads + 1), abs=1e-4)
    assert 0.01 * threads <= row["time.nap"] <= threads * row["counted_s"]


def test_a_sum_from_one_thread_tells_nothing_of_imbalance(out):
    rows = sweep(out, THREADED, solvers="sums-up,works-alone", threads=2)
    assert {row["solver"]: row["imbalance"] for row in rows} == {"sums-up": None, "works-alone": 2}


@two_processors
def test_a_solvers_own_threads_are_pinned_in_every_search(out):
    rows = sweep(out, THREADED, solvers="tells-its-seats", threads=2, pin="spread", random_queries=4)
    first, second = manifest_of(out)["machine"]["placement"][:2]
    assert {(row["count.allowed"], row["count.seat0"], row["count.seat1"]) for row in rows} == {(1, first, second)}


@pytest.mark.alone
@two_processors
def test_llvms_spinning_threads_are_no_work_between_the_stages(out, monkeypatch):
    if not (library := ctypes.util.find_library("omp")):
        pytest.skip("LLVM's OpenMP is not installed")
    monkeypatch.setenv("LD_PRELOAD", library)
    monkeypatch.setenv("TOLD", "told")
    rows = sweep(out, UNFAIR, solvers="tells-openmp-threads", threads=2, sizes=801, random_queries=3)
    assert {row["extra_cpu_s"] for row in rows} == {None}


def test_perf_counts_the_timed_stages_of_all_threads(out):
    settings = {"solvers": "touches-pages", "threads": "1,4", "perf": "page-faults:u"}
    tried = call("sh", "-c", f"{MAZEBENCH} run quick --perf page-faults:u --dry-run 2>&1 || true").stdout
    if "count page-faults" in tried:
        pytest.skip("the kernel's counters are closed to us")
    faults = {row["threads"]: row["perf.page-faults:u"] for row in sweep(out, THREADED, **settings)}
    assert 100 <= faults[1] < 200 and 100 < faults[4] - faults[1] < 450


@pytest.mark.parametrize("event, cause", [("cylces", "did you mean 'cycles'"), ("node-prefetch-misses,cs:u", "cs:u")])
def test_an_event_that_cannot_be_counted_is_refused_by_name(out, event, cause):
    assert cause in refusal(MAZEBENCH, "run", "quick", "--perf", event, "-o", out)
    assert not out.exists()


@two_processors
def test_check_finds_a_race_that_needs_a_large_maze():
    printed = call(THREADED, "check", "racy", "--stress", 60, status=1).stdout
    assert "racy passed" in printed and "with a disturbed schedule" in printed
    assert shlex.split(printed.splitlines()[-1])[1:5] == ["check", "racy", "--seed", "1"]


def test_a_sanitizers_report_fails_the_check():
    assert "data race mine.cpp:7" in call(THREADED, "check", "is-reported", status=1).stdout


def test_a_trace_has_each_threads_phases():
    call(MAZEBENCH, "generate", "open", "--size", 9, "-o", "a.map")
    for name in ("t.json", "t.png", "t.svg"):
        call(THREADED, "solve", "a.map", "--solver", "uneven", "--threads", 3, "--trace", name)
    naps = [event for event in json.loads(Path("t.json").read_text())["traceEvents"] if event["ph"] == "X"]
    assert sorted((nap["tid"], nap["name"], nap["dur"] >= 1e4) for nap in naps) == [(n, "nap", True) for n in (1, 2, 3)]
    assert (0, 114, 178) in Image.open("t.png").convert("RGB").getdata()
    assert {"thread 2", "nap"} <= set(ElementTree.parse("t.svg").getroot().itertext())
    refused = call(MAZEBENCH, "solve", "a.map", "--solver", "bfs", "--trace", "n.json", status=2)
    assert "names no phases" in refused.stderr


@two_processors
def test_the_report_says_who_never_ran_in_parallel(out):
    run(out, generators="cave", sizes=201, solvers="parallel-bfs,hda", threads="1,2", pin="spread")
    assert re.findall("<li>([^<]*) never ran in parallel", report(out)) == ["parallel-bfs (2 threads)"]
