"""What every solver is given, and what it returns."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from ..._inputs import InputError


class Problem(NamedTuple):
    """Minimise ½(‖w‖² + b²) + Σ_i C_i loss(example i's margin after its worst K deletions)."""

    rows: sp.csr_array  # the examples, with only their non-zeros stored
    labels: np.ndarray  # the class of each, from 0
    classes: int
    K: int
    C: np.ndarray  # for each example, the weight of its loss, which is above 0
    intercept: bool  # whether there is a b
    loss: str  # "hinge" or "log"


class Stopping(NamedTuple):
    """When a dual solver may stop."""

    tol: float  # the relative duality gap that is small enough
    max_iter: int  # the most sweeps
    trivial: float  # the best objective that has w = 0


class Solution(NamedTuple):
    """A model, and the certificate of how near the optimum it is."""

    weights: np.ndarray  # a row for each score, with its intercept last
    objective: float  # of these weights: an upper bound on the optimum
    bound: float  # a lower bound on the objective of any weights
    iterations: int


def solver_failure(problem: Problem, what: str) -> InputError:
    """The problem always has a solution, so a solver fails only when its numbers are too far from 1."""
    sizes = f"X reaches {np.abs(problem.rows.data).max(initial=0):.1g}, and C reaches {problem.C.max():.1g}"
    return InputError(f"FDROP could not be fitted: {what}. {sizes}. Scale X to about 1, or try a smaller C.")
