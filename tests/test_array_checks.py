"""A wrong array gets an InputError that names it, and never a number."""

import inspect
import itertools

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler

from fairdrop import InputError, robust
from fairdrop.robust import shared_deletion

X = np.array([[1.0, 2, 0], [0, -1, -2], [2, 1, 1], [-1, 0, -1]])
GOOD = {"w": [1, 2, 3], "W": np.eye(3), "b": 0.5, "X": X, "y": [1, -1, 1, -1], "labels": [0, 1, 2, 0], "K": 1, "C": 1}
BAD = {
    "w": [[1, np.nan, 3], [1], [1, 2], 2, ["a", "b", "c"], np.ones((3, 3))],
    "W": [np.full((3, 3), np.inf), np.eye(3, 2)],
    "b": [np.nan, [np.nan] * 3, [1, 2, 3, 4]],
    "X": [X + np.inf, X[0], [[1, 2, 3], [1]], [["a"] * 3] * 4],
    "y": [[1], [1, -1, 1, np.nan]],
    "labels": [[0], [0, 1, 2, 3]],
    "K": [-1, 0.5],
    "C": [-1, np.nan],
}
FUNCTIONS = ["delete_random", "delete_worst", "deletion_counts", "fit_shared", "information_gain", "objective"]
FUNCTIONS += ["worst_case_hinge", "worst_margins", "worst_shared_deletion"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_bad_argument_is_refused(name):
    function = getattr(robust, name)
    good = {key: GOOD[key] for key in inspect.signature(function).parameters if key in GOOD}
    if "W" in good:
        good["b"] = np.zeros(3)
    function(**good)
    for key in good:
        for value in BAD[key]:
            with pytest.raises(InputError, match=rf"(?i)\b{key}\b|\bw\b"):
                function(**{**good, key: value})


def test_other_arrays_are_checked_too(toy):
    for call in (
        lambda: robust.mean_interval([1, np.nan]),
        lambda: robust.split(np.ones((9, 2)), [1, -1] * 5, 2, 2, 2),
        lambda: toy.closest_to([1, 2]),
        lambda: toy.closest_to([np.inf] * 6),
    ):
        with pytest.raises(InputError):
            call()


@pytest.mark.parametrize("deletion", ["worst", "random"])
@pytest.mark.parametrize("model", [robust.FDROP(K=0), robust.svm(), make_pipeline(MaxAbsScaler(), robust.svm())])
def test_columns_in_another_order_are_refused(model, deletion):
    y = np.resize([1, -1], 12)
    table = pd.DataFrame({"up": 1.0 * y, "down": -1.0 * y})
    swapped = table[["down", "up"]]
    (fitted,) = robust.fit_all([model], table, y)
    assert robust.error_rates([fitted], table, y, [0], deletion) == 0
    split = robust.Split((table, y), (table, y), (swapped, y))
    for call in (
        lambda: robust.error_rates([fitted], swapped, y, [0], deletion),
        lambda: robust.deletion_scorer(0, deletion)(fitted, swapped, y),
        lambda: robust.compare([split] * 2, {"it": [model]}, {deletion: [0]}),
    ):
        with pytest.raises(InputError, match="same order"):
            call()


def test_dropout_in_a_pipeline_is_linear(hundred_digits):
    X, y = hundred_digits
    alone, piped = robust.fit_all([robust.DropoutSVM(copies=2), make_pipeline(robust.DropoutSVM(copies=2))], X, y)
    assert robust.error_rates([piped], X, y, [5]) == approx(robust.error_rates([alone], X, y, [5]))


def test_trying_every_set_stops_at_the_time_limit_with_true_bounds(monkeypatch):
    rng = np.random.default_rng(0)
    problem = (rng.normal(size=30), 0, rng.normal(size=(5000, 30)), rng.choice([-1, 1], 5000), 2)
    _, truth = robust.worst_shared_deletion(*problem)
    clock = itertools.count()  # a second passes at each look
    monkeypatch.setattr(shared_deletion, "time", type("Clock", (), {"perf_counter": lambda: next(clock)}))
    with pytest.warns(robust.NotConvergedWarning) as warned:
        _, found = robust.worst_shared_deletion(*problem, time_limit=1)
    ceiling = float(str(warned[0].message).split(" and ")[1].split(". ")[0])
    assert found < truth <= ceiling and next(clock) < 5
