"""Digits, spam and a synthetic problem. Two-class labels are -1 and +1."""

from dataclasses import dataclass, field

import numpy as np
import scipy.sparse as sp

from .._inputs import InputError, whole_number
from ..data import FOLDER


def digits() -> tuple[np.ndarray, np.ndarray]:
    """Load 5,000 MNIST images, 500 of each digit.

    Used in chapter 10, “Many classes”.

    Returns:
        X, with a row of 784 pixels from 0 to 1 for each image, and the digit that each shows.

    Example:
        >>> from fairdrop import robust
        >>> X, digit = robust.digits()
        >>> X.shape
        (5000, 784)
    """
    with np.load(FOLDER / "digits.npz") as stored:
        return stored["pixels"] / 255, stored["labels"].astype(int)


def digit_pair(negative: int = 4, positive: int = 9) -> tuple[np.ndarray, np.ndarray]:
    """Load the 1,000 images of two digits.

    Used in chapter 7, “The classifier”.

    Parameters:
        negative, positive: the digits that get the labels -1 and +1.

    Returns:
        X and y. The two digits alternate, so `X[:100]` is the first 50 of each.

    Example:
        >>> from fairdrop import robust
        >>> X, y = robust.digit_pair(3, 8)
        >>> y[:4]
        array([-1,  1, -1,  1])
    """
    if negative == positive or not {negative, positive} <= set(range(10)):
        raise InputError(f"Give two different digits from 0 to 9; got {negative!r} and {positive!r}.")
    X, labels = digits()
    order = np.column_stack([np.flatnonzero(labels == digit) for digit in (negative, positive)]).ravel()
    return X[order], np.where(labels[order] == positive, 1, -1)


@dataclass(frozen=True, eq=False)
class Mails:
    """What `spam` returns.

    Attributes:
        X: sparse, with X[i, j] = 1 if mail i holds `words[j]`.
        y: +1 for spam, and -1 for other mail.
        words: the word of each column.
        months: when each mail arrived, such as "2002-08".
    """

    X: sp.csr_array
    y: np.ndarray = field(repr=False)
    words: np.ndarray = field(repr=False)
    months: np.ndarray = field(repr=False)


def spam() -> Mails:
    """Load the SpamAssassin corpus, as the presence of its commonest words.

    Used in chapter 8, “Counting variables”.

    Returns:
        `Mails`, with the fields X, y, words and months.

    Example:
        >>> from fairdrop import robust
        >>> robust.spam().X.shape
        (6046, 5000)
    """
    with np.load(FOLDER / "spam.npz") as stored:
        X = sp.csr_array(np.unpackbits(stored["present"], axis=1), dtype=float)
        y = np.where(stored["is_spam"], 1, -1)
        return Mails(X, y, stored["words"], stored["months"])


def label_copy(n: int, rng: np.random.Generator | int | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Make a problem in which one feature gives the answer away, and twenty others hint at it.

    Used in chapter 8, “Does it solve the original problem?”.

    Parameters:
        n: the number of examples.
        rng: a random generator, or a seed for one.

    Returns:
        X and y. Feature 0 is a copy of y. Features 1 to 20 are 0.25 y plus standard normal noise.

    Example:
        >>> from fairdrop import robust
        >>> X, y = robust.label_copy(4, rng=0)
        >>> X[:, 0]
        array([-1.,  1., -1.,  1.])
    """
    n = whole_number("n", n, 2)
    y = np.resize([-1, 1], n)
    weak = 0.25 * y[:, None] + np.random.default_rng(rng).standard_normal((n, 20))
    return np.column_stack([y, weak]), y
