"""Any fitted classifier's errors under deletion."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from sklearn.utils import gen_batches

from .._inputs import InputError, whole_number
from ..notes import listing
from ._sparse import Matrix, as_rows, example_of, ranks
from .adversary import as_labels, contributions, delete_random, worst_margins

Linear = tuple[np.ndarray, np.ndarray]  # a row of weights for each score, and their intercepts


def _like(X: Matrix, rows: sp.csr_array) -> Matrix:
    """`rows` in the form in which a model has seen X."""
    if sp.issparse(X):
        return rows
    return type(X)(rows.toarray(), columns=X.columns) if hasattr(X, "iloc") else rows.toarray()


def _winners(scores: np.ndarray) -> np.ndarray:
    return (scores[:, 0] > 0).astype(int) if scores.shape[1] == 1 else scores.argmax(axis=1)


def _measured(model: Any, X: Matrix, d: int) -> Linear:
    """The weights that a pipeline gives to the columns of X: its scores for no feature, and for each alone."""
    probes = sp.eye_array(d + 1, d, k=-1, format="csr")
    scores = [model.decision_function(_like(X, probes[batch])) for batch in gen_batches(d + 1, 500)]
    b, *alone = np.concatenate(scores).reshape(d + 1, -1)
    return (alone - b).T, b


def _linear(model: Any, X: Matrix, rows: sp.csr_array) -> Linear:
    """The model as weights on the columns of X, if that is what it is."""
    if _has_weights(model):
        return model.coef_, np.ravel(model.intercept_)
    if hasattr(model, "decision_function"):
        W, b = _measured(model, X, rows.shape[1])
        scores = model.decision_function(X).reshape(rows.shape[0], -1)
        is_linear = np.allclose(rows @ W.T + b, scores, atol=1e-4 * np.abs(scores).max())
        if is_linear and np.array_equal(np.asarray(model.classes_)[_winners(scores)], model.predict(X)):
            return W, b
    raise InputError(
        f"The worst deletion is known only for scores that are linear in X, and this {type(model).__name__}'s are not. "
        "Use deletion='random' for it."
    )


def _has_weights(model: Any) -> bool:
    """SVC's weights are sparse at times, and are for pairs of classes."""
    return (
        isinstance(getattr(model, "coef_", None), np.ndarray) and model.coef_.ndim == 2 and not hasattr(model, "kernel")
    )


def _attacked_scores(w: np.ndarray, rows: sp.csr_array, signs: np.ndarray, budgets: list[int]) -> list[np.ndarray]:
    """w·x for each example after its worst deletion, for each budget. One sort serves them all."""
    t = contributions(w, rows, signs)
    turn = np.where(t > 0, ranks(rows, t), np.inf)  # how many entries are deleted before this one
    example = example_of(rows)
    return [signs * np.bincount(example, t * (turn >= K), len(signs)) for K in budgets]


def _wrong_at_worst(linear: Linear, rows: sp.csr_array, labels: np.ndarray, budgets: list[int]) -> list[np.ndarray]:
    W, b = linear
    if len(W) == 1:
        return [(scores + b > 0) != labels for scores in _attacked_scores(W[0], rows, 2.0 * labels - 1, budgets)]
    b = b - 1e-12 * np.arange(len(W))  # as in `predict`, the first class wins a tie
    return [worst_margins(W, b, rows, labels, K) <= 0 for K in budgets]


def _wrong_on(model: Any, X: Matrix, damaged: sp.csr_array, y: np.ndarray) -> np.ndarray:
    if _has_weights(model):  # far quicker than making the rows dense
        return model.classes_[_winners(damaged @ model.coef_.T + model.intercept_)] != y
    return np.ravel(model.predict(_like(X, damaged))) != y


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
) -> np.ndarray:
    """Measure how each model's error grows as features are deleted.

    Derived in chapter 9, “Error curves”.

    Parameters:
        models: fitted classifiers or pipelines. For "worst", their scores must be linear in X.
        X, y: the examples to test on, with any labels. Features are deleted before a pipeline sees them.
        budgets: the numbers of features to delete.
        deletion: "worst" attacks each model's own weights. "random" shows every model the same damaged data.
        balanced: whether to average the classes' error rates, so that a rare class counts as much.
        seed: for random deletion.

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
    rows = as_rows(X)
    y = as_labels(y, rows.shape[0])
    budgets = [whole_number("K", K) for K in budgets]
    places = [_places(model, y) for model in models]
    for model in models:
        _check_columns(model, X)
    if _checked(deletion) == "random":
        damaged = [delete_random(rows, K, seed) for K in budgets]
        wrong = [[_wrong_on(model, X, each, y) for each in damaged] for model in models]
    else:
        linear = [_linear(model, X, rows) for model in models]
        wrong = [_wrong_at_worst(one, rows, labels, budgets) for one, labels in zip(linear, places, strict=True)]
    class_sizes = np.bincount(places[0])[places[0]]
    return np.average(wrong, axis=2, weights=1 / class_sizes if balanced else None)


def _checked(deletion: str) -> str:
    if deletion not in ("random", "worst"):
        raise InputError(f"deletion must be 'random' or 'worst'; got {deletion!r}.")
    return deletion


def _accuracy(model: Any, X: Matrix, y: ArrayLike, K: int, **how: Any) -> float:
    return float(1 - error_rates([model], X, y, [K], **how)[0, 0])


def deletion_scorer(
    K: int, deletion: str = "worst", balanced: bool = False, seed: int = 0
) -> Callable[[Any, Matrix, ArrayLike], float]:
    """Score by accuracy under deletion. By plain accuracy, a search would have no reason to choose any K but 0.

    Explained in chapter 9, “Choosing K and C without the test set”.

    Parameters:
        K: how many features you expect to lose. The best K to train with may be another.
        deletion, balanced, seed: as for `error_rates`.

    Returns:
        A function of (model, X, y), for the `scoring` of `GridSearchCV` or `cross_val_score`.

    Example:
        >>> from sklearn.model_selection import GridSearchCV
        >>> from fairdrop import robust
        >>> search = GridSearchCV(robust.FDROP(), {"K": [0, 1]}, scoring=robust.deletion_scorer(K=1))
        >>> search.fit(*robust.label_copy(200, rng=0)).best_params_
        {'K': 1}
    """
    return partial(_accuracy, K=whole_number("K", K), deletion=_checked(deletion), balanced=balanced, seed=seed)
