"""Fast maze solvers, verified benchmarks, and their figures and tables.

The public names are those of `__all__`, and the functions of `figures`. They are imported on first use, so that
solving loads no plotting library, and `python -m mazebench` imports nothing while the current folder is on the path.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import figures
    from .answers import Answer
    from .bundling.bundle import bundle
    from .custom import plot, table
    from .errors import InputError
    from .mazes import Maze, generate, read_maze
    from .running import run
    from .serving import serve
    from .showing import draw
    from .solving import Solver, distances, solve
    from .sources import load

__all__ = ["Answer", "InputError", "Maze", "Solver", "bundle", "distances", "draw", "figures", "generate", "load"]
__all__ += ["plot", "read_maze", "run", "serve", "solve", "table"]
_MODULES = {
    **dict.fromkeys(["Maze", "generate", "read_maze"], ".mazes"),
    **dict.fromkeys(["Solver", "distances", "solve"], ".solving"),
    **dict.fromkeys(["plot", "table"], ".custom"),
    "Answer": ".answers",
    "InputError": ".errors",
    "bundle": ".bundling.bundle",
    "draw": ".showing",
    "load": ".sources",
    "run": ".running",
    "serve": ".serving",
}


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "figures":
        return import_module(".figures", __name__)
    # Kept, so that a call in a loop does not come here again.
    return globals().setdefault(name, getattr(import_module(_MODULES[name], __name__), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
