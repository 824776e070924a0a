#!/usr/bin/env bash
# Installs what is missing and builds build/mazebench and the Python bindings.
# With --tests, also builds the tests and the micro-benchmarks. Further arguments go to CMake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source scripts/packages.sh

packages=(g++ cmake ninja-build libtbb-dev libbenchmark-dev libboost-dev libspdlog-dev libfmt-dev libhwy-dev
  libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libpng-dev libgif-dev libhwloc-dev
  libjpeg-dev libyaml-cpp-dev libpugixml-dev libutfcpp-dev libsimdjson-dev
  python3-pandas python3-scipy python3-matplotlib python3-jinja2 python3-cloudpickle python3-dev pybind11-dev)
preset=release
if [[ ${1:-} == --tests ]]; then
  shift
  preset=developer
  set -- "-DMAZEBENCH_UNITY=${MAZEBENCH_UNITY:-OFF}" "$@"
  packages+=(ccache mold libgtest-dev libgmock-dev python3-pytest python3-pytest-xdist)
fi

if in_conda_environment; then
  echo "Using the conda environment $CONDA_PREFIX" >&2
  set -- "-DCMAKE_PREFIX_PATH=$CONDA_PREFIX" "$@"
elif command -v dpkg-query >/dev/null; then
  install_missing "${packages[@]}"
else
  echo "This is not Debian or Ubuntu: using the libraries that are there. environment.yml lists them." >&2
fi

# The bindings are for the Python that scripts/python.sh runs.
if python=$(scripts/python.sh -c 'import sys; print(sys.executable)' 2>/dev/null); then
  set -- "-DPython_EXECUTABLE=$python" "$@"
fi

# A build folder that was configured by hand keeps its generator.
generator=$(sed -n 's/^CMAKE_GENERATOR:INTERNAL=//p' build/CMakeCache.txt 2>/dev/null || true)
cmake -G "${generator:-Ninja}" --preset "$preset" --log-level=WARNING "$@"
cmake --build build --parallel "$(nproc)"
