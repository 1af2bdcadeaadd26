"""Read a notebook as plain JSON, and tell from its content which chapter it is."""

import functools
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._course import chapters
from .._inputs import InputError

Cell = dict[str, Any]
Notebook = dict[str, Any]

LARGEST_NOTEBOOK = 100_000_000  # bytes
EXERCISE = re.compile(r"^@exercise\ndef (\w+)", re.MULTILINE)
_ADVICE = {
    ".zip": "an archive: unpack it where it lies, and grade again",
    ".py": "Python, and is used if a notebook beside it imports it",
    ".gdoc": "a link to Google Drive: download the file itself",
    ".ipynb": "damaged, or not a notebook",
}


@dataclass(frozen=True, eq=False)
class Chapter:
    path: Path
    notebook: Notebook  # as a learner gets it
    exercises: list[str]
    optional: set[str]  # the exercises in optional sections

    @property
    def number(self) -> str:
        return self.path.name.partition("_")[0]


def text_of(lines: str | list[str]) -> str:
    """A notebook file may hold any text whole, or as a list of lines."""
    return "".join(lines).replace("\r\n", "\n")


def source(cell: Cell) -> str:
    return text_of(cell["source"])


def read_notebook(path: Path) -> Notebook:
    """An InputError finishes the sentence "The file is ..."."""
    if not path.is_file():
        raise InputError("not an ordinary file" if path.exists() else "missing")
    if path.stat().st_size > LARGEST_NOTEBOOK:
        raise InputError(f"over {LARGEST_NOTEBOOK // 1_000_000} MB")
    try:
        with path.open("rb") as file:
            is_json = b"{" in file.read(100)  # which spares us reading a file of vectors
        notebook = json.loads(path.read_bytes() if is_json else b"")
        for cell in notebook["cells"]:
            cell["cell_type"], source(cell), cell.setdefault("metadata", {}).items()  # each fails if it is malformed
        notebook.setdefault("metadata", {}).get("fairdrop", {}).get("cells", {}).items()
    except OSError as error:
        raise InputError(f"unreadable ({error.strerror})") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(_ADVICE.get(path.suffix.lower(), "not a notebook")) from None
    return notebook


@functools.cache
def course() -> list[Chapter]:
    return [_chapter(path) for path in chapters()]


def _chapter(path: Path) -> Chapter:
    notebook = read_notebook(path)
    sections = re.split("^## ", _all_text(notebook), flags=re.MULTILINE)
    optional = {name for text in sections if text.startswith("Optional") for name in EXERCISE.findall(text)}
    return Chapter(path, notebook, EXERCISE.findall(_all_text(notebook)), optional)


def _all_text(notebook: Notebook) -> str:
    return "\n".join(map(source, notebook["cells"]))


def defines(text: str, name: str) -> bool:
    return re.search(rf"^[ \t]*def {name}\b", text, re.MULTILINE) is not None


def chapters_checked_in(notebook: Notebook) -> list[Chapter]:
    text = _all_text(notebook)
    return [chapter for chapter in course() if any(f"\ncheck({name})" in text for name in chapter.exercises)]


def chapter_of(notebook: Notebook) -> Chapter | None:
    """The chapter of which it holds most signs, if there are two. One function with a common name proves nothing."""
    text = _all_text(notebook)
    label = notebook["metadata"].get("fairdrop", {}).get("chapter")

    def signs(chapter: Chapter) -> int:
        title = source(chapter.notebook["cells"][0]).partition("\n")[0]
        defined = sum(defines(text, name) for name in chapter.exercises)
        marked = sum(f"check({name})" in text or f"@exercise\ndef {name}(" in text for name in chapter.exercises)
        return defined + marked + (title in text) + (label == chapter.path.stem)

    best = max(course(), key=signs)
    return best if signs(best) >= 2 else None
