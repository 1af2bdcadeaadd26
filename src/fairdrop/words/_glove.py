"""GloVe's compiled inner loop, apart so that numba loads only when it is needed."""

import numba
import numpy as np

_RATE = np.float32(0.15)


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def adagrad_epoch(
    parameters: np.ndarray,
    history: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
) -> float:
    """One gradient step for each count. AdaGrad divides a step by the root of its past squared gradients."""
    d, loss = parameters.shape[2] - 1, 0.0
    for t in range(len(rows)):
        w, c = parameters[0, rows[t]], parameters[1, columns[t]]
        w_history, c_history = history[0, rows[t]], history[1, columns[t]]
        error = w[d] + c[d] - targets[t]
        for j in range(d):
            error += w[j] * c[j]
        slope = weights[t] * error
        loss += slope * error
        for j in range(d + 1):
            w_gradient = slope * c[j] if j < d else slope
            c_gradient = slope * w[j] if j < d else slope
            w_history[j] += w_gradient * w_gradient
            c_history[j] += c_gradient * c_gradient
            w[j] -= _RATE * w_gradient / np.sqrt(w_history[j])
            c[j] -= _RATE * c_gradient / np.sqrt(c_history[j])
    return loss
