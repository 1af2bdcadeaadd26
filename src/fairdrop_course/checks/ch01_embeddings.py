"""Checks for chapter 01."""

from collections.abc import Sequence

import numpy as np

from fairdrop.exercises.answers import Indices, Sentences
from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words import training
from fairdrop.words.embedding import unit


def cooccurrence(sentences: Sequence[Sequence[int]], size: int, window: int) -> np.ndarray:
    return training.cooccurrence(sentences, size, window)


def _counts(sentences: Sequence[Sequence[int]], size: int, gaps: Sequence[int]) -> np.ndarray:
    """Brute force: count every two places of a sentence that are one of `gaps` apart."""
    counts = np.zeros((size, size))
    for sentence in sentences:
        for p, q in np.ndindex(len(sentence), len(sentence)):
            counts[sentence[p], sentence[q]] += q - p in gaps
    return counts


def _sample_text(sampler: Sampler) -> tuple | None:
    size = sampler.count(2)
    sentences = [sampler.rng.integers(size, size=sampler.count(0)).tolist() for _ in range(sampler.count())]
    return (sentences, size, sampler.count()) if max(map(len, sentences)) > 0 else None


def ppmi(counts: np.ndarray) -> np.ndarray:
    return training.ppmi(counts)


def _pmi(counts: np.ndarray, total: float) -> np.ndarray:
    return np.log(counts * total / np.outer(counts.sum(axis=1), counts.sum(axis=0)))


def _sample_counts(sampler: Sampler) -> tuple | None:
    counts = sampler.rng.integers(sampler.pick(3, 5, 9), size=(sampler.count(2), sampler.count(2))).astype(
        sampler.dtype
    )
    return (counts,) if counts.any(axis=0).all() and counts.any(axis=1).all() else None


def cosine(u: np.ndarray, v: np.ndarray) -> float:
    return unit(u) @ unit(v)


def _sample_two_vectors(sampler: Sampler) -> tuple | None:
    u, v = sampler.numbers(2, sampler.count(2))
    return (u, v) if u.any() and v.any() else None


def neighbours(vectors: np.ndarray, i: int, n: int) -> Indices:
    order = np.argsort(-(vectors @ vectors[i]))
    return order[order != i][:n]


def sample_neighbourhood(sampler: Sampler) -> tuple | None:
    vectors = sampler.unit_rows(sampler.count(3), sampler.between(2, sampler.size + 1))
    i = sampler.between(0, len(vectors) - 1)
    has_twin = np.sum(vectors @ vectors[i] > 0.9999) > 1
    return None if has_twin else (vectors, i, sampler.between(1, len(vectors) - 1))


def _judge_neighbours(rows: Indices, vectors: np.ndarray, i: int, n: int) -> Faults:
    if i in rows:
        yield f"Row {i} is the word itself, and no neighbour. It must lose even to a row with a cosine of −1."
    if len(set(rows)) < n or not set(rows) <= set(range(len(vectors))):
        yield "These should be different row numbers of `vectors`."
    cosines = vectors @ vectors[i]
    best = cosines[neighbours(vectors, i, n)]
    if not np.allclose(np.sort(cosines[rows]), np.sort(best)):
        yield f"Another row is nearer than one of these. The nearest have the largest signed cosines with row {i}."
    if not np.allclose(cosines[rows], best):
        yield "These are the right rows, but the nearest should come first."


def strangers(numerator: int, denominator: int) -> Sentences:
    company = 2 + np.arange(denominator)
    return [np.array([word, other + word * (denominator - numerator)]) for word in (0, 1) for other in company]


