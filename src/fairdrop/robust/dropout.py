"""FDROP's random cousin: train against the average deletion, not the worst."""

from typing import Self

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from .._inputs import number, whole_number
from .adversary import Matrix, as_rows
from .fdrop import FDROP


class DropoutSVM(ClassifierMixin, BaseEstimator):
    """An SVM on `copies` copies of the data, in which each feature is deleted with probability `rate`.

    Each copy has the weight C / `copies`, so the loss estimates C times the expected hinge loss.
    """

    def __init__(self, rate: float = 0.5, C: float = 1.0, copies: int = 20, seed: int = 0) -> None:
        self.rate = rate
        self.C = C
        self.copies = copies
        self.seed = seed

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        copies, rate = whole_number("copies", self.copies, 1), number("rate", self.rate, zero=True)
        if rate >= 1:
            raise ValueError(f"rate must be below 1; got {self.rate!r}.")
        X, y = validate_data(self, X, y, accept_sparse="csr")
        noisy = sp.vstack([as_rows(X)] * copies, format="csr")
        noisy.data *= np.random.default_rng(self.seed).random(noisy.nnz) >= rate
        self._svm = FDROP(K=0, C=number("C", self.C) / copies).fit(noisy, np.tile(y, copies))
        self.coef_, self.intercept_, self.classes_ = self._svm.coef_, self._svm.intercept_, self._svm.classes_
        return self

    def predict(self, X: Matrix) -> np.ndarray:
        check_is_fitted(self)
        return self._svm.predict(validate_data(self, X, accept_sparse="csr", reset=False))
