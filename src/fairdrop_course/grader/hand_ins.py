"""Recognise each file that was handed in: whose it is, which chapter, and which files it may use."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from fairdrop._inputs import InputError
from fairdrop.exercises.grading import Verdict

from ..manifest import Chapter
from ..reading import chapter_of, chapters_checked_in, read_notebook, source
from .delivery import File
from .jobs import Work
from .owners import Student, owners, split_prefix

_COPIED = "It still has `# BEGIN SOLUTION` in it, as the published solutions do."


@dataclass(eq=False)
class HandIn:
    file: File
    chapter: Chapter | None = None
    remark: str = ""  # such as why it is not graded
    is_graded: bool = False
    is_unread: bool = False  # it may hold a notebook, and could not be opened
    flag: str = ""  # for the lecturer's eyes
    student: Student | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.file.name)

    def having(self, status: str) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict.status == status]


def _recognise(file: File, wanted: list[Chapter]) -> HandIn:
    if file.problem:
        return HandIn(file, remark=file.problem, is_unread=True)
    try:
        notebook = read_notebook(file.path)
    except InputError as why:
        return HandIn(file, remark=f"The file is {why}.", is_unread=file.path.suffix == ".ipynb")
    chapter = chapter_of(notebook)
    if chapter is None:
        return HandIn(file, remark="The notebook is no chapter of this course.")
    if chapter not in wanted:
        return HandIn(file, chapter, f"Chapter {chapter.number} was not asked for.")
    if not chapter.exercises:
        return HandIn(file, chapter, "It has no exercises, so it gets no mark.")
    others = " and ".join(other.number for other in chapters_checked_in(notebook) if other is not chapter)
    remark = others and f"It also holds exercises of chapter {others}, which need a file of their own to be graded."
    is_copied = any("# BEGIN SOLUTION" in source(cell) for cell in notebook["cells"])
    return HandIn(file, chapter, remark, is_graded=True, flag=_COPIED if is_copied else "")


def recognise(files: list[File], wanted: list[Chapter]) -> list[HandIn]:
    hand_ins = [_recognise(file, wanted) for file in files]
    # A folder that was not entered stands for a file inside it.
    names = [file.name / "-" if file.path.is_dir() else file.name for file in files]
    students = owners([(name, one.chapter) for name, one in zip(names, hand_ins, strict=True)])
    for one, student in zip(hand_ins, students, strict=True):
        one.student = student
    return hand_ins


def _may_use(notebook: HandIn, file: Path, owner: Student | None, authors: set[Student | None]) -> bool:
    """A notebook may use its student's files, and nobody's. Among a platform's files, only modules are nobody's."""
    path = notebook.file.path
    is_nobodys = (owner is None and file.suffix == ".py") if split_prefix(path.name)[0] else owner not in authors
    if owner != notebook.student and not is_nobodys:
        return False
    return file.resolve().is_relative_to(path.parent.resolve())  # a link could hand over any file of the lecturer's


def work_in(hand_ins: list[HandIn]) -> dict[HandIn, Work]:
    """What the grader needs to know of each notebook that is to be graded."""
    contents: dict[Path, dict[Path, Student | None]] = defaultdict(dict)  # of each folder, with their owners
    authors: dict[Path, set[Student | None]] = defaultdict(set)  # the students with a notebook in each folder
    for one in hand_ins:
        path = one.file.path
        contents[path.parent][path] = contents[path.parent.parent][path.parent] = one.student
        if one.chapter:
            authors[path.parent].add(one.student)

    all_authors = {one.student for one in hand_ins if one.chapter}
    work = {}
    for one in hand_ins:
        if one.chapter and one.is_graded:
            path = one.file.path
            files = [file for file, owner in contents[path.parent].items() if _may_use(one, file, owner, all_authors)]
            is_shared = len(authors[path.parent]) > 1 and not split_prefix(path.name)[0]
            work[one] = Work(path, one.chapter, files, is_shared)
    return work
