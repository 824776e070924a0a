"""Prints what changed between two results folders."""

import math
import sys
from pathlib import Path

from .errors import InputError
from .results import Manifest, read_manifest
from .sources import Source, differ_in_teardown, require_same_mazes
from .statistics.changes import Change, changes, missing
from .statistics.intervals import ALPHA
from .statistics.samples import Samples
from .wording import build_advice, how_timed, listed, lone_mazes

_SETUP = ("machine", "build", "sweep", "environment", "programs")


def setup_differences(before: Manifest, after: Manifest) -> list[str]:
    parts = {part: (before.get(part) or {}, after.get(part) or {}) for part in _SETUP}
    return [
        f"{part}.{key}: {str(old.get(key))[:200]} -> {str(new.get(key))[:200]}"
        for part, (old, new) in parts.items()
        for key in old | new
        if old.get(key) != new.get(key)
    ]


def _percent(ratio: float) -> str:
    return "-" if math.isnan(ratio) else f"{100 * (ratio - 1):+.1f}%"


def _print_changes(samples: Samples, found: list[Change]) -> None:
    rows = [("solver", "change", "less drift", "95% interval", "samples", "corrected p", "verdict")]
    for change in found:
        ratio = change.ratio
        interval = f"{_percent(ratio.low)} to {_percent(ratio.high)}" if ratio.has_interval else "-"
        p_value = "-" if math.isnan(change.p_value) else f"{change.p_value:.2g}"
        rows.append(
            (
                samples.label(change.contestant),
                _percent(change.measured.value),
                _percent(math.nan if math.isnan(change.drift) else ratio.value),
                interval,
                str(ratio.samples),
                p_value,
                change.verdict,
            )
        )
    width = max(len(row[0]) for row in rows)
    for row in rows:
        print(f"{row[0]:<{width}} {row[1]:>8} {row[2]:>10} {row[3]:>20} {row[4]:>7} {row[5]:>11}  {row[6]}")
    for change in found:
        if not math.isnan(change.measured.least):
            span = f"{_percent(change.measured.least)} to {_percent(change.measured.most)}"
            print(f"By family or map, {samples.label(change.contestant)} changed by {span}.")
    for change in found:
        for part in (part for part in change.parts if part in change.losses or part.is_alarming):
            how = "is slower" if part.is_loss else "seems slower, on too few or too noisy samples,"
            by = _percent(part.ratio.value)[1:] + ", less drift" * (not math.isnan(change.drift))
            print(f"On {part.title}, {samples.label(change.contestant)} {how} by {by}.")
    for change in found:
        if change.untimed:
            print(f"Left out, as not wholly solved: {samples.label(change.contestant)} on {listed(change.untimed, 4)}")
    drifts = sorted(change.drift for change in found if not math.isnan(change.drift))
    if drifts:
        span = " to ".join(dict.fromkeys(map(_percent, (drifts[0], drifts[-1]))))
        print(f"The machine's drift: a fixed yardstick's time changed by {span}.")
        print("Intervals and verdicts are of the change less that drift.")
        print(f"Verdicts are corrected by Holm's method, for a chance of {ALPHA:.0%} that any is false.")
    else:
        print("Verdicts are corrected by Holm's method. A run has no yardstick, so they cannot allow for a drift of")
        print("the machine: any change may be the machine's.")


def _warn_of_other_methods(first: Path, second: Path, before: Samples, after: Samples, versions: list[int]) -> None:
    if versions[0] != versions[1]:
        print(
            f"warning: {first} is of results format {versions[0]} and {second} of format {versions[1]}, so some of "
            "their figures cannot be compared: format 1 timed cases under 2 ms warm, asked queries in their given "
            "order, and gave huge pages to built-in solvers alone",
            file=sys.stderr,
        )
    elif before.timings != after.timings:
        print(f"warning: {first} was {how_timed(before)} and {second} {how_timed(after)}", file=sys.stderr)


def _gaps(folder: Path, samples: Samples, manifest: Manifest, other: Samples) -> list[str]:
    lines = []
    for contestant, names in missing(samples, other, manifest["sweep"].get("repetitions", 1)).items():
        lines.append(f"Missing from {folder}: {other.label(contestant)} on {listed(names, 4)}")
    return lines


def _gate(samples: Samples, found: list[Change], gaps: list[str], percent: float) -> int:
    """It passes only on what it has judged."""
    faults = []
    if regressions := [samples.label(c.contestant) for c in found if c.is_regression(percent)]:
        faults.append(f"failing, or more than {percent:g}% slower: {', '.join(regressions)}")
    if gaps:
        faults.append("solvers or problems are missing from one run; choose with --solvers and --families")
    if faults:
        print(f"error: {'; '.join(faults)}", file=sys.stderr)
        return 1
    if unjudged := [
        f"{samples.label(c.contestant)} ({'solves only some queries of an instance' if c.is_partial else c.verdict})"
        for c in found
        if c.is_unjudged(percent)
    ]:
        raise InputError(
            f"--fail-slower: cannot judge {listed(unjudged)}; "
            f"use one timing, a quiet machine, and at least 5 seeds or 5 repetitions.{build_advice(samples)}"
        )
    return 0


def compare(first: Path, second: Path, before: Samples, after: Samples, fail_slower: float | None) -> int:
    """Returns the exit status."""
    manifests = read_manifest(first), read_manifest(second)
    sources = Source(first, "", manifests[0]), Source(second, "", manifests[1])
    require_same_mazes(*sources)
    found = changes(before, after)
    if not found:
        raise InputError(f"{first} and {second} have no solver, thread count and instance with its queries in common")
    _warn_of_other_methods(first, second, before, after, [manifest["format_version"] for manifest in manifests])
    if difference := differ_in_teardown(sources):
        print(f"warning: {difference} Here both are compared without the teardown.", file=sys.stderr)
    print(f"Change in {before.metric} time from {first} to {second}:")
    _print_changes(before, found)
    if scope := lone_mazes(before):
        print(scope)
    gaps = _gaps(second, after, manifests[1], before) + _gaps(first, before, manifests[0], after)
    differences = setup_differences(*manifests)
    print(*gaps, "The set-ups differ:" if differences else "The set-ups are the same.", sep="\n")
    for difference in differences:
        print(" ", difference)
    return 0 if fail_slower is None else _gate(before, found, gaps, fail_slower)
