"""Checks for chapter 09."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from .. import robust
from .ch07 import draw_examples
from .dice import Dice, floats
from .display import text
from .spec import Case, Faults, Solution, Spec

Delete = Callable[[np.ndarray, int], np.ndarray]


def delete_at_random(X: np.ndarray, K: int, rng: np.random.Generator) -> np.ndarray:
    return robust.delete_random(X, K, rng)


def _draw_rows(dice: Dice) -> tuple:
    X = dice.numbers(dice.count(), dice.count(2))
    X *= dice.rng.random(X.shape) < 0.8
    return X, dice.budget(X.shape[1]), np.random.default_rng(dice.between(0, 99))


def _judge_damage(damaged: np.ndarray, X: np.ndarray, K: int, rng: np.random.Generator) -> Faults:
    if np.shares_memory(damaged, X):
        yield "That is X itself. Return a copy, so that changing one can't change the other."
    if not np.all((damaged == 0) | np.isclose(damaged, X)):
        yield "A feature must keep its value, or become 0."
    present = np.count_nonzero(X, axis=1)
    lost = present - np.count_nonzero(damaged, axis=1)
    due = np.minimum(K, present)
    for row in np.flatnonzero(lost != due):
        yield f"Row {row} should lose {due[row]} of its {present[row]} non-zero features, and it lost {lost[row]}."


def _try_chance(delete: Solution) -> Faults:
    row = floats(1, 0, -2, 0.5, 3)
    X = np.tile(row, (1200, 1))
    setting = f"\n  X = 1,200 copies of the row {text(row)};  K = 2"
    rng = np.random.default_rng(0)
    first = np.asarray(delete(X.copy(), 2, rng))
    if not np.array_equal(first, delete(X.copy(), 2, np.random.default_rng(0))):
        yield f"The same seed gave different deletions, so two models would meet different damage. Use `rng`.{setting}"

    ways, counts = np.unique(first, axis=0, return_counts=True)
    if len(ways) == 1:
        yield f"Every row loses the same features. Draw afresh for each row, from the one `rng`.{setting}"
    if np.array_equal(first, delete(X.copy(), 2, rng)):
        yield f"A second call gave the same deletions again. Draw from `rng`, and not from a seed of your own.{setting}"
    if len(ways) < 6 or np.abs(counts - 200).max() > 65:  # five standard deviations
        yield f"Each of 6 pairs should go about 200 times. You drew {len(ways)}, with counts {text(counts)}.{setting}"


def error_curve(
    w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, budgets: Sequence[int], delete: Delete
) -> np.ndarray:
    return np.array([np.mean((delete(X, K) @ w + b > 0) != (y > 0)) for K in budgets])


def delete_first_nonzeros(X: np.ndarray, K: int) -> np.ndarray:
    return X * ((X != 0).cumsum(axis=1) > K)


def _draw_curve(dice: Dice) -> tuple | None:
    w, b, X, y = draw_examples(dice)
    budgets = [dice.budget(len(w)) for _ in range(dice.between(1, 4))]
    nearest_to_0 = min(np.abs(delete_first_nonzeros(X, K) @ w + b).min() for K in budgets)
    is_clear = dice.is_whole or nearest_to_0 > 1e-6  # with decimals, rounding would decide a tie
    return (w, b, X, y, budgets, delete_first_nonzeros) if is_clear else None


def tune(models: Sequence[Any], validation: Any, test: Any, error: Callable[..., float]) -> tuple[int, float]:
    best = int(np.argmin([error(model, validation) for model in models]))
    return best, error(models[best], test)


class _Errors(dict[str, float]):
    """Stands for a data set. It holds each model's error, and remembers which were measured."""

    measured: frozenset[str] = frozenset()


def look_up_error(model: str, data: _Errors) -> float:
    data.measured |= {model}
    return data[model]


def _draw_candidates(dice: Dice) -> tuple:
    models = dice.rng.permutation(list("abcdefg"[: dice.count()])).tolist()
    options = dice.pick((0.0, 0.1, 0.2, 0.3), (0.125, 0.121, 0.5, 1.0), (1.0, 2.0, 30.0))
    validation, test = (_Errors({model: dice.pick(*options) for model in models}) for _ in range(2))
    return models, validation, test, look_up_error


def _judge_choice(answer: tuple[int, float], models: list[str], validation: _Errors, test: _Errors, _: Any) -> Faults:
    best, reported = answer
    if best not in range(len(models)):
        yield "The first result must be a position in `models`."
    chosen = models[best]
    if validation[chosen] > min(validation.values()):
        yield f"You chose {chosen!r}, but another model has a lower validation error."
    if abs(reported - test[chosen]) > 1e-9:
        yield f"You chose {chosen!r}, so report its test error. A validation error is flattered by winning."
    if test.measured - {chosen}:
        yield "You measured other models on `test`. What is never measured can't sway the choice."


