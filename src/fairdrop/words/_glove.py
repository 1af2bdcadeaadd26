"""GloVe's compiled inner loop, apart so that numba loads only when it is needed."""

import numba
import numpy as np

_RATE = np.float32(0.15)
compiled = numba.njit(cache=True, fastmath=True, error_model="numpy")


@compiled
def _step(values: np.ndarray, history: np.ndarray, gradient: np.ndarray) -> None:
    """AdaGrad: divide each step by the root of that parameter's past squared gradients."""
    for j in range(len(values)):
        history[j] += gradient[j] * gradient[j]
        values[j] -= _RATE * gradient[j] / np.sqrt(history[j])


@compiled
def adagrad_epoch(
    parameters: np.ndarray,
    history: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
) -> float:
    """One gradient step for each count. Returns the summed loss."""
    d, loss = parameters.shape[2] - 1, 0.0
    w_gradient, c_gradient = np.empty(d + 1, np.float32), np.empty(d + 1, np.float32)
    for t in range(len(rows)):
        w, c = parameters[0, rows[t]], parameters[1, columns[t]]
        error = w[d] + c[d] - targets[t]
        for j in range(d):
            error += w[j] * c[j]
        slope = weights[t] * error
        loss += slope * error
        for j in range(d):
            w_gradient[j], c_gradient[j] = slope * c[j], slope * w[j]
        w_gradient[d] = c_gradient[d] = slope
        _step(w, history[0, rows[t]], w_gradient)
        _step(c, history[1, columns[t]], c_gradient)
    return loss
