"""A bundle repeats its study elsewhere, and does not name its author."""

import gzip
import os
import pickle
import shutil
import socket
import sys
import tarfile
from pathlib import Path

import mazebench
import numpy as np
import pytest
from helpers import MAZEBENCH, PYTHON, ROOT, VERSION_1, VERSION_2, blocks, call, keys_of, refusal, rows_of, run

SECRETS = (b"quillfeather", b"thesis-drafts", b"hidden-maps", b"bigiron", b"orvath")
SCRIPT = """# By Quillfeather <q@lab.example.edu>: Orvath, Zelda; Z. Orvath; zelda.orvath; MyOrvathSolver
import functools, numpy as np, mazebench
def quillfeather_search(grid, start, goal, weight=1):
    if grid.shape == (9, 9): raise OSError(__file__)
    return mazebench.solve(grid, start, goal, solver=f"astar:weight={weight}").path
def noise(size, seed, walls=0.2): return np.random.default_rng(seed).random((size, size)) > walls
mazebench.run(generators=[noise], sizes=11, maps=[np.ones((9, 9), bool), "MAPS/a.map"], scenarios="MAPS/a.map.scen",
              moves="4", solvers=["bfs", functools.partial(quillfeather_search, weight=2)], repetitions=1,
              program={"py": ["PYTHON", "bfs.py"]}, output="out")
"""


@pytest.fixture
def study(tmp_path, monkeypatch):
    home = tmp_path / "quillfeather"
    source, maps = home / "thesis-drafts", home / "hidden-maps"
    source.mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home))
    (home / ".gitconfig").write_text("[user]\nname = Zelda Orvath\n")
    monkeypatch.setenv("PYTHONPATH", PYTHON[1].partition("=")[2])
    call(MAZEBENCH, "generate", "cave", "--size", 21, "--queries", 3, "-o", maps / "a.map.scen")
    (maps / "a.map.scen").write_text((maps / "a.map.scen").read_text().replace("a.map", f"{maps}/a.map"))
    (source / "study.py").write_text(SCRIPT.replace("MAPS", str(maps)).replace("PYTHON", sys.executable))
    shutil.copy(ROOT / "examples/any-language/bfs.py", source)
    (source / "cache.pkl").write_bytes(pickle.dumps(str(home), 0))
    (source / ".env").write_text("TOKEN=quillfeather")
    call(sys.executable, "study.py", cwd=source)
    for file in ("manifest.json", "runs.jsonl", "runs.csv"):
        text = (source / "out" / file).read_text()
        for form in ('"{}"', ",{},"):
            text = text.replace(form.format(socket.gethostname()), form.format("bigiron.lab.example"))
        (source / "out" / file).write_text(text)
    return source


@pytest.fixture
def without_reports(monkeypatch):
    monkeypatch.setattr("mazebench.bundling.bundle._draw_report", lambda *_: "")


def blind_keys(folder):
    return sorted((key[0], *key[2:]) for key in keys_of(rows_of(folder)) if key[3] in ("bfs", "py"))


def test_it_names_nobody_and_its_commands_work_elsewhere(study, tmp_path):
    told = call(MAZEBENCH, "bundle", study / "out", "--source", study, "-o", "study.tar.gz").stderr
    assert "cache.pkl" in told and ".env" in told and "cannot be repeated" not in told
    everything = gzip.decompress(packed := Path("study.tar.gz").read_bytes()).lower()
    named = [word for word in (*SECRETS, b"lab.example", bytes(tmp_path), bytes(ROOT)) if word in everything]
    assert named == [] and packed[3:8] == bytes(5)
    with tarfile.open("study.tar.gz") as archive:
        assert {(entry.uid, entry.uname, entry.gname) for entry in archive} == {(0, "", "")}
    measured = blind_keys(study / "out")
    shutil.rmtree(study.parent)
    call("tar", "xf", "study.tar.gz")
    programs = f"{MAZEBENCH.parent}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    commands = "".join(blocks(Path("study/README.md"), "sh"))
    call("sh", "-ec", commands, cwd="study", env=os.environ | {"PATH": programs})
    assert [blind_keys(Path("study", name)) for name in ("results", "again", "source/out")] == [measured] * 3
    assert keys_of(rows_of(Path("study/source/out"))) == keys_of(rows_of(Path("study/results")))
    assert mazebench.load("study/again")["generator.walls"].max() == 0.2
    assert "crashed" in Path("study/results/runs.csv").read_text()


def test_without_the_source_it_names_what_cannot_be_repeated(study, without_reports, capsys):
    mazebench.bundle(study / "out", output="study.tar.gz")
    told = capsys.readouterr().err
    assert "quillfeather_search:weight=2 cannot be repeated" in told and "py cannot be repeated" in told
    call("tar", "xf", "study.tar.gz")
    assert "cannot repeat" in Path("study/README.md").read_text() and not Path("study/source").exists()
    assert 'solvers = ["bfs"]' in Path("study/sweep.toml").read_text()


def test_it_warns_of_changed_code_and_of_a_name_that_may_be_code(study, without_reports, capsys):
    (study / "bfs.py").write_text((study / "bfs.py").read_text() + "colour = 'zelda'\n")
    mazebench.bundle(study / "out", source=study, output="study.tar.gz")
    told = capsys.readouterr().err
    assert "source/bfs.py has changed" in told and "source/bfs.py may still name you" in told


@pytest.mark.parametrize("link", ["source/notes.txt", "out/runs.csv"])
def test_a_link_that_leads_outside_is_refused(link, out):
    run(out, solvers="bfs")
    Path("source").mkdir()
    Path("private.txt").write_text("secret")
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to("../private.txt")
    assert "leads outside" in refusal(MAZEBENCH, "bundle", out, "--source", "source", "-o", "study.tar.gz")
    assert not Path("study.tar.gz").exists()


def test_a_changed_map_is_refused(out):
    np.save("a.npy", np.pad(np.zeros((5, 5), int), 1, constant_values=1))
    run(out, maps="a.npy", solvers="bfs")
    np.save("a.npy", np.pad(np.zeros((5, 6), int), 1, constant_values=1))
    assert "has changed" in refusal(MAZEBENCH, "bundle", out, "-o", "study.tar.gz")


def test_the_folders_of_earlier_releases_can_be_bundled():
    mazebench.bundle(VERSION_1, VERSION_2, output="study.tar.gz")
    call("tar", "xf", "study.tar.gz")
    for number, stored in enumerate([VERSION_1, VERSION_2], 1):
        assert keys_of(rows_of(Path(f"study/results-{number}"))) == keys_of(rows_of(stored))
        assert call(MAZEBENCH, "run", f"study/sweep-{number}.toml", "--dry-run").stdout
