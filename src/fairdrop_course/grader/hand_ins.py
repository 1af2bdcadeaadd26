"""`fairdrop grade`: a row for each file in a folder of hand-ins, as a table and as a spreadsheet."""

import csv
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from fairdrop._files import replacing
from fairdrop._inputs import InputError
from fairdrop.exercises.grading import MARKS, Verdict

from ..folder.update import BACKUPS
from ..manifest import Chapter, chapters
from ..reading import chapter_of, chapters_checked_in, read_notebook
from . import grade_notebooks

_SHORTFALLS = [status for status in MARKS if status != "correct"]
COLUMNS = ["file", "chapter", "correct", "exercises", "core correct", "core exercises", *_SHORTFALLS, "why"]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


@dataclass
class HandIn:
    name: str  # its path inside the folder
    chapter: Chapter | None = None
    remark: str = ""  # such as why it is not graded
    is_graded: bool = False
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    def having(self, status: str) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict.status == status]


def _chosen_chapters(numbers: Sequence[str] | None) -> list[Chapter]:
    by_number = {chapter.number.lstrip("0"): chapter for chapter in chapters()}
    chosen = []
    for number in numbers or by_number:
        if (key := number.upper().lstrip("0")) not in by_number:
            known = " ".join(sorted(chapter.number for chapter in chapters()))
            raise InputError(f"There is no chapter {number}. Give some of: {known}")
        chosen.append(by_number[key])
    return chosen


def _files(folder: Path) -> Iterator[Path]:
    """All but what Jupyter, Python, a Mac and `fairdrop update` leave behind."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX", "__pycache__", BACKUPS))]
        yield from (Path(parent, name) for name in names if not name.startswith(("._", ".DS_Store", ".gitignore")))


def _recognise(path: Path, folder: Path, wanted: list[Chapter]) -> HandIn:
    name = path.relative_to(folder).as_posix()
    try:
        notebook = read_notebook(path)
    except InputError as why:
        return HandIn(name, remark=f"The file is {why}.")
    chapter = chapter_of(notebook)
    if chapter is None:
        return HandIn(name, remark="The notebook is no chapter of this course.")
    if chapter not in wanted:
        return HandIn(name, chapter, f"Chapter {chapter.number} was not asked for.")
    if not chapter.exercises:
        return HandIn(name, chapter, "It has no exercises, so read it yourself.")
    others = " and ".join(other.number for other in chapters_checked_in(notebook) if other is not chapter)
    remark = others and f"It also holds exercises of chapter {others}, which need a file of their own to be graded."
    return HandIn(name, chapter, remark, is_graded=True)


def _grade_folder(folder: Path, wanted: list[Chapter]) -> list[HandIn]:
    if not folder.is_dir():
        what = "is a file. Unpack it, or put it in a folder" if folder.exists() else "does not exist"
        raise NotADirectoryError(f"{folder} {what}.")
    hand_ins = [_recognise(path, folder, wanted) for path in sorted(_files(folder)) if not _is_grade_table(path)]
    if not hand_ins:
        raise FileNotFoundError(f"There are no files in {folder}.")
    to_grade = [(one, one.chapter) for one in hand_ins if one.chapter and one.is_graded]
    with grade_notebooks([(folder / one.name, chapter) for one, chapter in to_grade]) as graded:
        for (one, _), verdicts in zip(to_grade, tqdm(graded, "Grading", len(to_grade), unit="notebook"), strict=True):
            one.verdicts = verdicts
    return hand_ins


def _table(hand_ins: list[HandIn]) -> Iterator[str]:
    """The name comes last, where its width can't upset the columns."""
    yield "Chapter  Correct  File"
    for one in hand_ins:
        score = f"{len(one.having('correct'))} of {len(one.verdicts)}" if one.verdicts else "-"
        yield f"{one.chapter.number if one.chapter else '-':<9}{score:<9}{_printable(one.name)}"
        details = [f"{status}: {', '.join(one.having(status))}" for status in _SHORTFALLS if one.having(status)]
        yield from (" " * 20 + line for line in filter(None, [one.remark, *details]))


def _printable(text: str) -> str:
    """With control characters, and bytes that are no text, spelled out."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: ascii(found[0])[1:-1], text)


def _row(one: HandIn) -> list[object]:
    # "./" leaves the path as it was, and stops a spreadsheet from running it. No other cell starts with their text.
    row: list[object] = ["./" * bool(_FORMULA.match(one.name)) + _printable(one.name)]
    row.append(one.chapter.number if one.chapter else "")
    if not (one.chapter and one.verdicts):
        return [*row, *[""] * (len(COLUMNS) - 3), one.remark]
    core = set(one.verdicts).difference(one.chapter.optional)
    correct = one.having("correct")
    row += [len(correct), len(one.verdicts), len(core.intersection(correct)), len(core)]
    row += [" ".join(one.having(status)) for status in _SHORTFALLS]
    reasons = [
        f"{name}: {' '.join(verdict.message.split())}" for name, verdict in one.verdicts.items() if verdict.message
    ]
    return [*row, _printable(" | ".join(filter(None, [one.remark, *reasons])))]


def _is_grade_table(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(200).strip() == ",".join(f'"{column}"' for column in COLUMNS)


def _check_target(path: Path) -> None:
    """Before the grading, so that nobody waits for a table that can't be written."""
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent} to write {path.name} in.")
    if path.exists() and not _is_grade_table(path):
        raise FileExistsError(f"{path} exists, and is not a table as `fairdrop grade` wrote it. Choose another name.")


def _write_csv(hand_ins: list[HandIn], path: Path) -> None:
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([COLUMNS, *map(_row, hand_ins)])


def report(folder: Path, numbers: Sequence[str] | None, csv_path: Path | None) -> Iterator[str]:
    """The lines to print."""
    if csv_path:
        _check_target(csv_path)
    hand_ins = _grade_folder(folder, _chosen_chapters(numbers))
    yield from _table(hand_ins)
    yield f"\nGraded {sum(bool(one.verdicts) for one in hand_ins)} of {len(hand_ins)} files."
    if csv_path:
        _write_csv(hand_ins, csv_path)
    yield f"The reasons are in {csv_path}." if csv_path else "For the reasons, and a spreadsheet, add --csv FILE."
