"""Checks for chapter 11."""

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words.embedding import unit


def align(g: np.ndarray) -> np.ndarray:
    return _reflection(g - np.eye(len(g))[0])


def _reflection(u: np.ndarray, factor: float = 2) -> np.ndarray:
    return np.eye(len(u)) - factor * np.outer(u, u) / (u @ u or 1)


def _sample_direction(sampler: Sampler) -> tuple | None:
    g = sampler.unit(sampler.count(2))
    return (g,) if g[0] < 0.99 else None


def delete_first(X: np.ndarray) -> np.ndarray:
    return unit(X * (np.arange(X.shape[1]) > 0))


def _sample_words(sampler: Sampler) -> tuple | None:
    X = sampler.unit_rows(sampler.count(), sampler.count(2))
    return (X,) if np.abs(X[:, 0]).max() < 0.99 else None


def surviving_probe(X: np.ndarray, y: np.ndarray, H: np.ndarray) -> tuple[np.ndarray, float]:
    return _probe(X, y, H, K=1)


def _probe(X: np.ndarray, y: np.ndarray, H: np.ndarray, K: int) -> tuple[np.ndarray, float]:
    from fairdrop.robust import FDROP

    model = FDROP(K=K, C=1).fit(X @ H.T, y)
    return H.T @ model.coef_[0], model.intercept_[0]


def _sample_probe(sampler: Sampler) -> tuple | None:
    """Words whose turned coordinates all point to the label, so that the weights don't collapse."""
    y = sampler.signs(sampler.count(4))
    g = sampler.unit(sampler.between(3, 4))
    turned = y[:, None] * sampler.rng.integers(0, 3, (len(y), len(g))) / 2
    return (turned @ align(g), y, align(g)) if abs(y.sum()) < len(y) and np.abs(g).max() < 0.9 else None


def redundant_table(y: np.ndarray, K: int) -> np.ndarray:
    dissents = (np.arange(len(y))[:, None] - np.arange(4 * (K + 1))) % 4 == 0
    return y[:, None] * np.where(dissents, -1, 1)


def _judge_table(X: np.ndarray, y: np.ndarray, K: int) -> Faults:
    if X.ndim != 2 or len(X) != len(y) or X.size == 0:
        yield f"The table needs {len(y)} rows, one for each label, and some columns."
    if not np.isin(X, [-1, 1]).all():
        yield "Every entry must be 1 or -1."
    agrees = y[:, None] == X
    for column in np.flatnonzero(np.abs(agrees.mean(axis=0) - 0.5) > 0.25):
        yield f"Column {column} equals the label in {agrees[:, column].sum()} of the {len(y)} rows, and gives it away."
    for row in np.flatnonzero(y * X.sum(axis=1) <= K):
        yield f"Delete up to {K} columns that agree with row {row}'s label, and its sum is 0 or has the wrong sign."


_H = align(floats(0.6, 0, 0.8))
_LABELS = floats(1, 1, -1, -1)

EXERCISES = [
    Exercise(
        stand_in=align,
        fixed_cases=[
            Case(floats(0, 1), expect=[[0, 1], [1, 0]],
                 rule="H is I − 2 u uᵀ / (u·u), where u = g − e₀, and u uᵀ is a matrix, the outer product. "
                      "Here u = (−1, 1), so H exchanges the axes."),
            Case(floats(0.6, 0.8), expect=[[0.6, 0.8], [0.8, -0.6]],
                 rule="H must send g to +e₀, and the divisor is u's squared length. Here u = (−0.4, 0.8), "
                      "and u·u = 0.8."),
            Case(floats(-1, 0), expect=[[-1, 0], [0, 1]],
                 rule="g may be −e₀. Then u = (−2, 0), and H reverses the first axis alone."),
            Case(floats(2, -3, 6) / 7,
                 rule="In any dimension, H is the one reflection along u = g − e₀. "
                      "It leaves alone every vector perpendicular to u."),
        ],
        sample_arguments=_sample_direction,
        mistakes={
            "That projects onto the mirror and stops half way. A reflection goes twice as far.": (
                lambda g: _reflection(g - np.eye(len(g))[0], 1)
            ),
            "That sends g to -g. The mirror's normal is g - e₀, not g.": _reflection,
        },
    ),
    Exercise(
        stand_in=delete_first,
        fixed_cases=[
            Case(floats([0.6, 0.48, 0.64]), expect=[[0, 0.6, 0.8]],
                 rule="Column 0 stays in the table, as zeros, and the row is divided by the length that is left: "
                      "here 0.8."),
            Case(floats([0.6, 0.8, 0], [0.8, 0, 0.6]), expect=[[0, 1, 0], [0, 0, 1]],
                 rule="Every row loses its first entry, and is divided by its own length: here 0.8 and 0.6."),
            Case(floats([-0.5, -0.5, 0.5, 0.5]),
                 rule="Only column 0 is deleted. The other entries keep their signs and proportions, "
                      "whatever their values."),
            Case(np.array([[0, 0, -1]]), expect=[[0, 0, -1]],
                 rule="A row that starts with 0 stays as it is, even in an array of integers."),
        ],
        sample_arguments=_sample_words,
        mistakes={
            "The rows are now shorter than 1. Neutralizing also scales them back.": (
                lambda X: X * (np.arange(X.shape[1]) > 0)
            ),
            "`np.linalg.norm` took one length for the whole matrix. Use `axis=1, keepdims=True`.": (
                lambda X: X * (np.arange(X.shape[1]) > 0) / np.linalg.norm(X[:, 1:])
            ),
        },
    ),
    Exercise(
        stand_in=surviving_probe,
        fixed_cases=[
            Case(floats([2, 2, 4], [4, 4, 2], [0, 0, -2], [-2, -2, 0]), _LABELS, align(floats(0, 1, 0)),
                 rule="This H leaves these words as they are. So w and b are just those of FDROP with K = 1 and C = 1, "
                      "trained on every coordinate, with nothing centred or rescaled."),
            Case(floats([1, 2, 1], [2, 1, 0], [0, -1, -1], [-1, 0, -2]) @ _H, _LABELS, _H,
                 rule="FDROP is trained on the words as H turns them, and its weights are then turned back. "
                      "The intercept needs no turning."),
        ],
        sample_arguments=_sample_probe,
        mistakes={
            "You trained in the old coordinates, where the adversary can't delete g. Train on X @ H.T.": (
                lambda X, y, H: surviving_probe(X, y, np.eye(len(H)))
            ),
            "Those weights are in the turned coordinates. Turn them back with H.T.": (
                lambda X, y, H: surviving_probe(X @ H.T, y, np.eye(len(H)))
            ),
            "That is the plain SVM, which expects no deletion. Use K = 1.": lambda X, y, H: _probe(X, y, H, K=0),
        },
        tolerance=0.03,
        random_cases=15,
    ),
    Exercise(
        stand_in=redundant_table,
        fixed_cases=[Case(floats(1, 1, -1, -1), K) for K in (0, 1, 2, 3, 10, 75)],
        sample_arguments=lambda sampler: (sampler.signs(4 * sampler.count()), sampler.between(0, 6)),
        judge_answer=_judge_table,
        is_puzzle=True,
        random_cases=30,
    ),
]  # fmt: skip
