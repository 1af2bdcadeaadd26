"""Copy the course to a learner's folder."""

from pathlib import Path

from .._course import GLOSSARY, chapters


def copy_new_chapters(folder: Path) -> list[Path]:
    """Add the notebooks that `folder` lacks, and return them; likewise the glossary. No existing file is touched."""
    if not folder.exists():
        folder.mkdir(parents=True)
        (folder / ".gitignore").write_text("# Your own work, which git should leave alone.\n*\n")
    added = [folder / chapter.name for chapter in chapters() if _copy_if_new(chapter, folder)]
    _copy_if_new(chapters()[0].with_name(GLOSSARY), folder)
    return added


def _copy_if_new(original: Path, folder: Path) -> bool:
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
