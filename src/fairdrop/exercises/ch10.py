"""Checks for chapter 10."""

import numpy as np

from .. import robust
from .ch07 import damage_by_brute_force, worst_deletion
from .spec import Case, Spec, floats, normal, signs


def multiclass_loss(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> float:
    return max(0, 1 - robust.worst_margins(W, b, x[None], [label], K)[0])


def _per_rival(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> np.ndarray:
    """Brute force: 1 - lead + damage against each class, the true one included."""
    leads = (W[label] - W) @ x + b[label] - b
    return 1 - leads + [damage_by_brute_force((W[label] - w) * x, K) for w in W]


def _ignores_the_rival(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> float:
    return max(0, np.delete(_per_rival(W, b, x, label, 0), label).max() + damage_by_brute_force(W[label] * x, K))


def deletion_counts(w: np.ndarray, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    return robust.deletion_counts(w, X, y, K)


def information_gain(present: np.ndarray, y: np.ndarray) -> float:
    return robust.information_gain(present[:, None], y)[0]


def _entropy(y: np.ndarray) -> float:
    return information_gain(y > 0, y) if len(y) else 0


_W = floats([2, 1, 0], [0, 1, 1], [1, -1, 0])
_x = floats(1, 1, 1)
_wide = normal(0, 4, 5)
_bias = normal(1, 4)
_point = normal(2, 5)
_y = floats(1, 1, -1, -1)

SPECS = [
    Spec(
        multiclass_loss,
        [
            Case(_W, np.zeros(3), _x, 0, 1, expect=2),
            Case(3 * _W, np.zeros(3), _x, 0, 0, expect=0),
            Case(_wide, _bias, _point, 1, 2, expect=np.delete(_per_rival(_wide, _bias, _point, 1, 2), 1).max()),
        ],
        {
            "The loss never falls below 1, because the true class counts as its own rival. Leave it out.": (
                lambda W, b, x, label, K: _per_rival(W, b, x, label, K).max()
            ),
            "You add up the rivals' losses. Only the most dangerous rival counts: take the largest.": (
                lambda W, b, x, label, K: np.delete(_per_rival(W, b, x, label, K), label).clip(0).sum()
            ),
            "The damage depends on the rival. A contribution is (W[label] - W[rival]) * x.": _ignores_the_rival,
        },
    ),
    Spec(
        deletion_counts,
        [
            Case(floats(2, 1, -1), floats([1, 1, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]), _y, 1, expect=[1, 1, 1]),
            Case(normal(0, 6), normal(1, 10, 6), signs(2, 10), 4),
        ],
        {
            "The labels are missing. A contribution is y w_j x_j.": (lambda w, X, y, K: deletion_counts(w, X, y**2, K)),
            "You count the damage that each feature's loss does. Count the deletions themselves.": (
                lambda w, X, y, K: sum(worst_deletion(t, K) * t for t in y[:, None] * w * X)
            ),
        },
    ),
    Spec(
        information_gain,
        [
            Case(_y > 0, _y, expect=1),
            Case(np.array([True, False, True, False]), _y, expect=0),
            Case(np.array([True, False, False, False]), _y, expect=1.5 - 0.75 * np.log2(3)),
        ],
        {
            "That is the uncertainty that is left. Subtract it from the uncertainty before.": (
                lambda present, y: _entropy(y) - information_gain(present, y)
            ),
            "The two groups count equally. Weight each group's entropy by its share of the examples.": (
                lambda present, y: _entropy(y) - (_entropy(y[present]) + _entropy(y[~present])) / 2
            ),
        },
    ),
]
