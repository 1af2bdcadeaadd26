"""Checks for chapter 10."""

import itertools
from collections.abc import Callable, Iterable

import numpy as np

from fairdrop.exercises.definition import Case, EndlessLoop, Exercise, Faults
from fairdrop.exercises.display import as_typed
from fairdrop.exercises.sampling import Sampler, floats

from .ch07_deletion_game import damage, sample_examples, worst_deletion

Deletion = tuple[int, ...]


def multiclass_loss(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> float:
    return max(0, np.delete(_per_rival(W, b, x, label, K), label).max())


def _per_rival(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> np.ndarray:
    """1 - lead + damage against each class, the true one included."""
    leads = (W[label] - W) @ x + b[label] - b
    return 1 - leads + [damage((W[label] - w) * x, K) for w in W]


def _ignores_the_rival(W: np.ndarray, b: np.ndarray, x: np.ndarray, label: int, K: int) -> float:
    return max(0, np.delete(_per_rival(W, b, x, label, 0), label).max() + damage(W[label] * x, K))


def _sample_classes(sampler: Sampler) -> tuple:
    W = sampler.numbers(sampler.count(2), sampler.count())
    b = sampler.numbers(len(W))
    x = sampler.numbers(W.shape[1])
    label = sampler.pick(sampler.between(0, len(W) - 1), int(np.argmax(W @ x + b)))
    return W, b, x, label, sampler.budget(len(x))


def cutting_planes(
    train: Callable[[list[Deletion]], tuple[np.ndarray, float]],
    attack: Callable[[np.ndarray], tuple[Deletion, float]],
    gap: float,
) -> np.ndarray:
    sets: list[Deletion] = []
    while True:
        model, lower = train(sets)
        worst, upper = attack(model)
        if upper - lower <= gap:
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
            raise EndlessLoop("The loop goes on and on. Does the list keep every set, and can the stopping rule fire?")


class _Learner(_Player):
    def __call__(self, sets: Iterable[Deletion]) -> tuple[np.ndarray, float]:
        self.count_call()
        worst = self.losses[:, [0, *(column for (column,) in sets)]].max(axis=1)
        return floats(worst.argmin()), worst.min() - 1e-9  # like a solver's, the lower bound is never quite exact

    def __repr__(self) -> str:
        return f"picks a model, which is a row number from 0; each column is a set: {as_typed(self.losses)}"


class _Adversary(_Player):
    def __call__(self, model: np.ndarray) -> tuple[Deletion, float]:
        self.count_call()
        losses = self.losses[int(model[0])]
        return (int(losses.argmax()),), losses.max()

    def __repr__(self) -> str:
        return "picks that row's worst column"


def _game(losses: np.ndarray, gap: float) -> tuple[_Learner, _Adversary, float]:
    return _Learner(losses), _Adversary(losses), gap


def _sample_game(sampler: Sampler) -> tuple:
    losses = sampler.rng.integers(1, 10, (sampler.count(2), sampler.count(2))) * sampler.pick(1, 1, 0.01, 100)
    losses[:, 0] //= 2
    return _game(losses, sampler.pick(0.001, 0.001, 1.5))


def _judge_model(model: np.ndarray, train: _Learner, attack: _Adversary, gap: float) -> Faults:
    objectives = train.losses.max(axis=1)
    if model[0] not in range(len(objectives)):
        yield "Return a model just as `train` gave it."
    mine = objectives[int(model[0])]
    if mine > objectives.min() + gap:
        yield (
            f"That model's worst loss is {mine:g}, which is more than `gap` above another's {objectives.min():g}. "
            "A model is proved good enough only when its own upper bound, minus a lower bound, is at most `gap`."
        )
    needed = _game(train.losses, gap)
    cutting_planes(*needed)
    if attack.calls > needed[1].calls + 1:
        yield f"The model is good enough, but you attacked {attack.calls} times, and {needed[1].calls} would prove it."


def deletion_counts(w: np.ndarray, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    return np.sum([worst_deletion(t, K) for t in y[:, None] * w * X], axis=0)


def _sample_counting(sampler: Sampler) -> tuple:
    w, _, X, y = sample_examples(sampler)
    return w, X, y, sampler.pick(1, sampler.budget(len(w)))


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
    return _entropy(y) - sum(np.mean(group) * _entropy(y[group]) for group in (present, ~present))


def _entropy(y: np.ndarray) -> float:
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return float(-shares @ np.log2(shares))


def _sample_feature(sampler: Sampler) -> tuple:
    n = sampler.count(2) + sampler.size
    return sampler.signs(n) > 0, sampler.signs(n)


_W = floats([2, 1, 0], [0, 1, 1], [1, -1, 0])
_y = floats(1, 1, -1, -1)

EXERCISES = [
    Exercise(
        stand_in=multiclass_loss,
        fixed_cases=[
            Case(np.eye(2), np.zeros(2), floats(1, 0.5), 0, 0, expect=0.5,
                 rule="With K = 0, the loss is how far the true class's lead over its rival falls short of 1: "
                      "here 1 − 0.5."),
            Case(3 * _W, np.zeros(3), np.ones(3), 0, 0, expect=0,
                 rule="The loss is 0 once every lead is 1 or more, as 3 and 9 are. "
                      "The true class is not its own rival."),
            Case(np.eye(2), floats(1, 0.5), floats(1, 1), 1, 0, expect=1.5,
                 rule="A lead includes the true class's intercept minus the rival's. Here the true class is row 1, "
                      "and its lead is 0 + 0.5 − 1."),
            Case(_W[:2], np.zeros(2), np.ones(3), 0, 3, expect=2,
                 rule="The adversary deletes up to K positive contributions to the lead, which are (2, 0, −1) here. "
                      "So the loss is 1 − lead + damage = 1 − 1 + 2."),
            Case(floats([3, 1], [0, 2], [2.5, 0.5]), np.zeros(3), np.ones(2), 0, 1, expect=2,
                 rule="Each rival has its own lead and its own worst deletion, and the largest loss counts. "
                      "Here the losses are 1 − 2 + 3 and 1 − 1 + 0.5."),
            Case(_W, floats(1, 0, 2), floats(1, -2, 3), 1, 2,
                 rule="The true class may be any row. Every other row is a rival, with its own intercept, "
                      "and contributions that keep the signs of x."),
            Case(np.ones((2, 2)), np.zeros(2), np.ones(2), 0, 1, expect=1,
                 rule="A class with the same weights as the true class is still a rival. Here the lead over it is 0."),
        ],
        sample_arguments=_sample_classes,
        mistakes={
            "The loss never falls below 1, because the true class counts as its own rival. Leave it out.": (
                lambda W, b, x, label, K: _per_rival(W, b, x, label, K).max()
            ),
            "You add up the rivals' losses. Only the most dangerous rival counts: take the largest.": (
                lambda W, b, x, label, K: np.delete(_per_rival(W, b, x, label, K), label).clip(0).sum()
            ),
            "The damage depends on the rival. A contribution is (W[label] - W[rival]) * x.": _ignores_the_rival,
        },
        package_functions=["worst_margins"],
    ),
    Exercise(
        stand_in=cutting_planes,
        fixed_cases=[
            # Each model but the last has a weakness of its own, so this takes 120 rounds.
            Case(*_game(np.arange(120.0)[:, None] + 200 * np.eye(120, k=1), 0.001)),
            # The second model is worse than the first, yet its lower bound is within `gap` of the first's upper one.
            Case(*_game(floats([0, 3, 0], [2, 2, 9]), 1.5)),
        ],
        sample_arguments=_sample_game,
        judge_answer=_judge_model,
        random_cases=60,
    ),
    Exercise(
        stand_in=deletion_counts,
        fixed_cases=[
            Case(floats(1, 4, 2), floats([3, 1, 1]), floats(1), 2, expect=[1, 1, 0],
                 rule="Every feature gets a count, even if it is 0. An example adds 1 for each of its K largest "
                      "contributions, which are the 4 and the 3 of (3, 4, 2)."),
            Case(floats(2, 1), floats([1, -1]), floats(-1), 1, expect=[0, 1],
                 rule="A contribution is y w_j x_j, with its sign and its label: here (−2, 1)."),
            Case(floats(2, 1, -1), floats([-1, 0, -1]), floats(1), 4, expect=[0, 0, 1],
                 rule="Only contributions above 0 are deleted, however large K is. Here they are (−2, 0, 1)."),
            Case(floats(2, 1), floats([1, 1], [1, 0], [0, 1]), np.ones(3), 1, expect=[2, 1],
                 rule="Each example has its own K deletions, and the counts add up over the examples."),
            Case(floats(2, 1), floats([1, 1]), floats(1), 0, expect=[0, 0], rule="With K = 0, nothing is deleted."),
            Case(np.ones(3), floats([2, 2, 1]), floats(1), 1,
                 rule="If contributions tie, just enough of them go to make K deletions. "
                      "Any choice among them will do."),
        ],
        sample_arguments=_sample_counting,
        mistakes={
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
        judge_answer=_judge_counts,
    ),
    Exercise(
        stand_in=information_gain,
        fixed_cases=[
            Case(_y > 0, _y, expect=1,
                 rule="The gain is the labels' entropy, minus what is left within the examples that have the feature "
                      "and those that lack it. Here that is 1 − 0 bits."),
            Case(np.array([True, False, True, False]), _y, expect=0,
                 rule="What is left is a weighted mean of the entropies of the two groups' labels. "
                      "Here each group is an even split, so all of the 1 bit is left."),
            Case(_y > 0, floats(1, -1, -1, -1), expect=1.5 - 0.75 * np.log2(3),
                 rule="The gain starts from the entropy of these labels, which is 0.81 bits for one in four. "
                      "What is left is (1 + 0) / 2 bits."),
            Case(np.arange(4) < 1, _y, expect=1.5 - 0.75 * np.log2(3),
                 rule="Each group's entropy is weighted by its own share of the examples: 1 − (¼ × 0 + ¾ × 0.92)."),
            Case(np.full(4, True), _y, expect=0,
                 rule="A group may be empty, and then has no weight. A feature that never varies gains nothing."),
        ],
        sample_arguments=_sample_feature,
        mistakes={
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
]  # fmt: skip
