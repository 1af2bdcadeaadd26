"""A mark for each student, from their best copy of each chapter that was set, and the feedback to send them."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from fairdrop.exercises.grading import MARKS

from ..manifest import Chapter
from .hand_ins import HandIn
from .owners import Student, split_prefix

Homework = dict[Chapter, list[str]]  # the exercises that count, in each chapter that was set
_MOST_FILES_NAMED = 5


@dataclass
class Mark:
    student: Student
    hand_ins: list[HandIn]
    homework: Homework

    def _correct_in(self, copy: HandIn | None, chapter: Chapter) -> int:
        return len(set(copy.having("correct")).intersection(self.homework[chapter])) if copy else 0

    def _copies(self, chapter: Chapter) -> list[HandIn]:
        return [one for one in self.hand_ins if one.chapter is chapter and one.verdicts]

    def _best(self, chapter: Chapter) -> HandIn | None:
        return max(self._copies(chapter), key=lambda copy: self._correct_in(copy, chapter), default=None)

    @property
    def correct(self) -> int:
        return sum(self._correct_in(self._best(chapter), chapter) for chapter in self.homework)

    @property
    def exercises(self) -> int:
        return sum(map(len, self.homework.values()))

    @property
    def missing(self) -> str:
        return " ".join(chapter.number for chapter in self.homework if not self._copies(chapter))

    @property
    def to_look_at(self) -> str:
        """What the lecturer should see before the mark goes out."""
        notes = [self.student.doubt, *(f"{_file_name(one)}: {one.flag}" for one in self.hand_ins if one.flag)]
        return " ".join(" ".join([*notes, *self._not_run(), *self._unused_files()]).split())

    def _not_run(self) -> Iterator[str]:
        """Each answer, in any copy, that might have raised the mark."""
        for chapter, names in self.homework.items():
            best = self._correct_in(self._best(chapter), chapter)
            for copy in self._copies(chapter):
                unrun = [name for name in copy.having("could not run") if name in names]
                if self._correct_in(copy, chapter) + len(unrun) > best:
                    yield from (f"{name} could not run: {copy.verdicts[name].message}" for name in unrun)

    @property
    def feedback(self) -> str:
        lines = [f"{self.correct} of {self.exercises} exercises are correct."]
        for chapter in self.homework:
            lines += self._feedback_on(chapter)
        return "\n".join([*lines, *self._unused_files()])

    def _feedback_on(self, chapter: Chapter) -> Iterator[str]:
        best = self._best(chapter)
        score = f"Chapter {chapter.number}: {self._correct_in(best, chapter)} of {len(self.homework[chapter])}."
        if best is None:
            yield f"{score} No notebook of this chapter was found."
            return
        copies = len(self._copies(chapter))
        yield score + (f" The best of your {copies} copies counts: {_file_name(best)}." if copies > 1 else "")
        for name in self.homework[chapter]:
            status, reason, _ = best.verdicts[name]
            if status != "correct":
                yield f"  {MARKS[status]} {name}: {status}"
                yield from textwrap.indent(reason, "      ").splitlines()

    def _unused_files(self) -> list[str]:
        """Those that may hold a missing chapter, or a better copy."""
        is_short = self.correct < self.exercises
        suspects = [one for one in self.hand_ins if (one.remark and self.missing) or (one.is_unread and is_short)]
        suspects.sort(key=lambda one: one.file.path.suffix not in (".ipynb", ".zip"))
        return [f"{_file_name(one)}: {one.remark}" for one in suspects[:_MOST_FILES_NAMED]]


def _file_name(one: HandIn) -> str:
    """As the student knows it."""
    return split_prefix(one.file.name.name)[1] or one.file.name.name


def marks(hand_ins: list[HandIn], homework: Homework) -> list[Mark]:
    by_student: dict[Student, Mark] = {}
    for one in hand_ins:
        if one.student:
            by_student.setdefault(one.student, Mark(one.student, [], homework)).hand_ins.append(one)
    return list(by_student.values())
