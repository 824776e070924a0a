"""What a reader should know before citing a run."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..results import Manifest
from ..sources import Results, Source, differ_in_teardown
from ..statistics.derived import unstable_share
from ..statistics.drift import drift_between
from ..statistics.intervals import LEAST_SAMPLES
from ..statistics.samples import Contestant, Samples
from ..wording import build_advice, listed

# The parts of a set-up that change a time or a verdict.
_SETUP = {
    "machine": ("kind", "system", "governor", "huge_pages"),
    "build": ("version", "compiler", "flags"),
    "sweep": ("timing", "pin", "timeout", "memory_limit", "trust_published"),
}
_LEAST_DRIFT = 0.05
_MOST_LOAD = 0.5
_MOST_NOTES = 10
_MOST_SLOWING = 1.5


class Caution(NamedTuple):
    text: str
    brief: str = ""  # what an exported table or figure carries; nothing if they show it in their own way
    is_of_times: bool = True


def exported(cautions: Iterable[Caution], is_timed: bool) -> str:
    briefs = dict.fromkeys(c.brief for c in cautions if c.brief and (is_timed or not c.is_of_times))
    return f"Caution: {'; '.join(briefs)}." * bool(briefs)


def _is_debug(build: dict[str, Any]) -> bool:
    if "optimised" in build:
        return not build["optimised"]
    return build.get("type") not in ("Release", "RelWithDebInfo") or "-fsanitize" in build.get("flags", "")


def _of_setup(manifest: Manifest) -> Iterator[Caution]:
    machine = manifest["machine"]
    if missing := manifest.get("missing_shards"):
        yield Caution(f"These shards are missing or unfinished: {listed(missing)}.", "the run is incomplete", False)
    elif not manifest.get("complete"):
        yield Caution("The run is incomplete: some cases of its sweep have no row.", "the run is incomplete", False)
    for label, build in {"": manifest["build"], **(manifest.get("builds") or {})}.items():
        for name, own in (("library", build), ("program", build.get("program"))):
            if own and _is_debug(own):
                how = f"{own.get('type') or 'no build type'}, {own.get('flags')}"
                yield Caution(f"The {name}{f' @{label}' * bool(label)} is a debug build ({how}).", "a debug build")
    if settings := manifest.get("environment"):
        yield Caution(f"The environment set {listed(f'{name}={value}' for name, value in settings.items())}.")
    if machine.get("governor") not in (None, "performance"):
        text = f"Frequency scaling is on: the governor is {machine['governor']}, not performance."
        yield Caution(text, "frequency scaling was on")
    if machine.get("placement") and not machine["topology"]["is_this_machine"]:
        yield Caution("hwloc was given another machine's topology, so no thread was pinned.", "threads were not pinned")


def _of_cores(rows: Any, manifest: Manifest) -> Iterator[Caution]:
    threads = int(rows["threads"].to_numpy().max(initial=1))
    machine = manifest["machine"]
    cores = machine.get("cores", threads)
    if threads > (processors := machine.get("hardware_threads", cores)):
        yield Caution(
            f"There are more threads than cores: up to {threads} on {cores}. Such runs are marked, and left out of "
            "the findings and of the figures that show one thread count; --where threads=N brings them in."
        )
    if cores < min(threads, processors):
        yield Caution(f"Beyond {cores} threads, two or more share a core, so each adds less than a core would.")
    kinds = (machine.get("topology") or {}).get("kinds") or []
    if len(kinds) > 1 and threads > (cores := kinds[0]["cores"]):
        yield Caution(f"The machine has {len(kinds)} kinds of core. Beyond {cores} threads, some are on slower ones.")
    asked = min(cores, max(manifest["sweep"].get("threads") or [threads]))
    control = rows["control_speedup"].dropna()
    if len(control) and (share := (control < 0.8 * asked).mean()) > 0.1:
        yield Caution(
            f"During {share:.0%} of the rows, a control loop got less than 80% of {asked} cores "
            f"(median {control.median():.2f}); parallel times are too high.",
            "the machine did not give all its cores" * (threads > 1),
        )


def _of_two_folders(samples: Samples, first: Source, second: Source) -> Iterator[Caution]:
    both = f"{first.name} and {second.name}"
    settings = {
        f"{part}.{key}": [s.manifest[part].get(key) for s in (first, second)] for part in _SETUP for key in _SETUP[part]
    }
    settings |= {
        key: [s.manifest.get(key) or None for s in (first, second)] for key in ("environment", "format_version")
    }
    programs = [s.manifest["build"].get("program") or {} for s in (first, second)]
    settings |= {f"program.{key}": [program.get(key) for program in programs] for key in ("compiler", "flags")}
    if differing := [f"{key} ({old} and {new})" for key, (old, new) in settings.items() if old != new]:
        yield Caution(f"The set-ups of {both} differ in {listed(differing, 20)}.", "the runs' set-ups differ", False)
    runs = samples.runs[["folder", "threads", "yardstick_s"]]
    drift = drift_between(*(runs[runs["folder"] == str(source.folder)] for source in (first, second)))
    if abs(drift - 1) > _LEAST_DRIFT:
        text = f"The machine drifted between {both}: a fixed yardstick's time changed by {drift - 1:+.0%}."
        yield Caution(text, f"the machine's speed differed by {abs(drift - 1):.0%} between the runs")


def _of_reading(samples: Samples) -> Iterator[Caution]:
    runs = samples.runs
    notes = runs[["family", "notes"]].drop_duplicates().itertuples(index=False) if "notes" in runs else []
    files: dict[str, list[str]] = {}
    for file, note in notes:
        if isinstance(note, str) and note:
            files.setdefault(note, []).append(file)
    if not files:
        return
    brief = f"the reading of {listed(dict.fromkeys(file for some in files.values() for file in some), 3)} was guessed"
    for note, some in list(files.items())[:_MOST_NOTES]:
        yield Caution(f"In reading {listed(some, 4)}: {samples.view.anonymous.paths(note)}.", brief, False)
    if len(files) > _MOST_NOTES:
        yield Caution(f"The column notes has {len(files) - _MOST_NOTES} more such guesses.")


def row_cautions(samples: Samples) -> Iterator[Caution]:
    """Those that need no manifest."""
    runs = samples.runs
    if wrong := sorted(map(samples.name, runs["solver"][runs["status"] == "wrong"].unique())):
        yield Caution(f"Wrong answers came from {listed(wrong)}.", f"wrong answers from {listed(wrong, 3)}", False)
    greedy = runs.loc[runs["extra_cpu_s"].notna(), ["solver", "threads"]].drop_duplicates().itertuples(index=False)
    if names := [samples.label(Contestant(*who)) for who in greedy]:
        yield Caution(
            f"Extra processor time was used by {listed(names)}: more than the case's threads can, or between the "
            "timed stages. Those times are too low, and none of them is a one-thread baseline.",
            f"{listed(names, 3)} used extra processor time",
        )
    if "disturbance" in runs and (share := (runs["disturbance"].astype(object).fillna("") != "").mean()) > 0:
        yield Caution(
            f"In {share:.1%} of the rows the solver had to wait for a processor, so their times are too high. "
            "The column disturbance marks them, and run --retry disturbed measures them again.",
            "some cases had to wait for a processor" * int(share > 0.05),
        )
    if "load" in runs and (share := (runs["load"] > _MOST_LOAD).mean()) > 0.1:
        text = f"The machine was busy: during {share:.0%} of the rows, other programs used over half a processor."
        yield Caution(text, "the machine was busy")
    if "pipe_s" in runs:
        group = ["solver", "family", "width", "height"]
        query = [*group, "threads", "instance", "scenario", "query"]
        piped = runs.loc[runs["pipe_s"].notna(), [*query, "pipe_s", "search_s"]]
        # Medians, as in the report's times: one stall of the machine outweighs a hundred short queries.
        medians = piped.groupby(query, observed=True, dropna=False).median()
        sums = medians.groupby(group, observed=True).sum()
        shares = (sums["pipe_s"] / sums["search_s"]).groupby("solver", observed=True).max()
        if dear := {samples.name(solver): share for solver, share in shares.items() if share > 0.1}:
            parts = listed(f"{name} (up to {share:.0%})" for name, share in dear.items())
            text = (
                f"The pipe took over a tenth of the search time of {parts}. A solver in the harness has no such cost."
            )
            yield Caution(text, f"the pipe took over a tenth of the time of {listed(dear, 3)}")
    if "mixed" in samples.timings and (runs["iterations"] > 1).any() and (runs["iterations"] == 1).any():
        text = "This run timed cases under 2 ms warm and longer ones cold, which favours the faster solver."
        yield Caution(text, "short cases were timed warm and long ones cold")
    if "machine" in runs and len(kinds := runs["machine"].unique()) > 1:
        text = f"The rows come from different machines ({listed(list(kinds))}); trust only ratios within one machine."
        yield Caution(text, "different machines")
    yield from _of_reading(samples)
    if chosen := listed(samples.view.outcomes):
        text = f"Rows were chosen by their {chosen}, which can hide failures and slow cases."
        yield Caution(text, f"rows were chosen by their {chosen}", False)
    if (share := unstable_share(samples, 0.1)) > 0.05:
        text = f"Repetitions are unstable: for {share:.0%} of the instances they stray over 10% from their median."
        yield Caution(text, "repetitions were unstable")


def cautions(samples: Samples, results: Results) -> list[Caution]:
    runs, sources = samples.runs, results.sources
    found = [Caution(note) for note in results.notes]
    if results.is_partial:
        text = "Only the problems that all the folders have are counted."
        found.append(Caution(text, "only the problems that all runs have are counted", False))
    for source in sources:
        rows = runs[["threads", "control_speedup"]]
        rows = rows[runs["folder"] == str(source.folder)] if len(sources) > 1 else rows
        place = f"{source.name}: " * (len(sources) > 1)
        found += [
            c._replace(text=place + c.text) for c in (*_of_setup(source.manifest), *_of_cores(rows, source.manifest))
        ]
    if len(sources) > 1:
        text = "The folders were measured at different times, which no interval allows for."
        found.append(Caution(text, "the solvers were measured in separate runs"))
    if difference := differ_in_teardown(sources):
        found.append(Caution(difference, "only some runs' totals include freeing the solver", False))
    for later in sources[1:]:
        found += _of_two_folders(samples, sources[0], later)
    return [c._replace(text=samples.view.anonymous.paths(c.text)) for c in (*found, *row_cautions(samples))]


def report_cautions(samples: Samples) -> Iterator[Caution]:
    """Those that only a whole report gives."""
    runs = samples.runs
    if faulty := runs["reason"][(runs["status"] == "ok") & (runs["reason"] != "")].unique().tolist():
        example = samples.view.anonymous(faulty[0])
        yield Caution(f"Some verified rows carry a remark ({len(faulty)} different), such as: {example}.")
    if "counted_s" in runs:
        parallel = runs.loc[runs["threads"] > 1, ["solver", "family", "search_s", "counted_s"]]
        times = parallel.groupby(["solver", "family"], observed=True).median()
        is_slowed = (times["counted_s"] > _MOST_SLOWING * times["search_s"]) & (times["search_s"] > 1e-3)
        if slowed := dict.fromkeys(samples.name(solver) for solver, _ in times.index[is_slowed]):
            yield Caution(
                f"On some mazes, counting made {listed(slowed)} take over {_MOST_SLOWING} times as long. Phases, and "
                "counts that depend on the schedule, may differ from those of the timed runs."
            )
    if samples.is_weakly_scaled and not samples.contestants:
        yield Caution(
            "Under weak scaling a report ranks solvers on one thread, which these rows lack; use table or plot."
        )
    medians = [sample.median for _, _, sample in samples.each(samples.groups)]
    if lacking := sum(not median.has_interval for median in medians):
        yield Caution(
            f"{lacking} of {len(medians)} medians have too few samples for an interval. Use at least {LEAST_SAMPLES} "
            f"seeds or maps of a set, or one instance with {LEAST_SAMPLES} repetitions.{build_advice(samples)}"
        )
