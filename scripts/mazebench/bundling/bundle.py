"""Puts a bundle together."""

import gzip
import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from ..errors import InputError
from ..following import error_in
from ..outputs import require_replaceable, save
from ..results import Manifest, read_folder, read_manifest
from ..sources import Place
from ..wording import listed
from .author import Author
from .blind_results import BlindResults
from .inputs import Inputs, Listing, ask_for_inputs, set_names
from .readme import readme, requirements
from .repeating import Repetition
from .source_code import SourceCode

# One date for every file, since a time of day can tell where the author lives.
_START_OF_2000 = 946_684_800


def _author_of(folders: list[Path], manifests: list[Manifest], listings: list[Listing], given: list[Path]) -> Author:
    hosts = [host for folder in folders for host in read_folder(folder)["host"].unique()]
    places = [Path(os.path.abspath(folder)) for folder in given]
    files = [file for listing in listings for file in listing["files"]]
    places += [Path(part).parent for file in files for part in (file["source"], *file["map"])]
    vocabulary = [word for one in listings for part in ("solvers", "generators", "sweep") for word in one[part]]
    vocabulary += [column["name"] for manifest in manifests for column in manifest["columns"]]
    vocabulary += [key for m in manifests for part in (m, m["machine"], m["build"]) for key in part]
    return Author(manifests, hosts, places, vocabulary)


def _draw_report(study: Path, arguments: list[str]) -> str:
    """As the README says to. Returns the error, if there is one."""
    path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-m", "mazebench", "report", *arguments]
    done = subprocess.run(command, cwd=study, env={**os.environ, "PYTHONPATH": path}, capture_output=True, text=True)
    return (error_in(done.stderr) or done.stderr) if done.returncode else ""


def _draw_reports(study: Path, folders: dict[str, Path]) -> list[list[str]]:
    """One for each folder, and one of them all if they have problems in common. Returns the arguments of each."""
    for name, folder in folders.items():
        if error := _draw_report(study, [name]):
            raise InputError(f"{folder}: its report cannot be drawn: {error}")
    joint = [*folders, "-o", "report"]
    return [joint] * (len(folders) > 1 and not _draw_report(study, joint)) + [[name] for name in folders]


def _archive(study: Path, executables: set[str]) -> bytes:
    def blind(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname, entry.mtime = 0, 0, "", "", _START_OF_2000
        entry.mode = 0o755 if entry.isdir() or entry.name.partition("/")[2] in executables else 0o644
        return entry

    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        archive.add(study, study.name, filter=blind)
    return gzip.compress(content.getbuffer(), 6, mtime=0)


def _tell(parts: dict[str, Repetition], source: SourceCode | None, sets: dict[str, str]) -> None:
    lines = [f"info: the set {old} is called {new}" for old, new in sets.items() if old != new]
    if source:
        for kind, names in source.left_out.items():
            lines.append(f"info: left out {kind}: {listed(names, 5)}")
        lines += [f"info: names or paths were replaced in {place}" for place in source.altered]
        lines += [f"warning: {place} may still name you: it has the word {word!r}" for place, word in source.suspect]
    changed = dict.fromkeys(place for part in parts.values() for place in part.changed)
    lines += [f"warning: {place} has changed since it was measured; the README says so" for place in changed]
    hint = "; give the folder of its source" * (source is None)
    lost = {name: reason for part in parts.values() for name, reason in part.lost.items()}
    for line in [*lines, *(f"warning: {name} cannot be repeated: {reason}{hint}" for name, reason in lost.items())]:
        print(line, file=sys.stderr)


def _path(given: Place, name: str) -> Path:
    if not isinstance(given, str | os.PathLike):
        hint = '; give runs.attrs["folder"]' * hasattr(given, "attrs")
        raise InputError(f"{name} must be a path, not {type(given).__name__}{hint}")
    return Path(given)


def bundle(folder: Place, *others: Place, output: Place, source: Place | None = None) -> Path:
    """Writes what `mazebench bundle` writes, and returns the archive's path.

    `source` is the folder of the scripts, notebooks and solvers that the study needs.
    """
    folders, archive = [_path(own, "a results folder") for own in (folder, *others)], _path(output, "output")
    given = folders + ([] if source is None else [_path(source, "source")])
    if not archive.name.endswith((".tar.gz", ".tgz")):
        raise InputError(f"{archive}: the name must end in .tar.gz")
    require_replaceable(archive)
    suffixes = [f"-{number + 1}" * bool(others) for number in range(len(folders))]
    manifests, listings = list(map(read_manifest, folders)), list(map(ask_for_inputs, folders))
    author = _author_of(folders, manifests, listings, given)
    sets = set_names(listings, author)
    inputs = [Inputs(listing, f"inputs{suffix}", sets, author) for listing, suffix in zip(listings, suffixes)]
    stored = {old: (new, own.files[new]) for own in inputs for old, new in own.places.items() if new in own.files}
    code = None if source is None else SourceCode(given[-1], given, stored, author, archive)
    parts = {end: Repetition(manifests[i], listings[i], inputs[i], code, author) for i, end in enumerate(suffixes)}

    files = {place: content for own in inputs for place, content in own.files.items()} | (code.files if code else {})
    files |= {f"sweep{suffix}.toml": text.encode() for suffix, part in parts.items() if (text := part.sweep_file())}
    files["environment.yml"] = Path(listings[0]["environment"]).read_bytes()
    files["requirements.txt"] = author.without_names(requirements(code)).encode()
    with tempfile.TemporaryDirectory() as scratch:
        study = Path(scratch, "study")
        for suffix, own, its_inputs in zip(suffixes, folders, inputs):
            BlindResults(own, given, sets, author).write(study / f"results{suffix}", its_inputs, parts[suffix])
        reports = _draw_reports(study, {f"results{suffix}": own for suffix, own in zip(suffixes, folders)})
        files["README.md"] = author.without_names(readme(manifests, parts, reports, code)).encode(errors="replace")
        for place, content in files.items():
            (study / place).parent.mkdir(parents=True, exist_ok=True)
            (study / place).write_bytes(content)
        save(archive, _archive(study, code.executables if code else set()))
    _tell(parts, code, sets)
    return archive
