"""The outer loop of the dual solvers: sweep, certify, stop."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np


class Solution(NamedTuple):
    """A model, its objective, and a lower bound on the objective of any model."""

    weights: np.ndarray  # a row for each score, with its intercept last
    objective: float
    bound: float
    iterations: int


class Stopping(NamedTuple):
    tol: float
    max_iter: int
    trivial: float  # the best objective that has w = 0


def ascend(
    weights: np.ndarray,
    n: int,
    sweep: Callable[[np.ndarray], None],
    assess: Callable[[np.ndarray], tuple[float, float, np.ndarray]],
    stop: Stopping,
) -> Solution:
    """Sweep until the relative duality gap is at most `stop.tol`.

    `sweep(examples)` improves those examples' dual variables and keeps `weights` in step. `assess(model)`
    gives that model's total loss, the dual objective without its -½‖w‖², and which examples still matter.
    """
    best, active, rng = Solution(weights, np.inf, 0.0, 0), np.arange(n), np.random.default_rng(0)
    while (done := best.iterations) < stop.max_iter:
        # The weights jitter around the optimum, so the mean of recent sweeps is a better model than the last.
        batch, mean = min(3 + done // 5, stop.max_iter - done), np.zeros_like(weights)
        for _ in range(batch):
            rng.shuffle(active)
            sweep(active)
            mean += weights
        mean /= batch
        loss, gain, matters = assess(mean)
        if (objective := float(np.vdot(mean, mean)) / 2 + loss) < best.objective:
            best = best._replace(weights=mean, objective=objective)
        best = best._replace(bound=gain - float(np.vdot(weights, weights)) / 2, iterations=done + batch)
        # Until a model beats w = 0, a small gap may only mean that C is small. Make sure of a collapse.
        if best.objective - best.bound <= stop.tol * best.objective and (
            best.objective < stop.trivial or stop.trivial - best.bound <= 1e-3 * stop.tol * stop.trivial
        ):
            break
        active = np.flatnonzero(matters)
    return best
