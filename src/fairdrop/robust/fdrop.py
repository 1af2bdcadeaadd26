"""Player 2: the FDROP classifier."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .._inputs import number, whole_number
from ..notes import Note
from .adversary import Matrix, as_rows
from .qp import solve_qp


class CollapseWarning(Note):
    """K is so large that no weights do better than w = 0."""


class NotConvergedWarning(Note, ConvergenceWarning):
    """The solver stopped before its duality gap reached `tol`."""


class FDROP(ClassifierMixin, BaseEstimator):
    """A linear classifier trained against the deletion of up to `K` features from each example.

    Minimises ½(‖w‖² + b²) + C Σ_i [1 - y_i (w·x_i + b) + s_i]₊, where s_i is the sum of the K largest positive
    y_i w_j x_ij (Globerson and Roweis 2006). To delete is to set to 0. The intercept can't be deleted.
    K = 0 is the SVM.

    `solver="dual"` is compiled block ascent, which stops when the relative duality gap is at most `tol`, or
    after `max_iter` sweeps. `solver="cvxpy"` hands the quadratic program to Clarabel, for small problems.

    After `fit`: `coef_` (1, d), `intercept_` (1,), `classes_`, `n_iter_`, `objective_`, and `gap_`, which
    certifies that the optimum lies between `objective_` × (1 - `gap_`) and `objective_`.
    """

    def __init__(
        self,
        K: int = 1,
        C: float = 1.0,
        fit_intercept: bool = True,
        tol: float = 1e-3,
        solver: str = "dual",
        max_iter: int = 20_000,
    ) -> None:
        self.K = K
        self.C = C
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.solver = solver
        self.max_iter = max_iter

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        K, C, tol = whole_number("K", self.K), number("C", self.C), number("tol", self.tol)
        max_iter, intercept = whole_number("max_iter", self.max_iter, 1), bool(self.fit_intercept)
        if self.solver not in ("dual", "cvxpy"):
            raise ValueError(f"solver must be 'dual' or 'cvxpy'; got {self.solver!r}.")
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) != 2:
            raise ValueError(f"Only binary classification is supported, and y has {len(classes)} class(es).")
        rows, signs = as_rows(X), 2.0 * labels - 1

        # The best model with w = 0, which is what remains when the adversary can delete every useful feature.
        b = float(np.clip(C * signs.sum(), -1, 1)) * intercept
        trivial = b * b / 2 + C * float(np.sum(1 - signs * b))
        budget = min(K, rows.shape[1])
        if self.solver == "cvxpy":
            best = solve_qp(rows, signs, budget, C, intercept)
        else:
            from .dual import solve_dual

            best = solve_dual(rows, signs, budget, C, intercept, tol, max_iter, trivial)
        if collapsed := best.objective >= trivial * (1 - 1e-9) and best.bound >= trivial * (1 - tol):
            best = best._replace(w=np.zeros(rows.shape[1]), b=b, objective=trivial)

        self.classes_, self.coef_, self.intercept_ = classes, best.w[None, :], np.array([best.b])
        self.objective_, self.n_iter_ = best.objective, best.iterations
        self.gap_ = max(0.0, 1 - best.bound / best.objective)
        if collapsed:
            advice = "Try a smaller K." if K else "The features say nothing linear about y."
            message = f"With K = {K}, no weights beat w = 0, so every example gets the same label. {advice}"
            warnings.warn(message, CollapseWarning, stacklevel=2)
        elif not self.gap_ <= tol:
            warnings.warn(
                f"FDROP stopped after {self.n_iter_:,} iterations with a gap of {self.gap_:.1e}, above tol = "
                f"{tol:g}. Scale X to about 1, lower C, or raise max_iter.",
                NotConvergedWarning,
                stacklevel=2,
            )
        return self

    def decision_function(self, X: Matrix) -> np.ndarray:
        """w·x + b for each row: positive for `classes_[1]`."""
        check_is_fitted(self)
        return validate_data(self, X, accept_sparse="csr", reset=False) @ self.coef_[0] + self.intercept_[0]

    def predict(self, X: Matrix) -> np.ndarray:
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_class = False
        return tags
