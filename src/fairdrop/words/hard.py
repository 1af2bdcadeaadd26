"""Hard debiasing: neutralize, then equalize."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..notes import listing, note
from .bias import NEGLIGIBLE, Subspace
from .embedding import Embedding, unit, word_list


def equalize_rows(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """ν + √(1 - ‖ν‖²) (w_B - μ_B) / ‖w_B - μ_B‖ for each row w, where ν = μ - μ_B."""
    mean = members.mean(axis=0)
    nu = mean - mean @ basis.T @ basis
    offsets = (members - mean) @ basis.T @ basis
    if np.linalg.norm(offsets, axis=1).min() < NEGLIGIBLE:
        raise ValueError("A member does not differ from its set's mean within the subspace.")
    return nu + np.sqrt(max(1 - nu @ nu, 0)) * unit(offsets)


def hard_debias(
    emb: Embedding, sub: Subspace, keep: Iterable[str] = (), equalize: Iterable[Sequence[str]] = ()
) -> Embedding:
    """Equalize each set of `equalize`, leave the words of `keep` alone, and neutralize every other word.

    `keep` is matched exactly: the paper's list exempts the team Lions, not the animals. Words that can't be
    treated are named in a note.
    """
    keep = word_list(keep)
    if absent := [repr(word) for word in keep if word not in emb]:
        note(f"Listed to be kept, but not in these vectors: {listing(absent, 10)}.")
    untouched = np.zeros(len(emb), dtype=bool)
    untouched[[emb.index(word) for word in keep if word in emb]] = True

    vectors = emb.vectors - sub.coordinates(emb.vectors).astype(np.float32) @ sub.basis.astype(np.float32)
    vanished = ~untouched & (np.einsum("ij,ij->i", vectors, vectors) < NEGLIGIBLE**2)
    vectors[untouched | vanished] = emb.vectors[untouched | vanished]

    equalized: set[str] = set()
    for members in emb.known_sets(equalize):
        rows, name = [emb.index(word) for word in members], "/".join(members)
        if shared := sorted(equalized.intersection(members)):
            note(f"Did not equalize {name}: {listing(shared)} is in an earlier set, and can't be in two places.")
            continue
        try:
            vectors[rows] = equalize_rows(emb.vectors[rows].astype(float), sub.basis)
        except ValueError as error:
            note(f"Did not equalize {name}. {error}")
        else:
            equalized.update(members)
            vanished[rows] = False
    if skipped := [repr(emb.words[i]) for i in np.flatnonzero(vanished)]:
        note(f"Left unchanged, because nothing remains outside the subspace: {listing(skipped)}.")
    return Embedding(emb.words, vectors, f"{emb.source}, hard-debiased")
