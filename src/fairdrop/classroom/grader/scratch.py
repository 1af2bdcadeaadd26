"""Give a notebook copies of the files beside it, which it is free to overwrite."""

import contextlib
import re
import shutil
from pathlib import Path

LARGEST_COPY = 20_000_000  # bytes
# What Canvas and Moodle put before each file's name, when all hand-ins share a folder. The first part is the student.
_PREFIX = re.compile(r"(.+?)_(?:LATE_)?(\d+)_(?:\d+|assignsubmission_file)_(.+)")


def _own_name(file: Path, notebook: Path) -> str | None:
    """The name that the notebook knows the file by, or None if it is another student's."""
    theirs = _PREFIX.fullmatch(file.name)
    ours = _PREFIX.fullmatch(notebook.name)
    if not (theirs and ours):
        return file.name
    if theirs.group(1, 2) != ours.group(1, 2):
        return None
    return re.sub(r"-\d+(?=\.py$)", "", theirs[3])  # Canvas numbers a file that is handed in again


def fill(scratch: Path, notebook: Path, code: str) -> None:
    """Copy the files and folders whose names occur in `code`, or in a module that was copied."""
    waiting = {file: name for file in sorted(notebook.parent.iterdir()) if (name := _own_name(file, notebook))}
    while named := [file for file, name in waiting.items() if _mentions(code, name)]:
        for file in named:
            copy = scratch / waiting.pop(file)
            for part in [file, *file.glob("*")]:
                with contextlib.suppress(OSError):
                    code += _copy(part, copy / part.relative_to(file))


def _mentions(code: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name.removesuffix('.py'))}(?!\w)", code) is not None


def _copy(file: Path, copy: Path) -> str:
    """Returns the text of a module, which may name more files."""
    if not file.is_file() or file.stat().st_size > LARGEST_COPY:
        return ""
    copy.parent.mkdir(exist_ok=True)
    shutil.copyfile(file, copy)
    return "\n" + copy.read_text("utf-8", errors="replace") if copy.suffix == ".py" else ""
