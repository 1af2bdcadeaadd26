"""The website's Check, run here without a browser."""

import copy
import random
import re

import pytest
from chapter_files import ROOT
from homework import HINGE, blank
from site_exercises import lacking, steps

from fairdrop.words._loading import sources
from fairdrop_course import checks
from fairdrop_course.grader.marking import judge
from fairdrop_course.manifest import chapters, chapters_numbered
from fairdrop_course.statements import statements_of

[DELETION] = chapters_numbered(["07"])
TYPED = {
    "hinge_loss": [
        HINGE,
        f"{HINGE}\ndef positive(x): return np.maximum(0, x)",
        "return y\ndef positive(x): return np.maximum(0, x)\n1 / 0",
        f"{HINGE}\ndef positive(x): return x",
        f"{HINGE}\nprint(“done”)",
        "return positive(1 - y * (X @ w + b))",
        "return worst_case_hinge(w, b, X, y, 0)",
        "return robust.worst_case_hinge(w, b, X, y, 0)",
    ],
    "worst_deletion": [
        DELETION.solutions["worst_deletion"].split('"""')[-1].strip(),
        "return 0 * t",
        "return (",
        "return (t\ndef positive(x): return np.maximum(0, x)",
        "return t\nmax = min",
    ],
    "worst_case_hinge": [
        "return positive(1 - y * (X @ w + b) + [worst_deletion(t, K) @ t for t in y[:, None] * w * X])",
        "return [max(0, 1 - t.sum() - s * b + worst_deletion(t, K) @ t) for t, s in zip(y[:, None] * w * X, y)]",
        "return robust.worst_case_hinge(w, b, X, y, K)",
    ],
}


@pytest.fixture
def page(monkeypatch):
    """`page(name, texts)` is what the website says of one of chapter 7's exercises."""
    monkeypatch.setattr(sources, "load_source", sources.load_source)  # which the page replaces
    monkeypatch.syspath_prepend(ROOT / "site" / "python")
    from in_page.checking import check_answer

    every_step = list(steps(DELETION))

    def check(name, texts):
        sent = []
        for step in every_step:
            exercise = step.get("exercise")
            sent.append({"exercise": exercise, "source": texts.get(exercise, step["start"])} if exercise else step)
            if exercise == name:
                return check_answer(sent)

    return check


def typed(name, body):
    start = next(step["start"] for step in steps(DELETION) if step.get("exercise") == name)
    return re.sub("raise NotImplementedError.*", lambda _: body, start)


def test_the_page_counts_as_done_what_earns_a_mark_in_its_download(page):
    notebook = blank("07")
    outcomes = set()
    for seed in range(12):
        rng = random.Random(seed)
        texts = {name: typed(name, rng.choice(bodies)) for name, bodies in TYPED.items()}
        cells = copy.deepcopy(notebook.cells)
        for name, text in texts.items():
            next(cell for cell in cells if f"def {name}(" in cell.source).source = f"{text}\n\n\ncheck({name})"
        download = statements_of([(cell.cell_type, cell.source) for cell in cells])
        for name in texts:
            verdict = judge(name, download)
            said = page(name, texts)
            assert said["isCorrect"] == verdict.earns_mark, (seed, name)
            assert not re.search(r"cell \d|[Rr]estart|Run All|and run|fairdrop update", said["report"])
            outcomes.add(verdict.status)
    assert outcomes == {"correct", "wrong", "borrowed", "could not run"}


def test_in_the_page_an_earlier_attempt_costs_no_mark_and_a_broken_helper_is_placed(page):
    later = typed("worst_case_hinge", TYPED["worst_case_hinge"][1])
    endless = typed("worst_deletion", "while True: pass")
    assert page("worst_case_hinge", {"worst_deletion": endless, "worst_case_hinge": later})["isCorrect"]
    texts = {"hinge_loss": "def positive(x): return (", "worst_case_hinge": later.replace("max(0, ", "positive(")}
    assert "`hinge_loss`" in page("worst_case_hinge", texts)["report"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return f(“a”)", ["column 14", "LEFT DOUBLE QUOTATION MARK", '`"`', "column 16"]),
        ("return f('a\u2019)", ["column 16", "RIGHT SINGLE QUOTATION MARK", "`'`"]),
        ("return f\uff08y)", ["column 13", "FULLWIDTH LEFT PARENTHESIS", "`(`"]),
        ("return\u00a0y", ["column 11", "NO-BREAK SPACE", "ordinary space"]),
        ("\u3000return y", ["column 5", "IDEOGRAPHIC SPACE"]),
        ("return 1 \u2013 y  # \u2014", ["column 14", "EN DASH", "`-`"]),
        ("return y\u30fcb", ["column 13", "PROLONGED SOUND MARK", "`-`"]),
        ("return y\u200b", ["column 13", "ZERO WIDTH SPACE", "delete"]),
    ],
)
def test_the_page_names_a_character_that_only_looks_like_pythons(page, body, expected):
    said = page("hinge_loss", {"hinge_loss": f"def hinge_loss(w, b, X, y):\n    {body}"})
    assert not said["isCorrect"] and "EM DASH" not in said["report"]
    assert [part for part in ["Line 2, ", *expected] if part not in said["report"]] == []


def test_such_characters_are_legal_in_strings_comments_and_names(page):
    start = (
        'def hinge_loss(w, b, X, y):\n    """“It\u2019s”\n    \u2013 so."""\n    λ = データ = "“#"  # it\u2019s\n    '
    )
    assert page("hinge_loss", {"hinge_loss": start + HINGE})["isCorrect"]
    assert "column" not in page("hinge_loss", {"hinge_loss": start + "return (y"})["report"]


def test_no_message_of_an_exercise_in_the_page_recommends_another_library():
    names = [name for chapter in chapters() for name, libraries in lacking(chapter).items() if not libraries]
    assert len(names) >= 54
    for exercise in map(checks.load, names):
        messages = [*exercise.mistakes, *(case.rule for case in exercise.fixed_cases), exercise.what_may_differ]
        assert not re.search(r"(?i)scipy|sklearn|scikit|cvxpy|\bcp\.|pandas", " ".join(messages)), exercise.name
