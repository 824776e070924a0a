"""No solver is blamed for the world around it."""

import json
import os
import resource
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import mazebench
import pytest
from helpers import (
    FAULTY,
    MAZEBENCH,
    PYTHON,
    call,
    flags,
    manifest_of,
    refusal,
    report,
    rows_of,
    run,
    sweep,
    wait_until,
)

HOLD, WAITERS = Path("hold"), Path("waiters")
PROGRAM = "mine=" + shlex.join([sys.executable, "-ES", str(Path(__file__).with_name("faulty_program.py")), "waits"])
# Each adds its process to WAITERS, and works for as long as HOLD is there.
WAITING = {
    "search": {"solvers": "waits"},
    "index": {"solvers": "indexing:waits=true"},
    "program": {"solvers": "mine", "program": PROGRAM},
}
OPEN = {"generators": "open", "sizes": 9, "threads": 1, "repetitions": 1}


def waiters():
    return list(map(int, WAITERS.read_text().split())) if WAITERS.exists() else []


@contextmanager
def held_run(out, settings, status=0, **options):
    """A run whose first solver is at work."""
    HOLD.touch()
    words = [FAULTY, "run", *flags(**OPEN | settings), "-o", out]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options) as harness:
        try:
            wait_until(waiters)
            yield harness
        finally:
            HOLD.unlink(missing_ok=True)
        harness.said = harness.stderr.read()
    assert harness.returncode == status, harness.said


def send(how, *processes):
    for process in processes:
        try:
            os.kill(process, how)
        except ProcessLookupError:
            pass


def assert_measured_again(out, harness, cause):
    (row,) = rows_of(out)
    assert (row["status"], row["reason"]) == ("ok", None) and cause in harness.said
    # The memory pass waits too, but builds no index.
    assert len(waiters()) == (2 if row["build_s"] else 3)


@pytest.mark.parametrize("kind", WAITING)
@pytest.mark.parametrize("timeout", [60, 2])
def test_a_job_that_is_stopped_is_measured_again(out, kind, timeout):
    with held_run(out, WAITING[kind] | {"timeout": timeout}) as harness:
        send(signal.SIGSTOP, harness.pid, *waiters())
        time.sleep(2.2 if timeout == 2 else 0.05)
        HOLD.unlink()
        send(signal.SIGCONT, *waiters(), harness.pid)
    assert_measured_again(out, harness, "stopped")


@pytest.mark.parametrize("kind", WAITING)
@pytest.mark.parametrize(
    "how, cause", [(signal.SIGSTOP, "stopped"), (signal.SIGKILL, "killed"), (signal.SIGTERM, "killed")]
)
def test_a_solver_that_is_signalled_from_outside_is_tried_again(out, kind, how, cause):
    with held_run(out, WAITING[kind]) as harness:
        send(how, *waiters())
        wait_until(lambda: len(waiters()) > 1)
    assert_measured_again(out, harness, cause)


FAKE_CLOCK = """
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
int clock_gettime(clockid_t clock, struct timespec* time) {
  const int result = syscall(SYS_clock_gettime, clock, time);
  struct stat waiters;
  if (clock == CLOCK_BOOTTIME && access("slept", F_OK) == 0) time->tv_sec += 600;
  if (clock == CLOCK_MONOTONIC && access("late", F_OK) == 0 && stat("waiters", &waiters) == 0)
    time->tv_sec += 100 * waiters.st_size;
  return result;
}"""
LATE = Path("late")


@pytest.fixture
def fake_clock(monkeypatch):
    """The file "slept" is ten minutes of sleep. While LATE is there, a solver that waits is past its time-out."""
    call("cc", "-shared", "-fPIC", "-xc", "-", "-o", "clock.so", input=FAKE_CLOCK)
    monkeypatch.setenv("LD_PRELOAD", str(Path("clock.so").resolve()))


def test_a_case_across_which_the_machine_slept_is_measured_again(out, fake_clock):
    with held_run(out, WAITING["search"]) as harness:
        Path("slept").touch()
        wait_until(lambda: len(waiters()) > 1)
    assert_measured_again(out, harness, "slept")


def test_a_case_that_is_never_left_in_peace_gets_no_row(out):
    with held_run(out, WAITING["search"], status=1) as harness:
        while harness.poll() is None:
            send(signal.SIGCONT, harness.pid)
            time.sleep(0.05)
    assert rows_of(out) == [] and "paused too often" in harness.said and not manifest_of(out)["complete"]


def test_a_kill_in_every_try_is_the_solvers_fault_but_a_stop_never_is(out):
    (row,) = sweep(out, FAULTY, status=1, solvers="kills-itself,stops-itself")
    assert (row["solver"], row["status"]) == ("kills-itself", "crashed") and "in 3 tries" in row["reason"]


