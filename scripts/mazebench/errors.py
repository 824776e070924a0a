"""Bad input, and the message for a name that is not known."""

import difflib
from collections.abc import Iterable, Sequence


class InputError(ValueError):
    """Bad usage or bad input. The message is one line that names the place and the cause."""


def require_known(kind: str, names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            prefixed = [other for other in known if other.endswith(f".{name}")]
            longer = [other for other in known if name in other.split("-")]
            nearest = prefixed[:1] or longer or difflib.get_close_matches(name, known, n=1, cutoff=0.7)
            hint = f"did you mean {' or '.join(map(repr, nearest))}?" if nearest else f"it has {', '.join(known)}"
            raise InputError(f"the run has no {kind} {name!r}" + f"; {hint}" * bool(known))
