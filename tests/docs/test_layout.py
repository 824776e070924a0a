"""Includes run one way, as docs/architecture.md says."""

import graphlib
import re
from pathlib import Path

from helpers import ROOT

LIBRARIES = {"common": 0, "grid": 1, "generators": 2, "algorithms": 2, "bench": 3}
INCLUDES = [
    (file.relative_to(ROOT), Path(header))
    for library in LIBRARIES
    for file in (ROOT / library).rglob("*.?pp")
    for header in re.findall(r'#include "mazebench/(.*)"', file.read_text())
]


def test_a_library_includes_only_those_below_it():
    pairs = {(file.parts[0], header.parts[0]) for file, header in INCLUDES}
    assert {(own, used) for own, used in pairs if own != used and LIBRARIES[own] <= LIBRARIES[used]} == set()


def test_only_maze_file_includes_the_readers():
    outsiders = {file for file, header in INCLUDES if "readers" in header.parts and "readers" not in file.parts}
    assert outsiders == {Path("grid/maze_file.cpp")}


def test_no_folders_of_the_harness_include_each_other():
    order = graphlib.TopologicalSorter()
    for file, header in INCLUDES:
        if file.parts[0] == header.parts[0] == "bench" and len(header.parts) > 2 and file.parent != header.parent:
            order.add(file.parent.name, header.parent.name)
    assert list(order.static_order())[-2:] == ["commands", "bench"]
