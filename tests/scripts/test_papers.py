"""plot, table, sets, several folders, and what a printed page needs."""

import csv
import json
import re
import shutil
from pathlib import Path

import mazebench
import numpy as np
import pandas as pd
import pytest
from helpers import MAZEBENCH, VERSION_1, call, drawn_report, refusal, rows_of, run, sweep, table_of
from matplotlib.figure import Figure
from matplotlib.text import Text
from mazebench.custom import make_plot
from mazebench.figures import page, searches
from mazebench.figures.bars import bars
from mazebench.figures.columns import KINDS
from mazebench.figures.lettering import wrapped
from mazebench.format_1 import BUILTIN_SOLVERS
from mazebench.report import findings, study_tables
from mazebench.report.latex import to_latex
from mazebench.report.tables import ratios, times
from mazebench.selection import Selection, select
from mazebench.statistics.samples import Contestant, Samples
from mazebench.statistics.scaling import scaling
from synthetic import save, synthetic

BFS, NEW = Contestant("bfs", 1), Contestant("new", 1)


def runs_of(times, **options):
    runs = synthetic(np.random.default_rng(1), times, **options)
    return runs.assign(cells=runs["width"] * runs["height"], iterations=1, machine="Some model, 2 cores")


def maps_of(gains, queries):
    """One set, in which `new` is so many times faster on each map."""
    parts = [
        runs_of({BFS: gain, NEW: 1}, seeds=1, families=[f"{i}.map"], noise=0, spread=0).assign(query=query)
        for i, (gain, count) in enumerate(zip(gains, queries))
        for query in range(count)
    ]
    return pd.concat(parts, ignore_index=True).assign(seed=np.nan, set="dao", scenario="s")


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    home = tmp_path_factory.mktemp("sets")
    for seed, name in enumerate(["a/1", "a/2", "a/3", "b/1", "b/2"]):
        call(
            MAZEBENCH, "generate", "cave", "--size", 50, "--seed", seed, "--queries", 9, "-o", home / f"{name}.map.scen"
        )
    shutil.copy(home / "a/1.map.scen", home / "a/again.scen")
    printed = run(home / "run", scenarios=[home], solvers="astar:weight=1,2,jps", repetitions=3).stdout
    return home / "run", printed


def test_a_table_has_the_reports_own_figures():
    runs = runs_of({BFS: 2, NEW: 1}, sizes=(100, 200))
    samples, found = Samples(runs), mazebench.table(runs, rows="solver,width", values="total_s")
    for group, who, sample in samples.each(samples.groups):
        line, median = found.loc[who.solver, group.width], sample.median
        assert list(line) == pytest.approx([median.value, median.low, median.high, 8, 8], rel=0.02)
        assert line["total_s"] == pytest.approx(median.value)


@pytest.mark.parametrize("spoil", ["timeout", "missing"])
def test_giving_up_on_the_hard_problems_gains_nothing(spoil):
    runs = runs_of({BFS: 1, NEW: 1}, sizes=(100, 200))
    hard = (runs["solver"] == "new") & (runs["width"] == 200) & (runs["seed"] < 5)
    runs = runs[~hard] if spoil == "missing" else runs.assign(status=runs["status"].mask(hard, spoil))
    line = mazebench.table(runs, rows="solver,width", values="total_s").loc["new", 200]
    assert (line["total_s"], line["solved"], line["problems"]) == (np.inf, 3, 8)
    for kind, label in {"line": "some", "box": "some", "cactus": "5", "scatter": "5"}.items():
        ax = mazebench.plot(runs, x="cells", y="total_s", by="solver", kind=kind)
        assert ax.get_legend_handles_labels()[1] == ["bfs", f"new [{label} failed]"]
    with page.paper_style():
        figure = page.lay_out(lambda ax: searches.one_against_another(Samples(runs), ax, one=NEW, other=BFS), 1)
    ys = figure.axes[0].lines[-1].get_ydata()
    assert (ys == ys.max()).sum() == 5 and "failed" in [text.get_text() for text in figure.axes[0].texts]


def test_rows_that_are_chosen_by_their_outcome_carry_a_caution():
    runs = runs_of({BFS: 1}, noise=0)
    assert mazebench.table(runs, "solver", "total_s", where={"seed": [1, 2]}).attrs["notes"] == ""
    assert "chosen by their status" in mazebench.table(runs, "solver", "total_s", where="status=ok").attrs["notes"]


@pytest.mark.parametrize("share", [0.05, 0.5])
def test_a_stall_does_not_hide_a_dear_pipe(share):
    runs = runs_of({BFS: 1}, noise=0)
    runs["pipe_s"] = share * runs["search_s"]
    runs.loc[0, ["search_s", "total_s"]] = 1000
    notes = mazebench.table(runs, "solver", "total_s").attrs["notes"]
    assert ("the pipe took over a tenth" in notes) == (share > 0.1)


