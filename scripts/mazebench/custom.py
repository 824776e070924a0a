"""`plot` and `table`: a figure or a table of any columns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib import pyplot
from matplotlib.axes import Axes

from .columns import CASE_KEY
from .errors import InputError, require_known
from .figures.columns import KINDS, Plot
from .quantities import is_timed, key_column, key_text, quantity, require_numbers
from .report.cautions import exported, row_cautions
from .report.table import Cell, Table, number_cell
from .report.tables import INTERVALS
from .selection import Selection, select
from .statistics.pivot import Pivot, Pooled
from .statistics.ratios import NAMED_RATIOS
from .statistics.samples import Samples
from .wording import listed, scope_of, what_is_expanded

Where = str | Sequence[str] | Mapping[str, Any] | None
_MOST_CELLS = 20_000
_OF_NAMED_RATIOS = " Speed-up, efficiency and overhead are geometric means of ratios paired by instance."


def _chosen_rows(samples: Samples, keys: Sequence[str]) -> tuple[Any, str]:
    """Which rows to use, and what the reader must know of how they are pooled."""
    runs, keep, notes = samples.runs, None, []
    within_cores = [c for c in samples.all_contestants if c not in samples.crowded]
    if samples.crowded and within_cores and "threads" not in keys and not samples.view.chose_threads:
        keep = ~pd.MultiIndex.from_frame(runs[["solver", "threads"]]).isin(list(samples.crowded))
        notes.append("Runs with more threads than cores are left out.")
    elif samples.crowded:
        notes.append(f"With more threads than cores: {listed(map(samples.label, samples.crowded), 3)}.")
    named = runs[list(dict.fromkeys([*keys, "solver", "threads"]))]
    named = (named if keep is None else named[keep]).drop_duplicates()
    named = named.assign(all=0)
    for things, apart in (("solvers", ["solver"]), ("thread counts", ["solver", "threads"])):
        shared = list(dict.fromkeys(["all", *keys, *apart[:-1]]))
        if named.drop_duplicates(list(dict.fromkeys([*shared, *apart]))).duplicated(shared).any():
            notes.append(f"Several {things} are pooled.")
    return keep, " ".join(notes)


def make_plot(samples: Samples, x: str | None, y: str | None, by: str | None, kind: str, caution: str = "") -> Plot:
    require_known("kind of plot", [kind], list(KINDS))
    if kind == "cactus":
        x, y = "", y or x
    if x is None or y is None:
        raise InputError(f"a {kind} plot needs --y" + " and --x" * (kind != "cactus"))
    require_known("column", filter(None, [x * (kind != "scatter"), by]), list(samples.runs.columns))
    require_numbers(samples, y)
    keep, note = _chosen_rows(samples, list(filter(None, [x * (kind != "scatter"), by])))
    notes = [note, scope_of(samples), caution]
    return Plot(samples, x, y, by or "", keep, note=" ".join(filter(None, notes)))


def _cell(pooled: Pooled | None, scale: float, is_stretch: bool) -> Cell:
    if pooled is None:
        return Cell("-")
    median = pooled.median
    cell = number_cell(median, scale, 4 if is_stretch else 3, interval=not is_stretch)
    is_exact = not median.has_interval or median.low == median.high
    if scale == 1 and not is_stretch and is_exact and median.value.is_integer():
        cell.text = f"{median.value:.0f}"
    return cell.with_shortfall(pooled.solved, pooled.problems)


def _table_keys(
    samples: Samples, rows: Sequence[str], columns: str | None, values: Sequence[str]
) -> tuple[list[str], list[pd.Series]]:
    names = [*rows, *filter(None, [columns])]
    if not rows or not values or len(set(names)) < len(names):
        raise InputError("a table needs --rows and --values, and takes a column once among --rows and --columns")
    keys = [key_column(samples, name) for name in names]
    for column in values:
        require_numbers(samples, column)
    return names, keys


def _heading(samples: Samples, column: str, value: Any) -> str:
    """A bare number would not say what it is of."""
    text = key_text(samples, column, value)
    return text if isinstance(value, str) else f"{quantity(samples, column).title.lower()} {text}"


def make_table(samples: Samples, rows: Sequence[str], columns: str | None, values: Sequence[str]) -> tuple[Table, str]:
    """With what the reader must know of how rows are pooled."""
    names, keys = _table_keys(samples, rows, columns, values)
    keep, note = _chosen_rows(samples, names)
    pivot = Pivot(samples, keys, keep)
    lines = list(dict.fromkeys(cell[: len(rows)] for cell in pivot.cells))
    across = Pivot(samples, keys[len(rows) :], keep).cells
    if len(lines) * len(across) > _MOST_CELLS:
        raise InputError(
            f"the table would have {len(lines) * len(across)} cells, and may have {_MOST_CELLS}; use --where"
        )

    quantities = {column: quantity(samples, column) for column in values}
    pooled = {column: pivot.pooled(column) for column in quantities}
    what = listed(q.label for q in quantities.values()) + (
        f", by {quantity(samples, columns).title.lower()}" if columns else ""
    )
    expanded = what_is_expanded(samples, samples.bounds) * ("expanded" in values)
    method = "The mean on each instance, and the median over the instances; a failure counts as infinite."
    method += " A/B is the ratio of two such means, and a failure leaves none." * any("/" in value for value in values)
    method += _OF_NAMED_RATIOS * bool(NAMED_RATIOS.keys() & set(values))
    method += " For path length over the shortest, both are geometric means." * ("stretch" in values)
    sentences = [f"{what}.", method, INTERVALS, expanded, scope_of(samples)]
    table = Table("", " ".join(filter(None, sentences)), [], keys=len(rows))
    table.is_timed = is_timed(values)
    table.header = [quantity(samples, name).title for name in rows]
    for column, own in quantities.items():
        for key in across:
            heading = [own.label] * (len(quantities) > 1 or not columns) + [
                _heading(samples, names[-1], v) for v in key
            ]
            table.header.append(": ".join(heading))
    for line in lines:
        cells = [Cell(key_text(samples, name, value)) for name, value in zip(rows, line)]
        for column, own in quantities.items():
            cells += [_cell(pooled[column].get(line + key), own.scale, column == "stretch") for key in across]
        table.rows.append(cells)
    return table, note


def _selected(
    runs: pd.DataFrame,
    values: Sequence[str | None],
    where: Where,
    solvers: Iterable[str],
    names: Mapping[str, str] | None,
) -> Samples:
    if runs.duplicated([*CASE_KEY, "query"]).any():
        raise InputError("some rows are there twice; to join runs, give their folders to mazebench.load")
    if isinstance(where, Mapping):
        lists = {
            key: wanted if isinstance(wanted, list | tuple | set | range) else [wanted] for key, wanted in where.items()
        }
        where = [f"{key}={','.join(map(str, wanted))}" for key, wanted in lists.items()]
    conditions = [where] if isinstance(where, str) else where or []
    order = solvers if isinstance(solvers, str) else ",".join(solvers)
    return select(runs, Selection(solvers=order, where=conditions, names=names or {}, values=values), by_set=True)


def plot(
    runs: pd.DataFrame,
    x: str | None = None,
    y: str | None = None,
    by: str | None = None,
    kind: str = "line",
    *,
    where: Where = None,
    solvers: Iterable[str] = (),
    names: Mapping[str, str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draws what `mazebench plot` draws, on `ax` or on new axes, and returns the axes."""
    samples = _selected(runs, [x, y], where, solvers, names)
    made = make_plot(samples, x, y, by, kind, exported(row_cautions(samples), is_timed([x, y])))
    return KINDS[kind](made, ax or pyplot.subplots(layout="constrained")[1])


