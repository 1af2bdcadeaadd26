"""Seeded inputs for the checks."""

from typing import Any

import numpy as np

# Unit vectors that are short to write, and whose cosines often tie.
_TIDY = [[1.0], [0.6, 0.8], [0.6, 0.8], [0.28, 0.96], [0.36, 0.48, 0.8], [0.48, 0.6, 0.64], [0.5, 0.5, 0.5, 0.5]]


class Sampler:
    """The source of one case's inputs. Later cases are larger.

    A third of the cases hold whole numbers, and so have zeros, ties and repeats. Another third hold them in arrays
    of integers, at times beside an array of decimals. The rest have decimals, which show up any rounding.
    """

    def __init__(self, number: int, total: int) -> None:
        self.rng = np.random.default_rng(number)
        self.size = 1 + 5 * number // total
        self.is_whole = number % 3 < 2
        self.dtype = int if number % 3 == 1 else float
        self.is_mixed = number % 6 == 4

    def between(self, least: int, most: int) -> int:
        return int(self.rng.integers(least, most, endpoint=True))

    def count(self, least: int = 1) -> int:
        """A length, or a number of rows, which tends to be larger in later cases."""
        return self.between(least, least + self.size)

    def pick(self, *options: Any) -> Any:
        return options[self.between(0, len(options) - 1)]

    def numbers(self, *shape: int) -> np.ndarray:
        if self.is_whole and not (self.is_mixed and self.pick(True, False)):
            return self.rng.integers(-3, 4, shape).astype(self.dtype)
        if self.size <= 3:
            return self.rng.normal(0, 1.5, shape).round(1)
        return self.rng.normal(0, self.pick(0.1, 1, 10), shape)

    def number(self) -> float:
        """One that is short to write, as for an intercept."""
        return self.pick(0.0, 0.5, -0.5, 1.0, -2.0, 2.5)

    def signs(self, n: int) -> np.ndarray:
        """Labels, which are seldom balanced."""
        return np.where(self.rng.random(n) < self.pick(0.3, 0.5, 0.7), 1, -1).astype(self.dtype)

    def budget(self, d: int) -> int:
        """From nothing to more than all, and in later cases to far more."""
        budget = self.between(0, d + 1)
        return budget if budget <= d else d + self.size

    def unit(self, d: int) -> np.ndarray:
        if not self.is_whole:
            vector = self.rng.standard_normal(d)
            return vector / np.linalg.norm(vector)
        tidy = self.pick(*(entries for entries in _TIDY if len(entries) <= d))
        return self.rng.permutation(tidy + [0.0] * (d - len(tidy))) * self.rng.choice([-1, 1], d)

    def unit_rows(self, n: int, d: int) -> np.ndarray:
        return np.array([self.unit(d) for _ in range(n)])

    def orthonormal(self, k: int, d: int) -> np.ndarray:
        if k == 1:
            return self.unit_rows(1, d)
        if self.is_whole:
            return self.rng.permutation(np.eye(d))[:k]
        return np.linalg.qr(self.rng.standard_normal((d, k))).Q.T


def floats(*items: Any) -> np.ndarray:
    return np.array(items, dtype=float)
