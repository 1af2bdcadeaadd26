"""Examples as sparse rows. Deleting a zero changes nothing, so all work is done on the stored entries."""

from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
from sklearn.utils import assert_all_finite, check_array

from .._inputs import InputError

Matrix: TypeAlias = Any  # an array, a sparse matrix or a data frame, with one example in each row


def as_rows(X: Matrix, wanted: str = "a table of numbers, with a row for each example") -> sp.csr_array:
    """A copy of `X` that stores exactly the features that are not deleted: those that are neither 0 nor NaN."""
    try:
        return non_zeros(gaps_as_zeros(check_array(X, "csr", dtype=np.float64, ensure_all_finite=False)))
    except ValueError as error:
        raise InputError(f"X must be {wanted}. {error}") from None


def gaps_as_zeros(X: Matrix) -> Matrix:
    """An array or CSR matrix of numbers, with 0 for each NaN. Infinity is refused."""
    try:
        assert_all_finite(X)  # so a table with no gaps is read once, and not copied
    except ValueError:
        assert_all_finite(X, allow_nan=True, input_name="X")
        X = X.copy() if sp.issparse(X) else X.copy(order="K")
        np.nan_to_num(X.data if sp.issparse(X) else X, copy=False)
    return X


def non_zeros(X: Matrix) -> sp.csr_array:
    """`as_rows` for an array or CSR matrix of floats that has already been checked."""
    if not sp.issparse(X):  # several times faster than SciPy's conversion
        n, d = X.shape
        places = np.flatnonzero(X != 0)
        starts = np.searchsorted(places, np.arange(n + 1) * d)
        return sp.csr_array((X.ravel()[places], places % d, starts), X.shape)
    rows = sp.csr_array(X, copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return rows


def example_of(rows: sp.csr_array) -> np.ndarray:
    """The row of each stored entry."""
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))


def ranks(rows: sp.csr_array, values: np.ndarray) -> np.ndarray:
    """For each stored entry, the place of its value within its row: 0 for the largest. A tie goes to the first."""
    rank = np.empty(len(values), dtype=int)
    lengths = np.diff(rows.indptr)
    # Sorting rows is far faster than one sort by (row, value). Rows of like length share a padded table.
    _, binary_digits = np.frexp(lengths)
    for digits in np.unique(binary_digits):
        group = np.flatnonzero(binary_digits == digits)
        slots = np.arange(lengths[group].max())
        is_filled = slots < lengths[group, None]
        first_entry = rows.indptr[group, None]
        table = np.full(is_filled.shape, np.inf)
        table[is_filled] = -values[(first_entry + slots)[is_filled]]
        largest_first = first_entry + table.argsort(axis=1, kind="stable")
        rank[largest_first[is_filled]] = np.broadcast_to(slots, table.shape)[is_filled]
    return rank
