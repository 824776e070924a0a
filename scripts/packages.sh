# shellcheck shell=bash
# Sourced by the other scripts: installs the Debian or Ubuntu packages that are missing, and no others.

install_missing() {
  local missing=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f=' ${db:Status-Status}' "$package" 2>/dev/null) == *" installed"* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing missing packages: ${missing[*]}" >&2
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "error: that needs root. Without it, use conda: conda env create -f environment.yml" >&2
      return 1
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  # One broken source in the list need not stop the packages of the others.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# True in an active conda environment that was made from environment.yml.
in_conda_environment() {
  [[ -n ${CONDA_PREFIX:-} && -d $CONDA_PREFIX/include/oneapi/tbb && -x $CONDA_PREFIX/bin/cmake ]]
}
