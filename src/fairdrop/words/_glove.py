"""GloVe's compiled inner loop, apart so that numba loads only when it is needed."""

import numpy as np

from .._compile import compiler

_RATE = np.float32(0.15)
compiled = compiler(fastmath=True, error_model="numpy", nogil=True)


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
    d = parameters.shape[2] - 1  # entry d of a vector is its bias
    word_gradient = np.empty(d + 1, np.float32)
    context_gradient = np.empty(d + 1, np.float32)
    loss = 0.0
    for t in range(len(rows)):
        word = parameters[0, rows[t]]
        context = parameters[1, columns[t]]
        error = word[d] + context[d] - targets[t]
        for j in range(d):
            error += word[j] * context[j]
        slope = weights[t] * error
        loss += slope * error
        for j in range(d):
            word_gradient[j] = slope * context[j]
            context_gradient[j] = slope * word[j]
        word_gradient[d] = slope
        context_gradient[d] = slope
        _step(word, history[0, rows[t]], word_gradient)
        _step(context, history[1, columns[t]], context_gradient)
    return loss
