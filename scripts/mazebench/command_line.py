"""`mazebench report`, `plot`, `table`, `compare` and `bundle`."""

import argparse
import gc
import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from .bundling.bundle import bundle
from .compare import compare
from .custom import make_plot, make_table
from .errors import InputError, require_known
from .figures.columns import KINDS
from .figures.lettering import lacking_fonts
from .figures.page import FORMATS, lay_out, paper_style, render
from .outputs import require_replaceable, save
from .quantities import is_timed, require_numbers
from .report.cautions import cautions, exported
from .report.write import TABLE_FORMATS, Options, study_name, table_text, write_report
from .results import read_folder, read_manifest
from .selection import Selection, select
from .sources import Results, Source, differ_in_teardown, read_results
from .statistics.samples import METRICS, Samples

_VALUES = "a column of numbers, A/B for two such, stretch, speedup, efficiency or overhead"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see --help")


def _names(text: str) -> list[str]:
    return text.split(",")


def _formats(text: str) -> list[str]:
    if not set(_names(text)) <= set(FORMATS):
        raise argparse.ArgumentTypeError(f"choose among {','.join(FORMATS)}")
    return _names(text)


def _percent(text: str) -> float:
    try:
        if 0 <= (value := float(text.removesuffix("%"))) < math.inf:
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a percentage from 0 up, not {text!r}")


def _add_command(commands: Any, name: str, summary: str, example: str) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        name,
        help=summary,
        description=summary,
        epilog=f"Example:\n  mazebench {name} {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if name == "bundle":
        return command
    command.set_defaults(metric="total", name=[], values=[], x=None, y=None)
    add = command.add_argument
    add("--solvers", default="", metavar="A,B", help="only these solvers, in this order")
    add("--families", default="", metavar="A,B", help="only these families or maps")
    add("--where", action="append", default=[], metavar="COLUMN=VALUE,...", help="only such rows; may be repeated")
    if name == "report":
        add("--metric", default="total", help="what ranks the solvers: total (default), search, prepare, or any column")
    if name == "compare":
        add("--metric", choices=METRICS, default="total", help="the time to use (default total)")
    if name != "compare":
        add("folders", nargs="+", metavar="DIR", help="results folders; LABEL=DIR names its solvers NAME@LABEL")
        add(
            "--name",
            action="append",
            default=[],
            metavar="SOLVER=TEXT",
            help="a solver's printed name; may be repeated",
        )
    if name in ("report", "plot"):
        add("--columns", type=int, choices=(1, 2), default=1, help="the width in a paper's columns (default 1)")
    return command


def _make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="mazebench")
    commands = parser.add_subparsers(dest="command", required=True)

    summary = "Draw figures, tables and report.html from results folders"
    add = _add_command(commands, "report", summary, "results/mine --solvers bfs,auto --name bfs=BFS").add_argument
    add("--baseline", metavar="SOLVER", help="what ratios are taken against (default bfs)")
    add("--baseline-metric", choices=METRICS, help="another time for the baseline alone")
    add("--formats", type=_formats, default=list(FORMATS), metavar="A,B", help="of the figures (default pdf,svg,png)")
    add("-o", "--output", type=Path, metavar="DIR", help="where to write (default the last results folder)")

    example = "results/mine --x cells --y total_s --by solver -o time.pdf"
    add = _add_command(commands, "plot", "Draw one column against another", example).add_argument
    add("--x", metavar="COLUMN", help="across; a cactus plot needs none")
    add("--y", metavar="COLUMN", help=f"upwards: {_VALUES}")
    add("--by", metavar="COLUMN", help="a series for each of its values")
    add("--kind", choices=KINDS, default="line", help="(default line)")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=".pdf, .svg or .png")

    example = "results/mine --rows solver --columns set --values search_s -o times.tex"
    add = _add_command(commands, "table", "Write a table of any columns", example).add_argument
    add("--rows", type=_names, required=True, metavar="COLUMN,...", help="a row for each combination of their values")
    add("--columns", metavar="COLUMN", help="a column for each of its values")
    add("--values", type=_names, required=True, metavar="COLUMN,...", help=f"each {_VALUES}")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=".tex, .md or .csv")

    summary = "Test for changes between two results folders"
    add = _add_command(commands, "compare", summary, "results/before results/after --fail-slower 5").add_argument
    add("first", type=Path, metavar="DIR_A")
    add("second", type=Path, metavar="DIR_B")
    gate = "exit 1 if a solver is missing, fails more, or is found slower by more than this"
    add("--fail-slower", type=_percent, metavar="PERCENT", help=gate)

    summary = "Pack a study for others to repeat, with nothing that names its author"
    add = _add_command(commands, "bundle", summary, "results/mine --source my-solver -o study.tar.gz").add_argument
    add("folders", nargs="+", type=Path, metavar="DIR", help="results folders")
    add("--source", type=Path, metavar="DIR", help="the folder of your solvers, scripts and notebooks")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=".tar.gz")
    return parser


