"""Users' text in a figure: never mathematics, in a font that has it, and wrapped to the room that there is."""

import contextlib
import textwrap
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

from matplotlib import font_manager, rcParams
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import TextToPath

# In points. It is still 7 when a figure is scaled to the narrowest usual column, of 3.15 inches.
SMALL = 7.5
_MEASURE = TextToPath()


class FontWarning(UserWarning):
    """A figure shows empty boxes for some characters."""


def _has(font_file: str, character: str) -> bool:
    try:
        font = font_manager.get_font(font_file)
    except (OSError, RuntimeError):
        return False
    return bool(font.scalable and font.get_char_index(ord(character)))


@cache
def _installed_fonts() -> list[Any]:
    """matplotlib's own list may be older than a font. Its Last Resort font has only boxes."""
    manager = font_manager.fontManager
    for file in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with contextlib.suppress(Exception):
            manager.addfont(file)
    fonts = (font for font in manager.ttflist if not font.name.startswith("Last Resort"))
    return sorted(fonts, key=lambda font: (font.style != "normal", "Mono" in font.name, font.name, font.fname))


@cache
def _family_with(character: str) -> str | None:
    return next((font.name for font in _installed_fonts() if _has(font.fname, character)), None)


def _families_for(text: str) -> list[str]:
    """The user's typefaces, and then installed ones that have what those lack."""
    families = list(rcParams["font.family"])
    usual = font_manager.findfont(FontProperties())
    lacking = [c for c in dict.fromkeys(text) if not c.isascii() and not _has(usual, c)]
    for character in lacking:
        if (family := _family_with(character)) is None:
            warnings.warn(
                f"No installed font has {character!r}, so figures show a box for it. Install one that has, "
                "such as Noto, or choose another name with --name.",
                FontWarning,
            )
            break
        families += [family] * (family not in families)
    return families


def choose_fonts(artist: Any) -> None:
    for text in artist.findobj(Text):
        if not text.get_text().isascii():
            text.set_fontfamily(_families_for(text.get_text()))


@contextlib.contextmanager
def lacking_fonts() -> Iterator[list[str]]:
    """Gives the first FontWarning as a sentence, in place of matplotlib's own for each character."""
    sentences: list[str] = []
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always", FontWarning)
        warnings.filterwarnings("ignore", message="Glyph .* missing")
        yield sentences
    sentences += [str(warning.message) for warning in heard if warning.category is FontWarning][:1]
    for other in (warning for warning in heard if warning.category is not FontWarning):
        warnings.showwarning(other.message, other.category, other.filename, other.lineno)


def plain(text: str) -> str:
    """Keeps a user's name from being read as mathematics, or hidden for its leading underscore."""
    text = "".join(c if c.isprintable() else " " for c in text)
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")


def width_of(text: str, size: float = SMALL) -> float:
    """In points, of the longest line."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        font = FontProperties(size=size, family=None if text.isascii() else _families_for(text))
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
