import copy
import inspect
import itertools
import re
import sys

import chapter_files
import cvxpy as cp
import numpy as np
import pytest
import scipy.sparse as sp
from mistakes import MISTAKES
from sklearn.svm import LinearSVC

from fairdrop import robust
from fairdrop.exercises import SPECS, check, exercise
from fairdrop.exercises.grading import grade

SOURCES = {
    match[2]: match[1]
    for path in chapter_files.solutions()
    for cell in chapter_files.read(path).cells
    if (match := re.search(r"@exercise\n(def (\w+).*# END SOLUTION)", cell.source, re.DOTALL))
}
# Functions that a chapter gives the learner, and that its solutions call.
HELPERS = [
    match[0]
    for path in chapter_files.solutions()
    for cell in chapter_files.read(path).cells
    for match in re.finditer(r"^def (damage|entropy)\(.*\n(    .*\n)+", cell.source + "\n", re.MULTILINE)
]


def written(name, *edits):
    """The chapter's solution, with each (old, new) of `edits` applied to its body."""
    head, body = SOURCES[name].split("# BEGIN SOLUTION")
    for old, new in edits:
        assert old in body
        body = body.replace(old, new)
    namespace = {"np": np, "cp": cp, "itertools": itertools, "LinearSVC": LinearSVC, "robust": robust}
    exec("\n".join(HELPERS), namespace)
    exec("\n".join([*SOURCES.values(), head + body]), namespace)
    return namespace[name]


def test_every_exercise_has_a_check_and_tested_mistakes():
    assert set(SOURCES) == set(SPECS) == set(MISTAKES)


@pytest.mark.parametrize("name", SPECS)
def test_solution_and_stand_in_are_correct_and_interchangeable(name):
    spec = SPECS[name]
    assert grade(written(name), spec).status == grade(spec.reference, spec).status == "correct"
    assert list(inspect.signature(written(name)).parameters) == list(inspect.signature(spec.reference).parameters)


@pytest.mark.parametrize("name", SPECS)
def test_each_mistake_gets_its_own_message(name):
    messages = []
    for old, new, phrase, *more in MISTAKES[name]:
        verdict = grade(written(name, (old, new), *([more] if more else [])), SPECS[name])
        assert verdict.status == "wrong" and phrase in verdict.message
        messages.append(verdict.message)
    assert sorted(messages) == sorted(SPECS[name].mistakes)


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("bias_subspace", ("return eigenvectors.T[::-1][:k]", "return -eigenvectors.T[-k:]")),
        ("transform_from", ("return np.diag", "return E @ np.diag")),
        ("neighbours", ("return order[order != i][:n]", "return order[1 : n + 1].tolist()")),
        ("neighbours", ("return order[order != i][:n]", "return tuple(order[1 : n + 1])")),
        ("worst_deletion", ("return alpha", "return alpha > 0")),
        ("tune", ("return best, error(models[best], test)", "return [best, error(models[best], test)]")),
    ],
)
def test_other_right_answers_pass(name, edit):
    assert grade(written(name, edit), SPECS[name]).status == "correct"


@pytest.mark.parametrize("name", SPECS)
def test_a_list_that_passes_for_an_array_reaches_the_chapter_as_one(name):
    spec = SPECS[name]
    answer = spec.reference(*copy.deepcopy(spec.cases[0].args))
    as_written = answer.tolist() if isinstance(answer, np.ndarray) else answer

    def function():
        return as_written

    function.__name__ = name
    assert type(exercise(function)()) is type(answer)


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
        (lambda v: None, "`return` missing"),
        (lambda v: (v / np.linalg.norm(v))[:, None], r"shape \(2,\), not an array of shape \(2, 1\)"),
        (lambda v: 0.6, "not a single number"),
        (lambda v: "0.6", "type str"),
        (lambda v: [1, [2]], "differ in length"),
        (lambda v: v * 1j, "complex"),
        (lambda v: [Awkward(), 10**400], "should return"),
        (lambda v: itertools.count(), "type count"),
        (lambda v: cp.Variable(2), r"\.value"),
        (in_place, "changed its argument `v`"),
        (lambda v: v * np.nan, r"v = \[3., 4.\]\n  expected = \[0.6, 0.8\]\n  got = \[nan, nan\]"),
    ],
)
def test_a_check_survives_and_explains(function, message):
    verdict = grade(function, SPECS["normalize"])
    assert verdict.status == "wrong" and re.search(message, verdict.message)


@pytest.mark.parametrize("name", SPECS)
@pytest.mark.parametrize("junk", [np.nan, np.inf, -1e300, 0])
def test_junk_of_the_right_shape_is_wrong(name, junk):
    def answer(*args):
        right = SPECS[name].reference(*args)
        return (
            tuple(np.full(np.shape(x), junk) for x in right) if type(right) is tuple else np.full(np.shape(right), junk)
        )

    assert grade(answer, SPECS[name]).status == "wrong"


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
