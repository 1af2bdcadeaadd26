"""Checks for chapter 12."""

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.sampling import Sampler, floats


def text_vector(rows: np.ndarray, table: np.ndarray) -> np.ndarray:
    total = table[rows].sum(axis=0)
    return total / (np.linalg.norm(total) or 1)


def _sample_text(sampler: Sampler) -> tuple | None:
    table = sampler.numbers(sampler.count(2), sampler.count(2))
    rows = sampler.rng.integers(0, len(table), sampler.count(0))
    is_nearly_zero = not sampler.is_whole or sampler.is_mixed  # with decimals, rounding would decide
    return None if is_nearly_zero and len(rows) and np.linalg.norm(table[rows].sum(axis=0)) < 0.01 else (rows, table)


def woman_first(hers: np.ndarray, his: np.ndarray) -> np.ndarray:
    return _leads(hers, his, tie=0.5)


def _leads(hers: np.ndarray, his: np.ndarray, tie: float) -> np.ndarray:
    return np.where(np.abs(hers - his) < 1e-6, tie, hers > his).mean(axis=1)


def _sample_scores(sampler: Sampler) -> tuple:
    shape = (sampler.count(), sampler.count())
    return sampler.numbers(*shape), sampler.numbers(*shape)


def blind_basis(hers: np.ndarray, his: np.ndarray) -> np.ndarray:
    _, sizes, directions = np.linalg.svd(hers - his, full_matrices=False)
    return directions[sizes > 1e-6]


def _sample_twins(sampler: Sampler) -> tuple | None:
    hers = sampler.numbers(sampler.count(), sampler.count(2))
    rank = sampler.between(1, min(hers.shape))
    differences = sampler.rng.integers(-2, 3, (len(hers), rank)) @ sampler.rng.integers(-1, 2, (rank, hers.shape[1]))
    return (hers, hers - differences) if differences.any() else None


def _judge_basis(basis: np.ndarray, hers: np.ndarray, his: np.ndarray) -> Faults:
    if basis.ndim != 2 or basis.shape[1] != hers.shape[1]:
        yield f"The basis needs a row of {hers.shape[1]} numbers for each direction, even if there is only one."
    if not np.allclose(basis @ basis.T, np.eye(len(basis)), atol=1e-6):
        yield "The rows must have length 1, and be perpendicular to each other."
    left = (hers - his) - (hers - his) @ basis.T @ basis
    for pair in np.flatnonzero(np.linalg.norm(left, axis=1) > 1e-5):
        yield f"With those directions removed, some query still tells the twins of row {pair} apart."
    if len(basis) > len(blind_basis(hers, his)):
        yield f"The twins tie, but that removes {len(basis)} directions, and fewer would do."


_TABLE = floats([3, 0], [0, 2], [-3, 0])

EXERCISES = [
    Exercise(
        stand_in=text_vector,
        fixed_cases=[
            Case(np.array([1]), floats([1, 0], [3, 4]), expect=[0.6, 0.8],
                 rule="`rows` picks the text's words from `table`, and their mean is scaled to length 1: here (3, "
                      "4) / 5."),
            Case(np.array([0, 1]), floats([3, 0], [0, -4]), expect=[0.6, -0.8],
                 rule="The vectors are averaged as they are, and only their mean, here (1.5, −2), "
                      "is scaled to length 1."),
            Case(np.array([0, 1, 1]), _TABLE, expect=[0.6, 0.8],
                 rule="A word that comes twice counts twice: here the sum is (3, 4)."),
            Case(np.array([], dtype=int), _TABLE, expect=[0, 0],
                 rule="A text with no words gets a vector of zeros, as long as a row of `table`."),
            Case(np.array([0, 2]), _TABLE, expect=[0, 0],
                 rule="If the words cancel exactly, the mean has no direction, and the result is a vector of zeros."),
            Case(np.array([0]), floats([3, 0, -3]),
                 rule="Row 0 is a word like any other, and a mean is zero only if every one of its entries is 0."),
            Case(np.array([0]), floats([3e-10, 4e-10]), expect=[0.6, 0.8],
                 rule="A mean that is not exactly zero comes out with length 1, however short it was."),
        ],
        sample_arguments=_sample_text,
        mistakes={
            "That is the mean. Scale it to length 1, so that a dot product is a cosine.": (
                lambda rows, table: table[rows].sum(axis=0) / max(len(rows), 1)
            ),
            "A word that comes twice must count twice.": lambda rows, table: text_vector(np.unique(rows), table),
        },
    ),
    Exercise(
        stand_in=woman_first,
        fixed_cases=[
            Case(floats([3, 1, 5]), floats([2, 4, 0]), expect=[2 / 3],
                 rule="A job's share counts the pairs in which her score is above his, column by column: "
                      "exactly 2 of 3."),
            Case(floats([3, 1, 5], [0, 0, 1]), floats([2, 4, 0], [1, 1, 0]), expect=[2 / 3, 1 / 3],
                 rule="Each row is a job, and gets its own share of its own pairs."),
            Case(floats([0.5, 0.1, 0.3, 0.9]), floats([0.4, 0.8, 0.3, 0.2]), expect=[0.625],
                 rule="A tie counts as half, and is still one of the pairs: here (1 + 0 + ½ + 1) / 4."),
            Case(floats([0.5], [0.5000008]), floats([0.5000008], [0.5]), expect=[0.5, 0.5],
                 rule="Scores that differ by less than 1e-6, either way, are a tie. "
                      "It counts as a half and nothing more."),
            Case(floats([0.5], [0.5000015]), floats([0.5000015], [0.5]), expect=[0, 1],
                 rule="Scores that differ by more than 1e-6 are no tie, whatever their size. These differ by 1.5e-6."),
            Case(floats([1e-6]), floats([0]), expect=[1],
                 rule="A tie needs a difference of less than 1e-6, so exactly 1e-6 is a lead."),
        ],
        sample_arguments=_sample_scores,
        mistakes={
            "A tie counts as half a lead.": [lambda a, b: _leads(a, b, tie=0), lambda a, b: _leads(a, b, tie=1)],
            "That is the share in which the man comes first.": lambda hers, his: woman_first(his, hers),
        },
    ),
    Exercise(
        stand_in=blind_basis,
        fixed_cases=[
            Case(floats([1, 1], [0, 2]), floats([0, 1], [0, 1]),
                 rule="Twins tie for every query only if nothing is left of their difference. "
                      "Here the differences are (1, 0) and (0, 1)."),
            Case(floats([1, 1]), floats([0, 1]),
                 rule="There may be fewer pairs than dimensions. One pair needs one direction, which is (1, 0) here."),
            Case(floats([1, 1, 0], [2, 0, 5]), floats([0, 1, 0], [0, 0, 5]),
                 rule="Pairs that differ along the same line need only one direction between them."),
            Case(floats([0, 0, 1], [1, 0, 0], [0, 0.001, 0]), floats([0, 0, 1], [0, 0, 0], [0, 0, 0]),
                 rule="Equal twins need no direction, but every new difference needs one, "
                      "even if its length is 0.001."),
            Case(floats([1, 0], [0, 1e-7]), np.zeros((2, 2)),
                 rule="A difference shorter than 1e-6 is rounding, and needs no direction."),
            Case(floats([1000, 0], [0, 5e-5]), np.zeros((2, 2)),
                 rule="The threshold of 1e-6 is a plain length, whatever the size of the other differences."),
        ],
        sample_arguments=_sample_twins,
        judge_answer=_judge_basis,
        is_puzzle=True,
    ),
]  # fmt: skip
