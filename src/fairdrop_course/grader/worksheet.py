"""Fill in a copy of Moodle's grading worksheet.

Its headings are in the teacher's language. Where they are not the English ones, Moodle's order of columns tells:
identifier, name, …, grade, maximum, [workflow], can be changed, date, …, date of the grade, [feedback], [outcomes].
"""

import csv
import html
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from fairdrop._inputs import InputError

from .owners import Student
from .students import Mark
from .tables import Rows, inert, printable, printable_lines

_NUMBER = re.compile(r"\d+([.,٫]\d+)?")
_PARTICIPANT = re.compile(r"(\D+)(\d+)")  # such as "Participant 12"
_DATE_OR_DASH = re.compile(r"-|.*\d{4}.*\d\D+\d\d.*")
_LARGEST = 100_000_000  # bytes


def graded_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-graded")


def _value(cell: str) -> float | None:
    return float(re.sub("[,٫]", ".", cell)) if _NUMBER.fullmatch(cell.strip()) else None


def _letters(name: str) -> str:
    """Moodle takes some punctuation out of a name before it puts the name in a zip."""
    return re.sub(r"[\s!-/:-@\[-`{-~]", "", unicodedata.normalize("NFC", name))


class Worksheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.headings, *self.rows = self._read()
        self.row_of = self._by_participant()
        self.name = self._named("full name", otherwise=1)
        self.dates = [i for i in range(len(self.headings)) if all(map(_DATE_OR_DASH.fullmatch, self._cells(i)))]
        self.maximum = self._maximum_column()
        self.grade = self._named("grade", otherwise=self.maximum - 1)
        if any(cell.strip() and _value(cell) is None for cell in self._cells(self.grade)):
            raise self._error("its grades are not numbers. The assignment's grade must be of the type Point")
        self.feedback = self._feedback_column()

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self.path} can't be used as Moodle's grading worksheet: {cause}.")

    def _read(self) -> list[list[str]]:
        if self.path.stat().st_size > _LARGEST:
            raise self._error(f"it is over {_LARGEST // 1_000_000} MB")
        try:
            text = self.path.read_bytes().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise self._error("it is not a CSV file in UTF-8. Download it again, and don't save it in Excel") from None
        csv.field_size_limit(_LARGEST)  # a cell may hold an essay
        delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        rows = [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) if "".join(row).strip()]
        if len(rows) < 2:
            raise self._error("it has no students")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise self._error(f"row {number} has {len(row)} cells, under {len(rows[0])} headings")
        return rows

    def _cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def _named(self, heading: str, otherwise: int) -> int:
        headings = [one.strip().lower() for one in self.headings]
        return headings.index(heading) if heading in headings else otherwise

    def _by_participant(self) -> dict[str, list[str]]:
        row_of = {}
        for row in self.rows:
            identifier = row[self._named("identifier", otherwise=0)].strip()
            if not (found := _PARTICIPANT.fullmatch(identifier)):
                raise self._error(f"{identifier[:40]!r} is no identifier such as 'Participant 12'")
            if found[2] in row_of:
                raise self._error(f"{identifier!r} has two rows")
            row_of[found[2]] = row
        return row_of

    def _maximum_column(self) -> int:
        """One number all the way down, two or three columns before a date. Equal grades would come just before it."""
        before_a_date = {date - gap for date in self.dates for gap in (2, 3) if date > gap}
        constant = [i for i in before_a_date if len(set(self._cells(i))) == 1 and _value(self.rows[0][i])]
        column = self._named("maximum grade", otherwise=max(constant, default=0))
        if not all(map(_value, self._cells(column))):
            raise self._error(
                "it has no maximum grade, such as 100.00, where Moodle puts one. Either the assignment's grade is not "
                "of the type Point, or the columns were changed after the download"
            )
        return column

    def _feedback_column(self) -> int:
        """It follows the last date, or it is -1. A last column with no empty cell may be the outcomes instead."""
        after = max(self.dates, default=len(self.headings)) + 1
        is_feedback = after < len(self.headings) - 1 or (after < len(self.headings) and "" in self._cells(after))
        is_english = self._named("maximum grade", otherwise=-1) >= 0
        return self._named("feedback comments", otherwise=after if is_feedback and not is_english else -1)

    def has(self, student: Student) -> bool:
        """By the number and the name, since a group's number may also be some participant's."""
        if student.platform != "Moodle" or student.id not in self.row_of:
            return False
        row = self.row_of[student.id]
        anonymous = row[self._named("identifier", otherwise=0)].strip().removesuffix(student.id)
        return _letters(student.name) in (_letters(row[self.name]), _letters(anonymous))

    def check(self, students: set[Student]) -> None:
        """Refuse hand-ins that this worksheet can't take."""
        groups = {_letters(cell) for row in self.rows for cell in row[self.name + 1 : self.grade]}
        for student in students:
            if student.platform == "Moodle" and not self.has(student) and _letters(student.name) in groups:
                raise InputError(
                    f"The hand-ins are by groups, such as {printable(student.name)}, but a worksheet's rows are "
                    "participants. Leave out --worksheet: --students FILE gives each group's mark, to enter in Moodle."
                )
        if not any(map(self.has, students)):
            raise InputError(
                f"No hand-in has the number and the name of a participant in {self.path}. "
                "Download both from the same assignment, and keep the names that Moodle gives."
            )

    def filled(self, marks: list[Mark]) -> Rows:
        """A grade that is there already stays, with its feedback. A mark that is in doubt is left for the lecturer."""
        rows = {participant: [inert(cell) for cell in row] for participant, row in self.row_of.items()}
        for mark in marks:
            if self.has(mark.student) and not (mark.to_look_at or rows[mark.student.id][self.grade].strip()):
                row = rows[mark.student.id]
                row[self.grade] = self._grade(mark)
                if self.feedback >= 0:
                    lines = [html.escape(line, quote=False) for line in printable_lines(mark.feedback)]
                    row[self.feedback] += f"<pre>{'<br>'.join(lines)}</pre>"
        return [self.headings, *rows.values()]

    def _grade(self, mark: Mark) -> str:
        maximum = self.row_of[mark.student.id][self.maximum]
        grade = f"{(_value(maximum) or 0) * mark.correct / mark.exercises:.2f}"
        return grade.replace(".", re.sub(r"[\d\s]", "", maximum) or ".")

    def remarks(self, marks: list[Mark]) -> Iterator[str]:
        """Each student whose row was not filled in."""
        for mark in marks:
            name = printable(mark.student.name)
            if not self.has(mark.student):
                yield f"No row has this number and name: {name}, with {mark.correct} of {mark.exercises}."
            elif mark.to_look_at:
                yield f"Left for you to grade: {name}, with {mark.correct} so far. {printable(mark.to_look_at)}"
            elif (given := self.row_of[mark.student.id][self.grade].strip()) and given != self._grade(mark):
                yield f"{name} keeps the worksheet's grade, {given}. Clear that cell to give {self._grade(mark)}."
        handed_in = {mark.student.id for mark in marks if self.has(mark.student)}
        for participant, row in self.row_of.items():
            if participant not in handed_in:
                yield f"No hand-in, so left as it was: {printable(', '.join(row[:2]))}."
        if self.feedback < 0:
            yield (
                "No feedback was written, since no column is surely for it. Turn on Feedback comments in the "
                "assignment's settings, or download the worksheet in English."
            )
