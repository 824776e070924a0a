#!/usr/bin/env bash
# Runs a Python that has the plotting libraries, with the mazebench package on its path.
# The first python3 on PATH often belongs to pyenv or a venv, and lacks the distribution's packages.
# MAZEBENCH_PYTHON names one outright; MAZEBENCH_MODULES lists further modules that it must have.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
read -ra modules <<<"pandas scipy matplotlib jinja2 ${MAZEBENCH_MODULES:-}"
if [[ -n ${MAZEBENCH_PYTHON:-} ]]; then
  candidates=("$MAZEBENCH_PYTHON")
else
  mapfile -t candidates < <(type -ap python3)
  candidates+=(/usr/bin/python3)
fi

has_all='import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))'
for python in "${candidates[@]}"; do
  if "$python" -c "$has_all" "${modules[@]}" 2>/dev/null; then
    PYTHONPATH=$here${PYTHONPATH:+:$PYTHONPATH} PYTHONDONTWRITEBYTECODE=1 exec "$python" "$@"
  fi
done
echo "error: found no Python with ${modules[*]}; install them, or set MAZEBENCH_PYTHON" >&2
exit 1
