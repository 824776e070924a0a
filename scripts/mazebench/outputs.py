"""Writes the commands' files: each whole or not at all, and never over what someone else wrote."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from .errors import InputError

# The hashes of what the last report wrote, by name.
_INDEX = ".report-files.json"
Index = dict[str, list[str] | None]


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{os.getpid()}.partial")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    except OSError as error:
        raise OSError(f"{file}: cannot write it: {error.strerror}") from error
    finally:
        unfinished.unlink(missing_ok=True)


def _read_index(folder: Path) -> Index:
    """An index may list names alone. None then stands for any content."""
    try:
        index = json.loads((folder / _INDEX).read_bytes())
        return dict(index) if isinstance(index, dict) else dict.fromkeys(index)
    except (OSError, ValueError, TypeError):
        return {}


def _is_results_folder(folder: Path) -> bool:
    return (folder / "manifest.json").exists() and (folder / "runs.jsonl").exists()


def require_replaceable(file: Path) -> None:
    """bench/commands/outputs.cpp has the same rule."""
    folder = (real := file.resolve()).parent
    is_stored = real.name == "runs.csv" and _is_results_folder(folder)
    is_picture = real.exists() and folder.name == "mazes" and _is_results_folder(folder.parent)
    if is_stored or is_picture or (real.exists() and f"{folder.name}/{real.name}" in _read_index(folder.parent)):
        raise InputError(f"{file}: this belongs to a results folder or its report; choose another name")


def save(file: Path, content: bytes) -> None:
    _write(file.resolve(), content)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def save_report(folder: Path, files: Mapping[str, bytes]) -> None:
    """Takes the place of the last report there. If that would lose anyone's own file or edit, nothing is written."""
    earlier = _read_index(folder)
    fresh: Index = {name: [_hash(content)] for name, content in files.items()}

    def is_ours(name: str) -> bool:
        known = earlier.get(name, [])
        return known is None or _hash((folder / name).read_bytes()) in [*known, *(fresh.get(name) or [])]

    if others := [name for name in files if (folder / name).exists() and not is_ours(name)]:
        more = f" and {len(others) - 1} more" * (len(others) > 1)
        raise InputError(
            f"{folder / others[0]}{more}: the report would replace a file that it did not write, or that was "
            "edited since; move it, or choose another folder with -o"
        )
    present = {str(file.relative_to(folder)) for part in ("figures", "tables") for file in folder.glob(f"{part}/*")}
    stale = [name for name in present & earlier.keys() - files.keys() if is_ours(name)]
    # If a write fails, the next report must know both versions for its own.
    both = {name: None if old is None else [*old, *(fresh.get(name) or [])] for name, old in earlier.items()}
    _write(folder / _INDEX, json.dumps(fresh | both).encode())
    for name, content in files.items():
        _write(folder / name, content)
    for name in stale:
        (folder / name).unlink()
    _write(folder / _INDEX, json.dumps(fresh).encode())
