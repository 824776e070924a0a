"""Tables as LaTeX floats that fit a two-column paper. They need booktabs and graphicx."""

import re
import textwrap
import unicodedata
from dataclasses import replace

from .table import TIE_MARK, Cell, Table

_LATEX = {c: "\\" + c for c in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "`": r"\textasciigrave{}",
    "×": r"$\times$",
    "µ": r"$\mu$",
    TIE_MARK: r"$^\dagger$",
}
_ACCENTS = {"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0308": '"', "\u030c": "v", "\u0327": "c"}


def latex_text(text: str) -> str:
    def escape(character: str) -> str:
        if character in _LATEX or " " <= character <= "~":
            return _LATEX.get(character, character)
        letter, *marks = list(unicodedata.normalize("NFD", character))
        if letter.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
            return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
        # The default fonts have nothing else.
        return " " if character.isspace() else f"(U+{ord(character):04X})"

    return re.sub(r"-(?=-)", "-{}", "".join(map(escape, text)))


# In characters of \footnotesize, about what a column of 3.15 inches and a page of 6.5 hold.
_ROOM = {"table": 50, "table*": 118}
_GAP = 2
_LONGEST_TEXT = 32
_LONGEST_STACKED_TEXT = 22
_LONGEST_HEADING_WORD = 18
_MOST_LINES = 44

Lines = list[str]


def _wrapped(text: str, length: int) -> Lines:
    """Breaks after a comma or a colon, or before a bracket, if that is enough."""
    lines = [""]
    for phrase in re.split(r"(?<=, )|(?<=:)|(?= \()", text):
        if len((lines[-1] + phrase).strip()) <= length:
            lines[-1] += phrase
        else:
            lines += textwrap.wrap(phrase, length, drop_whitespace=False, break_on_hyphens=len(phrase) > length + 1)
    return [line.strip() for line in lines if line.strip()] or [""]


def _heading_lines(title: str, width: int) -> Lines:
    longest_word = max(map(len, re.split("(?<=:)| ", title)))
    return _wrapped(title, max(width, 11, min(longest_word, _LONGEST_HEADING_WORD)))


def _cell_lines(cell: Cell, is_stacked: bool) -> Lines:
    if not cell.estimate:
        return _wrapped(cell.marked, _LONGEST_STACKED_TEXT if is_stacked else _LONGEST_TEXT)
    text = cell.text + TIE_MARK * cell.tied
    lines = text.replace(" [", "\n[").split("\n") if is_stacked else [text]
    return list(filter(None, [*lines, *_wrapped(f"({cell.note})" if text and cell.note else cell.note, 18)]))


