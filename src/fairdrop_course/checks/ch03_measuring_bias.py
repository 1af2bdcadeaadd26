"""Checks for chapter 03."""

from collections.abc import Sequence

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words.bias import principal_directions
from fairdrop.words.embedding import unit


def bias_subspace(groups: Sequence[np.ndarray], k: int) -> np.ndarray:
    return principal_directions(groups)[0][:k]


def _components(rows: np.ndarray, k: int, sign: int = 1) -> np.ndarray | None:
    """The k directions of most variance, or with a sign of -1, of least. None, if they are not unique."""
    variances, directions = np.linalg.eigh(-sign * rows.T @ rows)
    return directions.T[:k] if np.all(np.diff(variances[: k + 1]) > 1e-6) else None


def _centred(rows: np.ndarray) -> np.ndarray:
    return rows - rows.mean(axis=0)


def _weighted(groups: Sequence[np.ndarray]) -> np.ndarray:
    return np.vstack([_centred(group) / len(group) ** 0.5 for group in groups])


def _sample_groups(sampler: Sampler) -> tuple | None:
    d = sampler.between(2, sampler.size + 1)
    groups = [sampler.unit_rows(sampler.pick(2, 2, 3, 4), d) for _ in range(sampler.count())]
    k = sampler.between(1, d)
    variances = np.append(np.linalg.eigvalsh(_weighted(groups).T @ _weighted(groups))[::-1], 0)
    is_unique = np.all(variances[:k] - variances[1 : k + 1] > 0.02)
    return (groups, k) if is_unique else None


def _one_sign(basis: np.ndarray) -> np.ndarray:
    return basis * np.sign(basis @ np.exp(np.arange(basis.shape[1]) / 3))[:, None]


def direct_bias(vectors: np.ndarray, g: np.ndarray, c: float) -> float:
    return _mean_power(vectors, g, c, 1e-6)


def _mean_power(vectors: np.ndarray, g: np.ndarray, c: float, negligible: float) -> float:
    cosines = np.abs(vectors @ g)
    return float(np.mean(np.where(cosines > negligible, cosines**c, 0)))


def _sample_words(sampler: Sampler) -> tuple:
    d = sampler.between(2, sampler.size + 1)
    return sampler.unit_rows(sampler.count(), d), sampler.unit(d), sampler.pick(0, 0.5, 1, 1, 2, 3)


def invisible_bias(g: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    u, other = np.linalg.svd(g[None]).Vh[1:3]
    female = np.array([0.8 * u + 0.6 * other, 0.8 * u - 0.6 * other])
    return female, -female, u


def _judge_invisibility(answer: tuple[np.ndarray, np.ndarray, np.ndarray], g: np.ndarray) -> Faults:
    female, male, u = answer
    if u.shape != g.shape or any(group.shape[1:] != g.shape or len(group) < 2 for group in (female, male)):
        yield f"Each group needs two or more rows of {len(g)} numbers, and u needs {len(g)} numbers."
    vectors = np.vstack([female, male])
    if not np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4):
        yield "Every word must have length 1."
    if np.triu(unit(vectors) @ unit(vectors).T, 1).max() > 1 - 1e-12:
        yield "Two of the words have the same vector."
    if direct_bias(vectors, g, 1) > 0:
        yield f"The direct bias is {direct_bias(vectors, g, 1):.3g}, and not 0."
    noise = 1e-9 * np.linalg.norm(u)
    if (female @ u).min() <= noise or (male @ u).max() >= -noise:
        yield "u doesn't separate them. Its dot product must be positive for each female word, negative for each male."


def indirect_bias(w: np.ndarray, v: np.ndarray, g: np.ndarray) -> float:
    return 1 - unit(w - (w @ g) * g) @ unit(v - (v @ g) * g) / (w @ v)


def _sample_triple(sampler: Sampler) -> tuple | None:
    w, v, g = sampler.unit_rows(3, sampler.count(2))
    return (w, v, g) if abs(w @ v) > 0.02 and max(abs(w @ g), abs(v @ g)) < 0.99 else None


_G = floats(1, 0, 0)
_WORDS = floats([0.6, 0.8, 0], [-0.8, 0, 0.6], [0, 1, 0], [0, 0, 1])

