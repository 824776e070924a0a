"""The example notebook does a whole study."""

import json
import os
import shutil
import tarfile
from pathlib import Path

import pytest
from helpers import PYTHON, ROOT, call, keys_of, rows_of

NOTEBOOK = ROOT / "examples" / "notebook" / "study.ipynb"


def code_cells(notebook):
    return [cell for cell in json.loads(Path(notebook).read_text())["cells"] if cell["cell_type"] == "code"]


def test_its_code_measures_draws_and_bundles():
    code = "\n".join("".join(cell["source"]) for cell in code_cells(shutil.copy(NOTEBOOK, ".")))
    messages = call(*PYTHON, "-c", code, env=os.environ | {"MPLBACKEND": "agg"}).stderr
    rows = rows_of(Path("results/weights"))
    assert len(rows) == 300 and {row["status"] for row in rows} == {"ok"} and Path("expanded.pdf").exists()
    assert "cannot be repeated" not in messages and "class_store" not in messages
    with tarfile.open("study.tar.gz") as archive:
        assert {"study/source/study.ipynb", "study/inputs/grids/boulders/65x65-5.grid"} <= set(archive.getnames())


@pytest.mark.release
def test_jupyter_shows_pictures_and_a_bar_and_repeats_the_bundle():
    # nbconvert would keep only the last state of the bar.
    execute = "import nbclient, nbformat as f, sys; f.write(nbclient.execute(f.read(sys.argv[1], 4)), sys.argv[1])"
    call(*PYTHON, "-c", execute, shutil.copy(NOTEBOOK, "."))
    outputs = [output for cell in code_cells("study.ipynb") for output in cell["outputs"]]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 3
    assert "/30" in "".join(text for output in outputs for text in output.get("text", []))
    call("tar", "xf", "study.tar.gz")
    call(*PYTHON, "-m", "nbconvert", "--to", "notebook", "--execute", "--inplace", "study.ipynb", cwd="study/source")
    assert keys_of(rows_of(Path("study/source/results/weights"))) == keys_of(rows_of(Path("results/weights")))
