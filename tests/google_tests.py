"""Makes pytest run the tests of each *_test.cpp, so that one command chooses among all tests and shares the cores."""

import json
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest
from helpers import ROOT, call

PROGRAM = ROOT / "build" / "mazebench-tests"


@cache
def listing():
    with tempfile.NamedTemporaryFile() as file:
        call(PROGRAM, "--gtest_list_tests", f"--gtest_output=json:{file.name}")
        suites = json.load(file)["testsuites"]
    return [(Path(test["file"]).name, f"{s['name']}.{test['name']}") for s in suites for test in s["testsuite"]]


class GoogleTest(pytest.Item):
    def runtest(self):
        words = [PROGRAM, f"--gtest_filter={self.name}"]
        done = subprocess.run(words, capture_output=True, errors="replace", timeout=600)
        if done.returncode != 0:
            pytest.fail(done.stdout[-5000:] + done.stderr[-5000:], pytrace=False)
        if "[  SKIPPED ]" in done.stdout:
            pytest.skip(self.name)

    def reportinfo(self):
        return self.path, 0, self.name


class GoogleTestFile(pytest.File):
    def collect(self):
        names = [name for file, name in listing() if file == self.path.name]
        assert names, f"{PROGRAM.name} has no test of this file; is it in tests/CMakeLists.txt?"
        return [GoogleTest.from_parent(self, name=name) for name in names]
