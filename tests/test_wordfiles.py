import csv
import io
import json
import re
import warnings

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairdrop import InputError, Note, widgets, words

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
    "text",
    [
        "nurse\nhead chef",
        'nurse\n""\nhead chef',
        "nurse, head chef",
        '["nurse", "head chef"]',
        '"nurse"\n"head chef";;',
    ],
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


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
@given(SETS, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), st.booleans())
def test_whatever_a_spreadsheet_exports_reads_back(sets, delimiter, quoting, padded):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([*row, *[""] * 2 * padded] for row in sets)
    assert words.parse_word_sets(file.getvalue()) == words.parse_word_sets(json.dumps(sets)) == sets


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
@given(st.text(" ,;\t\n\r\"'#[]{}/-ab、"))
def test_any_text_gives_clean_words_or_a_value_error(text):
    try:
        sets = words.parse_word_sets(text)
    except ValueError:
        return
    assert all(word.strip() for members in sets for word in members)


@pytest.mark.parametrize(
    "text",
    [
        repr(PAIRS),
        repr(tuple(PAIRS)),
        f"pairs = {PAIRS}  # mine",
        "\n".join(map(repr, PAIRS)),
        "".join(f"    {pair},\n" for pair in PAIRS),
        "(she, he)\n(woman, man),\n(Mary, John)",
        f"```python\n{PAIRS}\n```\n",
        f"```json\r\n{json.dumps(PAIRS)}\r\n```\r\n",
        "~~~\n`she`, `he`\nwoman, man\nMary, John\n~~~",
        "| she | he |\n|---|:---:|\n| woman | man |\n| Mary | John |",
    ],
)
def test_what_is_pasted_from_python_or_markdown_gives_the_same_pairs(text):
    assert words.parse_word_sets(text) == PAIRS


def test_pasted_code_keeps_its_order_and_is_never_run():
    assert words.parse_word_sets("('she', 'he')") == [("she", "he")]
    assert words.parse_words("{'z', 'a', \"it's\"}") == ["z", "a", "it's"]
    for text in ["[print('a')]", "['a' 'b']", "['a',\n'b'\n'c']", "[" * 100_000, "['a'] * 3"]:
        with pytest.raises(InputError, match="Write a list of words"):
            words.parse_words(text)


def test_a_hashtag_is_a_word_in_quotes_and_never_vanishes_in_silence():
    with warnings.catch_warnings(action="error"):
        assert words.parse_words('"#metoo"\n\'#a\', #b\n# a comment\n"# one, from Excel"') == ["#metoo", "#a", "#b"]
    with pytest.warns(Note, match='Line 2 begins with #.*"#metoo"'):
        assert words.parse_words("nurse\n#metoo") == ["nurse"]


@pytest.mark.parametrize("separator", [", ", " ", "\t"])
@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_many_words_on_one_line(separator):
    many = tuple(f"longerword{i}" for i in range(13_000))
    assert words.parse_word_sets(separator.join(many)) == [many]


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(10**8)
    with pytest.raises(InputError, match=r"huge\.txt has more than 20 MB"):
        words.read_words(tmp_path / "huge.txt")


@pytest.mark.parametrize("empty", [float("nan"), None, pd.NA])
def test_an_empty_cell_from_pandas_is_left_out_with_a_note(toy, empty):
    with pytest.warns(Note, match="1 empty entry"):
        assert toy.known(pd.Series(["nurse", empty, "tree"])) == ["nurse", "tree"]
    with pytest.warns(Note, match="1 empty entry"):
        assert toy.known_sets([("she", "he", empty)]) == [("she", "he")]


@pytest.mark.parametrize(
    "text",
    [
        "My pairs,\n,\nshe,he\nwoman,man\nMary,John",
        "Pairs for the third week\nshe,he\nwoman,man\nMary,John",
        f"# mine\n\n# all of them\npairs = {PAIRS}",
        '[{"f": "she", "m": "he"}, {"m": "man", "f": "woman"}, {"note": null, "m": "John", "f": "Mary"}]',
    ],
)
@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_a_title_a_comment_and_the_order_of_a_records_keys_change_nothing(text):
    assert words.parse_word_sets(text) == PAIRS


@pytest.mark.parametrize("text", ["she,he,\nwoman,man,checked", "she;he;ok\nwoman;man;checked"])
def test_a_column_of_remarks_never_joins_the_sets_in_silence(text):
    with pytest.warns(Note, match="woman/man/checked.*remarks"):
        words.parse_word_sets(text)


@pytest.mark.parametrize("header", [True, False])
def test_an_index_column_is_named(header):
    with pytest.raises(InputError, match="index column"):
        words.parse_word_sets(pd.DataFrame(PAIRS, index=[4, 7, 9], columns=["f", "m"]).to_csv(header=header))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("jobs.csv", "job,sector\nnurse,health\npilot,transport"),
        ("jobs.txt", "job\tsector\nnurse\thealth"),
        ("jobs.txt", "job,group\nnurse,f\npilot,m\nbaker,m\nnanny,f"),
        ("jobs.txt", "nurse,female\npilot,male\nnanny,female\nbaker,male"),
        ("jobs.txt", "nurse,f\npilot,m,check this\nbaker,m\nnanny,f\ncook,\njudge,m"),
        ("jobs.txt", "job,women\nnurse,90%\npilot,5%"),
        ("jobs.json", '[{"job": "nurse", "group": "f"}, {"job": "pilot", "group": "m"}]'),
    ],
)
def test_a_table_is_no_flat_list(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="Which column"):
        words.read_words(tmp_path / name)


def test_a_typed_list_may_have_several_words_on_each_line():
    with warnings.catch_warnings(action="error"):
        assert words.parse_words("a, b, c\nd, e\nf") == list("abcdef")


@pytest.mark.parametrize(
    "text",
    ["nurse,female\npilot,male", "nurse,\npilot,check\nbaker,", "Jobs\nnurse; f\npilot; m; new\nnanny; ?\nbaker"],
)
def test_lines_that_may_be_a_table_are_read_whole_and_named(text):
    with pytest.warns(Note, match="table"):
        assert words.parse_words(text) == re.findall(r"[\w?]+", text)


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_a_saved_table_still_loads_into_its_box_and_is_not_measured(paper, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = "nurse,female\npilot,male\nnanny,female\nbanker,male"
    (tmp_path / "neutral.txt").write_text(table, encoding="utf-8")
    explorer = widgets.bias_explorer(paper)
    explorer.controls["neutral"].buttons["Load"].click()
    assert explorer.controls["neutral"].value == table and "Which column" in explorer.problem
