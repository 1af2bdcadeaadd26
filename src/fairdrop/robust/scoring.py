"""Any fitted classifier's errors under deletion."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from .._inputs import InputError, whole_number
from ..notes import listing
from ._sparse import Matrix, as_rows, example_of, ranks
from ._table import Table
from .adversary import as_labels, leads_over_rivals


def _winners(scores: np.ndarray) -> np.ndarray:
    return (scores[:, 0] > 0).astype(int) if scores.shape[1] == 1 else scores.argmax(axis=1)


def _has_weights(model: Any) -> bool:
    """SVC's weights are sparse at times, and are for pairs of classes."""
    return (
        isinstance(getattr(model, "coef_", None), np.ndarray) and model.coef_.ndim == 2 and not hasattr(model, "kernel")
    )


def _as_sum(model: Any, table: Table) -> tuple[np.ndarray, np.ndarray]:
    """The model's scores as a sum, if that is what they are: each stored cell's terms, and each example's rest."""
    cells = table.cells
    if _has_weights(model) and table.is_plain:
        rest = np.zeros((cells.shape[0], len(model.coef_))) + model.intercept_
        return cells.data[:, None] * model.coef_.T[cells.indices], rest

    def scores(X: Matrix) -> np.ndarray:
        return model.decision_function(X).reshape(X.shape[0], -1)

    def adds_up(terms: np.ndarray) -> bool:
        totals = np.transpose([np.bincount(example_of(cells), column, len(rest)) for column in terms.T])
        return np.allclose(totals + rest, intact, atol=1e-4 * np.abs(intact).max())

    if hasattr(model, "decision_function"):
        intact = scores(table.X)
        rest = scores(table.without(np.ones(cells.nnz, dtype=bool)))
        if np.array_equal(np.asarray(model.classes_)[_winners(intact)], model.predict(table.X)):
            if adds_up(terms := table.linear_terms(scores)):
                return terms, rest
            # A category's term follows no line, so each cell is measured by itself.
            if not table.is_plain and adds_up(terms := table.terms(scores, np.arange(cells.nnz))):
                return terms, rest
    raise InputError(
        "The worst deletion is known only for scores that are linear in X, or in its encoded columns, and this "
        f"{type(model).__name__}'s are not. Use deletion='random' for it."
    )


def _wrong_at_worst(model: Any, table: Table, labels: np.ndarray, budgets: list[int]) -> np.ndarray:
    terms, rest = _as_sum(model, table)
    if rest.shape[1] == 1:  # of two classes, the first has the score 0
        terms, rest = (np.hstack([np.zeros_like(part), part]) for part in (terms, rest))
    wrong = np.zeros((len(budgets), len(labels)), dtype=bool)
    for rivals, leads in leads_over_rivals(table.cells, terms, rest, labels, budgets):
        wrong |= np.where(rivals < labels, np.less_equal(leads, 0), np.less(leads, 0))  # the first class wins a tie
    return wrong


def _predictions(model: Any, table: Table, is_deleted: np.ndarray) -> np.ndarray:
    if _has_weights(model) and table.is_plain:  # far quicker than making the rows dense
        damaged = sp.csr_array((table.cells.data * ~is_deleted, table.cells.indices, table.cells.indptr), table.X.shape)
        return model.classes_[_winners(damaged @ model.coef_.T + model.intercept_)]
    return np.ravel(model.predict(table.without(is_deleted)))


def _leaves_zeros_alone(model: Any, zeros: Matrix) -> bool:
    """Whether a row of zeros reaches the classifier as zeros, past no imputer."""
    model = getattr(model, "best_estimator_", model)
    if any(name.endswith("__missing_values") for name in getattr(model, "get_params", dict)()):
        return False
    if not isinstance(model, Pipeline):
        return not as_rows(zeros).nnz
    for _, step in model.steps[:-1]:
        zeros = step.transform(zeros) if hasattr(step, "transform") else zeros
    return _leaves_zeros_alone(model[-1], zeros)


def _places(model: Any, y: np.ndarray) -> np.ndarray:
    """Each label's place among the model's classes."""
    if not hasattr(model, "classes_"):
        raise InputError(f"This {type(model).__name__} is not a fitted classifier. Fit it first, as `fit_all` does.")
    place = {label: i for i, label in enumerate(np.asarray(model.classes_).tolist())}
    try:
        return np.array([place[label] for label in y.tolist()])
    except KeyError as label:
        raise InputError(f"y holds {label}, but the model was fitted on the labels {list(place)}.") from None


def _check_columns(model: Any, X: Matrix) -> None:
    """As `predict` does. The weights are applied by position, so columns in another order would give nonsense."""
    fitted = getattr(model, "feature_names_in_", None)
    if fitted is not None and hasattr(X, "columns") and list(X.columns) != list(fitted):
        raise InputError(
            f"The model was fitted on the columns {listing(list(fitted), 6)}, and X has "
            f"{listing(list(map(str, X.columns)), 6)}. The feature names must match, in the same order."
        )
    if (d := getattr(model, "n_features_in_", None)) not in (None, np.shape(X)[1]):
        raise InputError(f"The model was fitted on {d} features, and X has {np.shape(X)[1]}.")


