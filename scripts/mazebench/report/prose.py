"""The report's sentences: findings, warnings and the methods paragraph."""

import math
from typing import Any

from ..figures.style import TIME_NAMES
from ..results import Manifest
from ..statistics.derived import unstable_share
from ..statistics.intervals import LEAST_SAMPLES
from ..statistics.samples import METRICS, Contestant, Samples, failed
from .table import number_cell

_MOST_FINDINGS = 12


def _listed(items: list[Any], most: int = 10) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 1], f"{len(texts) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def findings(samples: Samples, baseline: Contestant | None, baseline_metric: str) -> list[str]:
    """Ranks the solvers that promise shortest paths, or the others if the run has none."""
    groups = samples.largest_groups()
    ranked = [c for c in samples.contestants if c.solver in samples.shortest] or samples.contestants
    kind = "shortest-path solver" if any(c.solver in samples.shortest for c in ranked) else "solver"
    column = METRICS[baseline_metric]
    than = samples.label(baseline) if baseline else ""
    if baseline_metric != samples.metric:
        than = f"the {TIME_NAMES[baseline_metric].lower()} of {than}"
    found = []
    if baseline and len(groups) > 1:
        overall = {c: samples.times_faster(groups, c, baseline, column) for c in ranked}
        means = {c: ratio.value for c, ratio in overall.items() if not math.isnan(ratio.value)}
        if means and (best := max(means, key=lambda c: means[c])) != baseline:
            found.append(
                f"Over all {len(groups)} families at their largest size, the fastest {kind} is {samples.label(best)}: "
                f"{number_cell(overall[best]).text} times as fast as {than} (geometric mean)."
            )
    for group in groups[:_MOST_FINDINGS]:
        ranking = samples.ranking(group, ranked)
        if not ranking:
            found.append(f"{group.family}, {group.size}: no {kind} solved every problem.")
            continue
        best = ranking[0]
        text = f"{group.family}, {group.size}: the fastest {kind} is {samples.label(best)}, "
        text += f"at {number_cell(samples.median(group, best), 1e3).text} ms"
        if baseline and baseline != best and (ratio := samples.times_faster([group], best, baseline, column)).samples:
            text += f", {number_cell(ratio).text} times as fast as {than}"
        tied = [samples.label(c) for c in ranking[1:] if samples.times_faster([group], best, c).low <= 1]
        found.append(text + (f"; it ties with {_listed(tied, 4)}." if tied else "."))
    statuses = samples.runs["status"]
    found.append(
        f"Of {len(statuses)} rows, {(statuses == 'ok').sum()} are verified "
        f"and {failed(samples.runs).sum()} are failures; any others are cases that do not apply."
    )
    return found


def _setup_warnings(manifest: Manifest) -> list[str]:
    machine, build = manifest["machine"], manifest["build"]
    found = []
    if missing := manifest.get("missing_shards"):
        found.append(f"These shards are missing or unfinished: {_listed(missing)}.")
    elif not manifest.get("complete"):
        found.append("The run is incomplete: some cases of its sweep have no row.")
    if build.get("type") not in ("Release", "RelWithDebInfo") or "-fsanitize" in build.get("flags", ""):
        found.append(f"This is a debug build ({build.get('type') or 'no build type'}, {build.get('flags')}).")
    if machine.get("governor") not in (None, "performance"):
        found.append(f"Frequency scaling is on: the governor is {machine['governor']}, not performance.")
    load = max((start.get("load") or 0 for start in manifest.get("starts", [])), default=0)
    if load > max(1, machine.get("cores", 1) / 4):
        found.append(f"The machine was busy just before the run: its load average was {load:.1f}.")
    return found


def warnings(samples: Samples, manifest: Manifest) -> list[str]:
    runs = samples.runs
    found = _setup_warnings(manifest)
    if wrong := sorted(runs["solver"][runs["status"] == "wrong"].unique()):
        found.append(f"Wrong answers came from {_listed(wrong)}.")
    if faulty := runs["reason"][(runs["status"] == "ok") & (runs["reason"] != "")].unique().tolist():
        found.append(f"Some verified rows carry a remark ({len(faulty)} different), such as: {faulty[0]}.")
    if len(kinds := runs["machine"].unique()) > 1:
        found.append(f"The rows come from different machines ({_listed(list(kinds))}); trust only paired ratios.")
    threads = int(runs["threads"].to_numpy().max(initial=1))
    cores = manifest["machine"].get("cores", threads)
    if threads > cores:
        found.append(f"There are more threads than cores: up to {threads} on {cores}.")
    asked = min(cores, max(manifest["sweep"].get("threads") or [threads]))
    control = runs["control_speedup"].dropna()
    if len(control) and (share := (control < 0.8 * asked).mean()) > 0.1:
        found.append(
            f"During {share:.0%} of the rows, a control loop got less than 80% of {asked} cores "
            f"(median {control.median():.2f}); parallel times are too high."
        )
    if (share := unstable_share(samples, 0.1)) > 0.05:
        found.append(
            f"Repetitions are unstable: for {share:.0%} of the problems they stray over 10% from their median."
        )
    medians = [sample.median for _, _, sample in samples.each(samples.groups)]
    if lacking := sum(not median.has_interval for median in medians):
        found.append(
            f"{lacking} of {len(medians)} medians have too few samples for an interval. "
            f"Use at least {LEAST_SAMPLES} seeds, or one instance with {LEAST_SAMPLES} repetitions."
        )
    return found


def methods(samples: Samples, manifest: Manifest) -> str:
    machine, build, sweep = manifest["machine"], manifest["build"], manifest["sweep"]
    libraries = [
        f"{name} {version}" for name, version in build.get("libraries", {}).items() if name not in ("fmt", "spdlog")
    ]
    sources = []
    if sweep.get("generators"):
        sources.append(
            f"mazes generated by {_listed(sweep['generators'])}, of {_listed(sweep.get('sizes', []))} cells, "
            f"with seeds {_listed(sweep.get('seeds', []))}"
        )
    sources += [
        _counted(len(sweep[key]), f"{name} file")
        for key, name in (("maps", "maze"), ("scenarios", "scenario"))
        if sweep.get(key)
    ]
    control = samples.runs["control_speedup"].dropna()
    text = f"""
        Measurements were made with mazebench {build.get('version')} (commit {build.get('commit')})
        on {machine.get('cpu')} with {machine.get('cores')} cores
        and {machine.get('memory_bytes', 0) / 2**30:.0f} GiB of memory, under {machine.get('system')}.
        The code was compiled by {build.get('compiler')} ({build.get('flags')}) with {_listed(libraries)}.
        The instances were {'; '.join(sources)}, under moves {sweep.get('moves')}.
        Each case had {_counted(sweep.get('repetitions', 1), 'repetition')}, each in a process of its own,
        one at a time and in shuffled order, with a time-out of {sweep.get('timeout', 0):g} s;
        parallel solvers used {_listed(sweep.get('threads', []))} threads.
        Times are wall-clock times for the {TIME_NAMES[samples.metric].lower()} of a freshly constructed solver; the
        search includes path recovery. Memory was measured in a separate cold run. Every path was checked by an
        independent verifier. Times are medians with 95% bootstrap intervals over instances and then repetitions.
        Ratios are geometric means, paired by instance, with 95% t intervals. A failure counts as an infinite time.
    """
    if len(control):
        text += f"A control loop ran a median of {control.median():.2f} times as fast on all threads as on one."
    return " ".join(text.split())
