"""Turn a talk's text into its notebook. docs/contributing.md has the format."""

from pathlib import Path

import jupytext
import nbformat
from chapter_files import KERNEL, ROOT, code_hash
from nbformat import NotebookNode

from fairdrop import __version__
from fairdrop_course.manifest import TALKS

SLIDE_TYPES = ("slide", "notes", "skip")


def talk_sources() -> list[Path]:
    return [(ROOT / "chapters" / "talks" / talk).with_suffix(".py") for talk in TALKS]


def talks() -> list[Path]:
    """The finished notebooks."""
    return [ROOT / "solutions" / talk for talk in TALKS]


def _cells(source: Path) -> dict[str, NotebookNode]:
    """By their ids."""
    cells = {}
    for cell in jupytext.read(source, fmt="py:percent").cells:
        name = cell.metadata.get("id")
        tags = cell.metadata.get("tags", [])
        if not name or name in cells or len(tags) > 1 or not set(tags) <= set(SLIDE_TYPES):
            problem = f"give it an id of its own, and at most one of the tags {', '.join(SLIDE_TYPES)}."
            raise ValueError(f"{source.name}, in the cell that begins {cell.source[:50]!r}: {problem}")
        cell.metadata = nbformat.from_dict({"slideshow": {"slide_type": tags[0] if tags else ""}})
        cells[name] = cell
    return cells


def _with_english_code(source: Path) -> dict[str, NotebookNode]:
    """A translation has every cell of the English talk, and leaves the cells of code empty. It may add cells."""
    cells = _cells(source)
    english = _cells(source.with_stem(source.stem.removesuffix("_ja")))
    if [name for name in cells if name in english] != list(english):
        raise ValueError(f"{source.name} must have each cell of the English talk, in the same order.")
    for name, cell in english.items():
        if cell.cell_type == "code":
            if cells[name].source.strip():
                raise ValueError(f"{source.name}: leave the cell {name!r} empty, since the English talk has its code.")
            cells[name] = cell
    return cells


def parse_talk(source: Path) -> NotebookNode:
    """The finished notebook, without its outputs. A cell's tag becomes its slide type in JupyterLab."""
    cells = _with_english_code(source) if source.stem.endswith("_ja") else _cells(source)
    for name, cell in cells.items():
        cell.id = f"{source.stem}-{name}"  # which also names its frames
    notebook = nbformat.v4.new_notebook(cells=list(cells.values()))
    about = {"talk": source.stem, "version": __version__, "code": code_hash(notebook)}
    notebook.metadata = nbformat.from_dict(
        {"fairdrop": about, "kernelspec": KERNEL, "language_info": {"name": "python"}}
    )
    return notebook
