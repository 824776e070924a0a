"""Users' text in a figure: never mathematics, and wrapped to the room that there is."""

import textwrap
import warnings

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

# In points. It is still 7 when a figure is scaled to the narrowest usual column, of 3.15 inches.
SMALL = 7.5
_MEASURE = TextToPath()


def plain(text: str) -> str:
    """Keeps a user's name from being read as mathematics, or hidden for its leading underscore."""
    text = "".join(c if c.isprintable() else " " for c in text)
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")


def width_of(text: str, size: float = SMALL) -> float:
    """In points, of the longest line."""
    font = FontProperties(size=size)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        lines = [line for line in text.split("\n") if line.strip()]
        return max((_MEASURE.get_text_width_height_descent(line, font, False)[0] for line in lines), default=0)


def wrapped(text: str, room: float, size: float = SMALL) -> str:
    """Breaks lines at blanks, and within a word only if that is too long. The text is what `plain` returns."""
    if "\n" in text:
        return "\n".join(wrapped(line, room, size) for line in text.split("\n"))
    fitted, length = text, len(text)
    longest_word = max(map(len, text.split()), default=0)
    while length > 8 and (width := width_of(fitted, size)) > room:
        length = min(length - 1, int(length * room / width) + 2)
        # A line must not end between a $ and its backslash.
        lines = textwrap.wrap(text.replace(r"\$", "$"), length, break_on_hyphens=longest_word > length)
        fitted = "\n".join(lines).replace("$", r"\$")
    return fitted
