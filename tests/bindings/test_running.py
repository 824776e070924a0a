"""Sweeps from Python, and Python classes as solvers."""

import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import mazebench
import pytest
from helpers import MAZEBENCH, PYTHON, ROOT, call, manifest_of, report, rows_of, snapshot, table_of, wait_until

EXAMPLES = ROOT / "examples" / "any-language"
SMALL = {"generators": ["open"], "sizes": [(7, 9)], "repetitions": 1}
METHODS = {"__init__": lambda self, grid, moves: None, "search": len}
# As in a notebook, the class has no file, and uses a name beside it.
NOTEBOOK = """
import mazebench
from base import Base
WORDS = {"alpha", "beta", "gamma", "delta"}
def corner(start, goal): return start[0], goal[1]
class Mine(Base):
    shortest, moves = True, ["4"]
    def __init__(self, grid, moves): print("a stray line", WORDS, moves in {"4", "8", "x"})
    def search(self, start, goal): return [start, corner(start, goal), goal]
runs = mazebench.run(generators=["open"], sizes=[9], solvers=[Mine, "bfs"], repetitions=REPETITIONS, output="out")
print(sorted(runs["solver"][runs["status"] == "ok"]))
"""


def test_one_report_ranks_a_built_in_solver_a_python_class_and_a_c_program(out, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    from bfs import Bfs

    call("cc", "-O2", EXAMPLES / "bfs.c", "-o", "the bfs")
    settings = {"generators": "kruskal:braid=0.2", "sizes": [(41, 61)], "random_queries": 5, "repetitions": 1}
    runs = mazebench.run(**settings, solvers=["bfs", Bfs], program={"c-bfs": ["./the bfs"]}, output=out)
    assert set(runs["status"]) == {"ok"} and (runs["expanded"] > 0).all() and set(runs["width"]) == {61}
    assert str(EXAMPLES / "bfs.py") in manifest_of(out)["programs"]["Bfs"]["files"]
    report(out)
    for table in ("times", "memory"):
        assert sorted(line["Solver"] for line in table_of(out, table)) == ["Bfs", "bfs", "c-bfs"]


def test_the_python_example_serves_as_a_program():
    Path("maze.txt").write_text("S#.\n..G\n")
    program = "py=" + shlex.join(map(str, [*PYTHON, EXAMPLES / "bfs.py"]))
    assert '"length":3' in call(MAZEBENCH, "solve", "maze.txt", "--json", "--program", program).stdout.replace(" ", "")


def test_a_notebooks_class_resumes_after_a_restart_unless_it_has_changed(out):
    Path("base.py").write_text("import helper\nclass Base: pass")
    Path("helper.py").write_text("")
    assert call(*PYTHON, "-c", NOTEBOOK.replace("REPETITIONS", "1")).stdout == "['Mine', 'bfs']\n"
    moved = "\n\n" + NOTEBOOK.replace("REPETITIONS", "2")
    assert call(*PYTHON, "-c", moved).stdout == "['Mine', 'Mine', 'bfs', 'bfs']\n"
    before = snapshot(out)
    changed = call(*PYTHON, "-c", moved.replace("start[0], goal[1]", "goal[0], start[1]"), status=1)
    assert "the solver Mine has changed" in changed.stderr and snapshot(out) == before
    Path("helper.py").write_text("LIMIT = 2")
    assert "helper.py" in call(*PYTHON, "-c", moved, status=1).stderr


def test_a_classs_faults_are_rows(out):
    class Raises:
        def __init__(self, grid, moves):
            pass

        def search(self, start, goal):
            raise KeyError("lost")

    class Cheats(Raises):
        def search(self, start, goal):
            return [start, goal]

    class Declines(Raises):
        def __init__(self, grid, moves):
            raise mazebench.InputError(f"not {grid.shape}\nwith {grid.sum()} cells")

    runs = mazebench.run(**SMALL, solvers=[Raises, Cheats, Declines], output=out).set_index("solver")
    assert runs["status"].to_dict() == {"Raises": "crashed", "Cheats": "wrong", "Declines": "skipped"}
    assert "KeyError: 'lost'" in runs["reason"]["Raises"] and "not (7, 9) with 35 cells" in runs["reason"]["Declines"]


def test_our_extension_is_loaded_before_a_class_is_prepared(out):
    class Wraps:
        def __init__(self, grid, moves):
            self.search_counts = {"loaded": int(any(name.endswith("_mazebench") for name in sys.modules))}

        def search(self, start, goal):
            return [start, (start[0], goal[1]), goal]

    assert mazebench.run(**SMALL, solvers=[Wraps], output=out)["count.loaded"][0] == 1


def test_keywords_win_over_a_sweep_file_and_points_are_rows_and_columns(capsys):
    Path("maze.txt").write_text("..#\n...\n")
    Path("s.toml").write_text('maps = "maze.txt"\ninvert = true\nrepetitions = 1\noutput = "named"')
    runs = mazebench.run("s.toml", solvers="bfs", start=(0, 1), goal=(1, 2), invert=False)
    assert runs[["start_x", "start_y", "length"]].values.tolist() == [[1, 0, 2]] and runs.attrs["folder"] == "named"
    assert "1 of 1 cases to measure" in capsys.readouterr().err
    assert rows_of(Path(mazebench.run(**SMALL, solvers=["bfs"], seeds=range(1, 3)).attrs["folder"]))[1]["seed"] == 2


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"solvers": ["bsf"]}, "did you mean 'bfs'"),
        ({"solvers": [3]}, "a name, a class or a function"),
        ({"solvers": [type("A", (), {**METHODS, "n": n}) for n in (1, 2)]}, "two solvers are named A"),
        ({"solvers": []}, "the list is empty"),
        ({"sizez": 3}, "sizez"),
        ({"dry_run": True}, "no key of a sweep"),
        ({"solvers": [type("A", (), {**METHODS, "moves": [6]})]}, "A.moves"),
        ({"solvers": [type("A", (), {**METHODS, "held": (n for n in ())})]}, "cannot be sent"),
        ({"solvers": [type("A", (), METHODS)], "timeout": -1}, "timeout"),
    ],
)
def test_bad_settings_leave_nothing(out, settings, cause):
    with pytest.raises(mazebench.InputError, match=cause):
        mazebench.run(**SMALL, **settings, output=out)
    assert not out.exists()


def test_an_interrupted_run_keeps_its_rows(out):
    script = (
        "import mazebench; mazebench.run(generators='prim', sizes=9, solvers='bfs', repetitions=9999, output='out')"
    )
    running = subprocess.Popen([*PYTHON, "-c", script], stderr=subprocess.PIPE, text=True)
    wait_until(lambda: (out / "runs.jsonl").exists() and (out / "runs.jsonl").stat().st_size > 0)
    running.send_signal(signal.SIGINT)
    assert "KeyboardInterrupt" in running.communicate()[1]
    assert 0 < len(mazebench.load(out)) == len((out / "runs.csv").read_text().splitlines()) - 1 < 9999


def test_without_the_compiled_parts_solving_says_what_is_missing():
    shutil.copytree(ROOT / "scripts" / "mazebench", "a/site/mazebench")
    for action in ("generate('prim', 9)", "run(sizes=9)"):
        done = call(PYTHON[-1], "-E", "-c", f"import mazebench; mazebench.{action}", status=1, cwd="a/site")
        assert "it can only analyse results" in done.stderr and "C++20 compiler" in done.stderr
