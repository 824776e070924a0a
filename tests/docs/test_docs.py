"""The manual says what the program does."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from helpers import MAZEBENCH, PYTHON, ROOT, VERSION_1, blocks, call, manifest_of, rows_of, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
WALKS = {"scaling-study.md": "stripes", "search-paper.md": "xdp", "many-queries.md": "landmarks"}


# Blocks marked `bash` install things or take long, and are left out.
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh") and p.name not in WALKS], ids=lambda p: p.name)
def test_the_commands_run(page, tmp_path):
    environment = os.environ | {"PATH": f"{MAZEBENCH.parent}:{os.environ['PATH']}"}
    Path("examples").symlink_to(ROOT / "examples")
    if page.name == "costs.md":
        one, other = call(*PYTHON, "-c", "".join(blocks(page, "python"))).stdout.split()
        assert float(one) == pytest.approx(float(other), rel=1e-9)
    assert call("sh", "-ec", "".join(blocks(page, "sh")), env=environment).stdout
    for text in blocks(page, "toml"):
        (tmp_path / "sweep.toml").write_text(text)
        call(MAZEBENCH, "run", "sweep.toml", "--dry-run")


@pytest.mark.parametrize("name", WALKS)
def test_a_walk_through_runs_small_and_its_paper_compiles(name):
    page = ROOT / "docs" / name
    Path("build").mkdir()
    Path("build", WALKS[name]).symlink_to(MAZEBENCH.with_name(f"mazebench-{WALKS[name]}"))
    for seed, file in enumerate(["dao/a", "dao/b", "mazes/c", "mazes/d"]):
        call(
            MAZEBENCH, "generate", "cave", "--size", 41, "--seed", seed, "--queries", 10, "-o", f"maps/{file}.map.scen"
        )
    small = re.sub(r"--sizes \d+", "--sizes 41", "".join(blocks(page, "sh"))).replace(
        "--repetitions 3", "--repetitions 1"
    )
    call("sh", "-ec", re.sub(r"( report \w+)", r"\1 --formats pdf", small))
    (paper,) = blocks(page, "latex")
    used = re.findall(r"\\(input|plot)\{([\w/-]+)\}", paper)
    assert used and all(Path(file + (".tex" if how == "input" else ".pdf")).exists() for how, file in used)
    if shutil.which("pdflatex"):
        Path("paper.tex").write_text(paper)
        call("pdflatex", "-halt-on-error", "paper")
        assert not re.search("undefined|multiply|too large", call("pdflatex", "-halt-on-error", "paper").stdout)


def test_the_python_examples_run():
    for folder in ("mine", "baselines"):
        run(Path("results", folder), solvers="bfs,astar")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "scripts"), "MPLBACKEND": "agg"}
    script = "".join(blocks(ROOT / "docs" / "python.md", "python"))
    assert "astar" in call(sys.executable, "-c", script, env=environment).stdout


@pytest.mark.parametrize("page", ["README.md", "docs/solving-in-python.md", "docs/studies-in-python.md"])
def test_the_examples_of_solving_in_python_run(page):
    call(MAZEBENCH, "generate", "prim", "--size", 21, "-o", "maze.png")
    assert call(*PYTHON, "-c", "".join(blocks(ROOT / page, "python"))).stdout


def test_the_measured_tables_match_the_reference_results():
    call(sys.executable, ROOT / "scripts" / "reference_tables.py", "--check")
    assert sum(file.stat().st_size for file in (ROOT / "results" / "reference").rglob("*")) < 5_000_000


def test_links_lead_somewhere():
    def anchors(page):
        titles = re.findall(r"^#+ (.*)", page.read_text(), flags=re.M)
        return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]

    links = [
        (page.parent / file if file else page, anchor)
        for page in PAGES
        for file, anchor in re.findall(
            r"\]\(([^)#]*)#?([^)]*)\)", re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
        )
    ]
    assert links and [(file, at) for file, at in links if not file.exists() or (at and at not in anchors(file))] == []


def test_every_public_name_is_in_the_manual(out):
    def missing(names, page):
        return [name for name in names if f"`{name}`" not in (ROOT / "docs" / page).read_text()]

    for kind in ("solvers", "generators"):
        names = [entry["name"] for entry in json.loads(call(MAZEBENCH, "list", kind, "--json").stdout)]
        assert missing(names, f"{kind}.md") == []
    assert missing(rows_of(VERSION_1)[0], "results.md") == []
    run(out, solvers="bfs")
    assert missing(manifest_of(out)["sweep"], "sweeps.md") == []
