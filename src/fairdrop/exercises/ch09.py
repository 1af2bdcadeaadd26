"""Checks for chapter 09."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import robust
from .spec import Case, Spec, floats

Delete = Callable[[np.ndarray, int], np.ndarray]


def delete_at_random(X: np.ndarray, K: int, rng: np.random.Generator) -> np.ndarray:
    return robust.delete_random(X, K, rng)


def _signature(damaged: np.ndarray, X: np.ndarray, K: int, rng: np.random.Generator) -> list[bool]:
    """Facts about a deletion from many equal rows that hold for any random generator."""
    gone = (damaged == 0) & (X != 0)
    present = X != 0
    due = np.minimum(K, present.sum(axis=1))
    lost = gone.sum(axis=1)
    fair = np.ptp(gone.mean(axis=0)[present[0]]) < 0.2
    intact = np.all(gone | (damaged == X))
    return [bool(fact) for fact in (intact, np.all(lost == due), lost.min() > 0, fair)]


def _drawing(X: np.ndarray, draw: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    damaged = X.copy()
    for row in damaged:
        row[draw(row)] = 0
    return damaged


def error_curve(
    w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, budgets: Sequence[int], delete: Delete
) -> np.ndarray:
    return np.array([np.mean((delete(X, K) @ w + b > 0) != (y > 0)) for K in budgets])


def delete_first_nonzeros(X: np.ndarray, K: int) -> np.ndarray:
    return X * ((X != 0).cumsum(axis=1) > K)


def _piling_up(
    w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, budgets: Sequence[int], delete: Delete
) -> np.ndarray:
    return error_curve(w, b, X, y, np.cumsum(budgets).tolist(), delete)


def tune(models: Sequence[Any], validation: Any, test: Any, error: Callable[..., float]) -> tuple[int, float]:
    best = int(np.argmin([error(model, validation) for model in models]))
    return best, error(models[best], test)


def look_up_error(model: str, data: dict[str, float]) -> float:
    return data[model]


_ROWS = np.tile(floats(0.5, 0, -2, 0, 0, 1, 0, 3), (400, 1))
_X = floats([3, 1, -2], [2, 2, 1], [-4, -1, 1], [-1, -1, -3], [1, -3, 2])
_y = floats(1, 1, -1, -1, 1)
_VALIDATION = {"a": 0.3, "b": 0.1, "c": 0.2}
_TEST = {"a": 0.25, "b": 0.18, "c": 0.15}

SPECS = [
    Spec(
        delete_at_random,
        [Case(_ROWS, 2, np.random.default_rng(0)), Case(_ROWS[:, :6], 5, np.random.default_rng(1))],
        {
            "Some deletions fall on features that are already 0. Draw from each row's non-zero features.": (
                lambda X, K, rng: _drawing(X, lambda row: rng.choice(len(row), K, replace=False))
            ),
            "A feature can be drawn twice, so some rows lose fewer than K. Draw without replacement.": (
                lambda X, K, rng: _drawing(X, lambda row: rng.choice(np.flatnonzero(row), K))
            ),
            "Every row loses the same features. Draw afresh for each row, from the one `rng`.": (
                lambda X, K, rng: delete_first_nonzeros(X, K)
            ),
        },
        essence=_signature,
        essence_name=(
            "these tests, where 1 is a pass: [other values unchanged, each row lost K or all it had, "
            "each row lost some, every feature equally likely]"
        ),
    ),
    Spec(
        error_curve,
        [
            Case(floats(1, 1, 1), 0.5, _X, _y, [0, 1, 2], delete_first_nonzeros, expect=[0, 0.6, 0.4]),
            Case(floats(1, 2, 1), -1.5, _X, _y, [0, 1, 1, 2], delete_first_nonzeros),
        ],
        {
            "That is the accuracy. Return the share of wrong predictions.": lambda *args: 1 - error_curve(*args),
            "The deletions pile up. Start from the undamaged X for each budget.": _piling_up,
            "The intercept is missing from the score.": lambda w, b, *rest: error_curve(w, 0, *rest),
        },
    ),
    Spec(
        tune,
        [
            Case(["a", "b", "c"], _VALIDATION, _TEST, look_up_error, expect=(1, 0.18)),
            Case(["c", "a"], _VALIDATION, _TEST, look_up_error, expect=(0, 0.15)),
        ],
        {
            "You chose by the test error, so it is no longer an honest estimate. Choose on `validation`.": (
                lambda models, validation, test, error: tune(models, test, test, error)
            ),
            "You report the winner's validation error, which is flattered by winning. Report it on `test`.": (
                lambda models, validation, test, error: tune(models, validation, validation, error)
            ),
        },
    ),
]
