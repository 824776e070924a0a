"""Scenario files, and the public mazes with known answers."""

import csv
import json
from pathlib import Path

import pytest
from helpers import FAULTY, MAZEBENCH, call, refusal, sweep


def write_scenario(*rows):
    Path("m.map").write_text("type octile\nheight 2\nwidth 6\nmap\n....@.\n....@.\n")
    Path("m.scen").write_text("version 1\n" + "".join(f"0\tmaps/far/m.map\t{row}\n" for row in rows))
    return ["m.scen"]


def test_faults_of_the_file_name_their_line_and_blame_no_solver(out):
    files = write_scenario(
        "6 2 0 0 3 1 3.41421", "6 2 0 0 3 1 3.16228", "6 2 4 0 0 0 4", "9 9 0 0 1 0 1", "6 2 0 0 5 0 0"
    )
    rows = sweep(out, scenarios=files, solvers="astar")
    assert [row["status"] for row in rows] == ["ok", "ok", "skipped", "skipped", "ok"]
    assert [row["reason"] and row["reason"][:14] for row in rows] == [
        None,
        *(f"m.scen: line {n}" for n in (3, 4, 5)),
        None,
    ]
    assert (rows[1]["optimal_length"], rows[4]["length"], rows[0]["moves"]) == (
        pytest.approx(2 + 2**0.5),
        None,
        "octile",
    )


@pytest.mark.parametrize("fault, status", [("crashes", "crashed"), ("hangs", "timeout"), ("gives-up", "wrong")])
def test_only_the_faulty_query_is_lost(out, fault, status):
    files = write_scenario(*(f"6 2 {x} 0 {x} 1 1" for x in range(4)))
    rows = sweep(out, FAULTY, int(status != "timeout"), scenarios=files, solvers=f"{fault}:only=1", timeout=1)
    assert [row["status"] for row in rows] == ["ok", status, "ok", "ok"]


@pytest.mark.parametrize("columns", [(1, 3, 0), (0, 3, 1), (1, 0, 3), (0, 3, 1, 5, 0)])
def test_a_query_over_the_memory_limit_leaves_the_others_their_peak(out, columns):
    files = write_scenario(*(f"6 2 {x} 0 {x} 1 1" for x in columns))
    rows = sweep(out, FAULTY, scenarios=files, solvers="uses-by-column", memory_limit="40MiB")
    assert [row["status"] for row in rows] == ["ok" if x < 3 else "out_of_memory" for x in columns]
    for row in rows:
        assert row["memory_bytes"] == (pytest.approx(16 << 20, rel=0.05) if row["status"] == "ok" else None)


def test_a_missing_map_is_bad_input():
    write_scenario("6 2 0 0 1 0 1")
    Path("m.map").unlink()
    assert "m.scen: line 2: cannot find the map" in refusal(MAZEBENCH, "run", "--scenarios", "m.scen")


def test_generated_queries_are_seeded_and_right(tmp_path):
    call(MAZEBENCH, "generate", "cave", "--size", "60x40", "--queries", 40, "-o", "cave.map.scen")
    rows = sweep(tmp_path / "file", scenarios=["cave.map.scen"], solvers="jps", queries=4)
    assert [(row["query"], row["status"], row["reason"]) for row in rows] == [(n, "ok", None) for n in (0, 10, 20, 30)]
    direct = sweep(
        tmp_path / "direct", generators="cave", sizes="60x40", random_queries=40, solvers="jps", moves="octile"
    )
    assert [row["length"] for row in direct[::10]] == [row["length"] for row in rows]


def test_every_corpus_file_has_its_known_length(corpus):
    with (corpus / "EXPECTED.tsv").open() as file:
        expected = list(csv.DictReader(file, delimiter="\t"))
    assert expected
    for line in expected:
        given = ["--start", line["start"], "--goal", line["goal"]] if line["endpoints"] == "given" else []
        answer = json.loads(call(MAZEBENCH, "solve", corpus / line["file"], *given, "--json").stdout)
        assert str(answer["length"] if answer["found"] else "no path") == line["length"], line["file"]
        assert (answer["start_rule"], "{},{}".format(*answer["start"])) == (line["endpoints"], line["start"])


def test_a_sample_of_the_corpus_scenarios_is_matched(corpus, out):
    rows = sweep(
        out, scenarios=sorted(corpus.glob("movingai/*/*.scen")), queries=40, solvers="astar,jps,auto", threads=2
    )
    assert {(row["status"], row["reason"]) for row in rows} == {("ok", None)}
    assert all(row["published_length"] == pytest.approx(row["length"] or 0, rel=6e-6, abs=0.0051) for row in rows)


@pytest.mark.release
def test_the_indexed_solvers_match_every_row_of_the_corpus_scenarios(corpus, out):
    files = sorted(corpus.glob("movingai/*/*.scen"))
    rows = sweep(out, scenarios=files, solvers="subgoal,indexed", threads=2, trust_published=True)
    assert {(row["status"], row["reason"]) for row in rows} == {("ok", None)}
    assert len(rows) == 2 * sum(len(line.split()) == 9 for file in files for line in file.read_text().splitlines())
    assert all(row["published_length"] == pytest.approx(row["length"] or 0, rel=6e-6, abs=0.0051) for row in rows)


def test_all_solvers_are_right_on_the_corpus_maps(corpus, out):
    rows = sweep(out, maps=sorted(corpus.glob("movingai/*/*.map")), threads="1,2")
    assert {row["status"] for row in rows} == {"ok", "skipped"}
