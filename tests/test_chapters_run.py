"""Run every chapter: finished, against its stored outputs, and blank, on other vectors."""

import base64

import pytest
import wheels
from build_notebooks import run
from chapter_files import ROOT, code_cells, read, solutions
from outputs import changes, same_picture, same_text

from fairdrop import plots

each_chapter = pytest.mark.parametrize("path", solutions(), ids=lambda path: path.name[:2])


def vectors_for(path, source):
    return "these chapters must need no vectors" if path.name.startswith(("07", "08", "09", "10")) else source


@each_chapter
def test_every_cell_still_shows_its_stored_output(path):
    stored, fresh = read(path), read(path)
    run(fresh, vectors_for(path, wheels.paper_subset()))
    found = [change for cells in zip(code_cells(stored), code_cells(fresh), strict=True) for change in changes(*cells)]
    advice = f"If that is meant, run `python tools/build_notebooks.py --force {path.name[:2]}`."
    assert not found, "\n\n".join([*found, advice])


@each_chapter
def test_the_blank_notebook_runs_on_minilm(path):
    notebook = read(ROOT / "notebooks" / path.name)
    run(notebook, vectors_for(path, "minilm"))
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    exercises = sum("@exercise\n" in cell.source for cell in notebook.cells)
    assert sum(output.get("text", "").count("not started") for output in outputs) == exercises


@pytest.mark.parametrize(
    ("fresh", "same"),
    [
        ("10   7.2%   -0.0 ± 0.4  FDROP wins, 30.109", True),
        ("10   7.3%   +0.1 ± 0.4  FDROP wins, 30.112", True),
        ("10   7.4%   -0.0 ± 0.4  FDROP wins, 30.109", False),
        ("11   7.2%   -0.0 ± 0.4  FDROP wins, 30.109", False),
        ("10  -7.2%   -0.0 ± 0.4  FDROP wins, 30.109", False),
        ("10   7.2%   -0.0 ± 0.4  SVM wins, 30.109", False),
        ("10   nan%   -0.0 ± 0.4  FDROP wins, 30.109", False),
    ],
)
def test_only_rounding_is_forgiven_in_text(fresh, same):
    assert same_text("10   7.2%   -0.0 ± 0.4  FDROP wins, 30.109", fresh) == same


def test_a_moved_or_recoloured_line_is_another_picture():
    def picture(middle=0.5, colour="FDROP"):
        chart = plots.lines([0, 1, 2], {"a": [0, middle, 1]}, title="t", xlabel="x", ylabel="y", colour_as=[colour])
        return base64.b64encode(chart.png())

    assert same_picture(picture(), picture(middle=0.503))
    assert not same_picture(picture(), picture(middle=0.53))
    assert not same_picture(picture(), picture(colour="SVM"))
