"""Run every chapter: finished, against its stored outputs, and on each other source of vectors.

Every run also holds the chapter to the claims of its titles.
"""

import base64
import re

import build_notebooks
import claims
import nbformat
import pytest
import wheels
from chapter_files import ROOT, code_cells, number, read, solutions
from nbclient.exceptions import CellExecutionError
from outputs import changes, same_picture, same_text, text_of

from fairdrop import plots

each_chapter = pytest.mark.parametrize("path", solutions(), ids=number)


def needs_vectors(path):
    return not path.name.startswith(("07", "08", "09", "10", "13", "14", "A"))


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))  # for the kernel to find the claims

    def run(path, source):
        notebook = read(path)
        build_notebooks.run(claims.with_claims(notebook), source if needs_vectors(path) else "it must need no vectors")
        return notebook

    return run


def shown(notebook):
    """The text of each code cell's output, by its id."""
    assert [out.text for cell in code_cells(notebook) for out in cell.outputs if out.get("name") == "stderr"] == []
    return {cell.id: text_of(cell) for cell in code_cells(notebook)}


def verdicts(table):
    return {row.split("|")[1].strip(): row.split("|")[4].strip() for row in table.splitlines() if "|" in row}


def test_every_title_is_computed_or_has_a_claim():
    cells = [cell for path in solutions() for cell in code_cells(read(path))]
    assert {title for cell in cells for title in claims.titles(cell.source)} == {*claims.CLAIMS, *claims.COMPUTED}


def test_a_false_claim_fails(run, tmp_path):
    code = 'errors = [[0.1] * 11]\ndict(title="Erase a few well-chosen pixels, and the SVM\'s error soars")'
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), tmp_path / "07.ipynb")
    with pytest.raises(CellExecutionError, match="AssertionError"):
        run(tmp_path / "07.ipynb", None)


@each_chapter
def test_every_cell_still_shows_its_stored_output(path, run):
    stored = read(path)
    fresh = run(path, wheels.paper_subset())
    found = [change for cells in zip(code_cells(stored), code_cells(fresh), strict=True) for change in changes(*cells)]
    advice = f"If that is meant, run `python tools/build_notebooks.py --force {number(path)}`."
    assert not found, "\n\n".join([*found, advice])


@pytest.mark.thorough
@each_chapter
def test_the_blank_notebook_runs_on_minilm(path, run):
    notebook = run(ROOT / "notebooks" / path.name, "minilm")
    texts = shown(notebook)
    exercises = sum("@exercise\n" in cell.source for cell in notebook.cells)
    assert sum(text.count("not started") for text in texts.values()) == exercises
    if table := texts.get("11-21"):
        assert verdicts(table)["β, receptionist and softball, %"] == "**Differs**"


@pytest.mark.thorough
@pytest.mark.parametrize("path", list(filter(needs_vectors, solutions())), ids=number)
def test_the_chapter_runs_on_the_default_download(path, run, default_cache, monkeypatch):
    monkeypatch.setenv("FAIRDROP_CACHE", str(default_cache))
    texts = shown(run(path, ""))
    assert any("from google-news" in text for text in texts.values())
    assert not any(re.search(r"\bnan\b", text) for text in texts.values())
    if table := texts.get("11-21"):
        assert verdicts(table) == verdicts(shown(read(path))["11-21"])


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