def error_rates(
    models: Sequence[Any],
    X: Matrix,
    y: ArrayLike,
    budgets: Sequence[int],
    deletion: str = "worst",
    balanced: bool = False,
    seed: int = 0,
    missing: float | None = None,
) -> np.ndarray:
    """Measure how each model's error grows as features are deleted.

    Derived in chapter 9, “Error curves”.

    Parameters:
        models: fitted classifiers or pipelines. For "worst", their scores must be linear in X. With
            `missing=np.nan`, a pipeline may first fill in, scale and encode each column by itself.
        X, y: the examples to test on, with any labels. Features are deleted before a pipeline sees them. NaN is
            a feature that is already deleted, and costs none of the budget.
        budgets: the numbers of features to delete.
        deletion: "worst" attacks each model's own weights. "random" shows every model the same damaged data.
        balanced: whether to average the classes' error rates, so that a rare class counts as much.
        seed: for random deletion.
        missing: what a deleted cell holds. With 0, only the non-zeros can be deleted. With `np.nan`, any cell can,
            and X may be a data frame with text. If it is not given it is 0, but a pipeline that imputes, or that
            doesn't keep 0 at 0, is then refused.

    Returns:
        The share of wrong predictions, with a row for each model and a column for each budget.

    Example:
        >>> from fairdrop import robust
        >>> X, y = robust.digit_pair(4, 9)
        >>> models = robust.fit_all([robust.svm(C=0.1), robust.FDROP(K=10, C=0.1)], X[:100], y[:100])
        >>> robust.error_rates(models, X[100:], y[100:], budgets=[0, 10]).round(1)
        array([[0.1, 0.7],
               [0.1, 0.4]])
    """
    _check_settings(deletion, missing)
    budgets = [whole_number("K", K) for K in budgets]
    table = Table(X, missing or 0)
    y = as_labels(y, table.X.shape[0])
    places = [_places(model, y) for model in models]
    for model in models:
        _check_columns(model, X)
        if missing is None and not _has_weights(model) and not _leaves_zeros_alone(model, table.row_of_zeros()):
            raise InputError(
                f"This {type(model).__name__} fills in gaps, or doesn't keep 0 at 0, so say what a deleted cell holds: "
                "missing=np.nan if a lost value arrives as a gap, or missing=0 if it arrives as a raw 0."
            )
    if deletion == "random":
        turn = ranks(table.cells, np.random.default_rng(seed).random(table.cells.nnz))  # as in `delete_random`
        wrong = np.array([[_predictions(model, table, turn < K) != y for K in budgets] for model in models])
    else:
        wrong = np.array(
            [_wrong_at_worst(model, table, own, budgets) for model, own in zip(models, places, strict=True)]
        )
    class_sizes = np.bincount(places[0])[places[0]]
    return np.average(wrong, axis=2, weights=1 / class_sizes if balanced else None)


def _check_settings(deletion: str, missing: float | None) -> None:
    if deletion not in ("random", "worst"):
        raise InputError(f"deletion must be 'random' or 'worst'; got {deletion!r}.")
    if missing not in (None, 0) and missing == missing:  # only NaN differs from itself
        raise InputError(f"missing must be 0 or np.nan; got {missing!r}.")


def _accuracy(model: Any, X: Matrix, y: ArrayLike, K: int, **how: Any) -> float:
    return float(1 - error_rates([model], X, y, [K], **how)[0, 0])


def deletion_scorer(
    K: int, deletion: str = "worst", balanced: bool = False, seed: int = 0, missing: float | None = None
) -> Callable[[Any, Matrix, ArrayLike], float]:
    """Score by accuracy under deletion. By plain accuracy, a search would have no reason to choose any K but 0.

    Explained in chapter 9, “Choosing K and C without the test set”.

    Parameters:
        K: how many features you expect to lose. The best K to train with may be another.
        deletion, balanced, seed, missing: as for `error_rates`.

    Returns:
        A function of (model, X, y), for the `scoring` of `GridSearchCV` or `cross_val_score`. Give those
        `error_score="raise"`, or they turn any error into a warning and a score of NaN.

    Example:
        >>> from sklearn.model_selection import GridSearchCV
        >>> from fairdrop import robust
        >>> search = GridSearchCV(robust.FDROP(), {"K": [0, 1]}, scoring=robust.deletion_scorer(K=1))
        >>> search.fit(*robust.label_copy(200, rng=0)).best_params_
        {'K': 1}
    """
    _check_settings(deletion, missing)
    return partial(_accuracy, K=whole_number("K", K), deletion=deletion, balanced=balanced, seed=seed, missing=missing)
