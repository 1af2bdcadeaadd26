"""Checks for chapter 07."""

import itertools
from collections.abc import Iterable

import numpy as np

from .. import robust
from .dice import Dice, floats
from .display import text
from .spec import Case, Faults, Spec


def hinge_loss(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - y * (X @ w + b))


def draw_examples(dice: Dice) -> tuple[np.ndarray, float, np.ndarray, np.ndarray]:
    """w, b, X and y."""
    X = dice.numbers(dice.count(), dice.count())
    return dice.numbers(X.shape[1]), dice.number(), X, dice.signs(len(X))


def _best_subset(t: np.ndarray, sizes: Iterable[int]) -> float:
    return max(sum(subset) for size in sizes for subset in itertools.combinations(t, size))


def damage_by_brute_force(t: np.ndarray, K: int) -> float:
    return _best_subset(t, range(K + 1))


def draw_contributions(dice: Dice) -> tuple[np.ndarray, int]:
    t = dice.numbers(dice.count(2))
    return t, dice.budget(len(t))


def worst_deletion(t: np.ndarray, K: int) -> np.ndarray:
    return largest(t, K) * (t > 0)


def largest(t: np.ndarray, K: int) -> np.ndarray:
    alpha = np.zeros(len(t))
    alpha[np.argsort(-t)[:K]] = 1
    return alpha


def damage(t: np.ndarray, K: int) -> float:
    return worst_deletion(t, K) @ t


def _judge_deletion(alpha: np.ndarray, t: np.ndarray, K: int) -> Faults:
    if not np.isin(alpha, [0, 1]).all():
        yield "Each entry of α must be 0 or 1."
    if alpha.sum() > K:
        yield f"That deletes {alpha.sum():.0f}, and the budget is {K}."
    if np.any(alpha[t <= 0]):
        yield "That deletes a contribution which is not positive. The adversary may leave budget unused."
    if alpha @ t < damage(t, K) - 1e-9:
        yield f"That does a damage of {alpha @ t:.4g}, and {damage(t, K):.4g} is possible."


def breaking_point(t: np.ndarray, margin: float) -> float:
    removed = np.cumsum([0, *np.sort(t[t > 0])[::-1]])
    return float(min(np.flatnonzero(removed >= margin), default=np.inf))


def _draw_margin(dice: Dice) -> tuple | None:
    t = dice.numbers(dice.count(2))
    margin = dice.between(-1, 2 * dice.size + 1) + dice.pick(0, 0, 0.5)
    is_near_tie = breaking_point(t, margin - 1e-6) != breaking_point(t, margin + 1e-6)
    return None if is_near_tie and not dice.is_whole else (t, margin)  # with decimals, rounding would decide a tie


