"""`fairdrop update`: bring the chapters in a learner's folder up to date, and lose nothing of theirs."""

import itertools
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from fairdrop import __version__

from ..manifest import GLOSSARY, Chapter, chapters, course_folder
from ..reading import BACKUPS, Notebook, copies_in, read_notebook, source
from .copies import copy_if_new, copy_new_talks, write_whole
from .last_section import saved_statements
from .merging import Merge, about, code_cell, course_ids, handed_out, has_corrections, merge

_BACK_TO_THE_FOLDER = f"""# `fairdrop update` added this cell, so that the notebook finds your vectors, lists and files.
import os

if os.path.basename(os.getcwd()) == "{BACKUPS}":
    os.chdir("..")"""


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _why_left_alone(notebook: Notebook, chapter: Chapter) -> str | None:
    if _numbers(version := about(notebook).get("version", "")) > _numbers(__version__):
        return f"it is from fairdrop {version}, which is newer than this one"
    matched = sum(id_ is not None for id_ in course_ids(notebook, chapter))
    if "fairdrop" not in notebook["metadata"] and matched < len(handed_out(notebook, chapter)) / 2:
        return "it holds too little of the chapter to be a copy of it"
    return None


def is_behind(folder: Path) -> bool:
    """Whether `update` would change a chapter."""
    notebooks = [(read_notebook(path), chapter) for chapter, paths in copies_in(folder)[0].items() for path in paths]
    return any(has_corrections(*pair) for pair in notebooks if not _why_left_alone(*pair))


def _as_bytes(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode(errors="backslashreplace")


def _runnable(notebook: Notebook) -> bytes:
    """Jupyter starts a notebook in its own folder, and the saved one needs the learner's vectors, lists and files."""
    first = code_cell(_BACK_TO_THE_FOLDER)
    if notebook.get("nbformat_minor", 0) >= 5:  # from which cells have ids
        first["id"] = "back-to-the-folder"
    others = [cell for cell in notebook["cells"] if source(cell) != _BACK_TO_THE_FOLDER]
    return _as_bytes({**notebook, "cells": [first, *others]})


def _save(path: Path, content: bytes) -> str:
    """Keep what `path` held under a name that nothing else has, and return that name."""
    folder = path.parent / BACKUPS
    folder.mkdir(exist_ok=True)
    names = (folder / f"{path.stem}.{number}{path.suffix}" for number in itertools.count(1))
    backup = next(name for name in names if not os.path.lexists(name) or name.read_bytes() == content)
    write_whole(backup, content, like=path)
    return f"{BACKUPS}/{backup.name}"


def _replace(path: Path, old: bytes, new: bytes) -> None:
    if path.read_bytes() != old:
        raise OSError(f"{path.name} was saved during the update, and is left as it is. Close it, and update again.")
    write_whole(path, new)


def _update_notebook(path: Path, chapter: Chapter) -> Iterator[str]:
    old = path.read_bytes()
    notebook = read_notebook(path)
    if why := _why_left_alone(notebook, chapter):
        yield f"{path.name}: left alone, since {why}."
        return
    merged = merge(notebook, chapter, saved_statements(path))
    if not merged.counts:
        return
    backup = _save(path, _runnable(notebook) if merged.switched_off else old)
    merged.link_to(backup)
    notebook.update(cells=merged.cells, nbformat=4, nbformat_minor=max(5, notebook.get("nbformat_minor", 5)))
    notebook["metadata"]["fairdrop"] = about(chapter.notebook)
    _replace(path, old, _as_bytes(notebook))
    yield from _said(path.name, merged, backup)


def _said(name: str, merged: Merge, backup: str) -> Iterator[str]:
    counts = ", ".join(f"{what} {count} cell{'s' * (count > 1)}" for what, count in merged.counts.items() if count)
    yield f"{name}: {counts}. The old file is {backup}."
    for number, cell in enumerate(merged.cells, 1):
        if cell in merged.switched_off:
            yield f"  Cell {number} is yours, and no longer fits. It is switched off here, and runs in the old file."
        elif cell in merged.to_compare:
            yield f"  Cell {number} is yours, and the course has changed it too. Compare the two."


def _update_glossary(folder: Path) -> Iterator[str]:
    ours = course_folder("notebooks") / GLOSSARY
    theirs = folder / GLOSSARY
    if copy_if_new(ours, folder):
        yield f"{GLOSSARY}: added."
    elif theirs.is_file() and (old := theirs.read_bytes()) != ours.read_bytes():
        backup = _save(theirs, old)
        _replace(theirs, old, ours.read_bytes())
        yield f"{GLOSSARY}: replaced. The old file is {backup}."


def update(folder: Path) -> Iterator[str]:
    """Does the work as its lines are read, a file at a time."""
    copies, unreadable = copies_in(folder)
    for path, why in unreadable.items():
        yield f"{path.name}: left alone, since it is {why}."
    for chapter in chapters():
        for path in copies.get(chapter, []):
            yield from _update_notebook(path, chapter)
        if chapter not in copies and copy_if_new(chapter.path, folder):
            yield f"{chapter.path.name}: added."
    for talk in copy_new_talks(folder):
        yield f"{talk.name}: added."
    yield from _update_glossary(folder)
    yield f"{folder} is up to date with fairdrop {__version__}."
