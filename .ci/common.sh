# shellcheck shell=bash
# Sourced by .ci/run and .ci/release.
source scripts/packages.sh

# A first build is quickest folder by folder. A developer's build folder stays as it is.
MAZEBENCH_UNITY=$(sed -n 's/^MAZEBENCH_UNITY:[A-Z]*=//p' build/CMakeCache.txt 2>/dev/null || echo ON)
export MAZEBENCH_UNITY

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

if [[ -d ../shared/corpus ]]; then
  MAZEBENCH_CORPUS=$(realpath ../shared/corpus)
  export MAZEBENCH_CORPUS
fi
