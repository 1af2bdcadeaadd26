"""Fill in a copy of Moodle's grading worksheet.

Its headings are in the teacher's language. Where they are not the English ones, a column is known by what it holds.
"""

import csv
import html
import io
import re
from collections.abc import Iterator
from pathlib import Path

from fairdrop._inputs import InputError

from .owners import Student
from .students import Mark
from .tables import Rows, inert, printable, printable_lines

_NUMBER = re.compile(r"\d+([.,]\d+)?")
_PARTICIPANT = re.compile(r"\D+(\d+)")  # such as "Participant 12"
_DATE_OR_DASH = re.compile(r"-|.*\d{4}.*\d.\d\d.*")
_LARGEST = 100_000_000  # bytes


def graded_path(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-graded")


def _value(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None


class Worksheet:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.headings, *self.rows = self._read()
        self.row_of = self._by_participant()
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
            if found[1] in row_of:
                raise self._error(f"{identifier!r} has two rows")
            row_of[found[1]] = row
        return row_of

    def _maximum_column(self) -> int:
        """The last that has one positive number all the way down, as "100.00", with the grades just before it."""
        constant = [i for i in range(1, len(self.headings)) if len(set(self._cells(i))) == 1]
        decimal = [i for i in constant if re.fullmatch(r"\d+[.,]\d+", self.rows[0][i])]
        column = self._named("maximum grade", otherwise=max(decimal, default=0))
        if not all(map(_value, self._cells(column))):
            raise self._error(
                "it has no maximum grade, such as 100.00. The assignment's grade must be of the type Point"
            )
        return column

    def _feedback_column(self) -> int:
        """If there is one, it is last. If there is none, the date of the grade is."""
        last = len(self.headings) - 1
        is_feedback = last > self.maximum and not all(map(_DATE_OR_DASH.fullmatch, self._cells(last)))
        is_english = self._named("maximum grade", otherwise=-1) >= 0
        return self._named("feedback comments", otherwise=last if is_feedback and not is_english else -1)

    def has(self, student: Student | None) -> bool:
        """A group's hand-in has the group's number, which may also be some participant's. Its name gives it away."""
        if student is None or student.platform != "Moodle" or student.id not in self.row_of:
            return False
        after_the_name = self._named("full name", otherwise=1) + 1
        return not any(student.name in row[after_the_name:] for row in self.rows)

    def filled(self, marks: list[Mark]) -> Rows:
        """A grade that is there already stays, with its feedback."""
        rows = {participant: [inert(cell) for cell in row] for participant, row in self.row_of.items()}
        for mark in marks:
            if self.has(mark.student) and not rows[mark.student.id][self.grade].strip():
                row = rows[mark.student.id]
                row[self.grade] = self._grade(mark)
                if self.feedback >= 0:
                    lines = [html.escape(line, quote=False) for line in printable_lines(mark.feedback)]
                    row[self.feedback] += f"<pre>{'<br>'.join(lines)}</pre>"
        return [self.headings, *rows.values()]

    def _grade(self, mark: Mark) -> str:
        maximum = self.row_of[mark.student.id][self.maximum]
        grade = f"{(_value(maximum) or 0) * mark.correct / mark.exercises:.2f}"
        return grade.replace(".", ",") if "," in maximum else grade

    def remarks(self, marks: list[Mark]) -> Iterator[str]:
        """Each student whose row was not filled in."""
        for mark in marks:
            name = printable(mark.student.name)
            if not self.has(mark.student):
                yield f"Not in the worksheet: {name}, with {mark.correct} of {mark.exercises}."
            elif (given := self.row_of[mark.student.id][self.grade].strip()) and given != self._grade(mark):
                yield f"{name} keeps the worksheet's grade, {given}. Clear that cell to give {self._grade(mark)}."
        handed_in = {mark.student.id for mark in marks if self.has(mark.student)}
        for participant, row in self.row_of.items():
            if participant not in handed_in:
                yield f"No hand-in, so left as it was: {printable(', '.join(row[:2]))}."
        if self.feedback < 0:
            yield "The worksheet has no column for feedback. Turn on Feedback comments in the assignment's settings."
