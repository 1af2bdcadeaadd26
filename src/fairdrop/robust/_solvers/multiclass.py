"""Multiclass FDROP by block ascent on its dual. Read two_class.py first.

Each example i meets each rival class r in a contest with its own a_ir and deletion α_ir, and Σ_r a_ir ≤ C_i.
A contest adds a_ir x_i∘(1 - α_ir) to the true class's weights and takes it from the rival's. The slot of the
true class holds the unused part of C, so a step always moves some of C from one slot to another.
"""

from typing import NamedTuple

import numpy as np

from .arithmetic import compiled, dot, total
from .best_deletion import delete_fractions, delete_largest, least_left, water_line
from .outer_loop import add_momentum, sweep_until_certified
from .problem import Problem, Solution, Stopping

_SHIFTS_PER_VISIT = 3


class MulticlassData(NamedTuple):
    """The non-zero entries of the examples, one after another."""

    start: np.ndarray  # example i has the entries from start[i] up to start[i + 1]
    column: np.ndarray  # the feature j of each entry
    value: np.ndarray  # x_ij, for each entry
    inverse_square: np.ndarray  # 1 / x_ij², for each entry
    labels: np.ndarray  # the true class of each example
    bias: float  # what multiplies an intercept in a score: 1, or 0 if there are none
    C: np.ndarray  # the weight of each example's loss


class MulticlassState(NamedTuple):
    """The arrays that the solver changes."""

    weights: np.ndarray  # (classes, features + 1), with the intercepts last
    a: np.ndarray  # (examples, classes): each example's slots, which add up to C
    alpha: np.ndarray  # (classes, entries): the deleted fraction of each entry, against each rival
    z: np.ndarray  # (examples, classes): each contest's last water line
    last_a: np.ndarray  # a and α as they were a sweep ago, for the momentum
    last_alpha: np.ndarray


class Visit(NamedTuple):
    """Room to work on one example. A row has a place for each of its entries, and then one for the intercept."""

    weights: np.ndarray  # a row for each class: its weights for this example's features
    kept: np.ndarray  # a row for each class: what that contest's deletion leaves of the example
    t: np.ndarray  # one row: the contributions in the contest at hand
    is_open: np.ndarray  # for each class, whether its slot may change. A contest safely won, with a = 0, sits out.
    slope: np.ndarray  # for each class, how fast the dual rises with its slot


@compiled
def _transfer(step: float, amount: np.ndarray, own: np.ndarray, rival: np.ndarray) -> None:
    """Add `step` times `amount` to the true class's weights, and take it from the rival's."""
    for j in range(len(amount)):
        own[j] += step * amount[j]
        rival[j] -= step * amount[j]


@compiled
def _copy_weights(weights: np.ndarray, columns: np.ndarray, copy: np.ndarray) -> None:
    """Phase 1. Copy an example's columns of the weights, and the intercepts, so that loops run over plain rows."""
    for r in range(len(weights)):
        for j in range(len(columns)):
            copy[r, j] = weights[r, columns[j]]
        copy[r, len(columns)] = weights[r, -1]


@compiled
def _improve_deletions(i: int, data: MulticlassData, K: int, state: MulticlassState, visit: Visit) -> None:
    """Phase 2. The adversary chooses α_ir in each open contest of example i."""
    entries = slice(data.start[i], data.start[i + 1])
    x = data.value[entries]
    size = len(x)
    true = data.labels[i]
    own = visit.weights[true]
    t = visit.t[:size]
    z = state.z[i]
    visit.is_open[true] = True
    visit.kept[true, : size + 1] = 0  # the unused part of C adds nothing to the weights
    for r in range(len(visit.weights)):
        if r == true:
            continue
        rival = visit.weights[r]
        alpha = state.alpha[r, entries]
        kept = visit.kept[r]
        a = state.a[i, r]
        for j in range(size):
            t[j] = x[j] * (own[j] - rival[j] + 2 * a * x[j] * alpha[j])  # the contribution, were j not deleted
        lead = data.bias * (own[size] - rival[size])
        visit.is_open[r] = a > 0 or least_left(t, K, z[r]) + lead < 1
        if not visit.is_open[r]:
            continue
        if K > 0:
            change = kept[:size]  # borrowed, until `kept` is filled below
            for j in range(size):
                change[j] = alpha[j]
            if a > 1e-100:  # delete_fractions divides by it
                z[r] = delete_fractions(t, data.inverse_square[entries], 2 * a, K, z[r], alpha)
            else:
                z[r] = delete_largest(t, K, z[r], alpha)
            for j in range(size):
                change[j] = x[j] * (change[j] - alpha[j])
            _transfer(a, change, own, rival)
        for j in range(size):
            kept[j] = x[j] * (1 - alpha[j])
        kept[size] = data.bias


