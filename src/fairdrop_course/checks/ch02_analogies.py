"""Checks for chapter 02."""

from collections.abc import Sequence

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words.embedding import unit


def _scores(vectors: np.ndarray, a: int, b: int, c: int, exclude_inputs: bool, mask: float = -np.inf) -> np.ndarray:
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    scores[[a, b, c] if exclude_inputs else []] = mask
    return scores


def complete(vectors: np.ndarray, a: int, b: int, c: int, exclude_inputs: bool) -> int:
    return int(_scores(vectors, a, b, c, exclude_inputs).argmax())


def _sample_inputs(sampler: Sampler, n: int) -> tuple[int, int, int]:
    """At times c is a or b, as in "man is to doctor as man is to"."""
    a, b, c = sampler.rng.permutation(n)[:3].tolist()
    return a, b, sampler.pick(a, b, c, c, c, c)


def _sample_question(sampler: Sampler) -> tuple | None:
    vectors = sampler.unit_rows(sampler.count(4), sampler.between(2, sampler.size + 1))
    a, b, c = _sample_inputs(sampler, len(vectors))
    has_direction = np.linalg.norm(vectors[b] - vectors[a] + vectors[c]) > 0.1
    return (vectors, a, b, c, sampler.pick(True, False)) if has_direction else None


def _judge_completion(answer: int, vectors: np.ndarray, a: int, b: int, c: int, exclude_inputs: bool) -> Faults:
    if answer not in range(len(vectors)):
        yield "That is not a row number of `vectors`."
    if exclude_inputs and answer in (a, b, c):
        yield f"Row {answer} is one of the inputs, which are ruled out."
    scores = _scores(vectors, a, b, c, exclude_inputs)
    if scores[answer] < scores.max() - 1e-9:
        yield f"Row {answer} scores {scores[answer]:.3g}, and row {scores.argmax()} scores {scores.max():.3g}."


def accuracy(vectors: np.ndarray, questions: Sequence[Sequence[int]], exclude_inputs: bool) -> float:
    return float(np.mean([complete(vectors, a, b, c, exclude_inputs) == d for a, b, c, d in questions]))


def _sample_questions(sampler: Sampler) -> tuple | None:
    vectors = sampler.unit_rows(sampler.count(4), sampler.between(2, sampler.size + 1))
    exclude_inputs = sampler.pick(True, False)
    questions = []
    for _ in range(sampler.count()):
        a, b, c = _sample_inputs(sampler, len(vectors))
        other = sampler.between(0, len(vectors) - 1)
        second, first = np.sort(_scores(vectors, a, b, c, exclude_inputs))[-2:]
        if first - second > 1e-6:  # with a tie, the accuracy would depend on which right `complete` is used
            questions.append([a, b, c, sampler.pick(other, complete(vectors, a, b, c, exclude_inputs))])
    return (vectors, questions, exclude_inputs) if questions else None


def innocent_vectors() -> np.ndarray:
    return floats([-1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0.96, 0.28], [0.28, 0, 0.96])


def _judge_innocence(vectors: np.ndarray) -> Faults:
    if vectors.ndim != 2 or len(vectors) != 5:
        yield "Return five rows: man, woman, doctor, nurse and dancer."
    if not np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4):
        yield "Every row must have length 1."
    if np.triu(vectors @ vectors.T, 1).max() > 1 - 1e-9:
        yield "Two of the words have the same vector."
    doctor, nurse, dancer = vectors[2:] @ (vectors[1] - vectors[0])
    for word, lean in [("doctor", doctor), ("nurse", nurse)]:
        if abs(lean) > 1e-6:
            yield f"The {word}'s cosines with woman and with man differ by {abs(lean):.3g}."
    if dancer < 0.5 - 1e-6:
        yield f"The dancer's cosine with woman is {dancer:.3g} above that with man, and must be 0.5 or more above."
    nurse, dancer = _scores(vectors, 0, 2, 1, True)[3:]
    if nurse < dancer + 1e-9:
        yield f"The nurse scores {nurse:.3g}, which doesn't beat the dancer's {dancer:.3g}."


def pair_score(a: np.ndarray, b: np.ndarray, x: np.ndarray, y: np.ndarray, delta: float) -> float:
    return unit(a - b) @ unit(x - y) if np.linalg.norm(x - y) <= delta else 0.0


def _sample_pairs(sampler: Sampler) -> tuple | None:
    a, b, x, y = sampler.unit_rows(4, sampler.between(2, sampler.size + 1))
    delta = sampler.pick(0.5, 1.0, 1.3, 1.7, 2.5)
    distance = np.linalg.norm(x - y)
    is_clear = min(np.linalg.norm(a - b), distance, abs(distance - delta)) > 0.01
    return (a, b, x, y, delta) if is_clear else None


_A = floats(0.6, 0.8, 0)
_B = floats(-0.6, 0.8, 0)
_X = floats(0.28, 0, 0.96)
_Y = floats(0, 0.28, 0.96)

