"""The bias subspace, and the paper's two measures of bias."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from .._inputs import InputError, number, whole_number
from ..notes import listing, note
from .embedding import Embedding, unit

NEGLIGIBLE = 1e-6  # a length this small is float32 rounding


@dataclass(frozen=True, eq=False)
class Subspace:
    """What `bias_subspace` returns.

    Attributes:
        basis: (k, d), with orthonormal rows. `basis[0]` is the paper's direction g.
        explained: the share of the sets' variance along each direction, also beyond the first k.
        sets: the defining sets that were used, as the vectors spell them.
    """

    basis: np.ndarray = field(repr=False)
    explained: np.ndarray
    sets: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        for name in ("basis", "explained"):
            array = np.array(getattr(self, name), dtype=float)
            array.flags.writeable = False
            object.__setattr__(self, name, array)

    def coordinates(self, vectors: np.ndarray) -> np.ndarray:
        """The k coordinates of a vector, or of each row."""
        if vectors.shape[-1] != self.basis.shape[1]:
            raise InputError(
                f"The subspace is for vectors of {self.basis.shape[1]} dimensions, and these have "
                f"{vectors.shape[-1]}. Call bias_subspace on the embedding that you are using."
            )
        return vectors @ self.basis.T

    def project(self, vectors: np.ndarray) -> np.ndarray:
        """w_B: the part of a vector, or of each row, that lies in the subspace."""
        return self.coordinates(vectors) @ self.basis


def principal_directions(groups: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvectors (rows) and non-zero eigenvalues of C = Σ_i Σ_w (w - μ_i)(w - μ_i)ᵀ / |D_i|."""
    spread = np.vstack([(group - group.mean(axis=0)) / np.sqrt(len(group)) for group in groups])
    _, singular, directions = np.linalg.svd(spread, full_matrices=False)
    rank = int(np.sum(singular > NEGLIGIBLE))
    return directions[:rank], singular[:rank] ** 2


def bias_subspace(emb: Embedding, sets: Iterable[Sequence[str]], k: int = 1) -> Subspace:
    """Find the directions in which the words of each defining set differ most.

    Derived in chapter 3, “A better ruler: the gender subspace”.

    Parameters:
        emb: the vectors.
        sets: words that differ only in the attribute, such as [("she", "he"), ("woman", "man")]. A set with an
            unknown word is left out, with a note.
        k: how many directions to keep.

    Returns:
        A `Subspace`, with each direction turned towards the first words of the sets.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["she", "he", "nurse"], [[0.6, 0.8, 0], [-0.6, 0.8, 0], [0.28, 0, 0.96]])
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> sub.coordinates(emb["she", "he", "nurse"]).round(2).tolist()
        [[0.6], [-0.6], [0.28]]
    """
    k = whole_number("k", k, 1)
    usable = emb.known_sets(sets)
    if not usable:
        raise InputError("No defining set is usable. Edit the list to hold a set of two words that these vectors have.")
    groups = [emb[members].astype(float) for members in usable]
    directions, variances = principal_directions(groups)
    if k > len(directions):
        raise InputError(f"k is {k}, but the largest k for these defining sets is {len(directions)}.")
    towards_first = np.sum([group[0] - group.mean(axis=0) for group in groups], axis=0)
    signs = np.where(directions[:k] @ towards_first < 0, -1, 1)
    return Subspace(signs[:, None] * directions[:k], variances / variances.sum(), tuple(usable))


def _has_better_order(matches: np.ndarray) -> bool:
    """Whether moving words round a cycle of places raises the trace. Floyd and Warshall's search finds any cycle."""
    gains = matches - matches.diagonal()[:, None] - NEGLIGIBLE  # from moving word i to place j
    for via in range(len(gains)):
        gains = np.maximum(gains, gains[:, [via]] + gains[[via]])
        if gains.diagonal().max() > 0:
            return True
    return False


