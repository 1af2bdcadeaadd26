"""Soft debiasing: one linear map T for all words, which trades distortion against bias."""

from collections.abc import Iterable

import numpy as np

from .._inputs import number
from .bias import Subspace
from .embedding import Embedding


def matrix_root(X: np.ndarray) -> np.ndarray:
    """The symmetric T with TᵀT = X. Eigenvalues that rounding has left below 0 count as 0."""
    values, vectors = np.linalg.eigh(X)
    return (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T


class SoftProblem:
    """min ‖W (X - I) Wᵀ‖² + λ ‖N X B‖² over positive semidefinite X = TᵀT, ready to solve for any λ.

    The rows of W are all the words, those of N the `neutral` ones, and the columns of B span the subspace.
    The words enter only through the d x d matrices S = WᵀW and M = NᵀN.
    """

    def __init__(self, emb: Embedding, sub: Subspace, neutral: Iterable[str]) -> None:
        W, N = emb.vectors.astype(float), emb[emb.known(neutral)].astype(float)
        if not len(N):
            raise ValueError("neutral has no word that these vectors have.")
        sub.coordinates(W[0])  # raises if the dimensions differ
        self._emb, self._B, self._S, self._M = emb, sub.basis.T, W.T @ W, N.T @ N
        self._spectrum, self._axes = np.linalg.eigh(self._S)
        self._singular = self._spectrum[0] < 1e-10 * self._spectrum[-1]
        if not self._singular:
            self._G, self._H = np.linalg.solve(self._S, self._B), np.linalg.solve(self._S, self._M)

    def terms(self, X: np.ndarray) -> tuple[float, float]:
        """The distortion ‖W (X - I) Wᵀ‖² and the bias ‖N X B‖²."""
        change, U = self._S @ (X - np.eye(len(X))), X @ self._B
        return float(np.sum(change * change.T)), float(np.sum(U * (self._M @ U)))

    def objective(self, X: np.ndarray, lam: float) -> float:
        distortion, bias = self.terms(X)
        return distortion + lam * bias

    def solve(self, lam: float) -> np.ndarray:
        """The optimal X: by the closed form where that applies, else by the SDP."""
        X = self.closed_form(lam)
        return self.sdp(lam) if X is None else X

    def closed_form(self, lam: float) -> np.ndarray | None:
        """Where the gradient is zero; None if S is singular or that X is not positive semidefinite.

        With G = S⁻¹B and H = S⁻¹M, U = XB solves U + (λ/2)(H U GᵀB + G Uᵀ M G) = B,
        and then X = I - (λ/2)(H U Gᵀ + G Uᵀ Hᵀ).
        """
        half = number("lam", lam, zero=True) / 2
        if self._singular:
            return None
        B, G, H, (d, k) = self._B, self._G, self._H, self._B.shape
        # The equation's two maps, as matrices that act on U read row by row.
        first = np.kron(H, B.T @ G)
        second = np.einsum("ib,ja->iajb", G, self._M @ G).reshape(d * k, d * k)
        U = np.linalg.solve(np.eye(d * k) + half * (first + second), B.ravel()).reshape(d, k)
        step = half * (H @ U) @ G.T
        X = np.eye(d) - step - step.T
        # X - I has rank 2k at most, so its smallest eigenvalue shows within the span of HU and G.
        span = np.linalg.qr(np.hstack([H @ U, G])).Q
        return X if np.linalg.eigvalsh(span.T @ X @ span)[0] >= -1e-10 else None

    def sdp(self, lam: float) -> np.ndarray:
        """The same optimum from a general solver, in the eigenvector basis of S and scaled to size 1."""
        import cvxpy as cp

        lam, V, scale = number("lam", lam, zero=True), self._axes, self._spectrum.mean()
        sigma, d = np.sqrt(np.maximum(self._spectrum, 0) / scale), len(V)
        X, U = cp.Variable((d, d), PSD=True), cp.Variable(self._B.shape)
        distortion = cp.sum_squares(cp.multiply(np.outer(sigma, sigma), X - np.eye(d)))
        bias = cp.sum_squares(matrix_root(V.T @ self._M @ V) / scale @ U)
        # Naming XB keeps the constraint matrix sparse.
        problem = cp.Problem(cp.Minimize(distortion + lam * bias), [X @ (V.T @ self._B) == U])
        problem.solve(solver=cp.SCS, eps=1e-8)
        if X.value is None:
            raise ValueError(f"The SDP solver failed ({problem.status}). Try a smaller lam.")
        return V @ X.value @ V.T

    def transform(self, lam: float) -> np.ndarray:
        """The optimal map T, of shape (d, d)."""
        return matrix_root(self.solve(lam))

    def debias(self, lam: float) -> Embedding:
        """Every word mapped by T and scaled back to length 1."""
        emb, T = self._emb, self.transform(lam).astype(np.float32)
        return Embedding(emb.words, emb.vectors @ T.T, f"{emb.source}, soft-debiased")


def soft_debias(emb: Embedding, sub: Subspace, neutral: Iterable[str], lam: float = 0.2) -> Embedding:
    """Solve `SoftProblem` for one λ and return the new embedding."""
    return SoftProblem(emb, sub, neutral).debias(lam)
