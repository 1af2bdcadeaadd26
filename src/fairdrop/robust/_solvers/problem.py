"""What every solver is given, and what it returns."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp


class Problem(NamedTuple):
    """Minimise ½(‖w‖² + b²) + C Σ_i loss(example i's margin after its worst K deletions)."""

    rows: sp.csr_array  # the examples, with only their non-zeros stored
    labels: np.ndarray  # the class of each, from 0
    classes: int
    K: int
    C: float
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
    objective: float  # of these weights: a ceiling on the optimum
    bound: float  # a floor under the objective of any weights
    iterations: int
