"""Two ways to rank features. Labels are -1 and +1."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from .adversary import Matrix, as_rows, as_signs, delete_worst


def deletion_counts(w: ArrayLike, X: Matrix, y: ArrayLike, K: int) -> np.ndarray:
    """For each feature, the number of examples from which the adversary deletes it."""
    rows = as_rows(X)
    return np.bincount((rows - delete_worst(w, rows, y, K)).indices, minlength=rows.shape[1])


def information_gain(X: Matrix, y: ArrayLike) -> np.ndarray:
    """For each feature, how many bits its being present (non-zero) tells about the label."""
    present = as_rows(X).astype(bool).astype(float)
    classes = as_signs(y, present.shape[0]) == np.array([[-1], [1]])
    with_feature = classes @ present
    joint = np.array([with_feature, classes.sum(axis=1, keepdims=True) - with_feature]) / present.shape[0]
    nats = entr(joint.sum(axis=0)).sum(axis=0) + entr(joint.sum(axis=1)).sum(axis=0) - entr(joint).sum(axis=(0, 1))
    return nats / np.log(2)
