"""Tell from a file's name, or its folder's, which student handed it in. In doubt, nothing is combined."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..manifest import Chapter, chapters

Files = list[tuple[PurePosixPath, Chapter | None]]

_CHAPTER_NAME = "|".join(chapter.name for chapter in chapters())
_DATE = r"20\d\d_\d\d?_\d\d?(?!\d)"
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?")
# The student's name in small letters, or "anon"; their id; and the file's id, which a link or a text doesn't have.
_CANVAS = re.compile(
    rf"(?:LATE_)?(?P<name>(?P<anon>anon)|(?:(?!{_CHAPTER_NAME}|{_DATE})[^A-Z])+?)_(?:LATE_)?"
    rf"(?!{_DATE})(?P<id>(?(anon)[A-Za-z0-9]+|\d+))_"
    rf"(?!{_CHAPTER_NAME})(?:(?P<file>[1-9]\d*)_|(?=(?:link|text)\.html$))"
)
_COPY_MARKS = re.compile(r"(?:Copy of|のコピー|-?Copy\d+|\(\d+\)|-?\b\d\b|[ _])*")


@dataclass(frozen=True)
class Student:
    key: str  # all that tells one student from another
    name: str = field(compare=False)
    id: str = field(default="", compare=False)
    platform: str = field(default="", compare=False)
    doubt: str = field(default="", compare=False)  # why the file was not put with others


def split_prefix(name: str) -> tuple[Student | None, str]:
    """The student that Moodle or Canvas has put before the name of a file or folder, if any, and the rest."""
    for platform, pattern in [("Moodle", _MOODLE), ("Canvas", _CANVAS)]:
        if found := pattern.match(name):
            label = f"anon {found['id']}" if found["name"] == "anon" else found["name"]
            return Student(f"{platform}/{label}/{found['id']}", label, found["id"], platform), name[found.end() :]
    return None, name


def added_to(name: str, stem: str) -> str | None:
    """What was added to `name`, to the letter: "Ito" for the stem `helpers_Ito`. None, if it doesn't hold `name`."""
    found = re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", stem)
    if not found:
        return None
    sides = (side.strip(" _-") for side in (stem[: found.start()], stem[found.end() :]))
    added = unicodedata.normalize("NFC", " … ".join(filter(None, sides)))
    return "" if _COPY_MARKS.fullmatch(added.replace("…", "")) else added


def signature(file_name: str, chapter: Chapter) -> str:
    """What a student has added to the chapter's name or number. A mark such as "(2)" is nobody's name."""
    stem = file_name.partition(".ipynb")[0]
    return added_to(chapter.name if chapter.name in stem else chapter.number, stem) or ""


def owners(files: Files) -> list[Student | None]:
    """From each file's path and chapter. A loose file that is no notebook may have no owner."""
    files = [(PurePosixPath(unicodedata.normalize("NFC", str(name))), chapter) for name, chapter in files]
    wrappers = _count_wrappers(files)
    by_canvas = _named_by_canvas(files, wrappers)
    found = []
    for name, chapter in files:
        prefixed = [split_prefix(part)[0] for part in name.parts if _MOODLE.match(part)]
        prefixed += [by_canvas[place] for place in (*reversed(name.parents), name) if place in by_canvas]
        found.append(prefixed[0] if prefixed else _named_by_hand(name, chapter, wrappers))

    notebooks: dict[Student | None, Files] = defaultdict(list)
    for (name, chapter), student in zip(files, found, strict=True):
        notebooks[student] += [(name, chapter)] if chapter else []
    for place, ((name, chapter), student) in enumerate(zip(files, found, strict=True)):
        if chapter and student and not student.platform and not _are_one_students(notebooks[student]):
            doubt = f"It is not clear that all the notebooks under {student.name} are one student's, so each has a row."
            found[place] = Student(str(name), str(name), doubt=doubt)
    return found


def _are_one_students(notebooks: Files) -> bool:
    """They lie together, and no chapter comes twice. Otherwise their folder may be a week's, or a class's."""
    folders = {name.parent for name, _ in notebooks}
    return len(folders) == 1 and len({chapter for _, chapter in notebooks}) == len(notebooks)


def _named_by_canvas(files: Files, wrappers: int) -> dict[PurePosixPath, Student | None]:
    """The files and zips whose names are Canvas's, and don't only look it, as `run_1_2_out.csv` does.

    Canvas's lie at the top, or among other students'. No two files have one id, or one owner and name.
    """
    places = {place for name, _ in files for place in (name, *name.parents)}
    found = {place: match for place in places if (match := _CANVAS.match(place.name))}
    students = {place: split_prefix(place.name)[0] for place in found}
    file_ids = Counter((students[place], match["file"] or place) for place, match in found.items())
    names = Counter((students[place], place.parent, place.name[match.end() :]) for place, match in found.items())
    lookalikes = {key[0] for key, count in (file_ids + names).items() if count > 1}
    holders = {place for name, chapter in files if chapter for place in (name, *name.parents)}
    authors = Counter(folder for folder, _ in {(place.parent, students[place]) for place in holders & set(found)})
    return {
        place: student
        for place, student in students.items()
        if student not in lookalikes and (len(place.parts) == wrappers + 1 or authors[place.parent] > 1)
    }


def _named_by_hand(name: PurePosixPath, chapter: Chapter | None, wrappers: int) -> Student | None:
    top, *below = name.parts[wrappers:]
    if below or top.lower().endswith(".zip"):
        label = re.sub(r"(?i)\.zip$", "", top)
        return Student(label, label)
    if chapter and (label := signature(top, chapter)):
        return Student(label, label)
    return Student(top, top) if chapter or name.suffix == ".ipynb" else None  # a student each, since we can't tell


def _count_wrappers(files: Files) -> int:
    """How many folders lie round all the files. One that has each of its chapters once, at its top, is a student's."""
    depth = 0
    while len({name.parts[depth] for name, _ in files}) == 1 and all(len(name.parts) > depth + 1 for name, _ in files):
        at_top = [chapter for name, chapter in files if chapter and len(name.parts) == depth + 2]
        if at_top and len(at_top) == len(set(at_top)):
            break
        depth += 1
    return depth
