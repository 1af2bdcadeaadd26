"""Erase what a linear probe can use: INLP and LEACE. Each learns from `groups` and changes every word."""

import numpy as np

from .._inputs import InputError, whole_number
from .bias import NEGLIGIBLE, Subspace
from .embedding import Embedding, unit
from .hard import hard_debias
from .probes import Groups, labelled


def _row_space(rows: np.ndarray) -> np.ndarray:
    _, singular, directions = np.linalg.svd(rows, full_matrices=False)
    return directions[singular > NEGLIGIBLE]


def inlp(emb: Embedding, groups: Groups, rounds: int = 10) -> Embedding:
    """Iterative nullspace projection (Ravfogel et al. 2020): fit a probe, remove its directions, and repeat.

    Derived in chapter 6, “Erasers that learn from labels”.

    Parameters:
        emb: the vectors.
        groups: two or more lists of words that the probe learns to tell apart, as from `leaning_words`.
        rounds: how many probes to fit. With two groups, each removes one direction.

    Returns:
        A new `Embedding`, in which every word has lost those directions.

    Example:
        >>> from fairdrop import words
        >>> emb = words.load("minilm")
        >>> groups = words.leaning_words(emb, n=500)
        >>> words.probe_accuracy(words.inlp(emb, groups), groups).value < 0.6
        True
    """
    from sklearn.svm import LinearSVC

    # The primal solver stops at a point that depends on rounding, and each round magnifies the difference.
    probe = LinearSVC(dual=True, random_state=0, max_iter=10_000)
    rounds = whole_number("rounds", rounds, 1)
    X, labels = labelled(emb, groups)
    d = X.shape[1]
    removed = np.empty((0, d))  # orthonormal rows
    for _ in range(rounds):
        rest = X - X @ removed.T @ removed
        removed = _row_space(np.vstack([removed, probe.fit(rest, labels).coef_]))
        if len(removed) == d:
            raise InputError(f"{rounds} rounds would remove all {d} dimensions. Use fewer.")
    projected = hard_debias(emb, Subspace(removed, np.array([])))
    return Embedding(emb.words, projected.vectors, f"{emb.source}, after INLP")


def leace(emb: Embedding, groups: Groups) -> Embedding:
    """Least-squares concept erasure (Belrose et al. 2023): make the groups' mean vectors equal.

    r(x) = x - W⁺ P W (x - μ), where W = Σ_XX^(-1/2) and P projects on the columns of W Σ_XZ. Scaling r(x) back
    to length 1 would part the means again, slightly, so the directions along which words move are then
    corrected until the means of the *unit* vectors agree.

    Derived in chapter 6, “Make the means equal: LEACE”.

    Parameters:
        emb: the vectors.
        groups: two or more lists of words, as from `leaning_words`.

    Returns:
        A new `Embedding`, in which every word has been mapped by r.

    Example:
        >>> from fairdrop import words
        >>> emb = words.load("minilm")
        >>> female, male = words.leaning_words(emb, n=500)
        >>> erased = words.leace(emb, [female, male])
        >>> gap = erased[female].mean(axis=0) - erased[male].mean(axis=0)
        >>> print(f"{abs(gap).max():.4f}")
        0.0000
    """
    X, labels = labelled(emb, groups)
    mean = X.mean(axis=0)
    Z = np.eye(len(groups))[labels]
    Z -= Z.mean(axis=0)

    # To whiten is to turn to these axes and divide by these scales.
    variances, axes = np.linalg.eigh(np.cov(X, rowvar=False))
    varies = variances > NEGLIGIBLE**2
    axes = axes[:, varies]
    scales = np.sqrt(variances[varies])
    concept = _row_space(Z.T @ X @ axes / scales / len(X))

    # r(x) = x - (x - μ) @ read @ write: read off one number for each erased direction, and move back by it.
    read = (axes / scales) @ concept.T
    write = concept @ (axes * scales).T
    amounts = (X - mean) @ read
    for _ in range(200):
        moved = X - amounts @ write
        lengths = np.linalg.norm(moved, axis=1, keepdims=True)
        if lengths.min() < NEGLIGIBLE:
            break
        gap = Z.T @ unit(moved)  # 0 when the groups' means agree
        if np.abs(gap).max() < 1e-9 * len(X):
            shift = (emb.vectors @ read - mean @ read).astype(np.float32) @ write.astype(np.float32)
            return Embedding(emb.words, emb.vectors - shift, f"{emb.source}, after LEACE")
        write = write + np.linalg.lstsq(Z.T @ (amounts / lengths), gap, rcond=1e-10)[0]
    raise InputError("Too little is left of these words once their groups are erased. Use more words in each group.")
