"""Three lower bounds on a network's worst margin under K deletions. Chapter 14 explains each."""

import heapq
import time

import numpy as np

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


def _floors(net: Network, inputs: np.ndarray, terms: np.ndarray, y: float, K: int) -> tuple[np.ndarray, np.ndarray]:
    """For each feature, a lower bound on the margin if it is among up to K deletions; and the inputs after a bad K.

    `inputs` are the units' inputs now, and `terms` has a row for each feature that may still be deleted from them.
    This is the linear bound. Under a relu lies every line through 0 with a slope from 0 to 1, so we try several.
    """
    rising = np.sort(terms, axis=0)
    low = inputs - np.maximum(rising[-K:], 0).sum(axis=0)
    high = inputs - np.minimum(rising[:K], 0).sum(axis=0)
    votes = y * net.v
    slopes = np.divide(np.maximum(high, 0) - np.maximum(low, 0), high - low, out=1.0 * (low > 0), where=high > low)
    offsets = np.where(votes < 0, np.maximum(low, 0) - slopes * low, 0)
    floors = np.full(len(terms), -np.inf)
    for attempt in range(1, 5):
        t = terms @ (votes * slopes)
        worst = np.argsort(-t, kind="stable")[: min(K, np.sum(t > 0))]
        floor = votes @ (slopes * inputs + offsets) + y * net.c - t[worst].sum()
        displaced = t[worst[-1]] if len(worst) == K else 0  # by a feature that is not among the worst
        floors = np.maximum(floors, floor + np.maximum(displaced - t, 0))
        damaged = inputs - terms[worst].sum(axis=0)
        slopes += (votes > 0) * ((damaged > 0) - slopes) / attempt  # towards the lines that are exact there
    return floors, damaged


def exact_margin(net: Network, x: np.ndarray, y: float, K: int, seconds: float) -> tuple[float, bool]:
    """One example's worst margin and True; or, if time runs out, the lower bound proved so far and False.

    Branch and bound. A case is dropped only on a bound that is computed here, since a general solver's tolerances
    can drop the worst deletion when the features differ widely in size.
    """
    deadline = time.perf_counter() + seconds
    terms = (net.W * x).T  # (features, units)
    rounding = 1e-13 * (np.abs(net.v) @ (np.abs(terms).sum(axis=0) + np.abs(net.b)) + abs(net.c))
    best = np.inf  # the lowest margin that a deletion has given, less the rounding
    # A case is its floor, the features that it has deleted, and those that it still may. The lowest floor is first.
    cases: list[tuple[float, list[int], list[int]]] = [(-np.inf, [], np.flatnonzero(x).tolist())]
    while cases and cases[0][0] < best:
        if time.perf_counter() > deadline:
            return float(cases[0][0] - rounding), False
        floor, deleted, candidates = heapq.heappop(cases)
        inputs = np.delete(terms, deleted, axis=0).sum(axis=0) + net.b
        best = min(best, _margins(net, inputs, y) - rounding)
        if candidates and len(deleted) < K:
            floors, damaged = _floors(net, inputs, terms[candidates], y, K - len(deleted))
            best = min(best, _margins(net, damaged, y) - rounding)
            if promising := [candidates[j] for j in np.argsort(floors, kind="stable") if floors[j] < best]:
                floor = max(floor, floors.min())
                heapq.heappush(cases, (floor, [*deleted, promising[0]], promising[1:]))
                heapq.heappush(cases, (floor, deleted, promising[1:]))
    return float(best), True
