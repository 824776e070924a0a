#!/usr/bin/env bash
# Builds mazebench, runs the quick sweep and draws its report. Arguments go to `mazebench run`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scripts/build.sh
results=results/quick-$(date +%F-%H%M%S)
build/mazebench run bench/sweeps/quick.toml -o "$results" "$@"
build/mazebench report "$PWD/$results"
