"""Digits, spam and a synthetic problem. Two-class labels are -1 and +1."""

from dataclasses import dataclass, field

import numpy as np
import scipy.sparse as sp

from .._inputs import whole_number
from ..data import FOLDER


def digits() -> tuple[np.ndarray, np.ndarray]:
    """5,000 MNIST images, 500 of each digit, as rows of 784 pixels from 0 to 1, and their digits."""
    with np.load(FOLDER / "digits.npz") as stored:
        return stored["pixels"] / 255, stored["labels"].astype(int)


def digit_pair(negative: int = 4, positive: int = 9) -> tuple[np.ndarray, np.ndarray]:
    """The 1,000 images of two digits. The two alternate, so `X[:100]` is the first 50 of each."""
    if negative == positive or not {negative, positive} <= set(range(10)):
        raise ValueError(f"Give two different digits from 0 to 9; got {negative!r} and {positive!r}.")
    X, labels = digits()
    order = np.column_stack([np.flatnonzero(labels == digit) for digit in (negative, positive)]).ravel()
    return X[order], np.where(labels[order] == positive, 1, -1)


@dataclass(frozen=True, eq=False)
class Mails:
    X: sp.csr_array  # X[i, j] is 1 if mail i holds words[j]
    y: np.ndarray = field(repr=False)  # +1 for spam
    words: np.ndarray = field(repr=False)
    months: np.ndarray = field(repr=False)  # when each arrived, such as "2002-08"


def spam() -> Mails:
    """The 6,046 mails of the SpamAssassin corpus, as the presence of its 5,000 commonest words."""
    with np.load(FOLDER / "spam.npz") as stored:
        X = sp.csr_array(np.unpackbits(stored["present"], axis=1), dtype=float)
        return Mails(X, np.where(stored["is_spam"], 1, -1), stored["words"], stored["months"])


def label_copy(n: int, rng: np.random.Generator | int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Feature 0 is a copy of the label. Features 1 to 20 are weak: 0.25 y plus standard normal noise."""
    n, rng = whole_number("n", n, 2), np.random.default_rng(rng)
    y = np.resize([-1, 1], n)
    return np.column_stack([y, 0.25 * y[:, None] + rng.standard_normal((n, 20))]), y
