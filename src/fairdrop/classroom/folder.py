"""Find the course's notebooks, and copy them to a learner's folder."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def chapters(kind: str = "notebooks") -> list[Path]:
    """The "notebooks" or "solutions", in order: inside the package if it came from a wheel, else the clone's."""
    folder = _PACKAGE / kind if (_PACKAGE / kind).is_dir() else _PACKAGE.parents[1] / kind
    found = sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    if not found:
        raise FileNotFoundError(f"The course's {kind} are missing from {folder}. Install fairdrop again.")
    return found


def copy_new_chapters(folder: Path) -> list[Path]:
    """Add the notebooks that `folder` lacks, and return them. No existing file is touched."""
    if not folder.exists():
        folder.mkdir(parents=True)
        (folder / ".gitignore").write_text("# Your own work, which git should leave alone.\n*\n")
    added = []
    for chapter in chapters():
        content = chapter.read_bytes()
        copy = folder / chapter.name
        try:
            file = copy.open("xb")  # fails if anything has that name, even a broken link
        except FileExistsError:
            continue
        try:
            with file:
                file.write(content)
        except BaseException:
            copy.unlink()  # half a notebook would never be replaced
            raise
        added.append(copy)
    return added
