"""Player 2: the FDROP classifier."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .._inputs import InputError, number, whole_number
from ..notes import Note
from ._solvers import solve
from ._solvers.losses import best_constant
from ._solvers.problem import Problem, Stopping
from ._sparse import Matrix, non_zeros


class CollapseWarning(Note):
    """K is so large that no weights do better than w = 0."""


class NotConvergedWarning(Note, ConvergenceWarning):
    """The solver stopped before its duality gap reached `tol`."""


class FDROP(ClassifierMixin, BaseEstimator):
    """A linear classifier trained against the deletion of up to `K` features from each example.

    Minimises ½(‖w‖² + b²) + C Σ_i [1 - y_i (w·x_i + b) + s_i]₊, where s_i is the sum of the K largest positive
    y_i w_j x_ij (Globerson and Roweis 2006). To delete is to set to 0, so 0 must mean "absent" in your data.

    With three or more classes, each has its own weights, and an example's loss is its largest against any rival
    class, with the worst deletion for that rival.

    Parameters:
        K: the adversary's budget. K = 0 is the SVM; with more classes, that of Crammer and Singer.
        C: the weight of the losses. A large C fits the training data closely, and a small C keeps w small.
        fit_intercept: whether to have a b. It can't be deleted.
        tol: stop when the objective is certified to be within this share of the optimum.
        solver: "dual" is compiled block ascent. "cvxpy" hands the quadratic program to Clarabel, which suits
            small problems.
        max_iter: the most sweeps over the examples that "dual" may take.
        loss: "hinge", or "log" for log(1 + exp(-margin)), which needs two classes.

    Attributes:
        classes_: the labels, sorted.
        coef_: the weights: one row for two classes, else a row for each class.
        intercept_: the b of each row.
        objective_: the objective of this model.
        gap_: the certificate. No model has an objective below `objective_` × (1 - `gap_`).
        n_iter_: the sweeps, or Clarabel's iterations, that it took.

    Warns:
        CollapseWarning: if K is so large that w = 0 is best.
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

    def __init__(
        self,
        K: int = 1,
        C: float = 1.0,
        fit_intercept: bool = True,
        tol: float = 1e-3,
        solver: str = "dual",
        max_iter: int = 20_000,
        loss: str = "hinge",
    ) -> None:
        self.K = K
        self.C = C
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.solver = solver
        self.max_iter = max_iter
        self.loss = loss

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        """Train the model.

        Parameters:
            X: (n, d): an array, a sparse matrix or a data frame, scaled to about 1.
            y: the n labels, of any kind.

        Returns:
            This model.
        """
        K = whole_number("K", self.K)
        C = number("C", self.C)
        tol = number("tol", self.tol)
        max_iter = whole_number("max_iter", self.max_iter, 1)
        if self.solver not in ("dual", "cvxpy"):
            raise InputError(f"solver must be 'dual' or 'cvxpy'; got {self.solver!r}.")
        if self.loss not in ("hinge", "log"):
            raise InputError(f"loss must be 'hinge' or 'log'; got {self.loss!r}.")
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64)
        classes, labels = self._number_the_classes(np.asarray(y))

        budget = min(K, X.shape[1])
        problem = Problem(non_zeros(X), labels, len(classes), budget, C, bool(self.fit_intercept), self.loss)
        constant, trivial = best_constant(problem)
        best = solve(problem, self.solver, Stopping(tol, max_iter, trivial))
        collapsed = best.objective >= trivial * (1 - 1e-9) and best.bound >= trivial * (1 - tol)
        if collapsed:  # give exact zeros, not the solver's last small errors
            weights = np.zeros_like(best.weights)
            weights[:, -1] = constant
            best = best._replace(weights=weights, objective=trivial)

        self.classes_ = classes
        self.coef_ = best.weights[:, :-1]
        self.intercept_ = best.weights[:, -1] * problem.intercept
        self.objective_ = best.objective
        self.gap_ = max(0.0, 1 - best.bound / best.objective)
        self.n_iter_ = best.iterations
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

    def _number_the_classes(self, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sorted classes, and each example's place among them."""
        if y.dtype.kind not in "biuU":  # those are always labels, and checking is a tenth of a small fit
            check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError(f"y has only one class, {classes.tolist()[0]!r}. A classifier needs two or more.")
        if len(classes) > 2 and self.loss == "log":
            raise InputError(f"Only binary classification is supported with loss='log'; y has {len(classes)} classes.")
        return classes, labels

    def decision_function(self, X: Matrix) -> np.ndarray:
        """w·x + b for each row: positive for `classes_[1]`. With more than two classes, a column for each."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        scores = X @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.coef_) == 1 else scores

    def predict(self, X: Matrix) -> np.ndarray:
        """The label, out of `classes_`, of each row of `X`."""
        scores = self.decision_function(X)
        winners = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        return self.classes_[winners]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.classifier_tags.multi_class = self.loss == "hinge"
        # scikit-learn expects 83% on data with two features. Planning to lose one of the two costs more than that.
        tags.classifier_tags.poor_score = self.K != 0
        return tags
