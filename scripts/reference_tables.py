"""Rewrites the docs' tables from results/reference/ and build/mazebench. With --check, only compares."""

import csv
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from mazebench.report.table import number_cell, significant
from mazebench.results import read_manifest
from mazebench.sources import load
from mazebench.statistics.derived import speedups
from mazebench.statistics.intervals import Estimate
from mazebench.statistics.pairing import paired_ratio
from mazebench.statistics.samples import Contestant, Group, Samples
from mazebench.statistics.scaling import scaling

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "results" / "reference"
AUTO, BFS, BOOST = Contestant("auto", 2), Contestant("bfs", 1), Contestant("boost-bfs", 1)
STRESSES = {
    "backtracker": "Narrow frontiers, long paths and deep recursion",
    "kruskal": "Many short dead ends",
    "prim": "Direct paths and wide frontiers",
    "wilson": "Nothing in particular: every tree is equally likely",
    "aldous-broder": "The same trees as `wilson`, made more slowly",
    "eller": "A bias along rows",
    "sidewinder": "A search's direction: north is never blocked",
    "binary-tree": "A search's direction: all paths lead to one corner",
    "hunt-and-kill": "Long corridors with shorter paths",
    "growing-tree": "Anything between `backtracker` and `prim`",
    "division": "Single doors in long walls, which mislead an estimate",
    "spiral": "Recursion and parallel search: one corridor",
    "rooms": "Ties, between narrow doors",
    "cave": "Open ground with irregular walls",
    "random": "Branch prediction, and `jps`",
    "open": "Ties, and the widest frontier",
}


@cache
def run(name: str) -> Samples:
    return Samples(load(REFERENCE / name))


@cache
def micro_milliseconds() -> dict[str, float]:
    with (REFERENCE / "micro.csv").open() as file:
        return {row["name"].split("/threads")[0]: float(row["real_time"]) for row in csv.DictReader(file)}


def markdown(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    titles = list(header)
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in (titles, ["---"] * len(titles), *rows))


def geometric(values: Iterable[float]) -> float:
    return float(np.exp(np.mean(np.log(list(values)))))


def mazes() -> list[Group]:
    return [group for group in run("headline").groups if group.family != "open"]


def over_baseline(solver: Contestant, baseline: Contestant, groups: list[Group]) -> Estimate:
    return run("headline").times_faster(groups, solver, baseline, "search_s")


def headline() -> str:
    samples = run("headline")
    best = {group: speedups(samples, group)[0].best_serial for group in mazes()}
    scaling = paired_ratio((samples.get(group, best[group]), samples.get(group, AUTO)) for group in mazes())
    rows = [
        ["Boost.Graph's BFS", number_cell(over_baseline(AUTO, BOOST, mazes())).text],
        ["Our tuned serial BFS", number_cell(over_baseline(AUTO, BFS, mazes())).text],
        ["The fastest of our solvers on 1 thread, preparation included", number_cell(scaling).text],
    ]
    return markdown(["Against", "Times faster"], rows)


def times() -> str:
    samples = run("headline")
    rows = []
    for contestant in samples.contestants:
        column = "search_s" if contestant in (BFS, BOOST) else "total_s"
        cells = [significant(1e3 * samples.median(g, contestant, column).value, 2) for g in samples.groups]
        rows.append(
            [
                f"`{contestant.solver}`",
                contestant.threads,
                *cells,
                number_cell(over_baseline(contestant, BFS, mazes())).text if column == "total_s" else "",
            ]
        )
    rows.append(
        [
            "`auto` on 2 over `bfs`",
            "",
            *(significant(over_baseline(AUTO, BFS, [g]).value, 2) + "x" for g in samples.groups),
            "",
        ]
    )
    floors = [
        micro_milliseconds()[f"floor/{group.family.removesuffix(':density=0.3')}/4001"] for group in samples.groups
    ]
    rows.append(["The floor", 1, *(significant(floor, 2) for floor in floors), ""])
    return markdown(["Solver", "Threads", *(group.family for group in samples.groups), "Times faster than `bfs`"], rows)


