"""The margins of a network under deletion, their gradients, and Adam."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

BATCH = 64
RAMP = 0.4  # the share of the training over which the budget rises from 0 to K


class Network(NamedTuple):
    """f(x) = v · relu(W x + b) + c."""

    W: np.ndarray
    b: np.ndarray
    v: np.ndarray
    c: np.ndarray


def deletions(net: Network, X: np.ndarray, y: np.ndarray, K: int, adversary: str) -> np.ndarray:
    """What each unit loses of each example, as (examples, units, K). The attack takes the same from all units."""
    from ._solvers.network import each_units_deletion, greedy_deletion

    if adversary == "bound":
        return each_units_deletion(net.W, net.v, X, y, K)
    return np.repeat(greedy_deletion(net.W, net.b, net.v, X, y, K)[:, None], len(net.v), axis=1)


def _entries(matrix: np.ndarray, rows: np.ndarray, deleted: np.ndarray) -> np.ndarray:
    """`matrix[rows, deleted]`, with 0 for an unused deletion, which points past the last column."""
    d = matrix.shape[1]
    return matrix.take(rows * d + deleted, mode="clip") * (deleted < d)


def _values(X: np.ndarray, deleted: np.ndarray) -> np.ndarray:
    return _entries(X, np.arange(len(X))[:, None, None], deleted)


def unit_inputs(net: Network, X: np.ndarray, deleted: np.ndarray) -> np.ndarray:
    """Each unit's input on each example, after it has lost its own features."""
    lost_weights = _entries(net.W, np.arange(len(net.W))[:, None], deleted)
    return X @ net.W.T + net.b - np.sum(lost_weights * _values(X, deleted), axis=2)


def loss_and_gradient(
    net: Network, X: np.ndarray, y: np.ndarray, K: int, adversary: str, alpha: float
) -> tuple[float, Network]:
    """The mean log loss of the margins under deletion, plus ½ α (‖W‖² + ‖v‖²).

    A small change of the weights leaves the deletions as they are, so the gradient treats them as fixed.
    """
    deleted = deletions(net, X, y, K, adversary)
    hidden = np.maximum(unit_inputs(net, X, deleted), 0)
    margins = y * (hidden @ net.v + net.c)
    loss = np.logaddexp(0, -margins).mean() + alpha / 2 * (np.sum(net.W**2) + np.sum(net.v**2))

    by_score = -y * expit(-margins) / len(y)
    by_input = np.outer(by_score, net.v) * (hidden > 0)
    # A weight gets no gradient from an example in which its unit lost that feature.
    units, d = net.W.shape
    places = np.arange(units)[:, None] * (d + 1) + deleted
    lost = np.bincount(places.ravel(), (by_input[..., None] * _values(X, deleted)).ravel(), units * (d + 1))
    by_W = by_input.T @ X - lost.reshape(units, d + 1)[:, :d]
    return loss, Network(by_W + alpha * net.W, by_input.sum(axis=0), by_score @ hidden + alpha * net.v, by_score.sum())


def train(
    net: Network,
    X: csr_array,
    y: np.ndarray,
    order: list[np.ndarray],
    K: int,
    adversary: str,
    alpha: float,
    rate: float,
) -> None:
    """Adam, in place, on each batch of rows in `order`. Its step shrinks to 0, while the budget rises to K."""
    means = [np.zeros_like(part) for part in net]
    squares = [np.zeros_like(part) for part in net]
    for step, rows in enumerate(order, 1):
        budget = min(K, int(K * step / (RAMP * len(order))))
        _, gradient = loss_and_gradient(net, X[rows].toarray(), y[rows], budget, adversary, alpha)
        size = rate * min(1, 2 * (1 - (step - 1) / len(order))) * np.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        for part, slope, mean, square in zip(net, gradient, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            part -= size * mean / (np.sqrt(square) + 1e-8)
