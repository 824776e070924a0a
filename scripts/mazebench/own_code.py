"""A user's class or function, alone or in a functools.partial, and the name that it has in results."""

import functools
import inspect
import re
from typing import Any

import numpy as np

from .errors import InputError


def _plain_word(value: Any) -> str | None:
    """None for a value that no short word tells apart, and for a path, which must stay out of results."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, tuple):
        words = [_plain_word(item) for item in value]
        return "_".join(map(str, words)) if words and all(words) else None
    if isinstance(value, bool):
        return str(value).lower()
    word = str(value) if isinstance(value, int | float | str | None) else getattr(value, "__name__", "")
    return word if re.fullmatch(r"[\w.+-]{1,40}", word) else None


class OwnCode:
    def __init__(self, given: Any, role: str) -> None:
        self.given = given
        self.keywords: dict[str, Any] = {}
        # A partial may have attributes of its own, which win.
        self._layers = [given]
        while isinstance(partial := self._layers[-1], functools.partial):
            if partial.args:
                raise InputError(f"give a {role}'s parameters to functools.partial by name, as in weight=2")
            self.keywords = {**partial.keywords, **self.keywords}
            self._layers.append(partial.func)
        self.inner = self._layers[-1]
        if not callable(self.inner):
            kinds = "a name, a class or a function" if role == "solver" else "a name or a function"
            raise InputError(f"a {role} must be {kinds}, not {given!r:.60}")
        self.name = str(self.attribute("__name__", type(self.inner).__name__)).strip("<>")
        if not re.fullmatch(r"\w[\w.+-]*", self.name):
            raise InputError(f"a {role}'s __name__ may have letters, digits and any of _.+-, unlike {self.name!r}")

    def attribute(self, name: str, default: Any) -> Any:
        return next((getattr(layer, name) for layer in self._layers if hasattr(layer, name)), default)

    @property
    def label(self) -> str:
        """As for a built-in one: "Mine:weight=2"."""
        from .pickling import digest

        # The letter keeps a hash from being read as a number.
        words = {key: _plain_word(value) or f"h{digest(value, self.name)[:8]}" for key, value in self.keywords.items()}
        return ":".join([self.name, *(f"{key}={words[key]}" for key in sorted(words))])

    @functools.cached_property
    def _signature(self) -> inspect.Signature:
        try:
            return inspect.signature(self.given)
        except ValueError:  # compiled code has none, and neither has a partial with a wrong keyword
            return inspect.signature(lambda *arguments, **keywords: None)

    @property
    def parameters(self) -> list[str]:
        return list(self._signature.parameters)

    @property
    def defaults(self) -> dict[str, str]:
        """Of the parameters that no partial sets."""
        free = (p for p in self._signature.parameters.values() if p.default is not p.empty)
        return {p.name: word for p in free if p.name not in self.keywords and (word := _plain_word(p.default))}

    def require_arguments(self, *names: str, **keywords: Any) -> None:
        try:
            inspect.signature(self.inner).bind(*names, **{**self.keywords, **keywords})
        except TypeError as error:
            raise InputError(f"{self.name} must take ({', '.join([*names, *keywords])}): {error}") from None
        except ValueError:
            pass


def require_distinct(labels: list[str], plural: str) -> None:
    if twice := [label for place, label in enumerate(labels) if label in labels[:place]]:
        raise InputError(f"two {plural} are named {twice[0]}; give each a __name__ of its own")
