import itertools
import warnings

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from fairdrop import Note
from fairdrop.words.bias import _has_better_order, note_reversed_sets


@pytest.mark.parametrize("size", [2, 3, 5, 12])
def test_a_better_order_is_found_exactly_when_scipy_finds_one(size):
    rng = np.random.default_rng(size)
    tables = [rng.standard_normal((size, size)) + rng.uniform(0, 4) * np.eye(size) for _ in range(200)]
    expected = [list(linear_sum_assignment(table, maximize=True)[1]) != list(range(size)) for table in tables]
    assert list(map(_has_better_order, tables)) == expected
    assert set(expected) == {True, False}


PAIRS = [("she", "he"), ("woman", "man"), ("queen", "king"), ("girl", "boy"), ("mother", "father")]


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_only_the_sets_that_run_against_most_others_are_named(paper, count):
    """Where half are reversed, the first set gives the order."""
    for turned in itertools.product([False, True], repeat=count):
        if 2 * sum(turned) + turned[0] > count:
            continue
        sets = [pair[::-1] if is_turned else pair for pair, is_turned in zip(PAIRS, turned, strict=False)]
        with warnings.catch_warnings(record=True, action="always") as notes:
            note_reversed_sets(paper, sets)
        said = " ".join(str(one.message) for one in notes)
        assert tuple("/".join(members) in said for members in sets) == turned


def test_one_set_of_three_in_another_order_is_named(paper):
    sets = [("church", "mosque", "synagogue"), ("imam", "priest", "rabbi")]
    with pytest.warns(Note, match=r": imam/priest/rabbi\."):
        note_reversed_sets(paper, sets)
