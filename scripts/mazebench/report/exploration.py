"""A picture of how the solvers explore one small maze, which the program draws."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from ..installation import program
from ..sources import Source
from ..statistics.samples import Samples
from .drawing import Drawing

_SIDE = 49
_FOR_MAPS = "kruskal:braid=0.3"
_SECONDS = 10


def _draw(samples: Samples, stored: list[str], folder: Path) -> Drawing | None:
    executable = os.environ.get("MAZEBENCH_REPORTING_PROGRAM") or program()

    def ask(*arguments: object) -> str:
        command = [executable, *map(str, arguments)]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True, timeout=_SECONDS).stdout

    # A solver of that name in this program must be the one that was measured, and not one that it replaced.
    measured = [c.solver for c in samples.on_most_threads() if "@" not in c.solver]
    offered = json.loads(ask("--describe", *measured).splitlines()[-1])["solvers"]
    solvers = samples.few(s for s in measured if offered[s].get("builtin") is (s not in samples.own))
    if len(solvers) < 2:
        return None
    families = (group.family for group in samples.largest_groups() if not group.is_map)
    generated = (name for name in families if not any(entry.startswith(f"{name}=") for entry in stored))
    # Loops show most of how searches differ.
    loops = samples.runs.groupby("family", observed=True)["loops"].max()
    family = max(generated, key=lambda name: bool(loops.get(name, 0) > 0), default=_FOR_MAPS)
    ask("generate", family, "--size", _SIDE, "-o", "sample.maze")
    files = {}
    moves = samples.runs["moves"].iloc[0]
    for name in ("sample.svg", "sample.png"):
        ask("solve", "sample.maze", "--solver", ",".join(solvers), "--moves", moves, "--threads", 1, "--draw", name)
        files[Path(name).suffix[1:]] = (folder / name).read_bytes()
    caption = (
        f"The cells that each solver expands on one thread, in a {_SIDE}x{_SIDE} maze of {family} with seed 1. "
        "It was drawn for this report, and is no measurement."
    )
    return Drawing("exploration", "", caption, files, is_wide=True)


def exploration(samples: Samples, sources: list[Source]) -> list[Drawing]:
    """None if the program is missing, lacks the solvers, or cannot run them on such a maze."""
    if samples.task != "path" or samples.step_cost or len(samples.on_most_threads()) < 2:
        return []
    stored = [entry for source in sources for entry in source.manifest["sweep"].get("stored_generator") or []]
    try:
        with tempfile.TemporaryDirectory() as folder:
            return list(filter(None, [_draw(samples, stored, Path(folder))]))
    except (ImportError, OSError, subprocess.SubprocessError):
        return []
