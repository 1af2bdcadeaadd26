"""Checks for chapter 11."""

import numpy as np

from .. import robust
from ..words.embedding import unit
from .spec import Case, Spec, floats, normal, signs, unit_rows


def align(g: np.ndarray) -> np.ndarray:
    return _reflection(g - np.eye(len(g))[0])


def _reflection(u: np.ndarray, factor: float = 2) -> np.ndarray:
    return np.eye(len(u)) - factor * np.outer(u, u) / (u @ u or 1)


def delete_first(X: np.ndarray) -> np.ndarray:
    return unit(X * (np.arange(X.shape[1]) > 0))


def surviving_probe(X: np.ndarray, y: np.ndarray, H: np.ndarray) -> tuple[np.ndarray, float]:
    return _probe(X, y, H, K=1)


def _probe(X: np.ndarray, y: np.ndarray, H: np.ndarray, K: int) -> tuple[np.ndarray, float]:
    model = robust.FDROP(K=K, C=1).fit(X @ H.T, y)
    return H.T @ model.coef_[0], model.intercept_[0]


_y = signs(0, 40)
_g = unit_rows(1, 6)
_X = 0.4 * normal(2, 40, 6) + _y[:, None] * (_g + 0.6 * unit_rows(3, 6))

SPECS = [
    Spec(
        align,
        [
            Case(floats(0, 1), expect=[[0, 1], [1, 0]]),
            Case(floats(0.6, 0.8), expect=[[0.6, 0.8], [0.8, -0.6]]),
            Case(_g),
        ],
        {
            "That projects onto the mirror and stops half way. A reflection goes twice as far.": (
                lambda g: _reflection(g - np.eye(len(g))[0], 1)
            ),
            "That sends g to -g. The mirror's normal is g - e₀, not g.": _reflection,
        },
    ),
    Spec(
        delete_first,
        [Case(floats([0.6, 0.8, 0], [0.8, 0, 0.6]), expect=[[0, 1, 0], [0, 0, 1]]), Case(unit_rows(0, 4, 5))],
        {
            "The rows are now shorter than 1. Neutralizing also scales them back.": (
                lambda X: X * (np.arange(X.shape[1]) > 0)
            ),
            "`np.linalg.norm` took one length for the whole matrix. Use `axis=1, keepdims=True`.": (
                lambda X: X * (np.arange(X.shape[1]) > 0) / np.linalg.norm(X[:, 1:])
            ),
        },
    ),
    Spec(
        surviving_probe,
        [Case(_X, _y, align(_g)), Case(_X[:20], _y[:20], align(unit_rows(4, 6)))],
        {
            "You trained in the old coordinates, where the adversary can't delete g. Train on X @ H.T.": (
                lambda X, y, H: surviving_probe(X, y, np.eye(len(H)))
            ),
            "Those weights are in the turned coordinates. Turn them back with H.T.": (
                lambda X, y, H: surviving_probe(X @ H.T, y, np.eye(len(H)))
            ),
            "That is the plain SVM, which expects no deletion. Use K = 1.": lambda X, y, H: _probe(X, y, H, K=0),
        },
        tolerance=0.03,
    ),
]
