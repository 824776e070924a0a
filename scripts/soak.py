"""Kills, stops and starves runs, shards and merges at random, and checks that their rows come out as if undisturbed.

No process may be left behind. The seed fixes the faults and their delays. What each one hits also
depends on the machine's speed.
"""

import argparse
import collections
import contextlib
import csv
import json
import os
import random
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SWEEP = ["--generators", "kruskal,cave", "--sizes", "21,65", "--seeds", "1..3", "--random-queries", "4"]
SWEEP += ["--solvers", "bfs,auto,indexed", "--program", "outside=./bfs", "--threads", "1,2", "--repetitions", "3"]
SWEEP += ["--timeout", "0.5"]
PAUSE_S = 0.6
# All else is a measurement.
COMPARED = "instance solver threads repetition query start_x start_y goal_x goal_y status length optimal_length"
FAULTS = ["kill", "terminate", "interrupt", "kill a child", "stop all", "stop a child", "fill the disk"]


def descendants(process: int) -> list[int]:
    children: list[int] = []
    with contextlib.suppress(OSError):
        for task in Path(f"/proc/{process}/task").iterdir():
            children += map(int, (task / "children").read_text().split())
    return [member for child in children for member in [child, *descendants(child)]]


def send(how: signal.Signals, processes: list[int]) -> None:
    for process in processes:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process, how)


def strays_in(home: Path) -> list[str]:
    """The processes that began there, and have not ended within two seconds."""
    for _ in range(20):
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if int(process.name) != os.getpid() and (process / "cwd").readlink().is_relative_to(home):
                    found.append(f"{process.name} {(process / 'cmdline').read_text().replace(chr(0), ' ')}")
        if not found:
            break
        time.sleep(0.1)
    return found


class Soak:
    def __init__(self, program: str, home: Path, seed: int, has_own_disk: bool) -> None:
        self.program, self.home, self.has_own_disk = program, home, has_own_disk
        self.chance = random.Random(seed)
        self.faults: collections.Counter[tuple[str, str]] = collections.Counter()

    def fill_disk(self, process: subprocess.Popen[bytes], folder: Path) -> None:
        ballast = self.home / "ballast"
        with contextlib.suppress(OSError):
            if self.has_own_disk:
                with ballast.open("wb", buffering=0) as file:
                    while True:
                        file.write(bytes(1 << 20))
            most = (folder / "runs.jsonl").stat().st_size + self.chance.randrange(20_000)
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (most, most))
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(self.chance.uniform(0.05, 0.5))
        ballast.unlink(missing_ok=True)

    def disturb(self, process: subprocess.Popen[bytes], folder: Path) -> str | None:
        fault = self.chance.choice(FAULTS)
        children = descendants(process.pid)
        if fault.endswith("a child") and not children:
            return None
        targets = [self.chance.choice(children)] if fault.endswith("a child") else [process.pid]
        if fault == "fill the disk":
            self.fill_disk(process, folder)
        elif fault.startswith("stop"):
            targets += children * (fault == "stop all")
            send(signal.SIGSTOP, targets)
            time.sleep(PAUSE_S)
            send(signal.SIGCONT, targets)
        else:
            send({"terminate": signal.SIGTERM, "interrupt": signal.SIGINT}.get(fault, signal.SIGKILL), targets)
        return fault

    def insist(self, kind: str, words: list[str], folder: Path, mean_delay_s: float) -> None:
        """Gives the same command until it succeeds."""
        environment = os.environ | {"TMPDIR": str(self.home)}
        while True:
            with tempfile.TemporaryFile() as log:
                command = [self.program, *words, "-o", str(folder)]
                process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
                met = []
                while process.poll() is None:
                    time.sleep(self.chance.uniform(0, 2 * mean_delay_s))
                    if process.poll() is None and (fault := self.disturb(process, folder)):
                        met.append(fault)
                        self.faults[kind, fault] += 1
                if process.returncode == 0:
                    return
                log.seek(0)
                if not met:
                    sys.exit(f"{shlex.join(command)} failed by itself:\n{log.read().decode()}")

    def one_round(self, folder: Path) -> None:
        shards = self.chance.choice([0, 2, 3])
        if shards == 0:
            return self.insist("run", ["run", *SWEEP], folder / "whole", 0.15)
        parts = [folder / f"shard-{shard}" for shard in range(shards)]
        for shard, part in enumerate(parts):
            self.insist("shard", ["run", *SWEEP, "--shard", f"{shard}/{shards}"], part, 0.15)
        self.insist("merge", ["merge", *map(str, parts)], folder / "whole", 0.04)


def outcome_of(folder: Path) -> list[tuple[str, ...]]:
    if not json.loads((folder / "manifest.json").read_text())["complete"]:
        sys.exit(f"{folder} is not complete")
    with (folder / "runs.csv").open() as file:
        rows = list(csv.DictReader(file))
    times = [float(row[column] or 0) for row in rows for column in ("build_s", "prepare_s", "search_s")]
    if max(times) > PAUSE_S / 2:
        sys.exit(f"{folder} has a time of {max(times)} s, which may hold a pause")
    return sorted(tuple(row[column] for column in COMPARED.split()) for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "build" / "mazebench"))
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--disk", type=Path, help="a small file system to fill; else a limit on file sizes stands in")
    arguments = parser.parse_args()
    if arguments.disk and shutil.disk_usage(arguments.disk).total > 1 << 28:
        parser.error("--disk is filled to the brim, so it may have at most 256 MiB")
    home = Path(tempfile.mkdtemp(prefix="mazebench-soak-", dir=arguments.disk)).resolve()
    program = str(Path(arguments.program).resolve())
    os.chdir(home)
    subprocess.run(["cc", "-O2", ROOT / "examples" / "any-language" / "bfs.c", "-o", "bfs"], check=True)
    subprocess.run([program, "run", *SWEEP, "-o", home / "calm"], check=True, capture_output=True)
    expected = outcome_of(home / "calm")
    soak, rounds = Soak(program, home, arguments.seed, arguments.disk is not None), 0
    while soak.faults.total() < arguments.faults:
        soak.one_round(home / "round")
        if (found := outcome_of(home / "round" / "whole")) != expected:
            sys.exit(f"{home}/round has {len(found)} rows of {len(expected)}: {sorted(set(found) ^ set(expected))[:8]}")
        if strays := strays_in(home):
            sys.exit(f"processes were left behind: {strays}")
        shutil.rmtree(home / "round")
        rounds += 1
    shutil.rmtree(home)
    for (kind, fault), count in sorted(soak.faults.items()):
        print(f"{count:5} {kind}: {fault}")
    print(f"{soak.faults.total()} faults in {rounds} rounds of {len(expected)} rows: none lost, doubled or false")


if __name__ == "__main__":
    main()
