"""Loading, figures, tables and the page."""

import csv
import json
import re
import shutil
import sys
from pathlib import Path

import matplotlib.figure
import mazebench
import numpy as np
import pytest
from helpers import FAULTY, MAZEBENCH, VERSION_1, VERSION_2, call, drawn_report, refusal, report, rows_of, sweep
from mazebench.report.table import number_cell
from mazebench.statistics.intervals import Estimate
from synthetic import save, synthetic

SHARED = ["shared_search_s", "once_s"]
NAME = "a_b 100% & <i>$x^{#|é迷.map"


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    times = {("bfs", 1): 1, ("twin", 1): 1.001, ("=p_q", 1): 3, ("=p_q", 2): 2, ("any", 1): 4}
    runs = synthetic(np.random.default_rng(2), times, sizes=(100, 200), families=[NAME])
    folder = save(runs, tmp_path_factory.mktemp("awkward") / "run")
    call(MAZEBENCH, "report", folder)
    return folder


@pytest.mark.parametrize("stored", [VERSION_1, VERSION_2])
def test_load_gives_every_row_and_column(stored):
    runs, rows = mazebench.load(stored), rows_of(stored)
    parameters = [f"generator.{name}" for name in ("braid", "corridor", "solvable", "holes", "density")]
    newer = ["bound", "builtin", "expands", *parameters] if stored == VERSION_2 else []
    added = ["skip_cause", "builtin", "timing"] if stored == VERSION_1 else []
    added += ["stretch", "speedup", "efficiency", "overhead"]
    assert list(runs.columns) == [*rows[0], "cells", "total_s", "shortest", "parallel", *newer, *SHARED, *added]
    assert runs["search_s"].fillna(-1).tolist() == [row["search_s"] or -1 for row in rows]
    assert set(runs["solver"][runs["parallel"]]) == {"auto"}


def test_load_passes_over_a_torn_line_and_refuses_other_damage(out):
    record = shutil.copytree(VERSION_1, out) / "runs.jsonl"
    text = record.read_text()
    record.write_text(text[:-40])
    assert len(mazebench.load(out)) == len(rows_of(VERSION_1)) - 1
    for damaged in (text[:40] + text[text.index("\n") :], text.replace('"threads":', '"threads":"x","y":', 1)):
        record.write_text(damaged)
        with pytest.raises(mazebench.InputError, match="line 1: the row is damaged"):
            mazebench.load(out)
    (out / "manifest.json").write_text('{"format_version": 3}')
    assert "version 3 is newer" in refusal(MAZEBENCH, "report", out)


@pytest.mark.parametrize("solvers", [3, 20])
@pytest.mark.parametrize("name", mazebench.figures.__all__)
def test_each_figure_draws_on_given_axes_with_its_legend_off_the_data(out, name, solvers):
    times = {(f"solver-{i}", threads): (1 + i) / threads for i in range(solvers) for threads in (1, 2)}
    runs = mazebench.load(save(synthetic(np.random.default_rng(3), times, 2, 1, sizes=(100, 200)), out))
    figure = matplotlib.figure.Figure(figsize=(3.3 if solvers == 3 else 7, 4), layout="constrained")
    ax = figure.add_subplot()
    assert getattr(mazebench.figures, name)(runs, ax) is ax
    figure.draw_without_rendering()
    looks = {
        (line.get_marker(), line.get_markerfacecolor() == "white")
        for line in ax.lines
        if line.get_label().startswith("solver-")
    }
    assert len(looks) == solvers
    assert not ax.get_legend().get_window_extent().overlaps(ax.bbox) and "(" in ax.get_ylabel()


def test_names_stay_text_and_the_page_stands_alone(awkward):
    page = (awkward / "report.html").read_text()
    assert "<i>" not in page and "&lt;i&gt;" in page
    assert all(url.startswith(("data:", "#")) for url in re.findall(r'(?:src|href)="([^"]*)"', page))
    with (awkward / "tables" / "times.csv").open() as file:
        assert "'=p_q (2 threads)" in [row["Solver"] for row in csv.DictReader(file)]
    for pdf in awkward.glob("figures/*.pdf"):
        assert b"/Type3" not in pdf.read_bytes() and b"/FontFile2" in pdf.read_bytes()