def _judge_strangers(sentences: Sentences, numerator: int, denominator: int) -> Faults:
    if any(sentence.ndim != 1 for sentence in sentences):
        yield "Return a list of sentences, each a list of word numbers."
    if any(0 in sentence and 1 in sentence for sentence in sentences):
        yield "Words 0 and 1 share a sentence."
    vocabulary = sorted({0, 1}.union(*map(set, sentences)))
    if vocabulary[0] < 0 or vocabulary[-1] >= 1000:
        yield "Word numbers run from 0 to 999."
    numbered = [np.searchsorted(vocabulary, sentence).tolist() for sentence in sentences]
    rows = _counts(numbered, len(vocabulary), [-1, 1])[:2]
    if not rows.any(axis=1).all():
        yield "Words 0 and 1 each need some company, or they have no cosine."
    if abs(cosine(*rows) - numerator / denominator) > 1e-9:
        yield f"The two rows of counts have a cosine of {cosine(*rows):.4g}, and not {numerator / denominator:.4g}."


EXERCISES = [
    Exercise(
        stand_in=cooccurrence,
        fixed_cases=[
            Case([[2, 0]], 3, 1, expect=[[0, 0, 1], [0, 0, 0], [1, 0, 0]],
                 rule="The table has a row and a column for each word number below `size`. "
                      "Words 2 and 0 see each other once, and no place is in its own context."),
            Case([[0, 1, 2, 3]], 4, 2,
                 rule="The context reaches `window` places each way, and stops at the sentence's ends. "
                      "Each word in it counts 1: word 0 sees words 1 and 2, but not word 3."),
            Case([[0, 1], [1], [], [1, 0]], 2, 1, expect=[[0, 2], [2, 0]],
                 rule="The counts add up over all the sentences, of any length, "
                      "and a context never crosses from one sentence to the next."),
            Case([[0, 1, 0, 0]], 2, 2, expect=[[4, 3], [3, 0]],
                 rule="A repeated word counts at each of its places. Word 1 sees word 0 three times, "
                      "and two pairs of 0s see each other, which makes entry (0, 0) equal 4."),
            Case([[0, 1] * 5], 2, 7, expect=[[18, 24], [24, 18]],
                 rule="A window may be of any width. Every two places at most `window` apart count, "
                      "once from each side."),
            Case([[0, 1]] * 300, 2, 1, expect=[[0, 300], [300, 0]],
                 rule="A count has no upper limit, so the array's type must be able to hold large numbers."),
        ],
        sample_arguments=_sample_text,
        mistakes={
            "You look to the right only. If j is near i, then i is near j: count both.": (
                lambda s, size, w: _counts(s, size, range(1, w + 1))
            ),
            "You look to the left only. A window has two sides, so the counts should be symmetric.": (
                lambda s, size, w: _counts(s, size, range(-w, 0))
            ),
            "Each word is counted as its own neighbour. Skip the place that the word stands in.": (
                lambda s, size, w: _counts(s, size, range(-w, w + 1))
            ),
            "The window is one place short on the right. A slice or range stops before its end.": (
                lambda s, size, w: _counts(s, size, [gap for gap in range(-w, w) if gap])
            ),
        },
    ),
    Exercise(
        stand_in=ppmi,
        fixed_cases=[
            Case(floats([2, 2], [2, 2]), expect=np.zeros((2, 2)),
                 rule="PMI is log(count / expected), and expected is row total × column total / grand total. "
                      "Here that is 4 × 4 / 8 = 2, so every entry is log 1 = 0."),
            Case(floats([3, 1], [1, 3]), expect=np.log(1.5) * np.eye(2),
                 rule="The logarithm is natural, and a negative result becomes 0. Every expected count here is 2, "
                      "so a 3 gives log 1.5, and a 1 gives 0."),
            Case(floats([1, 0], [0, 1]), expect=np.log(2) * np.eye(2),
                 rule="A count of 0 gives 0, and alters no other count or total. "
                      "Every expected count here is 1 × 1 / 2 = 0.5, so a 1 gives log 2."),
            Case(floats([1, 2, 1], [3, 1, 4]),
                 rule="The table need not be symmetric or square. Entry (i, "
                      "j) uses the totals of row i and of column j, so entry (0, 1) expects 4 × 3 / 12 = 1."),
            Case(floats([1, 0], [0, 90_000]), expect=np.diag(np.log([90_001, 90_001 / 90_000])),
                 rule="An expected count may be tiny, and must be used as it is: here 1 / 90,001 for entry (0, 0)."),
        ],
        sample_arguments=_sample_counts,
        mistakes={
            "That is PMI. Now make it positive: negative values, and the -inf of a zero count, become 0.": (
                lambda counts: _pmi(counts, counts.sum())
            ),
            "A pair that meets less often than expected gets a negative value. Make those 0 too.": (
                lambda counts: np.where(counts > 0, _pmi(counts, counts.sum()), 0)
            ),
            "The grand total is missing: the expected count is row total × column total / grand total.": (
                lambda counts: np.maximum(_pmi(counts, 1), 0)
            ),
            "That is in base 2. Use the natural logarithm, which skip-gram will turn out to use.": (
                lambda counts: ppmi(counts) / np.log(2)
            ),
        },
    ),
    Exercise(
        stand_in=cosine,
        fixed_cases=[
            Case(floats(0.6, 0.8), floats(0.8, 0.6), expect=0.96,
                 rule="For vectors of length 1, the cosine is the dot product: here 0.6 × 0.8 + 0.8 × 0.6 = 0.96."),
            Case(floats(3, 4), floats(0, 2), expect=0.8,
                 rule="The dot product is divided by the whole length of each vector: here 8 / (5 × 2) = 0.8."),
            Case(floats(0.01, 0), floats(-0.2, 0), expect=-1,
                 rule="A cosine has a sign. It is −1 for vectors that point opposite ways, however short they are."),
            Case(floats(1, 2, 2), floats(2, -3, 6), expect=8 / 21,
                 rule="Every coordinate counts, with its sign: here (2 − 6 + 12) / (3 × 7)."),
        ],
        sample_arguments=_sample_two_vectors,
        mistakes={
            "That is the dot product, which grows with the lengths. Divide by both.": lambda u, v: u @ v,
            "That is the cosine *distance*, which is 1 minus the cosine.": lambda u, v: 1 - cosine(u, v),
            "You divide by one length and multiply by the other. Put brackets round their product.": (
                lambda u, v: u @ v / np.linalg.norm(u) * np.linalg.norm(v)
            ),
        },
    ),
    Exercise(
        stand_in=neighbours,
        fixed_cases=[
            Case(floats([1, 0], [0.8, 0.6], [0, 1], [-1, 0], [0.6, 0.8]), 0, 2, expect=[1, 4],
                 rule="The answer is the numbers, in `vectors`, of the n other rows with the largest cosines, "
                      "largest first. Here row 1 has 0.8, and row 4 has 0.6."),
            Case(floats([1, 0], [-1, 0]), 0, 1, expect=[1],
                 rule="n may be all the other rows, and even a row with a cosine of −1 is a neighbour."),
            Case(floats([1, 0], [0, 1], [0, -1]), 0, 2,
                 rule="Rows that tie are still different neighbours. They may come in any order."),
        ],
        sample_arguments=sample_neighbourhood,
        mistakes={
            "These are the farthest rows. `np.argsort` puts the smallest first.": (
                lambda vectors, i, n: np.argsort(vectors @ vectors[i])[:n]
            ),
            "A score of 0 doesn't rule the word itself out, since cosines can be negative. Use −∞, or drop its row.": (
                lambda vectors, i, n: np.argsort(-(vectors @ vectors[i]) * (np.arange(len(vectors)) != i))[:n]
            ),
        },
        judge_answer=_judge_neighbours,
        package_functions=["closest_to"],
    ),
    Exercise(
        stand_in=strangers,
        fixed_cases=[Case(m, n) for n in (1, 2, 3, 4, 5, 7, 10) for m in range(n + 1)]
        + [Case(m, 300) for m in (0, 7, 299)],
        judge_answer=_judge_strangers,
        is_puzzle=True,
    ),
]  # fmt: skip
