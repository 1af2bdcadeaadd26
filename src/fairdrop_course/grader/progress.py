"""`fairdrop progress`: grade the notebooks in a learner's folder, and say what to do next."""

import contextlib
import textwrap
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fairdrop._inputs import InputError
from fairdrop.exercises.grading import MARKS, Verdict

from ..manifest import Chapter, chapters_numbered, route
from ..reading import copies_in, defines, read_notebook, source
from . import confinement, proof
from .jobs import ABSENT, Work
from .pool import grade_notebooks

_MEND, _WRITE, _SKIPPED = range(3)  # the order in which to suggest things, within a chapter


class _Step(NamedTuple):
    chapter: Chapter
    kind: int
    advice: str
    exercise: str = ""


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
    for name, (status, reason, _) in verdicts.items():
        yield f"  {MARKS[status]} {name}: {status}" + " (optional)" * (name in chapter.optional)
        if reason:
            yield textwrap.indent(reason, "      ")


def _steps(chapter: Chapter, path: Path, verdicts: dict[str, Verdict]) -> Iterator[_Step]:
    started = [place for place, verdict in enumerate(verdicts.values()) if verdict.status != "not started"]
    for place, (name, verdict) in enumerate(verdicts.items()):
        kind = _SKIPPED if place < max(started, default=0) else _WRITE
        if verdict == ABSENT:
            yield _Step(chapter, kind, f"run `fairdrop update` to get `{name}`", name)
        elif verdict.status == "not started":
            yield _Step(chapter, kind, f"open {path.name} and write `{name}`", name)
        elif verdict.status != "correct":
            yield _Step(chapter, _MEND, f"open {path.name} and mend `{name}`", name)


def _next_step(steps: list[_Step], listed: list[Chapter], last_saved: dict[Chapter, float]) -> _Step:
    """Go on from the started chapter that was saved last, and come round to the earlier ones after the later."""
    here = max(reversed(last_saved), key=last_saved.__getitem__, default=listed[0])
    onwards = listed[listed.index(here) :] + listed[: listed.index(here)]

    def lateness(step: _Step) -> tuple[bool, int, int]:
        can_be_left = step.kind != _MEND and step.exercise in step.chapter.optional
        return can_be_left, onwards.index(step.chapter), step.kind

    return min(steps, key=lateness)


def _graded(work: list[Work]) -> Generator[dict[str, Verdict], None, None]:
    """Confined where that works. The proof takes seconds, so it is tried only when an answer could not run."""
    is_confined = not confinement.what_is_lacking()
    with grade_notebooks(work, is_confined) as graded:
        for place, verdicts in enumerate(graded):
            if is_confined and any(one.status == "could not run" for one in verdicts.values()) and proof.obstacle():
                with grade_notebooks(work[place:], is_confined=False) as again:
                    yield from again
                return
            yield verdicts


def report(folder: Path, numbers: Sequence[str] | None = None) -> Iterator[str]:
    """The lines to print, a chapter at a time."""
    # As JupyterLab lists the files, so that the primer, which not everyone needs, is suggested last.
    listed = sorted((one for one in chapters_numbered(numbers) if one.exercises), key=lambda chapter: chapter.name)
    if not listed:
        raise InputError("That chapter has no exercises to check.")
    found, unreadable = copies_in(folder)
    copies = {chapter: _furthest_first(found[chapter], chapter) for chapter in listed if chapter in found}
    for path, why in unreadable.items():
        yield f"{path.stem}: can't be read. {path.name} is {why}."

    steps: list[_Step] = []
    last_saved = {}
    done = 0
    work = [Work(paths[0], chapter, sorted(folder.iterdir())) for chapter, paths in copies.items()]
    with contextlib.closing(_graded(work)) as graded:
        for chapter in listed:
            name = chapter.path.name
            if folder / name in unreadable:
                advice = f"repair {name}, or rename it and run `fairdrop lab` for a fresh copy"
                steps.append(_Step(chapter, _MEND, advice))
            elif chapter not in copies:
                yield f"{chapter.name}: not in this folder. `fairdrop lab` adds it."
                steps.append(_Step(chapter, _WRITE, f"run `fairdrop lab` to get {name}"))
            if chapter in copies:
                verdicts = next(graded)
                yield from _chapter_lines(chapter, copies[chapter], verdicts)
                done += sum(verdict.status == "correct" for verdict in verdicts.values())
                steps += _steps(chapter, copies[chapter][0], verdicts)
                if any(verdict.status != "not started" for verdict in verdicts.values()):
                    last_saved[chapter] = copies[chapter][0].stat().st_mtime

    if steps:
        step = _next_step(steps, listed, last_saved)
        yield f"\n{done} correct so far. Next: {step.advice}."
        on_route = next((one for name in route() for one in steps if one.exercise == name), step)
        if on_route != step and not numbers:
            yield f"If you are following the route: {on_route.advice}."
    else:
        yield f"\nAll {done} are correct." + ("" if numbers else " Next: your own audit.")
