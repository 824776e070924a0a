"""Running the programs and reading what they leave."""

import csv
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parent.parent
MAZEBENCH = ROOT / "build" / "mazebench"
FAULTY = ROOT / "build" / "mazebench-faulty"
UNFAIR = ROOT / "build" / "mazebench-unfair"
THREADED = ROOT / "build" / "mazebench-threaded"
DEBUG = ROOT / "build" / "mazebench-debug"
PYTHON = ["env", f"PYTHONPATH={ROOT}/scripts:{ROOT}/build/python", "PYTHONDONTWRITEBYTECODE=1", sys.executable]
VERSION_1 = ROOT / "tests" / "bench" / "version_1"
VERSION_2 = ROOT / "tests" / "bench" / "version_2"
RELEASE_1_2 = ROOT / "tests" / "bench" / "release_1_2" / "results"


def call(*words, status=0, **options):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def flags(**settings):
    words = []
    for key, value in settings.items():
        words.append("--" + key.replace("_", "-"))
        words += [] if value is True else value if isinstance(value, list) else [value]
    return [str(word) for word in words]


def run(folder, program=MAZEBENCH, /, status=0, **settings):
    """Runs a sweep, by default of one small maze."""
    small = {} if {"maps", "scenarios"} & settings.keys() else {"generators": "kruskal", "sizes": 21}
    return call(program, "run", *flags(**small | {"repetitions": 1} | settings), "-o", folder, status=status)


def sweep(folder, *how, **settings):
    run(folder, *how, **settings)
    return rows_of(folder)


def drawn_report(folder, *options):
    call(MAZEBENCH, "report", folder, "--formats", "svg", *options)
    return (folder / "report.html").read_text()


def report(folder, *options):
    """In this process and without its figures, which take most of the time."""
    from mazebench.command_line import main

    words = ["mazebench", "report", *map(str, [folder, *options])]
    no_figures = dict.fromkeys(["draw_figures", "exploration"], lambda *_: [])
    with mock.patch("sys.argv", words), mock.patch.multiple("mazebench.report.write", **no_figures):
        assert main() == 0
    return (folder / "report.html").read_text()


def table_of(folder, name):
    with (folder / "tables" / f"{name}.csv").open() as file:
        return list(csv.DictReader(file))


def manifest_of(folder):
    return json.loads((folder / "manifest.json").read_text())


def rows_of(folder):
    return [json.loads(line) for line in (folder / "runs.jsonl").read_text().splitlines()]


def keys_of(rows):
    columns = ("instance", "scenario", "query", "solver", "threads", "repetition", "status", "length")
    return sorted(tuple(str(row[column]) for column in columns) for row in rows)


def refusal(*words, **options):
    """The one line with which bad input is refused."""
    done = call(*words, status=2, **options)
    assert done.stdout == "" and len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def blocks(page, language):
    """The page's fenced blocks of code."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), flags=re.S | re.M)


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