def test_the_best_of_each_promise_is_bold_and_ties_are_marked(awkward):
    lines = (awkward / "tables" / "times.md").read_text().splitlines()[4:]
    assert sorted(("**" in line, "†" in line) for line in lines[:2]) == [(False, True), (True, False)]
    assert [("**" in line, "†" in line) for line in lines[2:]] == [(False, False), (False, False), (True, False)]


def test_digits_follow_the_interval():
    estimates = Estimate(12.345, 12.11, 12.62), Estimate(1234.5, 811, 1999), Estimate(0.012345), Estimate(np.inf)
    assert [number_cell(e).text for e in estimates] == ["12.3 [12.1, 12.6]", "1200 [800, 2000]", "0.012", "failed"]


def test_options_choose_and_stale_files_go(out):
    shutil.copytree(VERSION_1, out)
    assert drawn_report(out).count("image/png") == 2
    (out / "figures" / "mine.svg").touch()
    page = drawn_report(out, *"--families random --solvers auto,bfs --baseline auto --metric search".split())
    assert "Times faster than auto (1 thread): its search" in page
    assert not list(out.glob("figures/*kruskal*")) and (out / "figures" / "mine.svg").exists()
    assert "did you mean 'auto'" in refusal(MAZEBENCH, "report", out, "--solvers", "atuo")


def test_reports_on_one_case_only_failures_and_no_rows(tmp_path):
    sweep(tmp_path / "one", solvers="bfs")
    assert "too few samples" in report(tmp_path / "one")
    sweep(
        tmp_path / "failed",
        FAULTY,
        1,
        solvers="crashes,jumps,overflows-helper",
        sizes="9,21",
        threads=2,
        stack_limit="1MiB",
    )
    assert "no shortest-path solver solved every problem" in drawn_report(tmp_path / "failed")
    (tmp_path / "one" / "runs.jsonl").write_text("")
    assert "Of 0 rows" in drawn_report(tmp_path / "one")


def test_warnings_name_what_spoils_a_measurement(tmp_path):
    random = np.random.default_rng(4)
    calm = synthetic(random, {("p", 2): 1}, noise=0.01).assign(control_speedup=2)
    assert call(MAZEBENCH, "report", save(calm, tmp_path / "calm", starts=[]), "--formats", "svg").stderr == ""
    changes = {"complete": False, "build": {"type": "Debug"}, "machine": {"cores": 2, "governor": "powersave"}}
    noisy = synthetic(random, {("p", 8): 1}, noise=0.5).assign(control_speedup=1.1)
    page = report(save(noisy, tmp_path / "noisy", **changes))
    for cause in (
        "incomplete",
        "debug build",
        "scaling",
        "more threads than cores",
        "loop got less",
        "unstable",
    ):
        assert cause in page


@pytest.mark.release
def test_a_two_column_paper_compiles(awkward):
    figures = [rf"\begin{{figure}}\includegraphics{{{file}}}\end{{figure}}" for file in awkward.glob("figures/*.pdf")]
    tables = [rf"\input{{{file}}}" for file in awkward.glob("tables/*.tex")]
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\textwidth=7in\begin{document}"
    Path("paper.tex").write_text("\n".join([preamble, *tables, r"\clearpage", *figures, r"\end{document}"]))
    assert (
        "Overfull \\hbox"
        not in call("pdflatex", "-halt-on-error", "paper.tex", errors="replace").stdout.split("methods.tex")[0]
    )
    assert "100% & <i>" in call("pdftotext", "paper.pdf", "-").stdout


@pytest.mark.release
def test_google_benchmarks_compare_reads_the_results(tmp_path):
    for name in "ab":
        sweep(tmp_path / name, solvers="bfs,astar", repetitions=3)
    script = next(
        line for line in call("dpkg", "-L", "libbenchmark-tools").stdout.split() if line.endswith("compare.py")
    )
    call(sys.executable, script, "-d", "diff.json", "benchmarks", "a/benchmark.json", "b/benchmark.json")
    assert "bfs/kruskal/21x21/1/query:0/threads:1" in {
        entry["name"] for entry in json.loads(Path("diff.json").read_text())
    }
