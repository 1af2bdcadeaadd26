"""An imitation of Colab."""

import os
import shutil
import sys

import hosted
import nbformat
import pytest
import wheels
from chapter_files import ROOT, read
from test_hosted import run

UV = os.environ.get("UV") or shutil.which("uv")
# Colab's, in August 2026, with the IPython and kernel that go with its ipywidgets. It has no gensim.
COLAB = ["numpy==2.1.3", "numba==0.61.2", "cvxpy==1.6.7", "ipywidgets==7.7.1", "ipython==7.34.0", "ipykernel==6.17.1"]
LAST_CELL = """
import importlib.metadata, ipywidgets, fairdrop

assert fairdrop.__file__.startswith(sys.prefix)
for pin in PINS:
    assert importlib.metadata.version(pin.split("==")[0]) == pin.split("==")[1], pin
explorers = [result for result in Out.values() if isinstance(result, fairdrop.widgets.Explorer)]
for explorer in explorers:
    for control in explorer.controls.values():
        if isinstance(control, ipywidgets.IntSlider):
            before = bytes(explorer.picture.value)
            control.set_state({"value": control.value + 1})  # as the browser does
            assert bytes(explorer.picture.value) != before and not explorer.problem
print(len(explorers), "widgets")
"""


@pytest.mark.weekly
def test_on_colabs_versions_the_set_up_cell_installs_the_course_and_widgets_work(tmp_path, monkeypatch):
    for name in ("VIRTUAL_ENV", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    run(UV, "venv", "--python", os.environ.get("FAIRDROP_COLAB_PYTHON") or sys.executable, "env")
    run(UV, "pip", "install", "--python", "env", *COLAB, "pip", "nbclient", "matplotlib", "scikit-learn")
    programs = tmp_path / "env" / "bin"
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.defpath}")
    monkeypatch.setenv("FAIRDROP_VECTORS", str(wheels.paper_subset()))
    assert "gensim" not in run(programs / "pip", "list")

    for name in ("03_measuring_bias", "08_fdrop_derivation"):
        edition = hosted.colab_edition(read(ROOT / "notebooks" / f"{name}.ipynb"), "OWNER/NAME")
        edition.cells[0].source = edition.cells[0].source.replace("https://github.com/OWNER/NAME", ROOT.as_uri())
        if name != "03_measuring_bias":
            del edition.cells[0]  # it is the same machine
        edition.cells.append(nbformat.v4.new_code_cell(f"import sys\nPINS = {COLAB}{LAST_CELL}"))
        nbformat.write(edition, "chapter.ipynb")
        run(programs / "jupyter", "execute", "--inplace", "chapter.ipynb")
        outputs = [output for cell in read("chapter.ipynb").cells for output in cell.get("outputs", [])]
        views = sum("application/vnd.jupyter.widget-view+json" in output.get("data", {}) for output in outputs)
        assert views > 0 and outputs[-1].text == f"{views} widgets\n"
