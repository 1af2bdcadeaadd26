"""Name the cells that would spoil a deck: those that failed, those that never ran, and unwritten exercises."""

import textwrap

from fairdrop.notes import listing, note

from ..reading import Cell, Notebook, source
from .answers import is_unwritten


def cell_name(number: int, cell: Cell) -> str:
    """Jupyter doesn't show how many cells stand above, so the first words are given too."""
    return f"cell {number} (`{textwrap.shorten(source(cell), 40, placeholder=' …')}`)"


def _code_cells(notebook: Notebook) -> dict[str, Cell]:
    numbered = enumerate(notebook["cells"], 1)
    return {cell_name(n, cell): cell for n, cell in numbered if cell["cell_type"] == "code" and source(cell).strip()}


def errors_in(notebook: Notebook) -> list[str]:
    return [
        f"{name} ended in an error. {output['ename']}: {output['evalue']}"
        for name, cell in _code_cells(notebook).items()
        for output in cell.get("outputs", [])
        if "ename" in output
    ]


def note_faults(notebook: Notebook, answers: bool) -> None:
    cells = _code_cells(notebook)
    for error in errors_in(notebook):
        note(error)
    if idle := [name for name, cell in cells.items() if not (cell.get("execution_count") or cell.get("outputs"))]:
        note(f"{listing(idle, 3)} did not run, so the deck may show code in place of figures. Add --run.")
    if answers and (blank := [name for name, cell in cells.items() if is_unwritten(source(cell))]):
        note(f"the exercise is not written in {listing(blank, 3)}, so the deck has no answer to it.")
