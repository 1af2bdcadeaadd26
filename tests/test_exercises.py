import inspect
import itertools
import re
import sys

import cvxpy as cp
import numpy as np
import pytest
import scipy.sparse as sp
from mistakes import MISTAKES
from worked import SOURCES, in_notebook, written

from fairdrop.exercises import check, exercise, show_solution
from fairdrop.exercises.grading import grade
from fairdrop_course import checks


def test_every_exercise_has_a_check():
    assert set(SOURCES) == set(checks.names())


@pytest.mark.parametrize("name", checks.names())
def test_solution_and_stand_in_are_correct_and_interchangeable(name):
    definition = checks.load(name)
    assert grade(written(name), definition).status == grade(definition.stand_in, definition).status == "correct"
    assert list(inspect.signature(written(name)).parameters) == list(inspect.signature(definition.stand_in).parameters)


@pytest.mark.parametrize("name", checks.names())
def test_each_mistake_gets_its_own_message(name):
    first_lines = set()
    for old, new, phrase, *more in MISTAKES.get(name, []):
        verdict = grade(written(name, (old, new), *([more] if more else [])), checks.load(name))
        assert verdict.status == "wrong" and phrase in verdict.message
        first_lines.add(verdict.message.splitlines()[0])
    assert first_lines >= set(checks.load(name).mistakes)


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("neighbour_share", ("order[order != i][:n]", "order[1:n]")),
        ("normalize", ("np.linalg.norm(v)", "np.abs(v).sum()")),  # the same as dividing by the sum, if all are positive
        ("hinge_loss", ("np.maximum(0, ", "np.abs(")),
        ("cosine", (" * np.linalg.norm(v)", "")),
    ],
)
def test_a_mistake_is_not_named_on_a_few_coincidences(name, edit):
    message = grade(written(name, edit), checks.load(name)).message
    assert not any(mistake in message for mistake in checks.load(name).mistakes)


def test_a_refusal_shows_the_smallest_case_in_whole_numbers():
    message = grade(
        written("worst_deletion", ("argsort(-t)[:K]", "argsort(t)[-K:]")), checks.load("worst_deletion")
    ).message
    assert re.search(r"\n  t = \[-?\d, -?\d\];  K = 0\n  a right answer = \[0, 0\]\n  got = \[\d, \d\]$", message)


@pytest.mark.parametrize(
    ("name", "earlier", "edit"),
    [
        ("accuracy", "complete", ("np.argmax", "np.argmin")),
        ("worst_case_hinge", "worst_deletion", ("t[largest] > 0", "1")),
        ("breaking_point", "worst_deletion", ("return alpha", "return alpha[7]")),
    ],
)
def test_a_right_answer_on_top_of_a_wrong_one_says_which(name, earlier, edit):
    function = written(name)
    wrong = function.__globals__[earlier] = exercise(written(earlier, edit))
    verdict = grade(function, checks.load(name))
    assert verdict.status == "held up" and f"`{earlier}`" in verdict.message
    assert function.__globals__[earlier] is wrong


def test_an_answer_that_is_wrong_by_itself_takes_the_blame():
    function = written("accuracy", ("np.mean", "sum"))
    function.__globals__["complete"] = written("complete", ("np.argmax", "np.argmin"))
    verdict = grade(function, checks.load("accuracy"))
    assert verdict.status == "wrong" and "number of right answers" in verdict.message


@pytest.mark.parametrize("name", checks.names())
def test_the_solution_that_is_shown_is_the_chapters(name, capsys):
    show_solution(checks.load(name).stand_in)
    shown = capsys.readouterr().out
    assert shown.splitlines() == [line for line in SOURCES[name].splitlines() if "SOLUTION" not in line]


