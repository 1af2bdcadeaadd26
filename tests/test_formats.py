import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from fairdrop import Note, words
from fairdrop.words._loading import formats

ROWS = "she 0.6 0.8 0\nhe -0.6 0.8 0\n"


def binary(entries, count=None, end=b"\n"):
    body = b"".join(word.encode() + b" " + np.asarray(row, "<f4").tobytes() + end for word, row in entries)
    return f"{count or len(entries)} {len(entries[0][1])}\n".encode() + body


BINARY = binary([("she", [0.6, 0.8, 0]), ("he", [-0.6, 0.8, 0])])


@pytest.fixture
def load(tmp_path):
    def load(content, name="mine.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return words.load(tmp_path / name, **options)

    return load


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "content",
    [
        ROWS,
        "2 3\n" + ROWS,
        "\ufeff2 3\r\n" + ROWS.replace("\n", " \r\n"),
        "\ufeff" + ROWS.rstrip(),
        ("2 3\n" + ROWS).replace("\n", "\r"),
        "\n" + ROWS.replace(" ", "\t") + "\n\n",
        "she 6e-1 +.8 0.\nhe  -6E-01  8e-1  -0\n",
        BINARY,
        binary([("she", [0.6, 0.8, 0]), ("he", [-0.6, 0.8, 0])], end=b""),
    ],
)
def test_every_format_gives_the_same_vectors(load, content, packed):
    content = content.encode() if isinstance(content, str) else content
    emb = load(gzip.compress(content), "mine.gz") if packed else load(content)
    assert emb.words == ("she", "he")
    assert emb.cosine("she", "he") == approx(0.28)


@pytest.mark.parametrize(
    "word", [". . .", "at name@example.org", "route 66", "1 1/2", "2016", "nan", "a\u00a0b", "\u3000", "彼女"]
)
@pytest.mark.parametrize("header", ["", "3 3\n"])
def test_odd_words(load, word, header):
    assert load(f"{header}she 0.6 0.8 0\n{word} 0 0 1\nhe -0.6 0.8 0\n").words == ("she", word, "he")


def test_duplicates_and_zero_rows_are_named(load):
    with pytest.warns(Note, match="more than once.*'she'") as notes:
        emb = load("3 3\nshe 0.6 0.8 0\nshe 0 0 1\nhe -0.6 0.8 0\n")
    assert len(notes) == 1 and emb.words == ("she", "he") and emb.cosine("she", "he") == approx(0.28)
    with pytest.warns(Note, match="<pad>"):
        assert load("<pad> 0 0 0\n" + ROWS).cosine("she", "he") == approx(0.28)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("3 3\n" + ROWS, "promises 3 rows, and 2 were found"),
        ("1 3\n" + ROWS, "promises 1 rows, and there are more"),
        ("2 3\nshe 0.6 0.8 0\nhe -0.6", "line 3"),
        ("2 2\n" + ROWS, "line 2: the header says 2 dimensions, and this row has 3"),
        (ROWS + "it 0.1 0.2 0.3 0.4\n", "line 3"),
        (ROWS + "it 0.1 x 0.3\n", "line 3"),
        (ROWS + "it 0.1 nan 0.3\n", "'it' hold NaN"),
        (ROWS.encode() + "été 1 0 0".encode("latin-1"), "line 3.*utf-8"),
        (BINARY[:-6], "entry 2"),
        ("<!DOCTYPE html>\n<html><body>Download anyway?</body></html>", "not a file of word vectors"),
        (b"\x80\x04\x95pickle", "not a file of word vectors"),
        (ROWS.encode("utf-16"), "UTF-8"),
        ("", "not a file of word vectors"),
        ("900000000 300\n", "limit="),
    ],
)
def test_damage_is_reported_with_the_name_and_the_place(load, content, message):
    with pytest.raises(ValueError, match=message) as error:
        load(content)
    assert "mine.txt" in str(error.value)


