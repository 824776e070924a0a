"""What a bundle takes from the folder of --source."""

import json
import os
import re
from collections import defaultdict
from pathlib import Path

from ..errors import InputError
from .author import Author

_MOST_BYTES = 10 * 2**20
_MARKS_OF_FOLDERS = {
    "runs.jsonl": "results folders",
    "CMakeCache.txt": "build folders",
    "pyvenv.cfg": "environments",
    "conda-meta": "environments",
}
_PICKLES = (".pkl", ".pickle", ".joblib", ".dill")
_SECRETS = re.compile(r".*\.(env|pem|key)|(secrets?|credentials?)\..*|id_(rsa|ed25519).*", re.I)


def require_inside(file: Path, folders: list[Path]) -> Path:
    if not any(file.resolve().is_relative_to(folder.resolve()) for folder in folders):
        raise InputError(f"{file}: it leads outside the folders that were given; put a copy in its place, or remove it")
    return file


def _bare_notebook(text: str) -> str:
    """Outputs hold paths and pictures of them, and the metadata names environments and people."""
    cells = []
    for number, cell in enumerate(json.loads(text)["cells"]):
        bare = {"cell_type": cell["cell_type"], "source": cell["source"], "id": f"cell-{number}", "metadata": {}}
        cells.append(bare | {"outputs": [], "execution_count": None} if cell["cell_type"] == "code" else bare)
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


class SourceCode:
    """`inputs` has each input's place in the bundle, and its content there. `given` are all the given folders."""

    def __init__(
        self, top: Path, given: list[Path], inputs: dict[Path, tuple[str, bytes]], author: Author, archive: Path
    ) -> None:
        if not top.is_dir():
            raise InputError(f"{top}: the source must be a folder")
        self.top = Path(os.path.abspath(top))
        self._given, self._author, self._archive = given, author, archive.resolve()
        self._inputs = {file.resolve(): content for file, (_, content) in inputs.items()}
        # A script that names them in full still finds them, if it is started in the source folder.
        moved = {file.parent: f"../{os.path.dirname(place)}" for file, (place, _) in inputs.items()}
        moved = {old: new for old, new in moved.items() if not old.is_relative_to(self.top)} | {self.top: "."}
        self._moved = sorted(moved.items(), key=lambda move: -len(move[0].parts))
        self.files: dict[str, bytes] = {}
        self.executables: set[str] = set()
        self.left_out: dict[str, list[str]] = defaultdict(list)
        self.altered: list[str] = []
        # Each with a word of the author's name that may as well be code.
        self.suspect: list[tuple[str, str]] = []
        self._add_folder(self.top)

    def place_of(self, file: Path) -> str:
        return self._author.without_names(os.path.normpath(Path("source", file.relative_to(self.top))))

    def _add_folder(self, folder: Path) -> None:
        for entry in sorted(folder.iterdir()):
            if entry.name == "__pycache__" or entry.resolve() == self._archive:
                continue
            if kind := self._add(entry):
                self.left_out[kind].append(str(entry.relative_to(self.top)))

    def _add(self, entry: Path) -> str:
        """If it is left out, the kind of thing that it is."""
        if entry.name.startswith("."):
            return "hidden files"
        if kinds := [kind for mark, kind in _MARKS_OF_FOLDERS.items() if os.path.exists(entry / mark)]:
            return kinds[0]
        if entry.resolve() in self._inputs:
            self.files[self.place_of(entry)] = self._inputs[entry.resolve()]
            return ""
        if entry.is_dir() and any(file.is_relative_to(entry.resolve()) for file in self._inputs) and entry.is_symlink():
            for file in (file for file in self._inputs if file.is_relative_to(entry.resolve())):
                self._add(entry / file.relative_to(entry.resolve()))
            return "links to folders, but for the study's inputs"
        require_inside(entry, self._given)
        if entry.is_dir() and not entry.is_symlink():
            self._add_folder(entry)
            return ""
        if not entry.is_file():
            return "links to folders, and special files"
        if entry.suffix.lower() in _PICKLES:
            return "pickles"
        if _SECRETS.fullmatch(entry.name):
            return "files that are named like keys or secrets"
        if entry.suffix != ".ipynb" and entry.stat().st_size > _MOST_BYTES:
            return "files over 10 MiB"
        # It is no text, so nothing can be taken out of it.
        if b"\0" in (content := entry.read_bytes()) or content.startswith((b"%PDF", b"\x80")):
            return "binary files"
        self._add_text(entry, content.decode(errors="surrogateescape"))
        return ""

    def _add_text(self, file: Path, text: str) -> None:
        if file.suffix == ".ipynb":
            try:
                text = _bare_notebook(text.removeprefix("\ufeff"))
            except (ValueError, KeyError, TypeError):
                raise InputError(f"{file}: this notebook is damaged") from None
            self.left_out["the outputs of notebooks"].append(str(file.relative_to(self.top)))
        blind = text
        for old, new in self._moved:
            blind = re.sub(rf"(?<![\w./]){re.escape(str(old))}(?![\w.-])", new.replace("\\", r"\\"), blind)
        blind, place = self._author.out_of_source(blind), self.place_of(file)
        self.altered += [place] * (blind != text)
        self.suspect += [(place, word) for word in self._author.parts_of_name_in(f"{place} {blind}")]
        self.files[place] = blind.encode(errors="surrogateescape")
        if os.access(file, os.X_OK):
            self.executables.add(place)

    @property
    def python(self) -> dict[str, str]:
        """The code of each script and notebook."""
        code = {place: text.decode(errors="replace") for place, text in self.files.items() if place.endswith(".py")}
        for place in (place for place in self.files if place.endswith(".ipynb")):
            cells = (cell for cell in json.loads(self.files[place])["cells"] if cell["cell_type"] == "code")
            code[place] = "\n".join("".join(cell["source"]) for cell in cells)
        return code

    @property
    def studies(self) -> list[str]:
        """The scripts and notebooks that call `run`."""
        calls = r"(?<!subprocess\.)(?<!def )\brun\("
        return [place for place, code in self.python.items() if "mazebench" in code and re.search(calls, code)]

    def defines(self, name: str) -> bool:
        definition = rf"(?:\b(?:class|def) +|__name__ *= *f?['\"]|\btype\(['\"]){re.escape(name)}\b"
        pattern = r"\blambda\b" if name == "lambda" else definition
        return any(re.search(pattern, code) for code in self.python.values())
