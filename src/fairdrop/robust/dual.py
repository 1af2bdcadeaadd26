"""FDROP by block ascent on its dual, one example at a time. Chapter 08 derives it.

    max  Σ a_i - ½‖w‖² - ½b²,   w = Σ a_i y_i x_i∘(1 - α_i),   b = Σ a_i y_i,
    0 ≤ a_i ≤ C,   0 ≤ α_ij ≤ 1,   Σ_j α_ij ≤ K.

α_ij is the deleted fraction of a feature. Every feasible (a, α) bounds the optimum from below and every w
bounds it from above, so the gap between the two certifies the answer.

The data is in CSR form with the labels multiplied in: example i has the entries c[start[i]:start[i + 1]],
equal to y_i x_ij, in the columns column[start[i]:start[i + 1]]. α has the same layout as c.
"""

import numba
import numpy as np
import scipy.sparse as sp

from .adversary import example_of
from .qp import Solution

# Reordering sums lets the loops use vector instructions. nogil lets experiments fit in threads.
compiled = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz", "nnan"})


@compiled
def _excess(t: np.ndarray, z: float) -> tuple[float, int]:
    """How much of `t` stands above the water line z, and in how many entries."""
    total, count = 0.0, 0
    for j in range(len(t)):
        total += max(t[j] - z, 0.0)
        count += t[j] > z
    return total, count


@compiled
def _water_line(t: np.ndarray, K: int, z: float) -> float:
    """A z ≥ 0 that minimises K z + Σ (t_j - z)₊: the K-th largest of `t`, or 0. `z` is a guess."""
    count = _excess(t, z)[1]
    while count > K:  # raise z to the next entry above it
        nearest = 1e300
        for j in range(len(t)):
            nearest = min(nearest, t[j] if t[j] > z else 1e300)
        z, count = nearest, _excess(t, nearest)[1]
    while z > 0:  # lower z to the next entry below it, until K entries reach it
        nearest, reached = 0.0, 0
        for j in range(len(t)):
            nearest = max(nearest, t[j] if t[j] < z else 0.0)
            reached += t[j] >= z
        if reached >= K:
            break
        z = nearest
    return z


@compiled
def _best_response(t: np.ndarray, K: int, z: float, alpha: np.ndarray) -> None:
    """Delete what stands above the water line, and spend any budget left on entries level with it."""
    left = K - _excess(t, z)[1] if z > 0 else 0
    for j in range(len(t)):
        level = t[j] == z and left > 0
        alpha[j] = t[j] > z or level
        left -= level


@compiled
def _share_budget(top: np.ndarray, rate: np.ndarray, K: int, z: float, alpha: np.ndarray) -> float:
    """Set α_j = clip((top_j - z) rate_j, 0, 1) for the least z ≥ 0 that keeps Σ α ≤ K, and return z.

    The sum falls with z and is piecewise linear, so Newton's method from the last z ends in a few steps.
    Where it would leave the interval known to hold the answer, bisect.
    """
    low, high, total = -1.0, -1.0, 0.0  # -1: not known yet
    for _ in range(60):
        total, slope = 0.0, 0.0
        for j in range(len(top)):
            raw = (top[j] - z) * rate[j]
            alpha[j] = min(max(raw, 0.0), 1.0)
            total += alpha[j]
            slope += rate[j] if raw == alpha[j] else 0.0
        if abs(total - K) < 1e-9 or (z == 0 and total < K):
            break
        if total > K:
            low = z
        else:
            high = z
        if high < 0:
            high = top.max()
        step = max(z + (total - K) / slope, 0.0) if slope > 0 else high
        z = step if low < step < high else (max(low, 0.0) + high) / 2
        if slope == 0 and low < 0:
            z = 0.0
    if total > K:  # by rounding only; the certificate needs a feasible point
        alpha *= K / total
    return z


