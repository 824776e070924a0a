"""Rows that do not belong together never share a folder, and rows that count are never dropped."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mazebench
import pytest
from helpers import MAZEBENCH, ROOT, call, flags, keys_of, refusal, rows_of, run, snapshot, sweep

EXAMPLES = ROOT / "examples" / "any-language"
# It answers on an empty room of 9x7, and wrongly while the file "faulty" is there.
FICKLE = """echo mazebench 1 shortest moves=4
read request || exit; echo ready
while read request; do test -e faulty && echo none || echo path 1 1 7 1 7 5; done
"""


def make(file, seed):
    queries = ["--queries", 3] * file.endswith(".scen")
    call(MAZEBENCH, "generate", "kruskal", "--size", 15, "--seed", seed, *queries, "-o", file)


@pytest.mark.parametrize("kind, ending", [("maps", ".map"), ("scenarios", ".map.scen")])
def test_a_changed_map_is_refused_by_name(out, kind, ending):
    for seed, name in enumerate("ab"):
        make(f"maps/{name}{ending}", seed)
    words = [MAZEBENCH, "run", *flags(**{kind: "maps"}, solvers="astar", repetitions=1), "-o", out]
    call(*words)
    before = snapshot(out)
    make("maps/b.map", 9)
    assert f"maps/b{ending}: " in refusal(*words)
    assert snapshot(out) == before


def test_a_renamed_map_does_not_count_twice(out):
    make("maps/a.map", 1)
    run(out, maps="maps", solvers="bfs")
    os.rename("maps/a.map", "maps/b.map")
    assert "a.map" in run(out, status=2, maps="maps", solvers="bfs").stderr


@pytest.mark.parametrize("script", ["exec ./bfs", 'cd "$(dirname "$0")"; "$PWD/b"fs'], ids=["named", "hidden"])
def test_a_rebuilt_program_behind_a_script_is_refused(out, script):
    Path("run.sh").write_text(f"#!/bin/sh\n{script}\n")
    Path("run.sh").chmod(0o755)
    call("cc", "-O2", EXAMPLES / "bfs.c", "-o", "bfs")
    run(out, program="p=./run.sh", solvers="p")
    assert len(sweep(out, program="p=./run.sh", solvers="p", seeds="1..2")) == 2
    call("cc", "-O0", EXAMPLES / "bfs.c", "-o", "bfs")
    assert "'bfs' is not the file" in run(out, status=2, program="p=./run.sh", solvers="p", seeds="1..3").stderr


def test_a_rebuilt_library_of_the_program_is_refused(out, monkeypatch):
    Path("part.c").write_text("int weight = WEIGHT;")
    call("cc", "-shared", "-DWEIGHT=1", "part.c", "-o", "first.so")
    call("cc", "-shared", "-DWEIGHT=2", "part.c", "-o", "second.so")
    monkeypatch.setenv("LD_PRELOAD", str(Path("first.so").absolute()))
    run(out, solvers="bfs")
    os.replace("second.so", "first.so")
    assert "a different binary" in run(out, status=2, solvers="bfs", repetitions=2).stderr


def test_a_changed_import_of_a_script_is_refused(out):
    Path("main.py").write_text("from parts import answers\nanswers.serve()")
    Path("parts").mkdir()
    module = Path("parts/answers.py")
    module.write_text(f"import os\ndef serve(): os.system({FICKLE!r})")
    settings = {"generators": "open", "sizes": "9x7", "program": f"p={sys.executable} -BS main.py", "solvers": "p"}
    run(out, **settings)
    module.write_text(module.read_text() + "  # tuned")
    assert "parts/answers.py" in run(out, status=2, **settings, repetitions=2).stderr


def test_an_imported_class_is_measured_as_it_is_at_the_call(tmp_path, monkeypatch):
    Path("weighted.py").write_text(
        "SCALE = 1\n"
        "class Mine:\n"
        "    weight = 1\n"
        "    def __init__(self, grid, moves): self.search_counts = {'weight': self.weight * SCALE}\n"
        "    def search(self, start, goal): return [start, (start[0], goal[1]), goal]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    import weighted

    def measured(**more):
        runs = mazebench.run(generators="open", sizes=9, solvers=[weighted.Mine], repetitions=1, **more)
        return runs["count.weight"][0]

    weighted.Mine.weight = 5
    assert measured(output="five") == 5
    weighted.SCALE = 10
    assert measured() == 50
    with pytest.raises(mazebench.InputError, match="the solver Mine has changed"):
        measured(output="five")


def test_a_class_has_the_settings_that_it_imports_late_or_reads_from_the_environment(tmp_path, monkeypatch):
    Path("late_settings.py").write_text("WEIGHT = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    import late_settings

    class Late:
        def __init__(self, grid, moves):
            import late_settings

            self.search_counts = {"weight": late_settings.WEIGHT * int(os.environ["LATE_SCALE"])}

        def search(self, start, goal):
            return [start, (start[0], goal[1]), goal]

    def measured():
        return mazebench.run(generators="open", sizes=9, solvers=[Late], repetitions=1, output="r")["count.weight"][0]

    late_settings.WEIGHT = 5
    monkeypatch.setenv("LATE_SCALE", "2")
    assert measured() == 10
    monkeypatch.setenv("LATE_SCALE", "3")
    with pytest.raises(mazebench.InputError, match="the solver Late has changed"):
        measured()


@pytest.fixture
def fickle():
    """Runs into a folder, rightly or wrongly."""
    Path("fickle.sh").write_text(FICKLE)

    def measure(folder, is_wrong, **more):
        Path("faulty").touch() if is_wrong else Path("faulty").unlink(missing_ok=True)
        run(folder, status=int(is_wrong), generators="open", sizes="9x7", program="p=sh fickle.sh", solvers="p", **more)

    return measure


@pytest.mark.parametrize("order", ["ab", "ba"])
@pytest.mark.parametrize("was_retried", [False, True])
def test_a_wrong_row_outlives_a_merge(fickle, out, order, was_retried):
    fickle("a", is_wrong=was_retried)
    if was_retried:
        fickle("a", is_wrong=False, retry="wrong")
    fickle("b", is_wrong=True)
    call(MAZEBENCH, "merge", *order, "-o", out, status=1)
    assert list(mazebench.load(out)["status"]) == ["wrong"]


def test_a_retry_replaces_its_own_wrong_row_in_a_merge(fickle, out):
    fickle("a", is_wrong=True)
    shutil.copytree("a", "copy")
    call(MAZEBENCH, "merge", "a", "-o", out, status=1)
    fickle("a", is_wrong=False, retry="wrong")
    call(MAZEBENCH, "merge", "copy", "a", "-o", out)
    assert list(mazebench.load(out)["status"]) == ["ok"]


def test_runs_that_begin_together_get_a_folder_each():
    def measure(seed):
        return mazebench.run(generators="prim", sizes=9, seeds=seed, solvers="bfs", repetitions=1)

    with ThreadPoolExecutor(4) as pool:
        assert [list(runs["seed"]) for runs in pool.map(measure, range(4))] == [[0], [1], [2], [3]]


@pytest.mark.parametrize("kind, ending", [("maps", ".map"), ("scenarios", ".map.scen")])
def test_a_map_in_two_sets_counts_in_both(out, kind, ending):
    for file, seed in (("a/shared", 1), ("b/shared", 1), ("b/own", 2)):
        make(f"sets/{file}{ending}", seed)
    run(out, **{kind: "sets"}, solvers="astar")
    runs = mazebench.load(out)
    assert runs.groupby("set", observed=True)["instance"].nunique().to_dict() == {"a": 1, "b": 2}
    before = rows_of(out)
    assert sweep(out, **{kind: "sets/b"}, solvers="astar") == before


@pytest.mark.parametrize("moved, to, results", [("study", "moved", "moved/r"), ("study/r", "alone", "alone")])
def test_a_moved_study_repeats_and_resumes(moved, to, results):
    make("study/maps/a.map.scen", 1)
    call("cc", EXAMPLES / "bfs.c", "-o", "study/bfs")
    settings = flags(scenarios="maps", moves=4, solvers="bfs", program="c=./bfs", repetitions=1)
    call(MAZEBENCH, "run", *settings, "-o", "r", cwd="study")
    os.rename(moved, to)
    call(MAZEBENCH, "run", f"{results}/manifest.json", "-o", "again")
    assert keys_of(rows_of(Path("again"))) == keys_of(rows_of(Path(results)))
    call(MAZEBENCH, "run", f"{results}/manifest.json", "--repetitions", 2, "-o", results)
    assert len(rows_of(Path(results))) == 12
