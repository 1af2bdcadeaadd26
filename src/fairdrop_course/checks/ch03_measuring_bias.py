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
_PAIR = floats([0.6, 0.8, 0], [-0.6, 0.8, 0])
_WORDS = floats([0.6, 0.8, 0], [-0.8, 0, 0.6], [0, 1, 0], [0, 0, 1])

EXERCISES = [
    Exercise(
        stand_in=bias_subspace,
        fixed_cases=[
            Case([_PAIR], 1, expect=[[1, 0, 0]],
                 rule="A set is centred on its own mean, and the first row is the direction of most spread. "
                      "This pair leaves (±0.6, 0, 0), so the row is ±(1, 0, 0)."),
            Case([floats([1, 0, 0], [0, 0.6, 0.8])], 1,
                 rule="Each row is an eigenvector of C, of length 1: for one pair, it lies along their difference. "
                      "`eigh` gives eigenvectors as columns, and `svd` gives them as the rows of Vh."),
            Case([_PAIR, floats([0, 0.6, 0.8], [0, 0.6, -0.8])], 2, expect=[[0, 0, 1], [1, 0, 0]],
                 rule="C adds up all the sets, each centred on its own mean, and the k rows run from most spread to "
                      "least: here 0.64 along the last axis, then 0.36 along the first."),
            Case([floats([1, 0], [0, 1]), floats([1, 0], [-1, 0], [0.6, 0.8])], 1,
                 rule="Sets may differ in size. Every word counts, and each set's sum of outer products is divided "
                      "once by its size, here 2 and 3, so that each set has one vote."),
        ],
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
            Case(_WORDS[:2], _G, 1, expect=0.7,
                 rule="With c = 1, it is the mean of the sizes of the words' cosines with g: here (0.6 + 0.8) / 2."),
            Case(_WORDS[:2], _G, 2, expect=0.5,
                 rule="Each size is raised to the power c, and the mean is the last step: here (0.36 + 0.64) / 2."),
            Case(_WORDS, _G, 1, expect=0.35,
                 rule="An orthogonal word adds 0, but it is still one of the words: here (0.6 + 0.8 + 0 + 0) / 4."),
            Case(_WORDS, _G, 0, expect=0.5,
                 rule="With c = 0, a word that leans either way counts 1, and an orthogonal word counts 0."),
            Case(floats([9e-7, 1]), floats(1, 0), 0, expect=0,
                 rule="A cosine smaller in size than 1e-6 counts as orthogonal, and 9e-7 is smaller."),
            Case(floats([-9e-7, 1]), floats(1, 0), 0.25, expect=0,
                 rule="The threshold of 1e-6 applies to the size of the cosine itself, before the power."),
            Case(floats([-1.1e-6, 1]), floats(1, 0), 0, expect=1,
                 rule="A cosine whose size is above 1e-6 is a lean, whatever its sign."),
            Case(floats([1, 0], [0, -1], [0.6, 0.8]), floats(0.8, 0.6), 0.5,
                 rule="g need not be an axis, nor c a whole number. The cosines here are 0.8, −0.6 and 0.96."),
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
        fixed_cases=[
            Case(floats(0, 0.6, 0.8), floats(0, 0.8, 0.6), _G, expect=0,
                 rule="β is the drop in similarity when g is removed, as a share of w·v. "
                      "These words have no part along g, so β = (0.96 − 0.96) / 0.96 = 0."),
            Case(_PAIR[0], floats(0.6, 0, 0.8), _G, expect=1,
                 rule="Each word loses the vector (w·g) g. That leaves (0, 0.8, 0) and (0, 0, 0.8), "
                      "which are orthogonal, so β = (0.36 − 0) / 0.36 = 1."),
            Case(_PAIR[0], floats(0.8, 0.36, 0.48), _G, expect=0.21875,
                 rule="The similarity without g is a cosine, divided by the lengths of both rests. "
                      "Here it is 0.288 / (0.8 × 0.6) = 0.6, so β = (0.768 − 0.6) / 0.768."),
            Case(_PAIR[0], _PAIR[1], _G, expect=-18 / 7,
                 rule="A part along g has a sign, and β need not lie between 0 and 1. Both rests here are (0, 0.8, 0), "
                      "so β = (0.28 − 1) / 0.28."),
            Case(_PAIR[0], floats(-0.6, 0, 0.8), _G, expect=1,
                 rule="The divisor w·v keeps its sign: here β = (−0.36 − 0) / −0.36 = 1."),
            Case(floats(1, 0, 0), floats(0.6, 0, 0.8), floats(0.6, 0.8, 0),
                 rule="g need not be an axis. A word's part along it is one number, w·g, times the whole vector g."),
        ],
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
        fixed_cases=[
            Case(floats(2, -3, 6) / 7,
                 rule="Every word must be a different unit vector at right angles to g, "
                      "and u must separate the groups."),
            Case(np.full(4, 0.5),
                 rule="It must work in more than three dimensions, and for a g whose entries are all equal."),
            *(Case(axis, rule="g may lie along any axis, either way. Removing g from that axis leaves only zeros.")
              for axis in [*np.eye(3), *-np.eye(3)]),
        ],
        sample_arguments=lambda sampler: (sampler.unit(sampler.count(3)),),
        judge_answer=_judge_invisibility,
        is_puzzle=True,
        random_cases=30,
    ),
]  # fmt: skip