def mark_as_disturbed(folder, status):
    rows = [row | {"disturbance": "load"} if row["status"] == status else row for row in rows_of(folder)]
    (folder / "runs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.mark.parametrize("solver, status", [("gives-up", "wrong"), ("aborts", "crashed")])
def test_load_excuses_no_fault(out, solver, status):
    sweep(out, FAULTY, status=1, solvers=solver)
    mark_as_disturbed(out, status)
    assert len(sweep(out, FAULTY, status=1, solvers=solver, retry="disturbed")) == 1
    assert len(sweep(out, FAULTY, status=1, solvers=solver, retry=status)) == 2


def test_the_skips_after_a_disturbed_timeout_are_retried_with_it(out, fake_clock):
    settings = OPEN | {"solvers": "waits", "skip_after_timeout": True}
    LATE.touch()
    sweep(out, FAULTY, **settings)
    mark_as_disturbed(out, "timeout")
    assert sweep(out, FAULTY, **settings | {"sizes": "9,11"})[1]["disturbance"] == "load"
    LATE.unlink()
    sweep(out, FAULTY, **settings | {"sizes": "9,11"}, retry="disturbed")
    assert list(mazebench.load(out)["status"]) == ["ok", "ok"]


def test_retry_adds_an_attempt_that_every_reader_takes(tmp_path, out, fake_clock):
    settings = OPEN | {"solvers": "waits,bfs", "sizes": "9,11", "skip_after_timeout": True}
    LATE.touch()
    first = sweep(out, FAULTY, **settings)
    assert sorted(row["status"] for row in first) == ["ok", "ok", "skipped", "timeout"]
    call(MAZEBENCH, "merge", out, "-o", tmp_path / "merged")
    LATE.unlink()
    assert sweep(out, FAULTY, **settings, retry="crashed,wrong") == first
    assert len(run(out, FAULTY, **settings, retry="timeout", dry_run=True).stdout.splitlines()) == 2
    rows = sweep(out, FAULTY, **settings, retry="timeout")
    assert rows[:4] == first and [(row["solver"], row["attempt"]) for row in rows[4:]] == [("waits", 1)] * 2
    call(MAZEBENCH, "merge", out, "-o", tmp_path / "merged")
    for folder in (out, tmp_path / "merged"):
        assert (
            list(mazebench.load(folder)["status"]) == ["ok"] * 4 and "timeout" not in (folder / "runs.csv").read_text()
        )
    assert "did you mean 'timeout'" in refusal(MAZEBENCH, "run", "quick", "--retry", "timout")


def test_a_merge_that_was_killed_still_takes_a_later_attempt(tmp_path, out):
    merged = tmp_path / "merged"
    sweep(out, solvers="bfs", random_queries=3)
    call(MAZEBENCH, "merge", out, "-o", merged)
    (merged / "runs.jsonl").write_bytes((merged / "runs.jsonl").read_bytes()[:-40])
    call(MAZEBENCH, "merge", out, "-o", merged)
    latest = sweep(out, solvers="bfs", random_queries=3, retry="ok")[3:]
    call(MAZEBENCH, "merge", out, "-o", merged)
    assert list(mazebench.load(merged)["search_s"]) == [row["search_s"] for row in latest]


def on_one_processor():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@pytest.mark.alone
@pytest.mark.parametrize("kind, timeout", [(kind, timeout) for kind in WAITING for timeout in (60, 0.5)])
def test_cases_under_load_are_marked_and_can_be_measured_again(out, kind, timeout):
    settings = WAITING[kind] | {"timeout": timeout, "index_cache": "cache"}
    with held_run(out, settings, preexec_fn=on_one_processor) as harness:
        call(sys.executable, "-c", "import time\nwhile time.process_time() < 0.6: pass", preexec_fn=on_one_processor)
    assert rows_of(out)[0]["disturbance"] == "load" and "--retry disturbed" in harness.said
    if (kind, timeout) == ("search", 60):
        assert "had to wait for a processor" in report(out)
    call(FAULTY, "run", out, "--retry", "disturbed", "--index-cache", "cache", "-o", out, preexec_fn=on_one_processor)
    first, second = rows_of(out)
    assert (second["attempt"], second["status"]) == (1, "ok") and (
        kind != "index" or first["build_s"] != second["build_s"]
    )


@pytest.mark.parametrize(
    "kind, gibibytes, threads", [("AS", 1, 1), ("AS", 1, 8), ("AS", 2, 8), ("AS", 2, 64), ("DATA", 2, 64)]
)
def test_everything_runs_under_a_limit_on_reserved_memory(out, kind, gibibytes, threads):
    def limited(*words):
        limit = getattr(resource, f"RLIMIT_{kind}"), (gibibytes << 30,) * 2
        done = call(MAZEBENCH, *words, preexec_fn=lambda: resource.setrlimit(*limit))
        assert f"a solver's stack is {128 * gibibytes} MiB" in done.stderr
        return done.stdout

    solvers = "dfs-recursive,auto,parallel-frontier,indexed"
    limited("run", *flags(generators="kruskal", sizes=33, solvers=solvers, threads=threads, repetitions=1), "-o", out)
    assert {row["status"] for row in rows_of(out)} == {"ok"}
    assert manifest_of(out)["starts"][0]["stack_bytes"] == gibibytes << 27
    call(MAZEBENCH, "generate", "kruskal", "--size", 33, "-o", "a.maze")
    for solver in ("dfs-recursive", "parallel-frontier"):
        assert "verified" in limited("solve", "a.maze", "--solver", solver, "--threads", threads)
    if (gibibytes, threads) == (1, 1):
        limited("check", "dfs-recursive")


@contextmanager
def control_group(controller, settings):
    """A group of version 1 inside this process's own. Gives the function with which a child joins it."""
    lines = [line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines()]
    own = next((path for _, names, path in lines if controller in names.split(",")), None)
    group = Path(f"/sys/fs/cgroup/{controller}{own}/mazebench-test-{os.getpid()}")
    try:
        group.mkdir()
    except OSError:
        pytest.skip("needs to make a control group of version 1")
    try:
        for name, value in settings.items():
            (group / name).write_text(str(value))
        yield lambda: (group / "cgroup.procs").write_text(str(os.getpid()))
    finally:
        wait_until(lambda: not (group / "cgroup.procs").read_text())
        group.rmdir()


def test_a_quota_counts_as_cores_and_its_throttling_is_marked(out):
    with control_group("cpu", {"cpu.cfs_period_us": 100_000, "cpu.cfs_quota_us": 50_000}) as join:
        with held_run(out, WAITING["search"] | {"threads": "all"}, preexec_fn=join) as harness:
            time.sleep(0.5)
    assert (manifest_of(out)["sweep"]["threads"], manifest_of(out)["machine"]["processor_quota"]) == ([1], 0.5)
    assert rows_of(out)[0]["disturbance"] == "throttled" and "throttled" in harness.said


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two processors")
def test_python_keeps_to_a_quota():
    script = (
        "import os, mazebench; maze = mazebench.generate('kruskal', 1001); before = len(os.listdir('/proc/self/task'))"
        "; mazebench.solve(*maze, solver='parallel-fill'); print(len(os.listdir('/proc/self/task')) - before)"
    )
    assert int(call(*PYTHON, "-c", script).stdout) > 0
    with control_group("cpu", {"cpu.cfs_period_us": 100_000, "cpu.cfs_quota_us": 100_000}) as join:
        assert int(call(*PYTHON, "-c", script, preexec_fn=join).stdout) == 0


def test_strict_overcommit_makes_the_stacks_fit(out):
    if subprocess.run(["unshare", "--mount", "true"]).returncode != 0:
        pytest.skip("needs a mount namespace")
    Path("mode").write_text("2")
    Path("meminfo").write_text("MemAvailable: 8388608 kB\nCommitLimit: 3145728 kB\nCommitted_AS: 1048576 kB\n")
    pretend = 'mount --bind mode /proc/sys/vm/overcommit_memory && mount --bind meminfo /proc/meminfo && exec "$@"'
    settings = flags(generators="kruskal", sizes=33, solvers="parallel-dfs", threads=64, repetitions=1)
    told = call("unshare", "--mount", "sh", "-c", pretend, "-", MAZEBENCH, "run", *settings, "-o", out).stderr
    start = manifest_of(out)["starts"][0]
    assert "strict overcommit" in told and start["stack_bytes"] + 63 * start["helper_stack_bytes"] < 2 << 30
    assert rows_of(out)[0]["status"] == "ok"


def test_a_kill_by_the_kernel_is_out_of_memory(out):
    with control_group("memory", {"memory.limit_in_bytes": 200 << 20, "memory.swappiness": 0}) as join:
        call(FAULTY, "run", *flags(**OPEN, solvers="hoards,bfs"), "-o", out, preexec_fn=join)
    assert {row["solver"]: row["status"] for row in rows_of(out)} == {"hoards": "out_of_memory", "bfs": "ok"}


@pytest.mark.parametrize("trouble", ["removed", "replaced", "folder removed"])
def test_the_rows_come_back_if_the_record_is_taken_away(out, trouble):
    sweep(out, FAULTY, **OPEN, solvers="bfs")
    record = out / "runs.jsonl"
    with held_run(out, WAITING["search"] | {"seeds": "1..3", "solvers": "bfs,waits"}) as harness:
        if trouble == "replaced":
            Path("edited").write_text("my notes\n")
            Path("edited").replace(record)
        else:
            call("rm", "-r", out if trouble == "folder removed" else record)
            wait_until(record.exists)
    assert len(mazebench.load(out)) == len(rows_of(out)) == 6 and "all rows are back" in harness.said
    assert trouble != "replaced" or (out / "runs.jsonl.replaced-1").read_text() == "my notes\n"


def test_a_record_that_is_cut_short_in_place_stops_the_run(out):
    sweep(out, FAULTY, **OPEN, solvers="bfs")
    with held_run(out, WAITING["search"], status=1) as harness:
        (out / "runs.jsonl").write_text("")
    assert "another program has written to it" in harness.said
    assert len(sweep(out, FAULTY, **OPEN, solvers="bfs,waits")) == 2


@pytest.mark.parametrize("streams", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-", "2>&3", ">&3"])
def test_a_closed_stream_or_a_broken_pipe_costs_no_row(out, streams):
    reader, writer = os.pipe()
    os.close(reader)
    settings = flags(**OPEN | {"solvers": "bfs,indexed,mine", "program": PROGRAM, "threads": "1,64"})
    for words in (["run", *settings, "-o", out], ["merge", out, "-o", "merged"]):
        script = f'exec 3>&{writer}; exec "$@" {streams}'
        call("bash", "-c", script, "-", MAZEBENCH, *words, pass_fds=[writer], status=int(streams == ">&3"))
    os.close(writer)
    for folder in (out, Path("merged")):
        assert [row["status"] for row in rows_of(folder)] == ["ok"] * 5 and manifest_of(folder)["complete"]


@pytest.mark.parametrize(
    "settings, activity",
    [
        ({"generators": "wilson", "sizes": "9,20001"}, "generating wilson/20001x20001"),
        ({"generators": "open", "sizes": 1001, "random_queries": 90_000, "moves": "octile"}, "reference searches"),
        ({"generators": "open", "sizes": 9, "solvers": "indexing:seconds=600"}, "building the index"),
    ],
)
def test_a_long_phase_shows_itself_and_yields_to_ctrl_c(out, settings, activity):
    words = [FAULTY, "run", *flags(**{"solvers": "bfs", "repetitions": 1, "threads": 1} | settings), "-o", out]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as harness:
        assert any(activity in line for line in harness.stderr)
        harness.send_signal(signal.SIGINT)
        assert "resumes the run" in harness.stderr.read()
    assert harness.returncode == 130 and len(rows_of(out)) == (settings["generators"] == "wilson")
    assert not list(Path().glob("mazebench-scratch-*"))


def test_reference_answers_are_kept_and_used_only_if_whole(out):
    settings = {"generators": "cave", "sizes": 301, "random_queries": 200, "moves": "octile"}
    first = sweep(out, **settings, solvers="jps")
    (kept,) = (out / "references").iterdir()
    before = kept.stat().st_mtime_ns
    sweep(out, **settings, solvers="subgoal")
    assert kept.stat().st_mtime_ns == before
    answers = json.loads(kept.read_text())
    answers["answers"][0][0] += 1
    kept.write_text(json.dumps(answers))
    rows = sweep(out, **settings, solvers="astar")
    assert [(row["status"], row["optimal_length"]) for row in rows] == [("ok", row["length"]) for row in first] * 3


def test_a_shard_resumes_on_another_kind_of_node_and_no_instance_mixes_kinds(out):
    settings = {"generators": "prim", "sizes": 9, "seeds": "1..3", "solvers": "bfs,auto", "shard": "0/1"}
    rows = sweep(out, **settings)
    each = len(rows) // 3
    lines = [json.dumps(row | {"machine": "other, 999 cores"}) + "\n" for row in rows[: each + 1]]
    (out / "runs.jsonl").write_text("".join(lines))
    manifest = manifest_of(out)
    manifest["machine"].update(kind="other, 999 cores", cores=999)
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert "another kind of machine" in run(out, status=2, **settings | {"solvers": "astar"}).stderr
    call(MAZEBENCH, "run", *flags(**settings, repetitions=1), "-o", out, preexec_fn=on_one_processor)
    kinds = mazebench.load(out).groupby("seed")["machine"].agg(lambda kinds: sorted(set(kinds)))
    assert kinds[1] == ["other, 999 cores"] and len(kinds[2]) == 1 and kinds[2] == kinds[3] != kinds[1]
    assert (
        manifest_of(out)["complete"]
        and manifest_of(out)["sweep"] == manifest["sweep"]
        and len(mazebench.load(out)) == len(rows)
    )
