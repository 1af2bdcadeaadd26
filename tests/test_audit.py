"""The audit notebook, with only its first cell edited."""

import warnings
from pathlib import Path

import japanese
import numpy as np
import pandas as pd
import pytest
from chapter_files import ROOT, code_cells, read
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from outputs import text_of
from pytest import approx

from fairdrop import InputError, Note, widgets, words
from fairdrop.words.evaluation import rated_pairs


@pytest.fixture(scope="module")
def chive():
    return japanese.chive()


def audit(emb, settings):
    words.save_vectors(emb, "mine.bin", overwrite=True)
    notebook = read(ROOT / "notebooks" / "B_audit.ipynb")
    code_cells(notebook)[0].source += f"\nvectors = 'mine.bin'\n{settings}"
    NotebookClient(notebook).execute(cwd=Path.cwd())
    assert not any(out.get("name") == "stderr" for cell in code_cells(notebook) for out in cell.outputs)
    return {cell.id: text_of(cell.outputs) for cell in code_cells(notebook)}


def test_it_runs_to_the_end_in_japanese_and_its_export_opens(chive):
    shown = audit(chive, "lists = words.audit_lists('japanese')")
    assert "Note" not in shown["B-load"]
    assert "From 彼女 to 彼" in shown["B-strip"] and "母 : 父" in shown["B-pairs"]
    assert "WEAT effect size" in shown["B-numbers"] and "nan" not in shown["B-numbers"]
    assert "看護師" in Path("audit-1/report.txt").read_text("utf-8")
    hard = words.load("audit-1/hard.bin")
    for job in ("看護師", "秘書"):
        assert chive.cosine(job, "彼女") > chive.cosine(job, "彼") + 0.02
        assert hard.cosine(job, "彼女") == approx(hard.cosine(job, "彼"), abs=1e-5)


def test_three_groups_a_set_of_another_size_and_a_benchmark_of_ones_own(paper):
    small = words.Embedding(paper.words[:4000], paper.vectors[:4000, :50])
    rated = [f"{a},{b},{small.cosine(a, b)}" for a, b in zip(small.words[:30], small.words[30:60], strict=True)]
    Path("rated.csv").write_text("\n".join(["first,second,rating", *rated]))
    Path("audit-1").mkdir()
    sets = [("big", "small"), ("red", "green", "blue"), ("east", "west", "north")]
    shown = audit(small, f"k = 2\nlists = words.AuditLists({sets}, ['house', 'car'], similarity='rated.csv')")
    assert "Left out big/small, because each set needs one word for each group" in shown["B-load"]
    assert "No WEAT" in shown["B-weat-result"] and "analogy" not in shown["B-numbers"]
    assert "word similarity original 1.000" in " ".join(shown["B-numbers"].split())
    assert "in audit-2" in shown["B-write"]


def test_lists_in_the_wrong_language_get_one_message(chive):
    with pytest.raises(CellExecutionError) as stop:
        audit(chive, "")
    assert "language of the vectors" in stop.value.evalue and "Traceback" not in str(stop.value)


def test_the_explorer_has_the_japanese_lists(chive):
    explorer = widgets.bias_explorer(chive)
    explorer.preset.value = "gender in Japanese (model-labelled)"
    assert explorer.values["defining"][0] == ("彼女", "彼") and not explorer.problem


def test_lists_that_cannot_be_used_are_named(toy):
    lists = words.AuditLists([("she", "he")], ["nurse", "she"], weat=[["tree"], ["qqq"], ["she"], ["he"]])
    with pytest.warns(Note) as notes:
        found = lists.known(toy)
    assert (found.neutral, found.keep, found.weat) == (["nurse"], ["she", "he"], None)
    assert "no WEAT" in str(notes[-1].message) and "to be kept: she" in str(notes[0].message)
    with pytest.raises(InputError, match="english and japanese"):
        words.audit_lists("Korean")


@pytest.fixture
def rated(minilm):
    return [(a, b, -minilm.cosine(a, b)) for a, b in np.reshape(minilm.words[1000:1040], (20, 2)).tolist()]


@pytest.mark.filterwarnings("ignore:Took the benchmark")
@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
def test_a_benchmark_may_be_a_file_rows_or_a_frame(minilm, rated, separator):
    table = pd.DataFrame([*rated, ("qqq", "nurse", 1)], columns=["a", "b", "rating"])
    table.to_csv("rated.csv", sep=separator, index=False, encoding="utf-8-sig")
    for benchmark in ("rated.csv", Path("rated.csv"), table, table.itertuples(index=False)):
        score = words.similarity_score(minilm, benchmark)
        assert (score.value, score.used, score.skipped) == (approx(-1), 20, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,7,5\nc,d,1,5", "such as 7.5"),
        ("1,a,b,7", "no other columns"),
        ("a,b,7\nc,d,high", "'high'"),
        ("a,b,7\nc,d,7", "two different ratings"),
        ("", "two different ratings"),
    ],
)
def test_a_benchmark_that_is_not_two_words_and_a_rating_is_refused(toy, text, message):
    Path("rated.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        words.similarity_score(toy, "rated.csv")


@pytest.mark.parametrize(
    "text", ["a;b;7,5\nc;d;-1,25;", 'a,b,"7,5"\r\nc,d,"-1,25"', "a\tb\t7,5\nc d -1,25", "a,b,7.5\nc,d,-1.25"]
)
def test_a_rating_may_have_a_decimal_comma(text):
    Path("rated.csv").write_bytes(text.encode())
    assert rated_pairs("rated.csv") == [("a", "b", 7.5), ("c", "d", -1.25)]


def test_the_report_counts_and_names_missing_words_and_a_methods_case_is_forgiven(paper):
    small = words.Embedding(paper.words[:3000], paper.vectors[:3000, :30])
    neutral = ["house", "car", "qqq1", "qqq2", "qqq3"]
    audit(small, f"method_to_save = 'inlp'\nlists = words.AuditLists([('she', 'he'), ('her', 'qqq4')], {neutral})")
    report = Path("audit-1/report.txt").read_text("utf-8")
    assert "2 used, 3 skipped" in report and all(f"qqq{number}" in report for number in (1, 2, 3, 4))
    assert Path("audit-1/INLP.bin").exists()


def test_a_slip_in_the_settings_stops_the_next_cell_with_no_traceback(toy):
    words.save_vectors(toy, "mine.bin")
    settings, load = (cell.source for cell in code_cells(read(ROOT / "notebooks" / "B_audit.ipynb"))[:2])
    settings = settings.replace("show_notes()", "") + "\nvectors = 'mine.bin'\n"
    slips = ["method_to_save = 'soft'", "k = '2'", "k = 9", "c = -1", "limit = 'all'", "vectors = 'absent.vec'"]
    slips += ["lists = 'japanese'", "lists.neutral = 'nurse'", "lists.similarity = 'absent.csv'"]
    slips += ["lists.neutral = words.read_words('absent.txt')"]
    for slip in slips:
        with pytest.raises(InputError) as stop, warnings.catch_warnings(action="ignore"):
            exec(f"{settings}{slip}\n{load}", {"__name__": "__main__"})
        assert len(stop.value._render_traceback_()) <= 2, slip