def broad() -> str:
    def against_serial(name: str) -> dict[str, tuple[float, float]]:
        samples = run(name)
        serial = [who for who in samples.contestants if who.solver != AUTO.solver]
        return {
            group.family: (min(samples.median(group, who).value for who in serial), samples.median(group, AUTO).value)
            for group in samples.groups
        }

    # Its rows are too many to keep.
    stored = pd.read_csv(REFERENCE / "broad-random.csv", index_col="Family")
    random = {
        family: (line[["bfs", "bfs-bidirectional", "astar"]].min() / 1e3, line["auto"] / 1e3)
        for family, line in stored.iterrows()
    }

    def cells(serial: float, auto: float) -> list[str]:
        return [significant(value, 2) for value in (1e3 * serial, 1e3 * auto, serial / auto)]

    runs = [*map(against_serial, ("broad", "broad-moves-8", "broad-octile")), random]
    for pairs in runs:
        serial, auto = zip(*pairs.values())
        pairs["Geometric mean"] = geometric(serial), geometric(auto)
    rows = [[family, *(cell for pairs in runs for cell in cells(*pairs[family]))] for family in runs[0]]
    names = "Moves 4", "Moves 8", "Octile", "Random"
    titles = [title for run in names for title in (f"{run}: serial", "`auto`", "Times faster")]
    return markdown(["Family", *titles], rows)


def bounds() -> str:
    samples = run("bounds")
    solvers = samples.all_solvers
    rows = [
        [group.family, *(significant(scaling(samples, group, solver)[-1].bound, 2) for solver in solvers)]
        for group in samples.groups
    ]
    return markdown(["Family", *(f"`{solver}`" for solver in solvers)], rows)


def sizes() -> str:
    samples = run("sizes")
    sides = sorted({group.width for group in samples.groups})
    rows = [
        [
            family,
            f"`{who.solver}`",
            *(significant(1e9 * samples.median(g, who).value / g.cells, 2) for g in samples.groups_of(family)),
        ]
        for family in samples.families
        for who in (BFS, AUTO)
    ]
    return markdown(["Family", "Solver", *map(str, sides)], rows)


def others() -> str:
    micro = micro_milliseconds()
    families = [group.family.removesuffix(":density=0.3") for group in mazes()]
    yardstick = geometric(micro[f"search/minimal-bfs/{f}/4001"] / micro[f"search/bfs/{f}/4001"] for f in families)
    against_boost = paired_ratio(
        (run("headline").get(g, BOOST, "search_s"), run("headline").get(g, BFS, "search_s")) for g in mazes()
    )
    auto = run("headline").runs.query("solver == 'auto'")
    billion = run("billion").runs.iloc[0]
    rows = [
        ["The search of `bfs` against that of `boost-bfs`", f"{number_cell(against_boost).text} times as fast"],
        ["The search of `bfs` against a minimal BFS", f"{yardstick:.2f} times as fast"],
        [
            "The largest heap of `auto` besides the path",
            f"{((auto.heap_bytes - auto.path_bytes) / auto.cells).max():.2f} bytes a cell",
        ],
        [
            "`auto` on a 32001x32001 backtracker maze",
            f"{billion.total_s:.2g} s, and {billion.memory_bytes / 2**30:.2f} GiB of memory, path included",
        ],
    ]
    for solver in ("bfs", "parallel-frontier"):
        small, large = (1e6 * micro[f"neighbours/{solver}/kruskal/{side}"] for side in (257, 4001))
        rows.append(
            [
                f"Neighbouring cells with a prepared `{solver}`",
                f"{small:.0f} ns at 257x257, {large:.0f} ns at 4001x4001",
            ]
        )
    return markdown(["What", "Measured"], rows)


