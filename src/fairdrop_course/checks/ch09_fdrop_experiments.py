"""Checks for chapter 09."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults, Solution
from fairdrop.exercises.display import as_typed
from fairdrop.exercises.sampling import Sampler, floats

from .ch07_deletion_game import sample_examples

Delete = Callable[[np.ndarray, int], np.ndarray]


def delete_at_random(X: np.ndarray, K: int, rng: np.random.Generator) -> np.ndarray:
    lottery = np.full(X.shape, -1.0)
    lottery[X != 0] = rng.random(np.count_nonzero(X))
    ranks = np.argsort(-lottery).argsort()
    return np.where(ranks < K, 0.0, X)


def _sample_rows(sampler: Sampler) -> tuple:
    X = sampler.numbers(sampler.count(), sampler.count(2))
    X *= sampler.rng.random(X.shape) < 0.8
    return X, sampler.budget(X.shape[1]), np.random.default_rng(sampler.between(0, 99))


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


def _judge_randomness(delete: Solution) -> Faults:
    row = floats(1, 0, -2, 0.5, 3)
    X = np.tile(row, (1200, 1))
    setting = f"\n  X = 1,200 copies of the row {as_typed(row)};  K = 2"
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
        drawn = f"You drew {len(ways)}, with counts {as_typed(counts)}."
        yield f"Each of 6 pairs should go about 200 times. {drawn}{setting}"


def error_curve(
    w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, budgets: Sequence[int], delete: Delete
) -> np.ndarray:
    return np.array([np.mean((delete(X, K) @ w + b > 0) != (y > 0)) for K in budgets])


def delete_first_nonzeros(X: np.ndarray, K: int) -> np.ndarray:
    return X * ((X != 0).cumsum(axis=1) > K)


def _sample_curve(sampler: Sampler) -> tuple | None:
    w, b, X, y = sample_examples(sampler)
    budgets = [sampler.budget(len(w)) for _ in range(sampler.between(1, 4))]
    nearest_to_0 = min(np.abs(delete_first_nonzeros(X, K) @ w + b).min() for K in budgets)
    is_clear = sampler.is_whole or nearest_to_0 > 1e-6  # with decimals, rounding would decide a tie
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


def _sample_candidates(sampler: Sampler) -> tuple:
    models = sampler.rng.permutation(list("abcdefg"[: sampler.count()])).tolist()
    options = sampler.pick((0.0, 0.1, 0.2, 0.3), (0.125, 0.121, 0.5, 1.0), (1.0, 2.0, 30.0))
    validation, test = (_Errors({model: sampler.pick(*options) for model in models}) for _ in range(2))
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


def _error_after_choosing(X: np.ndarray, y: np.ndarray, n_train: int, keep: int, rows: slice, low: int = -1) -> float:
    kept = np.argsort(-np.abs(y[rows] @ X[rows]))[:keep]
    scores = X[n_train:, kept] @ (y[:n_train] @ X[:n_train, kept])
    return np.mean(np.where(scores > 0, 1, low) != y[n_train:])


def _sample_experiment(sampler: Sampler) -> tuple | None:
    n_train = sampler.count()
    X = sampler.numbers(n_train + sampler.count(), sampler.count(2))
    y = sampler.signs(len(X))
    keep = sampler.between(1, X.shape[1])
    w = y[:n_train] @ X[:n_train]
    order = np.argsort(-np.abs(w))
    has_tie = keep < len(w) and abs(w[order[keep - 1]]) - abs(w[order[keep]]) < 1e-6
    is_near_0 = np.abs(X[n_train:, order[:keep]] @ w[order[:keep]]).min() < 1e-6
    return None if has_tie or is_near_0 else (X, y, n_train, keep)


def paired_difference(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    from fairdrop.robust import mean_interval

    mean, half = mean_interval(first - second)
    return float(mean), float(half)


def _unpaired(first: np.ndarray, second: np.ndarray, combine: Solution) -> tuple[float, float]:
    halves = [paired_difference(errors, 0 * errors)[1] for errors in (first, second)]
    return np.mean(first - second), combine(*halves)


def _normal_interval(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    return np.mean(first - second), 1.96 * np.std(first - second, ddof=1) / len(first) ** 0.5


def _population_interval(first: np.ndarray, second: np.ndarray) -> tuple[float, float]:
    mean, half = paired_difference(first, second)
    return mean, half * (1 - 1 / len(first)) ** 0.5


def _sample_errors(sampler: Sampler) -> tuple:
    first, second = np.abs(sampler.numbers(2, sampler.count(2) + sampler.pick(0, 0, 0, 30)))
    return first, second


EXERCISES = [
    Exercise(
        stand_in=delete_at_random,
        fixed_cases=[Case(floats([1e-9, 2, 0, -3, 1, 0.5]), 5, np.random.default_rng(0))],
        sample_arguments=_sample_rows,
        judge_answer=_judge_damage,
        judge_function=_judge_randomness,
        package_functions=["delete_random"],
    ),
    Exercise(
        stand_in=error_curve,
        fixed_cases=[
            Case(floats(1), 0.0, floats([1], [-1], [2]), floats(1, -1, -1), [0], delete_first_nonzeros, expect=[1 / 3],
                 rule="Each budget gets the share of all the rows whose prediction, +1 or −1, is not their label. "
                      "Here only the last of the three is wrong."),
            Case(floats(1), -2.0, floats([1], [3]), floats(-1, 1), [0], delete_first_nonzeros, expect=[0],
                 rule="The score is w·x + b, intercept included: here −1 and 1, so both rows are right."),
            Case(np.ones(3), -0.5, floats([3, -2, 1]), floats(1), [0, 1, 2], delete_first_nonzeros, expect=[0, 1, 0],
                 rule="Each budget K is scored on what `delete` makes of the undamaged X. The scores here are 1.5, "
                      "−1.5 and 0.5."),
            Case(np.ones(3), -0.5, floats([3, -2, 1]), floats(1), [1, 1, 0], delete_first_nonzeros, expect=[1, 1, 0],
                 rule="There is one error for each entry of `budgets`, in the order given, repeats included."),
            Case(floats(1), 0.0, floats([0]), floats(-1), [0], delete_first_nonzeros, expect=[0],
                 rule="A score of exactly 0 predicts −1, so it is right for a label of −1."),
            Case(floats(1), 0.0, floats([0]), floats(1), [0], delete_first_nonzeros, expect=[1],
                 rule="A score of exactly 0 predicts −1, so it is wrong for a label of +1."),
        ],
        sample_arguments=_sample_curve,
        mistakes={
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
        package_functions=["error_rates"],
    ),
    Exercise(stand_in=tune, fixed_cases=[], sample_arguments=_sample_candidates, judge_answer=_judge_choice),
    Exercise(
        stand_in=leak_free_error,
        fixed_cases=[
            Case(floats([2, 1], [-2, -1], [1, -1.5], [-1, 0], [0, 1]), floats(1, -1, 1, 1, 1), 2, 2, expect=1 / 3,
                 rule="The weights are the mean of y x over the training rows, here (2, 1). "
                      "The error is the share of the rows from `n_train` on that they get wrong."),
            Case(floats([1, -2], [3, 1]), floats(1, -1), 1, 1, expect=0,
                 rule="Only the `keep` features whose agreement is largest in size are used, "
                      "and a weight keeps its sign. Here the −2 beats the 1."),
            Case(floats([2, 1], [-3, 9]), floats(1, 1), 1, 1, expect=1,
                 rule="No row from `n_train` on has any say in the features or the weights. "
                      "Here row 0 alone chooses feature 0, and gives it a weight of 2."),
            Case(floats([1, 0], [1, 0], [0, 3], [1, -1]), np.ones(4), 3, 1, expect=1,
                 rule="All the first `n_train` rows choose the features. Here their agreements are 2/3 and 1."),
            Case(floats([2, 1], [0, 1]), floats(1, -1), 1, 1, expect=0,
                 rule="A score of exactly 0 predicts −1, as it does in your colleague's classifier."),
        ],
        sample_arguments=_sample_experiment,
        mistakes={
            "The leak is still there. Which lines read the labels of the test rows?": (
                lambda X, y, n_train, keep: _error_after_choosing(X, y, n_train, keep, slice(None))
            ),
            "Now the test rows alone choose the features. They must have no say.": (
                lambda X, y, n_train, keep: _error_after_choosing(X, y, n_train, keep, slice(n_train, None))
            ),
            "Your predictions are 0 and 1, but the labels are −1 and +1.": (
                lambda X, y, n_train, keep: _error_after_choosing(X, y, n_train, keep, slice(n_train), low=0)
            ),
        },
    ),
    Exercise(
        stand_in=paired_difference,
        fixed_cases=[
            Case(floats(3, 5, 9), floats(1, 3, 7), expect=(2, 0),
                 rule="Both results come from the differences, first minus second, split by split. "
                      "Here every one is 2, so the mean is 2 and the half-width is 0."),
            Case(floats(10, 20, 30), floats(12, 21, 33), expect=(-2, 2.484138),
                 rule="The half-width is Student's t for 0.975 and n − 1, "
                      "times the differences' standard deviation (`ddof=1`) over √n. Here that is 4.30 × 1 / √3."),
            Case(floats(1, 5, 3), floats(2, 4, 3), expect=(0, 2.484138),
                 rule="The differences keep their signs, and may average to 0. Here they are −1, 1 and 0, "
                      "with a standard deviation of 1."),
            Case(floats(1, 5), floats(0, 2), expect=(2, 12.706205),
                 rule="The factor depends on the number of splits: for two, it is 12.7, "
                      "and the standard error here is 1."),
            Case(floats(1, 5), floats(1, 5), expect=(0, 0),
                 rule="If the methods never differ, the mean and the half-width are both 0."),
            Case(np.arange(31.0) % 2, np.zeros(31),
                 rule="The same formula holds however many splits there are, and even if one method never varies. "
                      "For 31 splits, Student's t is 2.04."),
        ],
        sample_arguments=_sample_errors,
        mistakes={
            "The sign is reversed. Take first minus second.": lambda first, second: paired_difference(second, first),
            "That interval still holds the splits' differences in difficulty. Cancel those first.": [
                partial(_unpaired, combine=combine) for combine in (np.hypot, np.add)
            ],
            "With few repeats, 1.96 standard errors are too few. Take the factor from Student's t.": _normal_interval,
            "`np.std` divides by n unless you pass `ddof=1`.": _population_interval,
        },
    ),
]  # fmt: skip
