"""Checks for chapter 05."""

from functools import partial

import numpy as np

from fairdrop.exercises.definition import Case, Exercise
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words.soft import matrix_root


def _terms(X: np.ndarray, W: np.ndarray, N: np.ndarray, B: np.ndarray) -> np.ndarray:
    return floats(np.sum((W @ X @ W.T - W @ W.T) ** 2), np.sum((N @ X @ B) ** 2))


def soft_objective(T: np.ndarray, W: np.ndarray, N: np.ndarray, B: np.ndarray, lam: float) -> float:
    return _terms(T.T @ T, W, N, B) @ [1, lam]


def _sample_map(sampler: Sampler) -> tuple:
    d = sampler.between(2, min(4, sampler.size + 1))
    B = sampler.orthonormal(sampler.between(1, d - 1), d).T
    lam = sampler.pick(0, 0.2, 1, 3, 100)
    return sampler.numbers(d, d), sampler.numbers(sampler.count(), d), sampler.numbers(sampler.count(), d), B, lam


def solve_sdp(R: np.ndarray, Q: np.ndarray, B: np.ndarray, lam: float) -> np.ndarray:
    return _minimise(R, Q, B, lam, "symmetric definite")


def _minimise(R: np.ndarray, Q: np.ndarray, B: np.ndarray, lam: float, rules: str) -> np.ndarray:
    import cvxpy as cp

    X = cp.Variable((len(B), len(B)), symmetric="symmetric" in rules)
    constraints = [one for rule, one in [("definite", X >> 0), ("nonnegative", X >= 0)] if rule in rules]
    cost = cp.sum_squares(R @ X @ R.T - R @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(cost), constraints).solve(solver=cp.CLARABEL)
    return np.asarray(X.value)


def _sample_sdp(sampler: Sampler) -> tuple | None:
    d = sampler.between(2, min(4, sampler.size + 1))
    R, Q = sampler.rng.integers(-2, 3, (2, d, d)).astype(sampler.dtype)
    B = sampler.orthonormal(sampler.between(1, d - 1), d).T
    is_well_posed = np.linalg.cond(R) < 3  # or right answers would differ by their solvers' error
    return (R, Q, B, sampler.pick(0.5, 3, 20)) if is_well_posed else None


def transform_from(X: np.ndarray) -> np.ndarray:
    return matrix_root(X)


