"""The maps, scenarios and stored grids of one results folder, and their places in a bundle."""

import json
import os
import re
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..following import error_in
from ..installation import program
from ..specs import split_label
from .author import Author
from .source_code import require_inside

# The folders before the file that a scenario's row or a ROS map names.
_FOLDERS_OF_MAP = re.compile(rb'(?m)^(\S+?[\t;, "]+)[^\t;,"\r\n]*[/\\]')
_FOLDERS_OF_PICTURE = re.compile(rb"""(?m)^(\s*image\s*:\s*["']?)[^#\r\n]*/""")
Listing = dict[str, Any]


def ask_for_inputs(folder: Path) -> Listing:
    """What `print_inputs` of bench/commands/commands.hpp says."""
    command = [os.environ.get("MAZEBENCH_REPORTING_PROGRAM") or program(), "--inputs", folder]
    done = subprocess.run(command, capture_output=True, text=True, errors="backslashreplace")
    if done.returncode != 0:
        raise InputError(error_in(done.stderr))
    return dict(json.loads(done.stdout.splitlines()[-1]))


def set_names(listings: list[Listing], author: Author) -> dict[str, str]:
    """A set is named after a folder of the author's. Only for sets that lie side by side is that a label of data."""
    folders = {file["set"]: Path(file["map"][0]).parent for listing in listings for file in listing["files"]}
    siblings = Counter(folder.parent for name, folder in folders.items() if name != "grids")
    is_label = {name: "/" not in name and author.without_names(name) == name for name in folders}
    kept = {name for name, at in folders.items() if name == "grids" or is_label[name] and siblings[at.parent] > 1}
    free = (name for n in range(len(folders)) if (name := "maps" + f"-{n + 1}" * (n > 0)) not in kept)
    return {name: name if name in kept else next(free) for name in folders}


class Inputs:
    def __init__(self, listing: Listing, top: str, sets: dict[str, str], author: Author) -> None:
        self._author = author
        self.files: dict[str, bytes] = {}
        # Of files and of generators' folders.
        self.places: dict[Path, str] = {}
        self.sources = [Path(file["source"]) for file in listing["files"]]
        for file in listing["files"]:
            source, (first, *companions) = Path(file["source"]), map(Path, file["map"])
            folder = os.path.dirname(self.places.get(source, "")) or f"{top}/{sets[file['set']]}"
            if source != first:
                self._add(source, folder, _FOLDERS_OF_MAP)
            self._add(first, folder, _FOLDERS_OF_PICTURE if companions else None)
            for companion in companions:
                self._add(companion, folder)
        for entry in listing["sweep"].get("stored_generator", []):
            kept = Path(split_label(entry)[1])
            self.places[kept] = f"{top}/grids/{author.without_names(kept.name)}"
            if not (grids := sorted(kept.glob("*x*-*.grid"))):
                raise InputError(f"{kept}: the generator's mazes are gone; restore them")
            for grid in grids:
                if not grid.read_bytes().startswith(b"mazebench grid "):
                    raise InputError(f"{grid}: this is no stored grid")
                self._add(grid, self.places[kept])
            if (defaults := kept / "defaults.txt").is_file():
                self._add(require_inside(defaults, [kept]), self.places[kept])

    def _add(self, file: Path, folder: str, folders_inside: re.Pattern[bytes] | None = None) -> None:
        content = file.read_bytes()
        if folders_inside:
            text = folders_inside.sub(rb"\1", content).decode(errors="surrogateescape")
            content = self._author.out_of_source(text).encode(errors="surrogateescape")
        if file.suffix != ".grid" and self._author.is_named_in(content):
            raise InputError(f"{file}: it names you, your machine or a folder of yours; take that out of the file")
        place = f"{folder}/{self._author.without_names(file.name)}"
        if self.files.setdefault(place, content) != content:
            raise InputError(f"{file}: another input of its set has this name; rename one, and measure again")
        self.places.setdefault(file, place)
