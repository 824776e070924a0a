"""What the harness itself costs: scripts/python.sh scripts/benchmark_harness.py PROGRAM... [--scenarios FILE...]

Prints CSV. Give several programs to compare them in one sitting. With --million it needs about 3 GB of disk.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

TINY = ["--generators", "kruskal", "--sizes", "9", "--solvers", "bfs", "--repetitions", "1"]


def start(program: str, flags: list[str], folder: Path) -> subprocess.Popen[str]:
    command = [program, "run", *flags, "-o", str(folder)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def finish(process: subprocess.Popen[str]) -> float:
    """Returns the peak of its memory in MiB."""
    assert process.stderr
    said = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(said)
    return float(usage.ru_maxrss) / 1024


def seconds_of(program: str, flags: list[str], folder: Path) -> float:
    began = time.monotonic()
    finish(start(program, flags, folder))
    return time.monotonic() - began


def measured_seconds(folder: Path) -> float:
    # Row by row, since a child's peak of memory starts from this process's.
    searches, preparations = 0.0, {}
    with (folder / "runs.jsonl").open() as lines:
        for row in map(json.loads, lines):
            searches += row["search_s"]
            preparations[row["solver"], row["repetition"]] = row["prepare_s"]
    return float(searches + sum(preparations.values()))


def of_scenario(program: str, scenario: str, home: Path) -> Iterator[tuple[str, float]]:
    name = Path(scenario).name
    flags = ["--scenarios", scenario, "--solvers", "jps", "--repetitions"]
    can_trust = "--trust-published" in subprocess.check_output([program, "run", "--help"], text=True)
    for more in [["--trust-published"]] * can_trust + [[]]:
        folder = home / f"{name}{len(more)}"
        wall = seconds_of(program, [*flags, "5", *more], folder)
        yield f"{name} {' '.join(more)}: wall s", wall
        yield f"{name} {' '.join(more)}: measured share", measured_seconds(folder) / wall
    yield f"{name} with a sixth repetition added: wall s", seconds_of(program, [*flags, "6"], folder)


def of_a_million_rows(program: str, folder: Path) -> Iterator[tuple[str, float]]:
    flags = [*TINY, "--random-queries", "200", "--seeds"]
    process = start(program, [*flags, "1..5000"], folder)
    sizes = []
    while process.stderr and not (folder / "runs.csv.partial").exists() and not (folder / "runs.csv").exists():
        record = folder / "runs.jsonl"
        sizes.append(record.stat().st_size if record.exists() else 0)
        time.sleep(0.1)
    yield "a million rows: peak MiB", finish(process)
    fifth = [sum(part / 5 < size / sizes[-1] < (part + 1) / 5 for size in sizes) for part in (0, 4)]
    yield "a million rows: time of the last fifth over the first", fifth[1] / fifth[0]
    began = time.monotonic()
    process = start(program, [*flags, "1..5001"], folder)
    assert process.stderr
    next(line for line in process.stderr if "to measure" in line)
    yield "a million rows: s until a resume measures", time.monotonic() - began
    yield "a million rows: peak MiB of the resume", finish(process)
    yield "a million rows: s until the resume has written its tables", time.monotonic() - began


def of_one_large_case(program: str, folder: Path) -> Iterator[tuple[str, float]]:
    flags = [*TINY, "--random-queries", "1000000"]
    yield "a million rows in one case: peak MiB", finish(start(program, flags, folder))
    yield "a million rows in one case: peak MiB of the resume", finish(start(program, flags, folder))


def figures(program: str, scenarios: list[str], home: Path) -> Iterator[tuple[str, float]]:
    cases = 2000
    flags = [*TINY, "--seeds", f"1..{cases}"]
    yield "tiny case, each with its own maze: ms", 1000 * seconds_of(program, flags, home / "mazes") / cases
    flags = [*TINY[:-1], "5", "--seeds", f"1..{cases // 5}"]
    yield "tiny case, 5 repetitions: ms", 1000 * seconds_of(program, flags, home / "repeated") / cases
    for scenario in scenarios:
        yield from of_scenario(program, scenario, home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+")
    parser.add_argument("--scenarios", nargs="*", default=[])
    parser.add_argument("--million", action="store_true", help="also run two sweeps of a million rows")
    arguments = parser.parse_args()
    writer = csv.writer(sys.stdout)
    writer.writerow(["program", "figure", "value"])
    for program in arguments.programs:
        with tempfile.TemporaryDirectory() as home:
            found = list(figures(program, arguments.scenarios, Path(home)))
        for large in (of_a_million_rows, of_one_large_case) * arguments.million:
            with tempfile.TemporaryDirectory() as home:
                found += large(program, Path(home) / "million")
        writer.writerows([program, name, f"{value:.3g}"] for name, value in found)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