def leak_free_error(X: np.ndarray, y: np.ndarray, n_train: int, keep: int) -> float:
    return _error_after_choosing(X, y, n_train, keep, slice(n_train))


def _error_after_choosing(X: np.ndarray, y: np.ndarray, n_train: int, keep: int, rows: slice) -> float:
    kept = np.argsort(-np.abs(y[rows] @ X[rows]))[:keep]
    scores = X[n_train:, kept] @ (y[:n_train] @ X[:n_train, kept])
    return np.mean((scores > 0) != (y[n_train:] > 0))


def _draw_experiment(dice: Dice) -> tuple | None:
    n_train = dice.count()
    X = dice.numbers(n_train + dice.count(), dice.count(2))
    y = dice.signs(len(X))
    keep = dice.between(1, X.shape[1])
    w = y[:n_train] @ X[:n_train]
    order = np.argsort(-np.abs(w))
    has_tie = keep < len(w) and abs(w[order[keep - 1]]) - abs(w[order[keep]]) < 1e-6
    is_near_0 = np.abs(X[n_train:, order[:keep]] @ w[order[:keep]]).min() < 1e-6
    return None if has_tie or is_near_0 else (X, y, n_train, keep)


def paired_difference(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    mean, half = robust.mean_interval(first - second)
    return float(mean), float(half)


def _unpaired(first: np.ndarray, second: np.ndarray, combine: Solution) -> tuple[float, float]:
    return np.mean(first - second), combine(robust.mean_interval(first)[1], robust.mean_interval(second)[1])


def _normal_interval(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    return np.mean(first - second), 1.96 * np.std(first - second, ddof=1) / len(first) ** 0.5


def _population_interval(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    mean, half = paired_difference(first, second)
    return mean, half * (1 - 1 / len(first)) ** 0.5


def _draw_errors(dice: Dice) -> tuple:
    first, second = np.abs(dice.numbers(2, dice.count(2) + dice.pick(0, 0, 0, 30)))
    return first, second


SPECS = [
    Spec(
        delete_at_random,
        [Case(floats([1e-9, 2, 0, -3, 1, 0.5]), 5, np.random.default_rng(0))],
        _draw_rows,
        judge=_judge_damage,
        trial=_try_chance,
    ),
    Spec(
        error_curve,
        [
            Case(floats(1), 0.0, floats([0]), floats(-1), [0], delete_first_nonzeros, expect=[0]),
            Case(floats(1), 0.0, floats([0]), floats(1), [0], delete_first_nonzeros, expect=[1]),
        ],
        _draw_curve,
        {
            "That is the accuracy. Return the share of wrong predictions.": (
                lambda w, b, X, y, budgets, delete: 1 - error_curve(w, b, X, y, budgets, delete)
            ),
            "The deletions pile up. Start from the undamaged X for each budget.": (
                lambda w, b, X, y, budgets, delete: error_curve(w, b, X, y, np.cumsum(budgets).tolist(), delete)
            ),
            "The intercept is missing from the score.": (
                lambda w, b, X, y, budgets, delete: error_curve(w, 0, X, y, budgets, delete)
            ),
            "A score of exactly 0 predicts -1, and yours predicts +1.": (
                lambda w, b, X, y, budgets, delete: error_curve(w, b + 1e-9, X, y, budgets, delete)
            ),
            "A score of exactly 0 predicts -1. `np.sign` gives 0 there, which matches neither label.": (
                lambda w, b, X, y, budgets, delete: [np.mean(np.sign(delete(X, K) @ w + b) != y) for K in budgets]
            ),
        },
    ),
    Spec(tune, [], _draw_candidates, judge=_judge_choice),
    Spec(
        leak_free_error,
        [Case(floats([2, 1], [0, 1]), floats(1, -1), 1, 1, expect=0)],
        _draw_experiment,
        {
            "The leak is still there. Which lines read the labels of the test rows?": (
                lambda X, y, n_train, keep: _error_after_choosing(X, y, n_train, keep, slice(None))
            ),
            "Now the test rows alone choose the features. They must have no say.": (
                lambda X, y, n_train, keep: _error_after_choosing(X, y, n_train, keep, slice(n_train, None))
            ),
        },
    ),
    Spec(
        paired_difference,
        [Case(floats(10, 20, 30), floats(12, 21, 33), expect=(-2, 2.484138)), Case(floats(1, 5), floats(1, 5))],
        _draw_errors,
        {
            "The sign is reversed. Take first minus second.": lambda first, second: paired_difference(second, first),
            "That interval still holds the splits' differences in difficulty. Cancel those first.": [
                partial(_unpaired, combine=combine) for combine in (np.hypot, np.add)
            ],
            "With few repeats, 1.96 standard errors are too few. Take the factor from Student's t.": _normal_interval,
            "`np.std` divides by n unless you pass `ddof=1`.": _population_interval,
        },
    ),
]
