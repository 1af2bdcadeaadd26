"""Tell from a file's name, or its folder's, which student handed it in."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..manifest import Chapter, chapters

_CHAPTER_NAME = "|".join(chapter.name for chapter in chapters())
_DATE = r"20\d\d_\d\d?_\d\d?(?!\d)"
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?")
# The student's name and id, and then the file's id. When grading is anonymous, the name is "anon".
_CANVAS = re.compile(
    rf"(?:LATE_)?(?P<name>(?P<anon>anon)|(?:(?!{_CHAPTER_NAME}|{_DATE}).)+?)_(?:LATE_)?"
    rf"(?!{_DATE})(?P<id>(?(anon)[A-Za-z0-9]+|\d+))_"
    rf"(?!{_CHAPTER_NAME})[1-9]\d*_"
)
_COPY_MARK = re.compile(r"^Copy of | のコピー|-Copy\d+|\(\d+\)|-\d$")


@dataclass(frozen=True)
class Student:
    key: str  # all that tells one student from another
    name: str = field(compare=False)
    id: str = field(default="", compare=False)
    platform: str = field(default="", compare=False)


def split_prefix(name: str) -> tuple[Student | None, str]:
    """The student that Moodle or Canvas has put before the name of a file or folder, if any, and the rest."""
    for platform, pattern in [("Moodle", _MOODLE), ("Canvas", _CANVAS)]:
        if found := pattern.match(name):
            label = f"anon {found['id']}" if found["name"] == "anon" else found["name"]
            return Student(f"{platform}/{label}/{found['id']}", label, found["id"], platform), name[found.end() :]
    return None, name


def _signature(name: PurePosixPath, chapter: Chapter) -> str:
    """What a student has added to the chapter's name or number: "Ito" for `03_measuring_bias_Ito (1).ipynb`."""
    text = _COPY_MARK.sub("", name.name.partition(".ipynb")[0])
    rest, count = re.subn(rf"{chapter.name}|(?<![^\W_]){chapter.number}(?![^\W_])", " ", text, count=1)
    return " ".join(re.findall(r"[^\W_]+", rest)) if count else ""


def owners(files: list[tuple[PurePosixPath, Chapter | None]]) -> list[Student | None]:
    """From each file's path and chapter. A loose file that is no notebook may have no owner."""
    wrappers = _count_wrappers(files)
    with_notebooks = {_named_by_platform(name) for name, chapter in files if chapter}
    found = []
    for name, chapter in files:
        student = _named_by_platform(name)
        # Deep in a student's folder, a name such as run_1_2_out.csv only looks like one of Canvas's.
        is_sure = student in with_notebooks or student == split_prefix(name.parts[wrappers])[0]
        is_sure = is_sure or "_assignsubmission_" in str(name)
        found.append(student if student and is_sure else _named_by_hand(name, chapter, wrappers))
    return found


def _named_by_platform(name: PurePosixPath) -> Student | None:
    students = [student for student, _ in map(split_prefix, name.parts) if student]
    return min(students, key=lambda student: student.platform != "Moodle", default=None)


def _named_by_hand(name: PurePosixPath, chapter: Chapter | None, wrappers: int) -> Student | None:
    top, *below = name.parts[wrappers:]
    if below or top.lower().endswith(".zip"):
        label = re.sub(r"(?i)\.zip$", "", top)
        return Student(label, label)
    if chapter and (signature := _signature(name, chapter)):
        return Student(signature, signature)
    return Student(top, top) if chapter or name.suffix == ".ipynb" else None  # a student each, since we can't tell


def _count_wrappers(files: list[tuple[PurePosixPath, Chapter | None]]) -> int:
    """How many folders lie round all the files. One that has each of its chapters once, at its top, is a student's."""
    depth = 0
    while len({name.parts[depth] for name, _ in files}) == 1 and all(len(name.parts) > depth + 1 for name, _ in files):
        at_top = [chapter for name, chapter in files if chapter and len(name.parts) == depth + 2]
        if at_top and len(at_top) == len(set(at_top)):
            break
        depth += 1
    return depth
