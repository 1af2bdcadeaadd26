"""Colab's editions, and the files that configure the hosted services."""

import json
import os
import shutil
import subprocess

import hosted
import nbformat
import pytest
import yaml
from chapter_files import ROOT, read
from homework import answered, save

from fairdrop_course import cli

BASH = None if os.name == "nt" else shutil.which("bash")  # on Windows, that name may start WSL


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
    text = "".join(cell.source for cell in edition.cells)
    assert "(https://colab.research.google.com/github/OWNER/NAME/blob/colab/A_convexity.ipynb)" in text
    assert "(https://github.com/OWNER/NAME/blob/HEAD/notebooks/notation-and-glossary.md)" in text


def test_a_downloaded_edition_is_graded(tmp_path, capsys):
    solved = nbformat.v4.new_notebook(cells=answered("00", "return v / np.linalg.norm(v)"))
    save(tmp_path / "Copy of 00_start_here.ipynb", hosted.colab_edition(solved, "OWNER/NAME").cells)
    assert cli.main(["grade", str(tmp_path), "--unconfined"]) == 0 and "1 of 1" in capsys.readouterr().out


@pytest.mark.skipif(not (BASH and shutil.which("git")), reason="This system lacks git or bash.")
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
        run(BASH, "-e", "-c", script, cwd=clone, env={**os.environ, **runner})
        assert run("git", "ls-tree", "--name-only", hosted.BRANCH, cwd=origin).split() == [name]
    assert run("git", "ls-tree", "--name-only", "main", cwd=origin).split() == ["README.md"]
    assert "README.md" not in run("git", "log", "--name-only", hosted.BRANCH, cwd=origin)  # it never deletes main's


def test_binder_and_the_container_install_the_clone_on_one_python():
    container = json.loads((ROOT / ".devcontainer" / "devcontainer.json").read_text("utf-8"))
    assert (ROOT / ".binder" / "runtime.txt").read_text("utf-8").strip() == container["image"].replace(":", "-")
    assert all((ROOT / name).exists() for name in container["customizations"]["codespaces"]["openFiles"])
