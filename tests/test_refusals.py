"""A refusal names the mistake, whichever exercise it is in, and never prints two values that look equal."""

import numpy as np
import pytest
from worked import in_notebook, written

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
        ("hinge_loss", "y *", "(2 * y - 1) *", "labels of 0 and 1"),
        ("cheapest_plan", "cp.multiply(cost, plan)", "cost * plan", "cp.multiply"),
        ("leak_free_error", "> 0, 1, -1)", "> 0, 1, np.sign(X[n_train:, kept] @ agreement[kept]))", "exactly 0"),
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
def test_a_common_mistake_is_named(name, old, new, named):
    message = refusal(written(name, (old, new)), name)
    assert any(words in message.splitlines()[0] for words in named.split("|")), message


def test_a_check_runs_only_what_the_learner_wrote():
    source = "def normalize(v):\n    written_to.add(place)\n    return v / (v @ v)"
    function = in_notebook("normalize", source)
    function.__globals__.update(written_to=set(), place=3)
    refusal(function, "normalize")
    assert function.__globals__["written_to"] == {3}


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
