"""Puts a report together."""

import base64
import re
from dataclasses import dataclass
from pathlib import Path

import jinja2

from ..errors import require_known
from ..figures.lettering import lacking_fonts
from ..outputs import save_report
from ..sources import Results, Source
from ..statistics.ranking import by_interest
from ..statistics.samples import Contestant, Samples
from ..wording import DEFAULT_ENDS, scope_of
from . import index_tables, parallelism, study_tables, tables
from .cautions import Caution, cautions, exported, report_cautions
from .drawing import MOST_FAMILIES, draw_figures
from .exploration import exploration
from .findings import findings
from .latex import latex_text, to_latex
from .methods import methods
from .ranking import ranking
from .sections import sections
from .table import Table, markdown_text, to_csv, to_markdown

TABLE_FORMATS = ("tex", "md", "csv")


@dataclass(frozen=True)
class Options:
    output: Path
    baseline: str | None
    baseline_metric: str
    columns: int
    formats: list[str]
    ranked_column: str


def _baseline(samples: Samples, name: str | None) -> Contestant | None:
    """On its fewest threads. The default is bfs if it takes all the problems, or else the first solver that is fit."""
    solvers = [contestant.solver for contestant in samples.contestants]
    require_known("measured solver", [name] if name else [], solvers)
    groups = samples.largest_groups()
    if name or ("bfs" in solvers and all(samples.get(group, Contestant("bfs", 1)) for group in groups)):
        return samples.contestants[solvers.index(name or "bfs")]

    def is_unfit(contestant: Contestant) -> bool:
        return samples.used_extra_cpu(groups, contestant) or not all(samples.ranking(g, [contestant]) for g in groups)

    ranked = sorted(
        samples.headline, key=lambda c: (is_unfit(c), c.solver in samples.own, c.solver in samples.parallel)
    )
    return ranked[0] if ranked else None


def _make_tables(samples: Samples, baseline: Contestant | None, options: Options) -> list[Table]:
    """Leaves out those that the run gives nothing for."""
    made = [tables.times(samples)]
    if baseline:
        made += [ranking(samples, baseline, options.ranked_column)] * (len(samples.on_most_threads()) > 1)
        made.append(tables.ratios(samples, baseline, options.baseline_metric))
    makers = [study_tables.query_times, index_tables.indexes, index_tables.break_even]
    makers += [study_tables.coverage, tables.path_quality, tables.speedup]
    makers += [study_tables.own_scaling, parallelism.losses_table, parallelism.phases_table]
    makers += [tables.expansions, tables.memory, tables.memory_beyond_startup]
    makers += [tables.growth, tables.structure, tables.solvable, tables.all_sizes]
    made += [make(samples) for make in (*makers, study_tables.each_map, tables.failures)]
    return [table for table in made if table.rows]


def study_name(place: Path) -> str:
    """For LaTeX's labels: the path from the current folder, or else its last two names."""
    path = place.resolve()
    is_below = path.is_relative_to(Path.cwd()) and path != Path.cwd()
    names = path.relative_to(Path.cwd()).parts if is_below else path.parts[-2:]
    parts = [name for name in names if name != Path.home().name]
    return re.sub("[^A-Za-z0-9]+", "-", "-".join(parts)).strip("-")


def table_text(table: Table, extension: str, study: str) -> str:
    if extension == "tex":
        return to_latex(table, study)
    return to_markdown(table) if extension == "md" else to_csv(table)


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _pictures(source: Source, samples: Samples) -> dict[str, str]:
    """A map's picture is filed under its instance, and a generator's under its family."""
    names = source.manifest.get("pictures", {})
    firsts = samples.runs[["instance", "family"]].assign(label=samples.row_maps).drop_duplicates("label")
    found = {}
    for instance, family, label in firsts.head(4 * MOST_FAMILIES).itertuples(index=False):
        # Format 1 has one picture for all maps of a name.
        file = source.folder / "mazes" / Path(names.get(instance, names.get(family, "") * (label == family))).name
        if file.is_file():
            found[label] = _data_url("image/png", file.read_bytes())
    return found


def _setup(source: Source, samples: Samples) -> dict[str, str]:
    return {
        f"{part}.{key}": samples.view.anonymous.paths(str(value))
        for part in ("machine", "build", "builds", "sweep", "environment")
        for key, value in (source.manifest.get(part) or {}).items()
        if value is not None and value != [] and key != "host"
    }


def write_report(results: Results, samples: Samples, options: Options) -> tuple[Path, list[str]]:
    """Returns the page and the warnings."""
    baseline = _baseline(samples, options.baseline)
    output, formats, baseline_metric = options.output, options.formats, options.baseline_metric
    if not samples.view.order:
        samples.by_interest = by_interest(samples, options.ranked_column, baseline)

    found = [*cautions(samples, results), *report_cautions(samples)]
    if len(samples.families) > MOST_FAMILIES:
        found.append(Caution(f"Only the first {MOST_FAMILIES} families have figures; choose others with --families."))
    paragraph = samples.view.anonymous.paths(methods(samples, results.sources))
    texts = {"tables/methods.tex": latex_text(paragraph) + "\n", "tables/methods.md": markdown_text(paragraph) + "\n"}
    sweep = results.sources[0].manifest["sweep"]
    has_default_ends = not any(sweep.get(key) for key in ("farthest", "corners", "random_queries"))
    ends_rule = f"A generated maze's ends are {DEFAULT_ENDS}." * has_default_ends
    scope = scope_of(samples, ends_rule)
    made = _make_tables(samples, baseline, options)
    for table in made:
        table.caption = f"{table.caption} {scope}".strip()
        table.caution = exported(found, table.is_timed)
        for extension in TABLE_FORMATS:
            texts[f"tables/{table.name}.{extension}"] = table_text(table, extension, study_name(output))
    with lacking_fonts() as lacking:
        drawings = draw_figures(samples, baseline, options.ranked_column, found, ends_rule, options.columns, formats)
    drawings += exploration(samples, results.sources)
    warnings = [*(caution.text for caution in found), *lacking]

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
    )
    environment.globals["data_url"] = _data_url
    texts["report.html"] = environment.get_template("template.html").render(
        title=", ".join(source.name for source in results.sources),
        findings=[*findings(samples, baseline, baseline_metric, options.ranked_column), *filter(None, [scope])],
        warnings=warnings,
        sections=sections(drawings, made),
        tables=made,
        pictures=_pictures(results.sources[0], samples),
        methods=paragraph,
        setups=[(source.name, _setup(source, samples)) for source in results.sources],
        columns=options.columns,
    )
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    files |= {f"figures/{d.name}.{kind}": d.files[kind] for d in drawings for kind in formats if kind in d.files}
    save_report(output, files)
    return output / "report.html", warnings
