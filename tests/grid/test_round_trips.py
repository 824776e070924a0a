"""What mazebench writes, it reads back as the same grid."""

import warnings

import mazebench
import numpy as np
import pytest
from helpers import MAZEBENCH, call, refusal
from PIL import Image

EXTENSIONS = ["map", "txt", "csv", "maze", "png", "pbm", "pgm"]
GENERATORS = """backtracker kruskal prim wilson aldous-broder eller sidewinder binary-tree hunt-and-kill growing-tree
    division spiral rooms cave random open kruskal:corridor=4 backtracker:braid=1 rooms:side=9:doors=1
    random:density=0.6""".split()


def read_quietly(file, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return mazebench.read_maze(file, **options).grid


def check_every_format(file):
    grid = read_quietly(file)
    for extension in EXTENSIONS:
        call(MAZEBENCH, "convert", file, f"back.{extension}")
        assert np.array_equal(read_quietly(f"back.{extension}"), grid), f"{file} as {extension}"
    check_truth_values(grid)


def check_truth_values(grid):
    np.save("back.npy", grid)
    try:
        assert np.array_equal(read_quietly("back.npy"), grid)
    except mazebench.InputError as refused:
        assert "--walls False" in str(refused)
        assert np.array_equal(read_quietly("back.npy", walls="False"), grid)


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_generated_maze_comes_back(generator):
    call(MAZEBENCH, "generate", generator, "--size", "65x50", "-o", "first.map")
    check_every_format("first.map")
    for seed in range(40):
        grid = mazebench.generate(generator, (9 + seed, 60 - seed), seed=seed).grid
        check_truth_values(grid)
        if grid.any(axis=0).sum() < grid.shape[1] and not grid[0].any():
            check_truth_values(np.pad(grid, 1, constant_values=True))


def test_a_corpus_map_comes_back(corpus):
    maps = sorted(corpus.rglob("*.map"))
    assert maps
    for file in maps:
        check_every_format(file)


@pytest.mark.parametrize("generator", GENERATORS[:12])
def test_our_own_mazes_raise_no_doubt(generator):
    for seed in range(1, 4):
        call(MAZEBENCH, "generate", generator, "--size", 21, "--seed", seed, "-o", "own.txt")
        assert call(MAZEBENCH, "solve", "own.txt").stderr == ""


def test_numbers_keep_their_rule_where_truth_values_are_refused():
    walls = np.eye(6, dtype=bool)
    np.save("numbers.npy", walls.astype(int))
    assert np.array_equal(read_quietly("numbers.npy"), ~walls)
    np.save("truths.npy", walls)
    assert "--walls True" in refusal(MAZEBENCH, "solve", "truths.npy")


def test_rooms_with_narrow_doors_are_not_taken_for_tiles():
    grid = mazebench.generate("rooms:side=7:doors=1", 129, seed=1).grid.copy()
    grid[41:48, 41:48] = False
    Image.fromarray(grid).save("rooms.png")
    assert "--cell-size 1" in refusal(MAZEBENCH, "solve", "rooms.png")
    assert np.array_equal(read_quietly("rooms.png", cell_size=1), grid)
