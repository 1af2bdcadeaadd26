import numpy as np
import pytest
from pytest import approx

from fairdrop import Note, words


def test_rows_are_unit_read_only_copies():
    given = np.array([[3, 4], [0, 2]], dtype=np.float32)
    emb = words.Embedding(["a", "b"], given)
    assert emb.vectors == approx(np.array([[0.6, 0.8], [0, 1]]))
    assert given[0, 0] == 3
    with pytest.raises(ValueError, match="read-only"):
        emb["a"][0] = 1
    with pytest.raises(AttributeError):
        emb.words = ()


@pytest.mark.parametrize(
    ("names", "rows", "message"),
    [
        (["a"], [[1, 0], [0, 1]], "one row for each"),
        (["a"], [[np.nan, 1]], "'a' hold NaN"),
        ([], np.zeros((0, 2)), "no word"),
    ],
)
def test_bad_arrays(names, rows, message):
    with pytest.raises(ValueError, match=message):
        words.Embedding(names, rows)


def test_unknown_word_suggests_a_spelling(toy):
    with pytest.raises(KeyError, match=r"^'Nurse' is not in these vectors. Did you mean 'nurse'\?$"):
        toy["Nurse"]


@pytest.mark.parametrize(
    ("typed", "form"),
    [
        ("Nurse", "nurse"),
        (" nurse ", "nurse"),
        ("registered nurse", "registered_nurse"),
        ("ｎｕｒｓｅ", "nurse"),
        ("Apple", "Apple"),
        ("apple", None),
        ("asdfas", None),
    ],
)
def test_lookup_takes_an_exact_match_or_the_one_obvious_form(toy, typed, form):
    assert toy.lookup(typed) == form


def test_nearest_agrees_with_gensim(toy):
    ours, theirs = toy.nearest("she", 4), toy.to_gensim().most_similar("she", topn=4)
    assert dict(ours) == approx(dict(theirs), abs=1e-6)
    assert [word for word, _ in ours] == [word for word, _ in theirs]
    assert words.Embedding.from_gensim(toy.to_gensim()).vectors == approx(toy.vectors)


def test_missing_words_are_named(toy):
    with pytest.warns(Note, match=r"left out: 'nurze' \(near spellings: nurse"):
        assert toy.known(["she", "nurze", "she"]) == ["she"]
    with pytest.warns(Note, match="lack 'queen'"):
        assert not toy.has("she", "queen")
    with pytest.raises(TypeError, match="single string"):
        toy.known("nurse")


@pytest.mark.parametrize(
    ("bad", "message"), [(("she", "qq"), "she/qq.*lack 'qq'"), (("he", "he"), "he/he.*two different")]
)
def test_unusable_sets_are_named(toy, bad, message):
    with pytest.warns(Note, match=message):
        assert toy.known_sets([bad, ("woman", "man")]) == [("woman", "man")]
