"""Lays a figure out at a paper's size, and saves it."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import matplotlib.style
import matplotlib.transforms
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .lettering import SMALL, choose_fonts, plain, wrapped

FORMATS = ("pdf", "svg", "png")
# Inches, as in common two-column templates.
COLUMN_WIDTHS = {1: 3.33, 2: 7.0}
_PAPER_STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,
    "ps.fonttype": 42,
    "svg.hashsalt": "mazebench",
    "savefig.dpi": 200,
}
# Without a date, the same results give the same files.
_METADATA: dict[str, Any] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}, "png": {}}


@contextmanager
def paper_style() -> Iterator[None]:
    """Of the user's matplotlibrc only the typefaces are kept: the rest could cut a legend off, or shrink the text."""
    faces = {key: matplotlib.rcParams[key] for key in ("font.family", "font.serif", "font.sans-serif")}
    with matplotlib.style.context(["default", _PAPER_STYLE | faces]):
        yield


def lay_out(draw: Callable[..., Any], columns: int, caution: str = "", panels: int = 1) -> Figure:
    """Calls draw(ax=...), with a list of axes if there are several. The legend is the last one's.

    The figure grows by what the legend and the caution need, so the axes have one size with any number of solvers.
    """
    width = COLUMN_WIDTHS[columns]
    height = 2.9 if columns == 2 else 2.5 if panels == 1 else 1.55 * panels
    figure = Figure(figsize=(width, height), layout="constrained")
    renderer = FigureCanvasAgg(figure).get_renderer()
    axes = list(figure.subplots(*((panels, 1) if columns == 1 else (1, panels)), squeeze=False).flat)
    draw(ax=axes if panels > 1 else axes[0])
    height = figure.get_figheight()

    below = 0.0
    if caution:
        text = figure.text(0.5, 0, wrapped(plain(caution), 72 * width - 12), size=SMALL, style="italic", ha="center")
        text.set(va="bottom", in_layout=False, y=0.03, transform=_inches_up(figure))
        choose_fonts(text)
        below += text.get_window_extent(renderer).height / figure.dpi + 0.08
    if legend := axes[-1].get_legend():
        legend_height = legend.get_window_extent(renderer).height / figure.dpi
        if columns == 2 and panels == 1:
            height = max(height, legend_height + 0.7)
        else:
            # Centred on the page and not on the axes, a wide legend leaves them their width.
            below += legend_height + 0.05
            legend.set_in_layout(False)
            legend.borderaxespad = 0
            legend.set_bbox_to_anchor((0.5, below), _inches_up(figure))
    figure.set_figheight(height + below)
    figure.set_layout_engine("constrained", rect=(0, below / (height + below), 1, height / (height + below)))
    return figure


def _inches_up(figure: Figure) -> Any:
    """Across in shares of the width, and up in inches."""
    return matplotlib.transforms.blended_transform_factory(figure.transFigure, figure.dpi_scale_trans)


def render(figure: Figure, formats: Sequence[str]) -> dict[str, bytes]:
    files = {}
    for extension in dict.fromkeys(formats):
        content = io.BytesIO()
        figure.savefig(content, format=extension, metadata=_METADATA[extension])
        files[extension] = content.getvalue()
        # The first save has placed everything; doing that again would take most of the time.
        # With "none", matplotlib would keep a placeholder, and draw each figure twice.
        figure.set_layout_engine(None)
    return files
