"""Player 1: delete features, at random or where it hurts most. Labels are -1 and +1.

NaN is a feature that is already deleted: it costs none of the budget, and reads as 0.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike

from .._inputs import InputError, finite_array, number, whole_number
from ._sparse import Matrix, as_rows, example_of, ranks


def as_labels(y: ArrayLike, n: int) -> np.ndarray:
    labels = np.ravel(y)
    if len(labels) != n:
        raise InputError(f"y must hold a label for each of the {n} rows of X.")
    return labels


def as_signs(y: ArrayLike, n: int) -> np.ndarray:
    signs = np.ravel(y)
    if len(signs) != n or not np.isin(signs, (-1, 1)).all():
        raise InputError(f"y must hold -1 or +1 for each of the {n} rows of X. (FDROP.fit takes any labels.)")
    return signs.astype(float)


def as_weights(w: ArrayLike, d: int) -> np.ndarray:
    return finite_array("w", w, (d,), f"a finite weight for each of the {d} columns of X")


def as_intercept(b: ArrayLike) -> float:
    return float(finite_array("b", b, (), "one finite number"))


def contributions(w: ArrayLike, rows: sp.csr_array, y: ArrayLike) -> np.ndarray:
    """y_i w_j x_ij for each stored entry: what it adds to its example's margin."""
    n, d = rows.shape
    return as_signs(y, n)[example_of(rows)] * as_weights(w, d)[rows.indices] * rows.data


def _without(X: Matrix, rows: sp.csr_array, deleted: np.ndarray) -> Matrix:
    """`rows` less its `deleted` entries, sparse only if `X` is."""
    rows.data[deleted] = 0
    rows.eliminate_zeros()
    return rows if sp.issparse(X) else rows.toarray()


def delete_worst(w: ArrayLike, X: Matrix, y: ArrayLike, K: int) -> Matrix:
    """Delete from each example the features that help it most: its largest positive y_i w_j x_ij.

    Derived in chapter 7, “The adversary's best move”.

    Parameters:
        w: the d weights of the model under attack.
        X: (n, d), dense or sparse.
        y: the n labels, -1 or +1.
        K: the most features that an example may lose.

    Returns:
        A copy of `X` with those features set to 0.

    Example:
        >>> from fairdrop import robust
        >>> robust.delete_worst([2, 1], [[1, 1], [1, -1]], y=[1, -1], K=1)
        array([[0., 1.],
               [1., 0.]])
    """
    K = whole_number("K", K)
    rows = as_rows(X)
    t = contributions(w, rows, y)
    return _without(X, rows, deleted=(ranks(rows, t) < K) & (t > 0))


def delete_random(X: Matrix, K: int, rng: np.random.Generator | int | None = None) -> Matrix:
    """Delete non-zero features at random, afresh for each example.

    Derived in chapter 9, “Random deletion”.

    Parameters:
        X: (n, d), dense or sparse.
        K: how many each example loses. One that has fewer loses them all.
        rng: a random generator, or a seed for one.

    Returns:
        A copy of `X` with those features set to 0.

    Example:
        >>> from fairdrop import robust
        >>> damaged = robust.delete_random([[1, 1, 1, 0], [0, 0, 1, 0]], K=2, rng=0)
        >>> damaged.sum(axis=1)
        array([1., 0.])
    """
    K = whole_number("K", K)
    rows = as_rows(X)
    lottery = np.random.default_rng(rng).random(rows.nnz)
    return _without(X, rows, deleted=ranks(rows, lottery) < K)


def worst_case_hinge(w: ArrayLike, b: ArrayLike, X: Matrix, y: ArrayLike, K: int) -> np.ndarray:
    """The hinge loss after the worst deletion: [1 - y_i (w·x_i + b) + s_i]₊, where s_i is what that removes.

    Derived in chapter 7, “The worst-case hinge loss”.

    Parameters:
        w, b: the model's d weights, and its intercept.
        X, y: (n, d) examples, and their labels, -1 or +1.
        K: the most features that an example may lose.

    Returns:
        The n losses.

    Example:
        >>> from fairdrop import robust
        >>> robust.worst_case_hinge([2, 1], 0, [[1, 1], [0.25, 0]], y=[1, 1], K=1)
        array([0., 1.])
    """
    scores = delete_worst(w, X, y, K) @ np.ravel(w) + as_intercept(b)
    return np.maximum(0, 1 - np.ravel(y) * scores)


