"""A table, and its forms in Markdown and CSV. Users' names stay text in each."""

import csv
import io
import math
import re
from dataclasses import dataclass, field

from ..statistics.intervals import Estimate

TIE_MARK = "†"


@dataclass
class Cell:
    text: str
    estimate: Estimate | None = None  # for CSV and for sorting
    best: bool = False
    tied: bool = False
    note: str = ""  # why the number is no plain result; in CSV it has a column of its own

    @property
    def marked(self) -> str:
        text = self.text + TIE_MARK * self.tied
        return f"{text} ({self.note})" if text and self.note else text or self.note

    def with_shortfall(self, solved: int, problems: int) -> "Cell":
        """Says how many problems were solved, if that is not all."""
        if solved < problems:
            self.note = f"solved {solved} of {problems}"
            self.text = self.text if self.estimate and math.isfinite(self.estimate.value) else ""
        return self


@dataclass
class Table:
    name: str
    caption: str
    header: list[str]
    rows: list[list[Cell]] = field(default_factory=list)
    keys: int = 1  # the leading columns that say what a row is
    is_timed: bool = True
    caution: str = ""  # the run's warnings that bear on it

    @property
    def full_caption(self) -> str:
        return f"{self.caption} {self.caution}".strip()


def rounded(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0.0:.{max(0, decimals)}f}"


def significant(value: float, digits: int) -> str:
    return rounded(value, digits - 1 - math.floor(math.log10(abs(value))) if value else 0)


def number_cell(estimate: Estimate, scale: float = 1.0, digits: int = 2, interval: bool = True) -> Cell:
    """Shows a third digit only where the interval is narrow enough to support it."""
    value, low, high = (scale * part for part in (estimate.value, estimate.low, estimate.high))
    scaled = Estimate(value, low, high, estimate.samples)
    if not math.isfinite(value):
        return Cell(estimate.failure if math.isinf(value) else "-", scaled)
    if not estimate.has_interval or not interval:
        return Cell(significant(value, digits), scaled)
    magnitude = math.floor(math.log10(max(abs(value), abs(low), 1e-12)))
    decimals = (2 if high - low < 10**magnitude / 2 else 1) - magnitude
    top = estimate.failure if math.isinf(high) else rounded(high, decimals)
    return Cell(f"{rounded(value, decimals)} [{rounded(low, decimals)}, {top}]", scaled)


def stretch_text(ratio: float) -> str:
    """Two digits of what a path has over the shortest: 1.024, 1.35, 4.2 or 49."""
    return "1" if ratio == 1 else significant(ratio, 4 if ratio < 1.1 else 3 if ratio < 2 else 2)


def count_cell(value: float) -> Cell:
    return Cell("-" if math.isnan(value) else f"{value:.0f}", Estimate(value))


def range_text(estimate: Estimate) -> str:
    return " to ".join(significant(end, 3 if abs(end) >= 1 else 2) for end in (estimate.least, estimate.most))


def markdown_text(text: str) -> str:
    text = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"([\\`*_|~$]|\](?=[(\[]))", r"\\\1", text)


def to_markdown(table: Table) -> str:
    rows = [[markdown_text(title) for title in table.header], ["---"] * len(table.header)]
    rows += [
        [("**{}**" if cell.best else "{}").format(markdown_text(cell.marked)) for cell in row] for row in table.rows
    ]
    return markdown_text(table.full_caption) + "\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def to_csv(table: Table) -> str:
    """Numbers are not rounded here, and each end of an interval has a column of its own."""
    header: list[str] = []
    rows: list[list[str | float]] = [[] for _ in table.rows]
    for i, title in enumerate(table.header):
        estimates = [row[i].estimate for row in table.rows]
        parts = ("value", "low", "high") if any(e and e.has_interval for e in estimates) else ("value",)
        header += [title if part == "value" else f"{title} {part}" for part in parts]
        for out, row, estimate in zip(rows, table.rows, estimates):
            out += [getattr(estimate, part) if estimate else row[i].text * (part == "value") for part in parts]
    for i, title in enumerate(table.header):
        if any(row[i].note for row in table.rows):
            header.append(f"{title} note")
            for out, row in zip(rows, table.rows):
                out.append(row[i].note)
    if table.caution:
        header.append("Caution")
        rows = [[*row, table.caution.removeprefix("Caution: ")] for row in rows]

    def safe(value: str | float) -> str:
        if not isinstance(value, str):
            return "" if math.isnan(value) else f"{value:.10g}"
        # A spreadsheet would run it as a formula.
        return "'" + value if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [[safe(title) for title in header], *([safe(v) for v in row] for row in rows)]
    )
    return text.getvalue()