class _Grid:
    """A table's text, broken into lines. The header is row 0.

    If the first of several keys is a family or a set that repeats, it heads sections and takes no column.
    """

    def __init__(self, table: Table, is_stacked: bool) -> None:
        self.sections = [""] * (len(table.rows) + 1)
        firsts = [row[0].text for row in table.rows]
        if table.keys > 1 and table.header[0] in ("Family", "Set") and 2 * len(set(firsts)) <= len(firsts):
            self.sections[1:] = firsts
            table = replace(table, header=table.header[1:], rows=[row[1:] for row in table.rows], keys=table.keys - 1)
        body = [[_cell_lines(cell, is_stacked) for cell in row] for row in table.rows]
        widths = [max((len(line) for row in body for line in row[i]), default=0) for i in range(len(table.header))]
        header = [_heading_lines(title, width) for title, width in zip(table.header, widths)]
        self.table = table
        self.rows = [header, *body]
        self.widths = [_GAP + max(width, *map(len, title)) for width, title in zip(widths, header)]

    def column_parts(self, room: int) -> list[list[int]]:
        """Each part repeats the keys."""
        keys = list(range(self.table.keys))
        parts = [list(keys)]
        for column in range(len(keys), len(self.widths)):
            if parts[-1] != keys and sum(self.widths[i] for i in [*parts[-1], column]) > room:
                parts.append(list(keys))
            parts[-1].append(column)
        return parts

    def row_parts(self, columns: list[int]) -> list[list[int]]:
        parts: list[list[int]] = [[]]
        lines = 0
        for row in range(1, len(self.rows)):
            height = max(len(self.rows[row][i]) for i in columns) + (self.sections[row] != self.sections[row - 1])
            if parts[-1] and lines + height > _MOST_LINES:
                parts, lines = [*parts, []], 0
            parts[-1].append(row)
            lines += height
        return parts

    def tabular(self, columns: list[int], rows: list[int]) -> Lines:
        sides = {i: "r" if any(row[i].estimate for row in self.table.rows) else "l" for i in columns}

        def cell(row: int, column: int) -> str:
            lines = [latex_text(line) for line in self.rows[row][column]]
            if row and self.table.rows[row - 1][column].best:
                lines = [rf"\textbf{{{line}}}" for line in lines]
            if len(lines) < 2:
                return "".join(lines)
            inner = rf"\begin{{tabular}}[{'t' if row else 'b'}]{{@{{}}{sides[column]}@{{}}}}"
            return inner + r"\\".join(lines) + r"\end{tabular}"

        def line(row: int) -> str:
            return " & ".join(cell(row, i) for i in columns) + r" \\"

        header, body = line(0), []
        for row in rows:
            if (section := self.sections[row]) and (row == rows[0] or section != self.sections[row - 1]):
                body += [r"\addlinespace[2pt]"] * (row != rows[0])
                for text in _wrapped(section, _ROOM["table"] - _GAP):
                    body.append(rf"\multicolumn{{{len(columns)}}}{{@{{}}l}}{{\itshape {latex_text(text)}}} \\")
            body.append(line(row))
        begin = rf"\begin{{tabular}}{{@{{}}{''.join(sides.values())}@{{}}}}"
        return [begin, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}%"]


def _arrange(table: Table) -> tuple[_Grid, str]:
    """In one column if that holds it, with intervals under their values if need be; else across the page."""
    flat, stacked = _Grid(table, False), _Grid(table, True)
    for grid, environment in ((flat, "table"), (stacked, "table"), (flat, "table*")):
        if sum(grid.widths) <= _ROOM[environment]:
            return grid, environment
    return stacked, "table*"


def _labels(table: Table, study: str, part: int) -> Lines:
    name = table.name + f"-{part + 1}" * bool(part)
    lines = [rf"\label{{tab:{'-'.join(filter(None, [study, name.strip('-')]))}}}"]
    if table.name:
        # Papers refer to this shorter label too. The first study in a document gets it.
        taken = f"mazebench tab:{name}"
        lines.append(
            rf"\ifcsname {taken}\endcsname\else\expandafter\gdef\csname {taken}\endcsname{{}}\label {{tab:{name}}}\fi"
        )
    return lines


def to_latex(table: Table, study: str) -> str:
    """What one float cannot hold goes on in further ones. `study` begins each label."""
    grid, environment = _arrange(table)
    parts = [(across, down) for across in grid.column_parts(_ROOM[environment]) for down in grid.row_parts(across)]
    # LaTeX holds about 50 floats that wait for their place, so each of these brings its own room.
    lines = [rf"\ifdefined\extrafloats\extrafloats{{{len(parts)}}}\fi"]
    for part, (across, down) in enumerate(parts):
        caption = table.full_caption if part == 0 else f"Continued. {table.caution}".strip()
        lines += [
            rf"\begin{{{environment}}}[tp]",
            r"\centering",
            rf"\caption{{{latex_text(caption)}}}",
            *_labels(table, study, part),
            r"\smallskip\footnotesize\setlength{\tabcolsep}{4pt}",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            *grid.tabular(across, down),
            "}",
            rf"\end{{{environment}}}",
        ]
    return "\n".join(lines) + "\n"