def _scaled_columns(X: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(X)
    return vectors * np.sqrt(np.maximum(values, 0))


def _unclipped(X: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(X)
    return (vectors * np.sqrt(values)).T


def _sample_definite(sampler: Sampler) -> tuple:
    d = sampler.between(2, sampler.size + 1)
    T = sampler.numbers(sampler.count(), d)  # with few rows, X has several eigenvalues of 0
    return (T.T @ T + sampler.pick(0, 1) * np.eye(d, dtype=sampler.dtype),)


def halving_lambda(s: float, lean: float) -> float:
    return 3 * s / (1 - lean**2)


_E = floats([1], [0])

EXERCISES = [
    Exercise(
        stand_in=soft_objective,
        fixed_cases=[
            Case(floats([2, 0], [0, 3]), floats([1, 0], [1, 1]), np.eye(2), _E, 0, expect=148,
                 rule="The distortion adds up the square of every entry of W TᵀT Wᵀ − W Wᵀ, "
                      "its squared Frobenius norm. Here that is 3² + 3² + 3² + 11², and λ is 0."),
            Case(np.eye(2), np.eye(2), floats([2, 1], [3, 0]), _E, 2, expect=26,
                 rule="The bias adds up the squares of the neutral words' dot products with B, "
                      "and λ multiplies the total. Here T changes nothing, which leaves 2 × (2² + 3²)."),
            Case(floats([0.5, 0], [0, 1]), np.eye(2), floats([0.6, 0.8]), _E, 1, expect=0.585,
                 rule="In the bias, T maps both the words and B, and nothing is rescaled: here (0.6 × 0.25)², "
                      "beside a distortion of 0.75²."),
            Case(np.eye(3), np.eye(3), floats([1, 2, 0], [3, -1, 1]), np.eye(3, 2), 1, expect=15,
                 rule="B may have several columns, and each entry of N TᵀT B is squared by itself: 1 + 4 + 9 + 1."),
            Case(floats([1, 2], [0, 1]), floats([1, 0], [2, 1], [0, 3]), floats([1, 2]), _E, 3,
                 rule="T need not be symmetric, nor W square. A word w becomes T w, "
                      "so a table with a word in each row becomes W Tᵀ."),
        ],
        sample_arguments=_sample_map,
        mistakes={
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
        package_functions=["terms"],
    ),
    Exercise(
        stand_in=solve_sdp,
        fixed_cases=[
            Case(np.eye(2), floats([1, 1], [0, 0]), _E, 0, expect=np.eye(2),
                 rule="With λ = 0, only the distortion ‖R (X − I) Rᵀ‖² is left to minimise, and it is 0 at X = I."),
            Case(np.eye(2), floats([1, 0], [0, 0]), _E, 3, expect=[[0.25, 0], [0, 1]],
                 rule="Both norms are squared, and λ weights the bias alone. "
                      "Here the corner x of X minimises (x − 1)² + 3x², so it is 1/4."),
            Case(np.eye(3), np.eye(3), np.eye(3, 2), 1, expect=np.diag([0.5, 0.5, 1]),
                 rule="B may have several columns, and every entry of Q X B adds its square to the bias."),
            Case(floats([2, 1], [0, 2]), floats([1, 2], [0, 1]), floats([0.6], [0.8]), 2,
                 rule="The terms are the sums of squares of R (X − I) Rᵀ and Q X B, with the matrices in that order. "
                      "The only constraint is that X is symmetric and positive semidefinite."),
            Case(floats([2, 1], [0, 1]), floats([1, 2], [0, 1]), floats([0.6], [0.8]), 3,
                 rule="X ⪰ 0 must be a constraint of the problem itself. Here the best X without it has a negative "
                      "eigenvalue, and clipping that afterwards misses the optimum."),
        ],
        sample_arguments=_sample_sdp,
        mistakes={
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
        random_cases=9,
        package_functions=["closed_form", "sdp"],
    ),
    Exercise(
        stand_in=transform_from,
        fixed_cases=[
            Case(floats([4, 0], [0, 9]), expect=[[2, 0], [0, 3]],
                 rule="TᵀT must equal X, so T stretches by the roots of X's eigenvalues: here 2 and 3."),
            Case(floats([2, 1, 0], [1, 3, 1], [0, 1, 5]),
                 rule="X need not be diagonal. For TᵀT to be X, each eigenvector must go with the root of its own "
                      "eigenvalue, and `eigh` gives the eigenvectors as columns."),
            Case(floats([4, 0], [0, 0]), expect=[[2, 0], [0, 0]],
                 rule="X is only semidefinite, so an eigenvalue may be 0. T must still be a (d, d) matrix."),
            Case(floats([1, 0], [0, -1e-9]), expect=[[1, 0], [0, 0]],
                 rule="A solver may leave an eigenvalue just below 0, which counts as 0."),
            Case(floats([1, 0], [0, 1e-4]), expect=[[1, 0], [0, 0.01]],
                 rule="A small positive eigenvalue still counts: the root of 0.0001 is 0.01."),
            Case(np.ones((3, 3)) + np.eye(3),
                 rule="Eigenvalues may repeat, and the eigenvectors must be orthogonal even then. "
                      "`eigh` promises that, and `eig` doesn't."),
        ],
        sample_arguments=_sample_definite,
        mistakes={
            "Your T has T Tᵀ = X. Transpose it, so that TᵀT = X.": _scaled_columns,
            "An eigenvalue just below 0, as solvers leave, gave NaN. Clip at 0 before the square root.": _unclipped,
            "`np.sqrt(X)` takes the root of each entry. Take the roots of the eigenvalues.": np.sqrt,
        },
        compare_by=lambda T: T.T @ T,
        what_may_differ="Any T will do for which T.T @ T is X.",
        package_functions=["matrix_root"],
    ),
    Exercise(
        stand_in=halving_lambda,
        fixed_cases=[
            Case(1, 0.001, expect=3,
                 rule="A tiny lean is barely changed by the rescaling, so T must halve the g coordinate. "
                      "It is X = TᵀT that multiplies the coordinate by x = s / (s + λ)."),
            Case(0.001, 0.001,
                 rule="x = s / (s + λ) depends only on λ / s, so λ is in proportion to s. "
                      "It need not be a whole number."),
            Case(16, 0.6, expect=75,
                 rule="The lean is a cosine, measured after the word is scaled back to length 1. "
                      "Here T shrinks the 0.6 and leaves the other 0.8, and the cosine must end as 0.3."),
            Case(16, -0.6, expect=75, rule="A negative lean is halved by the same λ as a positive one of its size."),
            Case(1, 0.9999,
                 rule="λ has no upper limit: the rescaling restores nearly all of a lean that is close to 1."),
        ],
        sample_arguments=lambda sampler: (
            sampler.pick(1, 2.5, 30, 120, 5000),
            sampler.pick(-0.96, -0.6, -0.1, 0.01, 0.28, 0.5, 0.8),
        ),
        mistakes={
            "That halves x. But X is TᵀT: by how much does T itself multiply the coordinate?": lambda s, lean: s,
            "That halves the coordinate. The word is then scaled back to length 1, which restores some of its lean.": (
                lambda s, lean: 3 * s
            ),
            "That would be right if T multiplied the coordinate by x. But X does, and X is TᵀT.": (
                lambda s, lean: s * (((4 - lean**2) / (1 - lean**2)) ** 0.5 - 1)
            ),
        },
        tolerance=1e-4,
        random_cases=30,
    ),
]  # fmt: skip
