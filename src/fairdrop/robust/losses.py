"""The two losses of a worst-case margin, their duals, and the best model that ignores the features."""

import numpy as np
from scipy import optimize, special


def loss_of(margins: np.ndarray, loss: str) -> np.ndarray:
    return np.maximum(0, 1 - margins) if loss == "hinge" else np.logaddexp(0, -margins)


def dual_gain(a: np.ndarray, C: float, loss: str) -> float:
    """The term g of C loss(m) = max over 0 ≤ a ≤ C of g(a) - a m, summed over the examples."""
    return float(a.sum() if loss == "hinge" else C * np.sum(special.entr(a / C) + special.entr(1 - a / C)))


def best_constant(counts: np.ndarray, C: float, loss: str, intercept: bool) -> tuple[np.ndarray, float]:
    """The intercepts and objective of the best model with w = 0, given the number of examples in each class.

    This is what remains when the adversary can delete every useful feature.
    """
    two = len(counts) == 2

    def objective(b: np.ndarray) -> float:
        second, first = (0, 0) if two else np.sort(b)[-2:]
        margins = np.array([-b[0], b[0]]) if two else b - np.where(b == first, second, first)
        return float(b @ b / 2 + C * counts @ loss_of(margins, loss))

    def staircase(x: np.ndarray) -> np.ndarray:
        """The commonest class leads by x[1]; each other rises to the level x[0], or until it stops paying."""
        return np.where(np.arange(len(counts)) == counts.argmax(), x[0] + x[1], np.minimum(x[0], C * counts))

    if not intercept:
        b = np.zeros(1 if two else len(counts))
    elif not two:
        settings = {"bounds": [(-1, 0), (0, 1)], "method": "L-BFGS-B", "options": {"ftol": 1e-15, "gtol": 1e-10}}
        b = staircase(optimize.minimize(lambda x: objective(staircase(x)), [-0.1, 0.5], **settings).x)
    elif loss == "hinge":
        b = np.clip(C * np.diff(counts), -1.0, 1.0)
    else:
        b = np.array([optimize.minimize_scalar(lambda b: objective(np.array([b]))).x])
    return b, objective(b)
