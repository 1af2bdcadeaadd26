"""Soft debiasing: one linear map T for all words, which trades distortion against bias."""

from collections.abc import Iterable

import numpy as np

from .._inputs import InputError, number
from .bias import Subspace
from .embedding import Embedding


def matrix_root(X: np.ndarray) -> np.ndarray:
    """The symmetric T with TᵀT = X. Eigenvalues that rounding has left below 0 count as 0."""
    values, vectors = np.linalg.eigh(X)
    return (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T


class SoftProblem:
    """min ‖W (X - I) Wᵀ‖² + λ ‖N X B‖² over positive semidefinite X = TᵀT, ready to solve for any λ.

    The words enter only through the d x d matrices S = WᵀW and M = NᵀN, so each new λ is quick.

    Derived in chapter 5, “The objective”.

    Parameters:
        emb: the vectors, which are the rows of W.
        sub: from `bias_subspace`. Its directions are the columns of B.
        neutral: the words that should not lean, which are the rows of N.

    Example:
        A larger λ buys less bias with more distortion.

        >>> from fairdrop import words
        >>> emb = words.Embedding(["she", "he", "nurse"], [[0.6, 0.8, 0], [-0.6, 0.8, 0], [0.28, 0, 0.96]])
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> problem = words.SoftProblem(emb, sub, ["nurse"])
        >>> for lam in [0, 1, 100]:
        ...     distortion, bias = problem.terms(problem.solve(lam))
        ...     print(f"{distortion:.3f} {bias:.3f}")
        0.000 0.078
        0.019 0.027
        0.110 0.000
    """

    def __init__(self, emb: Embedding, sub: Subspace, neutral: Iterable[str]) -> None:
        W = emb.vectors.astype(float)
        N = emb[emb.known(neutral)].astype(float)
        if not len(N):
            raise InputError("neutral has no word that these vectors have.")
        sub.coordinates(W[0])  # raises if the dimensions differ
        self._emb = emb
        self._B = sub.basis.T
        self._S = W.T @ W
        self._M = N.T @ N
        self._spectrum, self._axes = np.linalg.eigh(self._S)
        self._singular = self._spectrum[0] < 1e-10 * self._spectrum[-1]
        if not self._singular:
            self._G = np.linalg.solve(self._S, self._B)
            self._H = np.linalg.solve(self._S, self._M)

    def terms(self, X: np.ndarray) -> tuple[float, float]:
        """The distortion ‖W (X - I) Wᵀ‖² and the bias ‖N X B‖²."""
        change = self._S @ (X - np.eye(len(X)))
        distortion = np.sum(change * change.T)
        U = X @ self._B
        bias = np.sum(U * (self._M @ U))
        return float(distortion), float(bias)

    def objective(self, X: np.ndarray, lam: float) -> float:
        """The distortion of X, plus `lam` times its bias."""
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
        B = self._B
        G = self._G
        H = self._H
        d, k = B.shape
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

        lam = number("lam", lam, zero=True)
        V = self._axes
        scale = self._spectrum.mean()
        sigma = np.sqrt(np.maximum(self._spectrum, 0) / scale)
        d, k = self._B.shape
        X = cp.Variable((d, d), PSD=True)
        U = cp.Variable((d, k))  # naming XB keeps the constraint matrix sparse
        distortion = cp.sum_squares(cp.multiply(np.outer(sigma, sigma), X - np.eye(d)))
        bias = cp.sum_squares(matrix_root(V.T @ self._M @ V) / scale @ U)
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
        emb = self._emb
        T = self.transform(lam).astype(np.float32)
        return Embedding(emb.words, emb.vectors @ T.T, f"{emb.source}, soft-debiased")


def soft_debias(emb: Embedding, sub: Subspace, neutral: Iterable[str], lam: float = 0.2) -> Embedding:
    """The paper's soft debiasing: map all words by one matrix that trades distortion against bias.

    Derived in chapter 5, “The objective”.

    Parameters:
        emb, sub, neutral: as for `SoftProblem`, which is quicker if you will try several λ.
        lam: λ, the weight of the bias. The paper's 0.2 changes little in a large vocabulary.

    Returns:
        A new `Embedding` of the same words.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["she", "he", "nurse"], [[0.6, 0.8, 0], [-0.6, 0.8, 0], [0.28, 0, 0.96]])
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> soft = words.soft_debias(emb, sub, ["nurse"], lam=100)
        >>> print(f"{emb.cosine('nurse', 'she'):.2f} becomes {soft.cosine('nurse', 'she'):.2f}")
        0.17 becomes 0.00
    """
    return SoftProblem(emb, sub, neutral).debias(lam)
