"""Files of vectors as they are published: packed, large, cut, endless, or not vectors at all."""

import bz2
import io
import lzma
import os
import pickle
import tarfile
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from test_formats import BINARY, ROWS

from fairdrop import InputError, Note, words
from fairdrop.words._loading import formats, sources


def load(content, name="mine.txt", **options):
    Path(name).write_bytes(content)
    return words.load(name, **options)


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("vectors.txt"))
    return file.getvalue()


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


PACKERS = {
    "v.bz2": bz2.compress,
    "v.XZ": lzma.compress,
    "v.zip": lambda content: zipped({"v/": "", "v/v.vec": content, "v/README.md": "Hello", "__MACOSX/v/._v.vec": "x"}),
}


@pytest.mark.parametrize("content", [ROWS.encode(), BINARY])
@pytest.mark.parametrize("name", PACKERS)
def test_a_packed_file_reads_as_a_plain_one_and_a_damaged_one_is_named(name, content):
    packed = PACKERS[name](content)
    assert load(packed, name).cosine("she", "he") == approx(0.28)
    for damaged in (packed[: len(packed) // 2], content):
        with pytest.raises(InputError, match=name):
            load(damaged, name)


@pytest.mark.parametrize("is_binary", [True, False])
def test_a_word_cut_in_mid_character_costs_only_itself(is_binary):
    entries = {"彼女".encode(): [0.6, 0.8, 0], "看護師".encode()[:-1]: [0, 0, 1], "彼".encode(): [-0.6, 0.8, 0]}
    numbers = [np.array(row, "<f4").tobytes() if is_binary else b"%g %g %g" % tuple(row) for row in entries.values()]
    with pytest.warns(Note, match="middle of a character: entry 2"):
        emb = load(b"3 3\n" + b"".join(b"%s %s\n" % row for row in zip(entries, numbers, strict=True)))
    assert emb.words == ("彼女", "彼") and emb.cosine("彼女", "彼") == approx(0.28)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("glove.zip", zipped({"50d.txt": ROWS, "100d.txt": ROWS}), "zip of 2 files: 50d.txt, 100d.txt. Unpack"),
        ("cc.bin", np.array([793712314, 12, 300], "<i4").tobytes(), r"fastText model.*\.vec"),
        ("w2v.model", pickle.dumps({"wv": 1}), "pickle.*save_word2vec_format"),
        ("chive.tar.gz", tarred(), "tar archive"),
        ("model.safetensors", b'\x20\0\0\0\0\0\0\0{"a"', "hf:FOLDER"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_file_of_vectors_is_named_with_what_to_do(name, content, message):
    with pytest.raises(InputError, match=message):
        load(content, name)


class Endless:
    def __init__(self, start, repeated):
        self.start = start
        self.repeated = repeated
        self.given = 0

    def read(self, size):
        chunk = self.start + self.repeated * (size // len(self.repeated))
        self.start = b""
        self.given += len(chunk)
        assert self.given < 5e6, "It reads on and on."
        return chunk


@pytest.mark.parametrize(
    ("start", "repeated", "message"),
    [
        (b"2 3\n", b"she 1 2 3\n", "there are more"),
        (BINARY, b"it \0\0\x80?\0\0\0\0\0\0\0\0\n", "there are more"),
        (ROWS.encode(), b"a", "line 3.*too long"),
        (ROWS.encode(), b"1 ", "line 3.*too long"),
        (ROWS.encode(), b"\n", "blank lines"),
        (ROWS.encode(), b" ", "blank lines"),
        (ROWS.encode() + b"a" * 5000 + b" 1 2 3\n", b"\n", "word is longer"),
        (b"20000000 2\n", b"she 1 2\n", "--limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_endless_file_is_refused_at_once(start, repeated, message):
    with pytest.raises(InputError, match=message):
        formats.collect(formats.read_rows(Endless(start, repeated), "mine", None, "", 99), "mine")


def test_a_large_file_is_read_once_until_it_changes(monkeypatch, tmp_path):
    monkeypatch.setenv("FAIRDROP_CACHE", str(tmp_path))
    monkeypatch.setattr(sources, "CACHED_FROM_BYTES", 0)
    reads = []
    monkeypatch.setattr(sources, "read_vectors", lambda *given: reads.append(1) or formats.read_vectors(*given))
    first = load(f"{ROWS}彼女\0 1 0 0".encode())
    again = words.load(Path("mine.txt").absolute())
    assert len(reads) == 1 and (again.words, again.source) == (first.words, "mine.txt")
    assert np.array_equal(again.vectors, first.vectors)
    assert len(words.load("mine.txt", limit=1)) == 1

    Path("mine.txt").write_text(f"{ROWS}彼氏\0 1 0 0", "utf-8")
    os.utime("mine.txt", (1, 1))
    assert "彼氏\0" in words.load("mine.txt") and len(list(tmp_path.iterdir())) == 2
    for stored in tmp_path.iterdir():
        stored.write_bytes(stored.read_bytes()[:50])
    assert len(words.load("mine.txt")) == 3


def test_a_name_that_promises_a_zip_is_refused(toy):
    with pytest.raises(InputError, match=r"\.gz"):
        words.save_vectors(toy, "v.zip")


def test_large_tests_take_little_memory():
    emb = words.Embedding(map(str, range(260_000)), np.random.default_rng(0).standard_normal((260_000, 8)))
    names = emb.words
    assert peak_megabytes(lambda: words.neighbour_shares(emb, names[:260], names[:1000])) < 200
    lists = names[:2500], names[2500:5000], names[-8:], names[-16:-8]
    assert peak_megabytes(lambda: words.weat(emb, *lists, max_splits=10_000)) < 50  # holding the splits takes 100
