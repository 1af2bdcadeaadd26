"""Three lower bounds on a network's worst margin under K deletions. Chapter 14 derives each."""

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from ._network_training import Network, deletions, unit_inputs


def _margins(net: Network, inputs: np.ndarray, y: np.ndarray | float) -> np.ndarray:
    return y * (np.maximum(inputs, 0) @ net.v + net.c)


def _worst_inputs(net: Network, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    return unit_inputs(net, X, deletions(net, X, y, K, "bound"))


def _input_ranges(net: Network, X: np.ndarray, y: np.ndarray, K: int) -> tuple[np.ndarray, np.ndarray]:
    """Each unit's lowest and highest input under deletion: its worst for one label, and its worst for the other."""
    ends = [_worst_inputs(net, X, y, K), _worst_inputs(net, X, -y, K)]
    return np.minimum(*ends), np.maximum(*ends)


def interval_bound(net: Network, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    """Each hidden unit loses its own worst K features."""
    return _margins(net, _worst_inputs(net, X, y, K), y)


def linear_bound(net: Network, X: np.ndarray, y: np.ndarray, K: int) -> np.ndarray:
    """Each relu is replaced by a line that can only lower the margin. All units then lose the same K features."""
    low, high = _input_ranges(net, X, y, K)
    votes = y[:, None] * net.v  # (examples, units)
    is_chord = (votes < 0) & (low < 0) & (high > 0)
    slopes = np.where(high > -low, 1.0, 0.0)
    slopes[is_chord] = high[is_chord] / (high - low)[is_chord]
    offsets = np.where(is_chord, -slopes * low, 0)

    terms = (votes * slopes) @ net.W * X  # (examples, features)
    intact = terms.sum(axis=1) + np.sum(votes * (slopes * net.b + offsets), axis=1) + y * net.c
    largest_first = np.sort(np.maximum(terms, 0), axis=1)[:, ::-1]
    return intact - largest_first[:, :K].sum(axis=1)


def exact_margin(net: Network, x: np.ndarray, y: float, K: int, seconds: float) -> tuple[float, bool]:
    """One example's worst margin and True; or, if time runs out, the lower bound proved so far and False.

    The unknowns are α for each feature, 1 if it is deleted; and for each unit its output r, and β, 1 if it is on.
    """
    (low,), (high,) = _input_ranges(net, x[None], np.array([y]), K)
    # The solver's tolerances are absolute, so each unit's input, and then the objective, is scaled to about 1.
    scales = np.maximum(np.maximum(-low, high), np.finfo(float).tiny)
    scales[net.v == 0] = np.inf  # such a unit has no say, and so no range
    terms = net.W * x / scales[:, None]
    intact = (net.W @ x + net.b) / scales
    below = np.minimum(low / scales, 0)
    above = np.maximum(high / scales, 0)
    votes = y * net.v * np.where(net.v == 0, 0, scales)
    size = np.abs(votes).max() or 1

    units, d = terms.shape
    identity = np.eye(units)
    result = milp(
        np.concatenate([np.zeros(d), votes / size, np.zeros(units)]),
        constraints=[
            LinearConstraint(np.hstack([terms, identity, 0 * identity]), lb=intact),  # r ≥ the input
            LinearConstraint(np.hstack([terms, identity, -np.diag(below)]), ub=intact - below),  # r ≤ it, if β = 1
            LinearConstraint(np.hstack([0 * terms, identity, -np.diag(above)]), ub=0),  # r ≤ 0, if β = 0
            LinearConstraint(np.concatenate([np.ones(d), np.zeros(2 * units)]), ub=K),
        ],
        # The adversary presses a unit that votes for the label down onto its relu anyway, so its β may be a fraction.
        integrality=np.concatenate([np.ones(d), np.zeros(units), votes < 0]),
        bounds=Bounds(np.concatenate([np.zeros(d + units), below == 0]), 1),
        options={"time_limit": seconds, "mip_rel_gap": 0},
    )
    proved = -np.inf if result.mip_dual_bound is None else size * result.mip_dual_bound + y * net.c
    if not result.success:
        return float(proved), False
    found = _margins(net, net.W @ np.where(result.x[:d] > 0.5, 0, x) + net.b, y)
    return float(min(proved, found)), True
