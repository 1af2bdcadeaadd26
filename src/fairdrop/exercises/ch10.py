"""Checks for chapter 10."""

import itertools
from collections.abc import Callable, Iterable

import numpy as np

from .. import robust
from .ch07 import damage, draw_examples, worst_deletion
from .dice import Dice, floats
from .display import text
from .spec import Case, Faults, Spec, Stopped

Deletion = tuple[int, ...]


def multiclass_loss(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> float:
    return max(0, 1 - robust.worst_margins(W, b, x[None], [label], K)[0])


def _per_rival(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> np.ndarray:
    """1 - lead + damage against each class, the true one included."""
    leads = (W[label] - W) @ x + b[label] - b
    return 1 - leads + [damage((W[label] - w) * x, K) for w in W]


def _ignores_the_rival(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> float:
    return max(0, np.delete(_per_rival(W, b, x, label, 0), label).max() + damage(W[label] * x, K))


def _draw_classes(dice: Dice) -> tuple:
    W = dice.numbers(dice.count(2), dice.count())
    b = dice.numbers(len(W))
    x = dice.numbers(W.shape[1])
    label = dice.pick(dice.between(0, len(W) - 1), int(np.argmax(W @ x + b)))
    return W, b, x, label, dice.budget(len(x))


def cutting_planes(
    train: Callable[[list[Deletion]], tuple[np.ndarray, float]],
    attack: Callable[[np.ndarray], tuple[Deletion, float]],
    gap: float,
) -> np.ndarray:
    sets: list[Deletion] = []
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        if ceiling - floor <= gap:
            return model
        sets.append(worst)


class _Player:
    """One side of a small game. `losses` has a row for each model, and a column for each set; the first is empty."""

    def __init__(self, losses: np.ndarray) -> None:
        self.losses = losses
        self.calls = 0

    def count_call(self) -> None:
        self.calls += 1
        if self.calls > 4 * self.losses.shape[1]:
            raise Stopped("The loop goes on and on. Does the list keep every set, and can the stopping rule fire?")


class _Learner(_Player):
    def __call__(self, sets: Iterable[Deletion]) -> tuple[np.ndarray, float]:
        self.count_call()
        worst = self.losses[:, [0, *(column for (column,) in sets)]].max(axis=1)
        return floats(worst.argmin()), worst.min() - 1e-9  # like a solver's, the floor is never quite exact

    def __repr__(self) -> str:
        return f"picks a model, which is a row number from 0; each column is a set: {text(self.losses)}"


class _Adversary(_Player):
    def __call__(self, model: np.ndarray) -> tuple[Deletion, float]:
        self.count_call()
        losses = self.losses[int(model[0])]
        return (int(losses.argmax()),), losses.max()

    def __repr__(self) -> str:
        return "picks that row's worst column"


def _game(losses: np.ndarray, gap: float) -> tuple[_Learner, _Adversary, float]:
    return _Learner(losses), _Adversary(losses), gap


def _draw_game(dice: Dice) -> tuple:
    losses = dice.rng.integers(1, 10, (dice.count(2), dice.count(2))) * dice.pick(1, 1, 0.01, 100)
    losses[:, 0] //= 2
    return _game(losses, dice.pick(0.001, 0.001, 1.5))


def _judge_model(model: np.ndarray, train: _Learner, attack: _Adversary, gap: float) -> Faults:
    objectives = train.losses.max(axis=1)
    if model[0] not in range(len(objectives)):
        yield "Return a model just as `train` gave it."
    mine = objectives[int(model[0])]
    if mine > objectives.min() + gap:
        yield f"That model's worst loss is {mine:g}, which is more than `gap` above another's {objectives.min():g}."
    needed = _game(train.losses, gap)
    cutting_planes(*needed)
    if attack.calls > needed[1].calls + 1:
        yield f"The model is good enough, but you attacked {attack.calls} times, and {needed[1].calls} would prove it."


def deletion_counts(w: np.ndarray, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    return robust.deletion_counts(w, X, y, K)


def _draw_counting(dice: Dice) -> tuple:
    w, _, X, y = draw_examples(dice)
    return w, X, y, dice.pick(1, dice.budget(len(w)))


def _judge_counts(counts: np.ndarray, w: np.ndarray, X: np.ndarray, y: np.ndarray, K: int) -> Faults:
    """Where contributions tie, the adversary may delete any of them."""
    features = np.arange(len(w))
    possible = {(0,) * len(w)}
    for t in y[:, None] * w * X:
        choices = itertools.combinations(features[t > 0], min(K, np.sum(t > 0)))
        worst = [np.isin(features, choice) for choice in choices if t[list(choice)].sum() > damage(t, K) - 1e-9]
        possible = {tuple(so_far + alpha) for so_far in possible for alpha in worst}
    if tuple(counts) not in possible:
        yield "No worst deletions give those counts, however their ties are broken."


def information_gain(present: np.ndarray, y: np.ndarray) -> float:
    return robust.information_gain(present[:, None], y)[0]


def _entropy(y: np.ndarray) -> float:
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return float(-shares @ np.log2(shares))


def _draw_feature(dice: Dice) -> tuple:
    n = dice.count(2) + dice.size
    return dice.signs(n) > 0, dice.signs(n)


_W = floats([2, 1, 0], [0, 1, 1], [1, -1, 0])
_y = floats(1, 1, -1, -1)

SPECS = [
    Spec(
        multiclass_loss,
        [Case(_W, np.zeros(3), np.ones(3), 0, 1, expect=2), Case(3 * _W, np.zeros(3), np.ones(3), 0, 0, expect=0)],
        _draw_classes,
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
        cutting_planes,
        [
            # Each model but the last has a weakness of its own, so this takes 120 rounds.
            Case(*_game(np.arange(120.0)[:, None] + 200 * np.eye(120, k=1), 0.001)),
            # The second model is worse than the first, and yet its floor comes within the gap of the first's ceiling.
            Case(*_game(floats([0, 3, 0], [2, 2, 9]), 1.5)),
        ],
        _draw_game,
        judge=_judge_model,
        draws=60,
    ),
    Spec(
        deletion_counts,
        [Case(floats(2, 1, -1), floats([1, 1, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]), _y, 1, expect=[1, 1, 1])],
        _draw_counting,
        {
            "The labels are missing. A contribution is y w_j x_j.": (
                lambda w, X, y, K: sum(worst_deletion(t, K) for t in w * X)
            ),
            "With K = 0 you count everything useful: the slice `[-0:]` is the whole array.": (
                lambda w, X, y, K: deletion_counts(w, X, y, K or len(w))
            ),
            "You count the damage that each feature's loss does. Count the deletions themselves.": (
                lambda w, X, y, K: sum(worst_deletion(t, K) * t for t in y[:, None] * w * X)
            ),
        },
        judge=_judge_counts,
    ),
    Spec(
        information_gain,
        [Case(_y > 0, _y, expect=1), Case(np.array([True, False, True, False]), _y, expect=0)],
        _draw_feature,
        {
            "That is the uncertainty that is left. Subtract it from the uncertainty before.": (
                lambda present, y: _entropy(y) - information_gain(present, y)
            ),
            "The two groups count equally. Weight each group's entropy by its share of the examples.": (
                lambda present, y: _entropy(y) - (_entropy(y[present]) + _entropy(y[~present])) / 2
            ),
            "That is in natural logarithms. Bits need `np.log2`.": (
                lambda present, y: information_gain(present, y) * np.log(2)
            ),
            "You start from 1 bit, which is the labels' entropy only for an even split in two.": (
                lambda present, y: 1 - _entropy(y) + information_gain(present, y)
            ),
        },
    ),
]
