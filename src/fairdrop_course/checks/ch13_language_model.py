"""Checks for chapter 13."""

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.display import as_typed
from fairdrop.exercises.sampling import Sampler, floats


def attention(Q: np.ndarray, K: np.ndarray, V: np.ndarray) -> np.ndarray:
    return _attend(Q @ K.T / np.sqrt(Q.shape[1]), V, np.tri(len(Q)))


def _attend(scores: np.ndarray, V: np.ndarray, is_seen: np.ndarray | int, axis: int | None = 1) -> np.ndarray:
    from scipy.special import softmax

    return softmax(np.where(is_seen, scores, -np.inf), axis=axis) @ V


def _sample_positions(sampler: Sampler) -> tuple:
    n = sampler.count()
    d = sampler.count()
    return sampler.numbers(n, d), sampler.numbers(n, d), sampler.numbers(n, sampler.count())


def log_odds(logits: np.ndarray, first: int, second: int) -> np.ndarray:
    return logits[:, first] - logits[:, second]


def _sample_logits(sampler: Sampler) -> tuple:
    logits = sampler.numbers(sampler.count(), sampler.count(2))
    return logits, *sampler.rng.permutation(logits.shape[1])[:2].tolist()


def remove_direction(stream: np.ndarray, g: np.ndarray, centre: np.ndarray, strength: float) -> np.ndarray:
    return stream - strength * np.multiply.outer((stream - centre) @ g, g)


def _sample_stream(sampler: Sampler) -> tuple:
    d = sampler.count(2)
    return (
        sampler.numbers(sampler.count(), sampler.count(), d),
        sampler.unit(d),
        sampler.numbers(d),
        sampler.pick(1, 1, 0, 0.5, 2, 3),
    )


def self_repair(blocks: int) -> np.ndarray:
    return np.array([[[0, 1], [0, 0]], *np.zeros((blocks - 2, 2, 2)), [[-1, 0], [1, 0]]])


def _judge_repair(matrices: np.ndarray, blocks: int) -> Faults:
    if matrices.shape != (blocks, 2, 2):
        yield f"That has the shape {matrices.shape}, and there must be a 2 × 2 matrix for each of {blocks} blocks."
    for deleted_after in [None, *range(1, blocks)]:
        stream = floats(1, 0)
        for number, matrix in enumerate(matrices, 1):
            stream = stream + stream @ matrix
            if deleted_after is None and number < blocks and not stream[0] > 1 - 1e-6:
                yield (
                    f"With no deletion, coordinate 0 is {as_typed(stream[0])} after block {number}. "
                    "It must not fall below 1: to move the value out of the deletion's way is not to repair it."
                )
            if number == deleted_after:
                stream[0] = 0
        if not abs(stream[0] - 1) < 1e-6:
            how = f"With coordinate 0 deleted after block {deleted_after}" if deleted_after else "With no deletion"
            yield f"{how}, the stream (1, 0) ends as {as_typed(stream)}. Its first coordinate should be 1."


