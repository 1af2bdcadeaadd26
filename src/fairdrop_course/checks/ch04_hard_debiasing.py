"""Checks for chapter 04."""

import numpy as np

from fairdrop.exercises.definition import Case, Exercise
from fairdrop.exercises.sampling import Sampler, floats
from fairdrop.words.embedding import unit
from fairdrop.words.hard import equalize_rows


def neutralize(w: np.ndarray, basis: np.ndarray) -> np.ndarray:
    return unit(w - w @ basis.T @ basis)


def _sample_basis(sampler: Sampler) -> np.ndarray:
    d = sampler.count(2)
    return sampler.orthonormal(sampler.between(1, min(3, d - 1)), d)


def _sample_word(sampler: Sampler) -> tuple | None:
    basis = _sample_basis(sampler)
    w = sampler.unit(basis.shape[1])
    return (w, basis) if np.linalg.norm(basis @ w) < 0.99 else None


def equalize(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    return equalize_rows(members, basis)


def _parts(members: np.ndarray, basis: np.ndarray) -> tuple[np.ndarray, float, np.ndarray, np.ndarray]:
    """ν, √(1 - ‖ν‖²), w_B and w_B - μ_B."""
    inside = members @ basis.T @ basis
    nu = (members - inside).mean(axis=0)
    return nu, np.sqrt(1 - nu @ nu), inside, inside - inside.mean(axis=0)


def _sample_set(sampler: Sampler) -> tuple | None:
    basis = _sample_basis(sampler)
    members = sampler.unit_rows(sampler.pick(2, 2, 3, 4), basis.shape[1])
    *_, offsets = _parts(members, basis)
    return (members, basis) if np.linalg.norm(offsets, axis=1).min() > 0.05 else None


def _divides_by_whole_offset(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    nu, room, _, offsets = _parts(members, basis)
    return nu + room * offsets / np.linalg.norm(members - members.mean(axis=0), axis=1, keepdims=True)


def _skips_centring(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    nu, room, inside, _ = _parts(members, basis)
    return nu + room * inside / np.linalg.norm(inside, axis=1, keepdims=True)


def _one_norm_for_all(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    nu, room, _, offsets = _parts(members, basis)
    return nu + room * offsets / np.linalg.norm(offsets)


def distance_gap(neutral: np.ndarray, members: np.ndarray) -> float:
    return float(np.ptp(_distances(neutral, members), axis=1).max())


def _distances(neutral: np.ndarray, members: np.ndarray) -> np.ndarray:
    return np.linalg.norm(neutral[:, None] - members, axis=2)


def _sample_two_lists(sampler: Sampler) -> tuple | None:
    d = sampler.between(2, sampler.size + 1)
    neutral = sampler.unit_rows(sampler.count(), d)
    members = sampler.unit_rows(sampler.between(2, 4), d)
    return (neutral, members) if _distances(neutral, members).min() > 0.01 else None


def mend_equalized(rows: np.ndarray, basis: np.ndarray) -> np.ndarray:
    return _skips_centring(rows, basis)


def _sample_faulty_set(sampler: Sampler) -> tuple | None:
    sampled = _sample_set(sampler)
    return sampled and (_divides_by_whole_offset(*sampled), sampled[1])


_G = floats([1, 0, 0])
_PLANE = floats([0.6, 0.8, 0], [0, 0, 1])
_TRIO = floats([1, 0, 0], [0, 1, 0], [-0.6, 0, 0.8])
_SIDE = (1 - 0.4**2 - 0.48**2) ** 0.5

EXERCISES = [
    Exercise(
        stand_in=neutralize,
        fixed_cases=[
            Case(floats(0.6, 0.48, 0.64), _G, expect=[0, 0.6, 0.8],
                 rule="The part along the basis goes, and the rest is scaled to length 1: here (0, 0.48, 0.64) / 0.8."),
            Case(floats(-1, 0), floats([0.6, 0.8]), expect=[-0.8, 0.6],
                 rule="The part along a row is w's dot product with it, sign included, times that row. "
                      "Here it is −0.6 × (0.6, 0.8), which leaves (−0.64, 0.48)."),
            Case(np.full(4, 0.5), floats([0.6, 0.8, 0, 0], [0, 0, 0.8, -0.6]),
                 rule="Every row of `basis` takes away its own part, here 0.7 of the first and 0.1 of the second. "
                      "What is left after all of them is scaled to length 1."),
            Case(unit(floats(1e-4, 0.6, 0.8)), _G, rule="Even the slightest lean is removed."),
        ],
        sample_arguments=_sample_word,
        mistakes={
            "The direction is right, but the length is below 1. What must hold for a dot product to be a cosine?": (
                lambda w, basis: w - w @ basis.T @ basis
            ),
            "You kept the part inside the subspace. Keep what is left when that part is taken away.": (
                lambda w, basis: w @ basis.T @ basis / np.linalg.norm(basis @ w)
            ),
            "Only the first direction is removed. `basis` may have several rows.": (
                lambda w, basis: neutralize(w, basis[:1])
            ),
        },
        package_functions=["hard_debias"],
    ),
    Exercise(
        stand_in=equalize,
        fixed_cases=[
            Case(floats([0.6, 0.8, 0], [-0.6, 0.8, 0]), _G, expect=[[0.6, 0.8, 0], [-0.6, 0.8, 0]],
                 rule="Each member becomes ν plus √(1 − ‖ν‖²) times its own unit direction in the subspace. "
                      "Here ν = (0, 0.8, 0), the root is 0.6, and the directions are ±g."),
            Case(floats([0.6, 0.8, 0], [-0.28, 0, 0.96]), _G, expect=[[_SIDE, 0.4, 0.48], [-_SIDE, 0.4, 0.48]],
                 rule="All members share ν, the mean's part outside the subspace: here (0, 0.4, 0.48). "
                      "Only the inside part is scaled, to √(1 − ‖ν‖²) = 0.78."),
            Case(floats([0.8, 0.6, 0], [0.6, 0, 0.8]), _G,
                 rule="A member's direction is that of w_B − μ_B. Along g, "
                      "these two are 0.1 above and 0.1 below their mean, so they end on opposite sides."),
            Case(_TRIO, _G,
                 rule="A set may have more than two members. μ is the mean of them all, "
                      "and each member's w_B − μ_B is divided by its own length."),
            Case(_TRIO, _PLANE,
                 rule="The subspace may have several directions. w_B is the projection onto all of them, "
                      "and w_B − μ_B is scaled to length 1 as one vector."),
        ],
        sample_arguments=_sample_set,
        mistakes={
            "The rows are too short. You divided by ‖w - μ‖; divide by ‖w_B - μ_B‖.": _divides_by_whole_offset,
            "Two words on the same side of the subspace would land on one point. Subtract μ_B from w_B.": (
                _skips_centring
            ),
            "`np.linalg.norm` took one length for the whole matrix. Use `axis=1, keepdims=True`.": _one_norm_for_all,
        },
        package_functions=["equalize_rows"],
    ),
    Exercise(
        stand_in=distance_gap,
        fixed_cases=[
            Case(floats([1, 0]), floats([0, 1], [-1, 0]), expect=2 - 2**0.5,
                 rule="A word's gap is its Euclidean distance to the farthest member, minus that to the nearest: "
                      "2 − √2."),
            Case(floats([1, 0]), np.eye(2), expect=2**0.5,
                 rule="A distance of 0 counts like any other: here the gap is √2 − 0."),
            Case(floats([1, 0]), floats([0.6, 0.8], [0, 1], [-1, 0]), expect=2 - 0.8**0.5,
                 rule="A set may have more than two members, and the farthest and nearest may be any of them. "
                      "Here the distances are 0.89, 1.41 and 2."),
            Case(floats([0, 1], [1, 0], [-0.6, 0.8]), floats([1, 0], [0.8, 0.6]), expect=0.4**0.5,
                 rule="Each neutral word has its own gap in distance, and the answer is the largest of the gaps: "
                      "here 0.52, 0.63 and 0.37."),
        ],
        sample_arguments=_sample_two_lists,
        mistakes={
            "That is the mean over the neutral words. The property is about every word: take the largest.": (
                lambda neutral, members: np.ptp(_distances(neutral, members), axis=1).mean()
            ),
            "You compare distances across different neutral words. Find each word's own gap first.": (
                lambda neutral, members: np.ptp(_distances(neutral, members))
            ),
        },
    ),
    Exercise(
        stand_in=mend_equalized,
        fixed_cases=[
            Case(floats([0.3, 0.6, 0], [-0.3, 0.6, 0]), _G, expect=[[0.8, 0.6, 0], [-0.8, 0.6, 0]],
                 rule="The outside part ν stays as it is, and the inside part grows until the row has length 1. "
                      "Here ν = (0, 0.6, 0), which leaves 0.8 for the inside."),
            Case(_divides_by_whole_offset(_TRIO, _G), _G,
                 rule="In a larger set, each inside part is short by its own factor, so they need not average to 0. "
                      "ν is still the part of any row outside the subspace."),
            Case(_divides_by_whole_offset(_TRIO, _PLANE), _PLANE,
                 rule="The subspace may have several directions. A row's inside part is its projection onto all of "
                      "them, and must keep its direction as it grows."),
        ],
        sample_arguments=_sample_faulty_set,
        mistakes={
            "Scaling a whole row also stretches its outside part, ν, which was right. Which part was too short?": (
                lambda rows, basis: unit(rows)
            ),
            "Equalizing again mends a pair, but it turns the members of a larger set, whose directions were right.": (
                equalize
            ),
        },
    ),
]  # fmt: skip
