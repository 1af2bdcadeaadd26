"""An imitation of Colab, and the files that configure the hosted services."""

import json
import os
import shutil
import subprocess
import sys

import hosted
import nbformat
import pytest
import wheels
import yaml
from chapter_files import ROOT, read
from homework import answered, save

from fairdrop import cli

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


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def test_a_colab_edition_differs_only_by_its_set_up_and_its_links():
    blank = read(ROOT / "notebooks" / "07_deletion_game.ipynb")
    edition = hosted.colab_edition(blank, "OWNER/NAME")
    nbformat.validate(edition)
    assert [cell for cell in edition.cells[1:] if cell.cell_type == "code"] == [
        cell for cell in blank.cells if cell.cell_type == "code"
    ]
    assert (
        "(https://colab.research.google.com/github/OWNER/NAME/blob/colab/A_convexity.ipynb)" in edition.cells[1].source
    )
    assert "(https://github.com/OWNER/NAME/blob/HEAD/notebooks/notation-and-glossary.md)" in edition.cells[1].source


def test_a_downloaded_edition_is_graded(tmp_path, capsys):
    solved = nbformat.v4.new_notebook(cells=answered("00", "return v / np.linalg.norm(v)"))
    save(tmp_path / "Copy of 00_start_here.ipynb", hosted.colab_edition(solved, "OWNER/NAME").cells)
    assert cli.main(["grade", str(tmp_path)]) == 0 and "1 of 1" in capsys.readouterr().out


@pytest.mark.thorough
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


def test_the_workflow_keeps_one_branch_of_editions_and_leaves_main_alone(tmp_path):
    steps = yaml.safe_load((ROOT / ".github/workflows/site.yml").read_text("utf-8"))["jobs"]["publish"]["steps"]
    script = next(step["run"] for step in steps if "git push" in step.get("run", ""))
    origin = tmp_path / "origin"
    run("git", "init", "-q", "-b", "main", origin)
    (origin / "README.md").write_text("the course")
    run("git", "add", ".", cwd=origin)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Start", cwd=origin)
    for number, name in enumerate(["old.ipynb", "new.ipynb", "new.ipynb"]):
        clone = tmp_path / f"clone{number}"
        run("git", "clone", "--depth=1", origin.as_uri(), clone)
        (clone / "_site" / "colab").mkdir(parents=True)
        (clone / "_site" / "colab" / name).write_text("{}")
        runner = {"RUNNER_TEMP": f"{clone}-temp", "GITHUB_WORKSPACE": str(clone), "GITHUB_ACTOR": "test"}
        run("bash", "-e", "-c", script, cwd=clone, env={**os.environ, **runner})
        assert run("git", "ls-tree", "--name-only", hosted.BRANCH, cwd=origin).split() == [name]
    assert run("git", "ls-tree", "--name-only", "main", cwd=origin).split() == ["README.md"]


def test_binder_and_the_container_install_the_clone_on_one_python():
    container = json.loads((ROOT / ".devcontainer" / "devcontainer.json").read_text("utf-8"))
    assert (ROOT / ".binder" / "runtime.txt").read_text("utf-8").strip() == container["image"].replace(":", "-")
    assert all((ROOT / name).exists() for name in container["customizations"]["codespaces"]["openFiles"])
