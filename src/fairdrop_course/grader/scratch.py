"""Give a notebook copies of the files beside it, which it is free to overwrite."""

import contextlib
import re
import shutil
from pathlib import Path

LARGEST_COPY = 20_000_000  # bytes
# What Canvas and Moodle put before each file's name, when all hand-ins share a folder. Its groups are the student.
_PREFIX = re.compile(r"^(.+?)_(?:LATE_)?(\d+)_(?:\d+|assignsubmission_file)_")
_IMPORTED = re.compile(r"(?:\bfrom|\bimport|%run) .*")  # every word of such a line might be a module


def _is_anothers(file: Path, notebook: Path) -> bool:
    theirs = _PREFIX.match(file.name)
    ours = _PREFIX.match(notebook.name)
    return bool(theirs and ours and theirs.groups() != ours.groups())


def _words(name: str) -> set[str]:
    """Numbers are left out, since an upload gets one if its name is taken."""
    return {word for word in re.split(r"[\W_]+", _PREFIX.sub("", name)) if word and not word.isdigit()}


def _copy_module(module: str, files: list[Path], notebook: Path, scratch: Path, is_shared: bool) -> str:
    """Find it under its own name, with a number, or with the student's name that the notebook's has too."""
    named = [file for file in files if file.suffix == ".py" and _mentions(_spaced(file.stem), _spaced(module))]
    extra = {file: _words(file.stem) - _words(module) for file in named}
    signed = [file for file in named if extra[file] and extra[file] <= _words(notebook.stem)]
    found = signed or [file for file in named if not extra[file]]
    copy = scratch / f"{module}.py"
    if len(found) > 1 and is_shared and not _PREFIX.match(notebook.name):
        problem = f"Any of {', '.join(file.name for file in found)} may be this student's. Give each student a folder."
        copy.write_text(f"raise ImportError({problem!r})", encoding="utf-8")
        return ""
    return _copy(min(found, key=lambda file: len(file.name)), copy) if found else ""


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def fill(scratch: Path, notebook: Path, code: str, is_shared: bool) -> None:
    """Copy the modules, files and folders that `code` names, or that a module which was copied does.

    `is_shared` says that other students' work may lie beside the notebook.
    """
    files = [file for file in sorted(notebook.parent.iterdir()) if not _is_anothers(file, notebook)]
    texts = [code]
    imported: set[str] = set()
    for text in texts:  # which grows as modules are copied
        for module in set(re.findall(r"\w+", " ".join(_IMPORTED.findall(text)))) - imported:
            imported.add(module)
            texts.append(_copy_module(module, files, notebook, scratch, is_shared))
        for file in files:
            copy = scratch / _PREFIX.sub("", file.name)
            if file.suffix != ".py" and _mentions(text, copy.name) and not copy.exists():
                texts += [_copy(part, copy / part.relative_to(file)) for part in [file, *file.glob("*")]]


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _copy(file: Path, copy: Path) -> str:
    """Returns the text of a module, which may name more files."""
    with contextlib.suppress(OSError):
        if file.is_file() and file.stat().st_size <= LARGEST_COPY:
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
            return copy.read_text("utf-8", errors="replace") if copy.suffix == ".py" else ""
    return ""
