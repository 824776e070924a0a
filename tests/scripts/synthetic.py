"""Results with a known truth."""

import json

import numpy as np
import pandas as pd
from helpers import VERSION_1, rows_of
from mazebench.format_1 import BUILTIN_SOLVERS


def synthetic(random, times, seeds=8, repetitions=5, sizes=(100,), families=("f",), noise=0.05, spread=0.2):
    """`times` maps (solver, threads) to its median seconds at size 100. Time grows with the cells."""
    frames = []
    for family in families:
        for size in sizes:
            seed, repetition = np.divmod(np.arange(seeds * repetitions), repetitions)
            hardness = random.normal(0, spread, seeds)[seed]
            for (solver, threads), seconds in times.items():
                total = seconds * (size / 100) ** 2 * np.exp(hardness + random.normal(0, noise, len(seed)))
                columns = {"family": family, "width": size, "height": size, "seed": seed, "repetition": repetition}
                columns |= {"instance": [f"{family}/{size}/{s}" for s in seed], "solver": solver, "threads": threads}
                frames.append(pd.DataFrame(columns | {"total_s": total}))
    runs = pd.concat(frames, ignore_index=True)
    fixed = {
        "status": "ok",
        "reason": "",
        "scenario": "",
        "query": 0,
        "start_x": 1,
        "start_y": 1,
        "goal_x": runs["width"] - 2,
        "goal_y": runs["height"] - 2,
    }
    parallel = {solver for solver, threads in times if threads > 1}
    return runs.assign(
        **fixed,
        prepare_s=0.1 * runs["total_s"],
        search_s=0.9 * runs["total_s"],
        heap_bytes=runs["width"] ** 2,
        shortest=~runs["solver"].str.startswith("any"),
        parallel=runs["solver"].isin(parallel),
        builtin=runs["solver"].isin(BUILTIN_SOLVERS),
    )


def save(runs, folder, **manifest_changes):
    folder.mkdir()
    manifest = json.loads((VERSION_1 / "manifest.json").read_text())
    promises = runs.groupby("solver", sort=False)[["shortest", "parallel"]].first().to_dict("index")
    (folder / "manifest.json").write_text(json.dumps(manifest | {"solvers": promises} | manifest_changes, default=bool))
    template = rows_of(VERSION_1)[0]
    filled = runs.assign(**{column: value for column, value in template.items() if column not in runs})
    filled[list(template)].to_json(folder / "runs.jsonl", orient="records", lines=True)
    return folder
