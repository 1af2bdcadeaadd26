"""FDROP by block ascent on its dual, one example at a time. Chapter 08 derives it.

    max  Σ a_i - ½‖w‖² - ½b²,   w = Σ a_i y_i x_i∘(1 - α_i),   b = Σ a_i y_i,
    0 ≤ a_i ≤ C_i,   0 ≤ α_ij ≤ 1,   Σ_j α_ij ≤ K.

α_ij is the deleted fraction of a feature. Every feasible (a, α) bounds the optimum from below and every w
bounds it from above, so the gap between the two certifies the answer.

With log loss, each a_i in Σ a_i becomes C_i times the entropy of a_i / C_i, and nothing else changes.
"""

from typing import NamedTuple

import numpy as np

from .._sparse import example_of
from .arithmetic import compiled, dot
from .best_deletion import delete_fractions, delete_largest, least_left, water_line
from .losses import dual_gain, loss_of
from .outer_loop import add_momentum, sweep_until_certified
from .problem import Problem, Solution, Stopping

# Stepping past the top of the parabola still gains for any factor below 2, and saves about a tenth of the sweeps.
_OVERSHOOT = 1.4


class TwoClassData(NamedTuple):
    """The non-zero entries of the examples, one after another, with the labels multiplied in."""

    start: np.ndarray  # example i has the entries from start[i] up to start[i + 1]
    column: np.ndarray  # the feature j of each entry
    signed: np.ndarray  # y_i x_ij, for each entry
    inverse_square: np.ndarray  # 1 / x_ij², for each entry
    bias: np.ndarray  # what multiplies the intercept in each example's margin: y_i, or 0 if there is none
    C: np.ndarray  # the weight of each example's loss


class TwoClassState(NamedTuple):
    """The arrays that the solver changes."""

    w: np.ndarray  # the weights, and then the intercept
    a: np.ndarray  # the weight of each example in w
    alpha: np.ndarray  # the deleted fraction of each entry
    z: np.ndarray  # each example's last water line, from which the sweeps and the gap checks both start
    last_a: np.ndarray  # a and α as they were a sweep ago, for the momentum
    last_alpha: np.ndarray
    scratch: np.ndarray  # three rows, as long as the longest example


@compiled
def _hinge_step(a: float, margin: float, curvature: float, C: float) -> float:
    """With α fixed the dual is a parabola in a, as for a plain SVM. Step from `a` to its top, within 0 and C."""
    top = (1 - margin) / curvature if curvature > 0 else C
    return min(max(a + _OVERSHOOT * (top - a), 0.0), C)


@compiled
def _log_loss_step(margin: float, curvature: float, C: float) -> float:
    """The a that solves a = C σ(-(margin + a curvature)), by bisection on the new margin."""
    low = margin
    high = margin + C * curvature
    while high - low > 1e-9 * (1 + abs(low)):
        middle = (low + high) / 2
        if middle < margin + curvature * C / (1 + np.exp(min(middle, 500))):
            low = middle
        else:
            high = middle
    return C / (1 + np.exp(min(low, 500)))


@compiled
def _extrapolate(data: TwoClassData, momentum: float, state: TwoClassState) -> None:
    """Carry a and α further the way they last moved, and rebuild w. The sweep then restores Σ α ≤ K."""
    add_momentum(state.a, state.last_a, momentum, np.inf)
    np.minimum(state.a, data.C, state.a)
    w = state.w
    w.fill(0)
    for i in np.flatnonzero(state.a):
        entries = slice(data.start[i], data.start[i + 1])
        signed = data.signed[entries]
        columns = data.column[entries]
        alpha = state.alpha[entries]
        a = state.a[i]
        add_momentum(alpha, state.last_alpha[entries], momentum, 1.0)
        for j in range(len(signed)):
            w[columns[j]] += a * signed[j] * (1 - alpha[j])
        w[-1] += a * data.bias[i]


