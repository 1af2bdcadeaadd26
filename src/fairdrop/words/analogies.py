"""Answer an analogy, or generate the pairs most like a seed pair."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from .._inputs import InputError, number, whole_number
from ..notes import note
from .embedding import Embedding, unit

MAX_ANALOGY_WORDS = 30_000  # the search is quadratic
_BLOCK_ROWS = 512
_PAIRS_AT_ONCE = 2_000_000


def analogy(emb: Embedding, a: str, b: str, c: str, n: int = 5, exclude_inputs: bool = True) -> list[tuple[str, float]]:
    """`a` is to `b` as `c` is to what? Find the words nearest to b - a + c.

    Derived in chapter 2, “Answering an analogy”.

    Parameters:
        emb: the vectors.
        a, b, c: words, exactly as `emb` spells them.
        n: how many answers to give.
        exclude_inputs: whether to bar `a`, `b` and `c` from being answers, as benchmarks do.

    Returns:
        (word, cosine) for each answer, best first.

    Example:
        >>> from fairdrop import words
        >>> words.analogy(words.load("minilm"), "paris", "france", "tokyo", n=1)
        [('japan', 0.6...)]
    """
    return emb.closest_to(emb[b] - emb[a] + emb[c], n, exclude=(a, b, c) if exclude_inputs else ())


class _Pairs(NamedTuple):
    """Pairs of words, as three arrays of one length."""

    x: np.ndarray  # the row of the first word
    y: np.ndarray  # the row of the second
    value: np.ndarray  # their distance, or their score

    def take(self, which: np.ndarray) -> "_Pairs":
        return _Pairs(*(column[which] for column in self))


def _join(parts: Iterable[_Pairs]) -> _Pairs:
    return _Pairs(*map(np.concatenate, zip(*parts, strict=True)))


class _Search(NamedTuple):
    delta: float
    pairs: _Pairs  # all that are within `delta`


# Which words are close does not depend on the seed, so one search serves every seed and every smaller δ.
_searches: WeakKeyDictionary[Embedding, _Search] = WeakKeyDictionary()


def _search(vectors: np.ndarray, delta: float) -> Iterator[_Pairs]:
    """Every unordered pair of rows with 0 < ‖x - y‖ ≤ δ, and that distance, a batch at a time."""
    least_cosine = 1 - delta**2 / 2  # for unit vectors, ‖x - y‖² = 2 - 2 x·y
    for start in range(0, len(vectors), _BLOCK_ROWS):
        later = vectors[start:]
        cosines = (later[:_BLOCK_ROWS] @ later.T).ravel()
        for offset in range(0, len(cosines), _PAIRS_AT_ONCE):
            found = offset + np.flatnonzero(cosines[offset : offset + _PAIRS_AT_ONCE] >= least_cosine)
            x, y = (start + place.astype(np.int32) for place in np.divmod(found, len(later)))
            distance = np.sqrt(np.maximum(2 - 2 * cosines[found], 0))
            # Nearer than 0.002, a float32 cosine can't tell two words from one.
            yield _Pairs(x, y, distance).take((x < y) & (distance > 2e-3))


def _close_pairs(emb: Embedding, delta: float) -> Iterator[_Pairs]:
    """`_search`, remembered unless it finds too many pairs to hold."""
    earlier = _searches.get(emb)
    if earlier and delta <= earlier.delta:
        yield earlier.pairs.take(np.flatnonzero(earlier.pairs.value <= delta))
        return
    count = 0
    batches: list[_Pairs] = []
    for pairs in _search(emb.vectors[:MAX_ANALOGY_WORDS], delta):
        count += len(pairs.x)
        batches = [*batches, pairs] if count <= _PAIRS_AT_ONCE else []
        yield pairs
    if batches:
        _searches[emb] = _Search(delta, _join(batches))


def count_close_pairs(emb: Embedding, delta: float = 1.0) -> int:
    """Count the candidates of `generate_analogies`.

    Used in chapter 2, “Let the vectors choose both words”.

    Parameters:
        emb: the vectors. The first 30,000 words are searched.
        delta: the largest distance between the two words of a pair.

    Returns:
        The number of unordered pairs that are so close.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["cat", "dog", "tax"], [[1, 0], [0.8, 0.6], [-1, 0]])
        >>> words.count_close_pairs(emb, delta=1)
        1
    """
    return sum(len(pairs.x) for pairs in _close_pairs(emb, number("delta", delta)))


def _pick(pool: _Pairs, n: int) -> _Pairs:
    """The best `n` pairs, taken greedily, with no word twice on one side."""
    order = np.argsort(-pool.value)
    left: set[int] = set()
    right: set[int] = set()
    picked: list[int] = []
    for start in range(0, len(order), 4096):
        # Ruling out a chunk's blocked pairs at once spares the slow loop most of its work.
        chunk = order[start : start + 4096]
        is_blocked = np.isin(pool.x[chunk], list(left)) | np.isin(pool.y[chunk], list(right))
        for i in chunk[~is_blocked]:
            if pool.x[i] not in left and pool.y[i] not in right:
                left.add(pool.x[i])
                right.add(pool.y[i])
                picked.append(i)
                if len(picked) == n:
                    return pool.take(np.array(picked))
    return pool.take(np.array(picked, dtype=int))


def _scored(close: _Pairs, along: np.ndarray, floor: float) -> _Pairs:
    """The pairs that score above `floor`, each in the order that makes its score positive."""
    scores = (along[close.x] - along[close.y]) / close.value
    x, y, score = close._replace(value=scores).take(np.flatnonzero(np.abs(scores) > floor))
    return _Pairs(np.where(score > 0, x, y), np.where(score > 0, y, x), np.abs(score))


def generate_analogies(
    emb: Embedding, seed: tuple[str, str] = ("she", "he"), n: int = 150, delta: float = 1.0
) -> list[tuple[str, str, float]]:
    """The paper's generator: find the pairs (x, y) that best complete "a is to x as b is to y".

    The score is cos(a - b, x - y). No word appears twice on one side.

    Derived in chapter 2, “Let the vectors choose both words”.

    Parameters:
        emb: the vectors. The first 30,000 words are searched.
        seed: the words (a, b).
        n: how many pairs to give. Only positive scores count, so there may be fewer.
        delta: the largest ‖x - y‖, which keeps x and y related.

    Returns:
        (x, y, score) for each pair, best first.

    Example:
        >>> from fairdrop import words
        >>> emb = words.load("minilm", limit=3000)
        >>> [(x, y) for x, y, score in words.generate_analogies(emb, ("she", "he"), n=3)]
        [('she', 'he'), ('her', 'his'), ('herself', 'himself')]
    """
    n = whole_number("n", n, 1)
    delta = number("delta", delta)
    if isinstance(seed, str) or len(seed) != 2 or np.array_equal(emb[seed[0]], emb[seed[1]]):
        raise InputError(f"seed must be two words with different vectors, such as ('she', 'he'); got {seed!r}.")
    if len(emb) > MAX_ANALOGY_WORDS:
        note(f"Searching the first {MAX_ANALOGY_WORDS:,} of {len(emb):,} words, which are usually the commonest.")
    along = emb.vectors[:MAX_ANALOGY_WORDS] @ unit(emb[seed[0]] - emb[seed[1]])

    pool: list[_Pairs] = []
    floor = 0.0  # no pair below this score can be picked
    for close in _close_pairs(emb, delta):
        pool.append(_scored(close, along, floor))
        if sum(len(part.x) for part in pool) > _PAIRS_AT_ONCE:
            # A pick blocks at most two of 2n pairs that share no word, so n picks score at least the worst.
            joined = _join(pool)
            disjoint = _pick(joined, 2 * n).value
            if len(disjoint) == 2 * n:
                floor = disjoint[-1]
            pool = [joined.take(joined.value >= floor)]
    best = _pick(_join(pool), n)
    return [(emb.words[x], emb.words[y], min(float(score), 1.0)) for x, y, score in zip(*best, strict=True)]
