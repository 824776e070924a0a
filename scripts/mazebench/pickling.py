"""Sends a Python solver to a new process, as it is now.

A class from a notebook travels whole. One from a module is imported there, so that the module sets itself up, and is
then given what has changed here since: its attributes, its code, and the variables that its code names.
"""

import contextlib
import hashlib
import io
import os
import pickle
import re
import sys
import sysconfig
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from .class_store import store
from .errors import InputError
from .own_solvers import OwnSolver

# The current folder comes first on the path, where a file must not stand in for a library.
_SERVE = (
    "import sys; sys.path[0] = sys.argv[1]; from mazebench.class_store import serve_stored; serve_stored(sys.argv[-1])"
)
_PACKAGE = Path(__file__).resolve().parent
_BOOKKEEPING = {"__dict__", "__weakref__", "__module__", "__doc__", "__slots__", "__slotnames__", "__firstlineno__"}
# An owner, the name of one of its attributes, and the value.
Setting = tuple[Any, str, Any]


class _Essence(cloudpickle.CloudPickler):  # type: ignore[misc]
    """Leaves out what differs between two starts of one notebook: where the code stood, and a class's random tag."""

    def __init__(self) -> None:
        self.output = io.BytesIO()
        self.parts: list[Any] = []
        super().__init__(self.output)

    def persistent_id(self, thing: Any) -> str | None:
        """A set's order changes from one process to the next."""
        if not isinstance(thing, set | frozenset):
            return None
        return repr(sorted(repr(item) if isinstance(item, int | str) else _Essence().digest(item) for item in thing))

    def digest(self, thing: Any) -> str:
        self.dump(thing)
        return hashlib.sha256(self.output.getvalue()).hexdigest()[:16]

    def reducer_override(self, thing: Any) -> Any:
        self.parts.append(thing)
        if isinstance(thing, CodeType):
            return tuple, ([thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames, thing.co_freevars],)
        parts = super().reducer_override(thing)
        if not isinstance(thing, type) or parts is NotImplemented:
            return parts
        arguments = tuple(a for a in parts[1] if not (isinstance(a, str) and re.fullmatch("[0-9a-f]{32}", a)))
        state = parts[2:]
        if state and isinstance(state[0], tuple):
            own, slots = state[0]
            state = (
                ({k: v for k, v in own.items() if k not in ("__firstlineno__", "__slotnames__")}, slots),
                *state[1:],
            )
        return parts[0], arguments, *state


def _own_module(thing: Any) -> ModuleType | None:
    """The module that it is or comes from, unless that is the main one or an installed library."""
    name = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", None)
    module = sys.modules.get(name) if isinstance(name, str) and name != "__main__" else None
    libraries = (sysconfig.get_path("stdlib"), str(_PACKAGE))
    file = os.path.realpath(getattr(module, "__file__", None) or libraries[1])
    return None if file.startswith(libraries) or re.search("/(site|dist)-packages/", file) else module


def _own_modules(things: list[Any]) -> list[ModuleType]:
    """Those that these come from, and those that they use."""
    found: dict[str, ModuleType] = {}
    while things:
        if (module := _own_module(things.pop())) and module.__name__ not in found:
            found[module.__name__] = module
            things += [own for key, own in vars(module).items() if not key.startswith("__")]
    return [found[name] for name in sorted(found)]


def _names_in(code: CodeType) -> set[str]:
    """With its strings, which getattr may take as names."""
    names = {*code.co_names, *(text for text in code.co_consts if isinstance(text, str))}
    return names.union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _is_imported_by_name(thing: Any) -> bool:
    found: Any = _own_module(thing)
    for name in thing.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is thing


class _Settings:
    """The state of the user's modules, classes and functions that a solver can reach."""

    def __init__(self, solver: Any) -> None:
        self.found: list[Setting] = []
        self.modules: list[ModuleType] = []
        self._taken_apart: list[Any] = []
        self._names: set[str] = set()
        self._visit(solver)
        taken: set[tuple[str, str]] = set()
        # Each variable may lead to more code, and so to more names.
        while variables := [
            (module, name)
            for module in self.modules
            for name in sorted(self._names & vars(module).keys())
            if not name.startswith("__") and (module.__name__, name) not in taken
        ]:
            for module, name in variables:
                taken.add((module.__name__, name))
                self._add(module, name, vars(module)[name])

    def _add(self, owner: Any, name: str, value: Any) -> None:
        try:
            self._visit(value)
        except Exception:  # such as a lock or a loaded library, which the import makes anew
            return
        self.found.append((owner, name, value))

    def _visit(self, thing: Any) -> None:
        (essence := _Essence()).digest(thing)
        for part in essence.parts:
            if isinstance(part, CodeType):
                self._names |= _names_in(part)
            if (module := _own_module(part)) and module not in self.modules:
                self.modules.append(module)
            if isinstance(part, type | FunctionType) and _is_imported_by_name(part) and part not in self._taken_apart:
                self._taken_apart.append(part)
                self._take_apart(part)
        # A module that a function imports is only a name in its code.
        named = (sys.modules.get(name) for name in sorted(self._names & sys.modules.keys()))
        self.modules += dict.fromkeys(own for own in map(_own_module, named) if own and own not in self.modules)

    @property
    def environment(self) -> list[tuple[str, str]]:
        """The variables that its code may read."""
        is_read = self._names & {"environ", "getenv"}
        return [(name, os.environ[name]) for name in sorted(self._names & os.environ.keys()) if is_read]

    def _take_apart(self, thing: type | FunctionType) -> None:
        if isinstance(thing, FunctionType):
            for name in ("__code__", "__defaults__", "__kwdefaults__"):
                self._add(thing, name, getattr(thing, name))
            return
        for base in thing.__bases__:
            self._visit(base)
        for name in sorted(vars(thing).keys() - _BOOKKEEPING) if not issubclass(thing, Enum) else []:
            self._add(thing, name, vars(thing)[name])


def restore(settings: list[Setting]) -> None:
    """What the import has made the same stays, since other objects may refer to it."""
    for owner, name, value in settings:
        with contextlib.suppress(Exception):
            own = getattr(owner, name) if isinstance(owner, FunctionType) else vars(owner)[name]
            if _Essence().digest(own) == _Essence().digest(value):
                continue
        setattr(owner, name, value)


@contextlib.contextmanager
def _sending(owner: str) -> Iterator[None]:
    try:
        yield
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"{owner} uses something that cannot be sent to another process: {error}") from error


def digest(value: Any, owner: str) -> str:
    with _sending(owner):
        return _Essence().digest(value)


class StoredSolver:
    """Its stored name holds a hash of its code and its state, so that a resumed run notices a change."""

    def __init__(self, own: OwnSolver) -> None:
        solver, self.label = own.given, own.label
        with _sending(own.name):
            settings = _Settings(solver)
            self._pickled = cloudpickle.dumps((solver, settings.found))
        # Naming a module's file gets it into the manifest, with its hash.
        sources = [os.path.abspath(str(module.__file__)) for module in _own_modules([*settings.modules])]
        words = [sys.executable, "-c", _SERVE, str(_PACKAGE.parent), *sources]
        parts = [_Essence().digest(part) for part in (solver, *settings.found, *settings.environment)]
        self._stored_name = f"{own.name}-" + hashlib.sha256(repr([*words, *parts]).encode()).hexdigest()[:16]
        self.command = [*words, self._stored_name]

    def store(self) -> None:
        store(self._stored_name, self._pickled)
