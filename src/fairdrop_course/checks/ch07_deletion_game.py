"""Checks for chapter 07."""

import itertools
from collections.abc import Iterable

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.display import as_typed
from fairdrop.exercises.sampling import Sampler, floats

# Any of these does the work of several exercises of chapters 7 and 8.
ADVERSARY_FUNCTIONS = ["worst_deletion", "delete_worst", "worst_margins", "worst_case_hinge"]


def hinge_loss(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - y * (X @ w + b))


def sample_examples(sampler: Sampler) -> tuple[np.ndarray, float, np.ndarray, np.ndarray]:
    """w, b, X and y."""
    X = sampler.numbers(sampler.count(), sampler.count())
    return sampler.numbers(X.shape[1]), sampler.number(), X, sampler.signs(len(X))


def _best_subset(t: np.ndarray, sizes: Iterable[int]) -> float:
    return max(sum(subset) for size in sizes for subset in itertools.combinations(t, size))


def damage_by_brute_force(t: np.ndarray, K: int) -> float:
    return _best_subset(t, range(K + 1))


def sample_contributions(sampler: Sampler) -> tuple[np.ndarray, int]:
    t = sampler.numbers(sampler.count(2))
    return t, sampler.budget(len(t))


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


def _sample_margin(sampler: Sampler) -> tuple | None:
    t = sampler.numbers(sampler.count(2))
    margin = sampler.between(-1, 2 * sampler.size + 1) + sampler.pick(0, 0, 0.5)
    is_near_tie = breaking_point(t, margin - 1e-6) != breaking_point(t, margin + 1e-6)
    return None if is_near_tie and not sampler.is_whole else (t, margin)  # with decimals, rounding would decide a tie


