"""Undo the last section of 0.3.0, whose `update` moved a learner's cells there, under a copy of the old chapter's code.

The texts below are how that release marked what it wrote, so they can't be reworded.
"""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from fairdrop._inputs import InputError

from ..reading import BACKUPS, Cell, read_notebook, source
from .fitting import statements

_MARKER = "*Your cell that stood here no longer fits the chapter's code. It is now in the last section.*"
_HEADING = """## Your cells from an earlier version

The chapter's code has changed since you wrote or edited the cells below.
They now run after the chapter, under a copy of its earlier code, and so they no longer affect the chapter.
To make a change count again, repeat it in the chapter's new cell.
You may then delete this section, which makes Run All faster."""
_COPIED = "# From the earlier version of this chapter, for your code to use.\n"


def saved_statements(path: Path) -> Iterator[str]:
    """All the code in the notebooks that earlier updates saved beside this one."""
    for saved in (path.parent / BACKUPS).glob("*.ipynb"):
        with contextlib.suppress(InputError):
            cells = read_notebook(saved)["cells"] if saved.name.startswith(path.stem) else []
            yield from (one.text for cell in cells if not _is_copied(cell) for one in statements(cell))


def _is_copied(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and source(cell).startswith(_COPIED)


def without_last_section(cells: list[Cell], end: int, saved: Iterable[str]) -> tuple[list[Cell], list[Cell]]:
    """The cells, with the learner's back in their places; and the section's cells of code, which must not run.

    The course's cells stop at `end`. The copied code is dropped only if `saved` proves that the learner didn't edit it.
    """
    starts = (place for place, cell in enumerate(cells) if _is_copied(cell) or source(cell) == _HEADING)
    start = next((place for place in starts if place >= end), len(cells))
    code = [cell for cell in cells[start:] if cell["cell_type"] == "code"]
    moved = [cell for cell in code if cell.get("id", "").startswith("yours-") and not _is_copied(cell)]
    markers = [id(cell) for cell in cells if source(cell) == _MARKER]
    returning = dict(zip(markers, moved, strict=True)) if len(markers) == len(moved) else {}
    released = set(saved) if code else set()

    def is_dropped(cell: Cell) -> bool:
        as_copied = _COPIED + "\n".join(one.text for one in statements(cell) if one.text in released)
        return source(cell) in (_HEADING, as_copied) or any(cell is one for one in returning.values())

    kept = [*cells[:start], *(cell for cell in cells[start:] if not is_dropped(cell))]
    kept = [returning.get(id(cell), cell) for cell in kept]
    return [cell for cell in kept if source(cell) not in (_MARKER, _HEADING)], code