def _extension(file: Path, known: Sequence[str]) -> str:
    if (extension := file.suffix.lower()[1:]) not in known:
        raise InputError(f"{file}: the name must end in one of {', '.join(f'.{own}' for own in known)}")
    require_replaceable(file)
    return extension


def _tell(warnings: Iterable[str], what: str, file: Path) -> int:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    print(f"{what}: {file}")
    return 0


def _chosen(results: Results, selection: Selection) -> Samples:
    return select(results.runs, selection, by_set=True, manifests=[source.manifest for source in results.sources])


def _compare(arguments: argparse.Namespace, selection: Selection) -> int:
    folders = arguments.first, arguments.second
    # Against a run that did not time it, the teardown would pass for a loss.
    is_mixed = bool(differ_in_teardown([Source(folder, "", read_manifest(folder)) for folder in folders]))
    before, after = (select(read_folder(folder, with_teardown=not is_mixed), selection) for folder in folders)
    return compare(arguments.first, arguments.second, before, after, arguments.fail_slower)


def _report(arguments: argparse.Namespace, selection: Selection) -> int:
    results = read_results(arguments.folders)
    is_time = arguments.metric in METRICS
    samples = _chosen(results, selection if is_time else replace(selection, metric="total"))
    if not is_time:
        require_known("metric or column", [arguments.metric], [*METRICS, *samples.runs.columns])
        require_numbers(samples, arguments.metric)
    options = Options(
        arguments.output or results.sources[-1].folder,
        arguments.baseline,
        arguments.baseline_metric or samples.metric,
        arguments.columns,
        arguments.formats,
        samples.time if is_time else arguments.metric,
    )
    page, warnings = write_report(results, samples, options)
    return _tell(warnings, "report", page)


def _plot(arguments: argparse.Namespace, selection: Selection) -> int:
    extension = _extension(arguments.output, FORMATS)
    results = read_results(arguments.folders)
    samples = _chosen(results, selection)
    plot = make_plot(samples, arguments.x, arguments.y, arguments.by, arguments.kind)
    found = cautions(samples, results)
    caution = exported(found, is_timed([plot.x, plot.y]))
    with paper_style(), lacking_fonts() as lacking:
        figure = lay_out(partial(KINDS[arguments.kind], plot), arguments.columns, caution)
        save(arguments.output, render(figure, [extension])[extension])
    return _tell([*(c.text for c in found), *filter(None, [plot.note]), *lacking], "plot", arguments.output)


def _table(arguments: argparse.Namespace, selection: Selection) -> int:
    extension = _extension(arguments.output, TABLE_FORMATS)
    results = read_results(arguments.folders)
    samples = _chosen(results, selection)
    table, note = make_table(samples, arguments.rows, arguments.columns, arguments.values)
    found = cautions(samples, results)
    table.caution = " ".join(filter(None, [exported(found, table.is_timed), note]))
    text = table_text(table, extension, study_name(arguments.output.with_suffix("")))
    save(arguments.output, text.encode(errors="replace"))
    return _tell([*(c.text for c in found), *filter(None, [note])], "table", arguments.output)


def _run(arguments: argparse.Namespace) -> int:
    if arguments.command == "bundle":
        return _tell([], "bundle", bundle(*arguments.folders, output=arguments.output, source=arguments.source))
    values = [*arguments.values, arguments.x, arguments.y]
    selection = Selection(
        arguments.solvers, arguments.families, arguments.where, arguments.name, arguments.metric, values
    )
    commands = {"report": _report, "plot": _plot, "table": _table, "compare": _compare}
    return commands[arguments.command](arguments, selection)


def main() -> int:
    # By default a tenth of the time would go to looking for cycles among the libraries' objects.
    gc.freeze()
    gc.set_threshold(100_000)
    try:
        return _run(_make_parser().parse_args())
    except (InputError, OSError, ImportError) as error:
        print("error:", *str(error).splitlines(), file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except KeyboardInterrupt:
        return 130
