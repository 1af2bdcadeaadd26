"""Write a file whole or not at all, and find the files in which a learner's folder remembers things."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ._inputs import MissingFileError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path to fill, and then rename it to `path`, so that no reader ever sees half a file.

    A file that is there keeps its permissions, and a symbolic link keeps pointing to the file that it did.
    """
    target = path.resolve()
    if not target.parent.is_dir():
        raise MissingFileError(f"There is no folder {str(path.parent)!r} to write {path.name} in.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as folder:
        scratch = Path(folder, path.name)
        yield scratch
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)


def state_file(folder: Path, name: str) -> Path:
    """Where a learner's folder keeps something that the course remembers. docs/data.md describes these files."""
    return folder.absolute() / ".fairdrop" / f"{name}.json"


def write_state(path: Path, content: dict[str, Any]) -> None:
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_text(json.dumps({"format": 1, **content}, indent=1))
