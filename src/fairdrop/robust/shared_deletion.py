"""A weaker adversary, who must delete the same features from every example. Labels are -1 and +1."""

import itertools
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import InputError, number, whole_number
from ._sparse import Matrix, as_rows
from .adversary import as_signs

MAX_SETS = 200_000


def _set_sizes(K: int, d: int) -> range:
    """The sizes that a deletion set can have, unless there are too many sets to try."""
    sizes = range(min(whole_number("K", K), d) + 1)
    if any(count > MAX_SETS for count in itertools.accumulate(math.comb(d, size) for size in sizes)):
        raise InputError(f"Over {MAX_SETS:,} sets of {K} out of {d} features is too many to try. Use FDROP as a bound.")
    return sizes


def worst_shared_deletion(w: ArrayLike, b: float, X: Matrix, y: ArrayLike, K: int) -> tuple[tuple[int, ...], float]:
    """Find the one set of features whose loss, from all the examples at once, hurts most.

    The total hinge loss is convex in the deletion, so sorting can't find its maximum. Every set is tried.

    Parameters:
        w, b: the model's d weights, and its intercept.
        X, y: (n, d) examples, and their labels, -1 or +1.
        K: the largest size of the set.

    Returns:
        The numbers of those features, and the total hinge loss without them.

    Example:
        >>> from fairdrop import robust
        >>> robust.worst_shared_deletion([1, 1], 0, [[1, 0], [0, 1], [0, 1]], y=[1, 1, 1], K=1)
        ((1,), 2.0)
    """
    X = as_rows(X).toarray()
    n, d = X.shape
    signs = as_signs(y, n)
    contributions = (signs[:, None] * np.ravel(w) * X).T  # a row for each feature
    shortfall = 1 - contributions.sum(axis=0) - signs * b  # of each margin, with nothing deleted
    worst_set: tuple[int, ...] = ()
    worst_total = -1.0
    for size in _set_sizes(K, d):
        sets = itertools.combinations(range(d), size)
        while batch := list(itertools.islice(sets, 1 + 100_000 // n)):
            damage = contributions[np.array(batch, dtype=int)].sum(axis=1)
            totals = np.maximum(0, shortfall + damage).sum(axis=1)
            if totals.max() > worst_total:
                worst_set = batch[totals.argmax()]
                worst_total = float(totals.max())
    return worst_set, worst_total


@dataclass(frozen=True, eq=False)
class SharedFit:
    """What `fit_shared` returns.

    Attributes:
        w, b, objective: the optimal model, and its objective.
        sets: the deletion sets that it took, in the order found.
        floors, ceilings: the bounds on the objective after each set.
    """

    w: np.ndarray
    b: float
    objective: float
    sets: tuple[tuple[int, ...], ...]
    floors: tuple[float, ...]
    ceilings: tuple[float, ...]


def fit_shared(X: Matrix, y: ArrayLike, K: int, C: float = 1.0) -> SharedFit:
    """Minimise ½(‖w‖² + b²) + C times the total hinge loss under the worst shared deletion, by cutting planes.

    Train against the sets found so far, which gives a floor; ask for the worst set against that model, which
    gives a ceiling; add it, and repeat until they meet.

    Parameters:
        X, y, K: as for `worst_shared_deletion`.
        C: the weight of the losses.

    Returns:
        A `SharedFit`: the model, and the record of the search.

    Example:
        >>> from fairdrop import robust
        >>> fit = robust.fit_shared([[2, 1], [-2, -1]], y=[1, -1], K=1, C=10)
        >>> fit.sets
        ((), (0,), (1,))
        >>> fit.w.round(2)
        array([0.5, 1. ])
    """
    import cvxpy as cp

    X = as_rows(X).toarray()
    n, d = X.shape
    C = number("C", C)
    signs = as_signs(y, n)
    _set_sizes(K, d)  # refuse a problem that is too large before solving any
    w = cp.Variable(d)
    b = cp.Variable()
    total = cp.Variable()  # the largest total loss under any of `sets`
    cost = (cp.sum_squares(w) + b**2) / 2 + C * total
    sets: list[tuple[int, ...]] = [()]
    cuts = []
    floors = []
    ceilings = []
    while True:
        damaged = X * ~np.isin(np.arange(d), sets[-1])
        margins = cp.multiply(signs, damaged @ w + b)
        cuts.append(total >= cp.sum(cp.pos(1 - margins)))
        floors.append(float(cp.Problem(cp.Minimize(cost), cuts).solve(solver=cp.CLARABEL)))

        weights = np.asarray(w.value)
        intercept = float(np.asarray(b.value))
        worst_set, worst_total = worst_shared_deletion(weights, intercept, X, signs, K)
        ceilings.append(float((weights @ weights + intercept**2) / 2 + C * worst_total))
        if worst_set in sets or ceilings[-1] - floors[-1] <= 1e-7 * ceilings[-1]:
            return SharedFit(weights, intercept, ceilings[-1], tuple(sets), tuple(floors), tuple(ceilings))
        sets.append(worst_set)
