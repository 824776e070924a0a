"""Nothing that was measured is lost, doubled or mixed with another run."""

import csv
import json
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import mazebench
import pytest
from helpers import (
    FAULTY,
    MAZEBENCH,
    RELEASE_1_2,
    VERSION_1,
    VERSION_2,
    call,
    flags,
    keys_of,
    refusal,
    rows_of,
    snapshot,
    sweep,
    wait_until,
)

SMALL = {"generators": "kruskal,prim", "sizes": "9,15", "seeds": "1..2", "solvers": "bfs,astar", "repetitions": 1}


def start(*words):
    return subprocess.Popen([str(word) for word in words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def record_of(folder):
    file = folder / "runs.jsonl"
    return file.read_bytes() if file.exists() else b""


def test_a_sweep_that_is_killed_at_fifty_moments_ends_with_each_row_once(tmp_path, out):
    settings = SMALL | {"seeds": "1..25", "repetitions": 3, "random_queries": 2}
    chance = random.Random(1)
    kills = 0
    for moment in range(50):
        kept = record_of(out).rpartition(b"\n")[0]
        process = start(MAZEBENCH, "run", *flags(**settings), "-o", out)
        # Every other kill waits for progress, so that the moments spread on a machine of any speed.
        if moment % 2:
            wait_until(lambda: len(record_of(out)) > len(kept) + 1)
        time.sleep(chance.uniform(0, 0.04))
        process.kill()
        kills += process.wait() == -signal.SIGKILL
        assert record_of(out).startswith(kept)
    assert kills == 50
    # A kill between a case's rows leaves a torn attempt in the record, and only there.
    counting = []
    for folder in (out, tmp_path / "whole"):
        sweep(folder, **settings)
        with (folder / "runs.csv").open() as file:
            counting.append(keys_of(csv.DictReader(file)))
    assert counting[0] == counting[1] and len(counting[0]) == 1200


@pytest.mark.parametrize("how, status", [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_one_writer_and_no_worker_outlives_it(out, how, status):
    command = [FAULTY, "run", *flags(generators="open", sizes=9, solvers="hangs"), "-o", out]
    process = start(*command)
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    wait_until(children.read_text)
    worker = Path(f"/proc/{children.read_text().split()[0]}/stat")
    assert "another mazebench is writing" in refusal(*command)
    process.send_signal(how)
    assert process.wait() == status

    def is_gone():
        try:
            return ") Z" in worker.read_text()
        except OSError:
            return True

    wait_until(is_gone, seconds=20)
    assert rows_of(out) == []


def test_a_full_disk_stops_the_run_and_it_resumes(out):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (17000, 17000))

    done = call(MAZEBENCH, "run", *flags(**SMALL), "-o", out, status=1, preexec_fn=limit_files)
    assert "runs.jsonl: cannot write it" in done.stderr
    kept, _, torn = record_of(out).rpartition(b"\n")
    assert kept and torn
    assert len(set(keys_of(sweep(out, **SMALL)))) == 16 and record_of(out).startswith(kept)


def test_a_torn_case_is_measured_again_whole_and_only_that_attempt_counts(tmp_path, out):
    first = sweep(out, solvers="bfs", random_queries=3, repetitions=2)
    (out / "runs.jsonl").write_bytes(record_of(out)[:-40])
    assert len(mazebench.load(out)) == 3
    rows = sweep(out, solvers="bfs", random_queries=3, repetitions=2)
    assert rows[:5] == first[:5] and [row["attempt"] for row in rows] == [0] * 5 + [1] * 3
    call(MAZEBENCH, "merge", out, "-o", tmp_path / "merged")
    counting = [row["search_s"] for row in rows[:3] + rows[5:]]
    for folder in (out, tmp_path / "merged"):
        assert is_complete(folder) and list(mazebench.load(folder)["search_s"]) == counting
        with (folder / "runs.csv").open() as file:
            assert [float(row["search_s"]) for row in csv.DictReader(file)] == counting


def test_a_large_case_is_written_in_pieces_and_counts_only_when_it_is_whole(tmp_path, out):
    def limit_files():
        # The memory that a worker shares is a file too, and must fit.
        resource.setrlimit(resource.RLIMIT_FSIZE, (5 << 19, 5 << 19))

    settings = {"generators": "kruskal", "sizes": 9, "solvers": "bfs", "random_queries": 2500, "repetitions": 1}
    call(MAZEBENCH, "run", *flags(**settings), "-o", out, status=1, preexec_fn=limit_files)
    assert record_of(out).count(b"\n") > 1000
    whole = sweep(out, **settings)[-2500:]
    assert [(row["query"], row["attempt"]) for row in whole] == [(query, 1) for query in range(2500)]
    call(MAZEBENCH, "merge", out, "-o", tmp_path / "merged")
    assert rows_of(tmp_path / "merged") == whole


def test_rows_of_cases_that_lie_between_each_other_are_read_case_by_case(tmp_path, out):
    rows = sweep(out, solvers="bfs,astar", random_queries=3, repetitions=2)
    mixed = sorted(rows, key=lambda row: row["query"])
    (out / "runs.jsonl").write_text("\n".join(map(json.dumps, mixed)))
    call(MAZEBENCH, "merge", out, "-o", tmp_path / "merged")
    assert rows_of(tmp_path / "merged") == rows


def test_shards_of_a_changed_map_are_not_merged(tmp_path, out):
    for shard, text in enumerate(("0 0 0\n0 1 0\n", "0 0 0\n1 1 0\n")):
        Path("m.txt").write_text(text)
        sweep(tmp_path / str(shard), maps=["m.txt"], solvers="bfs", shard=f"{shard}/2")
    assert "a map has changed" in refusal(MAZEBENCH, "merge", tmp_path / "0", tmp_path / "1", "-o", out)


def test_shards_merge_wherever_their_other_build_lay(tmp_path, out):
    for shard in range(2):
        copy = shutil.copy(MAZEBENCH, tmp_path / f"copy{shard}")
        sweep(tmp_path / str(shard), build=f"other={copy}", solvers="bfs@other", seeds="1..2", shard=f"{shard}/2")
    call(MAZEBENCH, "merge", tmp_path / "0", tmp_path / "1", "-o", out)
    assert len(rows_of(out)) == 2


def test_shards_of_version_1_with_a_changed_map_are_not_merged(tmp_path, out):
    def shard(number):
        folder = shutil.copytree(VERSION_1, tmp_path / str(number))
        edit_manifest(folder, lambda m: m["sweep"].update(maps=["/maps/m.txt"], shard=f"{number}/2"))
        edit_manifest(folder, lambda m: m.update(query_hashes={f"m.txt@{number}": "0"}))
        return folder

    assert "a map has changed" in refusal(MAZEBENCH, "merge", shard(0), shard(1), "-o", out)


def test_a_wrong_row_of_version_1_outlives_a_merge(tmp_path, out):
    faulty = shutil.copytree(VERSION_1, tmp_path / "faulty")
    rows = rows_of(VERSION_1)
    rows[-1]["status"] = "wrong"
    (faulty / "runs.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    done = call(MAZEBENCH, "merge", VERSION_1, faulty, "-o", out, status=1)
    assert keys_of(rows_of(out)) == keys_of(rows)
    assert f"dropped {len(rows)} duplicate rows" in done.stderr


def test_adding_to_a_run_measures_only_what_is_new(out):
    first = sweep(out, **SMALL)
    more = SMALL | {"solvers": "bfs,astar,dijkstra", "seeds": "1..3"}
    assert len(call(MAZEBENCH, "run", *flags(**more), "--dry-run", "-o", out).stdout.splitlines()) == 36 - 16
    rows = sweep(out, **more)
    assert rows[:16] == first and len(set(keys_of(rows))) == len(rows) == 36


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def damage_line_3(folder):
    lines = record_of(folder).splitlines(keepends=True)
    (folder / "runs.jsonl").write_bytes(b"".join([*lines[:2], b"{oops\n", *lines[3:]]))


@pytest.mark.parametrize(
    "change, program, more, cause",
    [
        (None, FAULTY, [], "a different binary"),
        (None, MAZEBENCH, ["--moves", "8"], "moves"),
        (None, MAZEBENCH, ["--timeout", "5"], "timeout"),
        (lambda out: edit_manifest(out, lambda m: m["machine"].update(kind="other")), MAZEBENCH, [], "kind of machine"),
        (lambda out: edit_manifest(out, lambda m: m.update(format_version=3)), MAZEBENCH, [], "version 3 is newer"),
        (lambda out: (out / "manifest.json").unlink(), MAZEBENCH, [], "choose a new or empty folder"),
        (damage_line_3, MAZEBENCH, [], "runs.jsonl: line 3"),
    ],
)
def test_a_folder_that_does_not_fit_is_refused_and_left_alone(out, change, program, more, cause):
    sweep(out, **SMALL)
    if change:
        change(out)
    before = snapshot(out)
    assert cause in refusal(program, "run", *flags(**SMALL), *more, "-o", out)
    assert cause in refusal(program, "run", *flags(**SMALL), *more, "-o", out, "--dry-run")
    assert snapshot(out) == before


def test_another_host_of_the_same_kind_may_resume(out):
    sweep(out, **SMALL)
    edit_manifest(out, lambda manifest: manifest["machine"].update(host="elsewhere"))
    assert len(sweep(out, **SMALL)) == 16


def test_shards_merge_into_the_whole(tmp_path, out):
    shards = [tmp_path / str(i) for i in range(3)]
    instances = [{row["instance"] for row in sweep(s, shard=f"{i}/3", **SMALL)} for i, s in enumerate(shards)]
    assert sorted(map(len, instances)) == [2, 3, 3] and len(set.union(*instances)) == 8
    assert "shards of 3: 1" in call(MAZEBENCH, "merge", shards[0], shards[2], "-o", out).stderr
    (shards[1] / "runs.jsonl").write_text("".join(json.dumps(r | {"host": "b"}) + "\n" for r in rows_of(shards[1])))
    assert "duplicate" in call(MAZEBENCH, "merge", *shards, "-o", out).stderr
    assert keys_of(rows_of(out)) == keys_of(sweep(tmp_path / "whole", **SMALL))
    assert sum(row["host"] == "b" for row in rows_of(out)) == 6
    sweep(tmp_path / "other", shard="1/3", **SMALL | {"sizes": "9,17"})
    assert "another sweep: sizes" in refusal(MAZEBENCH, "merge", shards[0], tmp_path / "other", "-o", "mixed")


def is_complete(folder):
    return json.loads((folder / "manifest.json").read_text())["complete"]


def test_a_merge_is_complete_only_with_every_row(tmp_path, out):
    first, second = tmp_path / "0", tmp_path / "1"
    for shard in (first, second):
        sweep(shard, shard=f"{shard.name}/2", **SMALL)
    cut = shutil.copytree(first, tmp_path / "cut")
    (cut / "runs.jsonl").write_bytes(record_of(cut)[:-40])
    assert "shards of 2: 0" in call(MAZEBENCH, "merge", cut, second, "-o", out).stderr
    call(MAZEBENCH, "merge", first, "-o", out)
    assert is_complete(out) and len(rows_of(out)) == 16
    sweep(tmp_path / "other", solvers="bfs")
    assert "another sweep" in refusal(MAZEBENCH, "merge", first, second, "-o", tmp_path / "other")


def test_a_folder_is_complete_only_with_every_case_of_its_lists(out):
    sweep(out, generators="prim", sizes=9, solvers="bfs")
    sweep(out, generators="prim", sizes=9, solvers="auto")
    assert is_complete(out)
    sweep(out, generators="open", sizes=11, solvers="bfs,auto")
    assert not is_complete(out)
    call(MAZEBENCH, "run", out / "manifest.json", "-o", out)
    assert is_complete(out)


def test_the_stored_version_1_folder_opens_and_repeats(tmp_path, out):
    old = shutil.copytree(VERSION_1, tmp_path / "old")
    call(MAZEBENCH, "merge", old, "-o", out)
    assert rows_of(out) == rows_of(VERSION_1)
    assert "differs" not in call(MAZEBENCH, "run", old / "manifest.json", "-o", "again").stderr
    assert keys_of(rows_of(tmp_path / "again")) == keys_of(rows_of(VERSION_1))
    edit_manifest(old, lambda manifest: manifest["grid_hashes"].update({"kruskal/33x33/1": "0"}))
    assert "kruskal/33x33/1: the hash differs" in call(MAZEBENCH, "run", old / "manifest.json", "-o", "third").stderr


def test_the_stored_version_2_folder_opens_and_repeats(out):
    call(MAZEBENCH, "merge", VERSION_2, "-o", out)
    assert rows_of(out) == rows_of(VERSION_2)
    assert "teardown_s" not in mazebench.load(out)
    assert "differs" not in call(MAZEBENCH, "run", VERSION_2 / "manifest.json", "-o", "again").stderr
    assert keys_of(rows_of(Path("again"))) == keys_of(rows_of(VERSION_2))


def test_the_stored_folder_of_1_2_opens_and_repeats_on_its_own_grids(out):
    call(MAZEBENCH, "merge", RELEASE_1_2, "-o", out)
    runs = mazebench.load(RELEASE_1_2)
    assert rows_of(out) == rows_of(RELEASE_1_2) and len(runs) == 24 and runs["time.wait"].notna().any()
    assert "differ" not in call(MAZEBENCH, "run", RELEASE_1_2 / "manifest.json", "-o", "again").stderr
    assert keys_of(rows_of(Path("again"))) == keys_of(rows_of(RELEASE_1_2))


def test_repeating_a_run_notices_a_changed_file(out):
    Path("m.txt").write_text("0 0 0\n0 1 0\n")
    sweep(out, maps=["m.txt"], solvers="bfs")
    Path("m.txt").write_text("0 0 0\n1 1 0\n")
    assert "the hash differs" in call(MAZEBENCH, "run", out / "manifest.json", "-o", "again").stderr