EXERCISES = [
    Exercise(
        stand_in=bias_subspace,
        fixed_cases=[Case([floats([0.6, 0.8, 0], [-0.6, 0.8, 0])], 1, expect=[[1, 0, 0]])],
        sample_arguments=_sample_groups,
        mistakes={
            "That is ordinary PCA on the differences. It subtracts their mean, and their mean is the very "
            "direction you want. Centre each group on its own mean, and nothing else.": (
                lambda groups, k: _components(_centred(np.array([g[0] - g[1] for g in groups])), k)
            ),
            "You centred all the words on one mean, so differences of topic remain. Use each group's own.": (
                lambda groups, k: _components(_centred(np.vstack(groups)), k)
            ),
            "Large groups count for too much. Divide each group's sum by its size.": (
                lambda groups, k: _components(np.vstack([_centred(g) for g in groups]), k)
            ),
            "`np.cov` divides by one less than a group's size, which favours small groups. Divide by the size.": (
                lambda groups, k: _components(np.vstack([_centred(g) / (len(g) - 1) ** 0.5 for g in groups]), k)
            ),
            "Those are the directions of least variance. `eigh` puts the smallest eigenvalue first.": (
                lambda groups, k: _components(_weighted(groups), k, sign=-1)
            ),
            "These are the right directions, in rising order. The first row must be the largest, g.": (
                lambda groups, k: bias_subspace(groups, k)[::-1]
            ),
        },
        compare_by=_one_sign,
        what_may_differ="A row's sign doesn't matter.",
        package_functions=["principal_directions"],
    ),
    Exercise(
        stand_in=direct_bias,
        fixed_cases=[
            Case(_WORDS, _G, 1, expect=0.35),
            Case(_WORDS, _G, 0, expect=0.5),
            Case(floats([9e-7, 1]), floats(1, 0), 0, expect=0),
            Case(floats([-9e-7, 1]), floats(1, 0), 0.25, expect=0),
            Case(floats([-1.1e-6, 1]), floats(1, 0), 0, expect=1),
        ],
        sample_arguments=_sample_words,
        mistakes={
            "Female and male leanings cancel in your mean. Take absolute values first.": (
                lambda V, g, c: np.mean(np.where(np.abs(V @ g) > 1e-6, (V @ g) ** c, 0))
            ),
            "An orthogonal word must count 0, and NumPy says that 0 ** 0 is 1.": [
                lambda V, g, c: _mean_power(V, g, c, -1),
                lambda V, g, c: np.mean((np.abs(V @ g) * (np.abs(V @ g) > 1e-6)) ** c),
            ],
            "Rounding seldom leaves an exact 0. Treat a cosine below 1e-6 in size as 0, before the power.": (
                lambda V, g, c: _mean_power(V, g, c, 0)
            ),
            "That is the sum. Take the mean, so that a longer list is not more biased.": (
                lambda V, g, c: direct_bias(V, g, c) * len(V)
            ),
        },
    ),
    Exercise(
        stand_in=indirect_bias,
        fixed_cases=[Case(floats(0.6, 0.8, 0), floats(0.6, 0, 0.8), _G, expect=1)],
        sample_arguments=_sample_triple,
        mistakes={
            "What is left of w and v is shorter than 1. Divide their dot product by both lengths.": (
                lambda w, v, g: (w @ g) * (v @ g) / (w @ v)
            ),
            "That is the drop in similarity. Divide by w·v to make it a share.": (
                lambda w, v, g: indirect_bias(w, v, g) * (w @ v)
            ),
            "β has a sign. It is negative when removing g makes two similar words more alike.": (
                lambda w, v, g: abs(indirect_bias(w, v, g))
            ),
        },
    ),
    Exercise(
        stand_in=invisible_bias,
        fixed_cases=[*(Case(sign * axis) for axis in np.eye(3) for sign in (1, -1)), Case(np.full(4, 0.5))],
        sample_arguments=lambda sampler: (sampler.unit(sampler.count(3)),),
        judge_answer=_judge_invisibility,
        is_puzzle=True,
        random_cases=30,
    ),
]
