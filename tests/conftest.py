import compileall
import os
import signal
from pathlib import Path

import pytest

pytest.register_assert_rewrite("helpers")
# A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Hundreds of Pythons start. Each would compile the package, and start threads for NumPy that spin for a while.
compileall.compile_dir(Path(__file__).parents[1] / "scripts" / "mazebench", quiet=2)
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_collect_file(file_path, parent):
    from google_tests import GoogleTestFile

    # The race test is a program of its own, for ThreadSanitizer.
    if file_path.name.endswith("_test.cpp") and file_path.parent.name != "race":
        return GoogleTestFile.from_parent(parent, path=file_path)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture(scope="session")
def corpus():
    if "MAZEBENCH_CORPUS" not in os.environ:
        pytest.skip("MAZEBENCH_CORPUS is not set")
    return Path(os.environ["MAZEBENCH_CORPUS"])
