"""Checks for chapter 02."""

from collections.abc import Sequence

import numpy as np

from ..words.embedding import unit
from .spec import Case, Spec, floats, unit_rows


def _nearest(vectors: np.ndarray, target: np.ndarray, barred: Sequence[int]) -> int:
    scores = vectors @ target
    scores[list(barred)] = -np.inf
    return int(scores.argmax())


def complete(vectors: np.ndarray, a: int, b: int, c: int, exclude_inputs: bool) -> int:
    return _nearest(vectors, vectors[b] - vectors[a] + vectors[c], [a, b, c] if exclude_inputs else [])


def accuracy(vectors: np.ndarray, questions: Sequence[Sequence[int]], exclude_inputs: bool) -> float:
    return float(np.mean([complete(vectors, a, b, c, exclude_inputs) == d for a, b, c, d in questions]))


def pair_score(a: np.ndarray, b: np.ndarray, x: np.ndarray, y: np.ndarray, delta: float) -> float:
    return unit(a - b) @ unit(x - y) if np.linalg.norm(x - y) <= delta else 0.0


# man, king, woman, queen, apple
_ROYALS = unit(floats([1, 0.1, 0], [0.3, 0.1, 1], [1, -0.1, 0], [0, -0.5, 1], [1, 0.5, -1]))
_QUESTIONS = [(0, 1, 2, 3), (2, 3, 0, 1), (0, 2, 1, 3), (0, 1, 2, 4)]
_A = floats(0.6, 0.8, 0)
_B = floats(-0.6, 0.8, 0)
_X = floats(0.28, 0, 0.96)
_Y = floats(0, 0.28, 0.96)

SPECS = [
    Spec(
        complete,
        [
            Case(_ROYALS, 0, 1, 2, True, expect=3),
            Case(_ROYALS, 0, 1, 2, False, expect=1),
            *(Case(unit_rows(seed, 12, 8), 0, 1, 2, True) for seed in range(4)),
        ],
        {
            "The offset points backwards. It should lead from a to b: b - a + c.": (
                lambda V, a, b, c, out: complete(V, b, a, c, out)
            ),
            "An input word can still win. When `exclude_inputs` is true, rule out a, b and c.": (
                lambda V, a, b, c, out: complete(V, a, b, c, False)
            ),
            "You always rule out the inputs. Do it only when `exclude_inputs` is true.": (
                lambda V, a, b, c, out: complete(V, a, b, c, True)
            ),
        },
    ),
    Spec(
        accuracy,
        [Case(_ROYALS, _QUESTIONS, True, expect=0.75), Case(_ROYALS, _QUESTIONS, False)],
        {
            "That is the number of right answers. Return their share, from 0 to 1.": (
                lambda V, questions, out: accuracy(V, questions, out) * len(questions)
            ),
            "The result ignores `exclude_inputs`. Pass it on to `complete`.": (
                lambda V, questions, out: accuracy(V, questions, True)
            ),
        },
    ),
    Spec(
        pair_score,
        [
            Case(_A, _B, _X, _Y, 1.0, expect=0.5**0.5),
            Case(_A, _B, _Y, _X, 1.0, expect=-(0.5**0.5)),
            Case(_A, _B, _X, _Y, 0.3, expect=0),
            Case(_A, _B, _A, _B, 1.0, expect=0),
        ],
        {
            "Pairs that are farther apart than delta must score 0.": (
                lambda a, b, x, y, delta: pair_score(a, b, x, y, 2)
            ),
            "That is a dot product. Differences of unit vectors are not unit vectors: divide by their lengths.": (
                lambda a, b, x, y, delta: (a - b) @ (x - y) * (np.linalg.norm(x - y) <= delta)
            ),
            "The sign is reversed. Compare a - b with x - y, in the same order.": (
                lambda a, b, x, y, delta: pair_score(b, a, x, y, delta)
            ),
        },
    ),
]
