"""Two ways to rank features. Labels are -1 and +1."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from ._sparse import Matrix, as_rows
from .adversary import as_signs, delete_worst


def deletion_counts(w: ArrayLike, X: Matrix, y: ArrayLike, K: int) -> np.ndarray:
    """Rank features by how often the adversary goes for them.

    Derived in chapter 10, “Let the adversary choose the features”.

    Parameters:
        w, X, y, K: as for `delete_worst`.

    Returns:
        For each feature, the number of examples from which it is deleted.

    Example:
        >>> from fairdrop import robust
        >>> robust.deletion_counts([2, 1], [[1, 1], [0, 1], [1, 1]], y=[1, 1, 1], K=1)
        array([2, 1])
    """
    rows = as_rows(X)
    deleted = rows - delete_worst(w, rows, y, K)
    return np.bincount(deleted.indices, minlength=rows.shape[1])


def information_gain(X: Matrix, y: ArrayLike) -> np.ndarray:
    """Rank features by how much their presence tells about the label.

    Derived in chapter 10, “Let the adversary choose the features”.

    Parameters:
        X: (n, d), dense or sparse. A feature is present where it is not 0.
        y: the n labels, -1 or +1.

    Returns:
        For each feature, the mutual information in bits.

    Example:
        >>> from fairdrop import robust
        >>> robust.information_gain([[1, 1], [1, 0], [0, 1], [0, 0]], y=[1, 1, -1, -1])
        array([1., 0.])
    """
    present = as_rows(X).astype(bool).astype(float)
    n = present.shape[0]
    in_class = as_signs(y, n) == np.array([[-1], [1]])
    with_feature = in_class @ present
    without_feature = in_class.sum(axis=1, keepdims=True) - with_feature
    joint = np.array([with_feature, without_feature]) / n  # [presence, class, feature]
    label_entropy = entr(joint.sum(axis=0)).sum(axis=0)
    feature_entropy = entr(joint.sum(axis=1)).sum(axis=0)
    joint_entropy = entr(joint).sum(axis=(0, 1))
    return (label_entropy + feature_entropy - joint_entropy) / np.log(2)