def test_damaged_gzip(load):
    packed = gzip.compress("".join(f"w{i} {i}.5 1 2\n" for i in range(100_000)).encode(), 1)
    with pytest.raises(ValueError, match=r"mine\.gz is damaged or cut short after"):
        load(packed[: len(packed) // 2], "mine.gz")
    assert len(load(packed[: len(packed) // 2], "mine.gz", limit=10)) == 10


def test_limit_reads_only_the_head(load):
    assert load("900000000 3\n" + ROWS + "garbage", limit=2).words == ("she", "he")
    assert len(load(ROWS, limit=99)) == 2


def test_a_file_without_a_header_is_refused_once_it_passes_the_limit(load, monkeypatch):
    monkeypatch.setattr(formats, "MAX_NUMBERS", 5)
    with pytest.raises(ValueError, match="more than 5 numbers"):
        load(ROWS)


def test_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match="google-news or minilm"):
        words.load(tmp_path / "absent.bin")


WORD = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)


@given(st.lists(WORD, min_size=1, max_size=12, unique=True), st.integers(2, 40), st.booleans(), st.booleans())
def test_whatever_gensim_writes_reads_back(tmp_path_factory, names, d, as_binary, packed):
    emb = words.Embedding(names, np.random.default_rng(d).standard_normal((len(names), d)))
    path = tmp_path_factory.mktemp("vectors") / ("v.gz" if packed else "v")
    emb.to_gensim().save_word2vec_format(str(path), binary=as_binary)
    back = words.load(path)
    assert back.words == emb.words and back.vectors == approx(emb.vectors, abs=1e-6)


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
@given(
    st.sampled_from([BINARY, b"2 3\n" + ROWS.encode()]), st.integers(0, 40), st.integers(0, 9), st.binary(max_size=4)
)
def test_any_damage_gives_vectors_or_a_named_error(tmp_path_factory, content, at, cut, junk):
    path = tmp_path_factory.mktemp("vectors") / "mine.bin"
    path.write_bytes(content[:at] + junk + content[at + cut :])
    try:
        assert np.linalg.norm(words.load(path).vectors, axis=1) == approx(1, abs=1e-5)
    except ValueError as error:
        assert "mine.bin" in str(error)


@pytest.mark.parametrize("name", ["out.bin", "out.txt", "out.vec.gz", "out.bin.gz", "out.bin.bz2", "out.txt.xz"])
def test_saved_vectors_open_in_gensim_and_load_back_equal(toy, tmp_path, name):
    debiased = words.hard_debias(toy, words.bias_subspace(toy, [("she", "he")]), keep=["she", "he"])
    words.save_vectors(debiased, tmp_path / name)
    theirs, ours = (
        KeyedVectors.load_word2vec_format(tmp_path / name, binary=".bin" in name),
        words.load(tmp_path / name),
    )
    assert tuple(theirs.index_to_key) == ours.words == debiased.words
    assert np.array_equal(theirs.vectors, debiased.vectors) and np.array_equal(ours.vectors, debiased.vectors)


def test_saving_refuses_to_lose_anything(toy, tmp_path):
    words.save_vectors(toy, tmp_path / "v.bin")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        words.save_vectors(toy, tmp_path / "v.bin")
    with pytest.warns(Note, match=r"'\. \. \.' as '\._\._\.'"):
        words.save_vectors(words.Embedding([". . .", "a"], np.eye(2)), tmp_path / "v.bin", overwrite=True)
    assert words.load(tmp_path / "v.bin").words == ("._._.", "a")
    with pytest.raises(ValueError, match="'a b'"):
        words.save_vectors(words.Embedding(["a b", "a_b"], np.eye(2)), tmp_path / "w.bin")
    assert [path.name for path in tmp_path.iterdir()] == ["v.bin"]


def test_rows_of_numbers_alone_are_refused_but_whole_numbers_may_be_words(tmp_path):
    (tmp_path / "v.tsv").write_text("1\t0.1\t0.3\n-0.2\t0.4\t0.6")
    with pytest.raises(ValueError, match="no column of words"):
        words.load(tmp_path / "v.tsv")
    (tmp_path / "v.tsv").write_text("1\t0.1\t0.3\n2\t0.4\t0.6")
    assert words.load(tmp_path / "v.tsv").words == ("1", "2")
