"""Prints what changed between two results folders."""

import math
import sys
from pathlib import Path

from .results import InputError, Manifest, read_manifest
from .statistics.changes import Change, changes
from .statistics.intervals import ALPHA
from .statistics.samples import Samples


def setup_differences(before: Manifest, after: Manifest) -> list[str]:
    return [
        f"{part}.{key}: {str(before[part].get(key))[:200]} -> {str(after[part].get(key))[:200]}"
        for part in ("machine", "build", "sweep")
        for key in before[part] | after[part]
        if before[part].get(key) != after[part].get(key)
    ]


def _require_same_problems(first: Path, second: Path, before: Manifest, after: Manifest) -> None:
    if before["sweep"].get("moves") != after["sweep"].get("moves"):
        raise InputError(f"{first} and {second} use different moves, so no problem is the same in both")
    for instance, grid_hash in before.get("grid_hashes", {}).items():
        if after.get("grid_hashes", {}).get(instance, grid_hash) != grid_hash:
            raise InputError(f"{instance} has a different hash in {first} and {second}, so it is not the same maze")


def _percent(ratio: float) -> str:
    return "-" if math.isnan(ratio) else f"{100 * (ratio - 1):+.1f}%"


def _print_changes(samples: Samples, found: list[Change]) -> None:
    rows = [("solver", "change", "95% interval", "samples", "corrected p", "verdict")]
    for change in found:
        ratio = change.ratio
        interval = f"{_percent(ratio.low)} to {_percent(ratio.high)}" if ratio.has_interval else "-"
        p_value = "-" if math.isnan(change.p_value) else f"{change.p_value:.2g}"
        rows.append(
            (
                samples.label(change.contestant),
                _percent(ratio.value),
                interval,
                str(ratio.samples),
                p_value,
                change.verdict,
            )
        )
    width = max(len(row[0]) for row in rows)
    for row in rows:
        print(f"{row[0]:<{width}} {row[1]:>8} {row[2]:>20} {row[3]:>7} {row[4]:>11}  {row[5]}")
    print(f"Verdicts are corrected by Holm's method: the chance of any false one is at most {ALPHA:.0%}.")


def compare(first: Path, second: Path, before: Samples, after: Samples, fail_slower: float | None) -> int:
    """Returns the exit status."""
    manifests = read_manifest(first), read_manifest(second)
    _require_same_problems(first, second, *manifests)
    found = changes(before, after)
    if not found:
        raise InputError(f"{first} and {second} have no solver, thread count and problem in common")
    print(f"Change in {before.metric} time from {first} to {second}:")
    _print_changes(before, found)
    compared = {change.contestant for change in found}
    for folder, samples in ((first, before), (second, after)):
        if left_out := [samples.label(c) for c in samples.contestants if c not in compared]:
            print(f"Only in {folder}: {', '.join(left_out)}")
    differences = setup_differences(*manifests)
    print("The set-ups differ:" if differences else "The set-ups are the same.", *differences, sep="\n  ")
    if fail_slower is None:
        return 0

    if regressions := [before.label(c.contestant) for c in found if c.is_regression(fail_slower)]:
        print(f"error: failing, or more than {fail_slower:g}% slower: {', '.join(regressions)}", file=sys.stderr)
        return 1
    # A gate that cannot judge must not pass.
    if all(math.isnan(change.p_value) for change in found):
        raise InputError("--fail-slower: too few samples to judge; use at least 5 seeds or 5 repetitions")
    return 0
