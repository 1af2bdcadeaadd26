"""FDROP as the convex program that chapter 08 derives, solved by cvxpy and Clarabel."""

import warnings

import numpy as np
import scipy.sparse as sp

from .adversary import example_of, ranks
from .ascent import Solution
from .losses import dual_gain, loss_of


def _contests(labels: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Each example must beat each rival class. Return every contest's example, and each score's sign in it."""
    if classes == 2:
        return np.arange(len(labels)), 2.0 * labels[:, None] - 1
    example, rival = np.nonzero(labels[:, None] != np.arange(classes))
    return example, np.eye(classes)[labels[example]] - np.eye(classes)[rival]


def solve_qp(rows: sp.csr_array, labels: np.ndarray, K: int, C: float, intercept: bool, loss: str) -> Solution:
    """min ½(‖w‖² + b²) + C Σ loss(m_i), with one v for each non-zero of the data, subject to

    m_i ≤ y_i (w·x_i + b) - K z_i - Σ_j v_ij,   z_i + v_ij ≥ y_i w_j x_ij,   z, v ≥ 0.

    With more than two classes, each rival class has its own such constraints on m_i.
    """
    import cvxpy as cp

    (n, d), (example, signs) = rows.shape, _contests(labels, labels.max() + 1)
    rows = rows[example]
    contest, entry = example_of(rows), np.arange(rows.nnz)
    # Matrices that take the flattened weights to every contribution, and to every margin.
    contribution = sp.hstack(
        [sp.csr_array((sign[contest] * rows.data, (entry, rows.indices)), (rows.nnz, d + 1)) for sign in signs.T], "csr"
    )
    contribution.eliminate_zeros()
    belongs = sp.csr_array((np.ones(rows.nnz), (contest, entry)), (len(example), rows.nnz))
    score = belongs @ contribution + sp.kron(signs * intercept, sp.eye_array(1, d + 1, k=d), "csr")

    w, worst = cp.Variable(score.shape[1]), cp.Variable(n)
    margin, constraints = score @ w, []
    if deletes := K > 0 and rows.nnz > 0:
        z, v = cp.Variable(len(example), nonneg=True), cp.Variable(rows.nnz, nonneg=True)
        margin -= K * z + belongs @ v
        constraints.append(belongs.T @ z + v >= contribution @ w)
    constraints.append(worst[example] <= margin)
    losses = cp.pos(1 - worst) if loss == "hinge" else cp.logistic(-worst)
    problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(losses)), constraints)
    # QDLDL is two to three times faster here than the factorisation that Clarabel picks for larger problems.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Solution may be inaccurate")  # the gap below says how inaccurate
        problem.solve(solver=cp.CLARABEL, direct_solve_method="qdldl")
    if w.value is None:
        raise ValueError(f"Clarabel failed ({problem.status}). Scale X to about 1, or try a smaller C.")

    t = contribution @ w.value
    margins = score @ w.value - belongs @ (np.maximum(t, 0) * (ranks(rows, t) < K))
    objective = w.value @ w.value / 2 + C * loss_of(margins.reshape(n, -1).min(axis=1), loss).sum()

    # The multipliers are a point of the dual in dual.py. Made feasible, they certify the answer.
    a, gone = np.maximum(constraints[-1].dual_value, 0), np.zeros(rows.nnz)
    a *= (C / np.maximum(np.bincount(example, a), C))[example]
    if deletes:
        gone = np.clip(constraints[0].dual_value, 0, a[contest])
        gone *= np.minimum(1, K * a / np.maximum(belongs @ gone, 1e-300))[contest]
    dual_w = score.T @ a - contribution.T @ gone
    bound = dual_gain(np.minimum(np.bincount(example, a), C), C, loss) - dual_w @ dual_w / 2
    return Solution(
        w.value.reshape(-1, d + 1), float(objective), float(bound), int(problem.solver_stats.num_iters or 0)
    )