def scenarios() -> str:
    means = pd.read_csv(REFERENCE / "scenarios.csv", index_col="Family")[["boost-astar", "astar", "jps"]]
    means.loc["Geometric mean"] = means.apply(geometric)
    rows = [
        [
            name,
            *(significant(1e3 * milliseconds, 2) for milliseconds in (boost, astar, jps)),
            significant(boost / astar, 2),
            significant(astar / jps, 2),
        ]
        for name, (boost, astar, jps) in means.iterrows()
    ]
    return markdown(
        ["Map", "`boost-astar`", "`astar`", "`jps`", "`astar` over `boost-astar`", "`jps` over `astar`"], rows
    )


def peers() -> str:
    ours = {"indexed": "`indexed`", "subgoal": "`subgoal`"}
    theirs = {"tops@p": "TOPS", "chjpd@p": "CH-JPD", "chsg@p": "CH-SG", "nlevel@p": "N-level"}
    theirs |= {"wjps2@w": "JPS2", "wjps2plus@w": "JPS2+"}
    means = 1e3 * pd.read_csv(REFERENCE / "peers.csv", index_col="Family")[[*ours, *theirs]]
    gains = means[list(theirs)].min(axis=1) / means["indexed"]
    rows = [
        [name, *(significant(mean, 2) if np.isfinite(mean) else "-" for mean in own), significant(gains[name], 2)]
        for name, own in means.iterrows()
    ]
    rows.append(["Geometric mean", *[""] * len(means.columns), significant(geometric(gains), 2)])
    return markdown(["Map", *ours.values(), *theirs.values(), "Best peer over `indexed`"], rows)


def builds() -> str:
    table = pd.read_csv(REFERENCE / "builds.csv", index_col="Family")
    one, two = (table[f"Building the index (ms): threads {threads}"] / 1e3 for threads in (1, 2))
    sizes = table["Index size (MiB): threads 2"]
    rows = (
        [name, *(significant(figure, 2) for figure in (two[name], one[name] / two[name], sizes[name]))]
        for name in two[two > 0.1].sort_values().index
    )
    return markdown(["Map", "Seconds on 2 threads", "Times faster than on 1", "MiB"], rows)


def rivals() -> str:
    table = pd.read_csv(REFERENCE / "rivals.csv")
    rows = (
        [f"`{solver}`", problem, *(significant(figure, 2) for figure in (ours, peer, peer / ours))]
        for solver, problem, ours, peer in table.itertuples(index=False)
    )
    return markdown(["Solver", "Problem", "Ours", "Peer", "Times as fast"], rows)


def large_indexes() -> str:
    table = pd.read_csv(REFERENCE / "large-indexes.csv", index_col="Family")
    own, auto = (table[f"Search (ms, cold): {name}"] for name in ("indexed", "auto"))
    building, sizes = table["Building the index (ms): indexed"] / 1e3, table["Index size (MiB): indexed"]
    columns = [building, sizes, 1e3 * own, auto / own]
    header = ["Family", "Seconds to build", "MiB", "Microseconds", "Times faster than `auto`"]
    return markdown(header, ([name, *(significant(column[name], 2) for column in columns)] for name in table.index))


def python() -> str:
    lines = pd.read_csv(REFERENCE / "python.csv")
    times = lines.pivot_table("ms", ["side", "maze"], ["solver", "ends"], sort=False)
    names = ["solve", "SciPy", "pyastar2d"]
    rows = []
    for side in (512, 4001):
        own = times.loc[side].dropna(subset=[("solve", "corners")])
        gains = np.minimum(own["SciPy"], own["pyastar2d"]) / own["solve"]
        for maze in own.index:
            figures = [*(own[name]["corners"][maze] for name in names), *gains.loc[maze, ["corners", "random"]]]
            rows.append([str(side), maze, *(significant(figure, 2) for figure in figures)])
        means = np.exp(np.log(gains[["corners", "random"]]).mean())
        rows.append([str(side), "Geometric mean", "", "", "", *(significant(mean, 2) for mean in means)])
    call = significant(1e3 * lines["ms"].iloc[-1], 2)
    header = ["Side", "Maze", "`solve`", "SciPy", "pyastar2d", "Times faster", "On random queries"]
    return markdown(header, rows) + f"\nA whole call of a prepared `Solver` on a 3x3 grid takes {call} microseconds.\n"


