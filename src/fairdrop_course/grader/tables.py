"""The tables that `fairdrop grade` prints and writes. Students' text stays text, and no earlier table is lost."""

import csv
import filecmp
import itertools
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from fairdrop._files import replacing

from .hand_ins import HandIn
from .students import Mark

Rows = Sequence[Sequence[object]]

_SHORTFALLS = ["wrong", "borrowed", "could not run", "not started"]
FILE_COLUMNS = ["file", "chapter", "correct", "exercises", "core correct", "core exercises", *_SHORTFALLS, "why"]
STUDENT_COLUMNS = ["student", "id", "correct", "exercises", "missing", "look at", "feedback"]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠].", re.DOTALL)


def printable(text: str) -> str:
    """With control characters, and bytes that are no text, spelled out."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def printable_lines(text: str) -> list[str]:
    return [printable(line) for line in text.split("\n")]


def inert(text: str, guard: str = "'") -> str:
    """With `guard` before it, if a spreadsheet would run it as a formula."""
    return guard + text if _FORMULA.match(text) else text


def file_lines(hand_ins: list[HandIn]) -> Iterator[str]:
    """The name comes last, where its width can't upset the columns."""
    yield "Chapter  Correct  File"
    for one in hand_ins:
        score = f"{len(one.having('correct'))} of {len(one.verdicts)}" if one.verdicts else "-"
        yield f"{one.chapter.number if one.chapter else '-':<9}{score:<9}{printable(one.name)}"
        details = [f"{status}: {', '.join(one.having(status))}" for status in _SHORTFALLS if one.having(status)]
        yield from (" " * 20 + printable(line) for line in filter(None, [one.flag, one.remark, *details]))


def student_lines(marks: list[Mark]) -> Iterator[str]:
    yield "Correct   Student"
    for mark in marks:
        score = f"{mark.correct} of {mark.exercises}"
        yield f"{score:<10}{printable(mark.student.name)}" + (f" ({mark.student.id})" if mark.student.id else "")
        details = [mark.missing and f"Missing: {mark.missing}", mark.to_look_at]
        yield from (" " * 12 + printable(line) for line in filter(None, details))


def _file_row(one: HandIn) -> list[object]:
    row: list[object] = [inert(printable(one.name), "./"), one.chapter.number if one.chapter else ""]
    if not (one.chapter and one.verdicts):
        return [*row, *[""] * (len(FILE_COLUMNS) - 3), printable(one.remark)]
    correct = one.having("correct")
    row += [len(correct), len(one.verdicts), len(set(one.chapter.core).intersection(correct)), len(one.chapter.core)]
    row += [" ".join(one.having(status)) for status in _SHORTFALLS]
    reasons = [f"{name}: {' '.join(reason.split())}" for name, (_, reason, _) in one.verdicts.items() if reason]
    return [*row, printable(" | ".join(filter(None, [one.flag, one.remark, *reasons])))]


def _student_row(mark: Mark) -> list[object]:
    who = [inert(printable(mark.student.name)), mark.student.id]
    feedback = "\n".join(printable_lines(mark.feedback))
    return [*who, mark.correct, mark.exercises, mark.missing, inert(printable(mark.to_look_at)), feedback]


def file_rows(hand_ins: list[HandIn]) -> Rows:
    return [FILE_COLUMNS, *map(_file_row, hand_ins)]


def student_rows(marks: list[Mark]) -> Rows:
    return [STUDENT_COLUMNS, *map(_student_row, marks)]


def is_ours(path: Path) -> bool:
    """Whether it starts as one of our two tables does, even after a spreadsheet has saved it."""
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return re.findall(r"\w+", file.readline(200))[:4] in (FILE_COLUMNS[:4], STUDENT_COLUMNS[:4])


def write(rows: Rows, path: Path) -> Iterator[str]:
    """A different table that is there already is kept under a new name, since it may hold the lecturer's edits."""
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    with replacing(path) as scratch:
        with scratch.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        earlier = _keep(path) if path.exists() and not filecmp.cmp(path, scratch, shallow=False) else None
    yield f"Wrote {path}." + (f" The earlier one is now {earlier}." if earlier else "")


def _keep(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in itertools.count(1))
    free_name = next(name for name in names if not os.path.lexists(name))
    shutil.copy2(path, free_name)
    return free_name
