"""A chapter that ran before `fairdrop update` runs after it. The old notebooks come from this repository's history."""

import shutil
import subprocess
import sys
from pathlib import Path

import build_notebooks
import nbformat
import pytest
import wheels
from chapter_files import ROOT, code_cells, read
from homework import code

from fairdrop_course.folder.update import update
from fairdrop_course.manifest import chapters
from fairdrop_course.reading import source
from fairdrop_course.statements import statements_of

RELEASES = {"0.1.0": "ee5bc56", "0.2.0": "3e65f1b", "0.3.0": "90c32e0"}
pytestmark = pytest.mark.skipif(
    subprocess.run(["git", "cat-file", "-e", RELEASES["0.1.0"]], cwd=ROOT, capture_output=True).returncode != 0,
    reason="This clone lacks the releases' commits. Run `git fetch --unshallow`.",
)


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=True).stdout.decode()


def as_released(release, path):
    return nbformat.reads(git("show", f"{RELEASES[release]}:{path}"), 4)


def edit_every_cell(notebook):
    for cell in code_cells(notebook):
        cell.source += "\n# mine"


def use_every_name(notebook):
    """After each cell, one of the learner's that shows the names which it has set."""
    for cell in code_cells(notebook):
        statements = statements_of([("code", cell.source)])
        plain = [one for one in statements if one.is_definition or type(one.node).__name__ == "Assign"]
        names = sorted({name for one in plain for name in one.binds})
        notebook.cells.insert(notebook.cells.index(cell) + 1, code(f"print(len([{', '.join(names)}]))  # mine"))


@pytest.mark.parametrize(
    ("release", "name", "learner"),
    [
        ("0.1.0", "03_measuring_bias", edit_every_cell),
        pytest.param("0.1.0", "11_capstone", use_every_name, marks=pytest.mark.weekly),
        ("0.2.0", "03_measuring_bias", use_every_name),
        pytest.param("0.2.0", "B_audit", edit_every_cell, marks=pytest.mark.weekly),
        ("0.3.0", "03_measuring_bias", edit_every_cell),
        pytest.param("0.3.0", "B_audit", use_every_name, marks=pytest.mark.weekly),
    ],
)
def test_the_chapter_runs_and_holds_all_of_the_learners_code(release, name, learner, tmp_path):
    old = as_released(release, f"notebooks/{name}.ipynb")
    learner(old)
    nbformat.write(old, tmp_path / f"{name}.ipynb")
    list(update(tmp_path))
    updated = read(tmp_path / f"{name}.ipynb")
    nbformat.validate(updated)
    mine = [sorted(cell.source for cell in one.cells if cell.source.endswith("# mine")) for one in (old, updated)]
    assert mine[0] == mine[1]
    build_notebooks.run(updated, wheels.paper_subset())


def test_a_chapter_that_had_a_last_section_runs_and_so_does_its_saved_notebook(tmp_path):
    shutil.copytree(ROOT / "tests" / "released" / "0.3.0" / "updated", tmp_path, dirs_exist_ok=True)
    list(update(tmp_path))
    for path in ("03_measuring_bias.ipynb", "before-update/03_measuring_bias.2.ipynb"):
        build_notebooks.run(read(tmp_path / path), wheels.paper_subset())


@pytest.mark.parametrize(
    ("release", "learner"),
    [("0.1.0", edit_every_cell), ("0.2.0", use_every_name), ("0.3.0", edit_every_cell), ("0.3.0", use_every_name)],
)
def test_no_chapter_is_left_with_old_code_or_an_undefined_name(release, learner, tmp_path):
    for path in git("ls-tree", "--name-only", RELEASES[release], "notebooks/").split():
        if path.endswith(".ipynb"):
            old = as_released(release, path)
            learner(old)
            nbformat.write(old, tmp_path / Path(path).name)
    list(update(tmp_path))
    for chapter in chapters():
        todays = {source(cell) for cell in chapter.notebook["cells"]}
        others = [cell.source for cell in code_cells(read(tmp_path / chapter.path.name)) if cell.source not in todays]
        assert [text for text in others if "# mine" not in text and not text.startswith("# Your answer")] == []
    undefined_names = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--select",
        "F821",
        *tmp_path.glob("*.ipynb"),
    ]
    ruff = subprocess.run(undefined_names, capture_output=True, encoding="utf-8")
    assert ruff.returncode == 0, ruff.stdout
