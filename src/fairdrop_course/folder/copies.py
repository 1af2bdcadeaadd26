"""Copy the course to a learner's folder, and find the chapters there."""

from pathlib import Path

from fairdrop._inputs import InputError

from ..manifest import GLOSSARY, TALKS, Chapter, chapters, course_folder
from ..reading import chapter_of, read_notebook


def copy_new_chapters(folder: Path) -> list[Path]:
    """Add the notebooks that `folder` lacks, and return them; likewise the glossary. No existing file is touched."""
    if not folder.exists():
        folder.mkdir(parents=True)
        (folder / ".gitignore").write_text("# Your own work, which git should leave alone.\n*\n")
    added = [folder / chapter.path.name for chapter in chapters() if copy_if_new(chapter.path, folder)]
    copy_if_new(course_folder("notebooks") / GLOSSARY, folder)
    return added + copy_new_talks(folder)


def copy_new_talks(folder: Path) -> list[Path]:
    return [folder / talk for talk in TALKS if copy_if_new(course_folder("notebooks") / talk, folder)]


def copy_if_new(original: Path, folder: Path) -> bool:
    content = original.read_bytes()
    copy = folder / original.name
    try:
        file = copy.open("xb")  # fails if anything has that name, even a broken link
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        copy.unlink()  # half a notebook would never be replaced
        raise
    return True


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
