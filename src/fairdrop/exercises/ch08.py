"""Checks for chapter 08."""

from functools import partial

import numpy as np

from .. import robust
from .ch07 import largest, worst_deletion
from .spec import Case, Spec, floats, normal, signs


def relaxed_lp(t: np.ndarray, K: int) -> np.ndarray:
    return worst_deletion(t, K)


def water_cost(t: np.ndarray, K: int, z: float) -> float:
    return K * z + np.maximum(t - z, 0).sum()


def dual_lp(t: np.ndarray, K: int) -> tuple[float, np.ndarray]:
    z = max(0.0, np.sort(t)[::-1][K]) if len(t) > K else 0.0
    return z, np.maximum(t - z, 0)


def _free_water_line(t: np.ndarray, K: int) -> tuple[float, np.ndarray]:
    z = np.sort(t)[::-1][K]
    return z, np.maximum(t - z, 0)


def _cost_and_feasibility(answer: tuple[np.ndarray, np.ndarray], t: np.ndarray, K: int) -> list[float]:
    z, v = answer
    return [K * z + v.sum(), bool(min(z, v.min(), (z + v - t).min()) > -1e-4)]


def fdrop_qp(X: np.ndarray, y: np.ndarray, K: int, C: float) -> tuple[np.ndarray, float]:
    model = robust.FDROP(K=K, C=C, solver="cvxpy").fit(X, y)
    return model.coef_[0], model.intercept_[0]


def _flawed_qp(X: np.ndarray, y: np.ndarray, K: int, C: float, flaw: str) -> tuple[np.ndarray, np.ndarray]:
    import cvxpy as cp

    n, d = X.shape
    w = cp.Variable(d)
    b = cp.Variable()
    v = cp.Variable((n, d), nonneg=True)
    z = cp.Variable(n, nonneg=flaw != "free z")
    signed = X if flaw == "no labels" else y[:, None] * X
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1)))
    penalty = cp.sum_squares(w) + (flaw != "free b") * b**2
    covers = z[:, None] + v >= signed @ cp.diag(w)
    cp.Problem(cp.Minimize(penalty / 2 + C * loss), [covers]).solve(solver=cp.CLARABEL)
    return np.asarray(w.value), np.asarray(b.value)


_T = floats(0.5, -2, 3, 1)
_R = normal(3, 8)
_MOSTLY_AGAINST = floats(2, -1, -3, -0.5)
_y = np.append(signs(0, 10), [1, 1])
_X = normal(1, 12, 4) + 0.9 * _y[:, None] + 0.3
_X[0] = -0.5 * _y[0]  # every feature of this example is against it, so the adversary passes

SPECS = [
    Spec(
        relaxed_lp,
        [Case(_T, 2, expect=[0, 0, 1, 1]), Case(_MOSTLY_AGAINST, 3, expect=[1, 0, 0, 0]), Case(_R, 3)],
        {
            "The whole budget goes on one feature. No feature can be deleted more than once: α ≤ 1.": (
                lambda t, K: K * largest(t, 1)
            ),
            "The budget is always spent in full. The constraint is Σ α ≤ K, not = K.": largest,
            "The budget is missing, so every helpful feature goes. Add Σ α ≤ K.": lambda t, K: t > 0,
        },
        tolerance=1e-3,
    ),
    Spec(
        water_cost,
        [Case(_T, 2, 0.0, expect=4.5), Case(_T, 2, 0.75, expect=4), Case(_T, 2, 5.0, expect=10)],
        {
            "Contributions under the water line lower your cost. They need v = 0, since v can't be negative.": (
                lambda t, K, z: K * z + np.sum(t - z)
            ),
            "The water line is paid for once. It costs z for each of the K deletions.": (
                lambda t, K, z: water_cost(t, 1, z)
            ),
        },
    ),
    Spec(
        dual_lp,
        [Case(_T, 2, expect=(1, [0, 0, 2, 0])), Case(_MOSTLY_AGAINST, 3, expect=(0, [2, 0, 0, 0])), Case(_R, 3)],
        {
            'Your z goes below 0. That is the dual of "exactly K"; for "at most K", z must be 0 or more.': (
                _free_water_line
            ),
            "Your water line stays at 0, so every positive contribution counts. The constraint is z + v ≥ t.": (
                lambda t, K: (0, np.maximum(t, 0))
            ),
        },
        essence=_cost_and_feasibility,
        essence_name="[its cost K z + Σ v, 1 if it meets every constraint]",
        tolerance=1e-3,
    ),
    Spec(
        fdrop_qp,
        [
            # Either feature may go, so each must carry the margin alone.
            Case(floats([1, 1], [-1, -1]), floats(1, -1), 1, 10.0, expect=([1, 1], 0)),
            Case(_X, _y, 1, 1.0),
            Case(_X, _y, 2, 0.5),
        ],
        {
            "That is the plain SVM. Add the damage K z_i + Σ_j v_ij inside each hinge.": (
                lambda X, y, K, C: fdrop_qp(X, y, 0, C)
            ),
            "The intercept is not penalised. The course minimises ½(‖w‖² + b²).": (partial(_flawed_qp, flaw="free b")),
            "The constraint lacks the labels. It is z_i + v_ij ≥ y_i w_j x_ij.": (
                partial(_flawed_qp, flaw="no labels")
            ),
            "Your z may be negative, which forces the adversary to delete exactly K. Declare it `nonneg=True`.": (
                partial(_flawed_qp, flaw="free z")
            ),
        },
        tolerance=3e-3,
    ),
]