def worst_case_hinge(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    return robust.worst_case_hinge(w, b, X, y, K)


def _damages(contributions: np.ndarray, K: int) -> np.ndarray:
    return np.array([damage(t, K) for t in contributions])


def _draw_attack(dice: Dice) -> tuple:
    w, b, X, y = draw_examples(dice)
    return w, b, X, y, dice.pick(1, dice.budget(len(w)))


def safest_weights(x: np.ndarray, K: int) -> np.ndarray:
    def level(size: int) -> np.ndarray:
        """Equal contributions from the largest `size` features."""
        w = np.divide(1, x, out=np.zeros(len(x)), where=largest(np.abs(x), size) > 0)
        return w / np.abs(w).sum()

    return max(map(level, range(1, np.count_nonzero(x) + 1)), key=lambda w: _margin_left(w, x, K))


def _margin_left(w: np.ndarray, x: np.ndarray, K: int) -> float:
    return w @ x - damage(w * x, K)


def _draw_example(dice: Dice) -> tuple | None:
    x = dice.numbers(dice.count(2))
    return (x, dice.between(0, int(np.count_nonzero(x)) - 1)) if x.any() else None


def _judge_safety(w: np.ndarray, x: np.ndarray, K: int) -> Faults:
    if abs(np.abs(w).sum() - 1) > 1e-4:
        yield f"The sizes of the weights add up to {np.abs(w).sum():.4g}, and not to 1."
    best = _margin_left(safest_weights(x, K), x, K)
    if _margin_left(w, x, K) < best - 1e-4 * np.abs(x).max():
        yield f"The worst deletion leaves a margin of {text(_margin_left(w, x, K))}, and {text(best)} is possible."


_T = floats(0.5, -2, 3, 1)
_W = floats(2, 1)
_X = floats([1, 1], [0.25, 0], [1, -1])
_Y = floats(1, 1, -1)

SPECS = [
    Spec(
        hinge_loss,
        [Case(_W, 0.0, _X, _Y, expect=[0, 0.5, 2])],
        draw_examples,
        {
            "A margin above 1 gives you a negative loss. Cut it off at 0.": lambda w, b, X, y: 1 - y * (X @ w + b),
            "The labels are missing. The margin is y times the score.": lambda w, b, X, y: hinge_loss(w, b, X, y**2),
            "The intercept is missing: the score is w·x + b.": lambda w, b, X, y: hinge_loss(w, 0, X, y),
        },
    ),
    Spec(
        damage_by_brute_force,
        [Case(_T, 2, expect=4), Case(_T, 4, expect=4.5)],
        draw_contributions,
        {
            "You delete exactly K features, even ones whose loss helps the classifier. Try every size from 0 to K.": [
                lambda t, K: _best_subset(t, [K]),
                lambda t, K: _best_subset(t, [min(K, len(t))]),
            ],
            "You always delete something. Deleting nothing is allowed too, and does a damage of 0.": (
                lambda t, K: _best_subset(t, range(1, K + 1))
            ),
            "You stop at K - 1 features. `range(K)` leaves out K.": lambda t, K: _best_subset(t, range(max(K, 1))),
        },
    ),
    Spec(
        worst_deletion,
        [Case(_T, 2, expect=[0, 0, 1, 1]), Case(floats(0.0001, -1), 2, expect=[1, 0])],
        draw_contributions,
        {
            "With K = 0 you delete everything useful: the slice `[-0:]` is the whole array.": (
                lambda t, K: worst_deletion(t, K or len(t))
            )
        },
        judge=_judge_deletion,
    ),
    Spec(
        breaking_point,
        [
            Case(_T, 3.5, expect=2),
            Case(_T, 4.5, expect=3),
            Case(_T, 5, expect=np.inf),
            Case(_T, 0, expect=0),
            Case(floats(1, 2), 2.5, expect=2),
        ],
        _draw_margin,
        {"A margin of exactly 0 counts as broken.": lambda t, margin: breaking_point(t, margin + 1e-9)},
    ),
    Spec(
        worst_case_hinge,
        [Case(_W, 0.0, _X, _Y, 1, expect=[0, 1, 3])],
        _draw_attack,
        {
            "For an example with y = -1 you delete the wrong features. A contribution is y w_j x_j, with the y.": (
                lambda w, b, X, y, K: np.maximum(0, 1 - y * (X @ w + b) + _damages(w * X, K))
            ),
            "You add the damage after the cut at 0. A margin above 1 can absorb some: add first, then cut.": (
                lambda w, b, X, y, K: hinge_loss(w, b, X, y) + _damages(y[:, None] * w * X, K)
            ),
            "A margin with room to spare gives you a negative loss. Cut it off at 0.": (
                lambda w, b, X, y, K: 1 - y * (X @ w + b) + _damages(y[:, None] * w * X, K)
            ),
        },
    ),
    Spec(
        safest_weights,
        [
            Case(floats(2, 1, 1), 1, expect=[0.2, 0.4, 0.4]),
            Case(floats(4, 2, 1), 1, expect=[1 / 3, 2 / 3, 0]),
            Case(floats(5, 4, 4, 3, 1), 1),  # the best uses more features than it must, and fewer than it may
        ],
        _draw_example,
        judge=_judge_safety,
        draws=60,
    ),
]
