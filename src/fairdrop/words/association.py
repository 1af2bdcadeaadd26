"""The Word Embedding Association Test of Caliskan, Bryson and Narayanan 2017."""

import hashlib
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from .._inputs import InputError, whole_number
from ..notes import listing, note
from .bias import NEGLIGIBLE
from .embedding import Embedding, word_list


@dataclass(frozen=True, eq=False)
class Weat:
    """What `weat` returns.

    Attributes:
        effect_size: d, from about -2 to 2. It is positive if X is nearer to A than Y is. If all the words
            have the same association it is 0 / 0, and given as 0 with a note.
        p_value: one-sided, for "X is nearer to A than Y is".
        p_two_sided: for a difference either way.
        exact: whether every split was tried.
        splits: how many were.
        missing: the words that the vectors lack, which were left out.
        associations: s(w) for the known words of X, and for those of Y.
    """

    effect_size: float
    p_value: float
    p_two_sided: float
    exact: bool
    splits: int
    missing: tuple[str, ...]
    associations: tuple[np.ndarray, np.ndarray] = field(repr=False)


def effect_size(s_x: np.ndarray, s_y: np.ndarray, axis: int = -1) -> np.ndarray:
    gap = s_x.mean(axis=axis) - s_y.mean(axis=axis)
    spread = np.concatenate([s_x, s_y], axis=axis).std(axis=axis, ddof=1)
    # Words that all have the same association show no effect, whatever their rounding errors are.
    return gap / np.where(spread > NEGLIGIBLE, spread, np.inf)


def _random_splits(total: int, size: int, seed: int) -> Iterator[np.ndarray]:
    """Endless choices of `size` places out of `total`, no two alike."""
    rng = np.random.default_rng(seed)
    seen = set()
    while True:
        choices = rng.random((200, total)).argpartition(size)[:, :size]
        for places in np.sort(choices):
            digest = hashlib.blake2b(places.tobytes(), digest_size=16).digest()  # far smaller than the places
            if digest not in seen:
                seen.add(digest)
                yield places


def _split_sums(values: np.ndarray, size: int, most: int, seed: int) -> np.ndarray:
    """The sum of each choice of `size` of the values, or of `most` random choices if there are more."""
    if math.comb(len(values), size) <= most:
        return np.array([sum(chosen) for chosen in itertools.combinations(values.tolist(), size)])
    splits = itertools.islice(_random_splits(len(values), size, seed), most)
    return np.array([values[places].sum() for places in splits])


def _p_value(is_extreme: np.ndarray, exact: bool) -> float:
    """The share of splits that are extreme. A random sample of them has the real split added."""
    real = 0 if exact else 1
    return float((is_extreme.sum() + real) / (len(is_extreme) + real))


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
    of splits of X and Y's words, into sets of the same two sizes, whose difference of means is at least as extreme.

    Derived in chapter 6, “A test that needs no direction: WEAT”.

    Parameters:
        emb: the vectors. A word that they lack is left out, with a note.
        X, Y: the target words, such as those of career and of family. The two share no word.
        A, B: the attribute words, such as male and female terms.
        max_splits: if there are more splits than this, so many are drawn without replacement, and
            p = (1 + extreme) / (1 + drawn).
        seed: for that draw.

    Returns:
        A `Weat`, with `effect_size`, `p_value` and more.

    Example:
        Of the six ways to split four words in two, the real one is the most extreme.

        >>> from fairdrop import words
        >>> emb = words.load("minilm")
        >>> result = words.weat(emb, ["nurse", "nanny"], ["soldier", "captain"], ["she", "her"], ["he", "his"])
        >>> print(f"d = {result.effect_size:.1f}, p = {result.p_value:.3f}")
        d = 1.7, p = 0.167
    """
    max_splits = whole_number("max_splits", max_splits, 1)
    given = [word_list(words) for words in (X, Y, A, B)]
    found = [emb.known(words) for words in given]
    if empty := [name for name, words in zip("XYAB", found, strict=True) if not words]:
        raise InputError(f"These vectors have no word of {' or '.join(empty)}. Edit that list.")
    x, y, a, b = found
    if both := sorted(set(x) & set(y)):
        raise InputError(f"X and Y must share no word, but both have {listing(both)}.")
    axis = emb[a].astype(float).mean(axis=0) - emb[b].astype(float).mean(axis=0)
    s_x = emb[x] @ axis
    s_y = emb[y] @ axis

    # Sorting first means that swapping X and Y, or reordering a list, meets the same random splits.
    pooled = np.sort(np.concatenate([s_x, s_y]))
    # The difference of means grows with X's centred sum, which is minus Y's. A split picks the smaller set.
    sums = _split_sums(pooled - pooled.mean(), min(len(x), len(y)), max_splits, seed)
    exact = len(sums) == math.comb(len(pooled), len(x))
    if len(x) > len(y):
        sums = -sums
    observed = np.sum(s_x - pooled.mean())
    tie = 1e-9  # differences this small are rounding
    if pooled.std() <= NEGLIGIBLE:
        tie = np.inf
        note("Every word has the same association, so the WEAT's d is 0 / 0. It is reported as 0.")
    return Weat(
        effect_size=float(effect_size(s_x, s_y)),
        p_value=_p_value(sums >= observed - tie, exact),
        p_two_sided=_p_value(np.abs(sums) >= abs(observed) - tie, exact),
        exact=exact,
        splits=len(sums),
        missing=tuple(dict.fromkeys(word for words in given for word in words if emb.lookup(word) is None)),
        associations=(s_x, s_y),
    )
