"""Player 1: delete features, at random or where it hurts most. Labels are -1 and +1."""

from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from sklearn.utils import check_array

from .._inputs import whole_number

Matrix: TypeAlias = Any  # an array, a sparse matrix or a data frame, with one example in each row


def as_rows(X: Matrix) -> sp.csr_array:
    """A copy of `X` that stores exactly its non-zeros. Deleting a zero changes nothing."""
    return non_zeros(check_array(X, accept_sparse="csr", dtype=np.float64, input_name="X"))


def non_zeros(X: Matrix) -> sp.csr_array:
    """`as_rows` for an array or CSR matrix of floats that has already been checked."""
    if not sp.issparse(X):  # several times faster than SciPy's conversion
        places = np.flatnonzero(X != 0)
        starts = np.searchsorted(places, np.arange(len(X) + 1) * X.shape[1])
        return sp.csr_array((X.ravel()[places], places % X.shape[1], starts), X.shape)
    rows = sp.csr_array(X, copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return rows


def example_of(rows: sp.csr_array) -> np.ndarray:
    """The row of each stored entry."""
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))


def as_signs(y: ArrayLike, n: int) -> np.ndarray:
    signs = np.ravel(y)
    if len(signs) != n or not np.isin(signs, (-1, 1)).all():
        raise ValueError(f"y must hold -1 or +1 for each of the {n} rows of X. (FDROP.fit takes any labels.)")
    return signs.astype(float)


def contributions(w: ArrayLike, rows: sp.csr_array, y: ArrayLike) -> np.ndarray:
    """y_i w_j x_ij for each stored entry: what it adds to its example's margin."""
    weights = np.ravel(w)
    if len(weights) != rows.shape[1] or not np.isfinite(weights).all():
        raise ValueError(f"w must hold a finite weight for each of the {rows.shape[1]} columns of X.")
    return as_signs(y, rows.shape[0])[example_of(rows)] * weights[rows.indices] * rows.data


def ranks(rows: sp.csr_array, values: np.ndarray) -> np.ndarray:
    """For each stored entry, the place of its value within its row: 0 for the largest."""
    place, length = np.empty(len(values), dtype=int), np.diff(rows.indptr)
    # Sorting rows is far faster than one sort by (row, value). Rows of like length share a padded table.
    size = np.frexp(length)[1]
    for group in (np.flatnonzero(size == s) for s in np.unique(size)):
        slots = np.arange(length[group].max())
        real, entry = slots < length[group, None], rows.indptr[group, None] + slots
        table = np.full(real.shape, np.inf)
        table[real] = -values[entry[real]]
        place[(entry[:, :1] + table.argsort(axis=1))[real]] = np.broadcast_to(slots, real.shape)[real]
    return place


def _without(X: Matrix, rows: sp.csr_array, deleted: np.ndarray) -> Matrix:
    rows.data[deleted] = 0
    rows.eliminate_zeros()
    return rows if sp.issparse(X) else rows.toarray()


def delete_worst(w: ArrayLike, X: Matrix, y: ArrayLike, K: int) -> Matrix:
    """A copy of `X` in which each row has lost its (at most) `K` largest positive contributions."""
    K, rows = whole_number("K", K), as_rows(X)
    helps = contributions(w, rows, y)
    return _without(X, rows, (ranks(rows, helps) < K) & (helps > 0))


def delete_random(X: Matrix, K: int, rng: np.random.Generator | int | None = None) -> Matrix:
    """A copy of `X` in which each row has lost `K` of its non-zero features (all, if it has fewer)."""
    K, rows = whole_number("K", K), as_rows(X)
    return _without(X, rows, ranks(rows, np.random.default_rng(rng).random(rows.nnz)) < K)


def worst_case_hinge(w: ArrayLike, b: float, X: Matrix, y: ArrayLike, K: int) -> np.ndarray:
    """[1 - y_i (w·x_i + b) + s_i]₊ for each example, where s_i is what the worst deletion removes."""
    return np.maximum(0, 1 - np.ravel(y) * (delete_worst(w, X, y, K) @ np.ravel(w) + b))


def objective(w: ArrayLike, b: float, X: Matrix, y: ArrayLike, K: int, C: float) -> float:
    """FDROP's objective, ½(‖w‖² + b²) + C Σ_i worst-case hinge."""
    return float((np.sum(np.square(w)) + b * b) / 2 + C * worst_case_hinge(w, b, X, y, K).sum())


def worst_margins(W: ArrayLike, b: ArrayLike, X: Matrix, labels: ArrayLike, K: int) -> np.ndarray:
    """For a model with a row of `W` for each class: each example's least lead over any rival, under any deletion.

    `labels` holds row numbers of `W`. An example survives every attack if its result is above 0.
    """
    K, rows, W, b, labels = whole_number("K", K), as_rows(X), np.asarray(W), np.asarray(b), np.ravel(labels)
    if W.shape != (len(b), rows.shape[1]) or len(labels) != rows.shape[0] or not np.isin(labels, range(len(W))).all():
        raise ValueError("W needs a row for each class and a column for each feature, and labels a row number of W.")
    example, labels, least = example_of(rows), labels.astype(int), np.full(len(labels), np.inf)
    for rival in range(len(W)):
        helps = rows.data * (W[labels[example], rows.indices] - W[rival, rows.indices])
        kept = np.bincount(example, helps * ((ranks(rows, helps) >= K) | (helps < 0)), len(labels))
        least = np.minimum(least, np.where(labels == rival, np.inf, kept + b[labels] - b[rival]))
    return least
