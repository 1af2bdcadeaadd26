"""Read a notebook as plain JSON, and tell from its content which chapter it is."""

import json
import re
from pathlib import Path
from typing import Any

from fairdrop._inputs import InputError

from .manifest import Chapter, chapters

Cell = dict[str, Any]
Notebook = dict[str, Any]

BACKUPS = "before-update"  # the folder, inside a learner's, where `update` saves the old notebooks
LARGEST_NOTEBOOK = 100_000_000  # bytes
EXERCISE = re.compile(r"^@exercise\ndef (\w+)", re.MULTILINE)
_ADVICE = {
    **dict.fromkeys([".7z", ".rar", ".tar", ".gz", ".tgz"], "an archive, of which only a zip can be read"),
    ".py": "Python, and is used if a notebook beside it imports it",
    ".gdoc": "a link to Google Drive: download the file itself",
    ".ipynb": "damaged, or not a notebook",
}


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


def run_order(notebook: Notebook) -> list[int]:
    """The cells that show an execution count, by their counts. The top cell is 1."""
    counts = {number: cell.get("execution_count") for number, cell in enumerate(notebook["cells"], 1)}
    return sorted((number for number in counts if isinstance(counts[number], int)), key=counts.__getitem__)


def _all_text(notebook: Notebook) -> str:
    return "\n".join(map(source, notebook["cells"]))


def defines(text: str, name: str) -> bool:
    return f"def {name}" in text and re.search(rf"^[ \t]*def {name}\b", text, re.MULTILINE) is not None


def chapters_checked_in(notebook: Notebook) -> list[Chapter]:
    text = _all_text(notebook)
    return [chapter for chapter in chapters() if any(f"\ncheck({name})" in text for name in chapter.exercises)]


def chapter_of(notebook: Notebook) -> Chapter | None:
    """The chapter of which it holds most signs, if there are two. One function with a common name proves nothing."""
    about = notebook["metadata"].get("fairdrop", {})
    if "talk" in about:  # which holds an exercise of a chapter, and is no copy of it
        return None
    text = _all_text(notebook)
    label = about.get("chapter")

    def signs(chapter: Chapter) -> int:
        defined = sum(defines(text, name) for name in chapter.exercises)
        marked = sum(f"check({name})" in text or f"@exercise\ndef {name}(" in text for name in chapter.exercises)
        return defined + marked + (chapter.heading in text) + (label == chapter.name)

    best = max(chapters(), key=signs)
    return best if signs(best) >= 2 else None


def copies_in(folder: Path) -> tuple[dict[Chapter, list[Path]], dict[Path, str]]:
    """The files that hold each chapter, in the course's order; and the notebooks that can't be read, with why not."""
    copies: dict[Chapter | None, list[Path]] = {}
    unreadable = {}
    for path in sorted(folder.glob("[!.]*")):
        try:
            copies.setdefault(chapter_of(read_notebook(path)), []).append(path)
        except InputError as why:
            if path.suffix == ".ipynb":
                unreadable[path] = str(why)
    found = {chapter: copies[chapter] for chapter in chapters() if chapter in copies}
    if not found and not unreadable:
        raise FileNotFoundError(f"There are no chapters in {folder}. Name your folder, or start with `fairdrop lab`.")
    return found, unreadable
