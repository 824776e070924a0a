"""Statistics, figures and tables for mazebench results.

The public names are `load`, `InputError` and the functions of `figures`.
"""

from . import figures
from .results import InputError, load

__all__ = ["InputError", "figures", "load"]
