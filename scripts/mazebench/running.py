"""`run`: a sweep from Python. The program measures it, so nothing of this process is in the figures."""

import codecs
import contextlib
import ctypes
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .errors import InputError
from .installation import program
from .specs import cost_table

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib
if TYPE_CHECKING:
    import pandas as pd

_NO_KEYS = ("dry_run", "slurm", "sbatch", "print_script", "help")


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes | type) else [value]


def _texts(key: str, value: Any) -> Iterator[str]:
    if key == "costs":
        yield str(cost_table(value))
    elif isinstance(value, Mapping):
        for name, own in value.items():
            is_text = isinstance(own, str) or key != "program"
            yield f"{name}={own if is_text else shlex.join(map(str, _listed(own)))}"
    elif key in ("start", "goal"):
        are_several = key == "goal" and all(len(_listed(point)) == 2 for point in _listed(value) or [0])
        for point in map(_listed, _listed(value) if are_several else [value]):
            if len(point) != 2:
                raise InputError(f"{key} must be (row, column), not {value!r}")
            yield f"{point[1]},{point[0]}"
    elif not (items := _listed(value)):
        raise InputError(f"{key}: the list is empty")
    else:
        for item in items:
            if key == "sizes" and isinstance(item, tuple | list) and len(item) == 2:
                yield f"{item[1]}x{item[0]}"
            else:
                yield str(item).lower() if isinstance(item, bool) else str(item)


def _flags(settings: Iterable[tuple[str, Any]]) -> Iterator[str]:
    for key, value in settings:
        if key in _NO_KEYS:
            raise InputError(f"{key} is no key of a sweep; use the command for that")
        if value is not None:
            yield from (f"--{key.replace('_', '-')}={text}" for text in _texts(key, value))


def _output_of(sweep: str | os.PathLike[str] | None) -> str:
    """Whatever is wrong with the file is for the program to say."""
    with contextlib.suppress(OSError, ValueError, RecursionError), open(sweep or "", "rb") as file:
        return str(tomllib.load(file).get("output", ""))
    return ""


def _new_dated_folder() -> Path:
    """Making it claims it, so that two calls in one second get one each."""
    stem, copy = time.strftime("results/%Y-%m-%d-%H%M%S"), 1
    while True:
        try:
            (folder := Path(stem + f"-{copy}" * (copy > 1))).mkdir(parents=True)
            return folder
        except FileExistsError:
            copy += 1


def _own_processors() -> set[int]:
    """Under OMP_PROC_BIND, loading OpenMP binds this thread to one of its places. A child would inherit that."""
    processors = os.sched_getaffinity(0)
    for file in set(re.findall(rb"/.*/lib[gi]?omp5?(?:-\w+)?\.so[.\d]*$", Path("/proc/self/maps").read_bytes(), re.M)):
        openmp = ctypes.CDLL(os.fsdecode(file))
        for place in range(openmp.omp_get_num_places()):
            numbers = (ctypes.c_int * openmp.omp_get_place_num_procs(place))()
            openmp.omp_get_place_proc_ids(place, numbers)
            processors.update(numbers)
    return processors


def _start(command: list[str], messages: Any) -> "subprocess.Popen[bytes]":
    """The program stops, with its rows kept, if this process dies: as when a notebook's kernel is restarted."""
    set_parent_death_signal, prctl, processors = 1, ctypes.CDLL(None).prctl, _own_processors()

    def settle() -> None:
        prctl(set_parent_death_signal, int(signal.SIGTERM))
        os.sched_setaffinity(0, processors)

    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=messages, preexec_fn=settle
    )


def _follow(command: list[str]) -> tuple[int, str]:
    """Passes the program's messages on to sys.stderr, where a notebook shows them. Returns its status and error."""
    # It draws its bar only on a terminal.
    messages, sink = os.openpty() if sys.stderr.isatty() else os.pipe()
    with open(messages, "rb", buffering=0) as source:
        with open(sink, "wb") as end:
            process = _start(command, end)
        decoder = codecs.getincrementaldecoder("utf-8")("backslashreplace")
        tail, interruption = "", None
        while True:
            try:
                if not (piece := source.read(1 << 16)):
                    break
                text = decoder.decode(piece)
                tail = (tail + text)[-10_000:]
                print(text, end="", file=sys.stderr, flush=True)
            except KeyboardInterrupt as error:
                process.send_signal(signal.SIGKILL if interruption else signal.SIGINT)
                interruption = error
            except OSError:  # how a terminal ends
                break
    status = process.wait()
    if interruption or status in (130, -signal.SIGINT):
        raise interruption or KeyboardInterrupt
    return status, _error_in(tail)


def _error_in(messages: str) -> str:
    last = re.sub(r"\x1b\[[0-9;]*[mK]", "", messages).strip().splitlines()[-1:]
    return "".join(line.removeprefix("error: ") for line in last if line.startswith("error: "))


def run(sweep: str | os.PathLike[str] | None = None, **settings: Any) -> "pd.DataFrame":
    """Measures a sweep, and returns its rows as `load` does. `attrs["folder"]` is the results folder.

    The keywords are the keys of a sweep file, and win over those of `sweep`, which is a file or a bundled name.
    `solvers` may hold classes such as `serve` takes. `program` and `build` may be dictionaries. A point is
    (row, column), and a size is one side or (rows, columns).

    A solver's fault is a row's status, and no exception. After Ctrl-C the rows are kept, and the same call resumes.
    """
    from .pickling import StoredClass
    from .sources import load

    command = [str(program()), "run"]
    named = settings.pop("output", None) or _output_of(sweep)
    classes = []
    if settings.get("solvers") is not None:
        solvers = _listed(settings["solvers"])
        classes = [StoredClass(solver) for solver in solvers if not isinstance(solver, str)]
        if twice := [name for name, uses in Counter(c.name for c in classes).items() if uses > 1]:
            raise InputError(f"two classes are named {twice[0]}; give each a __name__ of its own")
        settings["solvers"] = [solver if isinstance(solver, str) else solver.__name__ for solver in solvers]
    command += _flags([*settings.items(), ("program", {c.name: c.command for c in classes})])
    for stored in classes:
        stored.store()
    output = Path(named or _new_dated_folder())
    status, error = _follow([*command, f"--output={output}", *([] if sweep is None else ["--", os.fspath(sweep)])])
    if status == 2:
        if not named and not any(output.iterdir()):
            output.rmdir()
        changed = [c.name for c in classes if f"another program {c.name}:" in error]
        raise InputError(f"cannot add to {output}: the class {changed[0]} has changed" if changed else error)
    if error or status not in (0, 1):
        raise RuntimeError(error or f"the program ended with status {status}")
    runs = load(output)
    runs.attrs["folder"] = str(output)
    return runs