def test_prints_are_shown_once_and_only_on_a_refusal(capsys):
    loud = in_notebook("normalize", "def normalize(v):\n    print('here', len(v))\n    return v")
    assert grade(loud, checks.load("normalize")).message.endswith("it printed: here 2")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("bias_subspace", ("return eigenvectors", "return -eigenvectors")),
        ("transform_from", ("return np.diag", "return E @ np.diag")),
        ("neighbours", ("return order[order != i][:n]", "return order[1 : n + 1].tolist()")),
        ("neighbours", ("return order[order != i][:n]", "return tuple(order[1 : n + 1])")),
        ("worst_deletion", ("return alpha", "return alpha > 0")),
        ("dual_lp", ("z.value, v.value", "z.value, list(v.value)")),
        ("tune", ("return best, error(models[best], test)", "return [best, error(models[best], test)]")),
    ],
)
def test_other_right_answers_pass(name, edit):
    assert grade(written(name, edit), checks.load(name)).status == "correct"


@pytest.mark.parametrize("name", checks.names())
def test_what_passes_as_lists_reaches_the_chapter_as_arrays(name):
    def as_lists(answer):
        return [as_lists(part) for part in answer] if isinstance(answer, tuple | list) else answer.tolist()

    def kinds(answer):
        return [kinds(part) for part in answer] if isinstance(answer, tuple | list) else (type(answer), answer.dtype)

    def function():
        return as_lists(expected)

    expected = checks.load(name).cases[0].expect
    function.__name__ = name
    assert kinds(exercise(function)()) == kinds(expected)


def in_place(v):
    v /= np.linalg.norm(v)
    return v


class Awkward(Exception):
    def __str__(self):
        raise RuntimeError

    __array__ = __repr__ = __str__


def raises_awkwardly(v):
    raise Awkward


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda v: v[7], r"crashed on line \d+ of its cell:\n.*v\[7\].*\nIndexError"),
        (lambda v: sys.exit(), "SystemExit"),
        (lambda: 0, "TypeError"),
        (raises_awkwardly, "Awkward"),
        (lambda v: sp.csr_array([v]) + 1, "NotImplementedError: adding"),
        (lambda v: None, "reaching a `return`"),
        (lambda v: (v / np.linalg.norm(v))[:, None], r"shape \(2,\), not an array of shape \(2, 1\)"),
        (lambda v: 0.6, "not a single number"),
        (lambda v: "0.6", "type str"),
        (lambda v: [1, [2]], "differ in length"),
        (lambda v: v * 1j, "complex"),
        (lambda v: [Awkward(), 10**400], "should return"),
        (lambda v: itertools.count(), "type count"),
        (lambda v: cp.Variable(2), r"\.value"),
        (in_place, "changed its argument `v`"),
        (lambda v: v * np.nan, r"v = \[\d, \d\]\n  expected = \[.*\]\n  got = \[nan, nan\]"),
    ],
)
def test_a_check_survives_and_explains(function, message):
    verdict = grade(function, checks.load("normalize"))
    assert verdict.status == "wrong" and re.search(message, verdict.message)


@pytest.mark.parametrize("name", checks.names())
@pytest.mark.parametrize("junk", [np.nan, np.inf, -1e300, 0])
def test_junk_of_the_right_shape_is_wrong(name, junk):
    def answer(*args):
        right = checks.load(name).stand_in(*args)
        return (
            tuple(np.full(np.shape(x), junk) for x in right) if type(right) is tuple else np.full(np.shape(right), junk)
        )

    assert grade(answer, checks.load(name)).status == "wrong"


def test_the_stand_in_serves_only_while_unwritten(capsys):
    @exercise
    def normalize(v):
        raise NotImplementedError

    assert [normalize(np.array([0, 2.0]))[1] for _ in range(2)] == [1, 1]
    assert capsys.readouterr().out.count("not written normalize") == 1
    check(normalize)
    assert "○ normalize: not started" in capsys.readouterr().out

    @exercise
    def normalize(v):
        return "wrong"

    assert normalize(np.ones(2)) == "wrong"


def test_check_raises_only_under_test(monkeypatch, capsys):
    def normalize(v):
        return v

    with pytest.raises(AssertionError):
        check(normalize)
    monkeypatch.delenv("FAIRDROP_STRICT")
    check(normalize)
    assert capsys.readouterr().out.count("✗ normalize: wrong") == 2
