"""Many threads, hardware threads, kinds of core, and folders that hosts share."""

import os
import subprocess
from pathlib import Path

import pytest
from helpers import MAZEBENCH, PYTHON, THREADED, call, manifest_of, report, rows_of, run, sweep

PROCESSORS = sorted(os.sched_getaffinity(0))
two_processors = pytest.mark.skipif(len(PROCESSORS) < 2, reason="needs two processors")


def pretend(monkeypatch, cores, ranks=()):
    """Each core is a mask of hardware threads. `ranks` gives masks with their speed, from 0 for the slowest."""

    def sets(mask):
        return f'cpuset="{mask:#x}" complete_cpuset="{mask:#x}" nodeset="0x1" complete_nodeset="0x1"'

    def core(mask):
        threads = (f'<object type="PU" os_index="{n}" {sets(1 << n)}/>' for n in range(32) if mask >> n & 1)
        return f'<object type="Core" {sets(mask)}>{"".join(threads)}</object>'

    whole = sets(sum(cores))
    Path("machine.xml").write_text(
        f'<topology version="2.0">\n<object type="Machine" os_index="0" {whole}>'
        f'<object type="NUMANode" os_index="0" {whole}/>{"".join(map(core, cores))}</object>'
        + "".join(f'<cpukind cpuset="{mask:#x}" forced_efficiency="{rank}"/>' for mask, rank in ranks)
        + "</topology>"
    )
    monkeypatch.setenv("HWLOC_XMLFILE", "machine.xml")


def test_idle_threads_are_not_the_solvers_memory(out):
    rows = sweep(out, THREADED, solvers="idle", sizes=9, threads="1,256", memory_limit="512KiB")
    one, many = sorted(rows, key=lambda row: row["threads"])
    assert many["status"] == "ok" and many["memory_bytes"] < one["memory_bytes"] + (128 << 10)


@pytest.mark.parametrize("pin, order", [("spread", [2, 4, 0, 1, 3, 5]), ("compact", [2, 3, 4, 5, 0, 1])])
def test_fast_cores_are_taken_first_and_the_kinds_are_recorded(out, monkeypatch, pin, order):
    pretend(monkeypatch, [0b1, 0b10, 0b1100, 0b110000], [(0b11, 0), (0b111100, 1)])
    run(out, solvers="auto", threads="1,3", pin=pin)
    machine = manifest_of(out)["machine"]
    assert machine["placement"] == order
    assert [kind["processors"] for kind in machine["topology"]["kinds"]] == [[2, 3, 4, 5], [0, 1]]
    assert "Beyond 2 threads, some are on slower ones" in report(out)


@two_processors
def test_hardware_threads_are_not_called_cores(out, monkeypatch):
    pretend(monkeypatch, [0b11])
    run(out, solvers="auto", threads="1,2")
    assert manifest_of(out)["machine"]["kind"].endswith(f"1 cores, {len(PROCESSORS)} threads")
    page = report(out)
    assert "share a core" in page and "control loop got" not in page and "more threads than cores" not in page


def test_doubling_ends_at_all_the_processors(out):
    counts = sorted(row["threads"] for row in sweep(out, solvers="auto", threads="doubling"))
    assert counts[:-1] == [2**power for power in range(len(counts) - 1)] and counts[-1] == len(PROCESSORS)


def test_another_hosts_scratch_folder_is_left_alone(out):
    (foreign := Path("mazebench-scratch-0123abcd-XXXXXX")).mkdir()
    sweep(out, solvers="subgoal")
    assert list(Path().glob("mazebench-scratch-*")) == [foreign]


@pytest.mark.parametrize("options, asks", [([], True), (["--sbatch=--mem-per-cpu=1G"], False)])
def test_a_slurm_job_asks_for_its_nodes_memory(options, asks):
    script = call(MAZEBENCH, "run", "quick", "--slurm", 2, *options, "--print-script", "-o", "out").stdout
    assert ("#SBATCH --mem=0" in script) == asks


@two_processors
def test_a_python_that_openmp_has_bound_measures_on_all_its_processors(out):
    script = (
        "import ctypes, mazebench, os; ctypes.CDLL('libgomp.so.1'); print(len(os.sched_getaffinity(0)));"
        "mazebench.run(generators=['open'], sizes=[9], solvers=['bfs'], repetitions=1, output='out')"
    )
    assert call(*PYTHON, "-c", script, env=os.environ | {"OMP_PROC_BIND": "true"}).stdout == "1\n"
    assert manifest_of(out)["machine"]["hardware_threads"] == len(PROCESSORS)


@pytest.mark.alone
def test_load_is_judged_while_measuring(out):
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as neighbour:
        try:
            run(out, THREADED, solvers="uneven", threads="1,2", repetitions=50)
        finally:
            neighbour.kill()
    assert "The machine was busy" in report(out)
    assert all(row["control_speedup"] <= 2 for row in rows_of(out) if row["control_speedup"])
