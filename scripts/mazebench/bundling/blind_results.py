"""A copy of a results folder's rows, manifest and pictures, without its author."""

import csv
import functools
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .author import Author
from .inputs import Inputs
from .repeating import Repetition
from .source_code import require_inside

# Where the manifest says that the bundle lay. The program follows a folder that has moved with its inputs.
_TOP = "/study/"
_MESSAGES = ("reason", "notes")
_NAMES = ("instance", "family", "scenario", "solver", "solver_name", "generator", "set")


class BlindResults:
    def __init__(self, folder: Path, given: list[Path], sets: dict[str, str], author: Author) -> None:
        self._folder, self._given, self._sets, self._author = folder, given, sets, author
        self._value = functools.lru_cache(1 << 16)(self._blind_value)

    def _read(self, name: str) -> Path:
        return require_inside(self._folder / name, self._given)

    def _blind_value(self, key: str, text: str) -> str:
        if key == "host":
            return self._author.hosts.get(text, text)
        if key == "set" and text in self._sets:
            return self._sets[text]
        if key in _MESSAGES:
            return self._author.without_names(self._author.anonymiser(text))
        # The second of two equal maps has its set before its name.
        if old := next((old for old in self._sets if text.startswith(f"{old}/") and "@" in text), None):
            text = self._sets[old] + text.removeprefix(old)
        return self._author.without_names(text) if key in _NAMES else self._author.out_of_record(text)

    def _blind(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {self._value("", name): self._blind(own, name) for name, own in value.items()}
        if isinstance(value, list):
            return [self._blind(item, key) for item in value]
        return self._value(key, value) if isinstance(value, str) else value

    def _write_manifest(self, target: Path, inputs: Inputs, repetition: Repetition) -> None:
        manifest = json.loads(self._read("manifest.json").read_bytes())
        blind = self._blind(manifest) | {"folder": _TOP + target.name}
        blind["sweep"] |= {key: own for key, own in repetition.files_under(_TOP).items() if key in blind["sweep"]}
        for source, file in zip(inputs.sources, blind.get("files", [])):
            file["source"] = _TOP + inputs.places[source]
        commands = {self._value("", name): self._value("", own) for name, own in repetition.commands.items()}
        for name, program in blind.get("programs", {}).items():
            command = commands.get(name, "not-in-the-bundle").rpartition(" && ")[2]
            program |= {"command": command, "folder": _TOP + "source", "files": {}, "code": {}}
        if "programs" in blind:
            programs = blind["programs"].items()
            blind["sweep"]["program"] = [f"{name}=cd {own['folder']} && {own['command']}" for name, own in programs]
        (target / "manifest.json").write_text(json.dumps(blind, indent=2) + "\n")

    def _write_rows(self, target: Path) -> None:
        with self._read("runs.jsonl").open("rb") as lines, (target / "runs.jsonl").open("w") as copy:
            # A run that was killed can leave its last line torn.
            for line in (line for line in lines if line.strip().endswith(b"}")):
                print(json.dumps(self._blind(json.loads(line)), separators=(",", ":")), file=copy)

    def _write_table(self, target: Path) -> None:
        opened: Callable[..., Any] = functools.partial(open, newline="", encoding="utf-8", errors="replace")
        with opened(self._read("runs.csv")) as lines, opened(target / "runs.csv", "w") as copy:
            rows, writer = csv.reader(lines), csv.writer(copy, lineterminator="\n")
            header: list[str] = next(rows, [])
            writer.writerow(self._blind(header))
            texts = [(place, key) for place, key in enumerate(header) if key in (*_NAMES, *_MESSAGES, "host")]
            for row in rows:
                for place, key in texts:
                    row[place : place + 1] = [self._value(key, text) for text in row[place : place + 1]]
                writer.writerow(row)

    def write(self, target: Path, inputs: Inputs, repetition: Repetition) -> None:
        (target / "mazes").mkdir(parents=True)
        self._write_manifest(target, inputs, repetition)
        self._write_rows(target)
        if (self._folder / "runs.csv").exists():
            self._write_table(target)
        for picture in json.loads((target / "manifest.json").read_bytes()).get("pictures", {}).values():
            if (self._folder / (name := f"mazes/{Path(picture).name}")).is_file():
                shutil.copyfile(self._read(name), target / name)
