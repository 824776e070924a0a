"""A bundle's README and its list of Python packages."""

import re
import shlex
from collections.abc import Iterable
from importlib import metadata

from ..report.table import markdown_text
from ..results import Manifest
from .repeating import Repetition
from .source_code import SourceCode

_ANALYSIS = ("cloudpickle", "jinja2", "matplotlib", "numpy", "pandas", "scipy")
_ALWAYS_LEFT_OUT = [
    "The names of the author, machines and folders. Hosts are numbered, and a set of maps may be called `maps`.",
    "All of a results folder but its rows, its manifest and its mazes. The report was drawn anew, with the defaults.",
]


def requirements(source: SourceCode | None) -> str:
    """Those of the analysis and those that the source imports, as they are installed here."""
    code = source.python if source else {}
    modules = {name for text in code.values() for name in re.findall(r"(?m)^\s*(?:from|import) +(\w+)", text)}
    providers = metadata.packages_distributions()
    names = {name.lower() for module in {*_ANALYSIS, *modules} - {"mazebench"} for name in providers.get(module, [])}
    lines = [f"{name}=={metadata.version(name)}" for name in sorted(names)]
    lines += [name for name in _ANALYSIS if name not in names]
    lines += ["ipykernel", "nbconvert"] * any(place.endswith(".ipynb") for place in code)
    return "\n".join(lines) + "\n"


def _commands(lines: Iterable[str]) -> str:
    return "\n".join(["```sh", *lines, "```"])


def _items(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _named(names: Iterable[str]) -> str:
    return ", ".join(map(markdown_text, dict.fromkeys(names)))


def _start_of(study: str) -> str:
    folder, _, name = study.rpartition("/")
    program = "python3" if name.endswith(".py") else "jupyter nbconvert --to notebook --execute --inplace"
    return f"(cd {shlex.quote(folder)} && {program} {shlex.quote('./' + name)})"


def _repeating(parts: dict[str, Repetition], source: SourceCode | None) -> list[str]:
    text = []
    if sweeps := {suffix: part for suffix, part in parts.items() if part.sweep_file()}:
        solvers = _named(solver for part in sweeps.values() for solver in part.solvers)
        text += [f"This measures {solvers} again, on the same mazes and queries:"]
        text += [_commands(f"mazebench run sweep{suffix}.toml -o again{suffix}" for suffix in sweeps)]
    if source and (scripted := _named(solver for part in parts.values() for solver in part.by_script)):
        text += [f"The study's own code measures {scripted} too:", _commands(map(_start_of, source.studies))]
    if changed := _named(place for part in parts.values() for place in part.changed):
        text += [f"These files were changed after the measurement, so they may give other results: {changed}."]
    if lost := {name: reason for part in parts.values() for name, reason in part.lost.items()}:
        text += ["These commands cannot repeat:", _items(markdown_text(f"{n}: {why}") for n, why in lost.items())]
    return text


def readme(
    manifests: list[Manifest], parts: dict[str, Repetition], reports: list[list[str]], source: SourceCode | None
) -> str:
    """`parts` has the suffix of each folder's names, and `reports` the arguments that drew each report."""
    builds = (f"{m['build'].get('version')} (commit {m['build'].get('commit')})" for m in manifests)
    pages = ", ".join(f"`{arguments[-1]}/report.html`" for arguments in reports)
    left_out = [*_ALWAYS_LEFT_OUT]
    if source and source.left_out:
        left_out.append(f"From the source: {'; '.join(source.left_out)}.")
    if source and source.altered:
        left_out.append(f"Names or paths were replaced in {_named(source.altered)}.")
    text = [
        "# A study of maze search",
        f"It was measured with mazebench {_named(builds)}. Open {pages} for the findings and the methods. Beside it, "
        "`runs.csv` has the rows, and `manifest.json` the settings, the machine and the libraries' versions.",
        "## Set up",
        "Install that version of mazebench. `environment.yml` is a conda environment that can build it, and "
        "`requirements.txt` has the versions of the Python packages. Run the commands below in this folder, "
        "where `python3` has those packages and mazebench.",
        "## Redraw the figures and tables",
        _commands(shlex.join(["mazebench", "report", *arguments]) for arguments in reports),
        "## Repeat the study",
        *_repeating(parts, source),
        "## What is left out",
        _items(left_out),
    ]
    return "\n\n".join(text) + "\n"
