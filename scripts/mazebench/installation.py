"""The compiled parts, which an installation without a compiler lacks."""

import os
import signal
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent
_ANALYSIS = ("report", "plot", "table", "compare")


def _missing(part: str, cause: object = "") -> str:
    # setup.py leaves the reason, since pip hides what a build prints.
    reason = _PACKAGE / "not-compiled.txt"
    why = reason.read_text().strip() if reason.exists() else cause
    return (
        f"mazebench has no {part} for this Python, so it can only analyse results{f' ({why})' * bool(why)}. "
        "Install a C++20 compiler, CMake and the libraries that docs/installing.md lists, and then install "
        "mazebench again; in a checkout, run scripts/build.sh and use scripts/python.sh"
    )


@cache
def extension() -> Any:
    try:
        return import_module("_mazebench")
    except ImportError as error:
        raise ImportError(_missing("compiled solvers", error)) from None


def program() -> Path:
    """As pip, CMake's installation and a checkout place it."""
    is_installed_tree = _PACKAGE.match("share/mazebench/scripts/mazebench")
    for folder in ("compiled/bin", "../../../../bin" if is_installed_tree else "../../build"):
        if (path := _PACKAGE / folder / "mazebench").is_file():
            return path.resolve()
    raise ImportError(_missing("compiled program"))


def run_program() -> int:
    """The command `mazebench` that pip installs."""
    if sys.argv[1:2] and sys.argv[1] in (*_ANALYSIS, "bundle"):
        from .command_line import main

        return main()
    try:
        path = program()
    except ImportError as error:
        print(f"error: {error}. These commands work: {', '.join(_ANALYSIS)}", file=sys.stderr)
        return 1
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(path, ["mazebench", *sys.argv[1:]])
