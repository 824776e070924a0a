"""A maze that is drawn in any style comes back as the same maze, or is refused."""

import json
import random
import warnings

import mazebench
import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageFilter

ROUNDS = 150
PAPERS = [(255, 255, 255), (245, 240, 220), (210, 230, 255), (225, 225, 225)]
INKS = [(0, 0, 0), (40, 40, 40), (0, 0, 160), (120, 20, 20), (20, 90, 40), (90, 90, 90)]


def a_maze(chance):
    """True where open, with a gap at the top and one at the bottom."""
    size = (2 * chance.randint(4, 14) + 1, 2 * chance.randint(4, 14) + 1)
    generator = chance.choice(["kruskal", "backtracker", "prim", "wilson", "kruskal:braid=0.3"])
    grid = mazebench.generate(generator, size, seed=chance.randrange(1000)).grid.copy()
    ends = [(row, 2 * chance.randrange(size[1] // 2) + 1) for row in (0, size[0] - 1)]
    for end in ends:
        grid[end] = True
    return grid, ends


def as_picture(grid, ends, chance):
    room = chance.randint(5, 16)
    wall = chance.choice([room, chance.randint(2, room)])
    widths = [[room if i % 2 else wall for i in range(side)] for side in grid.shape]
    paper, ink = chance.choice(PAPERS), chance.choice(INKS)
    cells = np.where(grid[..., None], paper, ink).astype(np.uint8)
    pixels = cells.repeat(widths[0], 0).repeat(widths[1], 1)
    margin = chance.choice([0, 1, chance.randint(2, 60)])
    outside = chance.choice([paper, (255, 255, 255), (0, 0, 0, 0), (255, 230, 150)])
    page = Image.new("RGBA", (pixels.shape[1] + 2 * margin, pixels.shape[0] + 2 * margin), outside)
    page.paste(Image.fromarray(pixels), (margin, margin))
    if len(outside) == 3 and chance.random() < 0.4:
        scale = chance.uniform(0.9, 2.2)
        page = page.resize((round(page.width * scale), round(page.height * scale)), Image.BICUBIC)
        page = page.filter(ImageFilter.GaussianBlur(chance.uniform(0, 0.6)))
    name = (
        "maze.png" if len(outside) == 4 else chance.choice(["maze.png", "maze.jpg", "maze.jpg", "maze.bmp", "maze.gif"])
    )
    (page if name == "maze.png" else page.convert("RGB")).save(name, quality=chance.randint(40, 95))
    return name


def box_character(grid, y, x, characters):
    walled = np.pad(~grid, 1)
    arms = [walled[y + 1 + dy, x + 1 + dx] for dy, dx in ((-1, 0), (0, 1), (1, 0), (0, -1))]
    return characters[sum(int(arm) << i for i, arm in enumerate(arms))]


def as_drawing(grid, ends, chance):
    style = chance.choice(["+", "o", " ", ".", "box", "compact", "underscore"])
    width = chance.randint(1, 3)
    boxes = chance.choice([" ╵╶└╷│┌├╴┘─┴┐┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"])
    is_box = style in ("box", "compact")

    def part(y, x):
        if style == "underscore":
            return ("_" if not grid[y, x] else " ") * width if x % 2 else " " if y == 0 or grid[y - 1, x] else "|"
        if x % 2:
            return (" " if grid[y, x] else boxes[10] if is_box else "-") * width
        if y % 2:
            return " " if grid[y, x] else boxes[5] if is_box else "|"
        return box_character(grid, y, x, boxes) if is_box else style

    step = 2 if style in ("compact", "underscore") else 1
    lines = ["".join(part(y, x) for x in range(grid.shape[1])) for y in range(0, grid.shape[0], step)]
    return saved("maze.txt", "\n".join(line.rstrip() if chance.random() < 0.5 else line for line in lines))


def as_array(grid, ends, chance):
    wall, floor = chance.choice(
        [(1, 0), (0, 255), (255, 0), (100, 0), (True, False), (False, True), (np.inf, 1), (-1, 0)]
    )
    values = np.where(grid, floor, wall)
    style = chance.choice(["npy", "savetxt", "pandas", "json", "python", "flat", "strings"])
    if wall is False and style in ("npy", "savetxt"):
        style = "json"  # As numbers, these would be 0 for wall, which needs --invert.
    if style == "npy":
        np.save("maze.npy", chance.choice([values, np.asfortranarray(values), values.astype(">f4"), values[..., None]]))
        return "maze.npy"
    if style == "savetxt":
        np.savetxt("maze.txt", values, delimiter=chance.choice(" ,\t"), header=chance.choice(["", "9 9", "my maze"]))
        return "maze.txt"
    if style == "pandas":
        frame = pd.DataFrame(values)
        return saved("maze.csv", frame.to_csv(index=chance.random() < 0.5, header=chance.random() < 0.5))
    if style == "python":
        return saved(
            "maze.py", f"import sys\n\n# It's a maze.\nMAZE = {values.tolist()}\nfor row in MAZE:\n    print(row[0])\n"
        )
    rows = ["".join(" " if cell else "#" for cell in row) for row in grid]
    flat = {"cols": grid.shape[1], "rows": grid.shape[0], "cells": values.ravel().tolist()}
    content = {"json": {"grid": values.tolist(), "path": ends}, "flat": flat, "strings": {"rows": rows}}[style]
    return saved("maze.json", json.dumps(content, indent=chance.choice([None, 1])))


def saved(name, text):
    with open(name, "w") as file:
        file.write(text)
    return name


@pytest.mark.parametrize("draw", [as_picture, as_drawing, as_array])
def test_a_maze_comes_back_from_any_style(draw):
    refused = []
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        grid, ends = a_maze(chance)
        name = draw(grid, ends, chance)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                read = mazebench.read_maze(name, cell_size="auto" if draw is as_picture else None)
        except mazebench.InputError as error:
            refused.append(f"seed {seed}: {error}")
            continue
        assert np.array_equal(read.grid, grid) and [read.start, read.goal] == ends, f"seed {seed}"
    assert len(refused) <= ROUNDS // 20, refused


def drawn(scale=8):
    grid = mazebench.generate("kruskal", 21, seed=2).grid
    return grid, np.where(grid[..., None], 255, [0, 0, 0]).astype(np.uint8).repeat(scale, 0).repeat(scale, 1)


def read_with_notes(pixels, **options):
    Image.fromarray(pixels).save("maze.png")
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        return mazebench.read_maze("maze.png", **options), " ".join(str(note.message) for note in notes)


@pytest.mark.parametrize(
    "start, goal", [((144, 238, 144), (255, 182, 193)), ((0, 90, 20), (90, 10, 10)), ((0, 0, 255), (255, 0, 0))]
)
def test_marks_may_be_pale_dull_or_of_other_colours(start, goal):
    grid, pixels = drawn()
    pixels[24:32, 40:48], pixels[120:128, 88:96] = start, goal
    maze, _ = read_with_notes(pixels, cell_size=8)
    assert np.array_equal(maze.grid, grid) and (maze.start, maze.goal) == ((3, 5), (15, 11))


def test_what_may_leak_through_the_walls_is_noted():
    _, pixels = drawn()
    assert "lines of floor" not in (plain := read_with_notes(pixels)[1]) and "grey" not in plain
    with pytest.raises(mazebench.InputError, match="two or more mazes"):
        read_with_notes(np.hstack([pixels, np.full_like(pixels[:, :9], 255), pixels]))
    assert "middle grey" in read_with_notes(np.vstack([pixels[:80], np.maximum(pixels[80:], 150)]))[1]
    pixels[::8], pixels[:, ::8] = 255, 255
    assert "lines of floor" in read_with_notes(pixels, cell_size=1)[1]