EXERCISES = [
    Exercise(
        stand_in=attention,
        fixed_cases=[
            Case(floats([0], [0]), floats([1], [2]), floats([2], [4]), expect=[[2], [3]],
                 rule="Each position's shares add up to 1 over itself and those before it, and a later position gets "
                      "none. All the scores here are 0, so the shares are (1, 0) and (½, ½)."),
            Case(floats([2], [1]), floats([0], [np.log(3)]), floats([4], [8]), expect=[[4], [7]],
                 rule="Position i scores its own query against each key, and the shares go as e to the score. "
                      "Position 1 has scores of 0 and log 3, so shares of ¼ and ¾."),
            Case(np.ones((2, 4)), floats([0, 0, 0, 0], [1, 1, 1, 1]), floats([0], [1]),
                 rule="Scores are divided by √d before the softmax, where d is the number of entries in a key: "
                      "here 4 / √4 = 2. An output has as many entries as a value."),
            Case(floats([1, 0], [2, -1], [0, 3]), floats([1, 2], [-1, 0], [2, 1]), floats([1, 0], [2, 5], [-3, 1]),
                 rule="Every position takes its own softmax over all the keys up to its own, "
                      "and mixes whole rows of V with those shares."),
            Case(floats([1], [1]), floats([-2000], [1000]), floats([2], [4]), expect=[[2], [4]],
                 rule="Scores may be in the thousands. Position 0 must still see only itself, with a score of −2000, "
                      "and position 1's e^1000 must not overflow."),
            Case(np.ones((4, 1)), floats([-9000], [3000], [3001], [-2000]), floats([1], [2], [4], [8]),
                 rule="Only the differences among a position's visible scores matter, however large the scores are: "
                      "3000 and 3001 get the shares that 0 and 1 would."),
        ],
        sample_arguments=_sample_positions,
        mistakes={
            "Every position sees the whole text. It must see only itself and those before it.": (
                lambda Q, K, V: _attend(Q @ K.T / np.sqrt(Q.shape[1]), V, 1)
            ),
            "The scores are not divided by √d, where d is the number of entries in a key.": (
                lambda Q, K, V: _attend(Q @ K.T, V, np.tri(len(Q)))
            ),
            "Queries and keys are swapped. Row i has position i's query against every key.": (
                lambda Q, K, V: attention(K, Q, V)
            ),
            "A masked score of 0 still gets a share, since e⁰ is 1. Mask with −∞, before the softmax.": (
                lambda Q, K, V: _attend(np.tril(Q @ K.T) / np.sqrt(Q.shape[1]), V, 1)
            ),
            "The softmax runs over the whole table. Each row's shares must add up to 1, so it needs `axis=1`.": (
                lambda Q, K, V: _attend(Q @ K.T / np.sqrt(Q.shape[1]), V, np.tri(len(Q)), axis=None)
            ),
        },
    ),
    Exercise(
        stand_in=log_odds,
        fixed_cases=[
            Case(floats([2, 0, 5]), 0, 1, expect=[2],
                 rule="Each row's probabilities are the softmax of its logits, and the logarithm is natural. "
                      "Here the ratio is e² / e⁰, so the answer is 2."),
            Case(floats([1, 4, 2], [0, 3, 7]), 2, 1, expect=[-2, 4],
                 rule="Each row has its own answer, for column `first` against column `second`, "
                      "whichever comes earlier. It is negative if `first` is less likely."),
            Case(floats([-900, -901, 900]), 0, 1, expect=[1],
                 rule="Both probabilities here are too small for a computer to hold, but their ratio is still e. "
                      "The softmax divides both by the same sum."),
            Case(floats([900, -900]), 0, 1, expect=[1800],
                 rule="The log-odds have no limit, though e^1800 overflows. "
                      "They can be found without any exponential."),
        ],
        sample_arguments=_sample_logits,
        mistakes={
            "That is the second against the first.": lambda logits, first, second: log_odds(logits, second, first)
        },
    ),
    Exercise(
        stand_in=remove_direction,
        fixed_cases=[
            Case(floats([[5, 2]]), floats(1, 0), floats(0, 0), 1, expect=[[[0, 2]]],
                 rule="Every vector loses its lean times g, here 5 × (1, 0). The stream keeps its shape, "
                      "and is not rescaled."),
            Case(floats([[5, 2]]), floats(1, 0), floats(3, 7), 1, expect=[[[3, 2]]],
                 rule="The lean is measured from the centre, (x − c)·g = 2, and the vector moves only along g."),
            Case(floats([[5, 2]]), floats(1, 0), floats(3, 7), 2.5, expect=[[[0, 2]]],
                 rule="The strength may be any number, and multiplies the whole lean: "
                      "here the vector moves by 2.5 × 2."),
            Case(floats([[5, 2]]), floats(1, 0), floats(3, 7), 0, expect=[[[5, 2]]],
                 rule="A strength of 0 changes nothing."),
            Case(floats([[5, 2], [0, 1], [1, 3]], [[-1, 4], [2, 2], [3, 0]]), floats(0.6, 0.8), floats(1, 2), 1,
                 rule="Each position of each text has its own lean, one number of either sign, "
                      "and moves by that number times the whole of g."),
        ],
        sample_arguments=_sample_stream,
        mistakes={
            "That moves the coordinate towards 0. It should move towards the centre's.": (
                lambda stream, g, centre, strength: remove_direction(stream, g, 0 * centre, strength)
            ),
            "`strength` is not used.": lambda stream, g, centre, strength: remove_direction(stream, g, centre, 1),
            "The centre was subtracted, and never added back.": (
                lambda stream, g, centre, strength: remove_direction(stream, g, centre, strength) - centre
            ),
        },
    ),
    Exercise(
        stand_in=self_repair,
        fixed_cases=[Case(blocks) for blocks in (2, 3, 4, 6, 12)],
        judge_answer=_judge_repair,
        is_puzzle=True,
    ),
]  # fmt: skip
