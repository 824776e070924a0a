"""The methods paragraph. What it says of instances, solvers and cases comes from the reported rows alone."""

import pandas as pd

from ..results import Manifest
from ..sources import Source
from ..statistics.samples import Samples
from ..task_words import words_for
from ..wording import DEFAULT_ENDS, counted, listed, problem_of

_COLUMNS = """folder instance set family scenario query seed width height moves solver parallel threads repetition
    timing machine memory_bytes build_s teardown_s control_speedup counted_in""".split()
_TIMED = {
    "total": "one preparation and all the searches of a case, divided by its queries",
    "search": "the searches of a case, divided by its queries",
    "prepare": "the preparation of a case",
}
_TIMINGS = {
    "cold": "Each case was timed cold: once, in a process that had not seen the grid.",
    "warm": "Each case was timed warm: after one discarded run, as the mean of as many as filled 10 ms.",
    "mixed": "Cases under 2 ms were timed warm, as the mean of repeated runs, and longer ones cold.",
}


def _span(values: pd.Series, thing: str, plural: str = "") -> str:
    least, most = int(values.min()), int(values.max())
    return (f"{least} to " * (least != most)) + f"{most} " + (thing if most == 1 else plural or thing + "s")


def _program(manifest: Manifest, rows: pd.DataFrame) -> str:
    machine, build = manifest["machine"], manifest["build"]
    kinds = list(rows["machine"].unique())
    where = f"machines of {len(kinds)} kinds ({'; '.join(kinds)})"
    if len(kinds) == 1 and kinds[0] != machine.get("kind"):
        where = kinds[0]
    elif len(kinds) <= 1:
        threads = machine.get("hardware_threads", machine.get("cores"))
        smt = f" ({threads} hardware threads)" * (threads != machine.get("cores"))
        where = (
            f"{machine.get('cpu')} with {machine.get('cores')} cores{smt} and "
            f"{machine.get('memory_bytes', 0) / 2**30:.0f} GiB of memory, under {machine.get('system')}"
        )
    libraries = [f"{name} {v}" for name, v in build.get("libraries", {}).items() if name not in ("fmt", "spdlog")]
    text = (
        f"Measurements were made with mazebench {build.get('version')} (commit {build.get('commit')}) on {where}. "
        f"The library was compiled by {build.get('compiler')} ({build.get('flags')}) with {listed(libraries)}"
    )
    if program := build.get("program"):
        how = ", ".join(filter(None, [program.get("type"), program.get("flags")])) or "flags unknown"
        text += f", and the program that links it by {program.get('compiler')} ({how})"
    for label, other in (manifest.get("builds") or {}).items():
        own = other["program"]
        text += (
            f". The solvers @{label} are of commit {other['commit']}, compiled by {own['compiler']} ({own['flags']})"
        )
    settings = [f"{name}={value}" for name, value in (manifest.get("environment") or {}).items()]
    return text + "." + f" The environment set {listed(settings)}." * bool(settings)


def _one_query(manifest: Manifest, is_file: bool = False) -> str:
    sweep = manifest["sweep"]
    if sweep.get("corners"):
        ends = "between the two inner corners" if sweep["task"] == "path" else "from the top left inner corner"
        return f"one query each, {ends}, with those corners opened"
    if sweep.get("task", "path") != "path":
        usual = "its mark or opening, or else " * is_file + "the first cell of the largest region"
        start = "an end of a double sweep" if sweep["farthest"] else (is_file and sweep["start"]) or usual
        return f"one query each, from {start}"
    if sweep.get("farthest"):
        return "one query each, between the ends of a double sweep"
    if not is_file:
        return f"one query each, between {DEFAULT_ENDS}"
    given = [f"{word} {sweep[key]}" for key, word in (("start", "from"), ("goal", "to")) if sweep.get(key)]
    rule = f"by its marks, or else its two openings, or else as {DEFAULT_ENDS}"
    others = [f"with {'the other end' if given else 'ends'} chosen {rule}"] * (len(given) < 2)
    return " ".join(["one query each,", *given, *others])


