"""The user's cache of downloaded vectors. docs/data.md describes its files."""

import os
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO

import numpy as np
import platformdirs

from .._files import replacing
from ..notes import note
from .embedding import Embedding


def folder() -> Path:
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
            f"Could not write {path} ({error.strerror}), so the download will be repeated next time. "
            "Set FAIRDROP_CACHE to a folder that you can write to."
        )


def cached(key: str, source: str, fetch: Callable[[], Embedding]) -> Embedding:
    """The vectors stored under `key`, fetched and stored first if they are missing or damaged."""
    path = vectors_path(key)
    if os.path.exists(path):
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
                return Embedding(stored["words"].tolist(), stored["vectors"], source)
        except (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
            note(f"The cached file {path} is damaged, so the vectors are being fetched again.")
    emb = fetch()
    write(path, lambda file: np.savez(file, words=np.array(emb.words), vectors=emb.vectors))
    return emb
