# shellcheck shell=bash
# Sourced by .ci/run and .ci/release.
source scripts/packages.sh

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

if [[ -d ../shared/corpus ]]; then
  MAZEBENCH_CORPUS=$(realpath ../shared/corpus)
  export MAZEBENCH_CORPUS
fi