def _generated(rows: pd.DataFrame, manifest: Manifest) -> list[str]:
    """Families are named together only if they have the same sizes and seeds."""
    instances = rows[rows["seed"].notna()].drop_duplicates("instance")
    families: dict[str, list[str]] = {}
    for family, own in instances.groupby("family", observed=True, sort=False):
        sizes: dict[str, list[str]] = {}
        for (width, height), seeds in own.groupby(["width", "height"], sort=False)["seed"]:
            numbers = sorted(map(int, seeds))
            is_range = len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
            text = f"{numbers[0]} to {numbers[-1]}" if is_range else listed(numbers)
            sizes.setdefault(f"seed{'s' * (len(numbers) > 1)} {text}", []).append(f"{width}x{height}")
        shape = ", and ".join(f"of {listed(some)} cells, with {seeds}" for seeds, some in sizes.items())
        families.setdefault(shape, []).append(str(family))
    count = manifest["sweep"].get("random_queries")
    ends = f"{count} random quer{'y' if count == 1 else 'ies'} each" if count else _one_query(manifest)
    return [f"mazes generated by {listed(some)}, {shape}, and {ends}" for shape, some in families.items()]


def _files(rows: pd.DataFrame, manifest: Manifest) -> list[str]:
    problems = rows[rows["seed"].isna()].drop_duplicates(["instance", "scenario", "query"])
    sources = []
    if maps := problems["instance"][problems["scenario"] == ""].nunique():
        sources.append(f"{counted(maps, 'maze file')}, with {_one_query(manifest, is_file=True)}")
    asked = problems[problems["scenario"] != ""]
    if asked.empty:
        return sources
    sizes = asked.groupby(["instance", "scenario"], observed=True).size()
    totals = {(file["instance"], file["scenario"]): file["scenario_rows"] for file in manifest.get("files", [])}
    available = sum(totals.get(key, size) for key, size in sizes.items())
    files = len(asked.drop_duplicates(["set", "scenario"]))
    text = f"{len(asked)} quer{'y' if len(asked) == 1 else 'ies'} on {counted(asked['instance'].nunique(), 'map')}"
    text += f" from {counted(files, 'scenario file')}"
    text += ", of which only the starts were used" * (manifest["sweep"].get("task", "path") != "path")
    if (sample := manifest["sweep"].get("queries")) and (available > len(asked) or not totals):
        text += f", sampled as up to {sample} evenly spaced rows of each file"
        text += f" out of {available} in all" * bool(totals)
    return [*sources, text]


def _indexes(rows: pd.DataFrame, manifest: Manifest) -> str:
    if rows["build_s"].isna().all():
        return ""
    limit = manifest["sweep"].get("prepare_timeout") or manifest["sweep"].get("timeout", 0)
    text = (
        f"An index was built once for each instance and thread count, within {limit:g} s, in another process than "
        "those that loaded it. That one time counts as a part of every case's preparation."
    )
    is_cached = any(start.get("index_cache") for start in manifest.get("starts", []))
    return text + " An index that a cache held has the cost that was measured when it was built." * is_cached


def _outside(samples: Samples, rows: pd.DataFrame, manifest: Manifest) -> str:
    names = [name for name in rows["solver"].unique() if name.partition("@")[0] in (manifest.get("programs") or {})]
    return (
        f"{listed(map(samples.name, names))} ran as {'outside programs' if names[1:] else 'an outside program'}: "
        "start-up was not timed, the preparation includes reading the map from a file, a search includes passing the "
        "path through a pipe, and memory is that of the whole process tree, with any interpreter."
    ) * bool(names)