def costs() -> str:
    lines = pd.read_csv(REFERENCE / "costs.csv", dtype={"moves": str})
    times = 1e3 * lines.pivot_table("total_s", ["moves", "task", "family"], ["solver", "threads"], sort=False)
    times = times[[("dijkstra", 1), ("auto", 1), ("auto", 2)]]
    rows = []
    for (moves, task), own in times.groupby(["moves", "task"], sort=False):
        for (_, _, family), (serial, one, two) in own.iterrows():
            figures = (significant(figure, 2) for figure in (serial, one, two, serial / two))
            rows.append([moves, task, family, *figures])
        gain = geometric(own["dijkstra", 1] / own["auto", 2])
        rows.append([moves, task, "Geometric mean", "", "", "", significant(gain, 2)])
    return markdown(["Moves", "Task", "Family", "`dijkstra`", "`auto` on 1", "`auto` on 2", "Times faster"], rows)


def python_costs() -> str:
    times = pd.read_csv(REFERENCE / "python-costs.csv").pivot_table("ms", ["task", "maze"], "solver", sort=False)
    times["Times faster"] = times.drop(columns="mazebench").min(axis=1) / times["mazebench"]
    rows = []
    for task, own in times.groupby("task", sort=False):
        for place, figures in own.iterrows():
            rows.append([*place, *(significant(figure, 2) if np.isfinite(figure) else "-" for figure in figures)])
        mean = significant(geometric(own["Times faster"]), 2)
        rows.append([task, "Geometric mean", *[""] * (own.shape[1] - 1), mean])
    return markdown(["Task", "Family", *times.columns], rows)


def gallery() -> str:
    medians = (
        run("gallery")
        .runs.groupby("family", observed=True)[["dead_ends", "loops", "frontier_mean", "optimal_length"]]
        .median()
    )
    rows = []
    for name, stresses in STRESSES.items():
        dead_ends, loops, frontier, length = medians.loc[name]
        rows.append(
            [
                f"`{name}`",
                f"![{name}](pictures/{name}.png)",
                f"{dead_ends / 100:.1f}",
                f"{loops / 100:.0f}",
                f"{frontier:.0f}",
                f"{length:.0f}",
                stresses,
            ]
        )
    return markdown(["Generator", "Picture", "Dead ends", "Loops", "Frontier", "Path", "Stresses"], rows)


def columns() -> str:
    """The program declares them, and tells them in any manifest."""
    with tempfile.TemporaryDirectory() as folder:
        sweep = "run --generators open --sizes 3 --solvers bfs --repetitions 1 -o".split()
        subprocess.run([str(ROOT / "build" / "mazebench"), *sweep, folder], check=True, capture_output=True)
        declared = read_manifest(Path(folder))["columns"]
    return markdown(["Column", "Unit", "Meaning"], ([f"`{c['name']}`", c["unit"], c["meaning"]] for c in declared))


def main() -> int:
    makers: list[Callable[[], str]] = [headline, times, broad, bounds, sizes, others, scenarios, gallery, columns]
    makers += [peers, builds, large_indexes, python, costs, python_costs, rivals]
    tables = {make.__name__: make() for make in makers}
    outdated = []
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        old = page.read_text()
        new = re.sub(
            r"(<!-- reference:(\w+) -->\n).*?(<!-- /reference -->)",
            lambda m: f"{m[1]}\n{tables[m[2]]}\n{m[3]}",
            old,
            flags=re.S,
        )
        if new != old and "--check" in sys.argv:
            outdated.append(page.name)
        elif new != old:
            page.write_text(new)
    if outdated:
        print("outdated:", *outdated, file=sys.stderr)
    return len(outdated)


if __name__ == "__main__":
    sys.exit(main())
