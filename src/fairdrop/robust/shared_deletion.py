"""A weaker adversary, who must delete the same features from every example. Labels are -1 and +1."""

import itertools
import math
import time
import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike

from .._inputs import number, whole_number
from ._sparse import Matrix, as_rows
from .adversary import as_intercept, as_signs, as_weights
from .fdrop import NotConvergedWarning

MAX_SETS = 200_000  # up to here, trying every set is quicker than an integer program


class _Attack(NamedTuple):
    deleted: tuple[int, ...]
    total: float  # the hinge loss that it causes
    upper_bound: float  # no set causes more; above `total` only if the time ran out


def _worst_losses(contributions: np.ndarray, shortfall: np.ndarray, K: int) -> np.ndarray:
    """The most that each example's loss can be, were the set chosen for that example alone."""
    largest = -np.sort(-contributions, axis=1)[:, :K]
    return np.maximum(0, shortfall + np.maximum(0, largest).sum(axis=1))


def _try_every_set(contributions: np.ndarray, shortfall: np.ndarray, K: int, deadline: float) -> _Attack:
    n, d = contributions.shape
    by_feature = contributions.T.copy()
    worst_set: tuple[int, ...] = ()
    worst_total = -1.0
    for size in range(K + 1):
        sets = itertools.combinations(range(d), size)
        while batch := list(itertools.islice(sets, 1 + 100_000 // n)):
            damage = by_feature[np.array(batch, dtype=int)].sum(axis=1)
            totals = np.maximum(0, shortfall + damage).sum(axis=1)
            if totals.max() > worst_total:
                worst_set = batch[totals.argmax()]
                worst_total = float(totals.max())
            if time.perf_counter() > deadline:
                return _Attack(worst_set, worst_total, float(_worst_losses(contributions, shortfall, K).sum()))
    return _Attack(worst_set, worst_total, worst_total)


def _integer_program(contributions: np.ndarray, shortfall: np.ndarray, K: int, deadline: float) -> _Attack:
    """Chapter 10's big-M program. Its unknowns are α for each feature, and then β and the loss for each example."""
    from scipy.optimize import Bounds, LinearConstraint, milp

    most = _worst_losses(contributions, shortfall, K)
    lowest = shortfall + np.minimum(0, np.sort(contributions, axis=1)[:, :K]).sum(axis=1)
    slack = np.maximum(0, -lowest)  # how far each bracket can fall below 0
    n, d = contributions.shape
    identity = sp.eye_array(n)
    rows = sp.block_array(
        [
            [sp.csr_array(-contributions), sp.diags_array(slack), identity],  # loss ≤ the bracket, if β = 1
            [None, sp.diags_array(-most), identity],  # loss ≤ 0, if β = 0
            [sp.csr_array(np.ones((1, d))), None, None],  # at most K deletions
        ]
    )
    is_loss = np.arange(d + 2 * n) >= d + n
    can_hurt = (contributions > 0).any(axis=0)
    result = milp(
        -1.0 * is_loss,
        constraints=LinearConstraint(rows, ub=np.concatenate([shortfall + slack, np.zeros(n), [K]])),
        integrality=~is_loss,
        bounds=Bounds(0, np.concatenate([can_hurt, np.ones(n), most])),
        options={"time_limit": max(deadline - time.perf_counter(), 0.01), "mip_rel_gap": 0},
    )
    if result.x is None:  # no time to find any set, so take the features with the largest total contributions
        deleted = sorted(np.argsort(-contributions.sum(axis=0), kind="stable")[:K].tolist())
    else:
        deleted = np.flatnonzero(result.x[:d] > 0.5).tolist()
    total = float(np.maximum(0, shortfall + contributions[:, deleted].sum(axis=1)).sum())
    proved = np.inf if result.mip_dual_bound is None else -result.mip_dual_bound
    return _Attack(tuple(deleted), total, total if result.success else float(min(proved, most.sum())))


def _attack(w: np.ndarray, b: float, X: np.ndarray, signs: np.ndarray, K: int, deadline: float) -> _Attack:
    d = X.shape[1]
    K = min(whole_number("K", K), d)
    contributions = signs[:, None] * w * X
    shortfall = 1 - contributions.sum(axis=1) - signs * b  # of each margin, with nothing deleted
    sets_so_far = itertools.accumulate(math.comb(d, size) for size in range(K + 1))
    if any(count > MAX_SETS for count in sets_so_far):
        return _integer_program(contributions, shortfall, K, deadline)
    return _try_every_set(contributions, shortfall, K, deadline)


def _warn_out_of_time(what: str, low: float, high: float) -> None:
    message = f"The time ran out. {what} lies between {low:.4g} and {high:.4g}. Raise time_limit, or lower K."
    warnings.warn(message, NotConvergedWarning, stacklevel=3)


def worst_shared_deletion(
    w: ArrayLike, b: float, X: Matrix, y: ArrayLike, K: int, time_limit: float = 60.0
) -> tuple[tuple[int, ...], float]:
    """Find the one set of features whose loss, from all the examples at once, hurts most.

    The total hinge loss is convex in the deletion, so sorting can't find its maximum. An integer program does, unless
    there are so few sets that all can be tried.

    Derived in chapter 10, “Finding the worst shared set”.

    Parameters:
        w, b: the model's d weights, and its intercept.
        X, y: (n, d) examples, and their labels, -1 or +1.
        K: the largest size of the set.
        time_limit: in seconds. After that you get the worst set found so far, and a `NotConvergedWarning` that says
            how much worse another could be.

    Returns:
        The numbers of those features, and the total hinge loss without them.

    Example:
        >>> from fairdrop import robust
        >>> robust.worst_shared_deletion([1, 1], 0, [[1, 0], [0, 1], [0, 1]], y=[1, 1, 1], K=1)
        ((1,), 2.0)
    """
    deadline = time.perf_counter() + number("time_limit", time_limit)
    X = as_rows(X).toarray()
    n, d = X.shape
    attack = _attack(as_weights(w, d), as_intercept(b), X, as_signs(y, n), K, deadline)
    if attack.upper_bound > attack.total:
        _warn_out_of_time("The worst total loss", attack.total, attack.upper_bound)
    return attack.deleted, attack.total


@dataclass(frozen=True, eq=False)
class SharedFit:
    """What `fit_shared` returns.

    Attributes:
        w, b, objective: the optimal model, and its objective.
        sets: the deletion sets that it took, in the order found.
        floors, ceilings: the lower and the upper bounds on the objective after each set.
    """

    w: np.ndarray
    b: float
    objective: float
    sets: tuple[tuple[int, ...], ...]
    floors: tuple[float, ...]
    ceilings: tuple[float, ...]


def fit_shared(X: Matrix, y: ArrayLike, K: int, C: float = 1.0, time_limit: float = 60.0) -> SharedFit:
    """Minimise ½(‖w‖² + b²) + C times the total hinge loss under the worst shared deletion, by cutting planes.

    Train against the sets found so far, which gives a lower bound; ask for the worst set against that model,
    which gives an upper bound; add it, and repeat until they meet.

    Derived in chapter 10, “One deletion for all examples”.

    Parameters:
        X, y, K: as for `worst_shared_deletion`.
        C: the weight of the losses.
        time_limit: in seconds. After that you get the best model so far, with its upper bound as the objective,
            and a `NotConvergedWarning`.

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
    deadline = time.perf_counter() + number("time_limit", time_limit)
    w = cp.Variable(d)
    b = cp.Variable()
    total = cp.Variable()  # the largest total loss under any of `sets`
    cost = (cp.sum_squares(w) + b**2) / 2 + C * total
    sets: list[tuple[int, ...]] = [()]
    cuts = []
    floors = []
    ceilings = []
    models = []
    while True:
        damaged = X * ~np.isin(np.arange(d), sets[-1])
        margins = cp.multiply(signs, damaged @ w + b)
        cuts.append(total >= cp.sum(cp.pos(1 - margins)))
        floors.append(float(cp.Problem(cp.Minimize(cost), cuts).solve(solver=cp.CLARABEL)))

        weights = np.asarray(w.value)
        intercept = float(np.asarray(b.value))
        attack = _attack(weights, intercept, X, signs, K, deadline)
        ceilings.append(float((weights @ weights + intercept**2) / 2 + C * attack.upper_bound))
        models.append((weights, intercept))
        is_nothing_new = attack.deleted in sets and attack.upper_bound == attack.total
        if is_nothing_new or ceilings[-1] - floors[-1] <= 1e-7 * ceilings[-1]:
            break
        if time.perf_counter() > deadline:
            _warn_out_of_time("The best objective", floors[-1], min(ceilings))
            break
        sets.append(attack.deleted)
    best = int(np.argmin(ceilings))
    return SharedFit(*models[best], ceilings[best], tuple(sets), tuple(floors), tuple(ceilings))
