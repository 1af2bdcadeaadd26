"""Player 2: the FDROP classifier."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .._inputs import InputError, number, whole_number
from ..notes import Note
from ._collapse import advice
from ._solvers import solve
from ._solvers.losses import best_constant
from ._solvers.problem import Problem, Stopping, solver_failure
from ._sparse import Matrix, gaps_as_zeros, non_zeros
from ._weights import ClassWeight, balanced, distinct, row_weights


class CollapseWarning(Note):
    """No weights do better than w = 0, most often because K is too large. The message names the cause."""


class NotConvergedWarning(Note, ConvergenceWarning):
    """The solver stopped before its duality gap reached `tol`."""


@contextmanager
def fitting(model: BaseEstimator) -> Iterator[None]:
    """If the block fails, take away all that makes scikit-learn think `model` fitted."""
    try:
        yield
    except BaseException:
        for name in [name for name in vars(model) if name.endswith("_")]:
            delattr(model, name)
        raise


class FDROP(ClassifierMixin, BaseEstimator):
    """A linear classifier trained against the deletion of up to `K` features from each example.

    Minimises ½(‖w‖² + b²) + C Σ_i [1 - y_i (w·x_i + b) + s_i]₊, where s_i is the sum of the K largest positive
    y_i w_j x_ij (Globerson and Roweis 2006). To delete is to set to 0, and NaN is a feature that is already deleted.
    So if your columns are centred, a lost feature reads as its column's mean.

    With three or more classes, each has its own weights, and an example's loss is its largest against any rival
    class, with the worst deletion for that rival.

    Derived in chapter 8, “Step 3: a minimum inside a minimum”.

    Parameters:
        K: the adversary's budget. K = 0 is the SVM; with more classes, that of Crammer and Singer.
        C: the weight of the losses. A large C fits the training data closely, and a small C keeps w small.
        fit_intercept: whether to have a b. It can't be deleted.
        tol: stop when the objective is certified to be within this share of the optimum.
        solver: "dual" is compiled block ascent. "cvxpy" hands the quadratic program to Clarabel, which suits
            small problems.
        max_iter: the most sweeps over the examples that "dual" may take.
        loss: "hinge", or "log" for log(1 + exp(-margin)), which needs two classes and gives `predict_proba`.
        class_weight: a factor on the losses of each class, by its label; or "balanced", for a rare class to count
            as much as a common one.

    Attributes:
        classes_: the labels, sorted.
        coef_: the weights: one row for two classes, else a row for each class.
        intercept_: the b of each row.
        objective_: the objective of this model.
        gap_: the certificate. No model has an objective below `objective_` × (1 - `gap_`).
        n_iter_: the sweeps, or Clarabel's iterations, that it took.

    Warns:
        CollapseWarning: if w = 0 is best, with the cause.
        NotConvergedWarning: if `gap_` is above `tol`.

    Example:
        Either feature may be deleted, so each must give a margin of 1 by itself. The SVM shares the work.

        >>> from fairdrop import robust
        >>> X = [[1, 1], [-1, -1]]
        >>> model = robust.FDROP(K=1, C=10).fit(X, ["yes", "no"])
        >>> model.coef_.round(1)
        array([[1., 1.]])
        >>> print(model.predict([[1, 0], [0, -1]]))
        ['yes' 'no']
        >>> robust.FDROP(K=0, C=10).fit(X, ["yes", "no"]).coef_.round(1)
        array([[0.5, 0.5]])
    """

    class_weight: ClassWeight = None  # for a model that version 0.1 pickled

    def __init__(
        self,
        K: int = 1,
        C: float = 1.0,
        fit_intercept: bool = True,
        tol: float = 1e-3,
        solver: str = "dual",
        max_iter: int = 20_000,
        loss: str = "hinge",
        class_weight: ClassWeight = None,
    ) -> None:
        self.K = K
        self.C = C
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.solver = solver
        self.max_iter = max_iter
        self.loss = loss
        self.class_weight = class_weight

    def fit(self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train the model. If that fails or is interrupted, the model is left unfitted.

        Parameters:
            X: (n, d): an array, a sparse matrix or a data frame, scaled to about 1. It may hold NaN.
            y: the n labels, of any kind.
            sample_weight: for each row, a factor on its loss. A weight of 2 is the same as a repeated row.

        Returns:
            This model.
        """
        with fitting(self):
            tol = number("tol", self.tol)
            max_iter = whole_number("max_iter", self.max_iter, 1)
            if self.solver not in ("dual", "cvxpy"):
                raise InputError(f"solver must be 'dual' or 'cvxpy'; got {self.solver!r}.")
            self.classes_, problem = self._problem(X, y, sample_weight)
            if max(np.abs(problem.rows.data).max(initial=0), problem.C.max()) > 1e60:
                raise solver_failure(problem, "its numbers would overflow")  # and a compiled loop might never end
            constant, trivial = best_constant(problem)
            best = solve(problem, self.solver, Stopping(tol, max_iter, trivial))
            collapsed = best.objective >= trivial * (1 - 1e-9) and best.bound >= trivial * (1 - tol)
            if collapsed:  # give exact zeros, not the solver's last small errors
                weights = np.zeros_like(best.weights)
                weights[:, -1] = constant
                best = best._replace(weights=weights, objective=trivial)

            self.coef_ = best.weights[:, :-1]
            self.intercept_ = best.weights[:, -1] * problem.intercept
            self.objective_ = best.objective
            self.gap_ = max(0.0, 1 - best.bound / best.objective)
            self.n_iter_ = best.iterations
        if collapsed:
            message = f"With K = {self.K}, no weights beat w = 0, so every example gets the same label."
            warnings.warn(f"{message} {advice(problem, self.solver)}", CollapseWarning, stacklevel=2)
        elif not self.gap_ <= tol:
            warnings.warn(
                f"FDROP stopped after {self.n_iter_:,} iterations with a gap of {self.gap_:.1e}, above tol = "
                f"{tol:g}. Scale X to about 1, lower C, or raise max_iter.",
                NotConvergedWarning,
                stacklevel=2,
            )
        return self

    def _problem(self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None) -> tuple[np.ndarray, Problem]:
        """The sorted classes, and what the solver gets."""
        K = whole_number("K", self.K)
        C = number("C", self.C)
        if self.loss not in ("hinge", "log"):
            raise InputError(f"loss must be 'hinge' or 'log'; got {self.loss!r}.")
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False)
        X = gaps_as_zeros(X)
        y = np.asarray(y)
        if y.dtype.kind not in "biuU":  # those are always labels, and checking is a tenth of a small fit
            check_classification_targets(y)
        weights = row_weights(y, sample_weight, self.class_weight)
        if not weights.all():
            X, y, weights = (part[weights > 0] for part in (X, y, weights))
        classes, labels = self._number_the_classes(np.asarray(y))
        rows, labels, weights = distinct(non_zeros(X), labels, weights)
        if self.class_weight == "balanced":
            weights = balanced(labels, weights)
        budget = min(K, X.shape[1])
        return classes, Problem(rows, labels, len(classes), budget, C * weights, bool(self.fit_intercept), self.loss)

    def _number_the_classes(self, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sorted classes, and each example's place among them."""
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError(f"y has only one class, {classes.tolist()[0]!r}. A classifier needs two or more.")
        if len(classes) > 2 and self.loss == "log":
            raise InputError(f"Only binary classification is supported with loss='log'; y has {len(classes)} classes.")
        return classes, labels

    def decision_function(self, X: Matrix) -> np.ndarray:
        """w·x + b for each row: positive for `classes_[1]`. With more than two classes, a column for each."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", ensure_all_finite=False, reset=False)
        scores = gaps_as_zeros(X) @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.coef_) == 1 else scores

    def predict(self, X: Matrix) -> np.ndarray:
        """The label, out of `classes_`, of each row of `X`."""
        scores = self.decision_function(X)
        winners = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[winners]

    @available_if(lambda model: model.loss == "log")
    def predict_proba(self, X: Matrix) -> np.ndarray:
        """With loss="log", a column for each class. Trained for the worst case, they are cautious on whole data."""
        scores = self.decision_function(X)
        return expit(np.column_stack([-scores, scores]))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = True
        tags.classifier_tags.multi_class = self.loss == "hinge"
        # scikit-learn expects 83% on data with two features. Planning to lose one of the two costs more than that.
        tags.classifier_tags.poor_score = self.K != 0
        return tags
