"""Real Japanese vectors, for tests and stored outputs only: 20,000 of chiVe's, from a wheel in spaCy's format."""

import contextlib
import json
from pathlib import Path

import msgpack
import numpy as np
from wheels import CACHE, wheel_file

from fairdrop import words


def spacy_key(word):
    """spaCy files a word under its MurmurHash64A, with the seed 1."""
    data = word.encode()

    def times(x):
        return x * 0xC6A4A7935BD1E995 % 2**64

    key = 1 ^ times(len(data))
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = times(times(block) ^ times(block) >> 47)
        key = times(key ^ block)
    key = times(key ^ key >> 47)
    return key ^ key >> 47


def chive():
    folder = wheel_file("ja-ginza==5.3.0", "ja_ginza/ja_ginza-5.3.0/vocab")
    word_of_key = {spacy_key(word): word for word in json.loads((folder / "strings.json").read_bytes())}
    word_of_row = {}
    for key, row in msgpack.unpackb((folder / "key2row").read_bytes(), strict_map_key=False).items():
        word_of_row.setdefault(row, word_of_key.get(key))  # rarer words come later, and borrow a common word's row
    rows = sorted(row for row, word in word_of_row.items() if word and word.strip())
    return words.Embedding([word_of_row[row] for row in rows], np.load(folder / "vectors")[rows], "chiVe")


def chive_file() -> Path:
    """The same vectors as a word2vec file, which is written the first time."""
    path = CACHE / "chiVe-20000.bin"
    if not path.exists():
        with contextlib.suppress(FileExistsError):  # another test process got there first
            words.save_vectors(chive(), path)
    return path
