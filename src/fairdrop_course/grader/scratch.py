"""Give a notebook copies of the files beside it, which it is free to overwrite."""

import contextlib
import re
import shutil
from pathlib import Path

from .owners import split_prefix

LARGEST_COPY = 20_000_000  # bytes
_IMPORTED = re.compile(r"(?:\bfrom|\bimport|%run) .*")  # every word of such a line might be a module
_QUOTED_FILE = re.compile(r"""(?<=["'/])[\w -]+\.\w+(?=["'])""")


def _own_name(file: Path) -> str:
    return split_prefix(file.name)[1]


def _words(name: str) -> set[str]:
    """Numbers are left out, since an upload gets one if its name is taken."""
    return {word for word in re.split(r"[\W_]+", name) if word and not word.isdigit()}


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None


def _spaced(name: str) -> str:
    return re.sub(r"[_+]", " ", name)


def _candidates(wanted: Path, files: list[Path], notebook: Path) -> list[Path]:
    """The files that have its name, perhaps with a number, or with the student's name that the notebook's has too."""
    stems = {file: Path(_own_name(file)).stem for file in files if file.suffix == wanted.suffix}
    named = [file for file, stem in stems.items() if _mentions(_spaced(stem), _spaced(wanted.stem))]
    extra = {file: _words(stems[file]) - _words(wanted.stem) for file in named}
    signature = _words(Path(_own_name(notebook)).stem)
    signed = [file for file in named if extra[file] and extra[file] <= signature]
    numbered = [file for file in named if not extra[file]]
    return signed or numbered or [file for file in files if file.name == wanted.name]


def fill(scratch: Path, notebook: Path, code: str, files: list[Path], is_shared: bool) -> None:
    """Copy those of `files` that `code` names, or that a module which was copied does.

    `is_shared` says that some of them may be other students'.
    """
    texts = [code]
    sought: set[str] = set()
    for text in texts:  # which grows as modules are copied
        modules = {f"{word}.py" for word in re.findall(r"\w+", " ".join(_IMPORTED.findall(text)))}
        for name in sorted(modules.union(_QUOTED_FILE.findall(text)) - sought):
            sought.add(name)
            texts.append(_copy_by_name(scratch / name, _candidates(Path(name), files, notebook), is_shared))
        for file in files:
            copy = scratch / _own_name(file)
            if copy.name not in sought and _mentions(text, copy.name) and not copy.exists():
                parts = [file, *(part for part in file.glob("*") if not part.is_symlink())]
                texts += [_copy(part, copy / part.relative_to(file)) for part in parts]


def _copy_by_name(copy: Path, candidates: list[Path], is_shared: bool) -> str:
    if len(candidates) > 1 and is_shared:
        names = ", ".join(file.name for file in candidates)
        problem = f"Any of {names} may be this student's. Give each student a folder."
        if copy.suffix == ".py":
            copy.write_text(f"raise ImportError({problem!r})", encoding="utf-8")
        return ""
    return _copy(min(candidates, key=lambda file: len(file.name)), copy) if candidates else ""


def _copy(file: Path, copy: Path) -> str:
    """Returns the text of a module, which may name more files."""
    with contextlib.suppress(OSError):
        if file.is_file() and file.stat().st_size <= LARGEST_COPY:
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
            return copy.read_text("utf-8", errors="replace") if copy.suffix == ".py" else ""
    return ""
