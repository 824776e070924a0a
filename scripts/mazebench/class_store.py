"""Where the classes that `run` measures are kept, and the process that serves one.

A stored class holds whatever its code refers to, secrets included. So it stays with the account, and a results
folder has only its name. This module imports no library, since it runs before the caller's path is set.
"""

import os
import pickle
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile


def _folder() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state", "mazebench", "classes")


def store(name: str, pickled: bytes) -> None:
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=_folder(), delete=False) as file:
        file.write(pickle.dumps([os.path.abspath(entry) for entry in sys.path]) + pickled)
    os.replace(file.name, _folder() / name)


def serve_stored(name: str) -> None:
    if not (_folder() / name).exists():
        sys.exit(f"this account has not stored the class {name}; give it to mazebench.run again")
    with (_folder() / name).open("rb") as file:
        sys.path[:] = pickle.load(file)
        solver, settings = pickle.load(file)
    from .pickling import restore
    from .serving import serve

    restore(settings)
    serve(solver)
