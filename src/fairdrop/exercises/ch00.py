"""Checks for chapter 00."""

import numpy as np

from ..words.embedding import unit
from .spec import Case, Spec, floats, normal


def normalize(v: np.ndarray) -> np.ndarray:
    return unit(v)


SPECS = [
    Spec(
        normalize,
        [Case(floats(3, 4), expect=[0.6, 0.8]), Case(floats(0, -2, 0), expect=[0, -1, 0]), Case(normal(0, 5))],
        {
            "The entries add up to 1, but the length is not 1. Divide by the length, not the sum.": (
                lambda v: v / v.sum()
            ),
            "You divided by the squared length. Take its square root first.": lambda v: v / (v @ v),
            "`len(v)` counts the entries. The length in space is `np.linalg.norm(v)`.": lambda v: v / len(v),
        },
    )
]
