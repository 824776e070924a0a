#!/usr/bin/env bash
# Builds mazebench and runs its tests. Arguments go to pytest.
# MAZEBENCH_CORPUS may name a folder of public mazes; the tests that need one are skipped without it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scripts/build.sh --tests
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)"
export MAZEBENCH_MODULES="pytest xdist"
if (($# > 0)); then
  exec scripts/python.sh -m pytest "$@"
fi
scripts/python.sh -m pytest -m alone
scripts/python.sh -m pytest -m 'not alone and not slurm and not packaging and not tools' --numprocesses "$(nproc)"