def test_a_map_counts_once_however_many_queries_it_has():
    samples = select(maps_of([1, 2, 4, 8, 16], [1, 1, 1, 1, 20]), by_set=True)
    for families, titles in {"dao": ["dao, 5 maps"], "1.map": ["1.map, 100x100"]}.items():
        assert [group.title for group in select(samples.runs, Selection(families=families), True).groups] == titles
    ratio = ratios(samples, BFS, "total").rows[1][1].estimate
    assert (ratio.value, ratio.samples) == (pytest.approx(4), 5)
    bfs = study_tables.query_times(samples).rows[0]
    assert [cell.estimate.value for cell in bfs[2:]] == pytest.approx(0.9e6 * np.array([6.2, 4, 16, 16]))
    assert mazebench.table(samples.runs, rows="solver", values="total_s").loc["bfs", "total_s"] == pytest.approx(4)


def test_a_report_and_the_terminal_agree_by_set(sets, out):
    folder, printed = sets
    call(MAZEBENCH, "report", folder, "-o", out, "--formats", "svg", "--name", "astar=A*")
    lines = {line["Solver"]: line for line in table_of(out, "times")}
    assert list(lines) == ["A*, weight=1", "A*, weight=2 (within 2×)", "jps"]
    total, unit = re.search(r"a, 3 maps.*?jps +1 +(\S+) (\S+)", printed, flags=re.S).groups()
    assert float(total) * {"us": 1e-3, "ms": 1}[unit] == pytest.approx(float(lines["jps"]["a, 3 maps"]), rel=0.01)
    assert len(table_of(out, "maps")) == 5 and table_of(out, "coverage")[0]["All"] == "54"
    drawn = {file.stem for file in out.glob("figures/*")}
    assert {"cactus", "time-against-bucket-a", "quality-against-time-b", "time-against-solver-weight-a"} <= drawn
    assert "jump points for jps" in (out / "figures" / "expanded-against-bucket-a.svg").read_text()
    assert not any("scaling" in name for name in drawn)


def test_the_commands_take_any_column_and_name_the_nearest(sets):
    folder = sets[0]
    words = "--rows solver.weight --columns set --values count.generated,stretch --where solver_name=astar,set=a,b"
    call(MAZEBENCH, "table", folder, *words.split(), "-o", "t.csv")
    exact, weighted = csv.DictReader(Path("t.csv").open())
    assert float(exact["Path length over the shortest: a"]) == 1 and weighted["Weight"] == "2"
    call(MAZEBENCH, "plot", folder, *"--x bucket --y expanded --by solver --where bucket=2..99 -o p.pdf".split())
    before = Path("p.pdf").read_bytes()
    for words, cause in {
        "--x bukcet --y expanded": "did you mean 'bucket'",
        "--x bucket --y solver": "holds text",
        "--x bucket --y work": "is empty",
        "--x bucket --y expanded --where set=c": "has no set 'c'",
    }.items():
        assert cause in refusal(MAZEBENCH, "plot", folder, *words.split(), "-o", "p.pdf")
    assert Path("p.pdf").read_bytes() == before and before.startswith(b"%PDF")


def test_folders_pair_by_problem_and_never_pool_a_solver(tmp_path):
    old, new, apart = tmp_path / "old", tmp_path / "new", tmp_path / "apart"
    sweep(old, solvers="bfs,astar", seeds="1..4")
    rows = sweep(new, generators="kruskal:braid=0", solvers="bfs", seeds="3..5", timeout=9)
    sweep(apart, solvers="bfs", seeds=9)
    runs = mazebench.load(old, new)
    assert set(zip(runs["solver"], runs["seed"])) == {(s, n) for s in ("bfs", "astar", "bfs@new") for n in (3, 4)}
    assert set(runs["family"]) == {"kruskal"}
    assert set(mazebench.load(f"a={old}", new)["solver"]) == {"bfs@a", "astar@a", "bfs"}

    (new / "runs.jsonl").write_text("".join(json.dumps(row | {"yardstick_s": 1}) + "\n" for row in rows))
    warnings = call(MAZEBENCH, "report", old, new, "-o", "both", "--formats", "svg").stderr
    assert "sweep.timeout (60.0 and 9.0)" in warnings and "drifted" in warnings and "2 problems of" in warnings
    for file in ("tables/times.tex", "tables/times.md", "tables/times.csv", "figures/cactus.svg"):
        assert "set-ups differ" in " ".join(
            re.sub(r"-->.*?<!--", "", Path("both", file).read_text(), flags=re.S).split()
        )
    assert "only the problems that all runs have" in Path("both/tables/memory.md").read_text()
    assert "no problem in common" in refusal(MAZEBENCH, "report", old, apart, "-o", "none")
    assert not Path("none").exists()


