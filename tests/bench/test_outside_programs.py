"""Solvers that are outside programs, and each way in which one can fail."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import mazebench
import pytest
from helpers import MAZEBENCH, ROOT, call, flags, manifest_of, refusal, report, rows_of, run, snapshot, wait_until

OPEN = {"generators": "open", "sizes": "9x7", "threads": 1}


@pytest.fixture(autouse=True)
def script(in_a_scratch_folder):
    return Path(shutil.copy(Path(__file__).with_name("faulty_program.py"), "it's mine.py"))


def command(fault="none"):
    return "mine=" + shlex.join([sys.executable, "-ES", "it's mine.py", fault])


def measure(out, fault="none", status=0, **settings):
    done = run(out, status=status, **OPEN | {"solvers": "mine", "program": command(fault)} | settings)
    return rows_of(out), done.stderr


def started():
    return list(map(int, Path("pids").read_text().split())) if Path("pids").exists() else []


def living():
    states = (subprocess.run(["cat", f"/proc/{pid}/stat"], capture_output=True, text=True).stdout for pid in started())
    return [state for state in states if state and ") Z " not in state]


@pytest.mark.parametrize("timing", ["cold", "warm"])
def test_a_program_is_measured_and_its_start_is_not(out, timing):
    (row,), messages = measure(out, "slow-start", timing=timing)
    assert row["prepare_s"] <= max(map(float, Path("awake").read_text().split()))
    assert (row["status"], row["length"], row["count.turns"]) == ("ok", 10, 1)
    assert 0 < row["pipe_s"] <= row["search_s"] and row["memory_bytes"] > 1 << 20
    assert "mine is the program: " in messages and "slow-start" in messages
    assert list(manifest_of(out)["programs"]["mine"]["files"]) == [sys.executable, "it's mine.py"]


def test_its_preparation_is_timed(out):
    assert measure(out, "slow-preparation")[0][0]["prepare_s"] >= 0.3


@pytest.mark.parametrize(
    "fault, status, reason",
    [
        ("jumps", "wrong", "jumps"),
        ("detours", "wrong", "the shortest has 10"),
        ("gives-up", "wrong", "it found no path"),
        ("leaves-grid", "wrong", "leaves the grid"),
        ("hangs", "timeout", "passed the time-out of 3 s"),
        ("dies", "crashed", "noise the last words'"),
        ("chatters", "crashed", "it wrote 'searching...' where 'path X Y ...', 'none' or 'count NAME N' was expected"),
        ("odd", "crashed", "it wrote 'path 1 1 2' where 'path' with one or more pairs"),
        ("unflushed", "timeout", "flush its output"),
        ("floods", "crashed", "floods its output"),
        ("floods-counts", "crashed", "floods its output"),
        ("floods-blanks", "crashed", "floods its output"),
        ("floods-errors", "timeout", "its standard error ends"),
        ("declines", "skipped", "not this grid"),
    ],
)
def test_a_fault_gets_its_status_and_its_cause(out, fault, status, reason):
    (row,), _ = measure(out, fault, int(status in ("wrong", "crashed")), timeout=3)
    assert row["status"] == status and reason in row["reason"] and len(row["reason"]) < 600
    assert not living()


@pytest.mark.parametrize(
    "program, cause",
    [
        (command("banner"), "'Welcome to Solver 3000' where the greeting 'mazebench 1' was expected; a banner"),
        (command("version"), "version 1 of the protocol"),
        (command("promise"), "'fastest' where one of the promises"),
        (command("unflushed-greeting"), "flush its output"),
        ("mine=no-such-program", "does not exist on PATH"),
        ("mine=./none", "does not exist"),
        ('mine="./it\'s mine.py"', "is not executable"),
        ("mine=false", "ended with exit status 1"),
        ("mine=cat 'open", "never closed"),
        ("mine=", "is empty"),
        ("true", "expected NAME=COMMAND"),
    ],
)
def test_a_program_that_cannot_work_is_refused_before_anything_is_written(out, program, cause):
    assert cause in refusal(MAZEBENCH, "run", *flags(**OPEN, program=program), "-o", out)
    assert not out.exists()


def test_no_shell_runs_the_command(out):
    measure(out, program=command() + " $(touch injected) ; touch injected > injected")
    assert not Path("injected").exists()


def test_time_and_memory_cover_its_children(out):
    assert measure(out, "works-in-child")[0][0]["cpu_s"] >= 0.08
    plain = rows_of(out)[0]["memory_bytes"]
    assert measure(Path("b"), "hoards")[0][0]["memory_bytes"] == pytest.approx(plain + (64 << 20), rel=0.1)
    assert measure(Path("c"), "hoards", memory_limit="32MiB")[0][0]["status"] == "out_of_memory"
    assert not living()


@pytest.mark.parametrize("place", ["maps-file", "fills-memfd"])
def test_data_in_a_file_that_it_holds_is_its_memory(out, place):
    Path("large").write_bytes(bytes(64 << 20))
    plain = measure(Path("plain"))[0][0]["memory_bytes"]
    assert measure(out, place)[0][0]["memory_bytes"] == pytest.approx(plain + (64 << 20), rel=0.1)


def test_an_honest_program_is_not_blamed(out):
    relayed = shlex.join(["sh", "-c", "tee sent.log | " + command("naps").removeprefix("mine=")])
    assert measure(out, program="mine=" + relayed)[0][0]["status"] == "ok"
    Path("own.log").touch()
    logging = shlex.join(["sh", "-c", "date >> $0; " + command("repeats").removeprefix("mine="), "own.log"])
    assert measure(Path("b"), program="mine=" + logging)[0][0]["status"] == "ok"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_no_descendant_outlives_an_interrupted_solve(how):
    Path("maze.txt").write_text("S..\n..G\n")
    running = subprocess.Popen([MAZEBENCH, "solve", "maze.txt", "--program", command("hangs")])
    wait_until(lambda: len(started()) == 3)
    running.send_signal(how)
    running.wait()
    wait_until(lambda: not living(), 20)


def test_its_threads_follow_the_cases(out):
    assert {row["threads"] for row in measure(out, threads="1,3")[0]} == {1, 3}
    assert set(Path("threads").read_text().splitlines()) == {"1 1", "3 3"}


def test_no_descendant_outlives_a_case_or_a_killed_run(out):
    assert measure(out, "leaves-child")[0][0]["status"] == "ok" and not living()
    Path("pids").unlink()
    words = flags(**OPEN, solvers="mine", program=command("hangs"))
    running = subprocess.Popen([MAZEBENCH, "run", *words, "-o", "killed"], stderr=subprocess.DEVNULL)
    wait_until(lambda: len(started()) == 3)
    running.kill()
    running.wait()
    wait_until(lambda: not living(), 20)


@pytest.mark.parametrize("lines", ["", "echo mazebench 1; read a || exit; echo ready; read b"], ids=["start", "search"])
def test_a_pool_of_children_ends_with_a_killed_run(out, lines):
    Path("pool.sh").write_text(f"{lines}\nfor i in $(seq 200); do sleep 100 & echo $! >> pids; done; wait")
    words = flags(**OPEN, solvers="mine", program="mine=bash pool.sh")
    running = subprocess.Popen([MAZEBENCH, "run", *words, "-o", out], stderr=subprocess.DEVNULL)
    wait_until(lambda: len(started()) == 200)
    running.kill()
    running.wait()
    wait_until(lambda: not living(), 20)


@pytest.mark.alone
def test_a_dear_pipe_is_a_warning_in_the_run_and_the_report(out):
    call("cc", "-O2", ROOT / "examples/any-language/bfs.c", "-o", "bfs")
    assert "the pipe took" in measure(out, program="mine=./bfs", random_queries=50, repetitions=3)[1]
    assert "The pipe took over a tenth" in report(out)
    assert "the pipe took" not in measure(Path("slow"), "works-in-child")[1]


def test_a_resume_takes_the_same_program_and_refuses_a_changed_one(out, script):
    measure(out)
    assert len(measure(out, repetitions=2)[0]) == 2
    before = snapshot(out)
    assert "another program mine" in measure(out, "other", 2, repetitions=3)[1]
    script.write_text(script.read_text() + "\n")
    assert "the program mine has changed" in measure(out, status=2, repetitions=3)[1]
    assert snapshot(out) == before
    assert "mine have changed" in call(MAZEBENCH, "run", out / "manifest.json", "-o", "again").stderr
    assert "programs.mine" in call(MAZEBENCH, "compare", out, "again").stdout


def test_a_change_during_the_run_stops_it(out, script):
    words = flags(**OPEN, solvers="mine", program=command("slow-preparation"), repetitions=100)
    running = subprocess.Popen([MAZEBENCH, "run", *words, "-o", out], stderr=subprocess.PIPE, text=True)
    wait_until(Path("threads").exists)
    os.utime(script, (1, 1))
    assert "the program changed during the run" in running.communicate()[1] and running.returncode == 1


def test_a_sweep_file_a_manifest_and_a_batch_script_work_from_another_folder(out, tmp_path):
    Path("sweep.toml").write_text(f'generators = "open"\nsizes = 9\nsolvers = "bfs"\nprogram = {json.dumps(command())}')
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    small = flags(repetitions=1, threads=1)
    call(MAZEBENCH, "run", "../sweep.toml", *small, "-o", out)
    call(MAZEBENCH, "run", out / "manifest.json", "-o", "again")
    script = call(MAZEBENCH, "run", "../sweep.toml", *small, "--slurm", 1, "--print-script", "-o", "batch").stdout
    call("sh", input=script, cwd="/", env=os.environ | {"SLURM_ARRAY_TASK_ID": "0"})
    for folder in (out, Path("again"), Path("batch/slurm/shard-0")):
        assert sorted((row["solver"], row["status"]) for row in rows_of(folder)) == [("bfs", "ok"), ("mine", "ok")]


def test_reading_results_and_a_dry_run_start_nothing(out):
    measure(out)
    Path("pids").unlink()
    assert "mine" in call(MAZEBENCH, "run", out / "manifest.json", "--dry-run").stdout
    call(MAZEBENCH, "run", out / "manifest.json", "--slurm", 2, "--print-script")
    call(MAZEBENCH, "merge", out, "-o", "merged")
    call(MAZEBENCH, "compare", out, "merged")
    assert "outside program" in report(out) and len(mazebench.load(out)) == 1
    assert not started()


def test_solve_and_check_take_a_program():
    Path("maze.txt").write_text("S..\n..G\n")
    solve = [MAZEBENCH, "solve", "maze.txt", "--json", "--program"]
    assert json.loads(call(*solve, command(), "--draw", "path.svg").stdout)["length"] == 3
    assert json.loads(call(*solve, command("jumps"), status=1).stdout)["status"] == "wrong"
    assert "--program" in call(MAZEBENCH, "check", "--program", command(), status=1).stdout
    assert not living()


def test_the_c_example_conforms():
    call("cc", "-O2", "-Wall", "-Wextra", "-Werror", ROOT / "examples/any-language/bfs.c", "-o", "bfs")
    assert "c-bfs passed" in call(MAZEBENCH, "check", "--program", "c-bfs=./bfs").stdout


def test_a_program_replaces_a_built_in_solver_of_its_name(out):
    run(out, **OPEN, solvers="hda", program=command().replace("mine", "hda", 1))
    assert Path("pids").exists() and not manifest_of(out)["solvers"]["hda"]["builtin"]
