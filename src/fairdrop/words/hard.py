"""Hard debiasing: neutralize, then equalize."""

from collections.abc import Iterable, Sequence

import numpy as np

from .._inputs import InputError
from ..notes import listing, note
from .bias import NEGLIGIBLE, Subspace
from .embedding import Embedding, unit, word_list


def equalize_rows(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """ν + √(1 - ‖ν‖²) (w_B - μ_B) / ‖w_B - μ_B‖ for each row w, where ν = μ - μ_B."""
    mean = members.mean(axis=0)
    nu = mean - mean @ basis.T @ basis
    offsets = (members - mean) @ basis.T @ basis
    if np.linalg.norm(offsets, axis=1).min() < NEGLIGIBLE:
        raise InputError("A member does not differ from its set's mean within the subspace.")
    return nu + np.sqrt(max(1 - nu @ nu, 0)) * unit(offsets)


def equalized_sets(emb: Embedding, sub: Subspace, sets: Iterable[Sequence[str]]) -> dict[tuple[str, ...], np.ndarray]:
    """The new vectors of each set that can be equalized. Notes name the other sets, and any words that merge."""
    results: dict[tuple[str, ...], np.ndarray] = {}
    taken: set[str] = set()
    for members in emb.known_sets(sets):
        name = "/".join(members)
        if shared := sorted(taken.intersection(members)):
            note(f"Did not equalize {name}: {listing(shared)} is in an earlier set, and can't be in two places.")
            continue
        try:
            results[members] = rows = equalize_rows(emb[members].astype(float), sub.basis)
        except InputError as error:
            note(f"Did not equalize {name}. {error}")
            continue
        taken.update(members)
        same = np.argwhere(np.triu(rows @ rows.T > 1 - NEGLIGIBLE**2, 1))
        if merged := [f"{members[i]} and {members[j]}" for i, j in same]:
            k = len(sub.basis)
            note(f"Equalizing {name} made one vector of {listing(merged)}. With k = {k}, there is no room for all.")
    return results


def hard_debias(
    emb: Embedding, sub: Subspace, keep: Iterable[str] = (), equalize: Iterable[Sequence[str]] = ()
) -> Embedding:
    """The paper's hard debiasing: equalize the listed sets, and neutralize every word that is not to be kept.

    To neutralize is to remove a word's part in the subspace. To equalize is to give a set's words one shared part
    outside it. Afterwards every neutral word is equally near all the words of a set.

    Derived in chapter 4, “The whole algorithm”.

    Parameters:
        emb: the vectors, which are not changed.
        sub: from `bias_subspace`.
        keep: words to leave alone, such as `gender_lists().specific`. They are matched exactly: the paper's list
            exempts the team Lions, not the animals.
        equalize: sets of words, such as `gender_lists().equalize`. These move even if they are in `keep`.

    Returns:
        A new `Embedding` of the same words. Any that could not be treated are named in a note.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["she", "he", "nurse"], [[0.6, 0.8, 0], [-0.6, 0.8, 0], [0.28, 0, 0.96]])
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> print(f"{emb.cosine('nurse', 'she'):.2f} against {emb.cosine('nurse', 'he'):.2f}")
        0.17 against -0.17
        >>> hard = words.hard_debias(emb, sub, equalize=[("she", "he")])
        >>> print(f"{hard.cosine('nurse', 'she'):.2f} against {hard.cosine('nurse', 'he'):.2f}")
        0.00 against 0.00
    """
    keep = word_list(keep)
    if absent := [repr(word) for word in keep if word not in emb]:
        note(f"Listed to be kept, but not in these vectors: {listing(absent, 10)}.")
    untouched = np.zeros(len(emb), dtype=bool)
    untouched[[emb.index(word) for word in keep if word in emb]] = True

    vectors = emb.vectors - sub.coordinates(emb.vectors).astype(np.float32) @ sub.basis.astype(np.float32)
    vanished = ~untouched & (np.einsum("ij,ij->i", vectors, vectors) < NEGLIGIBLE**2)
    vectors[untouched | vanished] = emb.vectors[untouched | vanished]

    for members, equalized in equalized_sets(emb, sub, equalize).items():
        rows = [emb.index(word) for word in members]
        vectors[rows] = equalized
        vanished[rows] = False
    if skipped := [repr(emb.words[i]) for i in np.flatnonzero(vanished)]:
        note(f"Left unchanged, because nothing remains outside the subspace: {listing(skipped)}.")
    return Embedding(emb.words, vectors, f"{emb.source}, hard-debiased")