@compiled
def _shift_slots(a: np.ndarray, true: int, size: int, visit: Visit) -> None:
    """Phase 3. The learner moves some of C from the slot where the dual gains least to where it gains most."""
    own = visit.weights[true]
    slope = visit.slope
    for _ in range(_SHIFTS_PER_VISIT):
        for r in range(len(a)):
            if r == true:
                slope[r] = 0
            elif visit.is_open[r]:
                kept = visit.kept[r, : size + 1]
                slope[r] = 1 - dot(kept, own) + dot(kept, visit.weights[r])
            else:
                slope[r] = -1e300
        up = true
        down = -1
        for r in range(len(a)):
            if slope[r] > slope[up]:
                up = r
            if a[r] > 0 and (down < 0 or slope[r] < slope[down]):
                down = r
        gain = slope[up] - slope[down]
        if gain < 1e-12:
            break

        # Along this move the dual is a parabola. Go to its top, or until the slot is empty.
        kept_up = visit.kept[up, : size + 1]
        kept_down = visit.kept[down, : size + 1]
        curvature = 2 * (dot(kept_up, kept_up) + dot(kept_down, kept_down) - dot(kept_up, kept_down))
        step = min(gain / max(curvature, 1e-200), a[down])
        a[up] += step
        a[down] -= step
        _transfer(step, kept_up, own, visit.weights[up])
        _transfer(-step, kept_down, own, visit.weights[down])


@compiled
def _store_weights(visit: Visit, columns: np.ndarray, weights: np.ndarray) -> None:
    """Phase 4. Copy back the rows that may have changed."""
    for r in range(len(weights)):
        if visit.is_open[r]:
            for j in range(len(columns)):
                weights[r, columns[j]] = visit.weights[r, j]
            weights[r, -1] = visit.weights[r, len(columns)]


@compiled
def _sweep(order: np.ndarray, data: MulticlassData, K: int, state: MulticlassState, visit: Visit) -> None:
    """Improve the α and then the a of each example of `order`."""
    for i in order:
        columns = data.column[data.start[i] : data.start[i + 1]]
        _copy_weights(state.weights, columns, visit.weights)
        _improve_deletions(i, data, K, state, visit)
        _shift_slots(state.a[i], data.labels[i], len(columns), visit)
        _store_weights(visit, columns, state.weights)


@compiled
def _extrapolate(data: MulticlassData, momentum: float, state: MulticlassState) -> None:
    """Carry a and α further the way they last moved, and rebuild the weights."""
    state.weights.fill(0)
    for i, true in enumerate(data.labels):
        entries = slice(data.start[i], data.start[i + 1])
        x = data.value[entries]
        columns = data.column[entries]
        own = state.weights[true]
        slots = state.a[i]
        C = data.C[i]
        add_momentum(slots, state.last_a[i], momentum, C)
        back_to_C = C / total(slots)
        for r in range(len(slots)):
            slots[r] *= back_to_C
            a = slots[r]
            if r == true or a == 0:
                continue
            rival = state.weights[r]
            alpha = state.alpha[r, entries]
            add_momentum(alpha, state.last_alpha[r, entries], momentum, 1.0)
            for j in range(len(x)):
                part = a * x[j] * (1 - alpha[j])
                own[columns[j]] += part
                rival[columns[j]] -= part
            own[-1] += a * data.bias
            rival[-1] -= a * data.bias


@compiled
def _losses(weights: np.ndarray, data: MulticlassData, K: int, z: np.ndarray, visit: Visit) -> np.ndarray:
    """Each example's hinge loss against its most dangerous rival."""
    losses = np.zeros(len(data.labels))
    copy = visit.weights
    for i, true in enumerate(data.labels):
        entries = slice(data.start[i], data.start[i + 1])
        x = data.value[entries]
        size = len(x)
        t = visit.t[:size]
        _copy_weights(weights, data.column[entries], copy)
        for r in range(len(weights)):
            for j in range(size):
                t[j] = x[j] * (copy[true, j] - copy[r, j])
            lead = data.bias * (copy[true, size] - copy[r, size])
            # The last water line often shows that this rival can't be the worst.
            if r != true and 1 - lead - least_left(t, K, z[i, r]) > losses[i]:
                z[i, r] = water_line(t, K, z[i, r])
                losses[i] = max(losses[i], 1 - lead - least_left(t, K, z[i, r]))
    return losses


def solve_multiclass(problem: Problem, stop: Stopping) -> Solution:
    rows = problem.rows
    n, d = rows.shape
    classes = problem.classes
    is_rival = problem.labels[:, None] != np.arange(classes)
    all_unused = np.where(is_rival, 0.0, problem.C[:, None])
    data = MulticlassData(
        start=rows.indptr.astype(np.int64),
        column=rows.indices.astype(np.uint32),
        value=rows.data,
        inverse_square=1 / np.maximum(rows.data**2, 1e-200),
        labels=problem.labels,
        bias=float(problem.intercept),
        C=problem.C,
    )
    state = MulticlassState(
        weights=np.zeros((classes, d + 1)),
        a=all_unused,
        alpha=np.zeros((classes, rows.nnz)),
        z=np.zeros((n, classes)),
        last_a=all_unused.copy(),
        last_alpha=np.zeros((classes, rows.nnz)),
    )
    visit = Visit(
        weights=np.empty((classes, d + 1)),
        kept=np.empty((classes, d + 1)),
        t=np.empty(d),
        is_open=np.empty(classes, bool),
        slope=np.empty(classes),
    )

    def sweep(order: np.ndarray, momentum: float) -> float:
        _extrapolate(data, momentum, state)
        _sweep(order, data, problem.K, state, visit)
        return float(state.a[is_rival].sum())

    def assess(model: np.ndarray) -> tuple[float, np.ndarray]:
        losses = _losses(model, data, problem.K, state.z, visit)
        in_use = (state.a * is_rival).any(axis=1)
        return float(problem.C @ losses), in_use | (losses > 0)

    return sweep_until_certified(state.weights, n, sweep, assess, stop)
