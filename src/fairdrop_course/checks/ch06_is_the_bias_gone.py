"""Checks for chapter 06."""

import itertools
from functools import partial

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults, Solution
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words import association
from fairdrop.words.erasure import probe_directions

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
        unnamed = " That is the worse of the two ways to name the clusters." if abs(share + right - 1) < 1e-5 else ""
        yield f"The answer differs.{unnamed}"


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


def inlp(X: np.ndarray, y: np.ndarray, rounds: int) -> np.ndarray:
    return _project(X, y, rounds)


def _project(
    X: np.ndarray, y: np.ndarray, rounds: int, flaw: str = "", probe: Solution = probe_directions
) -> np.ndarray:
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
    weights = [probe_directions(X @ inlp(X, y, done), y) for done in range(rounds)]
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


EXERCISES = [
    Exercise(
        stand_in=effect_size,
        fixed_cases=[
            Case(floats(3, 1), floats(0, 0), expect=2**0.5),
            Case(floats(0.003, 0.001), floats(0, 0), expect=2**0.5),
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
        fixed_cases=[Case(floats(3, 1), floats(0, 0), expect=[2, 1, 1, -1, -1, -2])],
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
        # The small clump is all +1, and yet it is kindest to call it -1.
        fixed_cases=[
            Case(floats([0, 0], [0, 1], [1, 0], [1, 1], [0, 2], [60, 0]), floats(1, 1, 1, 1, -1, 1), expect=4 / 6)
        ],
        sample_arguments=_sample_clumps,
        judge_answer=_judge_clustering,
        random_cases=18,
        package_functions=["cluster_accuracy"],
    ),
    Exercise(
        stand_in=neighbour_share,
        fixed_cases=[
            Case(floats([1, 0], [-1, 0]), 0, np.array([True, False]), 1, expect=0),
            Case(floats([1, 0], [0, 1], [0, -1]), 0, np.array([False, True, True]), 1, expect=1),  # a tie for last
            Case(floats([1, 0], [0, 1], [0, -1]), 0, np.array([True, True, False]), 1),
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
            Case(floats([1, 1], [1, -1], [-1, 1], [-1, -1]), floats(1, 1, -1, -1), 1, expect=[[0, 0], [0, 1]]),
            Case(floats([1, 1], [1, -1], [-1, 1], [-1, -1]), floats(1, 1, -1, -1), 0, expect=np.eye(2)),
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
        package_functions=["probe_directions"],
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
            Case(
                floats([2, 1], [0, -1], [0, 1], [-2, -1]),
                floats(1, 1, -1, -1),
                expect=[[1, 1], [-1, -1], [1, 1], [-1, -1]],
            ),
            # As small as the coordinates of a word.
            Case(floats([2, 1], [0, -1], [1, 0], [0, 1], [-2, -1]) / 20, floats(1, 1, 1, -1, -1)),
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
]
