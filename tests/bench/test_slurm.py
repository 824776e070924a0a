"""Sweeps through a real single-node Slurm, which listens on loopback only."""

import ipaddress
import json
import os
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import FAULTY, MAZEBENCH, call, flags, keys_of, refusal, rows_of, sweep, wait_until

SETTINGS = """ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={home}/munge.socket,cred_expire=5
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=1 RealMemory=1000 State=UNKNOWN
PartitionName=debug Nodes=ALL Default=YES MaxTime=INFINITE State=UP
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def queued(*options):
    return call("squeue", "--noheader", "--array", "--format=%i", *options).stdout.split()


@pytest.fixture
def cluster(monkeypatch):
    host = socket.gethostname().split(".")[0]
    if os.geteuid() != 0 or not ipaddress.ip_address(socket.gethostbyname(host)).is_loopback:
        pytest.skip("needs root, and a host name that resolves to loopback")
    with ExitStack() as cleanup:
        # munge wants every folder above its socket to be open to all.
        home = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        home.chmod(0o755)
        (home / "munge.key").touch(0o600)
        (home / "munge.key").write_bytes(os.urandom(128))
        (home / "slurm.conf").write_text(SETTINGS.format(host=host, home=home, ports=(free_port(), free_port())))
        monkeypatch.setenv("SLURM_CONF", str(home / "slurm.conf"))

        def start(*command):
            daemon = subprocess.Popen(command)
            cleanup.callback(daemon.wait, 60)
            cleanup.callback(daemon.terminate)

        files = (f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "log", "seed"))
        start("/usr/sbin/munged", "-F", f"--socket={home}/munge.socket", *files)
        wait_until((home / "munge.socket").exists)
        start("/usr/sbin/slurmctld", "-D")
        start("/usr/sbin/slurmd", "-D")
        wait_until(lambda: b"idle" in subprocess.run(["sinfo", "-h"], capture_output=True).stdout)
        cleanup.callback(call, "scancel", "--partition=debug")
        yield


@pytest.mark.release
def test_a_cancelled_task_is_resubmitted_alone(cluster, tmp_path):
    out = tmp_path / "it's 100% $here"
    settings = {
        "generators": "kruskal",
        "sizes": "21,41",
        "seeds": "1..3",
        "solvers": "bfs,auto",
        "repetitions": 40,
        "threads": 2,
    }
    submit = [MAZEBENCH, "run", *flags(**settings), "--slurm", 3, "-o", out]
    job = call(*submit, "--sbatch=--hold", "--sbatch", "--comment=a b").stdout.split()[3]
    assert "still queued" in refusal(*submit)
    assert "Comment=a b" in call("scontrol", "show", "job", job).stdout
    call("scontrol", "release", ",".join(queued()))
    record = out / "slurm" / "shard-1" / "runs.jsonl"
    wait_until(lambda: record.exists() and record.stat().st_size > 0)
    call("scancel", f"{job}_1")
    wait_until(lambda: not queued())
    assert json.loads((out / "manifest.json").read_text())["missing_shards"] == [1]

    assert "for shards 1\n" in call(*submit).stdout
    wait_until(lambda: not queued())
    assert keys_of(rows_of(out)) == keys_of(sweep(tmp_path / "local", **settings))
    assert "all shards are finished" in call(*submit).stdout


def test_the_printed_script_keeps_names_as_text(tmp_path):
    name = "a'b $(touch injected) `touch injected`\n#SBATCH --x.txt"
    Path(name).write_text("0 0\n1 0\n")
    out = tmp_path / "$(touch injected)"
    script = call(
        MAZEBENCH, "run", "--maps", name, "--solvers", "bfs", "--slurm", 2, "--print-script", "-o", out
    ).stdout
    assert "#SBATCH --exclusive" in script and not out.exists()
    call("sh", input=script, env=os.environ | {"SLURM_ARRAY_TASK_ID": "0"})
    assert {row["family"] for row in rows_of(out / "slurm" / "shard-0")} == {name}
    assert not Path("injected").exists()


SMALL = {"generators": "kruskal", "sizes": 21, "seeds": "1..4", "solvers": "bfs", "threads": 1}


def wrap(tool, script, monkeypatch):
    """Puts a script in front of a tool of Slurm's. It has the real one as $real."""
    Path("bin").mkdir(exist_ok=True)
    Path("bin", tool).write_text(f"#!/bin/sh\nreal=/usr/bin/{tool}\n{script}\n")
    Path("bin", tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").resolve()), prepend=":")


@pytest.mark.release
def test_only_a_clear_answer_of_squeue_lets_shards_be_submitted_again(cluster, out, monkeypatch):
    submit = [MAZEBENCH, "run", *flags(**SMALL), "--slurm", 4, "--sbatch=--hold", "-o", out]
    wrap("sbatch", '$real "$@"; echo "sbatch: warning: 7 days left" >&2', monkeypatch)
    assert "for shards 0-3\n" in call(*submit).stdout
    assert "still queued" in refusal(*submit, env=os.environ | {"SQUEUE_STATES": "RUNNING", "SQUEUE_USERS": "nobody"})
    wrap("squeue", 'echo "slurm_load_jobs error: Socket timed out" >&2; exit 1', monkeypatch)
    assert "cannot tell" in call(*submit, status=1).stderr
    wrap("squeue", 'echo "squeue: warning: an old setting" >&2; $real "$@"', monkeypatch)
    assert len(queued()) == 5
    call("scancel", "--partition=debug")
    wait_until(lambda: not queued())
    assert "for shards 0-3\n" in call(*submit).stdout


@pytest.mark.release
def test_squeue_is_asked_about_the_jobs_own_cluster(cluster, out, monkeypatch):
    # A real second cluster needs a database, so these scripts take the option out and stand in for it.
    without = 'for word; do shift; case $word in --clusters=far) far=1;; *) set -- "$@" "$word";; esac; done\n'
    wrap("sbatch", without + 'echo "$($real "$@");far"', monkeypatch)
    wrap("squeue", without + 'if [ "$far" ]; then echo "CLUSTER: far"; $real "$@"; fi', monkeypatch)
    submit = [MAZEBENCH, "run", *flags(**SMALL), "--slurm", 2, "--sbatch=--hold", "-o", out]
    call(*submit, "--sbatch=--clusters=far")
    assert "still queued" in refusal(*submit)


@pytest.mark.release
def test_a_requeued_shard_resumes_and_a_retry_is_merged(cluster, tmp_path, out):
    settings = SMALL | {"solvers": "bfs,waits", "repetitions": 3}
    submit = [FAULTY, "run", *flags(**settings), "--slurm", 1, "-o", out]
    hold, record = out / "slurm" / "hold", out / "slurm" / "shard-0" / "runs.jsonl"
    hold.parent.mkdir(parents=True)
    hold.touch()
    job = call(*submit).stdout.split()[3]
    wait_until(hold.with_name("waiters").exists)
    call("scontrol", "requeue", job)
    wait_until(lambda: queued("--states=PENDING", f"--jobs={job}") and not queued("--states=COMPLETING"))
    assert {row["solver"] for row in rows_of(record.parent)} == {"bfs"}
    hold.unlink()
    # Slurm refuses to start a job in the second in which it revoked the last start's credential.
    call("scontrol", "update", f"JobId={job}", "StartTime=now+3")
    wait_until(lambda: not queued(), seconds=240)
    assert keys_of(rows_of(out)) == keys_of(sweep(tmp_path / "local", FAULTY, **settings))
    assert "all shards are finished" in call(*submit, "--retry", "crashed").stdout
    call(*submit, "--retry", "ok")
    wait_until(lambda: not queued())
    assert [row["attempt"] for row in rows_of(out)] == [0] * 24 + [1] * 24
    more = [*("bfs,waits,astar" if word == "bfs,waits" else word for word in submit), "--sbatch=--hold"]
    call(*more)
    call("scancel", "--partition=debug")
    wait_until(lambda: not queued())
    assert "for shards 0\n" in call(*more).stdout
