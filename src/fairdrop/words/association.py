"""The Word Embedding Association Test of Caliskan, Bryson and Narayanan 2017."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from .._inputs import whole_number
from ..notes import listing
from .embedding import Embedding, word_list


@dataclass(frozen=True, eq=False)
class Weat:
    """`p_value` is one-sided: for "X is nearer to A than Y is". `exact` says whether all splits were tried."""

    effect_size: float
    p_value: float
    p_two_sided: float
    exact: bool
    splits: int
    missing: tuple[str, ...]
    associations: tuple[np.ndarray, np.ndarray] = field(repr=False)  # s(w) for the known words of X and of Y


def effect_size(s_x: np.ndarray, s_y: np.ndarray, axis: int = -1) -> np.ndarray:
    spread = np.concatenate([s_x, s_y], axis=axis).std(axis=axis, ddof=1)
    # Words that all have the same association show no effect, whatever their rounding errors are.
    return (s_x.mean(axis=axis) - s_y.mean(axis=axis)) / np.where(spread > 1e-6, spread, np.inf)


def _splits(total: int, size: int, most: int, seed: int) -> np.ndarray:
    """Rows of `size` places out of `total`: every such choice, or else `most` different random ones."""
    if math.comb(total, size) <= most:
        return np.array(list(itertools.combinations(range(total), size)))
    rng = np.random.default_rng(seed)
    drawn: dict[bytes, np.ndarray] = {}
    while len(drawn) < most:
        batch = np.sort(rng.random((2000, total)).argpartition(size)[:, :size]).astype(np.int32)
        drawn.update((row.tobytes(), row) for row in batch)
    return np.array(list(drawn.values())[:most])


def weat(
    emb: Embedding,
    X: Iterable[str],
    Y: Iterable[str],
    A: Iterable[str],
    B: Iterable[str],
    max_splits: int = 50_000,
    seed: int = 0,
) -> Weat:
    """Are the targets X nearer to the attributes A, and Y to B, than the other way round?

    s(w) = mean cos(w, A) - mean cos(w, B), and d = (mean_X s - mean_Y s) / sd(s), with ddof = 1. p is the share
    of splits of X and Y's words, into sets of the same two sizes, whose difference of means is at least as
    extreme. Beyond `max_splits` they are sampled without replacement, and p = (1 + extreme) / (1 + drawn).
    """
    most, given = whole_number("max_splits", max_splits, 1), [word_list(words) for words in (X, Y, A, B)]
    x, y, a, b = found = [emb.known(words) for words in given]
    if empty := [name for name, words in zip("XYAB", found, strict=True) if not words]:
        raise ValueError(f"These vectors have no word of {' or '.join(empty)}. Edit that list.")
    if both := sorted(set(x) & set(y)):
        raise ValueError(f"X and Y must share no word, but both have {listing(both)}.")
    axis = emb[a].astype(float).mean(axis=0) - emb[b].astype(float).mean(axis=0)
    s_x, s_y = emb[x] @ axis, emb[y] @ axis

    # The difference of means grows with the smaller set's centred sum. Sorting first means that
    # swapping X and Y, or reordering a list, meets the same random splits.
    pooled = np.sort(np.concatenate([s_x, s_y]))
    splits = _splits(len(pooled), min(len(x), len(y)), most, seed)
    sums = (pooled - pooled.mean())[splits].sum(axis=1) * (1 if len(x) <= len(y) else -1)
    observed, exact = np.sum(s_x - pooled.mean()), len(splits) == math.comb(len(pooled), len(x))
    tie = 1e-9 if pooled.std() > 1e-6 else np.inf
    one, two = (
        (hits.sum() + (not exact)) / (len(hits) + (not exact))
        for hits in (sums >= observed - tie, np.abs(sums) >= abs(observed) - tie)
    )
    missing = tuple(dict.fromkeys(word for words in given for word in words if emb.lookup(word) is None))
    return Weat(float(effect_size(s_x, s_y)), float(one), float(two), exact, len(splits), missing, (s_x, s_y))
