"""The two losses of a worst-case margin, their duals, and the best model that ignores the features."""

import numpy as np
from scipy import optimize, special

from .problem import Problem


def loss_of(margins: np.ndarray, loss: str) -> np.ndarray:
    return np.maximum(0, 1 - margins) if loss == "hinge" else np.logaddexp(0, -margins)


def dual_gain(a: np.ndarray, C: np.ndarray, loss: str) -> float:
    """The term g of C loss(m) = max over 0 ≤ a ≤ C of g(a) - a m, summed over the examples."""
    if loss == "hinge":
        return float(a.sum())
    return float(C @ (special.entr(a / C) + special.entr(1 - a / C)))


def _margins_of_constant(b: np.ndarray) -> np.ndarray:
    """The margin of each class's examples, when the scores are the intercepts `b` alone."""
    if len(b) == 1:
        return np.array([-b[0], b[0]])
    second, first = np.sort(b)[-2:]
    best_rival = np.where(b == first, second, first)
    return b - best_rival


def best_constant(problem: Problem) -> tuple[np.ndarray, float]:
    """The intercepts and objective of the best model with w = 0.

    This is what remains when the adversary can delete every useful feature.
    """
    class_C = np.bincount(problem.labels, problem.C)

    def objective(b: np.ndarray) -> float:
        return float(b @ b / 2 + class_C @ loss_of(_margins_of_constant(b), problem.loss))

    def staircase(level: float, lead: float) -> np.ndarray:
        """Each class rises to `level`, or until that stops paying, and the heaviest stands `lead` above it."""
        b = np.minimum(level, class_C)
        b[class_C.argmax()] = level + lead
        return b

    if not problem.intercept:
        b = np.zeros(1 if problem.classes == 2 else problem.classes)
    elif problem.classes > 2:
        best = optimize.minimize(
            lambda steps: objective(staircase(*steps)),
            x0=[-0.1, 0.5],
            bounds=[(-1, 0), (0, 1)],
            method="L-BFGS-B",
            options={"ftol": 1e-15, "gtol": 1e-10},
        )
        b = staircase(*best.x)
    elif problem.loss == "hinge":
        b = np.clip(np.diff(class_C), -1.0, 1.0)
    else:
        best = optimize.minimize_scalar(lambda b: objective(np.array([b])))
        b = np.array([best.x])
    return b, objective(b)
