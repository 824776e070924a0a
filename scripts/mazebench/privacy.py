"""Takes the author's folders and machines out of text that gets published."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

_HOME = r"/(?:home|Users)/[^/\s'\",;:]+"
# A path from the root, or the end of one that a message has cut, up to its last name.
_FOLDERS = r"(?:(?:(?<![\w.~/)])|(?<=-[IL]))/|~/|\.\.\.[^/\s]*/)(?:[^/\s'\",;:]+/)*(?=[^/\s])"


class Anonymiser:
    """It knows this account's home, and the hosts and folders of the manifests, whose names may hold blanks."""

    def __init__(
        self, manifests: Iterable[dict[str, Any]] = (), hosts: Iterable[str] = (), places: Iterable[Path] = ()
    ) -> None:
        names, folders = set(hosts), set(places)
        for manifest in manifests:
            sweep = manifest["sweep"]
            names |= {part.get("host") for part in (manifest["machine"], *manifest.get("starts", []))}
            files = [*(sweep.get("maps") or []), *(sweep.get("scenarios") or []), manifest.get("folder", "/")]
            folders |= {Path(file).parent for file in files}
            folders |= {Path(program.get("folder", "/")) for program in (manifest.get("programs") or {}).values()}
        above = {str(place) for folder in folders for place in (folder, *folder.parents) if len(place.parts) > 2}
        self._folders = any_of([*above, str(Path.home())], r"(?![\w.-])") + f"|{_HOME}"
        hosts = [part for name in names if name for part in (name, name.partition(".")[0])]
        self._hosts = r"(?<![\w.-])" + any_of(hosts, r"(?![\w-])")

    def paths(self, text: str) -> str:
        return re.sub(_FOLDERS, ".../", re.sub(self._folders, "~", text))

    def own_paths(self, text: str) -> str:
        """For source code, which needs its other slashes and the system's paths."""
        return re.sub(rf"(?<![\w.])(?:{self._folders})(?:/[^/\s'\",;:]+(?=/))*", "~", text)

    def __call__(self, text: str) -> str:
        """For what a solver or the system wrote. A host's name may be any word, so our own prose keeps it."""
        return re.sub(self._hosts, "HOST", self.paths(text))


def any_of(texts: Iterable[str], end: str) -> str:
    longest_first = sorted((text for text in texts if len(text) > 1), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'}){end}"
