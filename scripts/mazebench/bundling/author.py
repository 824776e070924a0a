"""What names the author of a study, and what stands in its place."""

import builtins
import contextlib
import getpass
import json
import keyword
import os
import pwd
import re
import socket
import subprocess
from collections.abc import Iterable
from pathlib import Path

from ..privacy import Anonymiser, any_of
from ..results import Manifest

# Accounts and machines that have these names tell nothing of their owner.
_COMMON = "root user admin guest test runner ubuntu debian fedora linux localhost local node host main work data numpy"
_EMAIL = r"(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?:[\w-]+\.)+(?:com|org|net|edu|gov|info|example|[a-z]{2})\b(?![(.]\w)"
# Compressed bytes spell a shorter word by chance.
_UNLIKELY_LETTERS = 6


def _own_names() -> set[str]:
    names = {Path.home().name}
    with contextlib.suppress(KeyError, OSError):
        names.add(getpass.getuser())
        account = pwd.getpwuid(os.getuid())
        names |= {account.pw_name, account.pw_gecos.partition(",")[0]}
    with contextlib.suppress(OSError):
        names.add(subprocess.run(["git", "config", "user.name"], capture_output=True, text=True).stdout.strip())
    return names


def _as_words(names: Iterable[str], capitalised: Iterable[str] = ()) -> re.Pattern[str]:
    """Also as a part of alice_solver or AliceSolver. `capitalised` are found only with their capital."""
    in_any_case = f"(?<![A-Za-z])(?i:{any_of(names, '')})"
    return re.compile(f"(?:{in_any_case}|(?<![A-Z]){any_of(capitalised, '')})(?![a-z])")


def _spellings(full_name: str) -> list[str]:
    """Of "Ada Byron", such as ada.byron, "Byron, Ada" and abyron."""
    first, *others = full_name.split() or [""]
    pairs = [pair for last in others[-1:] for pair in ((first, last), (last, first), (first[0], last))]
    return [full_name, *(mark.join(pair) for pair in pairs for mark in ("", " ", ".", ". ", "_", "-", ", "))]


class Author:
    """`vocabulary` has the words that results need as they are, whoever may be called so."""

    def __init__(
        self, manifests: list[Manifest], hosts: Iterable[str], places: list[Path], vocabulary: Iterable[str]
    ) -> None:
        recorded = [part.get("host") for m in manifests for part in (m["machine"], *m.get("starts", []))]
        machines = dict.fromkeys(host for host in (*recorded, *hosts, socket.gethostname()) if host)
        self.hosts = {host: f"host-{number}" for number, host in enumerate(machines, 1)}
        self.anonymiser = Anonymiser(manifests, self.hosts, places)
        texts = json.dumps([manifests, list(map(str, places))], ensure_ascii=False)
        names = [*_own_names(), *re.findall(r"/(?:home|Users)/([^/\s'\"]+)", texts)]
        aliases = dict.fromkeys((spelling for name in names for spelling in _spellings(name)), "author")
        for host, alias in self.hosts.items():
            aliases |= dict.fromkeys([host, host.partition(".")[0]], alias.replace("-", ""))
        needed = " ".join([_COMMON, *vocabulary, *dir(builtins), *keyword.kwlist]).lower()
        needed_words = {*needed.split(), *re.findall("[a-z]+", needed)}
        self._aliases = {
            name.lower(): alias
            for name, alias in aliases.items()
            if len(name) > 2 and not name.isdigit() and name.lower() not in needed_words
        }
        parts = {part for name in names if " " in name for part in re.findall(r"\w{3,}", name.lower())} - needed_words
        # In lower case, a name such as Brown may be a word of the code.
        self._names = _as_words(self._aliases, [form for part in parts for form in (part.title(), part.upper())])
        self._parts = _as_words(parts)
        self._long_names = _as_words(name for name in self._aliases if len(name) >= _UNLIKELY_LETTERS)

    def without_names(self, text: str) -> str:
        return self._names.sub(lambda name: self._aliases.get(name[0].lower(), "author"), text)

    def parts_of_name_in(self, text: str) -> list[str]:
        return sorted(set(self._parts.findall(text)))

    def out_of_record(self, text: str) -> str:
        return self.without_names(self.anonymiser.paths(text))

    def out_of_source(self, text: str) -> str:
        return self.without_names(re.sub(_EMAIL, "author@example.org", self.anonymiser.own_paths(text)))

    def is_named_in(self, content: bytes) -> bool:
        """For a file of any encoding, or of none."""
        text = content.replace(b"\0", b"").decode(errors="replace")
        if b"\0" in content:
            return self.anonymiser.own_paths(text) != text or bool(self._long_names.search(text))
        return self.out_of_source(text) != text
