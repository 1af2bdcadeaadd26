"""The tests of notebook_runs.py can fail: each kind of change to a small chapter is caught, and rounding is not."""

import base64
import re
import subprocess
import sys

import build_notebooks
import claims
import nbformat
import pytest
from chapter_files import ROOT, code_cells, read, solutions
from outputs import same_decimals, same_picture
from talk_files import talks

from fairdrop import plots

ROW = "print('10   7.2%   -0.0 ± 0.4  FDROP wins, 30.109')"
LINE = "plots.lines([0, 1, 2], {'a': [0, 0.5, 1]}, **dict.fromkeys(['title', 'xlabel', 'ylabel'], 'text'))"
CLAIM = """errors = [[0.1] * 10 + [0.9]]\n_ = dict(title="Erase a few well-chosen pixels, and the SVM's error soars")"""
# A cell as it was built, what is then changed in it, and the tests that must not pass.
CHANGES = [
    (ROW, ("7.2%   -0.0", "7.3%    0.1"), {}),
    (ROW, ("7.2", "7.4"), {", decimals": "FAILED"}),
    (ROW, ("10 ", "11 "), {"": "FAILED"}),
    (ROW, ("FDROP", "SVM"), {"": "FAILED"}),
    (ROW, ("7.2", "nan"), {"": "FAILED", ", decimals": "FAILED"}),
    ("print('timing: 12 seconds')", ("12", "7"), {}),
    ("print('timing: 12 seconds')", ("seconds", "hours"), {"": "FAILED"}),
    (LINE, ("0.5", "0.501"), {}),
    (LINE, ("0.5", "0.6"), {", picture": "FAILED"}),
    (LINE + "  # drawn long ago", ("", ""), {", picture": "SKIPPED"}),
    (CLAIM, ("", ""), {}),
    (CLAIM, ("0.9", "0.2"), {", title": "FAILED"}),
    ("widgets.water_line([3, 1])", ("", ""), {}),
]


def test_each_change_fails_its_own_test_and_no_other(tmp_path):
    sources = ["from fairdrop import plots, widgets", *(source for source, _, _ in CHANGES)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = read(solutions()[0]).metadata.kernelspec
    build_notebooks.run(notebook, "none")
    expected = {}
    for number, (cell, (_, change, outcomes)) in enumerate(zip(notebook.cells[1:], CHANGES, strict=True), 1):
        cell.source = cell.source.replace(*change)
        cell.metadata.tags = ["timing"] * ("timing" in cell.source)
        if "long ago" in cell.source:
            cell.outputs[0].metadata.drawn_with = "matplotlib 1.0"
        expected |= {f"Cell {number}{topic}": outcome for topic, outcome in outcomes.items()}
    nbformat.write(notebook, tmp_path / "07_tiny.ipynb")

    settings = ["-c", ROOT / "pyproject.toml", "-p", "notebook_runs", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *settings, "-n0", "-v", tmp_path / "07_tiny.ipynb"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace").stdout
    outcomes = dict(re.findall(r"::(Cell \d+(?:, \w+)?) (?:<- \S+ )?([A-Z]+)\b", printed))
    assert {name: outcome for name, outcome in outcomes.items() if outcome != "PASSED"} == expected, printed


def test_every_title_is_computed_or_has_a_claim():
    cells = [cell for path in solutions() + talks() for cell in code_cells(read(path))]
    assert {title for cell in cells for title in claims.titles(cell.source)} == {*claims.CLAIMS, *claims.COMPUTED}


@pytest.mark.parametrize(
    ("fresh", "same"),
    [("7.3% +0.1 30.112", True), ("7.4% -0.0 30.109", False), ("-7.2% -0.0 30.109", False), ("7.2% -0.0 30.15", False)],
)
def test_only_rounding_is_forgiven_in_a_decimal(fresh, same):
    assert same_decimals("7.2% -0.0 30.109", fresh) == same


def test_a_moved_or_recoloured_line_is_another_picture():
    def picture(middle=0.5, colour="FDROP"):
        chart = plots.lines([0, 1, 2], {"a": [0, middle, 1]}, title="t", xlabel="x", ylabel="y", colour_as=[colour])
        return base64.b64encode(chart.png())

    assert same_picture(picture(), picture(middle=0.503))
    assert not same_picture(picture(), picture(middle=0.53))
    assert not same_picture(picture(), picture(colour="SVM"))
