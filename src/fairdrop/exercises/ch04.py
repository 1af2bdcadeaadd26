"""Checks for chapter 04."""

import numpy as np

from ..words.embedding import unit
from ..words.hard import equalize_rows
from .spec import Case, Spec, floats, orthonormal, unit_rows


def neutralize(w: np.ndarray, basis: np.ndarray) -> np.ndarray:
    return unit(w - w @ basis.T @ basis)


def equalize(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    return equalize_rows(members, basis)


def _parts(members: np.ndarray, basis: np.ndarray) -> tuple[np.ndarray, float, np.ndarray, np.ndarray]:
    """ν, √(1 - ‖ν‖²), w_B and w_B - μ_B."""
    inside = members @ basis.T @ basis
    nu = (members - inside).mean(axis=0)
    return nu, np.sqrt(1 - nu @ nu), inside, inside - inside.mean(axis=0)


def _divides_by_whole_offset(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    nu, room, _, offsets = _parts(members, basis)
    return nu + room * offsets / np.linalg.norm(members - members.mean(axis=0), axis=1, keepdims=True)


def _skips_centring(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    nu, room, inside, _ = _parts(members, basis)
    return nu + room * unit(inside)


def _one_norm_for_all(members: np.ndarray, basis: np.ndarray) -> np.ndarray:
    nu, room, _, offsets = _parts(members, basis)
    return nu + room * offsets / np.linalg.norm(offsets)


def distance_gap(neutral: np.ndarray, members: np.ndarray) -> float:
    return float(np.ptp(_distances(neutral, members), axis=1).max())


def _distances(neutral: np.ndarray, members: np.ndarray) -> np.ndarray:
    return np.linalg.norm(neutral[:, None] - members, axis=2)


_G = floats([1, 0, 0])
_SIDE = (1 - 0.4**2 - 0.48**2) ** 0.5

SPECS = [
    Spec(
        neutralize,
        [Case(floats(0.6, 0.48, 0.64), _G, expect=[0, 0.6, 0.8]), Case(unit_rows(0, 5), orthonormal(1, 2, 5))],
        {
            "The direction is right, but the length is below 1. What must hold for a dot product to be a cosine?": (
                lambda w, basis: w - w @ basis.T @ basis
            ),
            "You kept the part inside the subspace. Keep what is left when that part is taken away.": (
                lambda w, basis: unit(w @ basis.T @ basis)
            ),
            "Only the first direction is removed. `basis` may have several rows.": (
                lambda w, basis: neutralize(w, basis[:1])
            ),
        },
    ),
    Spec(
        equalize,
        [
            Case(floats([0.6, 0.8, 0], [-0.28, 0, 0.96]), _G, expect=[[_SIDE, 0.4, 0.48], [-_SIDE, 0.4, 0.48]]),
            Case(floats([0.8, 0.6, 0], [0.28, 0, 0.96]), _G),
            Case(unit_rows(0, 3, 5), orthonormal(1, 2, 5)),
        ],
        {
            "The pair is symmetric, but too short. You divided by ‖w - μ‖; divide by ‖w_B - μ_B‖.": (
                _divides_by_whole_offset
            ),
            "Two words on the same side of the subspace land on one point. Subtract μ_B from w_B.": (_skips_centring),
            "`np.linalg.norm` took one length for the whole matrix. Use `axis=1, keepdims=True`.": (_one_norm_for_all),
        },
    ),
    Spec(
        distance_gap,
        [Case(floats([0, 1], [1, 0]), floats([1, 0], [-1, 0]), expect=2), Case(unit_rows(0, 6, 4), unit_rows(1, 3, 4))],
        {
            "That is the mean over the neutral words. The property is about every word: take the largest.": (
                lambda neutral, members: np.ptp(_distances(neutral, members), axis=1).mean()
            ),
            "You compare distances across different neutral words. Find each word's own gap first.": (
                lambda neutral, members: np.ptp(_distances(neutral, members))
            ),
        },
    ),
]
