"""Checks for chapter 00."""

import numpy as np

from ..words.embedding import unit
from .dice import Dice, floats
from .spec import Case, Spec


def normalize(v: np.ndarray) -> np.ndarray:
    return unit(v)


def _draw(dice: Dice) -> tuple | None:
    v = dice.numbers(dice.count(2))
    return (v,) if v.any() else None


SPECS = [
    Spec(
        normalize,
        [Case(floats(3, 4), expect=[0.6, 0.8]), Case(floats(0.003, 0, -0.004), expect=[0.6, 0, -0.8])],
        _draw,
        {
            "That makes the entries add up to 1. Divide by the length, not the sum.": lambda v: v / v.sum(),
            "You divided by the squared length. Take its square root first.": lambda v: v / (v @ v),
            "`len(v)` counts the entries. The length in space is `np.linalg.norm(v)`.": lambda v: v / len(v),
        },
    )
]