def test_a_weak_scaling_run_takes_late_solvers_and_thread_counts(tmp_path, out):
    run(out, solvers="parallel-bfs", threads="1,2", weak_scaling=True, seeds="1..3")
    call(MAZEBENCH, "run", out / "manifest.json", "--solvers", "bfs,parallel-bfs", "--threads", 4, "-o", "late")
    found = mazebench.table(mazebench.load(out, "late"), "solver,threads", "total_s")
    assert list(found.index) == [("parallel-bfs", 1), ("parallel-bfs", 2), ("parallel-bfs", 4), ("bfs", 1)]
    assert set(found["solved"]) == set(found["problems"]) == {3}
    run(tmp_path / "strong", solvers="bfs")
    assert "differ in weak_scaling" in refusal(MAZEBENCH, "report", out, "strong")


def test_pooling_counts_a_problem_once_and_hides_no_failure():
    runs = runs_of({BFS: 1, NEW: 1, ("new", 2): 1}).assign(length=lambda rows: rows["seed"] + 1.0, optimal_length=1)
    lines = mazebench.plot(runs, y="total_s", by="solver", kind="cactus").lines
    assert [line.get_xdata()[-1] for line in lines] == [8, 8]
    runs.loc[(runs["threads"] == 2) & (runs["seed"] == 0), ["status", "length"]] = "crashed", np.nan
    assert list(mazebench.table(runs, "solver", "total_s,optimal_length")["solved"]) == [8, 7]
    assert mazebench.plot(runs, "length", "total_s", "solver").get_legend_handles_labels()[1][1] == "new [some failed]"
    assert (
        "unsolved by new (2 threads)" in findings.findings(Samples(runs.assign(base_size="100x100")), BFS, "total")[1]
    )
    with pytest.raises(mazebench.InputError, match="twice"):
        mazebench.table(pd.concat([runs, runs]), "solver", "total_s")


def test_a_stored_run_joins_a_new_one(out):
    call(MAZEBENCH, "run", VERSION_1 / "manifest.json", "--solvers", "dijkstra", "--repetitions", 1, "-o", out)
    with pytest.warns(UserWarning, match="no teardown_s"):
        runs = mazebench.load(VERSION_1, out)
    assert len(runs) == len(rows_of(VERSION_1)) + len(rows_of(out))
    assert "dijkstra" in mazebench.table(runs, rows="solver", values="memory_bytes").index


def test_more_threads_than_cores_are_marked_and_are_not_the_headline():
    runs = runs_of({BFS: 8, NEW: 4, ("new", 2): 2, ("new", 4): 1}, sizes=(100, 200), noise=0)
    samples = Samples(runs)
    first = findings.findings(samples, BFS, "total")[0]
    assert first.startswith("new (2 threads) solved all 8 problems at the largest size, and is 4.00")
    best = {row[0].text: row[1].best for row in times(samples).rows}
    assert best["new (2 threads)"] and not best["new (4 threads on 2 cores)"]
    assert mazebench.figures.time_against_size(runs).get_legend_handles_labels()[1] == ["bfs", "new (2 threads)"]
    assert (
        "more threads than cores"
        in mazebench.plot(runs, "cells", "total_s", "solver").get_legend().get_title().get_text()
    )
    assert "4 threads on 2 cores" in mazebench.table(runs, "solver", "total_s", where={"threads": 4}).attrs["notes"]
    assert select(runs, Selection(where=["threads=1,4"])).on_most_threads() == [BFS, ("new", 4)]


def test_one_slow_solver_does_not_flatten_many_bars():
    samples = Samples(runs_of({(f"s{n}", 1): seconds for n, seconds in enumerate([1] * 9 + [500])}, noise=0))
    bars(samples, ax := Figure().subplots(), groups=samples.groups, column="total_s")
    assert ax.get_xlim()[1] < 15e3 and len(ax.lines) == 1 and float(ax.texts[-1].get_text()) > 400e3


