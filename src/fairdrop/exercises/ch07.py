"""Checks for chapter 07."""

import itertools
from collections.abc import Iterable

import numpy as np

from .. import robust
from .spec import Case, Spec, floats, normal, signs


def hinge_loss(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - y * (X @ w + b))


def _best_subset(t: np.ndarray, sizes: Iterable[int]) -> float:
    return max(sum(subset) for size in sizes for subset in itertools.combinations(t, size))


def damage_by_brute_force(t: np.ndarray, K: int) -> float:
    return _best_subset(t, range(K + 1))


def worst_deletion(t: np.ndarray, K: int) -> np.ndarray:
    return largest(t, K) * (t > 0)


def largest(t: np.ndarray, K: int) -> np.ndarray:
    return np.isin(np.arange(len(t)), np.argsort(-t)[:K]).astype(float)


def worst_case_hinge(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    return robust.worst_case_hinge(w, b, X, y, K)


def _damages(contributions: np.ndarray, K: int) -> np.ndarray:
    return np.array([damage_by_brute_force(t, K) for t in contributions])


def _hinge_with(contributions: np.ndarray, margins: np.ndarray, K: int) -> np.ndarray:
    return np.maximum(0, 1 - margins + _damages(contributions, K))


_T = floats(0.5, -2, 3, 1)
_W = floats(2, 1)
_X = floats([1, 1], [0.25, 0], [1, -1])
_Y = floats(1, 1, -1)
_w = normal(0, 5)
_x = normal(1, 6, 5)
_y = signs(2, 6)

SPECS = [
    Spec(
        hinge_loss,
        [Case(_W, 0.0, _X, _Y, expect=[0, 0.5, 2]), Case(_w, 0.5, _x, _y)],
        {
            "A margin above 1 gives you a negative loss. Cut it off at 0.": (lambda w, b, X, y: 1 - y * (X @ w + b)),
            "The labels are missing. The margin is y times the score.": lambda w, b, X, y: hinge_loss(w, b, X, y**2),
            "The intercept is missing: the score is w·x + b.": lambda w, b, X, y: hinge_loss(w, 0, X, y),
        },
    ),
    Spec(
        damage_by_brute_force,
        [Case(_T, 2, expect=4), Case(_T, 4, expect=4.5), Case(floats(-1, -2), 1, expect=0), Case(_T, 0, expect=0)],
        {
            "You delete exactly K features, even ones whose loss helps the classifier. Try every size from 0 to K.": (
                lambda t, K: _best_subset(t, [K])
            ),
            "You stop at K - 1 features. `range(K)` leaves out K.": (lambda t, K: _best_subset(t, range(max(K, 1)))),
        },
    ),
    Spec(
        worst_deletion,
        [
            Case(_T, 2, expect=[0, 0, 1, 1]),
            Case(_T, 4, expect=[1, 0, 1, 1]),
            Case(_T, 0, expect=[0, 0, 0, 0]),
            Case(normal(3, 8), 3),
        ],
        {
            "You delete negative contributions, which raises the margin. The adversary may leave budget unused.": (
                largest
            ),
            "You rank by size and ignore the sign. Only a positive contribution is worth deleting.": (
                lambda t, K: largest(np.abs(t), K)
            ),
            "With K = 0 you delete everything useful: the slice `[-0:]` is the whole array.": (
                lambda t, K: worst_deletion(t, K or len(t))
            ),
        },
    ),
    Spec(
        worst_case_hinge,
        [
            Case(_W, 0.0, _X, _Y, 1, expect=[0, 1, 3]),
            Case(_w, 0.5, _x, _y, 2, expect=_hinge_with(_y[:, None] * _w * _x, _y * (_x @ _w + 0.5), 2)),
        ],
        {
            "For an example with y = -1 you delete the wrong features. A contribution is y w_j x_j, with the y.": (
                lambda w, b, X, y, K: _hinge_with(w * X, y * (X @ w + b), K)
            ),
            "You add the damage after the cut at 0. A margin above 1 can absorb some: add first, then cut.": (
                lambda w, b, X, y, K: hinge_loss(w, b, X, y) + _damages(y[:, None] * w * X, K)
            ),
        },
    ),
]
