"""FDROP's random cousin: train against the average deletion, not the worst."""

from typing import Self

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from .._inputs import InputError, number, whole_number
from ._sparse import Matrix, as_rows
from .fdrop import FDROP, fitting


class DropoutSVM(ClassifierMixin, BaseEstimator):
    """An SVM trained on copies of the data from which features have been deleted at random.

    Explained in chapter 10, “Dropout, the random cousin”.

    Parameters:
        rate: the probability that a feature is deleted, from 0 up to but not including 1.
        C: the weight of the losses. Each copy gets C / `copies`, so the total estimates C times the expected loss.
        copies: how many damaged copies to train on.
        seed: for the deletions.

    Attributes:
        classes_, coef_, intercept_: as for `FDROP`.

    Example:
        It still works when the feature that gives the answer away is deleted.

        >>> from fairdrop import robust
        >>> X, y = robust.label_copy(200, rng=0)
        >>> model = robust.DropoutSVM(rate=0.5).fit(X, y)
        >>> X[:, 0] = 0
        >>> model.score(X, y) > 0.8
        True
    """

    def __init__(self, rate: float = 0.5, C: float = 1.0, copies: int = 20, seed: int = 0) -> None:
        self.rate = rate
        self.C = C
        self.copies = copies
        self.seed = seed

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        """Train on the (n, d) examples `X` and their labels `y`, and return this model."""
        copies = whole_number("copies", self.copies, 1)
        rate = number("rate", self.rate, zero=True)
        if rate >= 1:
            raise InputError(f"rate must be below 1; got {self.rate!r}.")
        with fitting(self):
            X, y = validate_data(self, X, y, accept_sparse="csr")
            damaged = sp.vstack([as_rows(X)] * copies, format="csr")
            damaged.data *= np.random.default_rng(self.seed).random(damaged.nnz) >= rate
            self._svm = FDROP(K=0, C=number("C", self.C) / copies).fit(damaged, np.tile(y, copies))
            self.classes_ = self._svm.classes_
            self.coef_ = self._svm.coef_
            self.intercept_ = self._svm.intercept_
        return self

    def decision_function(self, X: Matrix) -> np.ndarray:
        """w·x + b for each row, as for `FDROP`."""
        check_is_fitted(self)
        return self._svm.decision_function(validate_data(self, X, accept_sparse="csr", reset=False))

    def predict(self, X: Matrix) -> np.ndarray:
        """The label, out of `classes_`, of each row of `X`."""
        check_is_fitted(self)
        return self._svm.predict(validate_data(self, X, accept_sparse="csr", reset=False))
