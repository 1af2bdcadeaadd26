"""A refusal names the slip, whichever exercise it is in, and never prints two values that look equal."""

import numpy as np
import pytest
from worked import in_notebook, written

from fairdrop.exercises import slips
from fairdrop.exercises.definition import Case, Exercise
from fairdrop.exercises.grading import grade
from fairdrop_course import checks


def refusal(function, name):
    verdict = grade(function, checks.load(name))
    assert verdict.status == "wrong"
    return verdict.message


def doubled(x: np.ndarray) -> np.ndarray:
    return 2 * x


@pytest.mark.parametrize(
    ("name", "old", "new", "named"),
    [
        ("attention", "visible, axis=1", "visible", "axis"),
        ("attention", "-np.inf", "0", "∞"),
        (
            "attention",
            "special.softmax(visible, axis=1)",
            "(np.exp(visible).T / np.exp(visible).sum(axis=1)).T",
            "overflow|NaN",
        ),
        ("linear_bound", "[::-1][:K]", "[-K:]", "−0 is 0"),
        ("hinge_loss", "y *", "(2 * y - 1) *", "labels of 0 and 1"),
        ("cheapest_plan", "cp.multiply(cost, plan)", "cost * plan", "cp.multiply"),
        ("cheapest_plan", ".solve()", "", "solve()"),
        ("nearest_correlations", ".solve()", "", "solve()"),
        ("nearest_correlations", "== 1", "== -1", "infeasible"),
        (
            "log_odds",
            "logits[:, first] - logits[:, second]",
            "100 * (logits[:, first] - logits[:, second])",
            "percentage",
        ),
    ],
)
def test_a_common_slip_is_named(name, old, new, named):
    message = refusal(written(name, (old, new)), name)
    assert any(words in message.splitlines()[0] for words in named.split("|")), message


def test_a_slip_is_placed_on_its_line_and_the_learners_names_are_left_alone():
    source = "\n\ndef cosine(u, v):\n    lengths = (u @ u) * (v @ v)\n    return (u @ v) / lengths"
    function = in_notebook("cosine", source)
    before = dict(function.__globals__)
    assert slips.find_slip(
        function, lambda edited: grade(edited, checks.load("cosine")).status == "correct"
    ).startswith("On line 5 of its cell, `lengths`")
    assert function.__globals__ == before


def test_an_edit_that_is_no_python_is_passed_over():
    source = "def normalize(v):\n    options = {}\n    return v / np.sum(*[v], **options) + (n := 1)"
    assert "got =" in refusal(in_notebook("normalize", source), "normalize")


def test_no_edit_is_tried_that_could_loop_for_ever():
    source = "def normalize(v):\n    i = 0\n    while i < 3:\n        i = i + 1\n    return v"
    assert slips.find_slip(in_notebook("normalize", source), lambda edited: pytest.fail("It ran an edit.")) is None


def test_the_first_rule_that_is_broken_is_shown_with_its_own_case():
    cases = [Case(np.array([x]), rule=f"rule for {x}") for x in (1.0, -100.5, -3.0)]
    exercise = Exercise(stand_in=doubled, fixed_cases=cases)
    lines = grade(lambda x: np.where(x > 0, 2 * x, 7), exercise).message.splitlines()
    assert lines[0] == "rule for -100.5" and "-100.5" in lines[1]
    assert grade(lambda x: x.misspelt, exercise).message.startswith(
        "It crashed"
    )  # everywhere, so no one rule is broken


def test_inputs_that_differ_never_look_equal():
    exercise = Exercise(stand_in=doubled, fixed_cases=[Case(np.array([0.5, 0.5000008, 3e-11]))])
    assert "x = [0.5, 0.5000008, 3e-11]" in grade(lambda x: x + 5, exercise).message


def test_a_difference_past_the_printed_part_is_pointed_out():
    exercise = Exercise(stand_in=doubled, fixed_cases=[Case(np.arange(100.0))])
    message = grade(lambda x: np.where(x == 90, 7, 2 * x), exercise).message
    assert "at [90]: expected 180, got 7" in message and "expected =" not in message
