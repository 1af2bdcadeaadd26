"""FDROP as the quadratic program that chapter 08 derives, solved by cvxpy and Clarabel."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from .adversary import example_of, objective


class Solution(NamedTuple):
    """A model, its objective, and a lower bound on the objective of any model."""

    w: np.ndarray
    b: float
    objective: float
    bound: float
    iterations: int


def solve_qp(rows: sp.csr_array, y: np.ndarray, K: int, C: float, intercept: bool) -> Solution:
    """min ½(‖w‖² + b²) + C Σ ξ_i, with one v for each non-zero of the data, subject to

    ξ_i ≥ 1 - y_i (w·x_i + b) + K z_i + Σ_j v_ij,   z_i + v_ij ≥ y_i w_j x_ij,   ξ, z, v ≥ 0.
    """
    import cvxpy as cp

    (n, d), example, entry = rows.shape, example_of(rows), np.arange(rows.nnz)
    contribution = sp.csr_array((y[example] * rows.data, (entry, rows.indices)), shape=(rows.nnz, d))
    belongs = sp.csr_array((np.ones(rows.nnz), (entry, example)), shape=(rows.nnz, n))
    w, b, slack = cp.Variable(d), cp.Variable(), cp.Variable(n, nonneg=True)
    margin, constraints = cp.multiply(y, rows @ w + intercept * b), []
    if deletes := K > 0 and rows.nnz > 0:
        z, v = cp.Variable(n, nonneg=True), cp.Variable(rows.nnz, nonneg=True)
        margin -= K * z + belongs.T @ v
        constraints.append(belongs @ z + v >= contribution @ w)
    constraints.append(slack >= 1 - margin)
    problem = cp.Problem(cp.Minimize((cp.sum_squares(w) + b**2) / 2 + C * cp.sum(slack)), constraints)
    # QDLDL is two to three times faster here than the factorisation that Clarabel picks for larger problems.
    problem.solve(solver=cp.CLARABEL, direct_solve_method="qdldl")
    if w.value is None or b.value is None:
        raise ValueError(f"Clarabel failed ({problem.status}). Scale X to about 1, or try a smaller C.")

    # The multipliers are a point of the dual in dual.py. Made feasible, they certify the answer.
    a, gone = np.clip(constraints[-1].dual_value, 0, C), np.zeros(rows.nnz)
    if deletes:
        gone = np.clip(constraints[0].dual_value, 0, a[example])
        gone *= np.minimum(1, K * a / np.maximum(belongs.T @ gone, 1e-300))[example]
    dual_w = contribution.T @ (a[example] - gone)
    bound = a.sum() - (dual_w @ dual_w + intercept * (a @ y) ** 2) / 2
    offset = float(b.value) if intercept else 0.0
    steps = int(problem.solver_stats.num_iters or 0)
    return Solution(w.value, offset, objective(w.value, offset, rows, y, K, C), float(bound), steps)