def _cases(samples: Samples, rows: pd.DataFrame, manifest: Manifest) -> str:
    cases = rows.drop_duplicates(["instance", "scenario", "solver", "threads", "repetition"])
    repetitions = cases.groupby(["instance", "scenario", "solver", "threads"], observed=True).size()
    threads = sorted(rows["threads"][rows["parallel"]].unique())
    text = (
        f"Each solver had {_span(repetitions, 'repetition')} on an instance, each in a process of its own, one at a "
        f"time and in shuffled order, with a time-out of {manifest['sweep'].get('timeout', 0):g} s"
    )
    if limit := manifest["sweep"].get("prepare_timeout"):
        text += f" for a search and {limit:g} s for a preparation"
    if threads:
        text += f"; parallel solvers used {listed(threads)} thread{'s' * (threads != [1])}."
    else:
        text += "; all ran on one thread."
    if manifest["machine"].get("placement") and manifest["machine"]["topology"]["is_this_machine"]:
        text += f" Threads were pinned, in a {manifest['sweep']['pin']} placement."
    text += " The cells of a maze grew in proportion to the threads." * bool(manifest["sweep"].get("weak_scaling"))
    timings = sorted(rows["timing"].unique())
    if (samples.cases.table["queries"] > 1).any():
        order = "their given order" if "mixed" in timings else "a shuffled order, the same for all solvers"
        text += f" Queries were asked in {order}."
    return " ".join(
        [
            text,
            *(_TIMINGS.get(timing, "") for timing in timings),
            _indexes(rows, manifest),
            _outside(samples, rows, manifest),
        ]
    )


def _statistics(samples: Samples, rows: pd.DataFrame, manifest: Manifest) -> str:
    trusted = manifest["sweep"].get("trust_published") and (rows["scenario"] != "").any()
    against = "the published length where the two agreed, and else against " * bool(trusted)
    words = words_for(samples.task)
    text = f"Times are wall-clock times for {_TIMED[samples.metric]}; a search includes {words.last_step}. "
    if samples.metric == "total" and "teardown_s" in rows and rows["teardown_s"].notna().any():
        text += "Freeing the solver is included, where it ran in the harness's own process. "
    or_building = ", or in building the index if that took more" * bool(rows["build_s"].notna().any())
    text += f"Memory was measured in a separate cold run{or_building}. " * bool(rows["memory_bytes"].notna().any())
    if "counted_in" in rows and (rows["threads"] > 1).any():
        text += "On several threads, each repetition had its own such run, which also gave its counts and phases. "
    text += f"Every {words.check}, and its length against {against}an independent reference search. "
    has_intervals = any(sample.median.has_interval for _, _, sample in samples.each(samples.groups))
    text += "Times are medians over instances and then repetitions" + ", with 95% bootstrap intervals" * has_intervals
    if len(samples.contestants) > 1:
        text += ". Ratios are geometric means, paired by instance" + ", with 95% t intervals" * has_intervals
        if samples.count_maps(samples.groups) > 1:
            text += "; over several maps, the map is the unit"
    text += ". A solver that failed or declined a problem has no rank or ratio there."
    if len(control := rows["control_speedup"][rows["threads"] > 1].dropna()):
        text += f" A control loop ran a median of {control.median():.2f} times as fast on all threads as on one."
    return text


def methods(samples: Samples, sources: list[Source]) -> str:
    """Several folders have the same instances, and each its own program and cases."""
    manifest = sources[0].manifest
    rows = samples.runs.loc[samples.runs["status"] != "skipped", [name for name in _COLUMNS if name in samples.runs]]
    if rows.empty:
        return f"{_program(manifest, rows)} No case was measured."
    listing = "; ".join(_generated(rows, manifest) + _files(rows, manifest))
    instances = f"The instances were {listing}, under moves {listed(rows['moves'].unique())}. "
    instances += problem_of(samples)
    if goals := manifest["sweep"].get("random_goals"):
        instances += f" Each instance had {counted(goals, 'seeded random goal')}."
    if table := manifest["sweep"].get("costs"):
        instances += " The files' " + ("numbers were the costs." if table == "values" else f"symbols cost {table}.")
    parts = [_program(manifest, rows), instances, _cases(samples, rows, manifest)]
    if len(sources) > 1:
        parts = [instances]
        for source in sources:
            if len(own := rows[rows["folder"] == str(source.folder)]):
                solvers = listed(map(samples.name, own["solver"].unique()))
                parts += [
                    f"One run measured {solvers}.",
                    _program(source.manifest, own),
                    _cases(samples, own, source.manifest),
                ]
    return " ".join(" ".join([*parts, _statistics(samples, rows, manifest)]).split())
