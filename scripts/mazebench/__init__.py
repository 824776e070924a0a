"""Statistics, figures and tables for mazebench results.

The public names are `load`, `plot`, `table`, `InputError` and the functions of `figures`. They are imported on first
use, so that `python -m mazebench` imports nothing while the current folder is on the path.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import figures
    from .custom import plot, table
    from .errors import InputError
    from .sources import load

__all__ = ["InputError", "figures", "load", "plot", "table"]
_MODULES = {"InputError": ".errors", "load": ".sources", "plot": ".custom", "table": ".custom"}


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "figures":
        return import_module(".figures", __name__)
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
