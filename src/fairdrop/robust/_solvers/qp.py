"""FDROP as the convex program that chapter 08 derives, solved by cvxpy and Clarabel.

    min ½(‖w‖² + b²) + Σ C_i loss(m_i),   with one v for each non-zero of the data, subject to
    m_i ≤ y_i (w·x_i + b) - K z_i - Σ_j v_ij,   z_i + v_ij ≥ y_i w_j x_ij,   z, v ≥ 0.

An example must beat each rival class, and each such *contest* puts these constraints on its m_i. With two
classes, an example has one contest.
"""

import contextlib
import warnings
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from .._sparse import example_of, ranks
from .losses import dual_gain, loss_of
from .problem import Problem, Solution, solver_failure


class Contests(NamedTuple):
    """Every contest, and the matrices that act on the flattened weights. An entry is a non-zero of `rows`."""

    example: np.ndarray  # the example of each contest
    rows: sp.csr_array  # and that example's features
    contribution: sp.csr_array  # takes the weights to each entry's contribution
    total: sp.csr_array  # adds up the entries of each contest
    margin: sp.csr_array  # takes the weights to each contest's margin, with nothing deleted


def _contests(problem: Problem) -> Contests:
    # signs[contest, score] is +1 if that score counts for the example, and -1 if it counts against.
    if problem.classes == 2:
        example = np.arange(len(problem.labels))
        signs = 2.0 * problem.labels[:, None] - 1
    else:
        one_hot = np.eye(problem.classes)
        example, rival = np.nonzero(one_hot[problem.labels] == 0)
        signs = one_hot[problem.labels[example]] - one_hot[rival]

    rows = problem.rows[example]
    d = rows.shape[1]
    entry = np.arange(rows.nnz)
    contest = example_of(rows)  # of each entry
    blocks = [sp.csr_array((sign[contest] * rows.data, (entry, rows.indices)), (rows.nnz, d + 1)) for sign in signs.T]
    contribution = sp.hstack(blocks, "csr")
    contribution.eliminate_zeros()
    total = sp.csr_array((np.ones(rows.nnz), (contest, entry)), (len(example), rows.nnz))
    intercepts = sp.kron(signs * problem.intercept, sp.eye_array(1, d + 1, k=d), "csr")
    return Contests(example, rows, contribution, total, total @ contribution + intercepts)


def _upper_bound(problem: Problem, contests: Contests, w: np.ndarray) -> float:
    """The true objective of `w`, with the worst deletions found by sorting."""
    t = contests.contribution @ w
    deleted = np.maximum(t, 0) * (ranks(contests.rows, t) < problem.K)
    margins = contests.margin @ w - contests.total @ deleted
    worst = margins.reshape(len(problem.labels), -1).min(axis=1)
    return float(w @ w / 2 + problem.C @ loss_of(worst, problem.loss))


def _lower_bound(problem: Problem, contests: Contests, a: np.ndarray, a_alpha: np.ndarray) -> float:
    """The dual objective of two_class.py, at the solver's multipliers a and a α, once they are made feasible."""
    C = problem.C
    example = contests.example
    contest = example_of(contests.rows)
    a = np.maximum(a, 0)
    a *= (C / np.maximum(np.bincount(example, a), C))[example]  # an example's a add up to C at most
    a_alpha = np.clip(a_alpha, 0, a[contest])  # 0 ≤ α ≤ 1
    spent = np.maximum(contests.total @ a_alpha, 1e-300)
    a_alpha *= np.minimum(1, problem.K * a / spent)[contest]  # Σ α ≤ K
    w = contests.margin.T @ a - contests.contribution.T @ a_alpha
    gain = dual_gain(np.minimum(np.bincount(example, a), C), C, problem.loss)
    return float(gain - w @ w / 2)


def solve_qp(problem: Problem) -> Solution:
    import cvxpy as cp

    n, d = problem.rows.shape
    contests = _contests(problem)
    entries = contests.rows.nnz
    w = cp.Variable(contests.margin.shape[1])
    worst = cp.Variable(n)
    margin = contests.margin @ w
    constraints = []
    can_delete = problem.K > 0 and entries > 0
    if can_delete:
        z = cp.Variable(len(contests.example), nonneg=True)
        v = cp.Variable(entries, nonneg=True)
        margin -= problem.K * z + contests.total @ v
        constraints.append(contests.total.T @ z + v >= contests.contribution @ w)
    constraints.append(worst[contests.example] <= margin)
    losses = cp.pos(1 - worst) if problem.loss == "hinge" else cp.logistic(-worst)
    program = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + problem.C @ losses), constraints)

    with warnings.catch_warnings(), contextlib.suppress(cp.SolverError):
        warnings.filterwarnings("ignore", "Solution may be inaccurate")  # the gap below says how inaccurate
        # QDLDL is two to three times faster here than the factorisation that Clarabel picks for larger problems.
        program.solve(solver=cp.CLARABEL, direct_solve_method="qdldl")
    if w.value is None:
        raise solver_failure(problem, f"Clarabel gave up ({program.status or 'a numerical error'})")

    a = constraints[-1].dual_value
    a_alpha = constraints[0].dual_value if can_delete else np.zeros(entries)
    return Solution(
        weights=w.value.reshape(-1, d + 1),
        objective=_upper_bound(problem, contests, w.value),
        bound=_lower_bound(problem, contests, a, a_alpha),
        iterations=int(program.solver_stats.num_iters or 0),
    )
