#!/usr/bin/env bash
# Builds mazebench and runs its tests, those in C++ too, under pytest. Arguments choose some, as in
#   scripts/test.sh tests/grid tests/bench/plan_test.cpp      or      scripts/test.sh -k resume
# MAZEBENCH_CORPUS may name a folder of public mazes; the tests that need one are skipped without it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scripts/build.sh --tests
export MAZEBENCH_MODULES="pytest xdist"
if (($# > 0)); then
  exec scripts/python.sh -m pytest "$@"
fi
scripts/python.sh -m pytest -m alone
scripts/python.sh -m pytest -m 'not alone and not release' --numprocesses "$(nproc)"
