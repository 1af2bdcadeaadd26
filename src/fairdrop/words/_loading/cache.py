"""The user's cache of vectors that were slow to download or to read. docs/data.md describes its files."""

import hashlib
import json
import os
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np

from ..._files import replacing
from ...notes import note
from ..embedding import Embedding

_DAMAGE = (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error)


def folder() -> Path:
    import platformdirs

    return Path(os.environ.get("FAIRDROP_CACHE") or platformdirs.user_cache_path("fairdrop")).expanduser()


def vectors_path(key: str) -> Path:
    return folder() / f"{key}.v1.npz"


def write(path: Path, fill: Callable[[IO[bytes]], object]) -> None:
    """A cache that can't be written costs time, not the result, so failure is only a note."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as file:
            fill(file)
    except OSError as error:
        note(
            f"Could not write {path} ({error.strerror}), so this wait will be repeated next time. "
            "Set FAIRDROP_CACHE to a folder that you can write to."
        )


def cached(key: str, source: str, fetch: Callable[[], Embedding]) -> Embedding:
    """The vectors stored under `key`, fetched and stored first if they are missing or damaged."""
    path = vectors_path(key)
    if os.path.exists(path):
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                return Embedding(stored["words"].tolist(), stored["vectors"], source)
        except _DAMAGE:
            note(f"The cached file {path} is damaged, so the vectors are being fetched again.")
    emb = fetch()
    write(path, lambda file: np.savez(file, words=np.array(emb.words), vectors=emb.vectors))
    return emb


def cached_file(original: Path, limit: int | None, read: Callable[[], Embedding]) -> Embedding:
    """The vectors of a user's file, which is read again only if its size or its time of change is new."""
    key = hashlib.sha256(os.fsencode(original.resolve())).hexdigest()[:16]
    path = folder() / f"file-{key}-{limit or 'all'}.npz"
    status = original.stat()
    stamp = [status.st_size, status.st_mtime_ns]
    with suppress(*_DAMAGE), path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
        if stored["stamp"].tolist() == stamp:
            return Embedding(json.loads(stored["words"].tobytes()), stored["vectors"], original.name)
    emb = read()
    words = np.frombuffer(json.dumps(emb.words).encode(), np.uint8)  # an array of strings pads each to the longest
    write(path, lambda file: np.savez(file, stamp=stamp, words=words, vectors=emb.vectors))
    return emb
