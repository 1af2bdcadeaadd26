"""Copy the course to a learner's folder."""

import os
import shutil
from pathlib import Path

from fairdrop._files import replacing

from ..manifest import GLOSSARY, TALKS, chapters, course_folder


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
    copy = folder / original.name
    if os.path.lexists(copy):  # even a broken link
        return False
    write_whole(copy, original.read_bytes())
    return True


def write_whole(path: Path, content: bytes, like: Path | None = None) -> None:
    """A kill leaves all of the file or none. It gets the permissions of `like`."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file
        shutil.copymode(like or scratch, scratch)
