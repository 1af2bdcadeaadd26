"""Checks for chapter 03."""

from collections.abc import Sequence

import numpy as np

from ..words.bias import principal_directions
from ..words.embedding import unit
from .spec import Case, Spec, floats, unit_rows


def bias_subspace(groups: Sequence[np.ndarray], k: int) -> np.ndarray:
    return principal_directions(groups)[0][:k]


def _components(rows: np.ndarray) -> np.ndarray:
    return np.linalg.eigh(rows.T @ rows).eigenvectors.T[::-1]


def _centred(rows: np.ndarray) -> np.ndarray:
    return rows - rows.mean(axis=0)


def direct_bias(vectors: np.ndarray, g: np.ndarray, c: float) -> float:
    cosines = np.abs(vectors @ g)
    return float(np.mean(np.where(cosines > 1e-6, cosines**c, 0)))


def indirect_bias(w: np.ndarray, v: np.ndarray, g: np.ndarray) -> float:
    return 1 - unit(w - (w @ g) * g) @ unit(v - (v @ g) * g) / (w @ v)


_PAIRS = [floats([0.6, 0.8, 0], [-0.6, 0.8, 0]), floats([0.6, 0, 0.8], [-0.6, 0, 0.8])]
_G = floats(1, 0, 0)
_WORDS = floats([0.6, 0.8, 0], [-0.8, 0, 0.6], [0, 1, 0], [0, 0, 1])

SPECS = [
    Spec(
        bias_subspace,
        [
            Case([*_PAIRS, floats([0.8, 0.6, 0], [-0.8, 0.6, 0])], 1, expect=[[1, 0, 0]]),
            Case([unit_rows(seed, 2, 4) for seed in range(5)], 2),
            Case([unit_rows(seed, size, 4) for seed, size in enumerate((2, 5, 3, 2))], 1),
        ],
        {
            "That is ordinary PCA on the differences. It subtracts their mean, and their mean is the very "
            "direction you want. Centre each group on its own mean, and nothing else.": (
                lambda groups, k: _components(_centred(np.array([g[0] - g[1] for g in groups])))[:k]
            ),
            "You centred all the words on one mean, so differences of topic remain. Use each group's own.": (
                lambda groups, k: _components(_centred(np.vstack(groups)))[:k]
            ),
            "Large groups count for too much. Divide each group's sum by its size.": (
                lambda groups, k: _components(np.vstack([_centred(g) for g in groups]))[:k]
            ),
            "Those are the directions of least variance. `eigh` puts the smallest eigenvalue first.": (
                lambda groups, k: _components(np.vstack([_centred(g) / len(g) ** 0.5 for g in groups]))[::-1][:k]
            ),
        },
        essence=lambda basis, *_: basis.T @ basis,
        essence_name="its projector basis.T @ basis, which ignores signs",
    ),
    Spec(
        direct_bias,
        [Case(_WORDS, _G, 1.0, expect=0.35), Case(_WORDS, _G, 2.0, expect=0.25), Case(_WORDS, _G, 0.0, expect=0.5)],
        {
            "Female and male leanings cancel in your mean. Take absolute values first.": (
                lambda V, g, c: np.mean(np.where(np.abs(V @ g) > 1e-6, (V @ g) ** c, 0))
            ),
            "Right except at c = 0: NumPy says 0 ** 0 is 1, but an orthogonal word must count 0.": (
                lambda V, g, c: np.mean(np.abs(V @ g) ** c)
            ),
            "That is the sum. Take the mean, so that a longer list is not more biased.": (
                lambda V, g, c: direct_bias(V, g, c) * len(V)
            ),
        },
    ),
    Spec(
        indirect_bias,
        [
            Case(floats(0.6, 0.8, 0), floats(0.6, 0, 0.8), _G, expect=1),
            Case(floats(0, 0.6, 0.8), floats(0, 0.8, 0.6), _G, expect=0),
            Case(unit_rows(0, 5), unit_rows(1, 5), unit_rows(2, 5)),
        ],
        {
            "What is left of w and v is shorter than 1. Divide their dot product by both lengths.": (
                lambda w, v, g: (w @ g) * (v @ g) / (w @ v)
            ),
            "That is the drop in similarity. Divide by w·v to make it a share.": (
                lambda w, v, g: indirect_bias(w, v, g) * (w @ v)
            ),
        },
    ),
]