def table(
    runs: pd.DataFrame,
    rows: str | Sequence[str],
    values: str | Sequence[str],
    columns: str | None = None,
    *,
    where: Where = None,
    solvers: Iterable[str] = (),
    names: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """The numbers of `mazebench table`, in the rows' own units, with `rows` as the index.

    Each value has its median, the `low` and `high` ends of its interval, and how many problems were `solved` of the
    `problems` that there are. With `columns`, that column's values are a second level of the header.
    """
    index, wanted = (text.split(",") if isinstance(text, str) else list(text) for text in (rows, values))
    samples = _selected(runs, wanted, where, solvers, names)
    keys, key_columns = _table_keys(samples, index, columns, wanted)
    keep, note = _chosen_rows(samples, keys)
    pivot = Pivot(samples, key_columns, keep)
    frame = pd.DataFrame(pivot.cells, columns=keys)
    solved = []
    for column in wanted:
        pooled = list(pivot.pooled(column).values())
        solved.append([p.solved for p in pooled])
        for part in ("value", "low", "high"):
            frame[column if part == "value" else f"{column} {part}"] = [getattr(p.median, part) for p in pooled]
    frame = frame.assign(solved=list(map(min, zip(*solved))), problems=[p.problems for p in pooled])
    for name in {"solver", "solver_name"} & set(keys):
        printed = frame[name].map(samples.name)
        frame[name] = pd.Categorical(printed, printed.unique())
    frame = frame.set_index(keys).unstack(columns) if columns else frame.set_index(keys)
    notes = [note, scope_of(samples), exported(row_cautions(samples), is_timed=True)]
    frame.attrs["notes"] = " ".join(filter(None, notes))
    return frame