@compiled
def _sweep(order: np.ndarray, momentum: float, data: TwoClassData, K: int, hinge: bool, state: TwoClassState) -> None:
    """Apply the momentum. Then improve α_i and a_i, for each example of `order`."""
    _extrapolate(data, momentum, state)
    w = state.w
    z = state.z
    for i in order:
        entries = slice(data.start[i], data.start[i + 1])
        signed = data.signed[entries]
        columns = data.column[entries]
        alpha = state.alpha[entries]
        bias = data.bias[i]
        C = data.C[i]
        old_a = state.a[i]
        size = len(signed)

        # 1. Take this example's part out of its columns of w.
        rest = state.scratch[0, :size]
        t = state.scratch[1, :size]
        for j in range(size):  # scattered reads have a loop to themselves, so that the next uses vector instructions
            rest[j] = w[columns[j]]
        for j in range(size):
            rest[j] -= old_a * signed[j] * (1 - alpha[j])
            t[j] = signed[j] * (rest[j] + old_a * signed[j])  # the contribution, were feature j not deleted

        # 2. The adversary chooses α_i.
        if K > 0 and old_a > 1e-12 * C:
            z[i] = delete_fractions(t, data.inverse_square[entries], old_a, K, z[i], alpha)
        elif K > 0:
            # Any z bounds the damage, and the last one often shows that a_i stays at 0.
            if hinge and old_a == 0 and least_left(t, K, z[i]) + bias * w[-1] >= 1:
                continue
            z[i] = delete_largest(t, K, z[i], alpha)

        # 3. The learner chooses a_i, from the damaged example's margin under the other examples' weights.
        kept = state.scratch[2, :size]
        for j in range(size):
            kept[j] = signed[j] * (1 - alpha[j])
        margin = dot(kept, rest) + bias * (w[-1] - old_a * bias)
        curvature = dot(kept, kept) + bias**2
        new_a = _hinge_step(old_a, margin, curvature, C) if hinge else _log_loss_step(margin, curvature, C)
        state.a[i] = new_a

        # 4. Put the example's new part into w.
        w[-1] += (new_a - old_a) * bias
        for j in range(size):
            rest[j] += new_a * kept[j]
        for j in range(size):
            w[columns[j]] = rest[j]


@compiled
def _worst_margins(w: np.ndarray, data: TwoClassData, K: int, enough: float, state: TwoClassState) -> np.ndarray:
    """Each example's margin after its worst deletion; or, if that is above `enough`, a lower bound that is too."""
    z = state.z
    margins = np.empty(len(z))
    for i in range(len(z)):
        entries = slice(data.start[i], data.start[i + 1])
        signed = data.signed[entries]
        columns = data.column[entries]
        t = state.scratch[0, : len(signed)]
        for j in range(len(signed)):
            t[j] = signed[j] * w[columns[j]]
        intercept = data.bias[i] * w[-1]
        margins[i] = least_left(t, K, z[i]) + intercept
        if margins[i] <= enough:
            z[i] = water_line(t, K, z[i])
            margins[i] = least_left(t, K, z[i]) + intercept
    return margins


def solve_two_class(problem: Problem, stop: Stopping) -> Solution:
    rows = problem.rows
    n, d = rows.shape
    y = 2.0 * problem.labels - 1  # 0 and 1 become -1 and +1
    hinge = problem.loss == "hinge"
    enough = 1.0 if hinge else np.inf  # the margin above which there is no loss
    weights = np.zeros((1, d + 1))
    data = TwoClassData(
        start=rows.indptr.astype(np.int64),
        column=rows.indices.astype(np.uint32),  # unsigned, so that numba skips its test for a negative index
        signed=y[example_of(rows)] * rows.data,
        inverse_square=1 / np.maximum(rows.data**2, 1e-200),
        bias=y * problem.intercept,
        C=problem.C,
    )
    state = TwoClassState(
        w=weights[0],
        a=np.zeros(n),
        alpha=np.zeros(rows.nnz),
        z=np.zeros(n),
        last_a=np.zeros(n),
        last_alpha=np.zeros(rows.nnz),
        scratch=np.empty((3, np.diff(rows.indptr).max())),
    )

    def sweep(order: np.ndarray, momentum: float) -> float:
        _sweep(order, momentum, data, problem.K, hinge, state)
        return dual_gain(state.a, problem.C, problem.loss)

    def assess(model: np.ndarray) -> tuple[float, np.ndarray]:
        margins = _worst_margins(model[0], data, problem.K, enough, state)
        losses = loss_of(margins, problem.loss)
        return float(problem.C @ losses), (state.a > 0) | (losses > 0)

    return sweep_until_certified(weights, n, sweep, assess, stop)
