"""List the files in a folder or a zip of hand-ins. Zips are unpacked, within limits, into a folder of ours."""

import hashlib
import re
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fairdrop._inputs import InputError

from ..reading import BACKUPS


class Size(NamedTuple):
    files: int
    megabytes: float  # when unpacked


WHOLE_CLASS = Size(files=20_000, megabytes=4_000)
INNER_ZIP = Size(files=2_000, megabytes=500)
DEEPEST_ZIP = 3  # the platform's, a student's, and one in that
DEEPEST_FOLDER = 20
# What Jupyter, Python, git, a Mac and the course leave behind
_LITTER = {".ipynb_checkpoints", ".virtual_documents", ".venv", "__pycache__", ".git", ".gitignore"}
_LITTER |= {"__MACOSX", ".DS_Store", ".fairdrop", BACKUPS}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, UnicodeError)
_IS_ENCRYPTED = 0x1
_NAME_IS_UTF8 = 0x800
_FOREIGN_LETTERS = re.compile(rb"(?:[\x80-\xff][\x40-\xff]?)+")  # a letter's second byte may look like A, or like \


class File(NamedTuple):
    name: PurePosixPath  # its place among the hand-ins, where a zip counts as a folder
    path: Path
    problem: str = ""  # why it was not opened


class _NotOpened(Exception):
    """Finishes the sentence "The zip ..."."""


def _is_litter(name: str) -> bool:
    return name in _LITTER or name.startswith("._")


def _excess(size: Size, limit: Size) -> str | None:
    if size.files > limit.files:
        return f"more than {limit.files:,} files"
    return f"more than {limit.megabytes:,} MB when unpacked" if size.megabytes > limit.megabytes else None


def _safe_name(name: str) -> PurePosixPath:
    """A relative path that never goes up. Windows may write a \\."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name.replace("\0", "")))
    return PurePosixPath(*(part for part in parts if part.strip(".")))


class Delivery:
    def __init__(self, workspace: Path, encoding: str = "ascii") -> None:
        self.workspace = workspace
        self.encoding = encoding  # of the names in a zip that are not in UTF-8
        self.has_unreadable_names = False
        self.unpacked = Size(0, 0)

    def files(self, source: Path) -> list[File]:
        if not source.exists():
            raise FileNotFoundError(f"{source} does not exist.")
        try:
            folder = source if source.is_dir() else self._unpack(source, WHOLE_CLASS)
        except _NotOpened as why:
            raise InputError(f"{source} is no folder, and as a zip it {why}.") from None
        return list(self._walk(folder, PurePosixPath(), zips_above=int(folder != source)))

    def _walk(self, folder: Path, name: PurePosixPath, zips_above: int) -> Iterator[File]:
        paths = [path for path in sorted(folder.iterdir()) if not _is_litter(path.name)]
        if not paths and len(name.parts) == 1:
            yield File(name, folder, "There is nothing in it.")
        for path in paths:
            try:
                yield from self._visit(path, name / path.name, zips_above)
            except _NotOpened as why:
                yield File(name / path.name, path, f"The zip {why}.")
            except OSError as error:
                yield File(name / path.name, path, f"It can't be read: {error.strerror}.")

    def _visit(self, path: Path, name: PurePosixPath, zips_above: int) -> Iterator[File]:
        if path.is_file() and path.suffix.lower() == ".zip":
            if zips_above >= DEEPEST_ZIP:
                raise _NotOpened(f"lies inside {DEEPEST_ZIP} others, which is too deep")
            yield from self._walk(self._unpack(path, INNER_ZIP), name, zips_above + 1)
        elif not path.is_dir():
            yield File(name, path)
        elif path.is_symlink() and len(name.parts) > 1:  # a student may have made it, and it may lead anywhere
            yield File(name, path, "It is a link to a folder. Only links at the top of the hand-ins are followed.")
        elif len(name.parts) > DEEPEST_FOLDER:
            yield File(name, path, f"It lies inside {DEEPEST_FOLDER} folders, which is too deep.")
        else:
            yield from self._walk(path, name, zips_above)

    def _unpack(self, path: Path, limit: Size) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.workspace))
        try:
            with zipfile.ZipFile(path) as archive:
                self._decode_names(archive.infolist())
                entries = [
                    one for one in archive.infolist() if not any(map(_is_litter, _safe_name(one.filename).parts))
                ]
                self._admit(entries, limit)
                for entry in entries:
                    _extract(archive, entry, folder)
        except _DAMAGE as error:
            raise _NotOpened(f"can't be unpacked: {getattr(error, 'strerror', None) or error}") from None
        return folder

    def _decode_names(self, entries: list[zipfile.ZipInfo]) -> None:
        """A name without the flag for UTF-8 is in the code page of some computer, and the zip doesn't say which."""
        unflagged = [entry for entry in entries if not entry.flag_bits & _NAME_IS_UTF8]
        names = [entry.orig_filename.encode("cp437") for entry in unflagged]
        try:
            decoded = [name.decode() for name in names]  # a Mac writes UTF-8, and doesn't say so
        except UnicodeDecodeError:
            decoded = [_FOREIGN_LETTERS.sub(self._readable, name).decode() for name in names]
        for entry, name in zip(unflagged, decoded, strict=True):
            entry.filename = name

    def _readable(self, letters: re.Match[bytes]) -> bytes:
        """In UTF-8; or else a short code, which is the same for the same letters and different for any others."""
        try:
            return letters[0].decode(self.encoding).replace("\\", "%5C").encode()
        except UnicodeDecodeError:
            self.has_unreadable_names = True
            return b"#" + hashlib.sha256(letters[0]).hexdigest()[:10].encode()

    def _admit(self, entries: list[zipfile.ZipInfo], limit: Size) -> None:
        """Before anything is written. For these two methods, `zipfile` stops at the size that an entry states."""
        if any(entry.flag_bits & _IS_ENCRYPTED for entry in entries):
            raise _NotOpened("needs a password")
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise _NotOpened("is compressed by another method than the usual Deflate")
        if any(len(_safe_name(entry.filename).parts) > DEEPEST_FOLDER for entry in entries):
            raise _NotOpened(f"has folders more than {DEEPEST_FOLDER} deep")
        size = Size(len(entries), sum(entry.file_size for entry in entries) / 1e6)
        if excess := _excess(size, limit):
            raise _NotOpened(f"holds {excess}")
        self.unpacked = Size(self.unpacked.files + size.files, self.unpacked.megabytes + size.megabytes)
        if excess := _excess(self.unpacked, WHOLE_CLASS):
            raise InputError(f"Together, the zips hold {excess}. Grade the class in parts.")


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> None:
    """As an ordinary file or folder, never as a link. A name that is taken gets a number."""
    name = first_choice = _safe_name(entry.filename)
    if not name.parts:
        return
    is_folder = entry.filename.endswith(("/", "\\"))
    copies = 0
    while not is_folder and (folder / name).exists():
        copies += 1
        name = first_choice.with_stem(f"{first_choice.stem} ({copies})")
    entry.filename = f"{name}/" if is_folder else str(name)
    archive.extract(entry, folder)
