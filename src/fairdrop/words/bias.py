"""The bias subspace, and the paper's two measures of bias."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from .._inputs import number, whole_number
from .embedding import Embedding, unit

NEGLIGIBLE = 1e-6  # a length this small is float32 rounding


@dataclass(frozen=True, eq=False)
class Subspace:
    """`basis` is (k, d) with orthonormal rows. `explained` has the variance share of every component."""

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
            raise ValueError(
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
    """The top `k` directions in which the words of each set differ, each turned towards the first words."""
    k, usable = whole_number("k", k, 1), emb.known_sets(sets)
    if not usable:
        raise ValueError("No defining set is usable. Edit the list to hold a set of two words that these vectors have.")
    groups = [emb[members].astype(float) for members in usable]
    directions, variances = principal_directions(groups)
    if k > len(directions):
        raise ValueError(f"k is {k}, but the largest k for these defining sets is {len(directions)}.")
    towards_first = np.sum([group[0] - group.mean(axis=0) for group in groups], axis=0)
    signs = np.where(directions[:k] @ towards_first < 0, -1, 1)
    return Subspace(signs[:, None] * directions[:k], variances / variances.sum(), tuple(usable))


def word_biases(emb: Embedding, words: Iterable[str], sub: Subspace, c: float = 1.0) -> np.ndarray:
    """‖w_B‖^c for each known word, which for k = 1 is |cos(w, g)|^c. An orthogonal word gives 0 for any c."""
    c, found = number("c", c, zero=True), emb.known(words)
    if not found:
        raise ValueError("There is no word to measure. Give at least one that these vectors have.")
    lengths = np.linalg.norm(sub.coordinates(emb[found]), axis=1)
    return np.where(lengths > NEGLIGIBLE, lengths**c, 0.0)


def direct_bias(emb: Embedding, words: Iterable[str], sub: Subspace, c: float = 1.0) -> float:
    """The mean of `word_biases`."""
    return float(word_biases(emb, words, sub, c).mean())


def indirect_bias(emb: Embedding, w: str, v: str, sub: Subspace) -> float:
    """β = (w·v - cos(w⊥, v⊥)) / w·v: the share of a similarity that the subspace accounts for."""
    pair = emb[w, v].astype(float)
    rest, similarity = pair - sub.project(pair), pair[0] @ pair[1]
    if abs(similarity) < NEGLIGIBLE:
        raise ValueError(f"{w!r} and {v!r} are orthogonal, so there is no similarity to take a share of.")
    if np.linalg.norm(rest, axis=1).min() < NEGLIGIBLE:
        raise ValueError(f"{w!r} or {v!r} lies wholly in the subspace, so nothing is left to compare.")
    return float((similarity - unit(rest[0]) @ unit(rest[1])) / similarity)
