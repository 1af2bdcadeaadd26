"""Checks for chapter 13."""

import numpy as np
from scipy.special import softmax

from .dice import Dice, floats
from .display import text
from .spec import Case, Faults, Spec


def attention(Q: np.ndarray, K: np.ndarray, V: np.ndarray) -> np.ndarray:
    return _attend(Q @ K.T / np.sqrt(Q.shape[1]), V, np.tri(len(Q)))


def _attend(scores: np.ndarray, V: np.ndarray, is_seen: np.ndarray | int) -> np.ndarray:
    return softmax(np.where(is_seen, scores, -np.inf), axis=1) @ V


def _draw_positions(dice: Dice) -> tuple:
    n = dice.count()
    d = dice.count()
    return dice.numbers(n, d), dice.numbers(n, d), dice.numbers(n, dice.count())


def log_odds(logits: np.ndarray, first: int, second: int) -> np.ndarray:
    return logits[:, first] - logits[:, second]


def _draw_logits(dice: Dice) -> tuple:
    logits = dice.numbers(dice.count(), dice.count(2))
    return logits, *dice.rng.permutation(logits.shape[1])[:2].tolist()


def remove_direction(stream: np.ndarray, g: np.ndarray, centre: np.ndarray, strength: float) -> np.ndarray:
    return stream - strength * np.multiply.outer((stream - centre) @ g, g)


def _draw_stream(dice: Dice) -> tuple:
    d = dice.count(2)
    return dice.numbers(dice.count(), dice.count(), d), dice.unit(d), dice.numbers(d), dice.pick(1, 1, 0, 0.5, 2, 3)


def self_repair(blocks: int) -> np.ndarray:
    return np.array([[[0, 1], [0, 0]], *np.zeros((blocks - 2, 2, 2)), [[-1, 0], [1, 0]]])


def _judge_repair(matrices: np.ndarray, blocks: int) -> Faults:
    if matrices.shape != (blocks, 2, 2):
        yield f"That has the shape {matrices.shape}, and there must be a 2 × 2 matrix for each of {blocks} blocks."
    for deleted_after in [None, *range(1, blocks)]:
        stream = floats(1, 0)
        for number, matrix in enumerate(matrices, 1):
            stream = stream + stream @ matrix
            if number == deleted_after:
                stream[0] = 0
        if not abs(stream[0] - 1) < 1e-6:
            how = f"With coordinate 0 deleted after block {deleted_after}" if deleted_after else "With no deletion"
            yield f"{how}, the stream (1, 0) ends as {text(stream)}. Its first coordinate should be 1."


SPECS = [
    Spec(
        attention,
        [
            Case(floats([0], [0]), floats([1], [2]), floats([2], [4]), expect=[[2], [3]]),
            Case(floats([1], [1]), floats([-2000], [1000]), floats([2], [4]), expect=[[2], [4]]),
            Case(np.ones((4, 1)), floats([-9000], [3000], [3001], [-2000]), floats([1], [2], [4], [8])),
        ],
        _draw_positions,
        {
            "Every position sees the whole text. It must see only itself and those before it.": (
                lambda Q, K, V: _attend(Q @ K.T / np.sqrt(Q.shape[1]), V, 1)
            ),
            "The scores are not divided by √d, where d is the number of entries in a key.": (
                lambda Q, K, V: _attend(Q @ K.T, V, np.tri(len(Q)))
            ),
            "Queries and keys are swapped. Row i has position i's query against every key.": (
                lambda Q, K, V: attention(K, Q, V)
            ),
        },
    ),
    Spec(
        log_odds,
        [
            Case(floats([2, 0, 5]), 0, 1, expect=[2]),
            Case(floats([-900, -901, 900]), 0, 1, expect=[1]),
            Case(floats([900, -900]), 0, 1, expect=[1800]),
        ],
        _draw_logits,
        {"That is the second against the first.": lambda logits, first, second: log_odds(logits, second, first)},
    ),
    Spec(
        remove_direction,
        [Case(floats([[5, 2]]), floats(1, 0), floats(3, 7), 1, expect=[[[3, 2]]])],
        _draw_stream,
        {
            "That moves the coordinate towards 0. It should move towards the centre's.": (
                lambda stream, g, centre, strength: remove_direction(stream, g, 0 * centre, strength)
            ),
            "`strength` is not used.": lambda stream, g, centre, strength: remove_direction(stream, g, centre, 1),
            "The centre was subtracted, and never added back.": (
                lambda stream, g, centre, strength: remove_direction(stream, g, centre, strength) - centre
            ),
        },
    ),
    Spec(self_repair, [Case(blocks) for blocks in (2, 3, 4, 6, 12)], judge=_judge_repair, is_puzzle=True),
]
