"""Checks for chapter 05."""

import numpy as np

from ..words.soft import matrix_root
from .spec import Case, Spec, floats, normal, orthonormal, unit_rows


def _terms(X: np.ndarray, W: np.ndarray, N: np.ndarray, B: np.ndarray) -> np.ndarray:
    return floats(np.sum((W @ X @ W.T - W @ W.T) ** 2), np.sum((N @ X @ B) ** 2))


def soft_objective(T: np.ndarray, W: np.ndarray, N: np.ndarray, B: np.ndarray, lam: float) -> float:
    return _terms(T.T @ T, W, N, B) @ [1, lam]


def solve_sdp(R: np.ndarray, Q: np.ndarray, B: np.ndarray, lam: float) -> np.ndarray:
    return _minimise(R, Q, B, lam, definite=True)


def _minimise(R: np.ndarray, Q: np.ndarray, B: np.ndarray, lam: float, definite: bool = False) -> np.ndarray:
    import cvxpy as cp

    X = cp.Variable((len(B), len(B)), PSD=definite)
    cost = cp.sum_squares(R @ X @ R.T - R @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(cost)).solve()
    return np.asarray(X.value)


def transform_from(X: np.ndarray) -> np.ndarray:
    return matrix_root(X)


def _scaled_columns(X: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(X)
    return vectors * np.sqrt(np.maximum(values, 0))


def _unclipped(X: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(X)
    return (vectors * np.sqrt(values)).T


_AXES = orthonormal(0, 3, 3)
_E = floats([1], [0])

SPECS = [
    Spec(
        soft_objective,
        [
            Case(floats([0.5, 0], [0, 1]), np.eye(2), floats([0.6, 0.8]), _E, 2.0, expect=0.75**2 + 2 * 0.15**2),
            Case(normal(0, 3, 3), unit_rows(1, 5, 3), unit_rows(2, 4, 3), orthonormal(3, 2, 3).T, 0.2),
        ],
        {
            "Both norms should be squared: add up the squares of the entries.": (
                lambda T, W, N, B, lam: np.sqrt(_terms(T.T @ T, W, N, B)) @ [1, lam]
            ),
            "You used T Tᵀ. A word w becomes T w, so dot products go through TᵀT.": (
                lambda T, W, N, B, lam: soft_objective(T.T, W, N, B, lam)
            ),
            "The bias term must map B as well as the words: N TᵀT B, not N Tᵀ B.": (
                lambda T, W, N, B, lam: _terms(T.T @ T, W, N, B)[0] + lam * np.sum((N @ T.T @ B) ** 2)
            ),
        },
    ),
    Spec(
        solve_sdp,
        [
            Case(np.eye(2), floats([1, 0]), _E, 3.0, expect=[[0.25, 0], [0, 1]]),
            Case(normal(0, 3, 3), normal(1, 3, 3), unit_rows(2, 1, 3).T, 0.5),
            Case(normal(4, 3, 3), normal(5, 1, 3), orthonormal(6, 2, 3).T, 20.0),
        ],
        {
            "X can be any matrix in your problem. To equal TᵀT it must be declared with `PSD=True`.": (
                lambda R, Q, B, lam: _minimise(R, Q, B, lam)
            ),
            "The weight λ is missing from the bias term.": lambda R, Q, B, lam: solve_sdp(R, Q, B, 1),
            "R is the wrong way round. It stands where W stood: R (X - I) Rᵀ.": (
                lambda R, Q, B, lam: solve_sdp(R.T, Q, B, lam)
            ),
        },
        tolerance=3e-3,
    ),
    Spec(
        transform_from,
        [
            Case(floats([4, 0], [0, 9]), expect=[[2, 0], [0, 3]]),
            Case(_AXES.T @ np.diag([1, 2, 5]) @ _AXES),
            Case(_AXES.T @ np.diag([-1e-9, 1, 3]) @ _AXES),
        ],
        {
            "Your T has T Tᵀ = X. Transpose it, so that TᵀT = X.": _scaled_columns,
            "An eigenvalue just below 0, as solvers leave, gave NaN. Clip at 0 before the square root.": (_unclipped),
            "`np.sqrt(X)` takes the root of each entry. Take the roots of the eigenvalues.": np.sqrt,
        },
        essence=lambda T, X: T.T @ T,
        essence_name="TᵀT",
    ),
]
