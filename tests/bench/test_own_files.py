"""No command destroys a user's file, or publishes what is private."""

import resource
import shutil
from pathlib import Path

import pytest
from helpers import MAZEBENCH, PYTHON, call, drawn_report, manifest_of, refusal, rows_of, run, snapshot

NOTEBOOK = """
import types, mazebench
config = types.SimpleNamespace(weight=2, key="sk-" + "secret")
class Mine:
    def __init__(self, grid, moves): self.search_counts = {"weight": config.weight}
    def search(self, start, goal): return [start, (start[0], goal[1]), goal]
mazebench.run(generators="open", sizes=9, solvers=[Mine], repetitions=1, output="out")
"""


@pytest.mark.parametrize(
    "command",
    [
        "solve m.png --draw m.png",
        "solve m.png --draw link.png",
        "solve map.yaml --draw m.png",
        "convert m.png ./m.png",
        "convert m.png out/runs.csv",
        "generate prim --size 9 -o out/runs.csv",
        "generate prim --size 9 -o PICTURE",
        "table out --rows solver --values total_s -o out/runs.csv",
        "plot out --x cells --y total_s -o PICTURE",
    ],
)
def test_no_command_replaces_its_input_or_a_runs_file(tmp_path, out, command):
    call(MAZEBENCH, "generate", "prim", "--size", 9, "-o", "m.png")
    Path("link.png").symlink_to("m.png")
    Path("map.yaml").write_text("image: m.png\nresolution: 1\nfree_thresh: 0.196\n")
    run(out, solvers="bfs")
    before = snapshot(tmp_path)
    words = [next(out.glob("mazes/*")) if word == "PICTURE" else word for word in command.split()]
    assert "choose another name" in refusal(MAZEBENCH, *words)
    assert snapshot(tmp_path) == before


def test_a_report_replaces_only_what_it_wrote(out):
    run(out, solvers="bfs")
    own = Path("paper/tables/methods.tex")
    own.parent.mkdir(parents=True)
    own.write_text("My own words.")
    words = [MAZEBENCH, "report", out, "--formats", "svg", "-o", "paper"]
    assert "tables/methods.tex" in refusal(*words)
    assert snapshot(Path("paper")) == {own: b"My own words."}
    own.unlink()
    call(*words)
    own.write_text(own.read_text() + "And a sentence of mine.")
    assert "edited since" in refusal(*words)


@pytest.mark.parametrize(
    "command", ["generate prim --size 99 -o kept.csv", "table out --rows solver,seed --values total_s -o kept.csv"]
)
def test_a_write_that_fails_leaves_the_earlier_file(out, command):
    run(out, solvers="bfs,astar", seeds="1..9")
    Path("kept.csv").write_text("earlier")
    limit = resource.RLIMIT_FSIZE, (200, 200)
    call(MAZEBENCH, *command.split(), status=1, preexec_fn=lambda: resource.setrlimit(*limit))
    assert Path("kept.csv").read_text() == "earlier" and not list(Path().glob("*partial*"))


def test_a_results_folder_holds_nothing_of_a_class_and_still_repeats(out):
    call(*PYTHON, "-c", NOTEBOOK)
    assert [file for file, content in snapshot(out).items() if b"sk-secret" in content or "pickle" in file.name] == []
    call(MAZEBENCH, "run", out / "manifest.json", "-o", "again")
    assert rows_of(Path("again"))[0]["count.weight"] == 2
    shutil.rmtree(".state")
    assert "give it to mazebench.run again" in call(MAZEBENCH, "run", out / "manifest.json", status=2).stderr


def test_a_report_names_no_home_folder_and_no_host(tmp_path, monkeypatch):
    home = tmp_path / "ada lovelace"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(home)
    call(MAZEBENCH, "generate", "prim", "--size", 9, "-o", "maps/m.map")
    Path("dies.sh").write_text('echo mazebench 1; read a; echo "$PWD/dies.sh failed on $(uname -n)" >&2; exit 3')
    out = home / "out"
    run(out, status=1, maps=home / "maps", solvers="bfs", program="p=sh dies.sh")
    for name in ("manifest.json", "runs.jsonl"):
        text = (out / name).read_text().replace(f'"{manifest_of(out)["machine"]["host"]}"', '"analytical-engine"')
        (out / name).write_text(text.replace(f"on {rows_of(out)[0]['host']}", "on analytical-engine"))
    assert "dies.sh failed on HOST" in drawn_report(out)
    published = {file: text for file, text in snapshot(out).items() if file.parent != out or file.suffix == ".html"}
    assert [file for file, text in published.items() if b"lovelace" in text or b"analytical-engine" in text] == []