def _misordered(emb: Embedding, sets: list[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """Among sets of one size. The worst is set aside before the next is sought, as it makes right ones look wrong."""
    centred = {members: emb[members] - emb[members].mean(axis=0) for members in sets}
    shapes = {members: rows / (np.linalg.norm(rows) + NEGLIGIBLE) for members, rows in centred.items()}
    votes = {**shapes, sets[0]: 1.5 * shapes[sets[0]]}  # in a tie, the first set decides the order
    while True:
        total = sum(votes.values())
        matches = {members: shapes[members] @ (total - vote).T for members, vote in votes.items()}
        suspects = [members for members in votes if _has_better_order(matches[members])]
        if not suspects:
            return
        worst = min(suspects, key=lambda members: matches[members].trace())
        del votes[worst]
        yield worst


def note_reversed_sets(emb: Embedding, sets: Sequence[tuple[str, ...]]) -> None:
    """Name each set whose words would match those of the other sets better in another order."""
    by_size = [[members for members in sets if len(members) == size] for size in set(map(len, sets))]
    reversed_sets = ["/".join(members) for alike in by_size for members in _misordered(emb, alike)]
    if reversed_sets:
        note(f"Running against the other defining sets: {listing(reversed_sets)}. Is the order of the words right?")


def word_biases(emb: Embedding, words: Iterable[str], sub: Subspace, c: float = 1.0) -> np.ndarray:
    """Measure how far each word reaches into the subspace: ‖w_B‖^c, which for k = 1 is |cos(w, g)|^c.

    Derived in chapter 3, “Direct bias”.

    Parameters:
        emb, words, sub, c: as for `direct_bias`.

    Returns:
        A value from 0 to 1 for each word of `emb.known(words)`.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["she", "he", "nurse"], [[0.6, 0.8, 0], [-0.6, 0.8, 0], [0.28, 0, 0.96]])
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> words.word_biases(emb, ["he", "nurse"], sub).round(2)
        array([0.6 , 0.28])
    """
    c = number("c", c, zero=True)
    found = emb.known(words)
    if not found:
        raise InputError("There is no word to measure. Give at least one that these vectors have.")
    lengths = np.linalg.norm(sub.coordinates(emb[found]), axis=1)
    return np.where(lengths > NEGLIGIBLE, lengths**c, 0.0)


def direct_bias(emb: Embedding, words: Iterable[str], sub: Subspace, c: float = 1.0) -> float:
    """The paper's direct bias: the mean of |cos(w, g)|^c over words that should be neutral.

    Derived in chapter 3, “Direct bias”.

    Parameters:
        emb: the vectors.
        words: the words to measure. An unknown one is left out, with a note.
        sub: from `bias_subspace`. With several directions, the length ‖w_B‖ takes the cosine's place.
        c: the strictness. With 0, any lean at all counts 1. An orthogonal word counts 0 for any c.

    Returns:
        A number from 0, for no bias, to 1.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["she", "he", "nurse"], [[0.6, 0.8, 0], [-0.6, 0.8, 0], [0.28, 0, 0.96]])
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> round(words.direct_bias(emb, ["nurse"], sub), 2)
        0.28
    """
    return float(word_biases(emb, words, sub, c).mean())


def indirect_bias(emb: Embedding, w: str, v: str, sub: Subspace) -> float:
    """The share of two words' similarity that the subspace accounts for: β = (w·v - cos(w⊥, v⊥)) / w·v.

    Derived in chapter 3, “Indirect bias”.

    Parameters:
        emb: the vectors.
        w, v: words, exactly as `emb` spells them.
        sub: from `bias_subspace`. w⊥ is what is left of w outside it.

    Returns:
        β, which can fall outside 0 to 1, and is unstable where w·v is near 0.

    Example:
        These two words have nothing in common but their lean.

        >>> from fairdrop import words
        >>> emb = words.Embedding(["she", "he", "nurse"], [[0.6, 0.8, 0], [-0.6, 0.8, 0], [0.28, 0, 0.96]])
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> round(words.indirect_bias(emb, "nurse", "she", sub), 2)
        1.0
    """
    pair = emb[w, v].astype(float)
    similarity = pair[0] @ pair[1]
    rest = pair - sub.project(pair)
    if abs(similarity) < NEGLIGIBLE:
        raise InputError(f"{w!r} and {v!r} are orthogonal, so there is no similarity to take a share of.")
    if np.linalg.norm(rest, axis=1).min() < NEGLIGIBLE:
        raise InputError(f"{w!r} or {v!r} lies wholly in the subspace, so nothing is left to compare.")
    return float((similarity - unit(rest[0]) @ unit(rest[1])) / similarity)
