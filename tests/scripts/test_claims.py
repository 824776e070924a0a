"""A figure or a sentence says no more than its data show."""

import re
from pathlib import Path

import mazebench
import numpy as np
import pytest
from helpers import MAZEBENCH, UNFAIR, call, drawn_report, flags, report, run, table_of
from matplotlib import font_manager
from mazebench.statistics.samples import Samples, View
from synthetic import save, synthetic

KNOWN_SECONDS = 0.03


def runs_of(times, **options):
    return synthetic(np.random.default_rng(1), times, **options)


@pytest.mark.parametrize("repetitions", [1, 5])
def test_no_choice_of_rows_loses_the_work_of_a_first_search(out, repetitions):
    call(MAZEBENCH, "generate", "kruskal", "--size", 101, "--queries", 5, "-o", "k.map.scen")
    run(out, UNFAIR, scenarios="k.map.scen", solvers="late-jps", repetitions=repetitions)
    runs, least = mazebench.load(out), 0.8 * KNOWN_SECONDS / 5
    for column in ("total_s", "search_s"):
        assert (mazebench.table(runs, rows="bucket", values=column)[column] > least).all()
        for query in range(5):
            assert mazebench.table(runs, rows="solver", values=column, where={"query": query})[column][0] > least
    report(out)
    assert float(table_of(out, "query-times")[0]["Median"]) > 1e6 * least


def test_one_maze_is_named_and_its_family_is_not_judged(out):
    printed = run(out, generators="wilson", seeds=3, solvers="bfs,bfs-bidirectional", repetitions=5).stdout
    assert "only the maze of seed 3" in printed
    page = drawn_report(out)
    assert "The one maze of seed 3 (wilson, 21x21): the fastest" in page
    captions = re.findall("<figcaption>(.*?)<code>(?!exploration)", page)
    captions.append((out / "tables" / "ratios.tex").read_text())
    assert len(captions) > 1 and all("the one maze of seed 3" in caption for caption in captions)


def test_several_mazes_stand_for_their_family(out):
    assert "seed" not in run(out, seeds="1..2", solvers="bfs,astar").stdout
    assert "one maze" not in report(out)


@pytest.mark.parametrize("part", ["width == 200", "family == 'g'"])
def test_a_loss_in_one_part_fails_the_gate_whatever_is_gained_elsewhere(tmp_path, part):
    before = runs_of({("bfs", 1): 1}, sizes=(100, 200), families="fg")
    factors = np.where(before.eval(part), 3, 1 / 3) * np.random.default_rng(2).lognormal(0, 0.05, len(before))
    after = before.assign(prepare_s=before["prepare_s"] * factors, search_s=before["search_s"] * factors)
    folders = save(before, tmp_path / "a"), save(after, tmp_path / "b")
    assert "On g, 200x200, bfs is slower" in call(MAZEBENCH, "compare", *folders, "--fail-slower", 20, status=1).stdout


def test_path_quality_is_one_figure_with_the_worst(out):
    runs = runs_of({("bfs", 1): 1, ("any-path", 1): 1})
    stretch = runs["seed"].map({0: 1.5, 1: 2.2}).fillna(1).where(runs["solver"] == "any-path", 1)
    page = report(save(runs.assign(optimal_length=100, length=100 * stretch), out))
    assert "Its paths are 1.16 times the shortest as a geometric mean, and 2.2 times at worst" in page
    (line,) = table_of(out, "path-quality")
    assert (float(line["f, 100x100"]), float(line["Worst"])) == pytest.approx((3.3 ** (1 / 8), 2.2))


def test_the_rule_for_the_ends_and_their_distance_are_stated(out):
    run(out, generators="random:density=0.1,0.6", sizes=101, seeds="1..3", solvers="bfs")
    report(out)
    rule = "the first and the last cell, in reading order, of the largest open region"
    assert rule in (out / "tables" / "methods.md").read_text()
    assert re.search(rf"{rule}.* their distance is \d+ in random:density=0.6", (out / "tables/times.md").read_text())
    sparse, dense = (float(line["Ends apart"]) for line in table_of(out, "structure"))
    assert dense < 50 and sparse > 190


def test_a_solver_that_declines_has_not_failed_and_no_figure_is_empty(out):
    run(out, UNFAIR, generators="cave", seeds="1..6", solvers="declines-some,declines-all,bfs")
    assert "0 are failures" in drawn_report(out)
    figures = {file.stem: " ".join(re.findall("<!-- (.*?) -->", file.read_text())) for file in out.glob("figures/*")}
    assert "declined]" in figures["cactus"]
    assert [name for name, text in figures.items() if "failed" in text or "index" in name or "build" in name] == []
    assert [file.name for file in out.glob("tables/*.md") if re.search(r"\| failed", file.read_text())] == []
    assert [line["Declined"] for line in table_of(out, "all-sizes")] == ["4", "0"]


def test_a_rival_with_another_promise_is_called_so(out):
    runs = runs_of({("astar", 1): 1, ("any-path", 1): 2})
    assert "as fast as astar, which has another promise" in report(save(runs, out))


def plot_named(name, out):
    run(out, solvers="bfs")
    words = flags(x="cells", y="total_s", by="solver", name=f"bfs={name}")
    return call(MAZEBENCH, "plot", out, *words, "-o", "a.svg").stderr


def test_a_name_is_drawn_in_an_installed_font_that_has_it(out):
    if not any("wqy" in file for file in font_manager.findSystemFonts()):
        pytest.skip("the font WenQuanYi is not installed")
    assert "font" not in plot_named("迷宫", out)
    # Each glyph is defined under the name of its font and its code, and several fonts may have this one.
    assert re.search(r'id="(?!DejaVu)[^"]+-[0-9a-f]+"', Path("a.svg").read_text())


def test_a_character_that_no_font_has_gets_a_message(out):
    assert plot_named("\U00018b00", out).count("No installed font has") == 1


def test_a_map_in_two_sets_is_one_example_in_an_overall_ratio(out):
    for file, seed in (("a/1", 1), ("a/2", 2), ("b/1", 1), ("b/2", 2), ("b/3", 3)):
        Path("sets", file).parent.mkdir(parents=True, exist_ok=True)
        call(MAZEBENCH, "generate", "kruskal", "--size", 21, "--seed", seed, "-o", f"sets/{file}.map")
    run(out, maps="sets", solvers="bfs,astar")
    samples = Samples(mazebench.load(out), view=View(by_set=True))
    assert [group.maps for group in samples.groups] == [2, 3] and samples.count_maps(samples.groups) == 3
    assert samples.times_faster(samples.groups, *samples.contestants).samples == 3


def test_path_quality_has_no_mean_over_families_that_a_solver_declined(out):
    run(out, generators="kruskal,cave", sizes="21,41", solvers="bfs,wall-follower")
    report(out)
    (row,) = table_of(out, "path-quality")
    assert not re.search(r"\d|failed", row["All families"] + row["Worst"])
