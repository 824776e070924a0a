"""Times `mazebench report` on a million rows, and gives its peak memory.

The rows are those of a small real run, copied out to 5 sets of 10 maps, with 1000 queries each and 4 repetitions.
"""

import itertools
import json
import random
import resource
import subprocess
import tempfile
import time
from pathlib import Path

MAZEBENCH = Path(__file__).resolve().parent.parent / "build" / "mazebench"
SETS, MAPS, COPIES, QUERIES, REPETITIONS = 5, 10, 10, 100, 4


def mazebench(folder: Path, words: str) -> None:
    subprocess.run([str(MAZEBENCH), *words.split()], cwd=folder, check=True, capture_output=True)


def make_rows(folder: Path) -> int:
    mazebench(folder, f"generate cave --size 129 --queries {QUERIES} -o m.map.scen")
    mazebench(folder, "run --scenarios m.map.scen --solvers astar:weight=1,1.5,2,jps,dijkstra --repetitions 1 -o run")
    record = folder / "run" / "runs.jsonl"
    rows = [json.loads(line) for line in record.read_text().splitlines()]
    noise = random.Random(1)
    copies = list(itertools.product(range(SETS), range(MAPS), range(REPETITIONS), range(COPIES)))
    with record.open("w") as lines:
        for (kind, number, repetition, copy), row in itertools.product(copies, rows):
            name = f"{kind}-{number}.map"
            changes = {"set": f"set-{kind}", "family": name, "scenario": f"{name}.scen"}
            changes["instance"] = f"{name}@{kind}{number}"
            numbers = {
                "repetition": repetition,
                "query": row["query"] + QUERIES * copy,
                "case_rows": QUERIES * COPIES,
                "search_s": row["search_s"] * noise.uniform(0.9, 1.1),
            }
            lines.write(json.dumps(row | changes | numbers) + "\n")
    return len(copies) * len(rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        rows = make_rows(Path(name))
        began = time.monotonic()
        mazebench(Path(name), "report run")
        seconds = time.monotonic() - began
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    print(f"report on {rows} rows: {seconds:.0f} s, {peak:.2f} GiB")


if __name__ == "__main__":
    main()