def worst_case_hinge(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    return np.maximum(0, 1 - y * (X @ w + b) + _damages(y[:, None] * w * X, K))


def _damages(contributions: np.ndarray, K: int) -> np.ndarray:
    return np.array([damage(t, K) for t in contributions])


def _sample_attack(sampler: Sampler) -> tuple:
    w, b, X, y = sample_examples(sampler)
    return w, b, X, y, sampler.pick(1, sampler.budget(len(w)))


def safest_weights(x: np.ndarray, K: int) -> np.ndarray:
    def level(size: int) -> np.ndarray:
        """Equal contributions from the largest `size` features."""
        w = np.divide(1, x, out=np.zeros(len(x)), where=largest(np.abs(x), size) > 0)
        return w / np.abs(w).sum()

    return max(map(level, range(1, np.count_nonzero(x) + 1)), key=lambda w: _margin_left(w, x, K))


def _margin_left(w: np.ndarray, x: np.ndarray, K: int) -> float:
    return w @ x - damage(w * x, K)


def _sample_example(sampler: Sampler) -> tuple | None:
    x = sampler.numbers(sampler.count(2))
    return (x, sampler.between(0, int(np.count_nonzero(x)) - 1)) if x.any() else None


def _judge_safety(w: np.ndarray, x: np.ndarray, K: int) -> Faults:
    if abs(np.abs(w).sum() - 1) > 1e-4:
        yield f"The sizes of the weights add up to {np.abs(w).sum():.4g}, and not to 1."
    best = _margin_left(safest_weights(x, K), x, K)
    left = _margin_left(w, x, K)
    if left < best - 1e-4 * np.abs(x).max():
        yield f"The worst deletion leaves a margin of {as_typed(left)}, and {as_typed(best)} is possible."


_T = floats(0.5, -2, 3, 1)
_W = floats(2, 1)
_X = floats([1, 1], [0.25, 0], [1, -1])
_Y = floats(1, 1, -1)

EXERCISES = [
    Exercise(
        stand_in=hinge_loss,
        fixed_cases=[
            Case(_W, 0.0, floats([0.25, 0]), floats(1), expect=[0.5],
                 rule="Each row's loss is how far its margin falls short of 1, even if it is classified rightly: "
                      "1 − 0.5."),
            Case(_W, 0.0, _X[:2], _Y[:2], expect=[0, 0.5],
                 rule="Each row has its own loss, which is 0 once its margin reaches 1. "
                      "The margins here are 3 and 0.5."),
            Case(_W, 0.0, floats([1, 0]), floats(-1), expect=[3],
                 rule="The margin is the label, −1 or +1, times the score, and the loss has no upper limit: "
                      "1 − (−2) = 3."),
            Case(_W, 1.0, floats([1, 0]), floats(-1), expect=[4],
                 rule="The label multiplies the whole score w·x + b, intercept included: "
                      "the margin is −1 × (2 + 1) = −3."),
            Case(_W, 1.0, floats([0, -1], [0, 0], [1, -2.5]), _Y, expect=[1, 0, 1.5],
                 rule="The same max(0, 1 − margin) holds for every row, even at a margin of exactly 0 or 1. "
                      "The margins here are 0, 1 and −0.5."),
        ],
        sample_arguments=sample_examples,
        mistakes={
            "A margin above 1 gives you a negative loss. Cut it off at 0.": lambda w, b, X, y: 1 - y * (X @ w + b),
            "The labels are missing. The margin is y times the score.": lambda w, b, X, y: hinge_loss(w, b, X, y**2),
            "The intercept is missing: the score is w·x + b.": lambda w, b, X, y: hinge_loss(w, 0, X, y),
        },
        package_functions=ADVERSARY_FUNCTIONS,
    ),
    Exercise(
        stand_in=damage_by_brute_force,
        fixed_cases=[
            Case(floats(3, 1, 2), 2, expect=5,
                 rule="The damage is the largest sum of up to K entries, wherever they stand: here 3 + 2."),
            Case(floats(3, -2, -4), 2, expect=3,
                 rule="An entry keeps its sign, and fewer than K may be taken. Here the 3 alone is best."),
            Case(floats(-1, -2), 1, expect=0, rule="Taking no entries is a choice too, and its sum is 0."),
            Case(floats(2, 1), 0, expect=0, rule="With K = 0, the only choice is to take nothing, and its sum is 0."),
            Case(floats(2, 1), 3, expect=3,
                 rule="K may be len(t) or more, and then all the entries may be taken, once each."),
            Case(floats(2, 2, 1), 2, expect=4,
                 rule="Equal entries are separate features, and each of them may be taken."),
        ],
        sample_arguments=sample_contributions,
        mistakes={
            "You delete exactly K features, even ones whose loss helps the classifier. Try every size from 0 to K.": [
                lambda t, K: _best_subset(t, [K]),
                lambda t, K: _best_subset(t, [min(K, len(t))]),
            ],
            "You always delete something. Deleting nothing is allowed too, and does a damage of 0.": (
                lambda t, K: _best_subset(t, range(1, K + 1))
            ),
            "You stop at K - 1 features. `range(K)` leaves out K.": lambda t, K: _best_subset(t, range(max(K, 1))),
        },
        package_functions=ADVERSARY_FUNCTIONS,
    ),
    Exercise(
        stand_in=worst_deletion,
        fixed_cases=[
            Case(_T, 2, expect=[0, 0, 1, 1],
                 rule="α has a 1 in the places of the K largest contributions, by signed value: here the 3 and the 1."),
            Case(floats(2, 1, 3), 1, expect=[0, 0, 1],
                 rule="α is in the order of t. `np.argsort` gives the place of each rank, not the rank of each place."),
            Case(floats(2, 1), 0, expect=[0, 0], rule="With K = 0, nothing is deleted."),
            Case(floats(1, 2, 3), 4, expect=[1, 1, 1],
                 rule="K may be more than len(t), and then every positive contribution goes."),
            Case(floats(0.0001, -1, 0), 3, expect=[1, 0, 0],
                 rule="A contribution is deleted only if it is above 0, however slightly, even with budget to spare."),
            Case(floats(2, 2, 2), 2,
                 rule="If contributions tie, just enough of them go to make K deletions. "
                      "Any choice among them will do."),
        ],
        sample_arguments=sample_contributions,
        mistakes={
            "With K = 0 you delete everything useful: the slice `[-0:]` is the whole array.": (
                lambda t, K: worst_deletion(t, K or len(t))
            )
        },
        judge_answer=_judge_deletion,
        package_functions=ADVERSARY_FUNCTIONS,
    ),
    Exercise(
        stand_in=breaking_point,
        fixed_cases=[
            Case(floats(1, 3, 2), 4, expect=2,
                 rule="The answer counts the deletions, largest first, until the margin is 0 or below. "
                      "Here it goes from 4 to 1 to −1, which takes 2."),
            Case(floats(1, 2), 2.5, expect=2,
                 rule="It may take every feature to break an example, so K can be as large as len(t)."),
            Case(floats(3, -2, 1, -2, -2), 3.5, expect=2,
                 rule="A negative contribution is never deleted, so it takes nothing from the damage: "
                      "3 + 1 is enough."),
            Case(_T, 4.5, expect=3, rule="A margin of exactly 0 is broken, and here 4.5 − 3 − 1 − 0.5 = 0."),
            Case(_T, 5, expect=np.inf,
                 rule="If all the positive contributions together, here 4.5, fall short of the margin, "
                      "the answer is ∞."),
            Case(_T, 0, expect=0,
                 rule="An example whose margin is 0 or below is broken already, and needs 0 deletions."),
            Case(floats(-1, -2), -1, expect=0,
                 rule="An example that is broken already needs 0 deletions, even if no contribution is positive."),
        ],
        sample_arguments=_sample_margin,
        mistakes={"A margin of exactly 0 counts as broken.": lambda t, margin: breaking_point(t, margin + 1e-9)},
    ),
    Exercise(
        stand_in=worst_case_hinge,
        fixed_cases=[
            Case(_W, 0.0, floats([1, 0.5]), floats(1), 1, expect=[0.5],
                 rule="Each row's loss is the hinge loss of the margin left by its worst deletion. "
                      "Here the contributions are 2 and 0.5, the 2 goes, and the loss is 1 − 0.5."),
            Case(_W, 0.0, floats([0.25, 0.25]), floats(1), 0, expect=[0.25],
                 rule="With K = 0, nothing is deleted, and the loss is the plain hinge loss."),
            Case(_W, 0.0, floats([1, -1]), floats(-1), 1, expect=[3],
                 rule="A contribution is y w_j x_j, with the true label, even if the example is wrong already. "
                      "Here they are −2 and 1, and the 1 goes."),
            Case(_W, 0.0, floats([1, -1]), floats(1), 3, expect=[2],
                 rule="Only positive contributions go, however large K is. Here the 2 goes, and the −1 stays."),
            Case(_W, 1.0, floats([-1, -1]), floats(-1), 1, expect=[1],
                 rule="The intercept is never deleted, and the label multiplies it too. "
                      "Here the margin is 2 + 1 − 1 before the 2 goes, and 0 after."),
            Case(_W, 0.0, _X, _Y, 1, expect=[0, 1, 3],
                 rule="Each row suffers its own worst deletion, and its loss is cut off at 0 only after that. "
                      "The margins left here are 1, 0 and −2."),
        ],
        sample_arguments=_sample_attack,
        mistakes={
            "For an example with y = -1 you delete the wrong features. A contribution is y w_j x_j, with the y.": (
                lambda w, b, X, y, K: np.maximum(0, 1 - y * (X @ w + b) + _damages(w * X, K))
            ),
            "You add the damage after the cut at 0. A margin above 1 can absorb some: add first, then cut.": (
                lambda w, b, X, y, K: hinge_loss(w, b, X, y) + _damages(y[:, None] * w * X, K)
            ),
            "A margin with room to spare gives you a negative loss. Cut it off at 0.": (
                lambda w, b, X, y, K: 1 - y * (X @ w + b) + _damages(y[:, None] * w * X, K)
            ),
            "With K = 0 you delete everything useful: the slice `[-0:]` is the whole array.": (
                lambda w, b, X, y, K: worst_case_hinge(w, b, X, y, K or len(w))
            ),
        },
        package_functions=["worst_margins"],
    ),
    Exercise(
        stand_in=safest_weights,
        fixed_cases=[
            Case(floats(2, 1, 1), 1, expect=[0.2, 0.4, 0.4],
                 rule="The adversary takes the largest contribution w_j x_j, "
                      "so one that stands above the rest is wasted. Here all three can be 0.4, which leaves 0.8."),
            Case(floats(1, 4, 2), 1, expect=[0, 1 / 3, 2 / 3],
                 rule="A weak feature may cost more weight than it is worth, wherever it stands in x. "
                      "Here the best weights leave out the 1, and keep a margin of 4/3."),
            Case(floats(1, -2, 0, 1), 1,
                 rule="A negative feature is as useful as a positive one, with a negative weight. A 0 is of no use."),
            Case(floats(1, 2, 3), 0, expect=[0, 0, 1],
                 rule="With K = 0, nothing is deleted, so a single feature may carry all the weight."),
            Case(floats(5, 4, 4, 3, 1), 1,
                 rule="The best number of features to use may be anything from K + 1 to all of them. Here it is 4."),
        ],
        sample_arguments=_sample_example,
        judge_answer=_judge_safety,
        random_cases=60,
    ),
]  # fmt: skip
