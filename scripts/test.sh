#!/usr/bin/env bash
# Builds mazebench and runs its tests. Arguments go to pytest.
# MAZEBENCH_CORPUS may name a folder of public mazes; the tests that need one are skipped without it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scripts/build.sh --tests
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)"
MAZEBENCH_MODULES=pytest scripts/python.sh -m pytest "$@"
