"""Delete cells of a table that may have gaps and text, and measure what each cell adds to a model's scores."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import scipy.sparse as sp
from sklearn.utils import check_array

from .._inputs import InputError
from ._sparse import Matrix, as_rows, example_of

Scores = Callable[[Matrix], np.ndarray]  # from n rows to their (n, scores)
BATCH = 2000  # the rows that a model scores at once


class Table:
    """Examples in the form in which a model takes them.

    Attributes:
        X: a data frame, an array or a sparse matrix.
        missing: what a deleted cell holds, 0 or NaN.
        cells: stores the cells that can be deleted, which hold neither NaN nor `missing`.
        is_plain: whether X holds no NaN, before or after a deletion. Then `cells` equals X.
    """

    def __init__(self, X: Matrix, missing: float) -> None:
        self.missing = missing
        is_frame = hasattr(X, "iloc")
        if missing == 0:
            self.cells = as_rows(X, "a table of numbers, unless you give missing=np.nan")
            self.X = X.astype(float) if is_frame else check_array(X, "csr", dtype=float, ensure_all_finite=False)
            self.is_plain = not np.isnan((self.X.to_numpy() if is_frame else self.X).sum())
            return
        if sp.issparse(X) or np.ndim(X) != 2:
            raise InputError("With missing=np.nan, X must be a data frame or a dense array, with a row per example.")
        self.X = X if is_frame else np.asarray(X, object if np.asarray(X).dtype.kind == "U" else None)  # to hold NaN
        self.is_plain = False
        is_filled = X.notna().to_numpy() if is_frame else self.X == self.X
        self.cells = sp.csr_array(is_filled, dtype=float)
        with suppress(ValueError, TypeError):  # with text, every cell's value stays 1
            self.cells.data = np.asarray(X)[is_filled].astype(float)

    def without(self, is_deleted: np.ndarray) -> Matrix:
        """X, less the stored cells for which `is_deleted` is true."""
        return self._delete(self.X, sp.csr_array((is_deleted, self.cells.indices, self.cells.indptr), self.X.shape))

    def row_of_zeros(self) -> Matrix:
        """One example, with every cell deleted, in a table whose `missing` is 0."""
        return self._delete(getattr(self.X, "iloc", self.X)[:1], sp.csr_array(np.ones((1, self.X.shape[1]), bool)))

    def _delete(self, X: Matrix, mask: sp.csr_array) -> Matrix:
        if sp.issparse(X):
            return X - X.multiply(mask)  # NaN stays NaN
        return X.mask(mask.toarray(), self.missing) if hasattr(X, "iloc") else np.where(mask.toarray(), self.missing, X)

    def terms(self, scores: Scores, chosen: np.ndarray) -> np.ndarray:
        """(stored cells, scores): what an example's scores lose with that cell alone. Only `chosen` are measured."""
        intact = scores(self.X)
        terms = np.zeros((self.cells.nnz, intact.shape[1]))
        examples = example_of(self.cells)
        one_column = sp.eye_array(self.X.shape[1], dtype=bool, format="csr")
        for start in range(0, len(chosen), BATCH):
            batch = chosen[start : start + BATCH]
            rows = getattr(self.X, "iloc", self.X)[examples[batch]]
            terms[batch] = intact[examples[batch]] - scores(self._delete(rows, one_column[self.cells.indices[batch]]))
        return terms

    def linear_terms(self, scores: Scores) -> np.ndarray:
        """Every cell's `terms`, if they lie on a line from its column's lowest cell to its highest. Far quicker."""
        values = self.cells.data
        columns = self.cells.indices
        rising = np.argsort(values, kind="stable")
        lowest, highest = ends = np.full((2, self.X.shape[1]), -1)
        lowest[columns[rising[::-1]]] = rising[::-1]  # of each column's cells, the last one written stays
        highest[columns[rising]] = rising
        measured = self.terms(scores, np.setdiff1d(ends, -1))
        low, high = ends[:, columns]
        span = values[high] - values[low]
        share = (values - values[low]) / np.where(span > 0, span, 1)
        return measured[low] + share[:, None] * (measured[high] - measured[low])
