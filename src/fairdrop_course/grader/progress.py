"""`fairdrop progress`: grade the notebooks in a learner's folder, and say what to do next."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from fairdrop.exercises.grading import MARKS, Verdict

from ..folder.copies import copies_in
from ..manifest import Chapter, chapters
from ..reading import defines, read_notebook, source
from . import grade_notebooks
from .jobs import ABSENT

_MEND, _WRITE, _OPTIONAL = range(3)  # the order in which to suggest things


def _furthest_first(copies: list[Path], chapter: Chapter) -> list[Path]:
    """By the number of exercises written, and then by when they were saved. A fresh copy is new, but it is empty."""

    def progress(path: Path) -> tuple[int, float]:
        written = [text for text in map(source, read_notebook(path)["cells"]) if "NotImplementedError" not in text]
        return sum(defines("\n".join(written), name) for name in chapter.exercises), path.stat().st_mtime

    return sorted(copies, key=progress, reverse=True)


def _chapter_lines(chapter: Chapter, copies: list[Path], verdicts: dict[str, Verdict]) -> Iterator[str]:
    correct = sum(verdict.status == "correct" for verdict in verdicts.values())
    yield f"{chapter.name}: {correct} of {len(verdicts)} correct"
    used, *others = (path.name for path in copies)
    if others:
        yield f"  There are {len(copies)} copies. Used {used}, and not {' or '.join(others)}."
    elif used != chapter.path.name:
        yield f"  Used {used}."
    for name, (status, reason) in verdicts.items():
        yield f"  {MARKS[status]} {name}: {status}" + " (optional)" * (name in chapter.optional)
        if reason:
            yield textwrap.indent(reason, "      ")


def _steps(chapter: Chapter, path: Path, verdicts: dict[str, Verdict]) -> Iterator[tuple[int, str]]:
    for name, verdict in verdicts.items():
        if verdict == ABSENT:
            yield _WRITE, f"run `fairdrop update` to get `{name}`"
        elif verdict.status == "not started":
            yield _OPTIONAL if name in chapter.optional else _WRITE, f"open {path.name} and write `{name}`"
        elif verdict.status != "correct":
            yield _MEND, f"open {path.name} and mend `{name}`"


def report(folder: Path) -> Iterator[str]:
    """The lines to print, a chapter at a time."""
    found, unreadable = copies_in(folder)
    # As JupyterLab lists the files, so that the primer, which not everyone needs, is suggested last.
    listed = sorted((chapter for chapter in chapters() if chapter.exercises), key=lambda chapter: chapter.name)
    copies = {chapter: _furthest_first(found[chapter], chapter) for chapter in listed if chapter in found}
    steps: list[tuple[int, str]] = []
    done = 0
    for path, why in unreadable.items():
        yield f"{path.stem}: can't be read. {path.name} is {why}."
        if any(path.name == chapter.path.name for chapter in chapters()):
            steps.append((_MEND, f"repair {path.name}, or rename it and run `fairdrop lab` for a fresh copy"))

    with grade_notebooks([(paths[0], chapter) for chapter, paths in copies.items()]) as graded:
        for chapter in listed:
            if chapter not in copies:
                if folder / chapter.path.name not in unreadable:
                    yield f"{chapter.name}: not in this folder. `fairdrop lab` adds it."
                    steps.append((_WRITE, f"run `fairdrop lab` to get {chapter.path.name}"))
                continue
            verdicts = next(graded)
            yield from _chapter_lines(chapter, copies[chapter], verdicts)
            done += sum(verdict.status == "correct" for verdict in verdicts.values())
            steps += _steps(chapter, copies[chapter][0], verdicts)

    if steps:
        yield f"\n{done} correct so far. Next: {min(steps, key=lambda step: step[0])[1]}."
    else:
        yield f"\nAll {done} are correct. Next: your own audit."
