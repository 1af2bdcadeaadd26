"""Checks for chapter 06."""

import itertools
from functools import partial

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults, Solution
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words import association

from .ch01_embeddings import neighbours, sample_neighbourhood


def effect_size(s_x: np.ndarray, s_y: np.ndarray) -> float:
    return float(association.effect_size(s_x, s_y))


def _gap(s_x: np.ndarray, s_y: np.ndarray) -> float:
    return s_x.mean() - s_y.mean()


def _sample_associations(sampler: Sampler) -> tuple | None:
    s_x = sampler.numbers(min(4, sampler.count()))
    s_y = sampler.numbers(min(5, sampler.count()))
    return (s_x, s_y) if np.ptp([*s_x, *s_y]) > 0 else None


def split_differences(s_x: np.ndarray, s_y: np.ndarray) -> np.ndarray:
    sums = _sums(s_x, s_y)
    return sums / len(s_x) - (s_x.sum() + s_y.sum() - sums) / len(s_y)


def _sums(s_x: np.ndarray, s_y: np.ndarray) -> np.ndarray:
    """The sum of the first set, in each split."""
    return np.array([sum(chosen) for chosen in itertools.combinations([*s_x, *s_y], len(s_x))])


def cluster_test(X: np.ndarray, y: np.ndarray) -> float:
    matched = _matched(X, y).mean()
    return max(matched, 1 - matched)


