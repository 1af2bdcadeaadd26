"""The two adversaries of a network with one hidden layer, compiled.

Both name the deleted features in rows of K places. An unused place holds d, the number of features.
"""

import numpy as np

from ..._compile import compiler

_compiled = compiler(nogil=True)


@_compiled
def each_units_deletion(W: np.ndarray, v: np.ndarray, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    """For each example and hidden unit, the features with the K largest positive sign(y v_h) w_hj x_j."""
    n, d = X.shape
    deleted = np.full((n, len(v), K), d)
    if K == 0:
        return deleted
    largest = np.empty(K)  # in falling order
    for i in range(n):
        present = np.flatnonzero(X[i])
        for unit in range(len(v)):
            sign = np.sign(y[i] * v[unit])
            largest[:] = 0
            for j in present:
                contribution = sign * W[unit, j] * X[i, j]
                if contribution > largest[K - 1]:
                    place = K - 1
                    while place > 0 and largest[place - 1] < contribution:
                        largest[place] = largest[place - 1]
                        deleted[i, unit, place] = deleted[i, unit, place - 1]
                        place -= 1
                    largest[place] = contribution
                    deleted[i, unit, place] = j
    return deleted


@compiler(nogil=True, fastmath={"reassoc", "nsz"})
def _output(inputs: np.ndarray, v: np.ndarray, column: np.ndarray, lost: float) -> float:
    """The units' weighted sum, if the feature whose weights are `column` falls by `lost`."""
    total = 0.0
    for unit in range(len(v)):
        total += v[unit] * max(inputs[unit] - column[unit] * lost, 0.0)
    return total


@_compiled
def greedy_deletion(W: np.ndarray, b: np.ndarray, v: np.ndarray, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    """For each example, up to K features: each time the one whose loss lowers the margin most, while any does."""
    n, d = X.shape
    columns = np.ascontiguousarray(W.T)
    deleted = np.full((n, K), d)
    for i in range(n):
        x = X[i].copy()
        present = np.flatnonzero(x)
        inputs = b.copy()
        for j in present:
            for unit in range(len(v)):
                inputs[unit] += columns[j, unit] * x[j]
        for step in range(K):
            lowest = y[i] * _output(inputs, v, columns[0], 0.0)
            for j in present:
                margin = y[i] * _output(inputs, v, columns[j], x[j])
                if margin < lowest:
                    lowest = margin
                    deleted[i, step] = j
            chosen = deleted[i, step]
            if chosen == d:
                break
            inputs -= columns[chosen] * x[chosen]
            x[chosen] = 0
    return deleted
