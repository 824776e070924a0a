"""`python -m mazebench` with `report`, `plot`, `table` or `compare`, for where the C++ program is not installed."""

import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a random.py would stand in for the library's.
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != os.getcwd()]
    from .command_line import main

    sys.exit(main())
