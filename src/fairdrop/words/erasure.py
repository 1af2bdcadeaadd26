"""Erase what a linear probe can use: INLP and LEACE. Each learns from `groups` and changes every word."""

import numpy as np

from .._inputs import whole_number
from .bias import NEGLIGIBLE, Subspace
from .embedding import Embedding, unit
from .hard import hard_debias
from .probes import Groups, labelled


def _row_space(rows: np.ndarray) -> np.ndarray:
    _, singular, directions = np.linalg.svd(rows, full_matrices=False)
    return directions[singular > NEGLIGIBLE]


def probe_directions(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The weights of a linear SVM: one row for two classes, else one for each class."""
    from sklearn.svm import LinearSVC

    return LinearSVC(random_state=0, max_iter=10_000).fit(X, labels).coef_


def inlp(emb: Embedding, groups: Groups, rounds: int = 10) -> Embedding:
    """Iterative nullspace projection (Ravfogel et al. 2020): fit a probe, remove its directions, and repeat."""
    rounds, (X, labels) = whole_number("rounds", rounds, 1), labelled(emb, groups)
    removed = np.empty((0, X.shape[1]))
    for _ in range(rounds):
        removed = _row_space(np.vstack([removed, probe_directions(X - X @ removed.T @ removed, labels)]))
        if len(removed) == X.shape[1]:
            raise ValueError(f"{rounds} rounds would remove all {len(removed)} dimensions. Use fewer.")
    return Embedding(emb.words, hard_debias(emb, Subspace(removed, np.array([]))).vectors, f"{emb.source}, after INLP")


def leace(emb: Embedding, groups: Groups) -> Embedding:
    """Least-squares concept erasure (Belrose et al. 2023): the groups' mean vectors become equal.

    r(x) = x - W⁺ P W (x - μ), where W = Σ_XX^(-1/2) and P projects on the columns of W Σ_XZ. Scaling r(x) back
    to length 1 would part the means again, slightly, so the directions along which words move are then
    corrected until the means of the *unit* vectors agree.
    """
    X, labels = labelled(emb, groups)
    mean, Z = X.mean(axis=0), np.eye(len(groups))[labels]
    Z -= Z.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(X, rowvar=False))
    axes, scales = axes[:, variances > NEGLIGIBLE**2], np.sqrt(variances[variances > NEGLIGIBLE**2])
    concept = _row_space(Z.T @ X @ axes / scales / len(X))
    # r(x) = x - (x - μ) @ read @ write: read off one number for each erased direction, and move back by it.
    read, write = (axes / scales) @ concept.T, concept @ (axes * scales).T
    amounts = (X - mean) @ read
    for _ in range(200):
        moved = X - amounts @ write
        lengths = np.linalg.norm(moved, axis=1, keepdims=True)
        if lengths.min() < NEGLIGIBLE:
            break
        if np.abs(gap := Z.T @ unit(moved)).max() < 1e-9 * len(X):
            shift = (emb.vectors @ read - mean @ read).astype(np.float32) @ write.astype(np.float32)
            return Embedding(emb.words, emb.vectors - shift, f"{emb.source}, after LEACE")
        write = write + np.linalg.lstsq(Z.T @ (amounts / lengths), gap, rcond=1e-10)[0]
    raise ValueError("Too little is left of these words once their groups are erased. Use more words in each group.")
