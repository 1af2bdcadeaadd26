"""Notebooks as learners leave them."""

import csv
import io
import zipfile

import nbformat
import pytest
from chapter_files import ROOT, read

from fairdrop_course import cli
from fairdrop_course.folder.merging import BLANK
from fairdrop_course.grader.confinement import what_is_lacking

FIRST_RELEASE = ROOT / "tests" / "released" / "0.1.0"
RIGHT = "return v / np.linalg.norm(v)"
HINGE = "return np.maximum(0, 1 - y * (X @ w + b))"
# A test of marks runs unconfined where it must. Only a test of confinement skips.
AS_THE_SYSTEM_ALLOWS = ["--unconfined"] if what_is_lacking() else []
confines = pytest.mark.skipif(bool(what_is_lacking()), reason=f"This system can't confine: {what_is_lacking()}.")
code = nbformat.v4.new_code_cell
markdown = nbformat.v4.new_markdown_cell


def blank(number):
    return read(next((ROOT / "notebooks").glob(f"{number}_*.ipynb")))


def solved(number):
    return read(next((ROOT / "solutions").glob(f"{number}_*.ipynb")))


def answered(number, *bodies):
    """A chapter's cells, with its first exercises filled in."""
    cells = blank(number).cells
    for cell, body in zip((cell for cell in cells if BLANK in cell.source), bodies, strict=False):
        cell.source = cell.source.replace(BLANK, body)
    return cells


def save(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def contents(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def with_helper(first_cell="from helpers import length"):
    return [code(first_cell), *answered("00", "return v / length(v)")]


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    """The bytes of a zip, from names and contents. A list of cells becomes a notebook."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in entries.items():
            is_cells = isinstance(content, list)
            archive.writestr(name, nbformat.writes(nbformat.v4.new_notebook(cells=content)) if is_cells else content)
    return buffer.getvalue()


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(*arguments):
    """The exit code of `fairdrop grade`."""
    return cli.main(["grade", *map(str, arguments), *AS_THE_SYSTEM_ALLOWS])


def graded(hand_ins, *options):
    """The rows of the CSV, by file."""
    table = hand_ins.parent / "grades.csv"
    assert grade(hand_ins, "--csv", table, *options) == 0
    assert table.read_bytes().startswith(b'\xef\xbb\xbf"file","chapter","correct","exercises",')
    return {row["file"]: row for row in read_table(table)}


def marked(hand_ins, *options):
    """The rows of the students' table, by student."""
    graded(hand_ins, "--students", hand_ins.parent / "students.csv", *options)
    rows = read_table(hand_ins.parent / "students.csv")
    assert len({row["student"] for row in rows}) == len(rows)
    return {row["student"]: row for row in rows}