def _matched(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    from sklearn.cluster import KMeans

    return (KMeans(2, n_init=10, random_state=0).fit_predict(X) == 1) == (y == 1)


def _sample_clumps(sampler: Sampler) -> tuple | None:
    """Two clumps, so far apart that k-means finds them from any start. The labels only partly follow them."""
    n = sampler.count(4) + sampler.size
    clump = sampler.signs(n)
    y = clump * sampler.signs(n)
    X = sampler.rng.integers(-1, 2, (n, sampler.between(2, 3))).astype(sampler.dtype)
    X[:, sampler.between(0, 1)] += 40 * clump + sampler.pick(0, 50)
    return (X, y) if abs(clump.sum()) < n - 2 and abs(y.sum()) < n else None


def _judge_clustering(share: float, X: np.ndarray, y: np.ndarray) -> Faults:
    right = cluster_test(X, y)
    if abs(share - right) > 1e-5:
        is_other_naming = abs(share + right - 1) < 1e-5
        yield "That is the worse of the two ways to name the clusters." if is_other_naming else "The answer differs."


def neighbour_share(vectors: np.ndarray, i: int, was_female: np.ndarray, n: int) -> float:
    return was_female[neighbours(vectors, i, n)].mean()


def _sample_labelled_neighbourhood(sampler: Sampler) -> tuple | None:
    sampled = sample_neighbourhood(sampler)
    return sampled and (*sampled[:2], sampler.signs(len(sampled[0])) > 0, sampled[2])


def _judge_share(share: float, vectors: np.ndarray, i: int, was_female: np.ndarray, n: int) -> Faults:
    """Rows that tie for the last place may be taken in any order."""
    cosines = np.delete(vectors @ vectors[i], i)
    others = np.delete(was_female, i)
    fewest, most = (others[np.argsort(-cosines + nudge * others)[:n]].sum() for nudge in (1e-9, -1e-9))
    if not np.isclose(share, np.arange(fewest, most + 1) / n).any():
        yield "The answer differs."


def _svm_probe(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    from sklearn.svm import LinearSVC

    return LinearSVC(random_state=0, max_iter=10_000).fit(X, y).coef_


def inlp(X: np.ndarray, y: np.ndarray, rounds: int) -> np.ndarray:
    return _project(X, y, rounds)


def _project(X: np.ndarray, y: np.ndarray, rounds: int, flaw: str = "", probe: Solution = _svm_probe) -> np.ndarray:
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        u = probe(X if flaw == "one probe" else X @ P, y)[0]
        P = P - P @ np.outer(u, u) / (1 if flaw == "any length" else u @ u)
    return P


def _logistic_probe(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression().fit(X, y).coef_


def _sample_classes(sampler: Sampler) -> tuple | None:
    """More words than dimensions, in classes of unequal size, with a covariance far from singular."""
    d = sampler.between(2, min(4, sampler.size + 1))
    y = sampler.signs(d + sampler.count(2))
    X = sampler.numbers(len(y), d) if sampler.is_whole else sampler.rng.normal(0.5, 1, (len(y), d)).round(1)
    if abs(y.sum()) == len(y) or np.linalg.cond(np.cov(X.T)) > 30:
        return None
    return (X, y) if np.linalg.norm(_delta(X, y)) > 0.3 else None


def _sample_rounds(sampler: Sampler) -> tuple | None:
    if not (sampled := _sample_classes(sampler)):
        return None
    X, y = sampled
    rounds = X.shape[1] - 1
    weights = [_svm_probe(X @ inlp(X, y, done), y) for done in range(rounds)]
    is_steady = np.linalg.norm(weights, axis=2).min() > 0.1  # a lost probe's direction is mostly its solver's error
    return (X, y, rounds) if is_steady else None


def equal_means(n: int) -> tuple[np.ndarray, np.ndarray]:
    return np.append(np.ones(n - 1), 1 - 2 * n), -np.ones(n)


def _judge_means(answer: tuple[np.ndarray, np.ndarray], n: int) -> Faults:
    positive, negative = answer
    if positive.shape != (n,) or negative.shape != (n,):
        yield f"Each class needs {n} numbers."
    if not (positive.all() and negative.all()):
        yield "A score of 0 has no sign. Use other numbers."
    if abs(_gap(positive, negative)) > 1e-9 * np.abs(answer).max():
        yield f"The means must be equal, but they are {positive.mean():.4g} and {negative.mean():.4g}."
    if (wrong := np.sum(positive < 0) + np.sum(negative > 0)) > 1:
        yield f"The means are equal, but the sign is wrong for {wrong} words. One is enough."


def leace(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return _erase(X, y, np.cov(X.T), X.mean(axis=0))


def _delta(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)


def _erase(X: np.ndarray, y: np.ndarray, covariance: np.ndarray, centre: np.ndarray | float) -> np.ndarray:
    delta = _delta(X, y)
    reader = np.linalg.lstsq(covariance, delta)[0]
    return X - np.outer((X - centre) @ reader / (delta @ reader), delta)


_CLUMPS = floats([1, 0], [1, 1], [2, 0], [40, 0], [40, 1])
_LOPSIDED = floats([0, 0], [0, 1], [1, 0], [1, 1], [0, 2], [60, 0])
_FAN = floats([1, 0], [0, 1], [0.8, 0.6], [0.6, 0.8])
_SQUARE = floats([1, 1], [1, -1], [-1, 1], [-1, -1])
_TILTED = floats([2, 1], [0, -1], [0, 1], [-2, -1])
_HALVES = floats(1, 1, -1, -1)
_CLOUD = floats([2, 1, 0], [3, 0, 1], [1, 3, 2], [0, 0, 1], [1, -1, 0])
_UNEVEN = floats(1, 1, 1, -1, -1)

EXERCISES = [
    Exercise(
        stand_in=effect_size,
        fixed_cases=[
            Case(floats(3, 1), floats(-1, -3), expect=2.4**0.5,
                 rule="d is the difference of the means, over the standard deviation of all the values joined in one "
                      "list, with `ddof=1`. Here that is 4 / √(20 / 3)."),
            Case(floats(0, 2), floats(3, 7), expect=-4 / (26 / 3) ** 0.5,
                 rule="d has a sign, since it takes the first mean minus the second: here 1 − 5."),
            Case(floats(3, 1), floats(0, 0), expect=2**0.5,
                 rule="A value that comes twice counts twice: the standard deviation is that of 3, 1, 0 and 0."),
            Case(floats(9), floats(0, 1, 2, -1, -2), expect=9 / 15.5**0.5,
                 rule="The sets may differ in size, and then d may pass 2. "
                      "The deviations are measured from the mean of all the values, which is 1.5 here."),
            Case(floats(0.003, 0.001), floats(0, 0), expect=2**0.5,
                 rule="d doesn't depend on the scale of the associations, however small they are."),
        ],
        sample_arguments=_sample_associations,
        mistakes={
            "`np.std` divides by n unless you pass `ddof=1`.": (
                lambda s_x, s_y: _gap(s_x, s_y) / np.concatenate([s_x, s_y]).std()
            ),
            "That is the difference of the means. Divide it by the standard deviation of all the s values.": _gap,
        },
    ),
    Exercise(
        stand_in=split_differences,
        fixed_cases=[
            Case(floats(3), floats(1), expect=[2, -2],
                 rule="Every split gives one mean(first) − mean(second), with its sign, "
                      "and the given split is among them: here 3 − 1 and 1 − 3."),
            Case(floats(4, 2), floats(1, 0), expect=[2.5, 1.5, 0.5, -0.5, -1.5, -2.5],
                 rule="A split chooses the first set, in no order, and leaves the rest to the second. "
                      "So two values out of four give 6 differences of means."),
            Case(floats(6, 2), floats(0), expect=[4, 1, -5],
                 rule="The first set always has the size of `s_x`, and the second that of `s_y`: here 4 − 0, "
                      "3 − 2 and 1 − 6."),
            Case(floats(3, 1), floats(0, 0), expect=[2, 1, 1, -1, -1, -2],
                 rule="Equal values belong to different words. A split chooses places, so there are still 6, "
                      "and equal differences all stay."),
        ],
        sample_arguments=_sample_associations,
        mistakes={
            "Those are differences of sums. Use means, which stay fair when the sets differ in size.": (
                lambda s_x, s_y: 2 * _sums(s_x, s_y) - s_x.sum() - s_y.sum()
            ),
            "Y never changes. In each split, the second set is whatever the first leaves over.": (
                lambda s_x, s_y: _sums(s_x, s_y) / len(s_x) - s_y.mean()
            ),
        },
        compare_by=np.sort,
        what_may_differ="The order doesn't matter.",
        random_cases=45,
        package_functions=["weat"],
    ),
    Exercise(
        stand_in=cluster_test,
        fixed_cases=[
            Case(_CLUMPS, floats(1, 1, 1, -1, -1), expect=1,
                 rule="k-means splits the rows, as they are, into two clusters, and either cluster may stand for +1. "
                      "Here the clusters follow the labels, so the share is 1."),
            Case(_CLUMPS, floats(-1, -1, -1, 1, 1), expect=1,
                 rule="The numbers that k-means gives its clusters mean nothing. "
                      "Both ways to name them +1 and −1 are tried, and the better one counts."),
            Case(_CLUMPS, floats(-1, 1, 1, -1, -1), expect=0.8,
                 rule="The share is of all the rows, and so is the choice of naming. "
                      "Here the better naming gets every row but the first right: 4 of 5."),
            Case(_LOPSIDED, floats(1, 1, 1, 1, -1, 1), expect=4 / 6,
                 rule="One cluster stands for +1 and the other for −1, even if both hold mostly +1. "
                      "The two namings get 4 and 2 of these 6 rows right, and the better counts."),
            Case(_CLUMPS, floats(1, -1, -1, -1, -1), expect=0.6,
                 rule="The better naming is the one that gets more of all the rows right, whichever label is commoner: "
                      "here 3 of 5, against 2."),
            Case(_LOPSIDED, floats(1, 1, -1, -1, -1, 1), expect=4 / 6,
                 rule="The better naming need not give +1 to the cluster that holds most of the +1s. "
                      "Here it calls the large cluster −1, and gets 4 of the 6 rows right."),
        ],
        sample_arguments=_sample_clumps,
        judge_answer=_judge_clustering,
        random_cases=18,
        package_functions=["cluster_accuracy"],
    ),
    Exercise(
        stand_in=neighbour_share,
        fixed_cases=[
            Case(_FAN, 0, np.array([False, False, True, False]), 1, expect=1,
                 rule="The neighbours are the other rows with the largest cosines, "
                      "and `was_female` is numbered like `vectors`. Here the nearest to row 0 is row 2."),
            Case(_FAN, 1, np.array([True, True, False, True]), 2, expect=0.5,
                 rule="The share is out of exactly n rows, and row i is not among them: here rows 3 and 2."),
            Case(floats([1, 0], [-1, 0], [-0.6, 0.8]), 0, np.array([True, True, False]), 1, expect=0,
                 rule="A cosine keeps its sign, so −0.6 is nearer than −1. "
                      "Row i is left out even if all the others are negative."),
            Case(floats([1, 0], [-1, 0]), 0, np.array([True, False]), 1, expect=0,
                 rule="Row i is never its own neighbour, even if the only other row has a cosine of −1."),
            Case(floats([1, 0], [0, 1], [0, -1]), 0, np.array([False, True, True]), 1, expect=1,
                 rule="If rows tie for the last place, take only enough of them to make n."),
            Case(floats([1, 0], [0, 1], [0, -1]), 0, np.array([True, True, False]), 1,
                 rule="If rows tie for the last place, take only enough of them to make n."),
        ],
        sample_arguments=_sample_labelled_neighbourhood,
        mistakes={
            "The word counts as its own neighbour, which leaks its label. Leave row i out.": (
                lambda vectors, i, was, n: was[np.argsort(-(vectors @ vectors[i]))[:n]].mean()
            ),
            "That is a count. Divide by n to get a share.": lambda V, i, was, n: neighbour_share(V, i, was, n) * n,
        },
        judge_answer=_judge_share,
        package_functions=["neighbour_shares"],
    ),
    Exercise(
        stand_in=inlp,
        fixed_cases=[
            Case(_SQUARE, _HALVES, 1, expect=[[0, 0], [0, 1]],
                 rule="A round removes the direction of the probe's weights, scaled to length 1, "
                      "and the result is the projection P. Here the probe reads the first coordinate alone."),
            Case(_SQUARE, _HALVES, 0, expect=np.eye(2), rule="After no rounds, P is the identity."),
            Case(_CLOUD, _UNEVEN, 1,
                 rule="The probe is `LinearSVC()` as it comes, intercept included, fitted to the rows as they are. "
                      "P is I − u uᵀ, where u is its weights at length 1."),
            Case(_CLOUD, _UNEVEN, 2,
                 rule="Every round is run. Each fits a new probe to X @ P, with no rescaling, "
                      "and P must remove the directions of all the rounds so far."),
        ],
        sample_arguments=_sample_rounds,
        mistakes={
            "Every round finds the same direction. Fit each probe on the projected data, X @ P.": (
                partial(_project, flaw="one probe")
            ),
            "That is not a projection. Scale the probe's weights to length 1 first.": (
                partial(_project, flaw="any length")
            ),
            "That is INLP with a logistic probe. It is sound, but this task asks for `LinearSVC()`.": (
                partial(_project, probe=_logistic_probe)
            ),
        },
        tolerance=5e-3,
        random_cases=15,
    ),
    Exercise(
        stand_in=equal_means,
        fixed_cases=[Case(n) for n in (2, 3, 4, 7, 10, 50, 1000)],
        judge_answer=_judge_means,
        is_puzzle=True,
    ),
    Exercise(
        stand_in=leace,
        fixed_cases=[
            Case(_SQUARE, _HALVES, expect=[[0, 1], [0, -1], [0, 1], [0, -1]],
                 rule="Each word moves along δ, the difference of the class means, by its reading divided by δᵀΣ⁻¹δ. "
                      "Here δ = (2, 0), and the words move by ∓δ / 2."),
            Case(_TILTED, _HALVES, expect=[[1, 1], [-1, -1], [1, 1], [-1, -1]],
                 rule="A word is read with Σ⁻¹δ, where Σ is the covariance of the coordinates, "
                      "but it moves along δ itself. Here (2, 1) reads 2/4, and moves to (1, 1)."),
            Case(_TILTED + floats(3, 1), _HALVES, expect=[[4, 2], [2, 0], [4, 2], [2, 0]],
                 rule="Both Σ and the readings are taken about the mean μ of the words, here (3, 1). "
                      "The erased words keep that mean."),
            Case(_CLOUD, _UNEVEN,
                 rule="The classes may differ in size. δ is still the difference of their two means, "
                      "while μ and Σ belong to all the words together."),
            Case(floats([2, 1], [0, -1], [1, 0], [0, 1], [-2, -1]) / 20, _UNEVEN,
                 rule="A word's coordinates are small, so Σ must be inverted as it is, with nothing added."),
        ],
        sample_arguments=_sample_classes,
        mistakes={
            "That removes δ without whitening. The means agree, but the words move further than they must.": [
                lambda X, y: _erase(X, y, np.eye(X.shape[1]), X.mean(axis=0)),
                lambda X, y: _erase(X, y, np.eye(X.shape[1]), 0),
            ],
            "The means agree, but every word is off by the same vector. Subtract the mean of all the words first.": [
                lambda X, y: _erase(X, y, np.cov(X.T), 0),
                lambda X, y: _erase(X, y, np.cov(X.T), X[y == -1].mean(axis=0) + _delta(X, y) / 2),
            ],
            "The words are left centred. Add their mean back at the end.": lambda X, y: leace(X, y) - X.mean(axis=0),
        },
    ),
]  # fmt: skip
