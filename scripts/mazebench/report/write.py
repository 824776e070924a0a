"""Puts a report together."""

import base64
import json
from dataclasses import dataclass
from pathlib import Path

import jinja2

from ..results import Manifest, read_manifest
from ..statistics.samples import Contestant, Samples, require_known
from . import prose
from .drawing import MOST_FAMILIES, draw_figures
from .table import latex_text, markdown_text, to_csv, to_latex, to_markdown
from .tables import make_tables

# Lists what the last report wrote, so that the next one removes those files and no others.
_INDEX = ".report-files.json"


@dataclass(frozen=True)
class Options:
    output: Path
    baseline: str | None
    baseline_metric: str
    columns: int
    formats: list[str]


def _baseline(samples: Samples, name: str | None) -> Contestant | None:
    """On its fewest threads. The default is bfs, or else the first solver of the sweep."""
    solvers = [contestant.solver for contestant in samples.contestants]
    require_known("measured solver", [name] if name else [], solvers)
    name = name or ("bfs" if "bfs" in solvers else None)
    return next((contestant for contestant in samples.contestants if name in (None, contestant.solver)), None)


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _pictures(folder: Path, manifest: Manifest, families: list[str]) -> dict[str, str]:
    names = {family: name for family, name in manifest.get("pictures", {}).items() if family in families}
    files = {family: folder / "mazes" / Path(name).name for family, name in names.items()}
    return {family: _data_url("image/png", file.read_bytes()) for family, file in files.items() if file.is_file()}


def _remove_stale(output: Path, written: list[str]) -> None:
    index = output / _INDEX
    earlier = set(json.loads(index.read_text())) if index.exists() else set()
    for file in [*output.glob("figures/*"), *output.glob("tables/*")]:
        if str(file.relative_to(output)) in earlier - set(written):
            file.unlink()
    index.write_text(json.dumps(written))


def write_report(folder: Path, samples: Samples, options: Options) -> tuple[Path, list[str]]:
    """Returns the page and the warnings."""
    manifest = read_manifest(folder)
    baseline = _baseline(samples, options.baseline)
    output, formats, baseline_metric = options.output, options.formats, options.baseline_metric
    for part in ("figures", "tables"):
        (output / part).mkdir(parents=True, exist_ok=True)

    methods = prose.methods(samples, manifest)
    texts = {"tables/methods.tex": latex_text(methods) + "\n", "tables/methods.md": markdown_text(methods) + "\n"}
    tables = make_tables(samples, baseline, baseline_metric)
    for table in tables:
        for extension, render in (("tex", to_latex), ("md", to_markdown), ("csv", to_csv)):
            texts[f"tables/{table.name}.{extension}"] = render(table)
    drawings = draw_figures(samples, output / "figures", options.columns, formats)
    warnings = prose.warnings(samples, manifest)
    if len(samples.families) > MOST_FAMILIES:
        warnings.append(f"Only the first {MOST_FAMILIES} families have figures; choose others with --families.")

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
    )
    environment.globals["data_url"] = _data_url
    texts["report.html"] = environment.get_template("template.html").render(
        title=folder.resolve().name,
        findings=prose.findings(samples, baseline, baseline_metric),
        warnings=warnings,
        drawings=drawings,
        tables=tables,
        pictures=_pictures(folder, manifest, samples.families[: 4 * MOST_FAMILIES]),
        methods=methods,
        manifest=manifest,
        columns=options.columns,
    )
    for name, text in texts.items():
        (output / name).write_text(text, encoding="utf-8", errors="replace")
    _remove_stale(output, [*texts, *(f"figures/{d.name}.{extension}" for d in drawings for extension in formats)])
    return output / "report.html", warnings
