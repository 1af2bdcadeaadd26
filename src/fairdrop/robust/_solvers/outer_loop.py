"""The outer loop of the dual solvers: sweep over the examples, certify the result, and stop when it is good enough."""

from collections.abc import Callable

import numpy as np

from .arithmetic import compiled
from .problem import Solution, Stopping


@compiled
def add_momentum(now: np.ndarray, before: np.ndarray, momentum: float, most: float) -> None:
    """Move `now` further the way it came from `before`, within 0 and `most`, and remember where it was."""
    for j in range(len(now)):
        further = now[j] + momentum * (now[j] - before[j])
        before[j] = now[j]
        now[j] = min(max(further, 0.0), most)


def _half_square(weights: np.ndarray) -> float:
    return float(np.vdot(weights, weights)) / 2


def _is_certified(lower: float, upper: float, stop: Stopping) -> bool:
    if upper - lower > stop.tol * upper:
        return False
    # Until a model beats w = 0, a small gap may only mean that C is small. Make sure of a collapse.
    return upper < stop.trivial or stop.trivial - lower <= 1e-3 * stop.tol * stop.trivial


def sweep_until_certified(
    weights: np.ndarray,
    n: int,
    sweep: Callable[[np.ndarray, float], float],
    assess: Callable[[np.ndarray], tuple[float, np.ndarray]],
    stop: Stopping,
) -> Solution:
    """Sweep over `n` examples until the relative duality gap is at most `stop.tol`.

    `sweep(examples, momentum)` repeats that share of the last move, improves those examples' dual variables,
    keeps `weights` in step, and gives the dual objective without its -½‖w‖². `assess(model)` gives that model's
    total loss, and which examples still matter.
    """
    rng = np.random.default_rng(0)
    active = np.arange(n)
    best = weights
    upper = np.inf  # the upper bound: the objective of `best`
    lower = 0.0  # the lower bound: the highest dual objective so far
    sweeps = 0
    rising = 0  # sweeps since the dual last failed to rise. Momentum builds with it: Nesterov's method, restarted.
    while sweeps < stop.max_iter:
        # The weights jitter around the optimum, so the mean of recent sweeps is a better model than the last.
        batch = min(3 + sweeps // 5, stop.max_iter - sweeps)
        mean = np.zeros_like(weights)
        for _ in range(batch):
            rng.shuffle(active)
            momentum = rising / (rising + 10)
            dual = sweep(active, momentum) - _half_square(weights)
            rising = rising + 1 if dual > lower else 0
            lower = max(lower, dual)
            mean += weights
        mean /= batch
        sweeps += batch

        loss, matters = assess(mean)
        objective = _half_square(mean) + loss
        if objective < upper:
            best = mean
            upper = objective
        if _is_certified(lower, upper, stop):
            break
        active = np.flatnonzero(matters)
    return Solution(best, upper, lower, sweeps)