def test_strong_and_weak_efficiency():
    runs = runs_of({NEW: 4, ("new", 2): 2.5}, noise=0).assign(work=90, span=5, prepare_work=10, prepare_span=5)
    strong = scaling(samples := Samples(runs), samples.groups[0], "new")[1]
    assert (strong.speedup.value, strong.efficiency.value, strong.bound) == pytest.approx((1.6, 0.8, 10))
    runs = runs_of({NEW: 4, ("new", 2): 5}, noise=0).assign(base_size="100x100")
    runs.loc[runs["threads"] == 2, ["width", "height", "goal_x"]] = 142
    runs["instance"] = "f/" + runs["width"].astype(str) + "/" + runs["seed"].astype(str)
    weak = scaling(samples := Samples(runs), samples.groups[0], "new")[1]
    assert (weak.speedup.value, weak.efficiency.value) == pytest.approx((1.6, 0.8))
    assert samples.contestants == [NEW]


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("kind", KINDS)
def test_twenty_long_names_fit_the_page_and_stay_legible(kind, columns):
    names = [f"a-solver-with-a-long-name:first_parameter={i}:second$parameter=true" for i in range(20)]
    samples = Samples(runs_of({(name, 1): 10.0**i for i, name in enumerate(names)}, seeds=2, sizes=(100, 9000)))
    plot = make_plot(samples, "cells", "total_s", "solver", kind)
    with page.paper_style():
        figure = page.lay_out(lambda ax: KINDS[kind](plot, ax), columns, "Caution: " + "many words " * 12)
        figure.draw_without_rendering()
        (ax,) = figure.axes
        legend = ax.get_legend().get_window_extent()
        for box in (legend, ax.get_tightbbox(), figure.texts[0].get_window_extent()):
            assert figure.bbox.padded(1).contains(*box.min) and figure.bbox.padded(1).contains(*box.max)
        assert not legend.overlaps(ax.bbox) and not legend.overlaps(figure.texts[0].get_window_extent())
    assert ax.bbox.width > 2 * figure.dpi and ax.bbox.height > 1.5 * figure.dpi
    assert min(text.get_fontsize() for text in figure.findobj(Text)) >= 7
    assert not any("^" in text.get_text() for text in figure.findobj(Text))


def test_a_word_is_broken_only_if_it_is_too_long_for_a_line():
    text = "the solvers were measured in separate runs; the runs' set-ups differ"
    for room in range(80, 240, 4):
        assert wrapped(text, room).split() == text.split()
    assert wrapped("parallel-frontier", 50) == "parallel-\nfrontier"


def test_a_solver_keeps_its_look_whatever_rows_are_chosen(out):
    runs = mazebench.load(save(runs_of({(f"s{i}", 1): 1 for i in range(12)}, seeds=1, repetitions=1), out))

    def looks(**options):
        lines = mazebench.plot(runs, "cells", "total_s", "solver", **options).lines
        return {line.get_label(): (line.get_color(), line.get_marker()) for line in lines}

    chosen = looks(solvers=["s9", "s3"])
    assert list(chosen) == ["s9", "s3"] and chosen.items() <= looks().items()


def test_a_users_solver_looks_the_same_beside_any_built_in_ones():
    def look(*others):
        runs = runs_of({(name, 1): 1 for name in ("mine", *others)}, seeds=1, repetitions=1)
        line = mazebench.plot(runs, "cells", "total_s", "solver", solvers=["mine"]).lines[0]
        return line.get_color(), line.get_marker()

    assert look() == look("bfs", "astar") == look(*BUILTIN_SOLVERS)


def test_a_matplotlibrc_changes_no_file(tmp_path):
    words = MAZEBENCH, "plot", VERSION_1, *"--x cells --y total_s --by solver -o".split()
    call(*words, "plain.png")
    Path("matplotlibrc").write_text("savefig.bbox: tight\nfont.size: 4\nlegend.fontsize: 3\ntext.usetex: True\n")
    call(*words, "styled.png")
    assert Path("plain.png").read_bytes() == Path("styled.png").read_bytes()


@pytest.mark.release
def test_two_studies_of_many_families_compile_in_one_paper():
    families = [f"backtracker:braid=0.{i}:corridor=2" for i in range(60)]
    samples = Samples(runs_of({(f"parallel-frontier:grain={i}", 1): 1 for i in range(20)}, seeds=5, families=families))
    text = "".join(
        to_latex(table, study)
        for study in "ab"
        for table in (times(samples), ratios(samples, samples.contestants[0], "total"))
    )
    # Without the last resort of scaling a table down.
    text = text.replace(r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}", r"\mbox")
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}\ref{tab:times}"
    Path("paper.tex").write_text(f"{preamble}\n{text}\\end{{document}}")
    call("pdflatex", "-halt-on-error", "paper.tex")
    log = call("pdflatex", "-halt-on-error", "paper.tex").stdout
    assert not re.search("Overfull|too large|multiply|undefined", log), log[-2000:]


def test_the_report_of_a_weak_scaling_run(out):
    run(out, solvers="bfs,parallel-bfs", threads="1,2", weak_scaling=True, generators="prim:braid=0,1")
    assert "has an efficiency of" in drawn_report(out)
    assert [line["Solver"] for line in table_of(out, "times")] == ["bfs", "parallel-bfs (1 thread)"]
    assert len(table_of(out, "weak-scaling")) == 4 and (out / "figures" / "time-against-braid-prim.svg").exists()
