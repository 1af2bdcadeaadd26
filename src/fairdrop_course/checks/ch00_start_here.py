"""Checks for chapter 00."""

import numpy as np

from fairdrop.exercises.definition import Case, Exercise
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words.embedding import unit


def normalize(v: np.ndarray) -> np.ndarray:
    return unit(v)


def _sample(sampler: Sampler) -> tuple | None:
    v = sampler.numbers(sampler.count(2))
    return (v,) if v.any() else None


EXERCISES = [
    Exercise(
        stand_in=normalize,
        fixed_cases=[
            Case(floats(3, 4), expect=[0.6, 0.8],
                 rule="Every entry is divided by the vector's length, the root of its sum of squares: "
                      "here √(9 + 16) = 5."),
            Case(floats(-4, -3), expect=[-0.8, -0.6],
                 rule="The result points the same way as `v`, so a negative entry stays negative. The length is 5."),
            Case(floats(0.003, 0, -0.004), expect=[0.6, 0, -0.8],
                 rule="A vector of any size comes out with length 1, however short it was. This one has length 0.005."),
        ],
        sample_arguments=_sample,
        mistakes={
            "That makes the entries add up to 1. Divide by the length, not the sum.": lambda v: v / v.sum(),
            "You divided by the squared length. Take its square root first.": lambda v: v / (v @ v),
            "`len(v)` counts the entries. The length in space is `np.linalg.norm(v)`.": lambda v: v / len(v),
        },
        package_functions=["unit"],
    )
]  # fmt: skip
