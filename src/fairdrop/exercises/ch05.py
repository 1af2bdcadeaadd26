"""Checks for chapter 05."""

from functools import partial

import numpy as np

from ..words.soft import matrix_root
from .dice import Dice, floats
from .spec import Case, Spec


def _terms(X: np.ndarray, W: np.ndarray, N: np.ndarray, B: np.ndarray) -> np.ndarray:
    return floats(np.sum((W @ X @ W.T - W @ W.T) ** 2), np.sum((N @ X @ B) ** 2))


def soft_objective(T: np.ndarray, W: np.ndarray, N: np.ndarray, B: np.ndarray, lam: float) -> float:
    return _terms(T.T @ T, W, N, B) @ [1, lam]


def _draw_map(dice: Dice) -> tuple:
    d = dice.between(2, min(4, dice.size + 1))
    B = dice.orthonormal(dice.between(1, d - 1), d).T
    lam = dice.pick(0, 0.2, 1, 3, 100)
    return dice.numbers(d, d), dice.numbers(dice.count(), d), dice.numbers(dice.count(), d), B, lam


def solve_sdp(R: np.ndarray, Q: np.ndarray, B: np.ndarray, lam: float) -> np.ndarray:
    return _minimise(R, Q, B, lam, "symmetric definite")


def _minimise(R: np.ndarray, Q: np.ndarray, B: np.ndarray, lam: float, rules: str) -> np.ndarray:
    import cvxpy as cp

    X = cp.Variable((len(B), len(B)), symmetric="symmetric" in rules)
    limits = [limit for rule, limit in [("definite", X >> 0), ("nonnegative", X >= 0)] if rule in rules]
    cost = cp.sum_squares(R @ X @ R.T - R @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(cost), limits).solve(solver=cp.CLARABEL)
    return np.asarray(X.value)


def _draw_sdp(dice: Dice) -> tuple | None:
    d = dice.between(2, min(4, dice.size + 1))
    R, Q = dice.rng.integers(-2, 3, (2, d, d)).astype(dice.dtype)
    B = dice.orthonormal(dice.between(1, d - 1), d).T
    is_well_posed = np.linalg.cond(R) < 3  # or right answers would differ by their solvers' error
    return (R, Q, B, dice.pick(0.5, 3, 20)) if is_well_posed else None


def transform_from(X: np.ndarray) -> np.ndarray:
    return matrix_root(X)


def _scaled_columns(X: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(X)
    return vectors * np.sqrt(np.maximum(values, 0))


def _unclipped(X: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(X)
    return (vectors * np.sqrt(values)).T


def _draw_definite(dice: Dice) -> tuple:
    d = dice.between(2, dice.size + 1)
    T = dice.numbers(dice.count(), d)  # with few rows, X has several eigenvalues of 0
    return (T.T @ T + dice.pick(0, 1) * np.eye(d, dtype=dice.dtype),)


def halving_lambda(s: float, lean: float) -> float:
    return 3 * s / (1 - lean**2)


_E = floats([1], [0])

SPECS = [
    Spec(
        soft_objective,
        [Case(floats([0.5, 0], [0, 1]), np.eye(2), floats([0.6, 0.8]), _E, 1, expect=0.585)],
        _draw_map,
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
            Case(np.eye(2), floats([1, 0], [0, 0]), _E, 3, expect=[[0.25, 0], [0, 1]]),
            Case(np.eye(2), floats([1, 1], [0, 0]), _E, 0, expect=np.eye(2)),
            # Here the best symmetric X has a negative eigenvalue, so the constraint bites.
            Case(floats([1, 0, 0], [0, 1, 0], [0, 0, 3]), floats([1, 2, 1], [0, 0, 0], [0, 0, 0]), np.eye(3, 2), 20),
        ],
        _draw_sdp,
        {
            "Nothing makes your X positive semidefinite, so it need not be TᵀT. Declare it with `PSD=True`.": [
                partial(_minimise, rules=rules) for rules in ("", "symmetric")
            ],
            "`nonneg=True` and `X >= 0` are about the entries. X ⪰ 0 is about the eigenvalues: use `PSD=True` alone.": [
                partial(_minimise, rules=f"nonnegative {more}") for more in ("", "symmetric", "symmetric definite")
            ],
            "`X >> 0` doesn't make X symmetric. `PSD=True` does both.": partial(_minimise, rules="definite"),
            "The weight λ is missing from the bias term.": lambda R, Q, B, lam: solve_sdp(R, Q, B, 1),
            "R is the wrong way round. It stands where W stood: R (X - I) Rᵀ.": (
                lambda R, Q, B, lam: solve_sdp(R.T, Q, B, lam)
            ),
        },
        tolerance=3e-3,
        draws=9,
    ),
    Spec(
        transform_from,
        [
            Case(floats([4, 0], [0, 9]), expect=[[2, 0], [0, 3]]),
            Case(floats([1, 0], [0, -1e-9]), expect=[[1, 0], [0, 0]]),
            Case(floats([1, 0], [0, 1e-4]), expect=[[1, 0], [0, 0.01]]),
        ],
        _draw_definite,
        {
            "Your T has T Tᵀ = X. Transpose it, so that TᵀT = X.": _scaled_columns,
            "An eigenvalue just below 0, as solvers leave, gave NaN. Clip at 0 before the square root.": _unclipped,
            "`np.sqrt(X)` takes the root of each entry. Take the roots of the eigenvalues.": np.sqrt,
        },
        essence=lambda T: T.T @ T,
        leeway="Any T will do for which T.T @ T is X.",
    ),
    Spec(
        halving_lambda,
        [Case(16, 0.6, expect=75), Case(1, 0.9999), Case(0.001, 0.001)],
        lambda dice: (dice.pick(1, 2.5, 30, 120, 5000), dice.pick(-0.96, -0.6, -0.1, 0.01, 0.28, 0.5, 0.8)),
        {
            "That halves x. But X is TᵀT: by how much does T itself multiply the coordinate?": lambda s, lean: s,
            "That halves the coordinate. The word is then scaled back to length 1, which restores some of its lean.": (
                lambda s, lean: 3 * s
            ),
            "That would be right if T multiplied the coordinate by x. But X does, and X is TᵀT.": (
                lambda s, lean: s * (((4 - lean**2) / (1 - lean**2)) ** 0.5 - 1)
            ),
        },
        tolerance=1e-4,
        draws=30,
    ),
]
