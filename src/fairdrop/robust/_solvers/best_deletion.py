"""The adversary's move for one example, by the water line of chapter 08. `t` holds the example's contributions."""

import numpy as np

from .arithmetic import add_up, compiled, total


@compiled
def _count_above(t: np.ndarray, z: float) -> int:
    count = 0
    for j in range(len(t)):
        count += t[j] > z
    return count


@compiled
def _under_water(t: np.ndarray, z: float, j: int) -> float:
    return min(t[j], z)


@compiled
def _above_water(t: np.ndarray, z: float, j: int) -> float:
    return max(t[j] - z, 0.0)


@compiled
def least_left(t: np.ndarray, K: int, z: float) -> float:
    """A lower bound on the sum of `t` after any K deletions, for any z ≥ 0. At `water_line`, it is tight.

    The damage has the upper bound K z + Σ (t_j - z)₊, and taking that from Σ t_j leaves Σ min(t_j, z) - K z.
    """
    return add_up(_under_water, t, z) - K * z if K > 0 else total(t)


@compiled
def water_line(t: np.ndarray, K: int, z: float) -> float:
    """A z ≥ 0 that makes `least_left` largest: the K-th largest of `t`, or 0. The `z` given is a first guess."""
    if K == 0:
        return z
    count = _count_above(t, z)
    while count > 2 * K:  # far too low: jump to the mean of the entries above z
        z += add_up(_above_water, t, z) / count
        count = _count_above(t, z)
    while count > K:  # raise z to the next entry above it
        next_up = 1e300
        for j in range(len(t)):
            next_up = min(next_up, t[j] if t[j] > z else 1e300)
        z = next_up
        count = _count_above(t, z)
    while z > 0:  # lower z to the next entry below it, until K entries reach it
        next_down = 0.0
        reached = 0
        for j in range(len(t)):
            next_down = max(next_down, t[j] if t[j] < z else 0.0)
            reached += t[j] >= z
        if reached >= K:
            break
        z = next_down
    return z


@compiled
def delete_largest(t: np.ndarray, K: int, z: float, alpha: np.ndarray) -> float:
    """Set α to 1 for the K largest positive contributions, else to 0. Return the water line, given a guess `z`."""
    z = water_line(t, K, z)
    count = _count_above(t, z)
    spare = K - count if z > 0 else 0  # the budget left for entries that are level with the line
    for j in range(len(t)):
        uses_spare = t[j] == z and spare > 0
        alpha[j] = t[j] > z or uses_spare
        spare -= uses_spare
    return z


@compiled
def delete_fractions(t: np.ndarray, rate: np.ndarray, a: float, K: int, z: float, alpha: np.ndarray) -> float:
    """Set α_j = clip((t_j - z) rate_j / a, 0, 1) for the least z ≥ 0 that keeps Σ α ≤ K, and return that z.

    Once an example has a weight a > 0, deleting a feature also moves w, so the best α is fractional.

    The sum falls with z and is piecewise linear, so Newton's method from the guess `z` ends in a few steps.
    Where it would leave the interval known to hold the answer, bisect.
    """
    low = -1.0  # the ends of that interval; -1 while not known
    high = -1.0
    spent = 0.0
    for rounds_left in range(60, -1, -1):
        for j in range(len(t)):
            alpha[j] = min(max((t[j] - z) * rate[j] * (1 / a), 0.0), 1.0)
        spent = total(alpha)
        if abs(spent - K) < 1e-9 or (z == 0 and spent < K) or rounds_left == 0:
            break
        if spent > K:
            low = z
        else:
            high = z
        if high < 0:
            high = t.max()
        for j in range(len(t)):  # only the fractional α move with z. The next round fills `alpha` again.
            alpha[j] = rate[j] * ((alpha[j] > 0) & (alpha[j] < 1))
        slope = total(alpha)
        newton = max(z + (spent - K) * a / slope, 0.0) if slope > 0 else high
        z = newton if low < newton < high else (max(low, 0.0) + high) / 2
        if slope == 0 and low < 0:
            z = 0.0
    if spent > K:  # by rounding only; the certificate needs a feasible point
        alpha *= K / spent
    return z
