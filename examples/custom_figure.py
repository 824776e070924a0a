"""Draws one of the report's figures beside a new one. Usage: custom_figure.py RESULTS OUT.pdf"""

import sys

from matplotlib import pyplot

import mazebench

runs = mazebench.load(sys.argv[1])
figure, (left, right) = pyplot.subplots(1, 2, figsize=(12, 4), layout="constrained")
mazebench.figures.time_against_size(runs, left, family=runs["family"].iloc[0])

solved = runs[runs["status"] == "ok"]
share = (solved["expanded"] / solved["open_cells"]).groupby(solved["solver"], observed=True).median()
right.barh(list(share.index), 100 * share)
right.set_xlabel("Open cells expanded (%)")
figure.savefig(sys.argv[2])
