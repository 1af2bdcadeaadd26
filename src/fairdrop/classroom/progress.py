"""`fairdrop progress`: run a learner's notebooks, away from their folder, and grade the exercises."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from .._course import chapters
from ..exercises import MARKS
from ..words.choice import chosen_source
from .lab import kernel_settings

CELL_SECONDS = 60
_LARGEST_COPY = 20_000_000
_GRADE = "__import__('fairdrop.exercises').exercises.print_status({!r}, globals())"


def _code(path: Path) -> list[str]:
    return [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def _exercises(code: list[str]) -> list[str]:
    return re.findall(r"^@exercise\ndef (\w+)", "\n".join(code), re.MULTILINE)


def _attempts(code: list[str], fresh: list[str]) -> dict[str, int]:
    """For each exercise that the learner has changed, the number of the last cell that defines it."""
    defined_in = {}
    for name in _exercises(fresh):
        for i, cell in enumerate(code):
            if re.search(rf"^\s*def {name}\b|^{name} *=", cell, re.MULTILINE):
                defined_in[name] = i
    return {name: i for name, i in defined_in.items() if code[i] not in fresh}


def _copy_small_files(folder: Path, scratch: Path) -> None:
    """Give the notebook its word lists and helper modules, as copies that it is free to overwrite."""
    for path in folder.iterdir():
        with contextlib.suppress(OSError):
            if path.is_file() and path.suffix != ".ipynb" and path.stat().st_size <= _LARGEST_COPY:
                shutil.copyfile(path, scratch / path.name)


def _run(cells: list[NotebookNode], folder: Path, source: str | None) -> None:
    """Fill in the outputs of `cells`, as far as the kernel lasts, in a scratch copy of `folder`."""
    notebook = nbformat.v4.new_notebook()
    notebook.cells = cells
    client = NotebookClient(notebook, timeout=CELL_SECONDS, interrupt_on_timeout=True, allow_errors=True)
    client.log.disabled = True
    environment = {**os.environ, **kernel_settings(source)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _copy_small_files(folder, Path(scratch))
        with contextlib.suppress(DeadKernelError, CellTimeoutError):
            client.execute(cwd=scratch, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def grade_notebook(path: Path, original: Path, source: str | None = None) -> dict[str, str]:
    """The status of each exercise of the chapter `original`, in the learner's copy at `path`, on `source` vectors."""
    code = _code(path)
    fresh = _code(original)
    # A notebook from an earlier release may lack an exercise that the chapter has now; it counts as not started.
    statuses = dict.fromkeys(_exercises(fresh), "not started")
    attempts = _attempts(code, fresh)
    if not attempts:
        return statuses

    # Grade each exercise straight after the last cell that defines it, and run nothing beyond the last of those.
    graders = {name: nbformat.v4.new_code_cell(_GRADE.format(name)) for name in attempts}
    cells = []
    for i in range(max(attempts.values()) + 1):
        # The grading replaces check(), so that code which never ends costs one timeout and not two.
        cells.append(nbformat.v4.new_code_cell(re.sub(r"^check\(\w+\)$", "", code[i], flags=re.MULTILINE)))
        cells.extend(graders[name] for name in attempts if attempts[name] == i)
    _run(cells, path.parent, source)

    for name, cell in graders.items():
        printed = "".join(output.get("text", "") for output in cell.outputs)
        last_line = printed.rstrip().rpartition("\n")[2]
        # A syntax error, an endless loop or a dead kernel leaves no verdict.
        statuses[name] = last_line if last_line in MARKS else "wrong"
    return statuses


def report(folder: Path, source: str | None = None) -> Iterator[str]:
    """The lines to print, a chapter at a time."""
    if not any((folder / chapter.name).exists() for chapter in chapters()):
        raise FileNotFoundError(f"There are no chapters in {folder}. Name your folder, or start with `fairdrop lab`.")
    source = source or chosen_source(folder)
    to_do: list[str] = []
    to_mend: list[str] = []
    done = 0
    for chapter in chapters():
        try:
            statuses = grade_notebook(folder / chapter.name, chapter, source)
        except FileNotFoundError:
            yield f"{chapter.stem}: not in this folder. `fairdrop lab` adds it."
            to_do.append(f"run `fairdrop lab` to get {chapter.name}")
            continue
        except (OSError, ValueError, AttributeError, KeyError, nbformat.ValidationError) as error:
            yield f"{chapter.stem}: can't be read as a notebook ({type(error).__name__})."
            to_mend.append(f"repair {chapter.name}, or rename it and run `fairdrop lab` for a fresh copy")
            continue
        correct = list(statuses.values()).count("correct")
        done += correct
        yield f"{chapter.stem}: {correct} of {len(statuses)} correct"
        for name, status in statuses.items():
            yield f"  {MARKS[status]} {name}: {status}"
            if status == "wrong":
                to_mend.append(f"open {chapter.name} and run the cell of `{name}`, to see what its check says")
            elif status == "not started":
                to_do.append(f"open {chapter.name} and write `{name}`")
    steps = to_mend + to_do
    yield f"\n{done} correct so far. Next: {steps[0]}." if steps else f"\nAll {done} are correct. Next: your own audit."
