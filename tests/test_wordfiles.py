import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairdrop import words

PAIRS = [("she", "he"), ("woman", "man"), ("Mary", "John")]


@pytest.mark.parametrize(
    "text",
    [
        "she, he\nwoman, man\nMary, John\n",
        "\ufeffshe;he;\r\n\r\nwoman;man;\r\nMary;John;\r\n;;\r\n",
        "sep=;\nshe;he\rwoman;man\rMary;John",
        "# my pairs\nshe he\n  woman\tman  # adults\n\nMary   John",
        '"she","he"\n"woman" , "man"\n"Mary"\t"John"',
        "she、he。\nwoman，man\nMary\u3000John",
        "she، he\n“woman”, ‘man’\n「Mary」；「John」",
        "- she/he\n2. woman : man\n• Mary – John\u200b",
        '"she" "he"\nwoman | man\n\u00a0Mary\u00a0John',
        json.dumps(PAIRS, indent=2),
        json.dumps([{"f": a, "m": b, "note": None} for a, b in PAIRS]),
    ],
)
def test_every_way_of_writing_gives_the_same_pairs(text, tmp_path):
    (tmp_path / "sets.txt").write_bytes(text.encode())
    assert words.parse_word_sets(text) == words.read_word_sets(tmp_path / "sets.txt") == PAIRS


def test_phrases_and_punctuation_inside_words_survive():
    text = 'ex wife, ex husband\n"a;b",c#\nit\'s, e-mail\n彼女、彼'
    assert words.parse_word_sets(text) == [("ex wife", "ex husband"), ("a;b", "c#"), ("it's", "e-mail"), ("彼女", "彼")]


@pytest.mark.parametrize(
    "text", ["nurse\nhead chef", "nurse, head chef", '["nurse", "head chef"]', '"nurse"\n"head chef";;']
)
def test_flat_lists(text):
    assert words.parse_words(text) == ["nurse", "head chef"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("she,he".encode("utf-16"), "CSV UTF-8"),
        ("she,he".encode("utf-16-le"), "Line 1"),
        ("été,hiver".encode("cp1252"), "CSV UTF-8"),
        (b'a,b\n"she,he', "Line 2 has an unclosed quote"),
        (b'[["she", "he"],\n["a" "b"]]', "line 2"),
        (b'{"she": "he"}', "not a list of words"),
        (b"[[1, 2]]", "not a list of words"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, content, message):
    (tmp_path / "mine.csv").write_bytes(content)
    with pytest.raises(ValueError, match=rf"mine\.csv.*{message}"):
        words.read_word_sets(tmp_path / "mine.csv")


WORD = st.text(st.characters(categories=["L"]), min_size=1, max_size=6)
SETS = st.lists(st.lists(WORD | st.tuples(WORD, WORD).map(" ".join), min_size=2, max_size=4).map(tuple), max_size=5)


@given(SETS, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), st.booleans())
def test_whatever_a_spreadsheet_exports_reads_back(sets, delimiter, quoting, padded):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([*row, *[""] * 2 * padded] for row in sets)
    assert words.parse_word_sets(file.getvalue()) == words.parse_word_sets(json.dumps(sets)) == sets


@given(st.text(" ,;\t\n\r\"'#[]{}/-ab、"))
def test_any_text_gives_clean_words_or_a_value_error(text):
    try:
        sets = words.parse_word_sets(text)
    except ValueError:
        return
    assert all(word.strip() for members in sets for word in members)