@compiled
def _sweep(
    order: np.ndarray,
    data: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    inverse_square: np.ndarray,
    K: int,
    C: float,
    state: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    scratch: np.ndarray,
) -> None:
    """Improve α_i and then a_i for each example of `order`. The last entry of w is the intercept."""
    (start, column, signed, bias), (w, a, alphas, z) = data, state
    for i in order:
        lo, hi = start[i], start[i + 1]
        c, alpha, columns, inverse = signed[lo:hi], alphas[lo:hi], column[lo:hi], inverse_square[lo:hi]
        m, old = hi - lo, a[i]
        rest, t, rate = scratch[0, :m], scratch[1, :m], scratch[2, :m]
        for j in range(m):
            rest[j] = w[columns[j]]
        for j in range(m):
            rest[j] -= old * c[j] * (1 - alpha[j])  # w without this example's part
            t[j] = c[j] * (rest[j] + old * c[j])  # the contribution, were feature j not deleted

        if K > 0 and old > 0:
            for j in range(m):
                rate[j] = inverse[j] * (1 / old)
            z[i] = _share_budget(t, rate, K, z[i], alpha)
        elif K > 0:
            # Any z bounds the deletion, and the last one often shows that a_i stays at 0.
            if t.sum() + bias[i] * w[-1] - K * z[i] - _excess(t, z[i])[0] >= 1:
                continue
            z[i] = _water_line(t, K, z[i])
            _best_response(t, K, z[i], alpha)

        # With α_i fixed the dual is a parabola in a_i, as for a plain SVM.
        margin, curvature = bias[i] * (w[-1] - old * bias[i]), bias[i] ** 2
        for j in range(m):
            kept = c[j] * (1 - alpha[j])
            margin += kept * rest[j]
            curvature += kept * kept
        a[i] = min(max((1 - margin) / curvature, 0.0), C) if curvature > 0 else C
        w[-1] += (a[i] - old) * bias[i]
        for j in range(m):
            rest[j] += a[i] * c[j] * (1 - alpha[j])
        for j in range(m):
            w[columns[j]] = rest[j]


@compiled
def _worst_margins(
    w: np.ndarray,
    data: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    K: int,
    z: np.ndarray,
    scratch: np.ndarray,
) -> np.ndarray:
    """Each example's margin after its worst deletion; or, if that is above 1, a lower bound above 1."""
    start, column, signed, bias = data
    margins = np.empty(len(bias))
    for i in range(len(bias)):
        c, columns = signed[start[i] : start[i + 1]], column[start[i] : start[i + 1]]
        t, margin = scratch[0, : len(c)], bias[i] * w[-1]
        for j in range(len(c)):
            t[j] = c[j] * w[columns[j]]
            margin += t[j]
        margins[i] = margin - K * z[i] - _excess(t, z[i])[0] if K > 0 else margin
        if K > 0 and margins[i] <= 1:
            z[i] = _water_line(t, K, z[i])
            margins[i] = margin - K * z[i] - _excess(t, z[i])[0]
    return margins


def solve_dual(
    rows: sp.csr_array, y: np.ndarray, K: int, C: float, intercept: bool, tol: float, max_iter: int, trivial: float
) -> Solution:
    """Sweep until the relative gap is at most `tol`. `trivial` is the best objective that has w = 0."""
    (n, d), rng = rows.shape, np.random.default_rng(0)
    signed = y[example_of(rows)] * rows.data
    data = (rows.indptr.astype(np.int64), rows.indices.astype(np.uint32), signed, y * intercept)
    inverse_square = 1 / np.maximum(signed**2, 1e-200)
    w, a, z, check_z = np.zeros(d + 1), np.zeros(n), np.zeros(n), np.zeros(n)
    state, scratch = (w, a, np.zeros(rows.nnz), z), np.empty((3, np.diff(rows.indptr).max()))
    best, active, sweeps = Solution(w[:-1], 0.0, np.inf, 0.0, 0), np.arange(n), 0
    while sweeps < max_iter:
        # w jitters around the optimum, so the mean of recent sweeps is a better model than the last.
        batch, mean = min(3 + sweeps // 5, max_iter - sweeps), np.zeros(d + 1)
        for _ in range(batch):
            _sweep(rng.permutation(active), data, inverse_square, K, C, state, scratch)
            mean += w / batch
        sweeps += batch
        margins = _worst_margins(mean, data, K, check_z, scratch)
        value = float(mean @ mean / 2 + C * np.maximum(0, 1 - margins).sum())
        if value < best.objective:
            best = best._replace(w=mean[:-1], b=float(mean[-1]), objective=value)
        best = best._replace(bound=float(a.sum() - w @ w / 2), iterations=sweeps)
        # Until a model beats w = 0, a small gap may only mean that C is small. Make sure of a collapse.
        if best.objective - best.bound <= tol * best.objective and (
            best.objective < trivial or trivial - best.bound <= 1e-3 * tol * trivial
        ):
            break
        active = np.flatnonzero((a > 0) | (margins < 1))
    return best
