"""`fairdrop progress`: grade the notebooks in a learner's folder, and say what to do next."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from .folder import copies_in
from .grader import ABSENT, MARKS, Result, grade_notebooks
from .reading import Chapter, course, defines, read_notebook, source

_MEND, _WRITE, _OPTIONAL = range(3)  # the order in which to suggest things


def _furthest_first(copies: list[Path], chapter: Chapter) -> list[Path]:
    """By the number of exercises written, and then by when they were saved. A fresh copy is new, but it is empty."""

    def progress(path: Path) -> tuple[int, float]:
        written = [text for text in map(source, read_notebook(path)["cells"]) if "NotImplementedError" not in text]
        return sum(defines("\n".join(written), name) for name in chapter.exercises), path.stat().st_mtime

    return sorted(copies, key=progress, reverse=True)


def _chapter_lines(chapter: Chapter, copies: list[Path], results: dict[str, Result]) -> Iterator[str]:
    correct = sum(result.status == "correct" for result in results.values())
    yield f"{chapter.path.stem}: {correct} of {len(results)} correct"
    used, *others = (path.name for path in copies)
    if others:
        yield f"  There are {len(copies)} copies. Used {used}, and not {' or '.join(others)}."
    elif used != chapter.path.name:
        yield f"  Used {used}."
    for name, (status, reason) in results.items():
        yield f"  {MARKS[status]} {name}: {status}" + " (optional)" * (name in chapter.optional)
        if reason:
            yield textwrap.indent(reason, "      ")


def _steps(chapter: Chapter, path: Path, results: dict[str, Result]) -> Iterator[tuple[int, str]]:
    for name, result in results.items():
        if result == ABSENT:
            yield _WRITE, f"run `fairdrop update` to get `{name}`"
        elif result.status == "not started":
            yield _OPTIONAL if name in chapter.optional else _WRITE, f"open {path.name} and write `{name}`"
        elif result.status != "correct":
            yield _MEND, f"open {path.name} and mend `{name}`"


def report(folder: Path) -> Iterator[str]:
    """The lines to print, a chapter at a time."""
    found, unreadable = copies_in(folder)
    copies = {chapter: _furthest_first(paths, chapter) for chapter, paths in found.items() if chapter.exercises}
    steps: list[tuple[int, str]] = []
    done = 0
    for path, why in unreadable.items():
        yield f"{path.stem}: can't be read. {path.name} is {why}."
        if any(path.name == chapter.path.name for chapter in course()):
            steps.append((_MEND, f"repair {path.name}, or rename it and run `fairdrop lab` for a fresh copy"))

    with grade_notebooks([(paths[0], chapter) for chapter, paths in copies.items()]) as graded:
        for chapter in (chapter for chapter in course() if chapter.exercises):
            if chapter not in copies:
                if folder / chapter.path.name not in unreadable:
                    yield f"{chapter.path.stem}: not in this folder. `fairdrop lab` adds it."
                    steps.append((_WRITE, f"run `fairdrop lab` to get {chapter.path.name}"))
                continue
            results = next(graded)
            yield from _chapter_lines(chapter, copies[chapter], results)
            done += sum(result.status == "correct" for result in results.values())
            steps += _steps(chapter, copies[chapter][0], results)

    if steps:
        yield f"\n{done} correct so far. Next: {min(steps, key=lambda step: step[0])[1]}."
    else:
        yield f"\nAll {done} are correct. Next: your own audit."
