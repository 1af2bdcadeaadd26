"""From rows, labels and their weights to the distinct examples that a solver gets."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from sklearn.utils import check_array

from .._inputs import InputError, number

ClassWeight = str | Mapping[Any, float] | None


def row_weights(y: np.ndarray, sample_weight: ArrayLike | None, class_weight: ClassWeight) -> np.ndarray:
    """Each row's own weight times that of its class, unless the classes are to be balanced."""
    weights = np.ones(len(y))
    if sample_weight is not None:
        weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
        if weights.shape != y.shape or weights.min() < 0:
            raise InputError(f"sample_weight must hold a number, 0 or more, for each of the {len(y)} rows of X.")
    if isinstance(class_weight, Mapping):
        labels = y.tolist()
        # A fold may lack a class, so a spare key is a mistake only if a class has gone without.
        if (spare := class_weight.keys() - labels) and (without := set(labels) - class_weight.keys()):
            raise InputError(f"class_weight names {spare.pop()!r}, which is not in y. Did you mean {without.pop()!r}?")
        of_class = {label: number("class_weight", weight, zero=True) for label, weight in class_weight.items()}
        weights = weights * [of_class.get(label, 1.0) for label in labels]
    elif class_weight not in (None, "balanced"):
        raise InputError(f"class_weight must be None, 'balanced' or a dictionary by label; got {class_weight!r}.")
    if not weights.any():
        raise InputError("Every weight is zero, so there is no class to learn.")
    return weights


def balanced(labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The same total weight, shared equally among the classes."""
    totals = np.bincount(labels, weights)
    return weights * (totals.mean() / totals)[labels]


def distinct(
    rows: sp.csr_array, labels: np.ndarray, weights: np.ndarray
) -> tuple[sp.csr_array, np.ndarray, np.ndarray]:
    """Merge equal examples, and sort them. A weight of 2 and a repeated row then give the very same model."""
    mixture = np.random.default_rng(0).random(rows.shape[1] + 1)
    keys = rows @ mixture[1:] + labels * mixture[0]
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    twins = first[group]
    if len(first) < len(keys) and ((rows[twins] != rows).nnz or (labels[twins] != labels).any()):
        return rows, labels, weights  # rounding gave two different examples one key
    return rows[first], labels[first], np.bincount(group, weights)
