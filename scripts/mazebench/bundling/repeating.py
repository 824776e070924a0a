"""Which solvers and generators of a results folder a bundle can repeat, and the sweep file that does."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import Any

from ..results import Manifest
from ..specs import split_label, split_spec
from .author import Author
from .inputs import Inputs, Listing
from .source_code import SourceCode


def _portable_word(word: str, folder: Path, start: Path, source: SourceCode) -> str | None:
    """A word of a command that ran in `folder`, for a start in `start`. None if it names what the bundle lacks."""
    option, path = re.fullmatch(r"(-[\w-]+=)?(.*)", word, re.S).groups("")  # type: ignore[union-attr]
    file = Path(os.path.abspath(folder / path))
    if not path or not (os.path.exists(file) or path.startswith(("/", "./", "../"))):
        return word
    if file.is_relative_to(source.top):
        if source.place_of(file) in source.files or file.is_dir():
            return option + "./" * ("/" in path) + os.path.relpath(file, start)
    is_interpreter = re.fullmatch(r"python[\d.]*", file.name) or shutil.which(file.name) == str(file)
    return option + re.sub(r"^python.*", "python3", file.name) if is_interpreter else None


def _portable_command(program: dict[str, Any], source: SourceCode | None) -> str | None:
    if source is None:
        return None
    folder = Path(program["folder"])
    start = folder if folder.is_relative_to(source.top) else source.top
    words = [_portable_word(word, folder, start, source) for word in shlex.split(program["command"])]
    if None in words:
        return None
    return f"cd {shlex.quote(source.place_of(start))} && {shlex.join(map(str, words))}"


class Repetition:
    def __init__(
        self, manifest: Manifest, listing: Listing, inputs: Inputs, source: SourceCode | None, author: Author
    ) -> None:
        self.commands: dict[str, str] = {}
        self.by_script: list[str] = []
        # Each solver or generator, with the reason.
        self.lost: dict[str, str] = {}
        self._sweep, self._places, self._author = listing["sweep"], inputs.places, author
        changed = (Path(file) for file in listing["changed"])
        self.changed = [source.place_of(file) for file in changed if source and file.is_relative_to(source.top)]
        folders = dict(split_label(entry) for entry in self._sweep.get("program") or [])
        solvers = []
        for solver, described in manifest["solvers"].items():
            if program := manifest.get("programs", {}).get(solver):
                # The folder may have been moved since.
                today = {"folder": shlex.split(folders[solver])[1]} if solver in folders else {}
                self._judge_program(solver, program | today, source)
            elif "@" in solver:
                self.lost[solver] = "it is of another build"
            elif not described.get("builtin", split_spec(solver)[0] in listing["solvers"]):
                self.lost[solver] = "it was compiled into a program of the study's own"
            solvers += [solver] * (solver not in self.lost and solver not in self.by_script)
        stored = [split_label(entry)[0] for entry in self._sweep.get("stored_generator", [])]
        for generator in self._sweep.get("generators") or []:
            if generator not in stored and split_spec(generator)[0] not in listing["generators"]:
                self.lost[generator] = "this generator was compiled into a program of the study's own"
        self.solvers = [solver for solver in solvers if solver in self._sweep["solvers"]]

    def _judge_program(self, solver: str, program: dict[str, Any], source: SourceCode | None) -> None:
        if "mazebench.class_store" not in program["command"]:
            if command := _portable_command(program, source):
                self.commands[solver] = command
            else:
                command = self._author.out_of_record(program["command"])
                self.lost[solver] = f"the bundle lacks a file of its command, which was {command}"
        elif source and source.studies and source.defines(self._author.without_names(split_spec(solver)[0])):
            self.by_script.append(solver)
        else:
            self.lost[solver] = "the bundle has no script or notebook that defines and runs it"

    def files_under(self, top: str) -> dict[str, Any]:
        """The keys of the sweep that name files."""
        sweep, places = self._sweep, {str(old): top + new for old, new in self._places.items()}
        stored = map(split_label, sweep.get("stored_generator", []))
        return {
            **{key: [places[file] for file in sweep.get(key) or [] if file in places] for key in ("maps", "scenarios")},
            "stored_generator": [f"{self._author.without_names(name)}={places[folder]}" for name, folder in stored],
            "map_folder": None,
            "build": [],
        }

    def sweep_file(self) -> str:
        """Empty if no maze or no solver is left."""
        generators = [name for name in self._sweep.get("generators") or [] if name not in self.lost]
        sweep = self._sweep | self.files_under("") | {"generators": generators, "solvers": self.solvers, "shard": None}
        sweep["program"] = [f"{name}={command}" for name, command in self.commands.items()]
        if not generators:
            sweep |= dict.fromkeys(["sizes", "seeds"])
        if not self.solvers or not (generators or sweep["maps"] or sweep["scenarios"]):
            return ""
        given = {key: value for key, value in sweep.items() if value not in (None, []) and value is not False}
        lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in given.items())
        return self._author.without_names("".join(lines))
