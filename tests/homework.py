"""Notebooks as learners leave them."""

import nbformat
from chapter_files import ROOT, read

from fairdrop_course.folder.merging import BLANK

FIRST_RELEASE = ROOT / "tests" / "released" / "0.1.0"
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
