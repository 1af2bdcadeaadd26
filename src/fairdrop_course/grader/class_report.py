"""`fairdrop grade`: from a folder or a zip of hand-ins to a mark for each student."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from fairdrop._inputs import InputError

from ..manifest import Chapter, chapters_numbered
from . import proof, tables
from .delivery import Delivery
from .hand_ins import HandIn, recognise, work_in
from .pool import grade_notebooks
from .students import marks
from .worksheet import Worksheet, graded_path


@dataclass
class Request:
    folder: Path  # or a zip
    chapters: Sequence[str] | None
    core: bool
    csv: Path | None
    students: Path | None
    worksheet: Path | None
    unconfined: bool
    zip_encoding: str


def _check(request: Request) -> None:
    """Before the grading, so that nobody waits for a table that can't be written."""
    targets = [path for path in (request.csv, request.students) if path]
    for path in targets:
        if not path.parent.is_dir():
            raise FileNotFoundError(f"There is no folder {path.parent} to write {path.name} in.")
        if path.exists() and not tables.is_ours(path):
            raise FileExistsError(f"{path} exists, and is not a table from `fairdrop grade`. Choose another name.")
    targets += [graded_path(request.worksheet)] if request.worksheet else []
    if len({path.resolve() for path in targets}) < len(targets):
        raise InputError("Two of the tables would be written to one file. Choose another name.")


def _is_table(path: Path, request: Request) -> bool:
    """The lecturer's tables may lie among the hand-ins, but are not for a student's code to read."""
    if sheet := request.worksheet:
        is_beside = path.parent.resolve() == sheet.parent.resolve()
        if is_beside and path.suffix == sheet.suffix and path.stem.startswith(sheet.stem):
            return True
    return tables.is_ours(path)


def _chapters_handed_in(hand_ins: list[HandIn], for_upload: bool) -> list[Chapter]:
    """Without --chapters, these are taken to be the homework. One stray notebook must not lower every upload."""
    students = {one.student for one in hand_ins if one.is_graded}
    found = []
    for chapter in chapters_numbered(None):
        authors = {one.student for one in hand_ins if one.is_graded and one.chapter is chapter}
        if for_upload and 0 < len(authors) < len(students) / 2:
            raise InputError(
                f"Only {len(authors)} of {len(students)} students handed in chapter {chapter.number}. "
                "Say which chapters were set, as in --chapters 03 04."
            )
        found += [chapter] if authors else []
    return found


def _grade(hand_ins: list[HandIn], is_confined: bool) -> None:
    if is_confined and (obstacle := proof.obstacle()):
        raise InputError(
            f"This system can't confine the students' code: {obstacle}\nGrade on Linux 5.13 or later, or in WSL 2. "
            "Or add --unconfined, which lets their code read and change your files, and use your network."
        )
    work = work_in(hand_ins)
    with grade_notebooks(list(work.values()), is_confined) as graded:
        for one, verdicts in zip(work, tqdm(graded, "Grading", len(work), unit="notebook"), strict=True):
            one.verdicts = verdicts


def report(request: Request) -> Iterator[str]:
    """The lines to print."""
    _check(request)
    wanted = chapters_numbered(request.chapters)
    worksheet = Worksheet(request.worksheet) if request.worksheet else None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as workspace:
        delivery = Delivery(Path(workspace), request.zip_encoding)
        files = [file for file in delivery.files(request.folder) if not _is_table(file.path, request)]
        if not files:
            raise FileNotFoundError(f"There are no files in {request.folder}.")
        hand_ins = recognise(files, wanted)
        chapters = wanted if request.chapters else _chapters_handed_in(hand_ins, for_upload=bool(worksheet))
        homework = {one: one.core if request.core else one.exercises for one in chapters if one.exercises}
        if worksheet and not any(homework.values()):
            raise InputError("There is no exercise to give a grade for. Say which chapters were set, with --chapters.")
        if worksheet:
            worksheet.check({one.student for one in hand_ins if one.student})
        _grade(hand_ins, is_confined=not request.unconfined)

    results = marks(hand_ins, homework)
    yield from tables.file_lines(hand_ins)
    yield f"\nGraded {sum(bool(one.verdicts) for one in hand_ins)} of {len(hand_ins)} files.\n"
    if homework:
        yield from tables.student_lines(results)
        advice = "" if request.chapters else " Those are all that were handed in; --chapters names others."
        yield f"\nThe marks are out of chapters {' '.join(chapter.number for chapter in homework)}.{advice}"
    if delivery.has_unreadable_names:
        yield (
            "Some names in a zip could not be read, so # and a code stand for their letters. To read them, add "
            "--zip-encoding cp932 for Japanese, gbk or cp950 for Chinese, or cp949 for Korean."
        )
    if request.csv:
        yield from tables.write(tables.file_rows(hand_ins), request.csv)
    if request.students:
        yield from tables.write(tables.student_rows(results), request.students)
    if worksheet:
        yield from worksheet.remarks(results)
        yield from tables.write(worksheet.filled(results), graded_path(worksheet.path))
    if not (request.csv or request.students or worksheet):
        yield "For a spreadsheet with each student's feedback, add --students FILE."
