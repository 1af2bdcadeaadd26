"""Open a file of vectors however it was packed, and name the things that are often mistaken for one."""

import bz2
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from ..._inputs import InputError
from ...notes import listing

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)

_BESIDE_THE_VECTORS = re.compile(r"/$|^__MACOSX/|(^|/)(\.|readme|licen[cs]e)[^/]*$", re.IGNORECASE)
_LOOKALIKES = {
    rb"\xba\x16\x4f\x2f": "a fastText model. Use the .vec file that is published beside it",
    rb"\x80[\x02-\x05]": "a pickle, as gensim's .model and .kv files are, and a pickle can run code. If you trust it, "
    "load it in gensim, and export its vectors with save_word2vec_format",
    rb".{257}ustar": "a tar archive. Unpack it, and give the file of vectors inside",
    rb'.{4}\0{4}\{"': "a model's weights. Give its folder, as hf:FOLDER",
    rb"version https://git-lfs": "only a Git LFS pointer. Fetch the file itself with `git lfs pull`",
}


def _only_member(path: Path) -> IO[bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not _BESIDE_THE_VECTORS.search(name)]
            if len(names) == 1:
                return archive.open(names[0])
    except (zipfile.BadZipFile, RuntimeError) as error:
        raise InputError(f"{path.name} can't be opened as a zip ({error}). Unpack it, or download it again.") from None
    raise InputError(f"{path.name} is a zip of {len(names)} files: {listing(names)}. Unpack it, and give one of them.")


def unpacked(path: Path) -> IO[bytes]:
    """The contents of a file, which is compressed if its name says so."""
    suffix = path.suffix.lower()
    return _only_member(path) if suffix == ".zip" else OPENERS.get(suffix, open)(path, "rb")


def refuse_lookalikes(head: bytes, name: str) -> None:
    for signature, what in _LOOKALIKES.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"{name} is not a file of word vectors. It is {what}.")
