"""Give a notebook copies of the files beside it, which it is free to overwrite."""

import contextlib
import re
import shutil
from collections import defaultdict
from pathlib import Path, PurePath

from .jobs import Work
from .owners import added_to, signature, split_prefix

LARGEST_COPY = 20_000_000  # bytes
_COPY_NUMBER = re.compile(r"( ?\(\d+\)|-\d)$")  # which an upload gets if its name is taken


def _by_name(work: Work) -> dict[str, list[Path]]:
    """The files that each name may mean: that with the student's name added, or else any with a number added."""
    author = signature(split_prefix(work.path.name)[1], work.chapter)
    signed = {}
    plain = defaultdict(list)
    for file in work.files:
        own = PurePath(split_prefix(file.name)[1])
        for stem in {own.stem, _COPY_NUMBER.sub("", own.stem)}:
            plain[stem + own.suffix].append(file)
        if author and (unsigned := added_to(author, own.stem)):
            signed[unsigned + own.suffix] = [file]
    return plain | signed


def fill(scratch: Path, work: Work, code: str) -> None:
    """Copy those of the work's files that `code` names, or that a module which was copied does."""
    unused = _by_name(work)
    texts = [code]
    for text in texts:  # which grows as modules are copied
        for name in list(unused):
            words = re.split("[ _+]", name.removesuffix(".py"))
            spellings = "[ _+]".join(map(re.escape, words))  # Canvas alters spaces
            if name and (found := re.search(rf"(?<!\w){spellings}(?!\w)", text)):
                copy = scratch / (found[0] + ".py" * name.endswith(".py"))
                texts += _copy_one_of(unused.pop(name), copy, work.is_shared)


def _copy_one_of(candidates: list[Path], copy: Path, is_shared: bool) -> list[str]:
    if len(candidates) > 1 and is_shared:
        problem = f"Any of {', '.join(file.name for file in candidates)} may be this student's. Give each a folder."
        if copy.suffix == ".py":
            copy.write_text(f"raise ImportError({problem!r})", encoding="utf-8")
        return []
    file = min(candidates, key=lambda file: len(file.name))
    parts = [file, *(part for part in file.glob("*") if not part.is_symlink())]
    return [_copy(part, copy / part.relative_to(file)) for part in parts]


def _copy(file: Path, copy: Path) -> str:
    """Returns the text of a module, which may name more files."""
    with contextlib.suppress(OSError):
        if file.is_file() and file.stat().st_size <= LARGEST_COPY:
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
            return copy.read_text("utf-8", errors="replace") if copy.suffix == ".py" else ""
    return ""
