import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from fairdrop.words.bias import _has_better_order


@pytest.mark.parametrize("size", [2, 3, 5, 12])
def test_a_better_order_is_found_exactly_when_scipy_finds_one(size):
    rng = np.random.default_rng(size)
    tables = [rng.standard_normal((size, size)) + rng.uniform(0, 4) * np.eye(size) for _ in range(200)]
    expected = [list(linear_sum_assignment(table, maximize=True)[1]) != list(range(size)) for table in tables]
    assert list(map(_has_better_order, tables)) == expected
    assert set(expected) == {True, False}