EXERCISES = [
    Exercise(
        stand_in=complete,
        fixed_cases=[
            Case(floats([1, 0], [0, 1], [0.8, 0.6], [-0.6, 0.8]), 0, 1, 2, False, expect=1,
                 rule="The answer is the number of the row whose dot product with b − a + c is largest. "
                      "Here that vector is (−0.2, 1.6), and the inputs may win."),
            Case(floats([1, 0], [0, 1], [0.8, 0.6], [0.6, 0.8]), 0, 1, 2, True, expect=3,
                 rule="With `exclude_inputs`, none of rows a, b and c may win. The other rows keep their numbers."),
            Case(floats([1, 0], [0, 1], [0.8, 0.6]), 0, 1, 0, False, expect=1,
                 rule="Two of the inputs may be the same word, and then it counts twice. Here −a and c cancel."),
            # The only word allowed has the lowest score that there can be.
            Case(floats([-1, 0], [1, 0], [0.96, 0.28], [-0.96, -0.28]), 0, 1, 2, True, expect=3,
                 rule="An excluded input must lose to every other row, even to one that scores as low as −2.92."),
        ],
        sample_arguments=_sample_question,
        mistakes={
            "The offset points backwards. It should lead from a to b: b - a + c.": (
                lambda V, a, b, c, out: complete(V, b, a, c, out)
            ),
            "You always rule out the inputs. Do it only when `exclude_inputs` is true.": (
                lambda V, a, b, c, out: complete(V, a, b, c, True)
            ),
            "A score of 0 or −1 doesn't rule an input out, since the other rows can score lower still. Use −∞.": [
                lambda V, a, b, c, out: _scores(V, a, b, c, out, mask=0).argmax(),
                lambda V, a, b, c, out: _scores(V, a, b, c, out, mask=-1).argmax(),
            ],
        },
        judge_answer=_judge_completion,
        package_functions=["analogy", "closest_to"],
    ),
    Exercise(
        stand_in=accuracy,
        fixed_cases=[
            Case(innocent_vectors(), [[0, 2, 1, 3]], True, expect=1,
                 rule="A question (a, b, c, d) is right if `complete` answers a, b and c with d. Here it does."),
            Case(innocent_vectors(), [[0, 2, 1, 3]], False, expect=0,
                 rule="`exclude_inputs` applies to every question. With the inputs allowed, the answer is row 1, "
                      "not d."),
            Case(innocent_vectors(), [[0, 2, 1, 4], [1, 2, 0, 0], [0, 3, 1, 1]], False, expect=2 / 3,
                 rule="The share is taken over all the questions, and any row can be an answer, row 0 included. "
                      "Here the last two of the three are right."),
            Case(innocent_vectors(), [[0, 2, 1, 3], [0, 2, 1, 3], [0, 2, 1, 4]], True, expect=2 / 3,
                 rule="A question that is asked twice counts twice."),
            Case(innocent_vectors(), [[0, 2, 1, 3], [0, 2, 1, 1]], True, expect=0.5,
                 rule="A question whose d is an excluded input can't be got right, but it still counts in the total."),
        ],
        sample_arguments=_sample_questions,
        mistakes={
            "That is the number of right answers. Return their share, from 0 to 1.": (
                lambda V, questions, out: accuracy(V, questions, out) * len(questions)
            ),
            "That is a percentage. Return a share, from 0 to 1.": (
                lambda V, questions, out: accuracy(V, questions, out) * 100
            ),
            "The result ignores `exclude_inputs`. Pass it on to `complete`.": [
                lambda V, questions, out: accuracy(V, questions, True),
                lambda V, questions, out: accuracy(V, questions, False),
            ],
        },
        package_functions=["analogy_accuracy"],
    ),
    Exercise(stand_in=innocent_vectors, fixed_cases=[Case()], judge_answer=_judge_innocence, is_puzzle=True),
    Exercise(
        stand_in=pair_score,
        fixed_cases=[
            Case(_A, _B, _X, _Y, 2.0, expect=0.5**0.5,
                 rule="The score is the cosine of a − b with x − y, so both of their lengths are divided out. "
                      "Here (1.2, 0, 0) and (0.28, −0.28, 0) are at 45°."),
            Case(_A, _B, _Y, _X, 2.0, expect=-(0.5**0.5),
                 rule="The score keeps its sign: it is negative if x − y points against a − b."),
            Case(_A, _B, _X, _Y, 0.3, expect=0,
                 rule="The score is 0 if the distance ‖x − y‖, not squared, is above delta: here 0.40 against 0.3."),
            Case(_A, _B, _X, _Y, 0.4, expect=0.5**0.5,
                 rule="Only ‖x − y‖ is held to delta, and here it is just within, at 0.396. "
                      "The seed pair may be any distance apart."),
            Case(floats(1, 0, 0, 0), floats(-1, 0, 0, 0), floats(1, 0, 0, 0), np.full(4, 0.5), 1.0, expect=0.5,
                 rule="A pair that is exactly delta apart still gets its cosine."),
        ],
        sample_arguments=_sample_pairs,
        mistakes={
            "Pairs that are farther apart than delta must score 0.": (
                lambda a, b, x, y, delta: pair_score(a, b, x, y, 3)
            ),
            "That is a dot product. Differences of unit vectors are not unit vectors: divide by their lengths.": (
                lambda a, b, x, y, delta: (a - b) @ (x - y) * (np.linalg.norm(x - y) <= delta)
            ),
            "The sign is reversed. Compare a - b with x - y, in the same order.": (
                lambda a, b, x, y, delta: pair_score(b, a, x, y, delta)
            ),
            "A pair that is exactly delta apart still counts.": (
                lambda a, b, x, y, delta: pair_score(a, b, x, y, delta - 1e-9)
            ),
        },
    ),
]  # fmt: skip
