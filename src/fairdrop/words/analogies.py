"""Answer an analogy, or generate the pairs most like a seed pair."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from .._inputs import number, whole_number
from ..notes import note
from .embedding import Embedding, unit

MAX_ANALOGY_WORDS = 30_000  # the search is quadratic
_BLOCK_ROWS = 512
_PAIRS_AT_ONCE = 2_000_000


def analogy(emb: Embedding, a: str, b: str, c: str, n: int = 5, exclude_inputs: bool = True) -> list[tuple[str, float]]:
    """`a` is to `b` as `c` is to what? The `n` words nearest to b - a + c, as (word, cosine)."""
    return emb.closest_to(emb[b] - emb[a] + emb[c], n, exclude=(a, b, c) if exclude_inputs else ())


class _Pairs(NamedTuple):
    """Rows x and y of the embedding, and for each such pair a distance or a score."""

    x: np.ndarray
    y: np.ndarray
    value: np.ndarray

    def take(self, which: np.ndarray) -> "_Pairs":
        return _Pairs(*(column[which] for column in self))


def _join(parts: Iterable[_Pairs]) -> _Pairs:
    return _Pairs(*map(np.concatenate, zip(*parts, strict=True)))


# Which words are close does not depend on the seed, so one search serves every seed and every smaller δ.
_searched: WeakKeyDictionary[Embedding, tuple[float, _Pairs]] = WeakKeyDictionary()


def _close_pairs(emb: Embedding, delta: float) -> Iterator[_Pairs]:
    """Every unordered pair with 0 < ‖x - y‖ ≤ δ, and that distance, a batch at a time."""
    if emb in _searched and delta <= _searched[emb][0]:
        pairs = _searched[emb][1]
        yield pairs.take(np.flatnonzero(pairs.value <= delta))
        return
    vectors, count = emb.vectors[:MAX_ANALOGY_WORDS], 0
    batches: list[_Pairs] = []
    for start in range(0, len(vectors), _BLOCK_ROWS):
        cosines = (vectors[start : start + _BLOCK_ROWS] @ vectors[start:].T).ravel()
        for offset in range(0, len(cosines), _PAIRS_AT_ONCE):
            # For unit vectors ‖x - y‖² = 2 - 2 x·y.
            found = offset + np.flatnonzero(cosines[offset : offset + _PAIRS_AT_ONCE] >= 1 - delta**2 / 2)
            x, y = (start + part.astype(np.int32) for part in np.divmod(found, len(vectors) - start))
            distance = np.sqrt(np.maximum(2 - 2 * cosines[found], 0))
            # Nearer than 0.002, a float32 cosine can't tell two words from one.
            pairs = _Pairs(x, y, distance).take((x < y) & (distance > 2e-3))
            count += len(pairs.x)
            batches = [*batches, pairs] if count <= _PAIRS_AT_ONCE else []
            yield pairs
    if batches:
        _searched[emb] = delta, _join(batches)


def count_close_pairs(emb: Embedding, delta: float = 1.0) -> int:
    """How many unordered pairs of words are within `delta` of each other: the generator's candidates."""
    return sum(len(pairs.x) for pairs in _close_pairs(emb, number("delta", delta)))


def _pick(pool: _Pairs, n: int) -> _Pairs:
    """The best `n` pairs, taken greedily, with no word twice on one side."""
    order = np.argsort(-pool.value)
    left: set[int] = set()
    right: set[int] = set()
    picked: list[int] = []
    for start in range(0, len(order), 4096):
        chunk = order[start : start + 4096]
        for i in chunk[~np.isin(pool.x[chunk], list(left)) & ~np.isin(pool.y[chunk], list(right))]:
            if pool.x[i] not in left and pool.y[i] not in right:
                left.add(pool.x[i])
                right.add(pool.y[i])
                picked.append(i)
                if len(picked) == n:
                    return pool.take(np.array(picked))
    return pool.take(np.array(picked, dtype=int))


def generate_analogies(
    emb: Embedding, seed: tuple[str, str] = ("she", "he"), n: int = 150, delta: float = 1.0
) -> list[tuple[str, str, float]]:
    """The `n` best (x, y, score) for "a is to x as b is to y", where `seed` is (a, b).

    The score is cos(a - b, x - y), for pairs with ‖x - y‖ ≤ `delta`. No word appears twice on one side, and
    only positive scores count, so there may be fewer than `n`. The first 30,000 words are searched.
    """
    n, delta = whole_number("n", n, 1), number("delta", delta)
    if isinstance(seed, str) or len(seed) != 2 or np.array_equal(emb[seed[0]], emb[seed[1]]):
        raise ValueError(f"seed must be two words with different vectors, such as ('she', 'he'); got {seed!r}.")
    if len(emb) > MAX_ANALOGY_WORDS:
        note(f"Searching the first {MAX_ANALOGY_WORDS:,} of {len(emb):,} words, which are usually the commonest.")
    along = emb.vectors[:MAX_ANALOGY_WORDS] @ unit(emb[seed[0]] - emb[seed[1]])

    pool: list[_Pairs] = []
    floor = 0.0
    for x, y, distance in _close_pairs(emb, delta):
        score = (along[x] - along[y]) / distance
        good = np.flatnonzero(np.abs(score) > floor)
        x, y, score = x[good], y[good], score[good]
        pool.append(_Pairs(np.where(score > 0, x, y), np.where(score > 0, y, x), np.abs(score)))
        if sum(len(part.x) for part in pool) > _PAIRS_AT_ONCE:
            # A pick blocks at most two of 2n pairs that share no word, so n picks score at least the worst.
            joined = _join(pool)
            disjoint = _pick(joined, 2 * n).value
            floor = disjoint[-1] if len(disjoint) == 2 * n else floor
            pool = [joined.take(joined.value >= floor)]
    best = _pick(_join(pool), n)
    return [(emb.words[x], emb.words[y], min(float(score), 1.0)) for x, y, score in zip(*best, strict=True)]