def objective(w: ArrayLike, b: ArrayLike, X: Matrix, y: ArrayLike, K: int, C: float) -> float:
    """What FDROP minimises: ½(‖w‖² + b²) + C times the sum of `worst_case_hinge`.

    Derived in chapter 8, “Where we are”.

    Parameters:
        w, b: the weights and the intercept, or a fitted model's `coef_` and `intercept_`, for any number of classes.
        X, y: the examples and their labels. Unless those are -1 and +1, every class must occur.
        K: the most features that an example may lose.
        C: the weight of the losses.

    Returns:
        The objective of this model, whether or not it is the best.

    Example:
        >>> from fairdrop import robust
        >>> robust.objective([2, 1], 0, [[1, 1], [0.25, 0]], y=[1, 1], K=1, C=10)
        12.5
    """
    W = np.atleast_2d(w) if np.size(b) > 1 else np.ravel(w)[None]
    classes, labels = np.unique(np.ravel(y), return_inverse=True)
    if len(W) == 1:
        losses = worst_case_hinge(w, b, X, 2 * labels - 1 if len(classes) == 2 else y, K)
    elif len(W) == len(classes):
        losses = np.maximum(0, 1 - worst_margins(W, b, X, labels, K))
    else:
        raise InputError(f"w has a row for each of {len(W)} classes, but y has {len(classes)}.")
    penalty = (np.sum(np.square(w)) + np.sum(np.square(b))) / 2
    return float(penalty + number("C", C, zero=True) * losses.sum())


def worst_margins(W: ArrayLike, b: ArrayLike, X: Matrix, labels: ArrayLike, K: int) -> np.ndarray:
    """For a model of several classes: each example's least lead over any rival class, under any deletion.

    Derived in chapter 10, “Many classes”.

    Parameters:
        W, b: a row of d weights for each class, and an intercept for each.
        X: (n, d), dense or sparse.
        labels: each example's true class, as a row number of `W`.
        K: the most features that an example may lose.

    Returns:
        The n leads. An example survives every attack if its lead is above 0.

    Example:
        >>> from fairdrop import robust
        >>> W = [[2, 1], [0, 0], [1, -2]]
        >>> robust.worst_margins(W, [0, 0, 0], [[1, 1]], labels=[0], K=1)
        array([1.])
    """
    K = whole_number("K", K)
    rows = as_rows(X)
    n, d = rows.shape
    b = finite_array("b", b, (np.size(b),), "a finite intercept for each class")
    W = finite_array("W", W, (len(b), d), f"a row of {d} finite weights for each of the {len(b)} intercepts")
    labels = np.ravel(labels)
    if len(labels) != n or not np.isin(labels, range(len(W))).all():
        raise InputError(f"labels must hold a row number of W for each of the {n} rows of X.")
    terms = rows.data[:, None] * W.T[rows.indices]
    leads = [lead for _, (lead,) in leads_over_rivals(rows, terms, np.tile(b, (n, 1)), labels.astype(int), [K])]
    return np.min(leads, axis=0)


def leads_over_rivals(
    rows: sp.csr_array, terms: np.ndarray, b: np.ndarray, labels: np.ndarray, budgets: Sequence[int]
) -> Iterator[tuple[np.ndarray, list[np.ndarray]]]:
    """For each example's first rival, then its second and so on: the rival, and the least lead under each budget.

    An example's scores are its row of `b`, (examples, classes), plus its rows of `terms`, (stored entries, classes).
    """
    n, classes = b.shape
    example = example_of(rows)
    entry = np.arange(rows.nnz)
    for step in range(1, classes):
        rivals = (labels + step) % classes
        t = terms[entry, labels[example]] - terms[entry, rivals[example]]
        turn = np.where(t > 0, ranks(rows, t), np.inf)  # how many entries are deleted before this one
        head_start = b[np.arange(n), labels] - b[np.arange(n), rivals]
        yield rivals, [np.bincount(example, t * (turn >= K), n) + head_start for K in budgets]
