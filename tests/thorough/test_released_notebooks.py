"""A learner's notebook from each release runs on today's package, with no update."""

import shutil

import pytest
import wheels
from chapter_files import read
from nbclient import NotebookClient
from test_released import RELEASES

from fairdrop_course import cli


@pytest.mark.parametrize("record", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("name", ["03_measuring_bias", "07_deletion_game"])
def test_a_solved_notebook_runs_and_is_graded(record, name, tmp_path, monkeypatch, capsys):
    release = shutil.copytree(record, tmp_path / "release")
    exercises = (release / f"{name}.ipynb").read_text("utf-8").count('"@exercise')
    shutil.rmtree(release / ".fairdrop", ignore_errors=True)  # its lists are for other vectors
    monkeypatch.setenv("FAIRDROP_VECTORS", str(wheels.paper_subset()))
    notebook = NotebookClient(read(release / f"{name}.ipynb")).execute(cwd=release)
    printed = "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", []))
    assert printed.count("✓") == exercises >= 3

    for other in set(release.glob("*.ipynb")) - {release / f"{name}.ipynb"}:
        other.unlink()
    assert cli.main(["progress", str(release)]) == 0
    assert f"{name}: {exercises} of " in capsys.readouterr().out
